"""Examine a run after the fact: find it, find its samples, count every step."""

import json
import posixpath
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass

from twinflow.dropout import storage
from twinflow.dropout.config import Config, find_config
from twinflow.dropout.engines.discover import load_run
from twinflow.dropout.errors import DropoutError
from twinflow.dropout.graph import Graph, real_path
from twinflow.dropout.lineage.owners import Lineage
from twinflow.dropout.lineage.samples import find_samples
from twinflow.dropout.lineage.samplesheet import read_samplesheet
from twinflow.dropout.live.nextflow import listed_samples
from twinflow.dropout.model import Run, Samples
from twinflow.dropout.records.count import make_record
from twinflow.dropout.records.plan import PLAN_SUFFIX, files_of, inputs_of, make_plans
from twinflow.dropout.schema import Plan, Record


@dataclass
class Examination:
    run: Run
    lineage: Lineage
    plans: list[Plan]
    note: str


def examine(
    run_dir: str,
    trace: str | None = None,
    samples: str | None = None,
    engine: str | None = None,
    config: Config | None = None,
) -> Examination:
    run, note = load_run(run_dir, trace, engine)
    graph = Graph(run.tasks)
    given = read_samplesheet(samples, graph) if samples else _tracked_samples(run, graph)
    lineage = _with_given(graph, given) if given else find_samples(graph)
    if not any(lineage.tasks_of.values()):
        raise DropoutError(_why_no_samples(run, samples))
    plans = make_plans(run, lineage)
    config = config or find_config(run_dir)
    config.check_steps(plans)
    config.apply(plans)
    return Examination(run, lineage, plans, note)


def count_all(plans: list[Plan], jobs: int) -> Iterator[Record]:
    """In processes, but in threads for S3: those share a connection, and mostly wait."""
    if min(jobs, len(plans)) == 1:
        yield from map(make_record, plans)
        return
    is_remote = any(storage.is_remote(path) for plan in plans for path in files_of(plan))
    with (ThreadPoolExecutor if is_remote else ProcessPoolExecutor)(min(jobs, len(plans))) as pool:
        try:
            yield from pool.map(make_record, plans, chunksize=1 + len(plans) // (50 * jobs))
        finally:
            pool.shutdown(cancel_futures=True)  # on Ctrl-C


def _with_given(graph: Graph, given: Samples) -> Lineage:
    """Where a sheet names no file that the run read, lineage supplies them."""
    if all(given.values()) or all(task.blind for task in graph.tasks):
        return Lineage(graph, given)
    found, listed = find_samples(graph), Lineage(graph, given)
    unlisted = {sample for sample, files in given.items() if not files}
    for sample, files in found.samples.items():
        for text in (sample, *files[:1]):
            if len(named := listed.ids.named_in(text)) == 1:
                given[named[0]] += files if named[0] in unlisted else []
                break
    return Lineage(graph, given)


def _tracked_samples(run: Run, graph: Graph) -> Samples:
    """A run that had the tracker inside has written down its samples."""
    samples: Samples = {}
    plan_folders = set()
    for task in run.tasks:
        if task.step.endswith("dropout_list"):
            for path in filter(storage.exists, task.outputs):
                samples |= listed_samples(json.loads(storage.read_text(path)))
        elif task.step.startswith("dropout_track"):
            plan_folders |= {posixpath.dirname(p) for p in task.inputs if p.endswith(PLAN_SUFFIX)}
    read = {root for task in graph.tasks for root in graph.roots[task]}
    for folder in filter(storage.is_folder, sorted(plan_folders)):
        paths = [path for path in storage.walk(folder) if path.endswith(PLAN_SUFFIX)]
        plans: list[Plan] = [json.loads(storage.read_text(path)) for path in paths]
        listed = {plan["sample"]: inputs_of(plan) for plan in plans}
        samples |= listed if any(read.intersection(files) for files in listed.values()) else {}
    # After a move, the paths written down are no longer those that the tasks read.
    return samples if any(real_path(p) in read for ps in samples.values() for p in ps) else {}


def _why_no_samples(run: Run, samplesheet: str | None) -> str:
    if samplesheet:
        return f"no task of this run reads a file of {samplesheet}, or is tagged with an id from it"
    if run.trace_only:
        return (
            "the trace's tags name no sample, and its work directories are not here. "
            "Run this where work/ is, or give the ids with --samples."
        )
    return "no step of this run works on one sample at a time. Give the samples with --samples."
