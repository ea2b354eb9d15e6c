"""Runs of which only the trace is left."""

import csv
import shutil

import pytest

from dropout.runs import FOUR, aligned, report, report_on
from twinflow.dropout.cli import main
from twinflow.dropout.engines.trace import read_trace

SHARED_TRACES = [
    "ampliseq_separator_in_tag.csv",
    "chipseq_techrep.csv",
    "grape_2018.txt",
    "mag_comma_gs.csv",
    "ont_untagged.txt",
    "prose_tags.txt",
    "rnaseq_semicolon_raw.csv",
    "sarek_lanes_pairs.csv",
    "sarek_minimal_fields.txt",
    "sarscov2_retries.txt",
]
REPLICATES = ["ko_R1", "ko_R2", "wt_R1", "wt_R2"]
FAILED = {"grape_2018.txt": "quantification", "sarscov2_retries.txt": "trimming"}


@pytest.mark.parametrize("name", SHARED_TRACES)
def test_real_traces(shared, tmp_path, capsys, name):
    with open(shared / "traces" / "SOURCES.tsv", newline="") as stream:
        answers = {row["file"]: row for row in csv.DictReader(stream, delimiter="\t")}
    assert sorted(answers) == SHARED_TRACES
    trace, answer = shared / "traces" / name, answers[name]
    repeated = name == "sarscov2_retries.txt"  # task 13 is written twice
    assert len(read_trace(str(trace))) == int(answer["task_rows"]) - repeated

    if answer["sample_ids"].startswith("not readable"):
        assert main(["report", str(tmp_path), "--trace", str(trace)]) == 2
        assert "tags name no sample" in capsys.readouterr().err
        return
    # Where no bare id confirms that a suffix is a lane, the tag is kept whole.
    ids = answer["sample_ids"].rpartition("(tags: ")[2].rstrip(")").split(",")
    found = report_on(tmp_path, tmp_path / "out", "--trace", trace)
    assert sorted(found.statuses) == sorted(ids)
    expected = ("failed", FAILED[name], "") if name in FAILED else ("retained", "", "")
    assert {found.fate(sample) for sample in ids} == {expected}
    assert {row["count"] for row in found.cells.values()} == {""}


def from_tags(run, steps, *options):
    for process, tags in steps.items():
        for tag in tags:
            run.task(process, tag)
    shutil.rmtree(run.folder / "work")
    return report(run, *options)


@pytest.mark.parametrize(
    "steps, ids",
    [
        ({"A": ["s1", "s10"], "B": ["s10", "s1"]}, ["s1", "s10"]),
        (
            {"A": ["x-L1", "x-L2", "y-L1"], "B": ["x-L1", "x-L2", "y-L1"], "C": ["x", "y"]},
            ["x", "y"],
        ),
        ({"A": ["x_S7_run0_raw", "y_S1_run0_raw"], "B": ["x_S7", "y_S1"]}, ["x_S7", "y_S1"]),
        ({"A": ["N-1", "T-1"], "B": ["N-1", "T-1"]}, ["N-1", "T-1"]),
        ({"A": REPLICATES, "B": REPLICATES, "MERGE": ["ko", "wt"]}, REPLICATES),
        (
            {"A": ["K4_a", "K4_b"], "B": ["K4_a", "K4_b"], "C": ["K4"], "D": ["K4"]},
            ["K4_a", "K4_b"],
        ),
        (
            {"A": ["a_R1", "a_R2", "b_R1"], "B": ["a_R1", "a_R2", "b_R1"], "C": ["a_R1"]},
            ["a_R1", "a_R2", "b_R1"],
        ),
        (
            {"A": ["QC on gut", "QC on lung"], "B": ["Map lung to it", "Map gut to it"]},
            ["gut", "lung"],
        ),
        ({"A": ["gut-STAR-2", "lung-STAR-2"], "B": ["gut-RSEM", "lung-RSEM"]}, ["gut", "lung"]),
        (
            {"A": ["gut_1.fq.gz", "gut_2.fq.gz", "lung_1.fq.gz"], "B": ["gut", "lung"]},
            ["gut", "lung"],
        ),
        ({"I": ["genome.fa"], "J": ["genome.fa"], "K": ["genome.fa"], "A": ["p", "q"]}, ["p", "q"]),
        ({"I": ["chr1_1-9", "chr2_1-9", "chr3_1-9"], "A": ["p"], "B": ["p"]}, ["p"]),
        ({"INDEX": ["yeast"], "FASTQC": ["FASTQC on gut"], "QUANT": ["gut"]}, ["gut"]),
        ({"A": ["201105", "201061"], "B": ["", ""]}, ["201061", "201105"]),
    ],
)
def test_ids_in_tags(run, steps, ids):
    assert list(from_tags(run, steps).statuses) == ids


def test_a_samplesheet_outranks_the_tags(run):
    sheet = run.file("sheet.csv", "sample\nN\nT\nnever_ran\n")
    found = from_tags(run, {"A": ["N-1", "T-1"], "B": ["N-1", "T-1"]}, "--samples", sheet)
    assert found.statuses == {"N": "retained", "T": "retained", "never_ran": "dropped"}


def test_a_long_tail_is_a_loss_and_a_short_one_may_be_a_branch(run):
    steps = {"TRIM": FOUR, "ALIGN": FOUR[1:], "SORT": FOUR[1:], "PEAKS": FOUR[2:]}
    found = from_tags(run, steps)
    assert found.fate("gut") == ("dropped", "align", "")
    assert (found.statuses["liver"], found.reason("liver")) == ("retained", "skipped peaks")
    assert found.cell("gut", "trim") == ("", "uncounted")
    assert found.steps == ["trim", "align", "sort", "peaks"]


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize(
    "fields",
    [
        ["name", "status", "workdir"],
        ["hash", "name", "script", "status"],
        ["task_id", "hash", "name", "status", "script"],
        ["workdir", "exit"],
    ],
)
def test_any_fields_and_any_separator(run, separator, fields):
    for sample in FOUR:
        aligned(run, sample)
    expected = report(run).tables()
    for row in run.rows:
        row["script"] = f"\n    cut -d '{separator}' x | tr '{separator}' a\n\n    echo done\n    "
    run.write_trace(fields, separator)
    assert report(run).tables() == expected
