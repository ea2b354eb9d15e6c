"""The twins can be read side by side."""

import re
import subprocess

import pytest

from engines import PROJECT
from twinflow.course.exercise import lay_out
from twinflow.course.lessons import lesson_names, load_lesson
from twinflow.setup.tools import numbers, version_of


@pytest.mark.parametrize("twin", ["books", "reads", "summary"])
def test_twins_have_the_same_steps_in_the_same_order(twin):
    processes = re.findall(r"(?m)^process (\w+)", (PROJECT / f"workflows/{twin}.nf").read_text())
    rules = re.findall(r"(?m)^rule (\w+)", (PROJECT / f"workflows/{twin}.smk").read_text())
    assert processes == rules != []


def test_nextflow_accepts_every_file(tmp_path):
    """`nextflow lint` came with 25.04. Before it, building the whole graph is the check."""
    if numbers(version_of(["nextflow", "-v"])) >= (25, 4):
        files = [PROJECT / "main.nf", PROJECT / "nextflow.config", *PROJECT.glob("workflows/*.nf")]
        for name in lesson_names():
            lay_out(load_lesson(name), tmp_path / name / "starter")
            lay_out(load_lesson(name), tmp_path / name / "solution", solved=True)
        command = ["nextflow", "lint", *files, "."]
    else:
        command = ["nextflow", "run", PROJECT / "main.nf", "-preview", "-profile", "test"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and "warn" not in done.stdout.lower(), done.stdout
