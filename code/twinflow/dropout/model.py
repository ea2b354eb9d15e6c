"""What an engine adapter hands on: the tasks of one run."""

from dataclasses import dataclass, field
from typing import Literal

# open: started and never ended. waiting: known to the engine, but never started.
TaskStatus = Literal["done", "failed", "open", "waiting"]
Samples = dict[str, list[str]]  # each sample's id, and its input files


@dataclass(eq=False, slots=True)
class Task:
    step: str
    status: TaskStatus
    inputs: list[str] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)
    declared: list[str] = field(default_factory=list)  # Nextflow's patterns for the outputs
    tag: str = ""  # Nextflow's tag, or the values of Snakemake's wildcards
    log: str = ""
    exit: int | None = None
    submitted: float = 0
    folder: str = ""  # a Nextflow task owns every path below its work directory
    blind: bool = False  # where its inputs came from cannot be told
    wrote_nothing: bool = False  # as opposed to outputs that were removed afterwards
    problem: str = ""  # why its work directory could not be read
    label: str = ""  # what may name its sample: the tag or, where there is none, an output's path

    def __post_init__(self) -> None:
        self.label = self.label or self.tag


@dataclass
class Run:
    engine: str
    tasks: list[Task]
    cut_off: bool = False

    @property
    def trace_only(self) -> bool:
        return all(task.blind and not task.outputs for task in self.tasks)
