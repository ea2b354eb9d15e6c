"""The reads pipeline on data as people bring it, through a failure and later changes."""

import gzip
import re
import shutil

import pytest

from engines import ENGINES, RULES, TRACKER_TABLES, assert_same_bytes, run, stand_in
from twinflow.parity import assert_same
from twinflow.setup.project import init_project

HOSTILE = "données $(touch PWNED) `touch PWNED` & 'q'"
SHEET = """\ufeffRun 12, as sent by the core facility;;;\r
;;;\r
Sample ; FASTQ_1;Fastq_2;Notes\r
007;lane 1 é_1.fq.gz;lane 1 é_2.fq.gz;first lane\r
NA;single.fastq;;plain text\r
007;lane2_1.fastq;lane2_2.fastq;second lane\r
fragile;../plain é & (1)/R1.txt;../plain é & (1)/R2.txt;gzipped but not named so\r
;;;\r
"""


def first_reads(file, number):
    return b"".join(gzip.decompress(file.read_bytes()).splitlines(keepends=True)[: 4 * number])


def write_inputs(folder, cohort):
    data, plain = folder / HOSTILE, folder / "plain é & (1)"
    data.mkdir()
    plain.mkdir()
    for mate in (1, 2):
        one, two = (cohort / f"healthy_{number}_{mate}.fastq.gz" for number in (1, 2))
        (data / f"lane 1 é_{mate}.fq.gz").write_bytes(gzip.compress(first_reads(one, 300)))
        (data / f"lane2_{mate}.fastq").write_bytes(first_reads(two, 200))
        (plain / f"R{mate}.txt").write_bytes(gzip.compress(first_reads(two, 400)))
    (data / "single.fastq").write_bytes(first_reads(cohort / "demo_1.fastq.gz", 250))
    (data / "my genome.fa").write_bytes(gzip.decompress((cohort / "lambda.fa.gz").read_bytes()))
    shutil.copy(cohort / "phix174_ill.ref.fa.gz", data / "my $contaminant")
    (data / "sheet.csv").write_text(SHEET, newline="")
    return data, plain


@pytest.fixture(scope="module")
def story(tmp_path_factory, cohort):
    folder = tmp_path_factory.mktemp("own")
    data, plain = write_inputs(folder, cohort)
    options = {
        "pipeline": "reads",
        "samplesheet": data / "sheet.csv",
        "reference": data / "my genome.fa",
        "contaminant": data / "my $contaminant",
        "adapters": cohort / "adapters.fa",
        "multiqc": "false",
    }
    project = folder / "my checkout"
    init_project(project)
    story = {"folder": folder}

    def run_stage(stage, **changes):
        story[stage] = {
            engine: run(
                engine, project, stage != "failed", project=project, **options | changes
            ).snapshot(folder / stage / engine)
            for engine in ENGINES
        }

    run_stage("fresh")
    whole = (plain / "R2.txt").read_bytes()
    (plain / "R2.txt").write_bytes(whole[: len(whole) // 2])
    run_stage("failed", multiqc="true")
    (plain / "R2.txt").write_bytes(whole)
    run_stage("repaired")
    (data / "sheet.csv").write_text(re.sub("(007|fragile);.*\n", "", SHEET), newline="")
    run_stage("changed", trimq=28)
    return story


@pytest.mark.parametrize("stage", ["fresh", "failed", "repaired", "changed"])
def test_the_engines_agree_at_every_stage(story, stage):
    assert_same_bytes(*story[stage].values(), [f"reads/dropout/{name}" for name in TRACKER_TABLES])
    assert_same(*(run.results for run in story[stage].values()), rules=RULES)


@pytest.mark.parametrize("engine", ENGINES)
def test_lanes_add_up_and_a_single_end_sample_is_no_alarm(story, engine):
    fresh = story["fresh"][engine]
    counts = fresh.table("reads/dropout/counts_wide.tsv").set_index("sample")
    assert counts["input"].to_dict() == {"007": "500", "NA": "250", "fragile": "400"}
    assert (counts["map"].astype(int) > 0.9 * counts["input"].astype(int)).all()
    assert counts.loc["NA", "merge"] == "" and not (fresh.results / "reads/NA/merge").exists()
    assert set(fresh.table("reads/dropout/retention.tsv")["status"]) == {"retained"}
    assert set(fresh.table("reads/dropout/attrition.tsv")["verdict"]) == {"ok"}


def test_no_path_was_run_as_a_command(story):
    assert not list(story["folder"].rglob("PWNED"))


@pytest.mark.parametrize("engine", ENGINES)
def test_a_cut_off_fastq_fails_its_own_sample_only(story, engine):
    failed = story["failed"][engine]
    retention = failed.table("reads/dropout/retention.tsv").set_index("sample")
    assert failed.status != 0
    assert retention["status"].to_dict() == {
        "007": "retained",
        "NA": "retained",
        "fragile": "failed",
    }
    assert not list(failed.results.glob("reads/fragile/*/*"))
    assert not (failed.results / "reads/multiqc_report.html").exists()
    assert re.search(
        r"(?s)fragile.*adapter_trim.*R2.txt is cut off.*\.(log|err)", failed.last_lines()
    )


@pytest.mark.parametrize("engine", ENGINES)
def test_the_repair_redoes_that_sample_only(story, engine):
    repaired = story["repaired"][engine]
    assert {task.split(":")[1] for task in repaired.analysis_run()} == {"fragile"}
    assert_same(story["fresh"][engine].results, repaired.results, rules=RULES)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_new_trimq_redoes_two_steps_and_removed_samples_leave(story, engine):
    changed = story["changed"][engine]
    assert changed.analysis_run() == {"quality_trim:NA", "map:NA"}
    assert sorted(path.name for path in (changed.results / "reads").iterdir()) == ["NA", "dropout"]
    assert [path.name for path in changed.results.glob("reads/dropout/samples/*")] == ["NA.json"]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_full_heap_is_retried_with_more_up_to_the_limit(tmp_path, cohort, engine):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text(f'sample,fastq_1\ns,"{cohort}/all_phix_1.fastq.gz"\n')
    # Until the third attempt, the filter really runs out of heap.
    starve = f"""
        if [[ "$*" = *ref=*contaminant.fasta* ]]; then
            echo "$1" >> {tmp_path}/heaps
            [ "$1" = -Xmx2304m ] || set -- -Xmx24m "${{@:2}}" hdist=2
        fi"""
    env = stand_in(tmp_path / "bin", "bbduk.sh", starve)
    memory = {"memory_gb": 1, "max_memory_gb": 3, "threads": 64}
    run(engine, tmp_path, env=env, pipeline="reads", samplesheet=sheet, multiqc="false", **memory)
    assert (tmp_path / "heaps").read_text().split() == ["-Xmx768m", "-Xmx1536m", "-Xmx2304m"]
