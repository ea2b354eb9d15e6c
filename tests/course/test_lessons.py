"""Every starter fails its check, every solution passes, and every mistake gets its own message."""

import pytest

from course.mistakes import make_mistake
from twinflow.course.check import check_attempt
from twinflow.course.exercise import lay_out
from twinflow.course.lessons import lesson_names, load_lesson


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
