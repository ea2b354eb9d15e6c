"""The half of workflows/track.nf that is logic: plan the counting while the run is still on."""

import json
import os
import time
from glob import escape as glob_escape
from glob import glob
from typing import Any

from twinflow.dropout.config import find_config
from twinflow.dropout.engines.nextflow import read_run
from twinflow.dropout.engines.trace import Row, read_trace
from twinflow.dropout.errors import DropoutError
from twinflow.dropout.failures import describe_failures, failure_text
from twinflow.dropout.graph import Graph
from twinflow.dropout.lineage.owners import Lineage
from twinflow.dropout.model import Samples
from twinflow.dropout.records.plan import files_of, make_plans

WAIT_FOR_OWN_ROW = 60
WAIT_FOR_EARLIER_ROWS = 0.5


def write_plans(listing: str) -> None:
    """Read what the process dropout_list wrote, and write plans.jsonl and failures.txt here."""
    with open(listing, encoding="utf-8") as stream:
        listed = json.load(stream)
    unnamed = glob(os.path.join(glob_escape(listed["launch"]), "trace-*.txt"))  # named by time
    trace = listed["trace"] or max(unnamed, default=None)
    run = read_run(_settled_rows(trace, listed["folder"]), [listed["work"]])
    run.cut_off = False  # every channel closed, so these samples are through
    lineage = Lineage(Graph(run.tasks), listed_samples(listed))
    plans = make_plans(run, lineage)
    find_config(listed["launch"]).apply(plans)

    with open("plans.jsonl", "w", encoding="utf-8") as out:
        for plan in plans:
            files = [path for path in files_of(plan) if os.path.exists(path)]
            print(json.dumps([plan["sample"], json.dumps(plan), files]), file=out)
    # A step with one task and no sample makes a reference. Others belong to another tracker.
    ours = [
        task
        for task in lineage.graph.tasks
        if task in lineage.owner
        or task in lineage.pooled
        or len(lineage.graph.by_step[task.step]) == 1
    ]
    with open("failures.txt", "w", encoding="utf-8") as out:
        out.write(failure_text(describe_failures(ours, lineage)))


def listed_samples(listing: dict[str, Any]) -> Samples:
    """A sample is listed once for each of its lanes."""
    samples: Samples = {}
    for sample, files in listing["samples"]:
        samples.setdefault(sample, []).extend(files)
    return samples


def _settled_rows(trace: str | None, own_folder: str) -> list[Row]:
    """Nextflow passes a task's outputs on before it writes the task's row.

    dropout_list ran after all our tasks, so wait for its row, and then for the ids below it.
    Those of skipped tasks, or of another pipeline's running ones, may not come.
    """
    if not trace or not os.path.exists(trace):
        raise DropoutError(
            "track.nf needs a trace on local disk. Add to nextflow.config: "
            "trace { enabled = true; overwrite = true; file = 'trace.txt' }"
        )
    short_hash = "/".join(own_folder.split("/")[-2:])[:9]
    deadline = time.monotonic() + WAIT_FOR_OWN_ROW
    while True:
        rows = read_trace(trace) if os.path.getsize(trace) else []
        own = next((r for r in rows if r.hash == short_hash or r.workdir == own_folder), None)
        now = time.monotonic()
        if own:
            deadline = min(deadline, now + WAIT_FOR_EARLIER_ROWS)
            if now >= deadline or len({row.id for row in rows if row.id <= own.id}) >= own.id:
                return rows
        elif now >= deadline:
            raise DropoutError(
                f"{trace} is not this run's trace. Set trace.overwrite = true, "
                "and keep `hash` or `workdir` among trace.fields."
            )
        time.sleep(0.05)
