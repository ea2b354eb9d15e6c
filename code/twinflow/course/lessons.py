"""Read a lesson from lesson-files/NAME/lesson.toml."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from twinflow.errors import UserError

FILES = Path(__file__).with_name("lesson-files")


@dataclass
class Trial:
    """One run of the learner's workflow, and what must come of it."""

    by_hand: str  # a shell script that writes the right results into expected/, with no engine
    about: str = ""
    before: str = ""  # a shell script that changes the inputs first
    flags: dict[str, str] = field(default_factory=dict)  # by engine
    fails: bool = False
    tasks: dict[str, int] = field(default_factory=dict)  # how often a step must run
    holds: dict[str, str] = field(default_factory=dict)  # a pattern's first match, by file
    pattern: str = ""


@dataclass
class Cause:
    """What to tell a learner when one of `signs` is in the faults or in the engine's words."""

    signs: list[str]  # `…` stands for any text within a line
    say: str
    engine: str = ""  # empty for both
    # For the tests and the pages: [file, right text, wrong text] turns a solution into this.
    edit: list[str] = field(default_factory=list)
    lesson: str = ""  # whose solution, in errors.toml

    def shows_in(self, text: str) -> bool:
        patterns = (".*".join(map(re.escape, sign.split("…"))) for sign in self.signs)
        return any(re.search(pattern, text) for pattern in patterns)


@dataclass
class Lesson:
    name: str
    trials: list[Trial]
    causes: list[Cause]
    steps: str = ""  # a folder of steps/: what earlier lessons wrote
    inputs: list[str] = field(default_factory=list)  # folders of inputs/
    check_inputs: list[str] = field(default_factory=list)  # laid over those, in a check
    samples: list[str] = field(default_factory=list)  # to simulate
    check_samples: list[str] = field(default_factory=list)  # instead of those, in a check


def lesson_names() -> list[str]:
    return sorted(file.parent.name for file in FILES.glob("*/lesson.toml"))


def load_lesson(wanted: str) -> Lesson:
    for name in lesson_names():
        number, title = name.split("-", 1)
        if wanted.lower() in (name, title, number, number.lstrip("0")):
            table = tomllib.loads((FILES / name / "lesson.toml").read_text("utf-8"))
            trials = [Trial(**trial) for trial in table.pop("trial")]
            causes = [Cause(**cause) for cause in table.pop("cause")]
            return Lesson(name, trials, causes, **table)
    raise UserError("\n  ".join([f"there is no lesson {wanted!r}. These are:", *lesson_names()]))


def common_errors() -> list[Cause]:
    """The engines' own messages, which may turn up in any lesson."""
    table = tomllib.loads((FILES / "errors.toml").read_text("utf-8"))
    return [Cause(**cause) for cause in table["cause"]]
