"""What `dropout why` prints."""

from statistics import median

from twinflow.dropout.analysis.cohort import Cell
from twinflow.dropout.analysis.tables import Results
from twinflow.dropout.report.terminal import advice
from twinflow.dropout.text import as_lines, in_columns, percent


def explain(results: Results, sample: str, cause_of: dict[str, str]) -> str:
    """One sample's path beside the cohort's. `cause_of` holds its failed steps' log lines."""
    diagnosis = next(d for d in results.diagnoses if d.sample == sample)
    where = f" at {diagnosis.cell.step.name}" if diagnosis.cell else ""
    title = f"{sample}: {diagnosis.status}{where}" + (diagnosis.reason and f" ({diagnosis.reason})")
    path = results.cohort.path_of(sample)
    header = ("", "step", "count", "unit", "kept", "median count", "median kept", "state")
    rows = [header, *(_path_row(cell, cell is diagnosis.cell) for cell in path)]
    blocks = [[title], in_columns(rows, right={2, 4, 5, 6})]

    details = results.cohort.records[sample]["run"]["steps"]
    for cell in path:
        if cell is diagnosis.cell or cell.state in ("failed", "unreadable"):
            # A step that never ran has no log: its parent's shows what was handed on.
            step = cell.step.name if cell.entry or not cell.parent else cell.parent.step.name
            run = details.get(step, {})
            facts = {
                "exit": run.get("exit"),
                "cause": cause_of.get(step) or run.get("problem"),
                "log": run.get("log"),
                "files": ", ".join(run.get("files", ())),
            }
            lines = [f"  {k + ':':9}{v}" for k, v in facts.items() if v not in (None, "")]
            blocks.append([step, *lines] if lines else [])
    if diagnosis.cell and diagnosis.status in ("dropped", "low"):
        at = diagnosis.cell.step
        if diagnosis.cell.entry or results.verdicts[at] == "systemic":
            blocks.append([advice(at, results.verdicts[at])])
        else:
            blocks.append([f"It never reached {at.name}: check the filter or join before it."])
    return "\n".join(as_lines(block) for block in blocks if block)


def _path_row(cell: Cell, marked: bool) -> tuple[str, ...]:
    counts = [c.count for c in cell.step.cells.values() if c.count is not None]
    return (
        ">" if marked else "",
        cell.step.name,
        "" if cell.count is None else f"{cell.count:,}",
        cell.unit,
        percent(cell.share),
        f"{median(counts):,.0f}" if counts else "",
        percent(cell.step.median_share),
        cell.state,
    )
