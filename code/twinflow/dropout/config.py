"""The optional dropout.toml, which overrides a guess."""

import tomllib
from dataclasses import dataclass, field
from difflib import get_close_matches

from twinflow.dropout import storage
from twinflow.dropout.counters import Filters
from twinflow.dropout.errors import DropoutError
from twinflow.dropout.schema import Plan, Settings

CONFIG_NAME = "dropout.toml"


@dataclass
class Config:
    leave_out: list[str] = field(default_factory=list)
    main_output: dict[str, str] = field(default_factory=dict)
    filters: dict[str, int] = field(default_factory=dict)

    def apply(self, plans: list[Plan]) -> None:
        for plan in plans:
            for name in self.leave_out:
                _leave_out(plan, name)
            if self.main_output or self.filters:
                plan["settings"] = Settings(main_outputs=self.main_output, filters=self.filters)

    def check_steps(self, plans: list[Plan]) -> None:
        steps = sorted({step["step"] for plan in plans for step in plan["steps"]})
        for name in (*self.leave_out, *self.main_output):
            if name not in steps:
                near = get_close_matches(name, steps, n=1) or steps
                raise DropoutError(
                    f"the config names a step {name!r}; the run has {', '.join(near)}"
                )


def find_config(run_dir: str) -> Config:
    path = f"{run_dir}/{CONFIG_NAME}"
    return read_config(path) if storage.exists(path) else Config()


def read_config(path: str) -> Config:
    try:
        data = tomllib.loads(storage.read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise DropoutError(f"{path}: {error}") from None
    leave_out, main_output = data.pop("leave_out", []), data.pop("main_output", {})
    filters = {name: data.pop(name) for name in Filters._fields if name in data}
    if data:
        known = ", ".join(["leave_out", "main_output", *Filters._fields])
        raise DropoutError(f"{path}: unknown key {min(data)}; there are {known}")
    for name, value in filters.items():
        if type(value) is not type(getattr(Filters(), name)):
            raise DropoutError(f"{path}: min_mapq is a number, and the other filters true or false")
    if not (isinstance(leave_out, list) and all(isinstance(name, str) for name in leave_out)):
        raise DropoutError(f'{path}: leave_out is a list of steps, as in leave_out = ["fastqc"]')
    if not (isinstance(main_output, dict) and all(type(p) is str for p in main_output.values())):
        raise DropoutError(f'{path}: below [main_output] stand lines such as align = "*.bam"')
    patterns = {step.lower(): pattern for step, pattern in main_output.items()}
    return Config([step.lower() for step in leave_out], patterns, filters)


def _leave_out(plan: Plan, name: str) -> None:
    """The step's children take over its parents."""
    gone = next((step for step in plan["steps"] if step["step"] == name), None)
    if gone:
        plan["steps"].remove(gone)
        for step in plan["steps"]:
            if name in step["parents"]:
                step["parents"] = sorted({*step["parents"], *gone["parents"]} - {name})
