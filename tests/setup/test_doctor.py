import os
import subprocess

import pytest

from engines import PROJECT, stand_in
from twinflow.setup.doctor import print_diagnosis
from twinflow.setup.tools import check_tools, java_problem


def test_doctor_passes_after_set_up():
    done = subprocess.run(["twinflow", "doctor"], cwd=PROJECT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    for tool in ["Java", "Nextflow", "Snakemake", "BBTools", "samtools", "MultiQC"]:
        assert any(line.startswith(tool) and "." in line for line in done.stdout.splitlines())


def test_doctor_names_the_problem_and_its_fix(tmp_path):
    env = os.environ | stand_in(tmp_path, "samtools", "echo samtools 0.1.19; exit")
    done = subprocess.run(["twinflow", "doctor"], env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert "0.1.19    PROBLEM: older than 1.10. Fix: twinflow setup" in done.stdout


def test_doctor_names_an_old_java(tmp_path, monkeypatch, capsys):
    """Not through the command, which would first find a Java that set-up linked beside it."""
    path = stand_in(tmp_path, "java", "echo openjdk 11.0.2 2019-01-15; exit")["PATH"]
    monkeypatch.setenv("PATH", path)
    assert print_diagnosis(PROJECT, path) == 1
    assert "11.0.2    PROBLEM: older than 17" in capsys.readouterr().out


def test_nothing_on_path_is_a_list_of_problems_not_a_crash(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert {name for name, tool in check_tools().items() if not tool.problem} == {"Python packages"}


@pytest.mark.parametrize(
    ("java", "nextflow", "problem"),
    [
        ("17.0.15", "24.10.0", ""),
        ("25.0.1", "24.10.0", "too new: Nextflow 24.10 runs on 17 to 23"),
        ("25.0.1", "", "too new: Nextflow 24.10 runs on 17 to 23"),
        ("25", "25.04.4", "too new: Nextflow 25.04 runs on 17 to 24"),
        ("25.0.1", "26.04.6", ""),
        ("29", "28.04.0", ""),
    ],
)
def test_java_is_judged_by_the_nextflow_that_will_use_it(java, nextflow, problem):
    assert java_problem(java, nextflow) == problem
