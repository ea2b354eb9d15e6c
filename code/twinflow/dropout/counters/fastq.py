"""Count the fragments in FASTQ: a pair is one, in two files or interleaved in one."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

lazy import dnaio

from twinflow.dropout.counters.model import Filters, Tally
from twinflow.dropout.counters.streams import BLOCK_SIZE, open_content

type Reads = Iterator[dnaio.SequenceRecord]
type Batches = Iterator[list[dnaio.SequenceRecord]]

READS_TO_JUDGE_BY = 200
READS_TO_TELL_INTERLEAVING = 8
# The ways to write "mate 1 of fragment X": X/1, SRR9.X.1, "X 1:N:0:ACGT" and "X anything/1".
MATE_MARKS = (
    re.compile(r"(\S+)/([12])(?:\s|$)"),
    re.compile(r"([SED]RR\d+\.\d+)\.([12])(?:\s|$)"),
    re.compile(r"(\S+)\s+([12]):"),
    re.compile(r"(\S+)\s.*/([12])$"),
)


class ReadName(NamedTuple):
    fragment: str
    mate: str  # "1", "2", or "" where the name does not say


def parse_name(name: str) -> ReadName:
    for mark in MATE_MARKS:
        if match := mark.match(name):
            return ReadName(*match.groups())
    return ReadName(name.partition(" ")[0].partition("\t")[0], "")


def read_fastq(path: str) -> Reads:
    return chain.from_iterable(_batches(path))  # so that no Python code runs for each read


def _batches(path: str) -> Batches:
    """Reads from dnaio, which is fast, until it meets a record that is not four plain lines."""
    done = 0
    try:
        with open_content(path) as stream:
            for batch in _batched(iter(dnaio.FastqReader(stream, buffer_size=BLOCK_SIZE))):
                yield batch
                done += len(batch)
    except dnaio.FastqFormatError:
        yield from _batched(islice(_read_wrapped(path), done, None))


def _batched(reads: Reads) -> Batches:
    while batch := list(islice(reads, READS_TO_JUDGE_BY)):
        yield batch


def _read_wrapped(path: str) -> Reads:
    with open_content(path) as stream:
        records = (record for record in split_records(stream) if not record.isspace())
        for number, record in enumerate(records, 1):
            title, _, rest = record.decode("ascii", errors="ignore").partition("\n")
            sequence, plus, rest = f"\n{rest}".partition("\n+")
            bases, qualities = (
                "".join(text.split()) for text in (sequence, rest.partition("\n")[2])
            )
            if not (title.startswith("@") and plus and len(bases) == len(qualities)):
                raise ValueError(f"read {number} is cut short or malformed")
            yield dnaio.SequenceRecord(title[1:].rstrip(), bases, qualities)


def split_records(lines: Iterator[bytes]) -> Iterator[bytes]:
    """A quality line may start with @, so a record ends when it has a quality for every base."""
    for title in lines:
        if not title.startswith(b"@"):
            yield title
            continue
        record, bases = [title], 0
        for line in lines:
            record.append(line)
            if line.startswith(b"+"):
                break
            bases += len(line.rstrip())
        for line in lines:
            record.append(line)
            bases -= len(line.rstrip())
            if bases <= 0:
                break
        yield b"".join(record)


def first_names(path: str) -> list[ReadName]:
    return [parse_name(read.name) for read in islice(read_fastq(path), READS_TO_JUDGE_BY)]


def is_interleaved(names: list[ReadName]) -> bool:
    """Some neighbours share a name; not three in a row, or the names mean nothing."""
    mated = [
        one.fragment == other.fragment and (one.mate != other.mate or not one.mate)
        for one, other in pairwise(names)
    ]
    marked = {name.mate for name in names} == {"1", "2"}
    return any(mated) and (marked or not any(map(all, pairwise(mated))))


def are_mates(one: list[ReadName], other: list[ReadName], size_ratio: float) -> bool:
    """Whether two files, given by their first names, hold the two ends of the same fragments."""
    marks, other_marks = ({name.mate for name in names} - {""} for names in (one, other))
    if marks & other_marks or is_interleaved(one) or is_interleaved(other):
        return False
    starts_alike = all(a == b for a, b in zip(one, other, strict=False))
    if starts_alike and size_ratio < 0.9:
        return False  # no filter did that: these are lanes that each number their reads from 1
    fragments, other_fragments = ({name.fragment for name in names} for names in (one, other))
    # Mates that were filtered apart no longer match read for read, but still overlap.
    return 2 * len(fragments & other_fragments) > min(len(fragments), len(other_fragments))


def count_fastq(path: str, _filters: Filters) -> Tally:
    batches = _batches(path)
    first = next(batches, [])
    batches = chain([first], batches)
    if is_interleaved([parse_name(read.name) for read in first[:READS_TO_TELL_INTERLEAVING]]):
        return _count_interleaved(batches)
    reads = fragments = 0
    for batch in batches:
        reads += len(batch)
        fragments += len(list(filter(None, batch)))  # a read with no bases is false
    return Tally(reads, fragments)


def _count_interleaved(batches: Batches) -> Tally:
    reads = fragments = 0
    waiting = None  # the read before, unless it closed a pair
    for batch in batches:
        reads += len(batch)
        if waiting is None and _are_whole_pairs(batch):  # nearly always, and quicker to check
            fragments += len(batch) // 2
            continue
        for read in batch:
            if waiting is not None and waiting.is_mate(read):
                fragments += not len(waiting) and len(read) > 0
                waiting = None
            else:
                fragments += len(read) > 0
                waiting = read
    return Tally(reads, fragments)


def _are_whole_pairs(batch: list[dnaio.SequenceRecord]) -> bool:
    firsts, seconds = batch[::2], batch[1::2]
    are_mates = map(dnaio.SequenceRecord.is_mate, firsts, seconds, strict=True)
    return len(firsts) == len(seconds) and all(firsts) and all(are_mates)


def count_pairs_with_bases(one: str, other: str) -> int:
    pairs = zip(read_fastq(one), read_fastq(other), strict=True)
    return sum(1 for first, second in pairs if len(first) or len(second))
