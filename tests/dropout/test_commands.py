"""The command line, the config, the samplesheet and the Python API."""

import json
import subprocess
import sys
from importlib import metadata, resources

import jsonschema
import pandas as pd
import pytest

from dropout.runs import FOUR, aligned, make_run, reads, report, report_on, step, trimmed
from report.test_webhook import server  # noqa: F401
from twinflow.dropout import api
from twinflow.dropout.arguments import EXAMPLES
from twinflow.dropout.cli import main
from twinflow.dropout.failures import cause_in


@pytest.fixture
def lossy(run):
    """`gut` is low at trim, and nothing is worse."""
    for sample in FOUR:
        trimmed(run, sample, kept=10 if sample == "gut" else 90)
    run.write_trace()
    return run


def refusal(capsys, *words):
    assert main(list(map(str, words))) == 2
    return capsys.readouterr().err


@pytest.mark.parametrize("command", EXAMPLES)
def test_help_has_examples_and_version(command, capsys):
    words = [] if command == "dropout" else [command]
    for flag, expected in [
        ("--help", "examples:\n  dropout "),
        ("--version", metadata.version("twinflow")),
    ]:
        with pytest.raises(SystemExit, match="0"):
            main([*words, flag])
        assert expected in capsys.readouterr().out


def test_count(run, capsys):
    files = [run.file("a.fq", reads(3)), run.file("b.tsv", "x\ty\n"), run.folder / "c.bam"]
    assert main(["count", *map(str, files)]) == 0
    assert [line.split("\t")[1:] for line in capsys.readouterr().out.splitlines()] == [
        ["format", "records", "count", "unit", "state"],
        ["fastq", "3", "3", "fragments", "data"],
        ["tsv", "0", "0", "rows", "header_only"],
        ["bam", "", "", "fragments", "missing"],
    ]


def test_track_loads_no_heavy_library(run):
    task = {
        "status": "done",
        "outputs": [str(run.file("a.txt", "one\n"))],
        "consumed": [],
        "log": "",
    }
    plan = {"sample": "a", "engine": "", "tracker": "", "cut_off": False, "trace_only": False}
    plan["steps"] = [{"step": "input", "parents": [], "shared": False, "tasks": [task]}]
    words = ["track", str(run.file("plan.json", json.dumps(plan))), str(run.folder / "a.json")]
    code = f"import sys; from twinflow.dropout.cli import main; main({words}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"argparse", "dataclasses", "numpy", "pandas", "pysam", "rich"}.isdisjoint(loaded)
    assert json.loads((run.folder / "a.json").read_text())["steps"][0]["count"] == 1


@pytest.mark.parametrize(
    "condition, status",
    [("failed", 0), ("dropped", 0), ("low", 1), ("systemic", 0), ("failed,low", 1)],
)
def test_fail_on(lossy, tmp_path, condition, status):
    words = ["report", str(lossy.folder), "--outdir", str(tmp_path / "out"), "--fail-on", condition]
    assert main(words) == status


def test_notify_above(run, server, capsys):  # noqa: F811
    for sample in FOUR:
        trimmed(run, sample, kept=0 if sample == "gut" else 90)
    for above in ("1", "10%"):
        report(run, "--notify-above", above)
    assert ["gut" in post["text"] for post in server.posts] == [True]
    assert server.url not in "".join(capsys.readouterr())


def test_with_no_run_it_says_how_to_get_a_trace(tmp_path, capsys):
    assert "-with-trace" in refusal(capsys, "report", tmp_path)


def test_metadata_in_a_database_is_refused_with_the_way_out(run, capsys):
    run.file(".snakemake/metadata.db", b"SQLite")
    assert "--persistence-backend file" in refusal(capsys, "report", run.folder)


def test_a_file_that_is_no_trace(run, capsys):
    path = run.file("notes.txt", "hello\n")
    assert "not a Nextflow trace" in refusal(capsys, "report", run.folder, "--trace", path)


def test_why_suggests_the_nearest_sample(lossy, capsys):
    assert "Did you mean liver" in refusal(capsys, "why", "livre", "--outdir", report(lossy).outdir)


def test_why_sets_the_sample_beside_the_cohort(lossy, capsys):
    outdir = report(lossy).outdir
    capsys.readouterr()
    main(["why", "gut", "--outdir", str(outdir)])
    said = capsys.readouterr().out
    assert said.startswith("gut: low at trim")
    assert "> trim 10 fragments 10% 90 90% data" in " ".join(said.split())


def test_config_names_a_main_output_and_leaves_a_step_out(run, capsys):
    for sample in FOUR:
        outputs = {"a.fq": reads(70, "a"), "b.fq": reads(20, "b")}
        run.task("BIN", sample, [trimmed(run, sample)], outputs)
    assert report(run).counts("gut") == ["100", "90", "90"]
    run.file("dropout.toml", 'leave_out = ["TRIM"]\n[main_output]\nbin = "b.*"\n')
    found = report(run)
    assert (found.counts("gut"), found.attrition["bin"]["parent"]) == (["100", "20"], "input")
    run.file("dropout.toml", 'leave_out = ["trimm"]')
    assert "the run has trim" in refusal(capsys, "report", run.folder)
    run.file("dropout.toml", "leave = 1")
    assert "unknown key leave" in refusal(capsys, "report", run.folder)


