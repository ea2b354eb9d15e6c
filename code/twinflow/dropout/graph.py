"""Join tasks through their files: a task's parents made its inputs."""

import functools
import os
from collections import defaultdict
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from twinflow.dropout import storage
from twinflow.dropout.errors import DropoutError
from twinflow.dropout.model import Task

OWN_STEPS = ("dropout_list", "dropout_plan", "dropout_track", "dropout_aggregate")


def real_path(path: str) -> str:
    return path if storage.is_remote(path) else os.path.realpath(path)


class Graph:
    """The tasks of a run, parents first, without the tracker's own and what follows them."""

    def __init__(self, tasks: list[Task]) -> None:
        self._makers = {path: task for task in tasks for path in (*task.outputs, task.folder)}
        self._makers.pop("", None)
        self._real_path = functools.cache(real_path)
        self.parents: dict[Task, list[Task]] = {}
        self.roots: dict[Task, set[str]] = {}  # the inputs that no task made
        for task in tasks:
            self._join(task)
        self.tasks = self._in_order()

        self.by_step: dict[str, list[Task]] = defaultdict(list)
        self.readers: dict[Task, dict[str, list[Task]]] = {task: {} for task in self.tasks}
        self.blocked: set[Task] = set()  # an upstream failure makes old outputs worthless
        for task in self.tasks:
            self.by_step[task.step].append(task)
            for path in task.inputs:
                if maker := self.maker_of(path):
                    self.readers[maker].setdefault(path, []).append(task)
            if any(p.status == "failed" or p in self.blocked for p in self.parents[task]):
                self.blocked.add(task)

    def maker_of(self, path: str) -> Task | None:
        """The task that made this file, or the folder that holds it."""
        while path and path not in self._makers:
            path = path.rpartition("/")[0]
        return self._makers.get(path)

    def ran(self, task: Task) -> bool:
        return task.status != "waiting" and task not in self.blocked

    def upstream(self, tasks: Iterable[Task]) -> set[Task]:
        """These tasks and all their ancestors."""
        found = set(tasks)
        queue = list(found)
        while queue:
            new = set(self.parents[queue.pop()]) - found
            found |= new
            queue += new
        return found

    def downstream(self, tasks: Iterable[Task]) -> set[Task]:
        """These tasks and all that follow from them."""
        found = set(tasks)
        for task in self.tasks:
            if not found.isdisjoint(self.parents[task]):
                found.add(task)
        return found

    def _join(self, task: Task) -> None:
        makers = {path: self.maker_of(path) for path in task.inputs}
        self.parents[task] = [m for m in dict.fromkeys(makers.values()) if m and m is not task]
        self.roots[task] = {self._real_path(path) for path, maker in makers.items() if not maker}

    def _in_order(self) -> list[Task]:
        try:
            ordered = list(TopologicalSorter(self.parents).static_order())
        except CycleError as error:
            steps = " > ".join(task.step for task in error.args[1])
            raise DropoutError(f"these steps feed each other in a circle: {steps}") from None
        tracking: set[Task] = set()
        for task in ordered:
            is_own = task.step.rpartition(":")[2].startswith(OWN_STEPS)
            if is_own or not tracking.isdisjoint(self.parents[task]):
                tracking.add(task)
        return [task for task in ordered if task not in tracking]
