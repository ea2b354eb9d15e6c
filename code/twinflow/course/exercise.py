"""Lay out a lesson's workflows and inputs."""

import os
import shutil
import tempfile
from pathlib import Path

from twinflow.course.lessons import FILES, Lesson
from twinflow.course.simulate import write_reads
from twinflow.errors import UserError


def lay_out(lesson: Lesson, folder: Path, solved: bool = False) -> list[str]:
    """Write all of the lesson into FOLDER, or nothing. Returns the names written."""
    if folder.is_file():
        raise UserError(f"{folder} is a file. Name a new folder.")
    with tempfile.TemporaryDirectory() as temporary:
        fresh = Path(temporary)
        write_workflows(lesson, fresh, solved)
        write_inputs(fresh, lesson.inputs, lesson.samples)
        names = sorted(os.listdir(fresh), key=str.lower)
        if taken := [name for name in names if os.path.lexists(folder / name)]:
            raise UserError(
                f"{folder} already has {', '.join(taken)}; nothing was written. Name a new folder."
            )
        copy_files(fresh, folder)
    return names


def write_workflows(lesson: Lesson, folder: Path, solved: bool = False) -> None:
    if lesson.steps:
        copy_files(FILES / "steps" / lesson.steps, folder)
    copy_files(FILES / lesson.name / "starter", folder)
    if solved:  # a solution holds only the files that change
        copy_files(FILES / lesson.name / "solution", folder)


def write_inputs(folder: Path, inputs: list[str], samples: list[str]) -> None:
    for name in inputs:
        copy_files(FILES / "inputs" / name, folder)
    if samples:
        write_reads(folder, samples)


def copy_files(source: Path, target: Path) -> None:
    """Without their permissions, since an installed package may be read-only."""
    for file in filter(Path.is_file, source.rglob("*")):
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
