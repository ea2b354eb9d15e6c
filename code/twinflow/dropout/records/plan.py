"""Cut a run into one plan per sample: its steps, and the files that each of them left.

A plan is all that `dropout track` reads, so that no per-sample task reads the whole run.
"""

import hashlib
from collections import Counter, defaultdict
from pathlib import Path

from twinflow.dropout.lineage.owners import Lineage
from twinflow.dropout.model import Run, Task
from twinflow.dropout.names import VARIANT_FILES
from twinflow.dropout.schema import INPUT, Plan, PlannedStep, PlannedTask

PLAN_SUFFIX = ".plan.json"


def make_plans(run: Run, lineage: Lineage) -> list[Plan]:
    planner = _Planner(lineage)
    version, trace_only = tracker_version(), run.trace_only
    return [
        Plan(
            sample=sample,
            engine=run.engine,
            tracker=version,
            cut_off=run.cut_off,
            trace_only=trace_only,
            steps=planner.steps_of(sample),
        )
        for sample in sorted(lineage.samples)
    ]


def tracker_version() -> str:
    """A digest of the tracker's code. Being in every plan, it makes an edit count anew."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parents[1].rglob("*.*")):
        if path.suffix != ".pyc":
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def files_of(plan: Plan) -> list[str]:
    return sorted({p for step in plan["steps"] for task in step["tasks"] for p in task["outputs"]})


def inputs_of(plan: Plan) -> list[str]:
    return [path for s in plan["steps"] if s["step"] == INPUT for path in s["tasks"][0]["outputs"]]


def short_names(steps: set[str]) -> dict[str, str]:
    """Lower-case, with only as much of the workflow prefix as tells two steps apart."""

    def endings(step: str) -> list[str]:
        parts = step.lower().split(":")
        return [":".join(parts[start:]) for start in reversed(range(len(parts)))]

    uses = Counter(ending for step in steps for ending in endings(step))
    uses.update([INPUT, "sample"])  # both are columns of counts_wide.tsv already
    return {
        step: next((ending for ending in endings(step) if uses[ending] == 1), f":{step}")
        for step in steps
    }


class _Planner:
    def __init__(self, lineage: Lineage) -> None:
        self.lineage, self.graph = lineage, lineage.graph
        self.shared = self._cohort_variants()
        tracked = (*lineage.tasks_of.values(), *self.shared.values())
        self.names = short_names({task.step for tasks in tracked for task in tasks})
        self.position = {task: number for number, task in enumerate(self.graph.tasks)}
        self.began = {
            step: min(task.submitted for task in tasks)
            for step, tasks in self.graph.by_step.items()
        }
        self.input_steps = {
            task.step
            for task in lineage.owner
            if any(root in lineage.sample_of_file for root in self.graph.roots[task])
        }
        self.last_pooled = self._last_pooled_by_tag()
        self._usual: dict[str, set[str]] = {}
        self._parents_by_owner: dict[Task, dict[str | None, list[Task]]] = {}

    def steps_of(self, sample: str) -> list[PlannedStep]:
        own = self.lineage.tasks_of[sample]
        in_order = sorted(own + self.shared[sample], key=self.position.__getitem__)
        sources: dict[Task, list[str]] = {}
        by_step: dict[str, list[Task]] = {}
        for task in in_order:  # a step takes the place of its last task, after all its parents
            sources[task] = self._sources(task, sample, sources)
            by_step[task.step] = by_step.pop(task.step, [])
            by_step[task.step].append(task)
        if any(task.blind for task in own):
            by_step = dict(sorted(by_step.items(), key=lambda item: (self.began[item[0]], item[0])))

        steps = self._input_step(sample, own)
        for step, tasks in by_step.items():
            earlier = [planned["step"] for planned in steps]
            parents = {name for task in tasks for name in self._parents(task, sample)}
            if any(task.blind for task in tasks):
                parents.update(self._usual_parents(step).intersection(earlier) or earlier[-1:])
            planned = [self._task(task, sample, sources[task]) for task in tasks]
            steps.append(
                PlannedStep(
                    step=self.names[step],
                    parents=sorted(parents.intersection(earlier)),
                    shared=step in self.lineage.cohort_steps,
                    tasks=sorted(planned, key=lambda task: (task["outputs"], task["log"])),
                )
            )
        if own and self.last_pooled.get(sample, -1) >= max(task.submitted for task in own):
            steps[-1]["tasks"][0]["feeds_others"] = True
        return _in_stable_order(steps)

    def _input_step(self, sample: str, own: list[Task]) -> list[PlannedStep]:
        files = self.lineage.samples[sample]
        # A task that found no file where its siblings found theirs had an empty folder to read.
        found_none = any(task.step in self.input_steps and not task.blind for task in own)
        if not files and not found_none:
            return []
        read = {root for task in own for root in self.graph.roots[task]}
        task = PlannedTask(status="done", outputs=files, consumed=sorted(read & set(files)), log="")
        return [PlannedStep(step=INPUT, parents=[], shared=False, tasks=[task])]

    def _parents(self, task: Task, sample: str) -> set[str]:
        """The sample's own steps that feed this task, looking through the cohort's."""
        found: set[str] = set()
        if task.step in self.input_steps and not self.lineage.samples[sample]:
            found.add(INPUT)
        queue, seen = [task], {task}
        while queue:
            current = queue.pop()
            if any(path in self.graph.roots[current] for path in self.lineage.samples[sample]):
                found.add(INPUT)
            for parent in self._feeding(current, sample):
                if parent.step in self.names:
                    found.add(self.names[parent.step])
                elif parent not in seen:
                    seen.add(parent)
                    queue.append(parent)
        return found

    def _usual_parents(self, step: str) -> set[str]:
        """What feeds this step in some sample whose work directory is still there."""
        if step not in self._usual:
            seen = (t for t in self.graph.by_step[step] if not t.blind and t in self.lineage.owner)
            task = next(seen, None)
            self._usual[step] = self._parents(task, self.lineage.owner[task]) if task else set()
        return self._usual[step]

    def _feeding(self, task: Task, sample: str) -> list[Task]:
        """A task's parents that carry this sample. Indexed, since a cohort task has many."""
        if task not in self._parents_by_owner:
            self._parents_by_owner[task] = defaultdict(list)
            for parent in self.graph.parents[task]:
                if parent in self.lineage.owner or parent in self.lineage.pooled:
                    self._parents_by_owner[task][self.lineage.owner.get(parent)].append(parent)
        index = self._parents_by_owner[task]
        return index.get(sample, []) + index.get(None, [])

    def _sources(self, task: Task, sample: str, known: dict[Task, list[str]]) -> list[str]:
        """Which of the sample's input files reach this task: that tells its lane."""
        if task.step in self.lineage.cohort_steps:
            return []
        direct = {r for r in self.graph.roots[task] if self.lineage.sample_of_file.get(r) == sample}
        return sorted(direct.union(*(known.get(p, ()) for p in self.graph.parents[task])))

    def _task(self, task: Task, sample: str, sources: list[str]) -> PlannedTask:
        readers = self.graph.readers[task]
        planned = PlannedTask(
            status=task.status, outputs=task.outputs, consumed=sorted(readers), log=task.log
        )
        if task.exit is not None:
            planned["exit"] = task.exit
        if task.blind and not task.outputs:
            planned["gone"] = True
        if task.problem:
            planned["problem"] = task.problem
        if task.wrote_nothing:
            planned["wrote_nothing"] = True
        if sources != self.lineage.samples[sample]:
            planned["sources"] = sources
        if task.step not in self.lineage.cohort_steps:
            handed_on = [path for path in sorted(readers) if self._leaves(readers[path], sample)]
            if handed_on:
                planned["handed_on"] = handed_on
        return planned

    def _leaves(self, readers: list[Task], sample: str) -> bool:
        """Whether a file goes on into a cohort step, or into another sample's task."""
        lineage = self.lineage
        return any(
            reader.step in lineage.cohort_steps or lineage.owner.get(reader) != sample
            for reader in readers
        )

    def _cohort_variants(self) -> dict[str, list[Task]]:
        """For each sample, the cohort tasks whose VCF may have a genotype column for it."""
        shared: dict[str, list[Task]] = defaultdict(list)
        for task in self.graph.tasks:
            writes_variants = any(path.lower().endswith(VARIANT_FILES) for path in task.outputs)
            if writes_variants and task.step in self.lineage.cohort_steps and self.graph.ran(task):
                feeders = (self.lineage.fed_by(t) for t in self.graph.upstream([task]))
                for sample in set().union(*feeders):
                    shared[sample].append(task)
        return shared

    def _last_pooled_by_tag(self) -> dict[str, float]:
        """With only a trace, a tag such as `tumour_vs_normal` shows that both went on."""
        latest: dict[str, float] = {}
        for task in self.lineage.pooled:
            for sample in self.lineage.named_by(task) if task.blind else ():
                latest[sample] = max(task.submitted, latest.get(sample, 0))
        return latest


def _in_stable_order(steps: list[PlannedStep]) -> list[PlannedStep]:
    """By depth, then name: the order in which tasks happened to run must not reach the plan."""
    depth: dict[str, int] = {}
    for step in steps:
        depth[step["step"]] = 1 + max((depth[parent] for parent in step["parents"]), default=0)
    return sorted(steps, key=lambda step: (depth[step["step"]], step["step"]))
