"""Real engines on a pipeline that is not ours: after the fact, and with the tracker dropped in."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from counters.makers import samtools, write
from dropout.runs import Report, reads, report_on
from twinflow.dropout import storage

HERE = Path(__file__).parent
WORKFLOWS = HERE.parents[1] / "workflows"
BASES = {"gut": "ACGT", "left lung": "ACGT", "noisy": "ANNT", "skin": "ACGT", "stray": "GGGG"}
NEXTFLOW = ["nextflow", "run", "main.nf", "-resume", "-ansi-log", "false"]
SNAKEMAKE = ["snakemake", "--cores", "2", "--scheduler", "greedy", "--keep-going"]


def lay_out(folder, config=""):
    shutil.copytree(HERE / "pipelines", folder)
    for name in ("track.nf", "track.smk"):
        shutil.copy(WORKFLOWS / name, folder)
    script = (folder / "main.nf").read_text()
    write(folder / "main.nf", script.replace("../../../workflows/", "./"))
    write(folder / "nextflow.config", config)
    write(folder / "my data/genome.fa", ">chr1\nACGT\n")
    lanes = {sample: [f"my data/{sample}_L{n}.fq" for n in (1, 2)] for sample in BASES}
    for sample, files in lanes.items():
        for number, name in enumerate(files):
            write(folder / name, reads(20, f"lane{number}_", BASES[sample]))
    write(folder / "lanes.json", json.dumps(lanes))
    return folder


def start(folder, *words):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run(words, cwd=folder, timeout=600, **options).stdout


def assert_diagnosed(found, trim="40"):
    assert list(found.statuses) == list(BASES)
    assert found.steps == ["input", "trim", "merge", "align"]
    assert found.counts("left lung") == ["40", trim, "40", "40"]
    assert found.fate("noisy") == ("dropped", "trim" if trim else "merge", "input")
    assert found.fate("stray") == ("dropped", "align", "merge")


@pytest.fixture(scope="module")
def plain_nextflow(tmp_path_factory):
    """It has never heard of the tracker: default trace fields, and inputs staged by copying."""
    folder = lay_out(tmp_path_factory.mktemp("plain") / "run", "process.stageInMode = 'copy'")
    start(folder, *NEXTFLOW, "-with-trace", "--fail", "skin")
    return folder


def test_nextflow_after_the_fact(plain_nextflow, tmp_path):
    found = report_on(plain_nextflow, tmp_path)
    assert_diagnosed(found)
    assert found.fate("skin") == ("failed", "align", "merge")
    bam = json.loads((tmp_path / "samples/gut.json").read_text())["run"]["steps"]["align"]["files"]
    assert samtools("view", "-c", "-F", "4", *bam).strip() == found.cell("gut", "align")[0]


def test_a_run_folder_that_was_moved(plain_nextflow, tmp_path):
    expected = report_on(plain_nextflow, tmp_path / "before").tables()
    moved = plain_nextflow.rename(tmp_path / "elsewhere")
    try:
        assert report_on(moved, tmp_path / "after").tables() == expected
    finally:
        moved.rename(plain_nextflow)


def test_a_work_directory_that_is_denied_is_not_empty(run, monkeypatch, tmp_path, capsys):
    folders = [run.task("TRIM", sample, [], {"t.fq": reads(5)}) for sample in ("a", "b")]
    run.write_trace()
    list_folder = storage.list_folder

    def refusing(path):  # file modes do not stop root, who may be running the tests
        if path == str(folders[0]):
            raise PermissionError(13, "access was denied", path)
        return list_folder(path)

    monkeypatch.setattr(storage, "list_folder", refusing)
    found = report_on(run.folder, tmp_path / "out")
    assert (found.cell("a", "trim"), found.cell("b", "trim")) == (("", "unreadable"), ("5", "data"))
    assert "access was denied" in capsys.readouterr().out


def test_snakemake_after_the_fact(tmp_path):
    folder = lay_out(tmp_path / "run")
    lanes = json.loads((folder / "lanes.json").read_text())
    for number, files in enumerate(lanes.values()):
        for lane, name in enumerate(files):
            files[lane] = (folder / name).rename(folder / f"run{lane}_idx{number}.fastq").name
    write(folder / "lanes.json", json.dumps(lanes))

    (folder / "skin.fails").touch()
    start(folder, *SNAKEMAKE)
    found = report_on(folder, tmp_path / "out")
    assert_diagnosed(found, trim="")
    assert found.cell("gut", "trim") == ("", "uncounted")
    assert found.fate("skin") == ("failed", "align", "merge")

    (folder / "skin.fails").rename(folder / "skin.kills")
    start(folder, *SNAKEMAKE)
    assert report_on(folder, tmp_path / "out").fate("skin") == ("unfinished", "align", "merge")

    shutil.rmtree(folder / ".snakemake/log")
    assert report_on(folder, tmp_path / "out").statuses["skin"] == "unfinished"


def test_dropped_into_both_engines(tmp_path):
    """With a failure, and then after its repair."""
    trace = "trace.enabled = true"
    nextflow, snakemake = lay_out(tmp_path / "a b", trace), lay_out(tmp_path / "c d")
    tracked = ["--config", "tracked=1"]

    (snakemake / "skin.fails").touch()
    screens = [
        start(nextflow, *NEXTFLOW, "--tracked", "--fail", "skin"),
        start(snakemake, *SNAKEMAKE, *tracked),
    ]
    for screen in screens:
        assert "its own handler ran" in screen
        assert "sample skin at step align\n  cause: Error: no luck\n" in screen[-400:]
    first, second = Report(nextflow / "results/dropout"), Report(snakemake / "results/dropout")
    assert first.tables() == second.tables()
    assert_diagnosed(second)  # with the counts of temp() files, which are gone by now
    assert not (snakemake / "trimmed/gut-0.fq").exists()
    assert second.statuses["skin"] == "failed"
    assert report_on(nextflow, tmp_path / "later").tables() == first.tables()

    (snakemake / "skin.fails").unlink()
    start(nextflow, *NEXTFLOW, "--tracked")
    assert start(snakemake, *SNAKEMAKE, *tracked).count("rule dropout_track") == 1
    first, second = Report(first.outdir), Report(second.outdir)
    assert first.tables() == second.tables()
    assert second.statuses["skin"] == "retained"
    assert "Nothing to be done" in start(snakemake, *SNAKEMAKE, *tracked)


CHECKPOINTED = """
include: "track.smk"
SAMPLES = {name: [f"my data/{name}_L1.fq"] for name in ["gut", "noisy", "skin"]}
rule all:
    input: "all.txt", track(SAMPLES, ["all.txt"], "dropout", "scratch")
