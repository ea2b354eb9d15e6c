"""The two engines write the same results, and so does each engine run another way."""

import shutil

import pytest

from engines import PROJECT, RULES, TRACKER_TABLES, assert_same_bytes, run
from twinflow.parity import assert_same
from twinflow.plan.build import make_plan
from twinflow.plan.results import BOOKS_RESULTS, expected_results
from twinflow.setup.project import init_project

IDENTICAL = [f"books/{name}" for name in BOOKS_RESULTS] + [
    f"{pipeline}/dropout/{table}" for pipeline in ("books", "reads") for table in TRACKER_TABLES
]


def test_both_engines_write_the_same_bytes(default_runs):
    assert {"books/grouped_jsd.txt", "books/jsd_divergence.tsv", "books/basic_stats.tsv"} < {
        *IDENTICAL
    }
    assert_same_bytes(*default_runs.values(), IDENTICAL)


def test_every_other_file_agrees_too(default_runs):
    assert_same(*(run.results for run in default_runs.values()), rules=RULES)


def test_cores_threads_and_block_size_change_nothing(default_run, other_run, tmp_path):
    def blocks(run):
        return sum(step == "jsd_divergence" for step, _ in run.steps_run())

    assert blocks(default_run) == 1 < blocks(other_run)
    assert_same_bytes(default_run, other_run, IDENTICAL)
    first = shutil.copytree(default_run.results, tmp_path / "first")
    (first / "reads/multiqc_report.html").unlink()
    assert_same(first, other_run.results, rules=RULES)


def test_one_changed_flag_in_one_engine_breaks_parity(tmp_path, cohort):
    project = tmp_path / "project"
    init_project(project)
    (project / "data/reads").symlink_to(cohort)
    rules = project / "workflows/reads.smk"
    rules.write_text(rules.read_text().replace("qtrim=r ", "qtrim=f "))

    options = {"project": project, "profiles": ["test"], "pipeline": "reads", "multiqc": "false"}
    results = [run(engine, tmp_path, **options).results for engine in ("nextflow", "snakemake")]
    with pytest.raises(AssertionError, match="quality_trim") as failure:
        assert_same(*results, rules=RULES)
    assert "healthy_1/adapter_trim" not in str(failure.value)


def test_the_results_are_those_on_the_list_and_no_others(default_run, tmp_path):
    plan = make_plan(PROJECT, {}, scratch=str(tmp_path))
    for pipeline in ("books", "reads"):
        folder = default_run.results / pipeline
        files = {str(file.relative_to(folder)) for file in folder.rglob("*") if file.is_file()}
        records = {file for file in files if file.startswith("dropout/samples/")}
        assert files - records == set(expected_results(plan, pipeline))
        assert len(records) == len(plan[pipeline]["files" if pipeline == "books" else "samples"])


def test_each_engine_keeps_its_own_account_of_the_run(default_runs):
    info = default_runs["nextflow"].results / "pipeline_info"
    assert all(
        (info / name).stat().st_size for name in ("trace.txt", "report.html", "timeline.html")
    )

    snakemake = default_runs["snakemake"]
    jobs = [step for step, _ in snakemake.steps_run() if not step.startswith(("all", "dropout"))]
    assert len(list(snakemake.results.glob("pipeline_info/logs/**/*.log"))) == len(jobs)
    assert len(list(snakemake.results.glob("pipeline_info/benchmarks/**/*.tsv"))) == len(jobs)


def test_versions_are_recorded(default_run):
    versions = default_run.table("pipeline_info/versions.tsv").set_index("software")["version"]
    assert versions[[default_run.engine, "twinflow", "scipy"]].str.match(r"\d+\.\d+").all()
    tools = (default_run.results / "pipeline_info/bbtools_versions.txt").read_text()
    assert [line[:2] for line in tools.splitlines()][:2] == ["BB", "sa"]
