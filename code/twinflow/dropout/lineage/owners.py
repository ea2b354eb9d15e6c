"""Decide which sample each task belongs to."""

from collections import Counter, defaultdict

from twinflow.dropout.graph import Graph, real_path
from twinflow.dropout.model import Samples, Task
from twinflow.dropout.names import Ids


class Lineage:
    """`starts` names the sample of tasks that have no input to tell it by."""

    def __init__(
        self, graph: Graph, samples: Samples, starts: dict[Task, str] | None = None
    ) -> None:
        self.graph, self.starts = graph, starts or {}
        self.samples = {s: sorted({real_path(p) for p in paths}) for s, paths in samples.items()}
        self.ids = Ids(samples)
        uses = Counter(path for paths in self.samples.values() for path in paths)
        self.sample_of_file = {
            path: sample
            for sample, paths in self.samples.items()
            for path in paths
            if uses[path] == 1
        }
        read = {root for task in graph.tasks for root in graph.roots[task]}
        self._unread = {s for s, paths in self.samples.items() if read.isdisjoint(paths)}

        self.owner: dict[Task, str] = {}
        self.pooled: set[Task] = set()  # fed by several samples, and belonging to none
        for task in graph.tasks:
            if task in self.starts:
                self.owner[task] = self.starts[task]
            else:
                self._assign(task)
        self.cohort_steps = {task.step for task in self.pooled}
        if any(task.status == "failed" for task in graph.tasks):
            self.cohort_steps.update(filter(self._is_starved_cohort_step, graph.by_step))
        self.tasks_of: dict[str, list[Task]] = defaultdict(list)
        for task, sample in self.owner.items():
            if task.step not in self.cohort_steps and graph.ran(task):
                self.tasks_of[sample].append(task)

    def fed_by(self, task: Task) -> set[str]:
        """The samples whose files this task reads itself."""
        by_input = {self.sample_of_file.get(root) for root in self.graph.roots[task]}
        by_parent = {self.owner.get(parent) for parent in self.graph.parents[task]}
        return {sample for sample in by_input | by_parent if sample is not None}

    def named_by(self, task: Task) -> list[str]:
        return self.ids.named_in(task.label)

    def _assign(self, task: Task) -> None:
        fed = self.fed_by(task)
        after_pool = not self.pooled.isdisjoint(self.graph.parents[task])
        has_siblings = len(self.graph.by_step[task.step]) > 1
        if len(fed) == 1 and (has_siblings or not after_pool):
            candidates = list(fed)
        elif fed or after_pool:
            candidates = [s for s in self.named_by(task) if after_pool or s in fed]
        else:
            # Nothing leads back to an input: a download, or a work directory that is gone.
            candidates = [s for s in self.named_by(task) if task.blind or s in self._unread]
        if len(candidates) == 1:
            self.owner[task] = candidates[0]
        elif candidates or fed or after_pool:
            self.pooled.add(task)

    def _is_starved_cohort_step(self, step: str) -> bool:
        """After a failure, all that ran of an all-against-all step may be one sample's own pair."""
        first, *others = self.graph.by_step[step]
        if others or first.status == "failed" or first not in self.owner or self.named_by(first):
            return False
        return any(self.named_by(parent) for parent in self.graph.parents[first])
