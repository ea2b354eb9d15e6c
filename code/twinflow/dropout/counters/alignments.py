"""Count the mapped fragments in SAM, BAM and CRAM."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from twinflow.dropout.counters.model import Filters, Tally
from twinflow.dropout.counters.streams import htslib_path, open_content, read_head

if TYPE_CHECKING:
    import pysam

PAIRED, UNMAPPED, MATE_UNMAPPED = 0x1, 0x4, 0x8
MIDDLE_SEGMENT = 0x40 | 0x80
SECONDARY, DUPLICATE, SUPPLEMENTARY = 0x100, 0x400, 0x800

LARGE_FILE = 4 * 1024 * 1024
NAMES_IN_MEMORY = 200_000
# QNAME, FLAG, RNAME, POS and MAPQ. Without the bases, a CRAM needs no reference.
CRAM_FIELDS = b"required_fields=0x1f"

Alignment = tuple[str, int, int, int]  # name, flag, position, mapping quality


@contextmanager
def open_alignments(path: str, *options: bytes) -> Iterator["pysam.AlignmentFile"]:
    import pysam

    pysam.set_verbosity(0)
    os.environ["REF_PATH"] = os.devnull  # where this is unset, htslib may download references
    settings: dict[str, Any] = {"check_sq": False, "format_options": list(options)}
    with htslib_path(path) as name, pysam.AlignmentFile(name, **settings) as file:
        yield file


def read_alignments(path: str) -> Iterator[Alignment]:
    head = read_head(path)
    if not head.startswith((b"BAM\1", b"CRAM")):
        yield from _read_sam(path)
        return
    with open_alignments(path, *([CRAM_FIELDS] if head.startswith(b"CRAM") else [])) as file:
        for read in file.fetch(until_eof=True):
            yield read.query_name or "", read.flag, read.reference_start + 1, read.mapping_quality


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
            yield name.decode(errors="replace"), flags, int(position), int(quality)


def count_alignments(path: str, filters: Filters) -> Tally:
    return _count_by_name(read_alignments(path), filters)


def _count_by_name(alignments: Iterable[Alignment], filters: Filters) -> Tally:
    """Flags alone will not do: after a filter, they still speak of mates that are gone."""
    unwanted = filters.no_duplicates * DUPLICATE | filters.no_secondary * SECONDARY
    records = fragments = 0
    waiting: set[str] = set()  # reads whose mate has not come yet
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
                name = name.partition(" ")[0].removesuffix("/1").removesuffix("/2")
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
        import sqlite3

        self.database = sqlite3.connect("")
        self.database.execute("CREATE TABLE names (name PRIMARY KEY) WITHOUT ROWID")

    def take(self, names: set[str]) -> None:
        self.database.executemany("INSERT OR IGNORE INTO names VALUES (?)", zip(sorted(names)))
        names.clear()

    def __len__(self) -> int:
        return int(self.database.execute("SELECT count(*) FROM names").fetchone()[0])

    def close(self) -> None:
        self.database.close()
