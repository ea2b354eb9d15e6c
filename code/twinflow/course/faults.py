"""Say how a run differs from what a trial expects."""

import re
from itertools import zip_longest
from pathlib import Path

from twinflow.course.engines import Outcome
from twinflow.course.lessons import Trial

MOST_FILES_NAMED = 3
LONGEST_LINE = 60

Results = dict[str, list[str]]  # each file's lines, by its path within the results folder


def read_results(folder: Path) -> Results:
    return {
        file.relative_to(folder).as_posix(): file.read_text("utf-8", "replace").splitlines()
        for file in sorted(folder.rglob("*"))
        if file.is_file()
    }


def find_faults(trial: Trial, outcome: Outcome, made: Results, expected: Results) -> list[str]:
    if outcome.status and not (trial.fails and outcome.tasks()):
        return ["The run failed:", *(f"| {line}" for line in outcome.error())]
    if trial.fails and not outcome.status:
        return ["The run reported success, although a task could not do its work."]

    faults = []
    if missing := [name for name in [*expected, *trial.holds] if name not in made]:
        faults.append(f"Missing: {some_of(missing)}")
        # Other files are the learner's own business, unless they hint at a wrong name.
        if others := [name for name in made if name not in expected | trial.holds]:
            faults.append(f"Made instead: {some_of(others)}")
    if wrong := [name for name in expected if name in made and made[name] != expected[name]]:
        faults.append(f"Different: {some_of(wrong)}")
        faults += first_difference(wrong[0], made[wrong[0]], expected[wrong[0]])
    for name, wanted in trial.holds.items():
        found = re.search(trial.pattern, "\n".join(made.get(name, [])))
        if name in made and (shown := found[0] if found else "nothing") != wanted:
            faults.append(f"{name} shows {shown} where {wanted} was expected.")
    ran = outcome.tasks()
    return faults + [
        f"{step} ran {ran[step]} times, not {times}."
        for step, times in trial.tasks.items()
        if ran[step] != times
    ]


def some_of(names: list[str]) -> str:
    more = len(names) - MOST_FILES_NAMED
    return ", ".join(names[:MOST_FILES_NAMED]) + (f" and {more} more" if more > 0 else "")


def first_difference(name: str, made: list[str], expected: list[str]) -> list[str]:
    pairs = enumerate(zip_longest(made, expected), 1)
    number, (yours, right) = next((n, pair) for n, pair in pairs if pair[0] != pair[1])
    lengths = f"has {len(made)} lines, not {len(expected)}, and " * (len(made) != len(expected))
    return [
        f"  {name} {lengths}differs at line {number}:",
        f"    yours:    {shorten(yours)}",
        f"    expected: {shorten(right)}",
    ]


def shorten(line: str | None) -> str:
    if line is None:
        return "(no such line)"
    line = line.replace("\t", "  ")
    return line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]}… ({len(line)} characters)"