@pytest.mark.parametrize(
    "sheet",
    [
        "sample,fastq_1\n007,data/gut.fastq\nNA,data/liver.fastq\n",
        "\ufeffJune;\r\n\r\nSample ID ; File\r\n007; data/gut.fastq\r\n;\r\nNA;data/liver.fastq",
        "sample\tkinds\treads\n007\ta,b,c,d,e\tdata/gut.fastq\nNA\tf,g,h,i\tdata/liver.fastq\n",
        "Samples,\nsample,reads\n007,data/gut.fastq\nNA,data/liver.fastq\n",
        "patient\tsample\treads\np\t007\t/old/place/gut.fastq\np\tNA\t/old/place/liver.fastq\n",
    ],
)
def test_a_samplesheet_names_the_samples(lossy, sheet):
    found = report(lossy, "--samples", lossy.file("sheet.csv", sheet))
    assert {s: found.counts(s) for s in found.statuses} == {
        "007": ["100", "10"],
        "NA": ["100", "90"],
    }


def test_a_list_of_ids_gets_its_inputs_from_lineage(lossy):
    found = report(lossy, "--samples", lossy.file("ids.txt", "\n".join([*FOUR, "absent"])))
    assert found.counts("gut") == ["100", "10"]
    assert found.fate("absent") == ("dropped", "trim", "")


def test_odd_ids_stay_text_and_inside_the_folder(run, tmp_path, capsys):
    ids = ["=1+1", "../x", "<script>", "a\x1b[2Jb"]
    for number, sample in enumerate(ids):
        step(run, "TRIM", sample, [run.file(f"data/{number}.fq", reads(5))], "t.fq", "")
    run.write_trace()
    before = {path: path.stat().st_mtime_ns for path in run.folder.rglob("*")}
    found = report(run)
    assert set(found.statuses) == {"'=1+1", *ids[1:]}
    assert "\x1b" not in capsys.readouterr().out
    assert len(list((found.outdir / "samples").iterdir())) == 4
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "run"]
    assert {path: path.stat().st_mtime_ns for path in run.folder.rglob("*")} == before


def test_a_removed_samples_record_leaves_and_the_users_file_stays(lossy):
    samples = report(lossy).outdir / "samples"
    (samples / "notes.json").write_text("{}")
    report(lossy, "--samples", lossy.file("ids.txt", "gut\n"))
    assert sorted(path.name for path in samples.iterdir()) == ["gut.json", "notes.json"]


def test_a_damaged_or_newer_record_is_an_error_and_not_a_sample_less(lossy, capsys):
    outdir = report(lossy).outdir
    record = outdir / "samples/liver.json"
    whole = record.read_text()
    record.write_text(whole[:100])
    assert "liver.json is damaged" in refusal(capsys, "why", "gut", "--outdir", outdir)
    record.write_text(whole.replace('"schema_version": 1', '"schema_version": 2'))
    assert "schema version 2" in refusal(capsys, "why", "gut", "--outdir", outdir)


def test_records_follow_the_schema_and_give_the_tables_again(run, tmp_path):
    for sample in FOUR:
        run.task("CALL", sample, [aligned(run, sample)], status="FAILED")
    found = report(run)
    records = sorted((found.outdir / "samples").iterdir())
    schema = json.loads((resources.files("twinflow.dropout") / "record.schema.json").read_text())
    for record in records:
        jsonschema.validate(json.loads(record.read_text()), schema)
    assert main(["aggregate", *map(str, records), "--outdir", str(tmp_path / "again")]) == 0
    assert type(found)(tmp_path / "again").tables() == found.tables()


def test_counting_side_by_side_gives_the_same_tables(tmp_path):
    make_run(tmp_path / "run", samples=33, steps=4)
    one = report_on(tmp_path / "run", tmp_path / "one")
    assert one.troubled() == {"sample0", "sample32"}
    assert report_on(tmp_path / "run", tmp_path / "two", "--jobs=2").tables() == one.tables()


def test_the_api_gives_data_frames_with_unknown_counts_blank(run):
    aligned(run, "007")
    trimmed(run, "NA")
    run.write_trace()
    tables = api.report(run.folder)
    wide = tables.counts_wide.set_index("sample")
    assert wide.loc["007", "align"] == 80
    assert wide.loc["NA", "align"] is pd.NA
    assert tables.retention.query("status == 'dropped'")["sample"].tolist() == ["NA"]
    for mine, loaded in zip(tables, api.load(report(run).outdir), strict=True):
        pd.testing.assert_frame_equal(mine, loaded)


@pytest.mark.parametrize(
    "log, exit_code, cause",
    [
        (
            "java -XX:+ExitOnOutOfMemoryError\njava.lang.Exception: \nread 7 is cut\n\tat a.B\nbye",
            1,
            "java.lang.Exception: read 7 is cut",
        ),
        (
            "a.b.WrapException: oops\n\tat x\nCaused by: java.io.EOFException: gzip\n\t... 3 more",
            1,
            "Caused by: java.io.EOFException: gzip",
        ),
        (
            "Traceback (most recent call last):\n  raise ValueError(x)\nValueError: bad row",
            1,
            "ValueError: bad row",
        ),
        (
            "loading\nTerminating due to java.lang.OutOfMemoryError: heap\n",
            3,
            "Terminating due to java.lang.OutOfMemoryError: heap",
        ),
        ("first\nlast words\n\n", 1, "last words"),
        ("", 137, "killed (signal 9), often for using too much memory"),
        ("", 2, "exit code 2; the log says nothing"),
    ],
)
def test_the_telling_line_of_a_log(run, log, exit_code, cause):
    assert cause_in(str(run.file("log", log)), exit_code) == cause
