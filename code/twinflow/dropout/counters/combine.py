"""Count the files of one step together: mates and copies once, lanes and chunks added up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
lazy from concurrent.futures import ThreadPoolExecutor

from twinflow.dropout import storage
from twinflow.dropout.counters import alignments, fastq, streams, variants
from twinflow.dropout.counters.files import NO_FILTERS, count_file
from twinflow.dropout.counters.model import Count, Filters, Part, add_up

RECORDS_TO_JUDGE_BY = 20


def count_each(paths: Sequence[str], filters: Filters = NO_FILTERS) -> Iterator[Count]:
    """One count a file, in order. Inflating frees Python's lock, so threads pay."""
    count = partial(count_file, filters=filters)
    if len(paths) < 2:
        yield from map(count, paths)
        return
    with ThreadPoolExecutor(streams.THREADS) as pool:
        yield from pool.map(count, paths)


def count_parts(paths: Iterable[str], filters: Filters = NO_FILTERS) -> list[Part]:
    paths = sorted(set(paths))
    counts = dict(zip(paths, count_each(paths, filters), strict=True))
    originals = {path: counts[path] for path in _without_copies(counts)}
    return sorted(_join_mates(originals), key=lambda part: part.paths)


def _without_copies(counts: dict[str, Count]) -> Iterator[str]:
    """A task may leave the same data twice: as SAM and BAM, unsorted and sorted, plain and gzip."""
    same_size: dict[tuple[str, int | None], list[str]] = defaultdict(list)
    for path, count in counts.items():
        same_size[count.unit, count.count].append(path)
    for (_, size), paths in same_size.items():
        formats = {counts[path].format for path in paths}
        if not size or len(paths) == 1:
            yield from paths
        elif formats <= {"sam", "bam", "cram"}:
            yield from _distinct_alignments(paths)
        else:
            yield from _distinct_contents(paths, are_variants=formats <= {"vcf", "bcf"})


def _distinct_alignments(paths: list[str]) -> Iterator[str]:
    """Files that do not hold an earlier one's first alignments, in whatever order."""
    probes: list[set[tuple[bytes, int]]] = []
    for path in paths:
        wanted = set().union(*probes)
        found = wanted.intersection(_placements(path)) if probes else wanted
        if not any(probe <= found for probe in probes):
            probes.append(set(islice(_placements(path), RECORDS_TO_JUDGE_BY)))
            yield path


def _placements(path: str) -> Iterator[tuple[bytes, int]]:
    for name, flag, position, _ in alignments.read_alignments(path):
        if not flag & alignments.UNMAPPED:
            yield name, position


def _distinct_contents(paths: list[str], are_variants: bool) -> Iterator[str]:
    """Files that do not start as an earlier one does in other packaging."""
    packaging_of: dict[object, object] = {}
    for path in paths:
        head = streams.read_head(path)
        with storage.open_binary(path) as raw:
            packaging = streams.compression_of(raw), head.startswith(b"BCF")
        start = _first_variants(path) if are_variants else head
        if packaging_of.setdefault(start, packaging) == packaging:
            yield path


def _first_variants(path: str) -> tuple[bytes, ...]:
    records = (line for line in variants.read_vcf(path) if not line.startswith(b"#"))
    return tuple(b"\t".join(line.split(b"\t")[:5]) for line in islice(records, RECORDS_TO_JUDGE_BY))


def _join_mates(counts: dict[str, Count]) -> Iterator[Part]:
    reads = [path for path, count in counts.items() if count.format == "fastq" and count.records]
    names = {path: fastq.first_names(path) for path in reads} if len(reads) > 1 else {}
    files_with: dict[str, set[str]] = defaultdict(set)
    for path in names:
        for name in names[path]:
            files_with[name.fragment].add(path)

    left = dict(counts)
    for path, count in counts.items():
        if left.pop(path, None) is None:
            continue
        sharing = {other for name in names.get(path, ()) for other in files_with[name.fragment]}
        # Simulated lanes can share their read names, so a file of the same length comes first.
        nearest = sorted(sharing & left.keys(), key=lambda o: (left[o].records != count.records, o))
        for other in nearest:
            sizes = count.records or 0, left[other].records or 0
            if fastq.are_mates(names[path], names[other], min(sizes) / max(sizes)):
                yield Part((path, other), _count_pair(path, count, other, left.pop(other)))
                break
        else:
            yield Part((path,), count)


def _count_pair(path: str, one: Count, mate_path: str, mate: Count) -> Count:
    fragments = max(one.count or 0, mate.count or 0)
    if one.records == mate.records != fragments:  # both files have reads with no bases
        fragments = fastq.count_pairs_with_bases(path, mate_path)
    return add_up([one, mate])._replace(count=fragments)
