"""The half of workflows/track.smk that is logic. It leans on Snakemake's internals."""

import atexit
import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from glob import escape as glob_escape
from glob import glob
from typing import Any

from snakemake.io import IOFile

from twinflow.dropout.analysis.tables import Results
from twinflow.dropout.config import find_config
from twinflow.dropout.engines.snakemake_log import History, read_log
from twinflow.dropout.failures import describe_failures, failure_text
from twinflow.dropout.graph import Graph
from twinflow.dropout.lineage.owners import Lineage
from twinflow.dropout.live.snakemake_jobs import Foreseen, as_task
from twinflow.dropout.model import Run, Task, TaskStatus
from twinflow.dropout.records.count import make_record
from twinflow.dropout.records.plan import PLAN_SUFFIX, files_of, make_plans
from twinflow.dropout.records.store import file_stem, read_record, record_path, write_if_changed
from twinflow.dropout.report import terminal
from twinflow.dropout.report.publish import publish
from twinflow.dropout.schema import PUBLISHED, Plan


class Tracker:
    """One call of track(): its samples, and the jobs that lead to its targets."""

    def __init__(
        self,
        trackers: Trackers,
        samples: Mapping[str, Any],
        targets: Iterable[str],
        outdir: str,
        scratch: str,
    ) -> None:
        self.trackers, self.workflow = trackers, trackers.workflow
        self.samples = {str(sample): _paths(files) for sample, files in samples.items()}
        self.targets = _paths(targets)
        self.outdir, self.scratch = os.path.normpath(outdir), os.path.normpath(scratch)
        self.suffix = f"_{len(trackers.all) + 1}" if trackers.all else ""
        self.records = [record_path(self.outdir, sample) for sample in self.samples]
        self.tables = [os.path.join(self.outdir, name) for name in PUBLISHED]

    def plan_path(self, stem: str) -> str:
        return os.path.join(self.scratch, stem + PLAN_SUFFIX)

    def inputs(self, wildcards: Any) -> list[str]:
        """The sample's plan, then every file to count: as inputs, temp() files stay till then."""
        # A cluster job parses the Snakefile again, and must not plan the whole run again.
        files = self._files[wildcards.stem] if self.workflow.is_main_process else []
        return [self.plan_path(wildcards.stem), *files]

    @cached_property
    def _planned(self) -> dict[str, Plan]:
        self.trackers.hook_in()
        plans = self._plans(Run("snakemake", list(self._foreseen.tasks.values())))[1]
        for plan in plans:
            write_if_changed(self.plan_path(file_stem(plan["sample"])), json.dumps(plan))
        current = {self.plan_path(file_stem(sample)) for sample in self.samples}
        for path in set(glob(glob_escape(self.scratch) + f"/*{PLAN_SUFFIX}")) - current:
            os.remove(path)
        return {plan["sample"]: plan for plan in plans}

    @cached_property
    def _foreseen(self) -> Foreseen:
        return Foreseen(self.workflow, self.targets)

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        """Spelled as the rules spell them, or Snakemake would not see that they are the same."""
        spelling = self._foreseen.spelling
        return {
            file_stem(sample): [
                spelling.get(path, path)
                for path in files_of(plan)
                if path in spelling or os.path.exists(path)
            ]
            for sample, plan in self._planned.items()
        }

    def _plans(self, run: Run) -> tuple[Lineage, list[Plan]]:
        lineage = Lineage(Graph(run.tasks), self.samples)
        graph = lineage.graph
        run.cut_off = any(t.status == "waiting" and t not in graph.blocked for t in graph.tasks)
        plans = make_plans(run, lineage)
        find_config(".").apply(plans)
        return lineage, plans

    def settle(self, graph: Graph) -> Lineage:
        """Bring the tables in line with what really ran, after a failure or a checkpoint."""
        ends = [*self.targets, *self.workflow.checkpoints.created_output]
        last = (graph.maker_of(os.path.abspath(path)) for path in ends)
        ours = graph.upstream(task for task in last if task)
        lineage, plans = self._plans(Run("snakemake", [t for t in graph.tasks if t in ours]))
        records, recounted = [], False
        for plan in plans:
            path = record_path(self.outdir, plan["sample"])
            counting = graph.maker_of(os.path.abspath(path))
            as_planned = plan["steps"] == self._planned[plan["sample"]]["steps"]
            if as_planned and counting and counting.status == "done" and os.path.exists(path):
                records.append(read_record(path))
                continue
            records.append(make_record(plan))
            recounted = True
            # The next run writes its plan anew, finds no checksum to excuse it, and counts again.
            write_if_changed(self.plan_path(file_stem(plan["sample"])), json.dumps(plan, indent=1))
            self.workflow.persistence.cleanup_metadata(IOFile(path))
        results = Results(records)
        if recounted or not all(map(os.path.exists, self.tables)):
            publish(results, self.outdir)
        text = terminal.summary(results) + terminal.next_move(results, self.outdir)
        print("\n" + text, end="", file=sys.stderr)
        return lineage


