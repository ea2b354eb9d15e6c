"""Count the mapped fragments in SAM, BAM and CRAM."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any
lazy import sqlite3

lazy import pysam

from twinflow.dropout import storage
from twinflow.dropout.counters import bam
from twinflow.dropout.counters.model import Filters, Tally
from twinflow.dropout.counters.streams import htslib_path, open_content, read_head

PAIRED, UNMAPPED, MATE_UNMAPPED = 0x1, 0x4, 0x8
FIRST, LAST = 0x40, 0x80
MIDDLE_SEGMENT = FIRST | LAST
SECONDARY, DUPLICATE, SUPPLEMENTARY = 0x100, 0x400, 0x800

LARGE_FILE = 4 * 1024 * 1024  # from here on, numpy saves more time than it takes to import
NAMES_IN_MEMORY = 200_000
# QNAME, FLAG, RNAME, POS and MAPQ. Without the bases, a CRAM needs no reference.
CRAM_FIELDS = b"required_fields=0x1f"

Alignment = tuple[bytes, int, int, int]  # name, flag, position, mapping quality


@contextmanager
def open_alignments(path: str, *options: bytes) -> Iterator[pysam.AlignmentFile]:
    pysam.set_verbosity(0)
    os.environ["REF_PATH"] = os.devnull  # where this is unset, htslib may download references
    settings: dict[str, Any] = {"check_sq": False, "format_options": list(options)}
    with htslib_path(path) as name, pysam.AlignmentFile(name, **settings) as file:
        yield file


def read_alignments(path: str) -> Iterator[Alignment]:
    head = read_head(path)
    if head.startswith(b"BAM\1"):
        return bam.read_bam(path)
    return _read_cram(path) if re.match(rb"CRAM[\1-\4]", head) else _read_sam(path)


def _read_cram(path: str) -> Iterator[Alignment]:
    with open_alignments(path, CRAM_FIELDS) as file:
        for read in file.fetch(until_eof=True):
            name = (read.query_name or "").encode()
            yield name, read.flag, read.reference_start + 1, read.mapping_quality


def _read_sam(path: str) -> Iterator[Alignment]:
    """Not pysam, which refuses the SAM without a header that `samtools view` writes."""
    with open_content(path) as stream:
        for number, line in enumerate(stream, 1):
            if line.startswith(b"@") or line.isspace():
                continue
            fields = line.split(b"\t", 10)
            if len(fields) < 11:
                raise ValueError(f"line {number} is cut short or malformed")
            name, flag, reference, position, quality, cigar = fields[:6]
            is_placed = reference != b"*" and position != b"0" and cigar != b"*"
            flags = int(flag) if is_placed else int(flag) | UNMAPPED
            yield name, flags, int(position), int(quality)


def count_alignments(path: str, filters: Filters) -> Tally:
    return _count_by_name(read_alignments(path), filters)


def count_bam(path: str, filters: Filters) -> Tally:
    if storage.size(path) > LARGE_FILE and (tally := _count_by_flag(path, filters)):
        return tally
    return count_alignments(path, filters)


def _unwanted(filters: Filters) -> int:
    return filters.no_duplicates * DUPLICATE | filters.no_secondary * SECONDARY


def _count_by_flag(path: str, filters: Filters) -> Tally | None:
    """The quick way, which gives no answer unless every mate that the flags promise is there."""
    records = singles = firsts = lasts = distance = 0
    for fields in bam.read_fields(path):
        flag = fields["flag"].copy()
        wanted = (flag & _unwanted(filters) == 0) & (fields["quality"] >= filters.min_mapq)
        mapped = wanted & (flag & (UNMAPPED | SECONDARY | SUPPLEMENTARY) == 0)
        mated = mapped & (flag & (PAIRED | MATE_UNMAPPED) == PAIRED)
        records += int(wanted.sum())
        singles += int((mapped & ~mated).sum())
        firsts += int((mated & (flag & FIRST != 0)).sum())
        lasts += int((mated & (flag & FIRST == 0)).sum())
        # Two mates point at each other, so over whole pairs these cancel.
        distance += int((fields["mate_position"] - fields["position"])[mated].sum())
    return Tally(records, singles + firsts) if firsts == lasts and not distance else None


def _count_by_name(alignments: Iterable[Alignment], filters: Filters) -> Tally:
    """Flags alone will not do: after a filter, they still speak of mates that are gone."""
    unwanted = _unwanted(filters)
    records = fragments = 0
    waiting: set[bytes] = set()  # reads whose mate has not come yet
    with closing(_DistinctNames()) as unmatched:
        for name, flag, _, quality in alignments:
            if flag & unwanted or quality < filters.min_mapq:
                continue
            records += 1
            if flag & (UNMAPPED | SECONDARY | SUPPLEMENTARY):
                continue
            if flag & (PAIRED | MATE_UNMAPPED) != PAIRED:
                fragments += 1
            elif flag & MIDDLE_SEGMENT != MIDDLE_SEGMENT:
                name = name.partition(b" ")[0].removesuffix(b"/1").removesuffix(b"/2")
                if name in waiting:
                    waiting.remove(name)
                    fragments += 1
                else:
                    waiting.add(name)
                    if len(waiting) > NAMES_IN_MEMORY:
                        unmatched.take(waiting)
        unmatched.take(waiting)
        return Tally(records, fragments + len(unmatched))


class _DistinctNames:
    """A set that lives in a temporary file once it is large."""

    def __init__(self) -> None:
        self.database = sqlite3.connect("")
        self.database.execute("CREATE TABLE names (name PRIMARY KEY) WITHOUT ROWID")

    def take(self, names: set[bytes]) -> None:
        self.database.executemany("INSERT OR IGNORE INTO names VALUES (?)", zip(sorted(names)))
        names.clear()

    def __len__(self) -> int:
        return int(self.database.execute("SELECT count(*) FROM names").fetchone()[0])

    def close(self) -> None:
        self.database.close()
