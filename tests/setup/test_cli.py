import re
import subprocess

import pytest

from engines import PROJECT
from twinflow.plan.parameters import load_schema

COMMANDS = ["demo", "setup", "data", "doctor", "init", "cluster", "compare", "exercise", "check"]


def twinflow(*words, cwd=None):
    return subprocess.run(["twinflow", *words], cwd=cwd, capture_output=True, text=True)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_an_example(command):
    assert re.search(rf"(?s)example.*twinflow {command}", twinflow(command, "--help").stdout)


def test_init_never_overwrites(tmp_path):
    (tmp_path / "Snakefile").write_text("mine")
    done = twinflow("init", tmp_path)
    assert done.returncode == 2 and "already has Snakefile" in done.stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("Snakefile", "mine")]


def test_the_demo_outside_a_project_says_how_to_get_one(tmp_path):
    done = twinflow("demo", cwd=tmp_path)
    assert done.returncode == 2
    assert "twinflow init DIR" in done.stderr and "Traceback" not in done.stderr


def test_the_reference_names_every_parameter():
    reference = (PROJECT / "docs/reference.md").read_text()
    assert [name for name in load_schema(PROJECT) if f"`{name}`" not in reference] == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["count_words", "prose"], "count_words takes BOOK OUTPUT"),
        (["merge_jsd", "out", "prose"], "merge_jsd takes OUTPUT --tables ..."),
        (["count_words", "absent", "out"], "No such file"),
        (["basic_stats", "prose", "out"], "prose is not a table of word and count"),
        (["count", "prose", "out"], "NAME is one of"),
    ],
)
def test_a_step_typed_wrongly_gets_a_message(tmp_path, words, message):
    (tmp_path / "prose").write_text("some words\nand more\n")
    done = subprocess.run(["twinflow-step", *words], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1 and message in done.stderr and "Traceback" not in done.stderr
