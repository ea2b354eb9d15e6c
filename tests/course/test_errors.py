"""The engines really print the messages that the error page and `twinflow check` know."""

import pytest

from course.mistakes import make_mistake
from twinflow.course.engines import run_engine
from twinflow.course.exercise import lay_out
from twinflow.course.lessons import common_errors, load_lesson
from twinflow.setup.tools import numbers


def work(error, folder):
    lay_out(load_lesson(error.lesson), folder, solved=True)
    make_mistake(folder, error)
    return run_engine(error.engine, folder)


@pytest.mark.parametrize("case", common_errors(), ids=lambda error: error.signs[0])
def test_the_message_is_printed_and_taken_for_no_other(case, outcome):
    known = [error for error in common_errors() if error.engine == case.engine]
    assert outcome.status
    assert next((e for e in known if e.shows_in(outcome.screen)), None) == case, outcome.screen


def test_a_flag_set_to_false_counts_as_true_from_nextflow_26(tmp_path):
    script = 'workflow {\n    println("${nextflow.version} ${params.plot ? 1 : 0}")\n}\n'
    (tmp_path / "main.nf").write_text(script)
    year, *_, taken_as = numbers(
        run_engine("nextflow", tmp_path, "--plot false").screen.splitlines()[-1]
    )
    assert taken_as == (year >= 26)