class Trackers:
    """All calls of track() in one workflow. They share its one onsuccess and onerror."""

    def __init__(self, workflow: Any) -> None:
        self.workflow = workflow
        self.all: list[Tracker] = []
        self.hooked = False

    def add(self, samples: Mapping[str, Any], targets: Any, outdir: str, scratch: str) -> Tracker:
        self.all.append(Tracker(self, samples, targets, outdir, scratch))
        return self.all[-1]

    def hook_in(self) -> None:
        """Called once the Snakefile is read, so that its own handlers are there to be kept."""
        if not self.hooked:
            self.workflow._onsuccess = self._after(self.workflow._onsuccess)
            self.workflow._onerror = self._after(self.workflow._onerror)
            self.hooked = True

    def _after(self, handler: Callable[[Any], None]) -> Callable[[Any], None]:
        def both(log: Any) -> None:
            try:
                handler(log)
            finally:
                self._settle(next(iter(_paths(log or [])), ""))

        return both

    def _settle(self, engine_log: str) -> None:
        tasks = [
            as_task(job.rule, job.wildcards_dict, job.input, job.output, job.log, self._status(job))
            for job in self.workflow.dag.jobs
        ]
        # The DAG forgets a checkpoint that led nowhere, which is just where a sample is lost.
        made = {path for task in tasks for path in task.outputs}
        checkpoints = Foreseen(self.workflow, _paths(self.workflow.checkpoints.created_output))
        tasks += [task for task in checkpoints.tasks.values() if made.isdisjoint(task.outputs)]
        graph = Graph(tasks)
        failed = {task for task in tasks if task.status == "failed"}
        described = []
        _explain(failed, engine_log)
        for tracker in self.all:
            if "_planned" in vars(tracker):  # or its files were not asked for
                lineage = tracker.settle(graph)
                ours = failed.intersection(lineage.graph.tasks)
                described += describe_failures(list(ours), lineage)
                failed -= ours
        described += describe_failures(list(failed), None)
        if described:  # at exit, or Snakemake's own last words would bury it
            atexit.register(print, "\n" + failure_text(described), end="", file=sys.stderr)

    def _status(self, job: Any) -> TaskStatus:
        dag = self.workflow.dag
        if job in self.workflow.scheduler.failed:
            return "failed"
        return "waiting" if dag.needrun(job) and not dag.finished(job) else "done"


def _explain(tasks: set[Task], engine_log: str) -> None:
    """Only Snakemake's log has the exit codes, and the messages of a rule without a log."""
    history = History()
    if tasks and os.path.isfile(engine_log):
        read_log(engine_log, history)
    codes = {os.path.abspath(path): job.exit for path, job in history.jobs.items()}
    for task in tasks:
        task.log = task.log or engine_log
        task.exit = next((codes[path] for path in task.outputs if path in codes), None)


def _paths(files: Any) -> list[str]:
    """One path, or lists of them to any depth."""
    if isinstance(files, str | os.PathLike):
        return [str(files)]
    return [path for item in files for path in _paths(item)]
