"""report.html: one file that needs no network. Like the tables, it holds no time or path."""

from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

lazy import jinja2

from twinflow.dropout.analysis.cohort import Cell, Step
from twinflow.dropout.analysis.diagnosis import STATUSES, Diagnosis
from twinflow.dropout.analysis.tables import Results
from twinflow.dropout.report import terminal
from twinflow.dropout.text import many, percent

ASSETS = Path(__file__).parent / "assets"
MOST_SHOWN = 6  # steps in the verdict, and samples for each
# A shape for each status, so that none is told by colour alone.
MARKS = dict(zip(STATUSES, "✖▼◐◆●", strict=True))


class Finding(NamedTuple):
    step: Step
    verdict: str
    samples: list[Diagnosis]
    advice: str


def render(results: Results) -> str:
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"percent": percent, "many": many}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    header, *attrition = results.tables["attrition"]
    statuses = Counter(diagnosis.status for diagnosis in results.diagnoses)
    return environment.from_string(_asset("page.html")).render(
        asset=_asset,
        most_shown=MOST_SHOWN,
        cohort=results.cohort,
        headline=terminal.headline(results),
        title=_title(results, statuses),
        statuses={status: statuses[status] for status in STATUSES if statuses[status]},
        marks=MARKS,
        findings=_findings(results),
        attrition=[dict(zip(header, row, strict=True)) for row in attrition],
        data=_data(results),
    )


def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def _title(results: Results, statuses: Counter[str]) -> str:
    def steps_with(wanted: str) -> str:
        return ", ".join(s.name for s, verdict in results.verdicts.items() if verdict == wanted)

    if systemic := steps_with("systemic"):
        return f"Systemic loss at {systemic}"
    if troubled := statuses.total() - statuses["retained"]:
        total = many(statuses.total(), "sample")
        return f"{troubled:,} of {total} need{'s' if troubled == 1 else ''} a look"
    if undetermined := steps_with("undetermined"):
        return f"A large loss at {undetermined}"
    cells = (cell for step in results.cohort.steps for cell in step.cells.values())
    if any(cell.state == "unreadable" for cell in cells):
        return "Some files could not be read"
    return "No sample stopped short" if results.cohort.trace_only else "Every sample came through"


def _findings(results: Results) -> list[Finding]:
    """The steps at which something went wrong, the gravest first."""
    findings = []
    for step, verdict in results.verdicts.items():
        samples = [d for d in results.diagnoses if d.cell and d.cell.step is step]
        samples.sort(key=lambda diagnosis: STATUSES.index(diagnosis.status))
        is_general = verdict in ("systemic", "undetermined")
        advice = terminal.advice(step, verdict) if is_general else ""
        if is_general and {diagnosis.status for diagnosis in samples} == {"failed"}:
            advice = "Its tasks failed."
        if samples or is_general:
            findings.append(Finding(step, verdict, samples, advice))
    return sorted(findings, key=lambda f: (f.verdict != "systemic", -len(f.samples)))


def _data(results: Results) -> dict[str, Any]:
    """What the page's script draws."""
    steps = results.cohort.steps
    index = {step: number for number, step in enumerate(steps)}
    samples = [
        {
            "name": diagnosis.sample,
            "status": diagnosis.status,
            "at": index[diagnosis.cell.step] if diagnosis.cell else None,
            "findings": {index[each.cell.step]: each.status for each in diagnosis.findings},
            "last": diagnosis.last_nonzero.step.name if diagnosis.last_nonzero else "",
            "kept": _rounded(diagnosis.retained),
            "reason": diagnosis.reason,
            "cells": _cells(results.cohort.path_of(diagnosis.sample)),
        }
        for diagnosis in results.diagnoses
    ]
    return {
        "marks": MARKS,
        "steps": [
            {"name": step.name, "unit": step.unit if step.is_counted else ""} for step in steps
        ],
        "branches": [[index[step] for step in branch] for branch in _branches(results)],
        "samples": samples,
    }


def _cells(path: list[Cell]) -> list[list[Any]]:
    """For each step: the count or else the state, the share of its parent, and the curve's level.

    The level is the product of the shares so far. A change of unit is no loss, and leaves it be.
    """
    levels: dict[Cell | None, float] = {None: 1}
    for cell in path:
        if cell.count is not None:
            share = bool(cell.count) if cell.share is None else cell.share
            levels[cell] = levels[cell.parent] * share
    return [
        [cell.state]
        if cell.count is None
        else [cell.count, _rounded(cell.share), _rounded(levels[cell])]
        for cell in path
    ]


def _branches(results: Results) -> list[list[Step]]:
    """The way to each counted step that is no other's parent; those that end in trouble first."""
    counted = [step for step in results.cohort.steps if step.is_counted]
    parents = {step.parent for step in counted}
    branches = []
    for end in counted:
        if end not in parents and end.parent:
            branch = [end]
            while branch[0].parent:
                branch.insert(0, branch[0].parent)
            branches.append(branch)
    troubled = Counter(d.cell.step for d in results.diagnoses if d.cell)
    return sorted(branches, key=lambda b: (-sum(troubled[step] for step in b), -len(b)))


def _rounded(share: float | None) -> float | None:
    return None if share is None else round(share, 6)
