"""What the tracker writes: a sample's plan, its record (see record.schema.json), and the rest."""

from typing import NotRequired, TypedDict

SCHEMA_VERSION = 1
INPUT = "input"
TABLES = ("counts_long", "counts_wide", "attrition", "retention")
PAGE, MULTIQC_TABLE = "report.html", "dropout_mqc.tsv"
PUBLISHED = (*(f"{name}.tsv" for name in TABLES), PAGE, MULTIQC_TABLE)


class PlannedTask(TypedDict):
    status: str
    outputs: list[str]
    consumed: list[str]  # what later tasks read of it
    log: str
    exit: NotRequired[int]
    sources: NotRequired[list[str]]  # the sample's inputs that reach it, where not all do
    handed_on: NotRequired[list[str]]  # read by a cohort step, or by another sample's task
    feeds_others: NotRequired[bool]  # the same, where a tag says so and no file can
    gone: NotRequired[bool]  # its work directory is
    problem: NotRequired[str]  # or could not be read
    wrote_nothing: NotRequired[bool]


class PlannedStep(TypedDict):
    step: str
    parents: list[str]
    shared: bool  # a cohort step, to be counted by genotype column
    tasks: list[PlannedTask]


class Plan(TypedDict):
    sample: str
    engine: str
    tracker: str
    cut_off: bool
    trace_only: bool
    steps: list[PlannedStep]
    settings: NotRequired[Settings]


class Settings(TypedDict, total=False):
    main_outputs: dict[str, str]  # step: a pattern for the name of its main output
    filters: dict[str, int]  # the fields of counters.Filters


class StepCount(TypedDict):
    step: str
    parents: list[str]
    state: str
    count: int | None
    unit: str
    records: int | None
    role: str  # sequence, table, text, folder, report, other; or blank, if nothing tells
    columns: list[str]
    lanes: dict[str, int]
    cleaned_up: bool


class StepRun(TypedDict, total=False):
    files: list[str]
    log: str
    exit: int
    problem: str
    handed_on: bool  # its main output goes into a cohort step, or into another sample's task


class RunDetails(TypedDict):
    engine: str
    tracker: str
    steps: dict[str, StepRun]


class Record(TypedDict):
    schema_version: int
    sample: str
    cut_off: bool
    trace_only: bool
    steps: list[StepCount]
    run: RunDetails  # everything that differs between engines, or between two runs
