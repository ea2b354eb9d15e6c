"""Where samples enter a run: tell their inputs from references, before any has a name."""

import functools
from dataclasses import dataclass, field

from twinflow.dropout import counters, storage
from twinflow.dropout.graph import Graph
from twinflow.dropout.lineage.owners import Lineage
from twinflow.dropout.model import Task
from twinflow.dropout.names import shared_stem

READ_FORMATS = ("fastq", "sam", "bam", "cram")
FILES_TO_JUDGE_A_FOLDER_BY = 20


@dataclass(eq=False)
class Source:
    """One sample, or one lane of it: its input files, and its first tasks if those have none."""

    files: set[str] = field(default_factory=set)
    starts: list[Task] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)  # one a lane: its first task's, or its files'


class Sources:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.holds_reads = functools.cache(_holds_reads)

    def reads_in(self, task: Task) -> set[str]:
        return {root for root in self.graph.roots[task] if self.holds_reads(root)}

    def writes_reads(self, task: Task) -> bool:
        return any(map(self.holds_reads, task.outputs))

    def lineage(self, sources: list[Source]) -> Lineage:
        """With numbers for ids, spelled so that no tag can name them."""
        ids = {f"\0{number}": source for number, source in enumerate(sources)}
        starts = {task: key for key, source in ids.items() for task in source.starts}
        return Lineage(self.graph, {key: list(s.files) for key, s in ids.items()}, starts)

    def of_reads(self) -> list[Source]:
        """Reads are a sample's unless every sample's task gets them."""
        sources: list[Source] = []
        taken: set[str] = set()
        # A step with many tasks draws finer lines than one that takes everything at once.
        for tasks in sorted(self.graph.by_step.values(), key=len, reverse=True):
            reads = [self.reads_in(task) for task in tasks]
            everywhere = set.intersection(*reads)
            if everywhere not in reads:  # a spike-in, or a panel of normals
                taken |= everywhere
            for task, files in zip(tasks, reads, strict=True):
                if new := files - taken:
                    sources.append(Source(new, labels=[task.label or shared_stem(sorted(new))]))
                    taken |= new
        return sources + self._without_read_files(self.lineage(sources))

    def of_other_files(self, known: Lineage) -> list[Source]:
        """Other files are samples if each goes its own way, and serves no known sample."""
        serving = self.graph.upstream(known.owner)
        candidates = [
            (self.lineage(found), found)
            for tasks in self.graph.by_step.values()
            if serving.isdisjoint(tasks) and known.pooled.isdisjoint(tasks)
            if len(found := self._private(tasks)) > 1
        ]
        sources: list[Source] = []
        for lineage, found in sorted(candidates, key=lambda pair: -_own_steps(pair[0])):
            are_first = not (sources or known.samples)
            if serving.isdisjoint(lineage.owner) and (are_first or _own_steps(lineage) > 1):
                sources += found
                serving |= self.graph.upstream(lineage.owner)
        return sources

    def only_one(self) -> list[Source]:
        """One sample, and no reads: it entered where the longest chain of steps begins."""
        chains: dict[Task, tuple[int, Task]] = {}
        for task in self.graph.tasks:
            above = (chains[parent] for parent in self.graph.parents[task])
            length, start = max(above, key=lambda chain: chain[0], default=(0, task))
            chains[task] = length + 1, start
        longest_first = sorted(chains.values(), key=lambda chain: -chain[0])
        starts = [start for _, start in longest_first if self.graph.roots[start]]
        return [Source(set(self.graph.roots[task]), labels=[task.label]) for task in starts[:1]]

    def _without_read_files(self, known: Lineage) -> list[Source]:
        """Tasks that download or convert their reads, or that found none where siblings did."""
        fed = known.pooled.union(known.owner)
        is_entry = {task.step: True for task in known.owner if self.reads_in(task)}
        sources = []
        for task in self.graph.tasks:
            if task in fed or not fed.isdisjoint(self.graph.parents[task]):
                fed.add(task)
                continue
            siblings = self.graph.by_step[task.step]
            if task.step not in is_entry:
                is_entry[task.step] = any(map(self.writes_reads, siblings))
            if is_entry[task.step] and not self._makes_reference(task, known):
                other = siblings[-1] if task is siblings[0] else siblings[0]
                own = self.graph.roots[task] - self.graph.roots[other]
                sources.append(Source(own, [task], [task.label]))
                fed.add(task)
        return sources

    def _makes_reference(self, task: Task, known: Lineage) -> bool:
        """As when one process unpacks both the genome and the reads."""
        readers = (reader for tasks in self.graph.readers[task].values() for reader in tasks)
        if len({known.owner[reader] for reader in readers if reader in known.owner}) > 1:
            return True
        formats = {counters.recognise(path).format for path in task.outputs}
        return not formats.isdisjoint(("fasta", "gff")) and formats.isdisjoint(READ_FORMATS)

    def _private(self, tasks: list[Task]) -> list[Source]:
        """A source for each set of files that only some of this step's tasks read."""
        everywhere = set.intersection(*(self.graph.roots[task] for task in tasks))
        sources: dict[object, Source] = {}
        for task in tasks:
            if files := self.graph.roots[task] - everywhere:
                sources.setdefault(frozenset(files), Source(files, labels=[task.label]))
            elif not self.graph.parents[task]:
                sources[task] = Source(starts=[task], labels=[task.label])
        return list(sources.values())


def _own_steps(lineage: Lineage) -> int:
    return len({task.step for tasks in lineage.tasks_of.values() for task in tasks})


def _holds_reads(path: str) -> bool:
    files = storage.walk(path)[:FILES_TO_JUDGE_A_FOLDER_BY] if storage.is_folder(path) else [path]
    return any(counters.recognise(file).format in READ_FORMATS for file in files)
