"""Sources that a task puts together are either the lanes or mates of one sample, or a pool."""

import re
from collections import Counter, defaultdict

from twinflow.dropout.counters import fastq
from twinflow.dropout.lineage.owners import Lineage
from twinflow.dropout.lineage.sources import Source, Sources
from twinflow.dropout.model import Task
from twinflow.dropout.names import lane_name, shared_start, tokens

POOL = re.compile(r"(?i)pool|group|(?<![a-z])(vs|all|(?<!tech_)rep(licate)?s?)(?![a-z\d])")
LANE_OR_MATE = re.compile(r"(?i)(l|lane)\d+|r(ead)?[12]|forward|reverse|fwd|rev")


def join_lanes(finder: Sources, sources: list[Source]) -> Lineage:
    """Unite the sources of each sample in place, and give the lineage that results."""
    while True:
        lineage = finder.lineage(sources)
        groups = _merged(finder, lineage, sources) or _never_merged(lineage, sources)
        if not groups:
            return lineage
        for first, *others in groups:
            for other in others:
                first.files |= other.files
                first.starts += other.starts
                first.labels += other.labels
        absorbed = {other for _, *others in groups for other in others}
        sources[:] = [source for source in sources if source not in absorbed]


def _merged(finder: Sources, lineage: Lineage, sources: list[Source]) -> list[list[Source]]:
    by_key = dict(zip(lineage.samples, sources, strict=True))
    groups: list[list[Source]] = []
    taken: set[Source] = set()
    for task in finder.graph.tasks:
        fed_by = lineage.fed_by(task) if task in lineage.pooled else ()
        members = [by_key[key] for key in sorted(fed_by)]
        is_new = len(members) > 1 and taken.isdisjoint(members)
        if is_new and _are_one_sample(finder, task, members, sources):
            groups.append(members)
            taken.update(members)
    return groups


def _never_merged(lineage: Lineage, sources: list[Source]) -> list[list[Source]]:
    """Lanes whose merge did not run share a tag, or are labelled as the merged ones are."""
    steps = [Counter(task.step for task in lineage.tasks_of[key]) for key in lineage.samples]
    endings, per_lane = {""}, set()
    for source, tasks_in in zip(sources, steps, strict=True):
        if len(source.labels) > 1:
            ends = (label.removeprefix(shared_start(source.labels)) for label in source.labels)
            endings |= {re.sub(r"\d+", r"\\d+", re.escape(end)) for end in ends}
            per_lane |= {step for step, tasks in tasks_in.items() if tasks > 1}
    ending = re.compile(f"({'|'.join(endings)})$")

    groups = defaultdict(list)
    for source, tasks_in in zip(sources, steps, strict=True):
        if len(source.labels) == 1 and (label := source.labels[0]):
            went_on_alone = not per_lane.issuperset(tasks_in)
            groups[label if went_on_alone else ending.sub("", label, count=1)].append(source)
    # A tag that all of them have, such as "Trimming", names no sample.
    return [group for group in groups.values() if 1 < len(group) < len(sources)]


def _are_one_sample(
    finder: Sources, task: Task, members: list[Source], sources: list[Source]
) -> bool:
    if task.tag and all(set(member.labels) == {task.tag} for member in members):
        return True
    if POOL.search(f"{task.step.rpartition(':')[2]} {task.tag}"):
        return False
    return _named_as_parts(members) or _are_merged(finder, task, members, sources)


def _named_as_parts(members: list[Source]) -> bool:
    """Their names differ only in words such as L002 or R1. A bare 1 and 2 may be replicates."""
    names = [tokens(_name(member)) for member in members]
    if len(set(map(len, names))) > 1:
        return False
    differing = {
        word for words in zip(*names, strict=True) if len(set(words)) > 1 for word in words
    }
    files = [path for member in members for path in member.files]
    if differing <= {"1", "2"} and len(files) == 2:
        return _are_mates(files)
    return (
        bool(differing)
        and names[0][0] not in differing
        and all(map(LANE_OR_MATE.fullmatch, differing))
    )


def _are_mates(files: list[str]) -> bool:
    try:
        one, other = map(fastq.first_names, files)
    except Exception:  # not FASTQ, or unreadable: counting will say so
        return False
    return not (one or other) or fastq.are_mates(one, other, size_ratio=1)


def _are_merged(finder: Sources, task: Task, members: list[Source], sources: list[Source]) -> bool:
    """Whether this task makes one sample's reads of them."""
    alike = [task] if task.status == "done" else finder.graph.by_step[task.step]
    if not any(map(finder.writes_reads, alike)):
        return False
    labels = [label for member in members for label in member.labels]
    if len(finder.graph.by_step[task.step]) > 1:
        return True
    # The only task of its step: these are lanes if they share a name that no other source has.
    others = [source for source in sources if source not in members]
    names = [_name(member) for member in members]
    if not others:
        return False
    other_labels = [label for source in others for label in source.labels]
    return _stand_apart(names, list(map(_name, others))) or _stand_apart(labels, other_labels)


def _name(source: Source) -> str:
    return lane_name(sorted(source.files)) if source.files else source.labels[0]


def _stand_apart(labels: list[str], others: list[str]) -> bool:
    start = tokens(shared_start(labels))
    return bool(start) and all(tokens(other)[: len(start)] != start for other in others)
