"""The conda profile, as far as conda-forge goes. BBTools is on bioconda, so the environment here
holds only a Java, and the test is that the BBTools steps run on it."""

import os
import shutil
import subprocess

import pytest

from engines import ENGINES, RULES, run
from twinflow.parity import assert_same
from twinflow.setup.project import init_project

ENVIRONMENT = "channels:\n  - conda-forge\ndependencies:\n  - openjdk=21\n"


@pytest.fixture(scope="module")
def conda(tmp_path_factory):
    """An environment with `conda` on PATH, told to use conda-forge alone."""
    folder = tmp_path_factory.mktemp("conda")
    (folder / "condarc").write_text("channels: [conda-forge]\ndefault_channels: [conda-forge]\n")
    env = {"CONDARC": str(folder / "condarc")}
    if shutil.which("conda"):
        return env
    if not shutil.which("micromamba"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs conda or micromamba")
    create = ["micromamba", "create", "-qy", "-p", folder / "base", "-c", "conda-forge", "conda"]
    subprocess.run(create, check=True)
    return env | {"PATH": f"{os.environ['PATH']}:{folder / 'base/bin'}"}


@pytest.mark.parametrize("engine", ENGINES)
def test_bbtools_steps_run_in_the_environment(
    tmp_path, cohort, conda, one_sample, local_run, engine
):
    init_project(tmp_path)
    (tmp_path / "data/reads").symlink_to(cohort)
    (tmp_path / "workflows/bbtools.yml").write_text(ENVIRONMENT)
    result = run(engine, tmp_path, project=tmp_path, env=conda, profiles=["conda"], **one_sample)
    assert 'version "21' in (result.results / "pipeline_info/bbtools_versions.txt").read_text()
    assert_same(local_run.results, result.results, rules=RULES)
