"""Every starter fails its check, every solution passes, and every mistake gets its own message."""

import subprocess

import pytest

from course.mistakes import make_mistake
from twinflow.course.check import check_attempt
from twinflow.course.exercise import lay_out
from twinflow.course.lessons import FILES, lesson_names, load_lesson


def every_lesson(attempt):
    cases = [(load_lesson(name), attempt) for name in lesson_names()]
    return pytest.mark.parametrize("case", cases, ids=lesson_names())


def work(case, folder):
    lesson, attempt = case
    lay_out(lesson, folder, solved=attempt != "starter")
    for cause in lesson.causes:
        if cause.edit and attempt == "mistake":
            make_mistake(folder, cause)
    nextflow, snakemake = check_attempt(lesson, folder)
    return nextflow, snakemake


@every_lesson("starter")
def test_the_starter_fails_in_each_engine_and_is_told_why(case, outcome):
    for verdict in outcome:
        assert verdict.faults
        assert verdict.cause in [c.say for c in case[0].causes if not c.edit], str(verdict)


@every_lesson("solution")
def test_the_solution_passes(outcome):
    assert list(map(str, outcome)) == ["Nextflow: right.", "Snakemake: right."]


@every_lesson("mistake")
def test_the_usual_mistake_gets_its_own_message(case, outcome):
    messages = {cause.engine: cause.say for cause in case[0].causes if cause.edit}
    for verdict in outcome:
        assert verdict.cause == messages[verdict.engine], str(verdict)


def test_snakefiles_are_formatted():
    done = subprocess.run(["snakefmt", "--check", FILES], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_nextflow_files_pass_lint_where_there_is_one(tmp_path):
    if "lint" not in subprocess.run(["nextflow", "-h"], capture_output=True, text=True).stdout:
        pytest.skip("this Nextflow has no lint command")
    for name in lesson_names():
        lay_out(load_lesson(name), tmp_path / name / "starter")
        lay_out(load_lesson(name), tmp_path / name / "solution", solved=True)
    done = subprocess.run(["nextflow", "lint", "."], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and "warning" not in done.stdout.lower(), done.stdout
