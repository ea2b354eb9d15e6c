"""The subcommands of `dropout`. Each imports what it needs, so that the others start quickly."""

import csv
import gc
import os
import sys
from argparse import Namespace
lazy from difflib import get_close_matches

from twinflow.dropout import counters, storage
from twinflow.dropout.errors import DropoutError
from twinflow.dropout.report import progress
from twinflow.dropout.text import as_text, printable
lazy from twinflow.dropout.analysis.diagnosis import STATUSES
lazy from twinflow.dropout.analysis.tables import Results
lazy from twinflow.dropout.config import find_config, read_config
lazy from twinflow.dropout.examine import count_all, examine
lazy from twinflow.dropout.failures import cause_in, describe_failures, failure_text
lazy from twinflow.dropout.live.nextflow import write_plans
lazy from twinflow.dropout.records.store import read_record, read_records
lazy from twinflow.dropout.report import terminal, webhook
lazy from twinflow.dropout.report.publish import publish
lazy from twinflow.dropout.report.why import explain

MOST_JOBS = 8  # a login node is shared


def count(args: Namespace) -> int:
    out = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    out.writerow(["file", "format", "records", "count", "unit", "state"])
    counts = []
    with progress.bar("Counting", len(args.files)) as advance:
        for found in counters.count_each(args.files, _filters(args)):
            counts.append(found)
            advance()
    for path, found in zip(args.files, counts, strict=True):
        name = as_text(printable(path))
        out.writerow([name, found.format, found.records, found.count, found.unit, found.state])
        if found.problem:
            print(printable(f"dropout: {path}: {found.problem}"), file=sys.stderr)
    return 0


def report(args: Namespace) -> int:
    _check_results_options(args)
    gc.set_threshold(100_000)  # what we build lives to the end, so looking for garbage is lost time
    config = read_config(args.config) if args.config else find_config(args.run_dir)
    config.filters |= {name: value for name, value in _filters(args)._asdict().items() if value}
    found = examine(args.run_dir, args.trace, args.samples, args.engine, config)
    if found.note:
        print(printable(found.note), end="\n\n", flush=True)
    jobs = args.jobs or min(os.process_cpu_count() or 1, MOST_JOBS)
    records = []
    with progress.bar("Counting", len(found.plans)) as advance:
        for record in count_all(found.plans, jobs):
            records.append(record)
            advance()
    results = Results(records)
    publish(results, args.outdir)

    graph = found.lineage.graph
    failures = describe_failures([task for task in graph.tasks if graph.ran(task)], found.lineage)
    blocks = [
        terminal.summary(results),
        failure_text(failures),
        terminal.next_move(results, args.outdir),
    ]
    print("\n".join(filter(None, blocks)), end="", flush=True)
    return _conclude(results, args, any_task_failed=bool(failures))


def why(args: Namespace) -> int:
    results = Results(read_records(args.outdir))
    record = results.cohort.records.get(args.sample)
    if record is None:
        samples = results.cohort.samples
        near = ", ".join(get_close_matches(args.sample, samples) or samples[:5])
        raise DropoutError(f"no sample {args.sample} in {args.outdir}. Did you mean {near}?")
    failed = [step["step"] for step in record["steps"] if step["state"] == "failed"]
    details = record["run"]["steps"]
    causes = {step: cause_in(details[step]["log"], details[step].get("exit")) for step in failed}
    print(explain(results, args.sample, causes), end="")
    return 0


def plan(args: Namespace) -> int:
    write_plans(args.listing)
    return 0


def aggregate(args: Namespace) -> int:
    _check_results_options(args)
    records = [read_record(path) for path in args.records]
    if len({record["sample"] for record in records}) < len(records):
        raise DropoutError("two of these records are of the same sample")
    results = Results(records)
    publish(results, args.outdir)
    print(terminal.summary(results), end="", flush=True)
    failed = any(step["state"] == "failed" for record in records for step in record["steps"])
    return _conclude(results, args, failed)


def _filters(args: Namespace) -> counters.Filters:
    return counters.Filters(args.no_duplicates, args.no_secondary, args.min_mapq)


def _check_results_options(args: Namespace) -> None:
    """Before hours of counting, not after."""
    if storage.is_remote(args.outdir):
        raise DropoutError("--outdir must be a local folder")
    if args.notify_above is not None:
        webhook.check(args.notify_above)


def _conclude(results: Results, args: Namespace, any_task_failed: bool) -> int:
    if args.notify_above is not None:
        webhook.notify(results, args.notify_above)
    statuses = {diagnosis.status for diagnosis in results.diagnoses}
    worst = 0 if any_task_failed else min(map(STATUSES.index, statuses))
    met = set(STATUSES[worst:]) | {*results.verdicts.values()}
    if tripped := [condition for condition in args.fail_on if condition in met]:
        print(f"dropout: --fail-on {tripped[0]} is met", file=sys.stderr)
    return 1 if tripped else 0
