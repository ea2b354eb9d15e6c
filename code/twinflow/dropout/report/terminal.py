"""What `dropout report` prints."""

import os
import shlex
from collections import Counter
from statistics import median

from twinflow.dropout.analysis.cohort import Cell, Step
from twinflow.dropout.analysis.diagnosis import STATUSES, Diagnosis
from twinflow.dropout.analysis.tables import Results
from twinflow.dropout.schema import INPUT, PAGE
from twinflow.dropout.text import as_lines, in_columns, many, percent

MOST_SAMPLES_SHOWN = 15


def headline(results: Results) -> str:
    statuses = Counter(diagnosis.status for diagnosis in results.diagnoses)
    tally = ", ".join(f"{statuses[s]} {s}" for s in reversed(STATUSES) if statuses[s])
    steps = sum(step.name != INPUT for step in results.cohort.steps)
    systemic = [step.name for step, verdict in results.verdicts.items() if verdict == "systemic"]
    loss = f"Systemic loss at {', '.join(systemic)}." if systemic else "No systemic loss."
    unsure = [step for step, verdict in results.verdicts.items() if verdict == "undetermined"]
    lost_at = {d.cell.step for d in results.diagnoses if d.cell and d.status in ("dropped", "low")}
    if not systemic and any(step in lost_at or step.halves for step in unsure):
        loss = "Too few samples to tell whether the loss is systemic."
    if not systemic and results.cohort.trace_only:
        loss = "Only the trace is left, so nothing was counted."
    return f"{many(len(results.diagnoses), 'sample')}, {many(steps, 'step')}: {tally}. {loss}"


def summary(results: Results) -> str:
    blocks = [[headline(results)], _step_lines(results), _sample_lines(results)]
    if results.cohort.cut_off:
        blocks[0].append("The run was cut off, so later steps may be absent for every sample.")
    return "\n".join(as_lines(block) for block in blocks if block)


def next_move(results: Results, outdir: str) -> str:
    page = os.path.join(outdir, PAGE)
    troubled = _troubled(results)
    if not troubled:
        return as_lines([f"Next: open {page}"])
    sample = troubled[0].sample
    option = "" if os.path.normpath(outdir) == "dropout" else f"--outdir {shlex.quote(outdir)} "
    option += "-- " if sample.startswith("-") else ""
    return as_lines([f"Next: dropout why {option}{shlex.quote(sample)}, or open {page}"])


def advice(step: Step, verdict: str) -> str:
    if verdict == "systemic" and step.name == INPUT:
        return "Every sample arrives empty: check the delivery and the samplesheet."
    if verdict == "systemic":
        never_ran = sum(cell.entry is None for cell in step.cells.values()) > len(step.cells) / 2
        if never_ran:
            return (
                f"{step.name} never ran for most samples: check its wiring. In Nextflow, a "
                "reference passed as a queue channel is used up by the first sample."
            )
        return f"Most samples lose their data at {step.name}: check that step's parameters."
    if verdict == "undetermined":
        return f"Too few samples to tell: check both the library and {step.name}'s parameters."
    return f"Most samples pass {step.name}: check this sample's library, not the step."


def _step_lines(results: Results) -> list[str]:
    lines = []
    named = {diagnosis.cell.step for diagnosis in results.diagnoses if diagnosis.cell}
    for step, verdict in results.verdicts.items():
        is_news = verdict == "undetermined" and step.halves and step not in named
        if verdict == "systemic" or is_news:
            share = percent(step.median_share)
            kept = f"The median sample kept {share} at {step.name}. " if step.halves else ""
            failed = sum(cell.state == "failed" for cell in step.cells.values())
            broken = failed > len(step.cells) / 2 and f"Most tasks of {step.name} failed."
            lines.append(f"  {kept}{broken or advice(step, verdict)}")
    return lines


def _troubled(results: Results) -> list[Diagnosis]:
    def gravity(d: Diagnosis) -> tuple[int, int]:
        return STATUSES.index(d.status), d.cell.step.depth if d.cell else 0

    return sorted((d for d in results.diagnoses if d.cell), key=gravity)


def _sample_lines(results: Results) -> list[str]:
    troubled = _troubled(results)
    # Skipping a branch is everyday; a side failure, a bad file or a weak lane is not.
    noted = [d for d in results.diagnoses if not d.cell and d.reason.partition("skipped ")[0]]
    shown = (troubled + noted)[:MOST_SAMPLES_SHOWN]
    records = results.cohort.records
    rows = []
    for d in shown:
        problems = {
            s["problem"] for s in records[d.sample]["run"]["steps"].values() if "problem" in s
        }
        remark = [_others(d.cell)] if d.cell and d.cell.count is not None else []
        remark += d.reason.split("; ")[1 if d.cell else 0 :] + sorted(problems)
        remark = [r for r in remark if r and not r.startswith("data kept")]
        rows.append(("", d.sample, _what_happened(d), f"({'; '.join(remark)})" if remark else ""))
    lines = in_columns(rows, right=set())
    if more := len(troubled) + len(noted) - len(shown):
        lines.append(f"  ... and {more} more in retention.tsv")
    alone = [d for d in troubled if d.status in ("dropped", "low") and d.cell and d.cell.entry]
    if any(d.cell and results.verdicts[d.cell.step] == "sample_specific" for d in alone):
        lines += [
            "",
            "Where other samples pass the same step, check the sample's library or input.",
        ]
    return lines


def _what_happened(diagnosis: Diagnosis) -> str:
    cell, last = diagnosis.cell, diagnosis.last_nonzero
    if cell is None:
        return "retained"
    step = cell.step.name
    if diagnosis.status in ("failed", "unfinished"):
        return f"{diagnosis.status} at {step}"
    if cell.count is None:
        before = f"{last.count:,} at {last.step.name}, then " if last else ""
        return before + (f"no output at {step}" if cell.entry else f"{step} never ran")
    if last is None:
        return f"no {'reads' if cell.unit == 'fragments' else 'data'} at {step}"
    return f"{last.count:,} > {cell.count:,} at {step}"


def _others(cell: Cell) -> str:
    shares = [c.share for c in cell.step.cells.values() if c is not cell and c.share is not None]
    return f"others kept {percent(median(shares))}" if any(shares) else ""
