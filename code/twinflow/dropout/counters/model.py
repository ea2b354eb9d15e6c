"""What a counter is given, and what it gives back."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Filters(NamedTuple):
    """Alignments to leave out, as `samtools view -F ... -q ...` would."""

    no_duplicates: bool = False
    no_secondary: bool = False
    min_mapq: int = 0


class Tally(NamedTuple):
    """A counter's answer. It names a unit only where that differs from its format's."""

    records: int
    count: int  # type: ignore[assignment]  # hides tuple.count
    columns: tuple[str, ...] = ()
    unit: str = ""


class Format(NamedTuple):
    """One entry of the registry."""

    name: str
    role: str  # sequence, table, text, page, index or binary
    unit: str
    matches: Callable[[bytes], object]  # given the start of the file, decompressed
    counter: Callable[[str, Filters], Tally] | None = None
    suffixes: tuple[str, ...] = ()  # for a file that has no content to go by


class Kind(NamedTuple):
    """What the start of a file says about it."""

    format: str
    role: str
    unit: str
    state: str
    problem: str = ""


class Count(NamedTuple):
    """What a file holds. An unknown number is None, never 0."""

    format: str
    records: int | None
    count: int | None  # type: ignore[assignment]  # hides tuple.count
    unit: str
    state: str
    columns: tuple[str, ...] = ()
    problem: str = ""


class Part(NamedTuple):
    """One lane or chunk of a step's output: a file, or two files of mates."""

    paths: tuple[str, ...]
    count: Count  # type: ignore[assignment]  # hides tuple.count


def add_up(counts: Sequence[Count]) -> Count:
    """The total of lanes or chunks, which is unknown if any of them is."""
    if not counts:
        return Count("", None, None, "", "uncounted")
    for state in ("unreadable", "missing", "uncounted"):
        for part in counts:
            if part.state == state:
                return part
    fullest = max(counts, key=lambda part: (part.records, part.state == "header_only"))
    alike = [part for part in counts if part.unit == fullest.unit]
    return fullest._replace(
        records=sum(part.records or 0 for part in alike),
        count=sum(part.count or 0 for part in alike),
    )
