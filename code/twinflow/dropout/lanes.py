"""Sources that a task puts together are either the lanes or mates of one sample, or a pool."""

import re

from twinflow.dropout.lineage import Lineage
from twinflow.dropout.model import Task
from twinflow.dropout.names import lane_name, shared_start, tokens
from twinflow.dropout.sources import Source, Sources

POOL = re.compile(r"(?i)pool|group|(?<![a-z])(vs|all)(?![a-z])")
LANE_OR_MATE = re.compile(r"(?i)(?<![a-z])((l|lane|run|r)_?\d|forward|reverse|fwd|rev)")


def join_lanes(finder: Sources, sources: list[Source]) -> Lineage:
    """Unite the sources of each sample in place, and give the lineage that results."""
    while True:
        lineage = finder.lineage(sources)
        by_key = dict(zip(lineage.samples, sources, strict=True))
        joined: dict[Source, Source] = {}
        for task in finder.graph.tasks:
            if task not in lineage.pooled or not _merges_reads(finder, task):
                continue
            members = [by_key[key] for key in sorted(lineage.fed_by(task))]
            untouched = len(members) > 1 and joined.keys().isdisjoint(members)
            if untouched and _are_one_sample(finder, task, members, sources):
                joined.update(dict.fromkeys(members, members[0]))
        if not joined:
            return lineage
        for member, first in joined.items():
            if member is not first:
                first.files |= member.files
                first.starts += member.starts
                first.labels += member.labels
        sources[:] = [source for source in sources if joined.get(source, source) is source]


def _merges_reads(finder: Sources, task: Task) -> bool:
    tasks = [task] if task.status == "done" else finder.graph.by_step[task.step]
    return any(map(finder.writes_reads, tasks))


def _are_one_sample(
    finder: Sources, task: Task, members: list[Source], sources: list[Source]
) -> bool:
    labels = [label for member in members for label in member.labels]
    if task.tag and set(labels) == {task.tag}:
        return True
    if POOL.search(f"{task.step.rpartition(':')[2]} {task.tag}"):
        return False
    if len(finder.graph.by_step[task.step]) > 1:
        return True
    # The only task of its step: these are lanes if they share a name that no other source has.
    others = [source for source in sources if source not in members]
    names = [_name(member) for member in members]
    if not others:
        return bool(shared_start(names)) and all(map(LANE_OR_MATE.search, names))
    other_labels = [label for source in others for label in source.labels]
    return _stand_apart(names, list(map(_name, others))) or _stand_apart(labels, other_labels)


def _name(source: Source) -> str:
    return lane_name(sorted(source.files)) if source.files else source.labels[0]


def _stand_apart(labels: list[str], others: list[str]) -> bool:
    start = tokens(shared_start(labels))
    return bool(start) and all(tokens(other)[: len(start)] != start for other in others)
