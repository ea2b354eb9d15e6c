"""The four tables. They hold no time, path or hash, so every engine writes the same bytes."""

import csv
import io
import os
from functools import cached_property
from statistics import fmean, median

from twinflow.dropout.analysis.cohort import Cell, Cohort, Step
from twinflow.dropout.analysis.diagnosis import diagnose
from twinflow.dropout.analysis.verdicts import verdicts
from twinflow.dropout.schema import TABLES, Record
from twinflow.dropout.text import as_text

Value = str | int | float | None
Table = list[list[Value]]  # the header first


class Results:
    """Everything that is computed from the records."""

    def __init__(self, records: list[Record]) -> None:
        self.cohort = Cohort(records)
        self.diagnoses = diagnose(self.cohort)
        self.verdicts = verdicts(self.cohort, self.diagnoses)

    @cached_property
    def tables(self) -> dict[str, Table]:
        made = (self._long(), self._wide(), self._attrition(), self._retention())
        return dict(zip(TABLES, made, strict=True))

    def _long(self) -> Table:
        header: list[Value] = ["sample", "step", "count", "unit", "records", "state"]
        return [header] + [
            [sample, cell.step.name, cell.count, cell.unit, cell.records, cell.state]
            for sample in self.cohort.samples
            for cell in self.cohort.path_of(sample)
        ]

    def _wide(self) -> Table:
        header: list[Value] = ["sample", *(step.name for step in self.cohort.steps)]
        return [header] + [
            [sample, *(cell.count for cell in self.cohort.path_of(sample))]
            for sample in self.cohort.samples
        ]

    def _attrition(self) -> Table:
        header: list[Value] = ["step", "parent", "unit", "n_samples", "mean", "median", "min"]
        header += ["max", "zero_samples", "median_retained_pct", "verdict"]
        return [header] + [self._attrition_row(step) for step in self.cohort.steps]

    def _attrition_row(self, step: Step) -> list[Value]:
        counts = [cell.count for cell in step.cells.values() if cell.count is not None]
        spread: list[Value] = [None] * 4
        if counts:
            spread = [round(fmean(counts), 1), float(median(counts)), min(counts), max(counts)]
        return [
            step.name,
            step.parent.name if step.parent else "",
            step.unit if counts else "",
            len(counts),
            *spread,
            counts.count(0),
            _percent(step.median_share),
            self.verdicts[step],
        ]

    def _retention(self) -> Table:
        header: list[Value] = ["sample", "status", "last_nonzero_step", "dropped_at", "reason"]
        return [[*header, "retained_pct"]] + [
            [
                d.sample,
                d.status,
                _name(d.last_nonzero),
                _name(d.cell),
                d.reason,
                _percent(d.retained),
            ]
            for d in self.diagnoses
        ]


def write_tables(results: Results, outdir: str) -> None:
    for name, table in results.tables.items():
        with open(os.path.join(outdir, f"{name}.tsv"), "w", encoding="utf-8", newline="") as out:
            out.write(as_tsv(table))


def as_tsv(table: Table) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows([as_text(v) if isinstance(v, str) else v for v in row] for row in table)
    return text.getvalue()


def _name(cell: Cell | None) -> str:
    return cell.step.name if cell else ""


def _percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 1)
