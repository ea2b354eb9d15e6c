"""Snakemake's jobs as tasks, also before it has built its own DAG."""

import os
from typing import Any

from twinflow.dropout.model import Task, TaskStatus

LONGEST_CHAIN = 200  # a rule whose input matches its own output would go on for ever


class Foreseen:
    """The jobs behind some targets. Snakemake's own DAG is not built yet when we must know them."""

    def __init__(self, workflow: Any, targets: list[str]) -> None:
        self.rules = list(workflow.rules)
        self.tasks: dict[object, Task] = {}
        self.spelling: dict[str, str] = {}
        self._available: dict[str, bool] = {}
        for target in targets:
            self._resolve(target, 0)

    def _resolve(self, path: str, depth: int) -> bool:
        if path not in self._available:
            self._available[path] = False  # a rule cannot serve its own input
            makers = sorted(rule for rule in self.rules if rule.is_producer(path))
            made = depth < LONGEST_CHAIN and any(self._add(r, path, depth) for r in makers[::-1])
            self._available[path] = made or os.path.exists(path)
        return self._available[path]

    def _add(self, rule: Any, path: str, depth: int) -> bool:
        wildcards = rule.get_wildcards(path)
        key = (rule.name, *sorted(wildcards.items()))
        if key in self.tasks:
            return True
        try:
            inputs = rule.expand_input(wildcards)[0]
        except Exception:  # an input function's; Snakemake reports it, or takes another rule
            return False
        if not all(file.is_storage or self._resolve(str(file), depth + 1) for file in inputs):
            return False
        outputs, log = rule.expand_output(wildcards)[0], rule.expand_log(wildcards)
        self.tasks[key] = as_task(rule, wildcards, inputs, outputs, log, "done")
        self.spelling.update({os.path.abspath(file): str(file) for file in outputs})
        return True


def as_task(
    rule: Any, wildcards: dict[str, str], inputs: Any, outputs: Any, log: Any, status: TaskStatus
) -> Task:
    streams = {file for file in outputs if file.flags.keys() & {"pipe", "service"}}
    return Task(
        step=rule.name,
        status=status,
        inputs=sorted({os.path.abspath(file) for file in inputs}),
        outputs=sorted(os.path.abspath(file) for file in outputs if file not in streams),
        folder=next((os.path.abspath(file) for file in streams), ""),  # joined, never read
        tag=" ".join(wildcards[name] for name in sorted(wildcards or ())),
        log=os.path.abspath(log[0]) if log else "",
    )
