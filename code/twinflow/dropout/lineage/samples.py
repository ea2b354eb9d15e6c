"""Find and name the samples of a run that came without a samplesheet."""

import posixpath
import re
from collections import defaultdict

from twinflow.dropout.graph import Graph
from twinflow.dropout.lineage.lanes import join_lanes
from twinflow.dropout.lineage.naming import common_part, ids_from_labels
from twinflow.dropout.lineage.owners import Lineage
from twinflow.dropout.lineage.sources import Sources
from twinflow.dropout.lineage.tags import ids_from_tags, telling_words
from twinflow.dropout.model import Samples, Task
from twinflow.dropout.names import (
    VARIANT_FILES,
    shared_name,
    shared_start,
    shared_stem,
    without_extension,
)

DEMULTIPLEXES = re.compile(r"(?i)demux|demultiplex|bcl2fastq|bcl_?convert")
Labels = dict[str, dict[str, list[str]]]  # by step, then by sample


def find_samples(graph: Graph) -> Lineage:
    finder = Sources(graph)
    gaps = [
        task for task in graph.tasks if task.blind and (not task.inputs or finder.reads_in(task))
    ]
    ids = ids_from_tags(graph.tasks) if gaps else set()
    if ids or len(gaps) == len(graph.tasks):
        return _by_tags(finder, ids)

    sources = finder.of_reads()
    lineage = join_lanes(finder, sources)
    if others := finder.of_other_files(lineage) or ([] if sources else finder.only_one()):
        lineage = finder.lineage(sources + others)
    if rest := _after_demultiplexing(finder, lineage):
        return find_samples(rest)
    return _named(lineage)


def _by_tags(finder: Sources, ids: set[str]) -> Lineage:
    """Lineage has gaps, so the tags lead, and claim the reads that their tasks were given."""
    samples: Samples = {sample: [] for sample in ids}
    for task, sample in Lineage(finder.graph, samples).owner.items():
        samples[sample] += [] if task.blind else finder.reads_in(task)
    return Lineage(finder.graph, samples)


def _after_demultiplexing(finder: Sources, lineage: Lineage) -> Graph | None:
    """If a task's read files go separate ways for good, the run begins anew with each of them."""
    graph = finder.graph
    named = [task for task in lineage.owner if DEMULTIPLEXES.search(task.step)]
    candidates = named or (lineage.owner if len(lineage.samples) == 1 else ())
    for task in {task.step: task for task in candidates}.values():
        files = filter(finder.holds_reads, graph.readers[task])
        if len({frozenset(graph.readers[task][path]) for path in files}) < 2:
            continue
        after = graph.downstream(graph.by_step[task.step]) - set(graph.by_step[task.step])
        rest = Sources(Graph([t for t in graph.tasks if t in after or t not in lineage.owner]))
        split = join_lanes(rest, rest.of_reads())
        gathered = any(
            rest.writes_reads(t) or any(path.endswith(VARIANT_FILES) for path in t.outputs)
            for t in split.pooled
        )
        one_tag = task.tag and all(t.tag == task.tag for t in split.owner)
        if len(split.samples) > 1 and (named or not (gathered or one_tag)):
            return rest.graph
    return None


def _named(lineage: Lineage) -> Lineage:
    """Give the numbered samples their ids: from tags, else output paths, else input paths."""
    tags: Labels = defaultdict(lambda: defaultdict(list))
    outputs: Labels = defaultdict(lambda: defaultdict(list))
    declared: Labels = defaultdict(lambda: defaultdict(list))  # also where nothing was written
    for key, tasks in lineage.tasks_of.items():
        for task in tasks:
            patterns = [path.removeprefix(task.folder) for path in task.declared[:1]]
            declared[task.step][key] += [re.split(r"[*?\[]", pattern)[0] for pattern in patterns]
            tags[task.step][key] += [task.tag] if task.tag else []
            if task.status == "done" or not task.folder:  # or these are patterns
                outputs[task.step][key] += [p.removeprefix(task.folder) for p in task.outputs[:1]]
    inputs = {key: shared_stem(files) for key, files in lineage.samples.items() if files}

    ids = {key: posixpath.basename(stem) for key, stem in inputs.items()}
    if len(lineage.samples) == 1:
        ids = {key: _only_id(list(lineage.owner), ids.get(key, "")) for key in lineage.samples}
    names = {key: shared_name(files) for key, files in lineage.samples.items() if files}
    for labels in ([names], [inputs], _one_label_each(declared), _one_label_each(outputs)):
        ids |= ids_from_labels(labels, are_tags=False)
    ids |= ids_from_labels(_one_label_each(tags), are_tags=True)

    samples: Samples = {}
    for number, (key, files) in enumerate(lineage.samples.items(), start=1):
        ids[key] = ids.get(key) or f"sample_{number}"
        samples.setdefault(ids[key], []).extend(files)
    return Lineage(lineage.graph, samples, {task: ids[key] for task, key in lineage.starts.items()})


def _one_label_each(steps: Labels) -> list[dict[str, str]]:
    """Lanes and chunks give a sample several labels in a step: keep what they share."""
    return [
        {key: shared_start(labels) for key, labels in step.items() if labels}
        for step in steps.values()
    ]


def _only_id(tasks: list[Task], input_stem: str) -> str:
    """With one sample nothing varies, so take what most of its labels share."""
    tagged = [task for task in tasks if task.tag]
    if len(tagged) > 1 and len({task.tag for task in tagged}) == 1:
        return tagged[0].tag
    labels = [telling_words(task) for task in tagged]
    paths = [task.label for task in tasks if task.label and not task.tag]
    if len(paths) > 1:
        top = shared_start([posixpath.dirname(path) for path in paths])
        labels += [without_extension(path.removeprefix(top)) for path in paths]
    return common_part([input_stem, *labels]) if labels else input_stem
