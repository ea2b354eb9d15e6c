"""`twinflow exercise` and `twinflow check`, as a learner types them."""

import subprocess

import pytest

from twinflow.course import engines
from twinflow.course.check import check_attempt
from twinflow.course.lessons import lesson_names, load_lesson


def twinflow(*words, cwd):
    return subprocess.run(["twinflow", *words], cwd=cwd, capture_output=True, text=True)


def contents(folder):
    return {f: (f.read_bytes(), f.stat().st_mtime_ns) for f in folder.rglob("*") if f.is_file()}


@pytest.fixture
def solved(tmp_path):
    folder = tmp_path / "my lesson é"
    assert twinflow("exercise", "many-inputs", folder, "--solution", cwd=tmp_path).returncode == 0
    return folder


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_the_list_is_one_name_a_line(tmp_path):
    assert twinflow("exercise", "--list", cwd=tmp_path).stdout.splitlines() == lesson_names()


def test_an_exercise_overwrites_nothing(tmp_path):
    (tmp_path / "Snakefile").write_text("mine")
    before = contents(tmp_path)
    done = twinflow("exercise", "1", ".", cwd=tmp_path)
    assert done.returncode == 2 and "already has Snakefile" in done.stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["exercise", "99", "here"], "01-first-step"),
        (["exercise", "1"], "name a lesson and a folder"),
        (["check", "1"], "holds no lesson's main.nf or Snakefile"),
        (["check", "1", "nowhere"], "holds no lesson's"),
    ],
)
def test_a_slip_gets_a_message(tmp_path, words, message):
    done = twinflow(*words, cwd=tmp_path)
    assert done.returncode == 2 and message in done.stderr and "Traceback" not in done.stderr


def test_a_folder_of_other_things_is_not_copied(solved):
    (solved / "big.bin").write_bytes(bytes(21_000_000))
    done = twinflow("check", "2", cwd=solved)
    assert done.returncode == 2 and "a folder of its own" in done.stderr


def test_another_way_to_the_same_results_passes_and_is_left_alone(solved):
    (solved / "main.nf").unlink()
    edit(solved / "Snakefile", "{book}", "{genre}/{title}")
    edit(solved / "Snakefile", '.txt").book', '.txt")')
    edit(solved / "Snakefile", "book=BOOKS", "zip, **BOOKS._asdict()")
    before = contents(solved)
    done = twinflow("check", "2", cwd=solved)
    assert (done.returncode, done.stdout) == (0, "Snakemake: right.\n")
    assert contents(solved) == before


def test_an_answer_that_fits_only_the_shown_books_fails(solved):
    shown = '["fables/heron", "fables/mole", "recipes/soup"]'
    edit(solved / "Snakefile", 'glob_wildcards("books/{book}.txt").book', shown)
    done = twinflow("check", "2", solved, "--engine", "snakemake", cwd=solved.parent)
    assert done.returncode == 1 and "Missing: counts/voyages/heron.tsv" in done.stdout


def test_old_results_do_not_pass_for_new(solved):
    subprocess.run(["snakemake", "--cores", "1"], cwd=solved, capture_output=True, check=True)
    (solved / "Snakefile").write_text("rule all:\n    input: []\n")
    [verdict] = check_attempt(load_lesson("2"), solved, "snakemake")
    assert verdict.faults[0].startswith("Missing: counts/fables/heron.tsv")


@pytest.mark.parametrize(("engine", "file"), [("nextflow", "main.nf"), ("snakemake", "Snakefile")])
def test_a_failed_commands_own_words_are_shown_without_the_engines_chatter(solved, engine, file):
    edit(solved / file, "twinflow-step", "ls nowhere; twinflow-step")
    [verdict] = check_attempt(load_lesson("2"), solved, engine)
    assert "No such file or directory" in str(verdict)
    assert "The command itself failed" in verdict.cause
    assert not any(word in str(verdict) for word in ["Launching", "Job stats", "Work dir"])


def test_a_fault_that_no_lesson_foresaw_gets_a_likely_cause(solved):
    edit(solved / "Snakefile", "{book}.tsv", "{book}.counts")
    [verdict] = check_attempt(load_lesson("2"), solved, "snakemake")
    assert "other names" in verdict.cause


def test_a_workflow_that_hangs_is_stopped(solved, monkeypatch):
    monkeypatch.setattr(engines, "MOST_SECONDS", 3)
    edit(solved / "Snakefile", "twinflow-step", "sleep 600; twinflow-step")
    [verdict] = check_attempt(load_lesson("2"), solved, "snakemake")
    assert "Stopped after 3 s" in str(verdict)
