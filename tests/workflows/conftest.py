"""Engine runs are slow, so each is made once and shared."""

import pytest

from engines import run, run_both


@pytest.fixture(scope="session")
def default_runs(tmp_path_factory, cohort):
    """What `twinflow demo` runs: both pipelines, with no parameters."""
    return run_both(tmp_path_factory.mktemp("default"))


@pytest.fixture(scope="session", params=["nextflow", "snakemake"])
def default_run(request, default_runs):
    return default_runs[request.param]


@pytest.fixture(scope="session")
def other_run(tmp_path_factory, default_run):
    """The same engine again, with everything changed that must not matter."""
    folder = tmp_path_factory.mktemp("other")
    options = {"cores": 3, "threads": 2, "block_size": 4, "multiqc": "false", "outdir": "elsewhere"}
    return run(default_run.engine, folder, **options)
