"""Give each sample its status, and the step and reason behind it."""

from dataclasses import dataclass

from twinflow.dropout.analysis.cohort import Cell, Cohort, Step
from twinflow.dropout.schema import INPUT

STATUSES = ("failed", "dropped", "unfinished", "low", "retained")  # worst first
LOW = 0.5  # of the share that the median sample kept


@dataclass
class Finding:
    status: str
    cell: Cell
    reason: str


@dataclass
class Diagnosis:
    sample: str
    status: str
    cell: Cell | None  # where the status was earned; None for a retained sample
    last_nonzero: Cell | None
    reason: str
    retained: float | None  # as a share of the input
    findings: list[Finding]


def diagnose(cohort: Cohort) -> list[Diagnosis]:
    return [_Sample(cohort, sample).diagnose() for sample in cohort.samples]


def _is_lost(cell: Cell) -> bool:
    return cell.count == 0 or cell.state == "missing"


def follows_loss(cell: Cell, sample: str) -> bool:
    """Nothing was left to enter this step, so what happens here is only a consequence."""
    if cell.count:
        return False
    for ancestor in cell.step.ancestors:
        earlier = ancestor.cells[sample]
        if earlier.count or _is_lost(earlier):
            return _is_lost(earlier)
    return False


class _Sample:
    def __init__(self, cohort: Cohort, sample: str) -> None:
        self.cohort, self.sample = cohort, sample
        self.path = cohort.path_of(sample)
        self.ran = {cell.step for cell in self.path if cell.entry}
        self.side_failures = [c for c in self.path if c.state == "failed" and self._is_aside(c)]

    def diagnose(self) -> Diagnosis:
        findings = [finding for cell in self.path if (finding := self._judge(cell))]
        findings += self._stops()
        counted = [cell for cell in self.path if cell.count is not None]
        start = counted[0] if counted and not counted[0].step.ancestors else None
        if not findings:
            counted.sort(key=lambda c: (-c.step.depth, -c.step.height, c.step.name))
            shares = (share for cell in counted if (share := cell.share_of(start)) is not None)
            reason = "; ".join(self._notes(None))
            last = counted[0] if counted else None
            return Diagnosis(self.sample, "retained", None, last, reason, next(shares, None), [])
        worst = min(findings, key=_gravity)
        last = worst.cell.parent
        while last and not last.count:
            last = last.parent
        reason = "; ".join([worst.reason, *self._notes(worst)])
        retained = worst.cell.share_of(start)
        return Diagnosis(self.sample, worst.status, worst.cell, last, reason, retained, findings)

    def _is_aside(self, cell: Cell) -> bool:
        """With only a trace, a sample that goes on shows that the failure was on a side branch."""
        later = (step.cells[self.sample] for step in cell.step.descendants)
        goes_on = self.cohort.trace_only and any(c.state == "uncounted" for c in later)
        return cell.step.is_report or goes_on

    def _judge(self, cell: Cell) -> Finding | None:
        step = cell.step
        if not cell.entry or step.is_report or follows_loss(cell, self.sample):
            return None
        if cell.state == "failed":
            return (
                None if cell in self.side_failures else Finding("failed", cell, "the task failed")
            )
        if cell.state == "not_run":
            return Finding("unfinished", cell, "the run was cut off")
        if cell.state == "missing":
            what = "the input file is missing" if step.name == INPUT else "its output is missing"
            return Finding("dropped", cell, what)
        if cell.count == 0:
            return Finding("dropped", cell, self._why_zero(cell) + self._gap(cell))
        if cell.share is not None and step.median_share and cell.share < LOW * step.median_share:
            kept = f"kept {cell.share:.1%}, the median sample {step.median_share:.1%}"
            return Finding("low", cell, kept + self._gap(cell))
        return None

    def _why_zero(self, cell: Cell) -> str:
        if not cell.step.ancestors:
            return "empty on arrival"
        if cell.state == "data":
            return f"none of its {cell.records} records counts, being unmapped or without bases"
        return "only a header is left" if cell.state == "header_only" else "nothing is left"

    def _gap(self, cell: Cell) -> str:
        """A loss falls on the next counted step, but may have happened in one before it."""
        between = [
            step.name
            for step in reversed(cell.step.ancestors)
            if cell.parent and step in cell.parent.step.descendants and step in self.ran
            if step.holds_data
        ]
        if not (between and cell.parent):
            return ""
        span = f"{cell.parent.step.name} and {cell.step.name}"
        return f"; the loss lies between {span} (uncounted: {', '.join(between)})"

    def _stops(self) -> list[Finding]:
        """Steps that other samples' data reached, from a point where this one's feeds nothing."""
        if not self.ran:
            ahead = [[step for step in self.cohort.steps if step.name != INPUT]]
        else:
            ahead = [cell.step.descendants for cell in self.path if self._is_dead_end(cell)]
        status = "unfinished" if self.cohort.cut_off else "dropped"
        if self.cohort.cut_off:
            ahead.append(self._skipped())
        findings = []
        for steps in ahead:
            unreached = [step for step in steps if step not in self.ran and step.holds_data]
            if unreached and (self.cohort.cut_off or self._is_no_branch(unreached)):
                first = min(unreached, key=lambda step: (step.depth, -step.height, step.name))
                reason = (
                    "the run was cut off" if self.cohort.cut_off else "the step never ran for it"
                )
                findings.append(Finding(status, first.cells[self.sample], reason))
        return findings

    def _is_dead_end(self, cell: Cell) -> bool:
        step = cell.step
        if not cell.entry or not step.holds_data or cell.state in ("failed", "not_run"):
            return False
        details = self.cohort.records[self.sample]["run"]["steps"].get(step.name, {})
        if details.get("handed_on") or _is_lost(cell) or follows_loss(cell, self.sample):
            return False
        # Where other samples' reads go on as reads, having its statistics taken is not going on.
        usually_goes_on = step.role == "sequence" and any(
            s.unit == step.unit and s not in self.ran for s in step.descendants
        )
        later = (
            s.cells[self.sample] for s in step.descendants if not (usually_goes_on and s.is_summary)
        )
        return not any(
            c.entry and (c.step.holds_data or (c.state != "uncounted" and not c.step.is_report))
            for c in later
        )

    def _is_no_branch(self, unreached: list[Step]) -> bool:
        """A trace shows no branches: a short tail that a sample lacks may well be one."""
        long_tail = len(unreached) >= max(2, len(self.cohort.steps) / 4)
        return long_tail or not self.cohort.trace_only

    def _skipped(self) -> list[Step]:
        """Steps that it could have entered. One that it bypassed, as a lane merge, is no news."""
        return [
            step
            for step in self.cohort.steps
            if step not in self.ran and step.name != INPUT
            if self.cohort.trace_only or self._could_enter(step)
        ]

    def _could_enter(self, step: Step) -> bool:
        own_parents = [parent for parent in step.parents if parent in self.ran]
        # Every sample has an input, so sharing that step alone says nothing.
        near = any(parent.name != INPUT for parent in own_parents) or step.is_report
        return bool(own_parents) and near and self.ran.isdisjoint(step.descendants)

    def _notes(self, worst: Finding | None) -> list[str]:
        notes = [f"{cell.step.name} failed" for cell in self.side_failures]
        for cell in self.path:
            if cell.state == "failed" and follows_loss(cell, self.sample):
                notes += [] if cell in self.side_failures else [f"{cell.step.name} then failed"]
            if cell.state == "unreadable":
                notes.append(f"unreadable at {cell.step.name}")
            notes += _weak_lanes(cell)
        if worst is None:
            skipped = [step.name for step in self._skipped()]
            return notes + (["skipped " + ", ".join(skipped)] if skipped else [])
        kept = [cell.step.name for cell in self.path if self._kept_a_branch(cell, worst.cell.step)]
        return notes + (["data kept in " + ", ".join(kept)] if kept else [])

    def _kept_a_branch(self, cell: Cell, lost_at: Step) -> bool:
        step = cell.step
        counted_later = (later for later in step.descendants if later.is_counted)
        is_end = not step.is_summary and all(later.is_summary for later in counted_later)
        is_end &= step not in lost_at.ancestors
        return bool(cell.count) and is_end and step is not lost_at and lost_at not in step.ancestors


def _gravity(finding: Finding) -> tuple[int, int, int, str]:
    step = finding.cell.step
    return STATUSES.index(finding.status), step.depth, -step.height, step.name


def _weak_lanes(cell: Cell) -> list[str]:
    """A good lane can hide a bad one in the sample's total."""
    if not (cell.entry and cell.parent and cell.parent.entry and cell.share):
        return []
    before, usual = cell.parent.entry["lanes"], cell.step.median_share or 0
    shares = {n: count / before[n] for n, count in cell.entry["lanes"].items() if before.get(n)}
    weak = [lane for lane, share in shares.items() if share < LOW * max(usual, *shares.values())]
    if len(weak) == len(before):  # then it is the sample, and no lane, that stands out
        return []
    return [f"lane {lane} kept {shares[lane]:.1%} at {cell.step.name}" for lane in weak]
