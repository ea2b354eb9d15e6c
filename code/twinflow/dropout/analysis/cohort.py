"""All records side by side: the order of the steps, and one cell per sample and step."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median

from twinflow.dropout.schema import INPUT, Record, StepCount

DATA_ROLES = ("sequence", "table", "text")
MOST_SUMMARY_ROWS = 2  # one a mate


@dataclass(eq=False)
class Step:
    name: str
    parents: set[Step] = field(default_factory=set)
    ancestors: list[Step] = field(default_factory=list)  # deepest first
    descendants: list[Step] = field(default_factory=list)  # in the order of the tables
    depth: int = 0
    height: int = 0  # of the longest branch that goes on from here
    role: str = ""
    unit: str = ""
    is_report: bool = False
    is_counted: bool = False
    cells: dict[str, Cell] = field(default_factory=dict)

    @property
    def holds_data(self) -> bool:
        """Counted, or it would be if its files were there."""
        return not self.is_report and self.role != "other"

    @property
    def parent(self) -> Step | None:
        return next((step for step in self.ancestors if step.is_counted), None)

    @cached_property
    def is_summary(self) -> bool:
        """A row or two of statistics about sequence data, which is not that data going on."""
        return (
            self.role == "table"
            and any(step.role == "sequence" for step in self.ancestors)
            and not any(step.is_counted for step in self.descendants)
            and all((cell.count or 0) <= MOST_SUMMARY_ROWS for cell in self.cells.values())
        )

    @cached_property
    def median_share(self) -> float | None:
        shares = [share for cell in self.cells.values() if (share := cell.share) is not None]
        return median(shares) if shares else None

    @property
    def halves(self) -> bool:
        """Whether the median sample loses half or more here."""
        return self.median_share is not None and self.median_share <= 0.5


@dataclass(eq=False)
class Cell:
    step: Step
    entry: StepCount | None  # None if the sample has no task here
    state: str = "not_run"
    count: int | None = None
    records: int | None = None
    unit: str = ""
    parent: Cell | None = None  # the sample's deepest known count on the way here

    def share_of(self, other: Cell | None) -> float | None:
        """Loss is judged only between like things, but zero is zero in any unit."""
        if not (self.entry and other and other.entry and other.count) or self.count is None:
            return None
        alike = self.unit == other.unit and self.entry["columns"] == other.entry["columns"]
        return self.count / other.count if alike or self.count == 0 else None

    @cached_property
    def share(self) -> float | None:
        return self.share_of(self.parent)


class Cohort:
    def __init__(self, records: list[Record]) -> None:
        self.records = {r["sample"]: r for r in sorted(records, key=lambda r: r["sample"])}
        self.samples = list(self.records)
        self.cut_off = any(record["cut_off"] for record in records)
        self.trace_only = any(record["trace_only"] for record in records)
        entries: dict[str, dict[str, StepCount]] = {}
        for sample, record in self.records.items():
            for entry in record["steps"]:
                entries.setdefault(entry["step"], {})[sample] = entry
        self.steps = _order_steps(entries)
        for step in self.steps:
            _describe(step, list(entries[step.name].values()))
        for step in reversed(self.steps):
            _decide_if_report(step, list(entries[step.name].values()))
        for step in self.steps:
            step.is_counted &= not step.is_report
            for sample in self.samples:
                step.cells[sample] = _cell(step, sample, entries[step.name].get(sample))

    def path_of(self, sample: str) -> list[Cell]:
        return [step.cells[sample] for step in self.steps]


def _order_steps(entries: dict[str, dict[str, StepCount]]) -> list[Step]:
    """By depth, then name."""
    steps = {name: Step(name) for name in sorted(entries)}
    above: dict[Step, set[Step]] = {step: set() for step in steps.values()}
    for name, step in steps.items():
        for parent_name in sorted(
            {p for entry in entries[name].values() for p in entry["parents"]}
        ):
            parent = steps[parent_name]
            if step in above[parent]:  # one Snakemake rule may serve at two depths
                continue
            step.parents.add(parent)
            for other in above:
                if other is step or step in above[other]:
                    above[other] |= above[parent] | {parent}
    parents_first = sorted(above, key=lambda step: len(above[step]))
    for step in parents_first:
        step.depth = max((p.depth + 1 for p in step.parents), default=int(step.name != INPUT))
    for step in reversed(parents_first):
        for parent in step.parents:
            parent.height = max(parent.height, step.height + 1)
    ordered = sorted(above, key=lambda step: (step.depth, step.name))
    for step in ordered:
        step.ancestors = sorted(above[step], key=lambda s: (-s.depth, -s.height, s.name))
        step.descendants = [other for other in ordered if step in above[other]]
    return ordered


def _describe(step: Step, entries: list[StepCount]) -> None:
    """What a step writes is judged by the samples that have something to show."""
    telling = [e for e in entries if e["count"]] or [e for e in entries if e["state"] != "failed"]
    if sequences := [e for e in entries if e["role"] == "sequence"]:
        telling = [e for e in sequences if e["count"]] or sequences
    kinds = Counter((e["role"], e["unit"]) for e in telling or entries if e["role"])
    step.role, step.unit = max(sorted(kinds), key=lambda kind: kinds[kind], default=("", ""))
    step.is_counted = step.role in (*DATA_ROLES, "") and any(
        e["count"] is not None for e in entries
    )


def _decide_if_report(step: Step, entries: list[StepCount]) -> None:
    """A report step feeds no counted step, and writes pages, logs or text about sequence data."""
    about_sequences = any(ancestor.role == "sequence" for ancestor in step.ancestors)
    only_reports = step.role == "report" or (step.role == "text" and about_sequences)
    feeds_data = any(later.is_counted and not later.is_report for later in step.descendants)
    wrote_nothing = all(entry["state"] == "missing" for entry in entries)
    step.is_report = only_reports and not (feeds_data or wrote_nothing or step.name == INPUT)
    if step.role == "report" and not step.is_report and not wrote_nothing:
        step.role = "other"


def _cell(step: Step, sample: str, entry: StepCount | None) -> Cell:
    earlier = (ancestor.cells[sample] for ancestor in step.ancestors)
    cell = Cell(step, entry, parent=next((c for c in earlier if c.count is not None), None))
    if entry is None:
        return cell
    cell.state = entry["state"]
    if cell.state in ("failed", "not_run", "unreadable") or entry["cleaned_up"]:
        return cell
    if step.is_report:
        cell.state = "uncounted"
    elif step.is_counted and _lacks_main_output(step, entry):
        cell.state = "missing"
    elif step.is_counted and entry["count"] is not None:
        cell.count, cell.records = entry["count"], entry["records"]
        is_sure = cell.count or step.name == INPUT  # an empty file's unit is a guess from its name
        cell.unit = (entry["unit"] or step.unit) if is_sure else (step.unit or entry["unit"])
    elif cell.state != "missing":
        cell.state = "uncounted"
    return cell


def _lacks_main_output(step: Step, entry: StepCount) -> bool:
    """Other samples left data at this step, and this one left nothing, or only its statistics."""
    if entry["count"] is None:
        return step.role != "text"
    only_statistics = step.role == "sequence" and entry["role"] in ("table", "text")
    return only_statistics and entry["count"] > 0 and step.name != INPUT