checkpoint trim:
    input: "my data/{id}_L1.fq"
    output: "trimmed/{id}.fq"
    shell: "if grep -q N {input:q}; then head -4 {input:q}; else cat {input:q}; fi > {output}"
rule polish:
    input: "trimmed/{id}.fq"
    output: "polished/{id}.fq"
    shell: "cp {input} {output}"
def enough(wildcards):
    sizes = {name: checkpoints.trim.get(id=name).output[0] for name in SAMPLES}
    return [f"polished/{name}.fq" for name in SAMPLES if os.path.getsize(sizes[name]) > 99]
rule gather:
    input: enough
    output: "all.txt"
    shell: "wc -l {input} > {output}"
"""


def test_a_sample_that_a_checkpoint_leaves_out(tmp_path):
    folder = lay_out(tmp_path / "run")
    write(folder / "Snakefile", CHECKPOINTED)
    for _ in ("a first run", "a second"):
        screen = start(folder, *SNAKEMAKE)
        found = Report(folder / "dropout")
        assert found.fate("noisy") == ("dropped", "polish", "trim"), screen
        assert found.counts("gut") == ["20", "20", "20"]
    assert report_on(folder, tmp_path / "later").tables() == found.tables()


WITH_WORKDIR = """
workdir: "work"
rule all:
    input: expand("copied/{id}.fq", id=["gut", "skin", "stray"])
rule copy:
    input: "../my data/{id}_L1.fq"
    output: "copied/{id}.fq"
    shell: "[ {wildcards.id} != skin ] || exit 3; cp {input:q} {output}"
"""


def test_a_snakefile_that_sets_its_workdir(tmp_path):
    folder = lay_out(tmp_path / "run")
    write(folder / "Snakefile", WITH_WORKDIR)
    start(folder, *SNAKEMAKE)
    for given in (folder, folder / "work"):
        found = report_on(given, tmp_path / "out")
        assert found.statuses == {"gut": "retained", "skin": "failed", "stray": "retained"}
        record = json.loads((tmp_path / "out/samples/skin.json").read_text())
        assert record["run"]["steps"]["copy"]["exit"] == 3  # which only the log knows
