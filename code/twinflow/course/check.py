"""Run a copy of the learner's workflow on the check's own inputs, and judge what it makes."""

import os
import shutil
import subprocess
import tempfile
import textwrap
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from twinflow.course.engines import ENGINES, run_engine
from twinflow.course.exercise import write_inputs, write_workflows
from twinflow.course.faults import Results, find_faults, read_results
from twinflow.course.lessons import Cause, Lesson, common_errors
from twinflow.dropout.text import printable
from twinflow.errors import UserError

MOST_FILES, MOST_BYTES = 1000, 20_000_000
# The inputs, which a check replaces, and what earlier runs left.
NOT_COPIED = shutil.ignore_patterns(
    ".*", "books", "inbox", "reads", "results_*", "work", "scratch", "logs", "dropout"
)
# For a fault that the lesson did not foresee.
GUESSES = [
    Cause(["The run failed:"], "Start from the first error above, and the line that it names."),
    Cause(["Different: "], "A command got another file or another flag than the exercise gives."),
    Cause(["Made instead: "], "The results have other names than the exercise asks for."),
    Cause(
        ["Missing: "],
        "Nothing made these files. See whether your pattern finds any inputs: "
        "with `.view()` in Nextflow, or `snakemake -n`.",
    ),
]


@dataclass
class Verdict:
    engine: str
    faults: list[str] = field(default_factory=list)
    cause: str = ""

    def __str__(self) -> str:
        lines = self.faults + textwrap.wrap(self.cause and f"Likely cause: {self.cause}", 76)
        title = f"{self.engine.title()}: {'not yet' if self.faults else 'right'}."
        return "\n  ".join([title, *map(printable, lines)])


def check_attempt(lesson: Lesson, folder: Path, only: str | None = None) -> list[Verdict]:
    """Check each engine that has a workflow in FOLDER, which is only ever read."""
    wanted = [only] if only else list(ENGINES)
    engines = [engine for engine in wanted if (folder / ENGINES[engine].file).is_file()]
    if not engines or (folder / "params.schema.json").exists():  # the second is twinflow itself
        raise UserError(
            f"{folder.resolve()} holds no lesson's {' or '.join(ENGINES[e].file for e in wanted)}. "
            "Go to the folder that `twinflow exercise` made, or give it as DIR."
        )
    files = workflow_files(folder)
    with tempfile.TemporaryDirectory(prefix="check-") as temporary, ThreadPoolExecutor() as pool:
        scratch = Path(temporary).resolve()
        expected = pool.submit(work_by_hand, lesson, scratch / "by_hand")

        def check_copy(engine: str) -> Verdict:
            for file in files:
                (scratch / engine / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(folder / file, scratch / engine / file)
            return run_trials(lesson, engine, scratch / engine, expected)

        return list(pool.map(check_copy, engines))


def workflow_files(folder: Path) -> list[Path]:
    files, size = [], 0
    for parent, folders, names in os.walk(folder):
        skipped = NOT_COPIED(parent, folders + names)
        folders[:] = set(folders) - skipped
        for file in filter(Path.is_file, (Path(parent, name) for name in set(names) - skipped)):
            files.append(file.relative_to(folder))
            size += file.stat().st_size
            if len(files) > MOST_FILES or size > MOST_BYTES:
                raise UserError(
                    f"{folder} holds over {MOST_FILES:,} files or {MOST_BYTES // 10**6} MB beside "
                    "its inputs and results. Give the lesson a folder of its own."
                )
    return files


def run_trials(
    lesson: Lesson, engine: str, folder: Path, expected: Future[list[Results]]
) -> Verdict:
    write_check_inputs(lesson, folder)
    for number, trial in enumerate(lesson.trials):
        run_script(trial.before, folder)
        outcome = run_engine(engine, folder, trial.flags.get(engine, ""))
        made = read_results(folder / ENGINES[engine].results)
        if faults := find_faults(trial, outcome, made, expected.result()[number]):
            faults = [f"{trial.about}:", *faults] if trial.about else faults
            evidence = "\n".join([*faults, outcome.screen])
            return Verdict(engine, faults, likely_cause(lesson, engine, evidence))
    return Verdict(engine)


def likely_cause(lesson: Lesson, engine: str, evidence: str) -> str:
    for cause in lesson.causes + common_errors() + GUESSES:
        if cause.engine in ("", engine) and cause.shows_in(evidence):
            return cause.say
    return ""


def work_by_hand(lesson: Lesson, folder: Path) -> list[Results]:
    """The right results of each trial, from the same tools as the learner's."""
    write_workflows(lesson, folder)
    write_check_inputs(lesson, folder)
    results = []
    for trial in lesson.trials:
        run_script(f"{trial.before}\nrm -rf expected; mkdir expected\n{trial.by_hand}", folder)
        results.append(read_results(folder / "expected"))
    return results


def write_check_inputs(lesson: Lesson, folder: Path) -> None:
    write_inputs(folder, lesson.inputs + lesson.check_inputs, lesson.check_samples)


def run_script(script: str, folder: Path) -> None:
    done = subprocess.run(["bash", "-euc", script], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise UserError(
            f"the check could not work out the right answer; try `twinflow doctor`.\n{done.stderr}"
        )
