"""Read any file as a header and a stream of records, with every byte of its content kept."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import dropwhile, islice, takewhile
from typing import BinaryIO

from twinflow.dropout.counters import alignments, fastq, open_content, tables, variants
from twinflow.dropout.counters.streams import read_head

Record = tuple[int, bytes]  # its number, and its text
Records = Iterator[Record]

LONGEST_LINE = 16 * 1024 * 1024  # a longer one is read in pieces
ALIGNMENTS, VARIANTS = ("sam", "bam", "cram"), ("vcf", "bcf")
SAM_COLUMNS = tuple("QNAME FLAG RNAME POS MAPQ CIGAR RNEXT PNEXT TLEN SEQ QUAL".split())
MAGIC_SIZE = {"bam": 4, "bcf": 5}

# The places where a header records how the file was made: command line, date and paths.
SAM_PROVENANCE = re.compile(rb"\A@PG\t.*\n|\A@CO\tuser command line:.*\n|\tUR:[^\t\r\n]*")
VCF_PROVENANCE = re.compile(
    rb"""(?ix)
      \A\#\#[\w.-]*(?:command|command[-_]?line|cmd|cmdline)(?:\.[\w.]+)?=.*\n
    | \A\#\#(?:fileDate|startTime)=.*\n
    | \A\#\#reference=.*(?:/|\.(?:fa|fasta|fna)\b).*\n
    | ,URL=[^,>\n]*
    """
)


def provenance_of(format: str) -> re.Pattern[bytes] | None:
    if format in ALIGNMENTS:
        return SAM_PROVENANCE
    return VCF_PROVENANCE if format in VARIANTS else None


def skip_binary_header(stream: BinaryIO, format: str) -> None:
    """Move past the text at the start of a BAM or BCF."""
    stream.read(MAGIC_SIZE[format])
    stream.read(int.from_bytes(stream.read(4), "little"))


def read_lines(path: str, format: str) -> Iterator[bytes]:
    if format in ("bam", "cram"):
        with alignments.open_alignments(path) as file:
            yield from (line.encode() + b"\n" for line in str(file.header).split("\n") if line)
            yield from (read.to_string().encode() + b"\n" for read in file.fetch(until_eof=True))
    elif format == "bcf":
        yield from variants.read_vcf(path)
    else:
        with open_content(path, keep_byte_order_mark=True) as stream:
            yield from iter(partial(stream.readline, LONGEST_LINE), b"")


class Shape:
    """How a pair of files divides into header and records. It is taken from A, for both."""

    def __init__(self, path: str, format: str) -> None:
        self.format = format
        self.noun = "line"
        self.separator = b""
        self.columns: tuple[str, ...] = ()
        self.header_marks: tuple[bytes, ...] = ()
        self.header_rows = 0
        if format in ("fastq", "fasta"):
            self.noun = "record"
        elif format in ALIGNMENTS:
            self.noun, self.separator, self.header_marks = "record", b"\t", (b"@",)
            self.columns = SAM_COLUMNS
        elif format in VARIANTS:
            self.noun, self.separator, self.header_marks = "record", b"\t", (b"#",)
            names = (line for line in self.header(path) if line[1].startswith(b"#CHROM"))
            self.columns = tuple(next(names, (0, b""))[1][1:].decode(errors="replace").split("\t"))
        elif format in ("bed", "gff", "pileup"):
            self.noun, self.separator, self.header_marks = "row", b"\t", tables.BED_PREAMBLE
        elif format in ("tsv", "csv") and (layout := tables.layout_of(read_head(path))):
            self.noun, self.separator, self.header_marks = "row", layout.separator.encode(), (b"#",)
            self.columns, self.header_rows = layout.columns, layout.rows_above

    def header(self, path: str) -> Records:
        return enumerate(takewhile(self._is_header(), read_lines(path, self.format)), 1)

    def body(self, path: str) -> Records:
        lines: Iterator[bytes] = dropwhile(self._is_header(), read_lines(path, self.format))
        if group := GROUPINGS.get(self.format):
            lines = group(lines)
        return enumerate(lines, 1)

    def _is_header(self) -> Callable[[bytes], bool]:
        rows_left = self.header_rows

        def is_header(line: bytes) -> bool:
            nonlocal rows_left
            if line.startswith(self.header_marks):
                return True
            rows_left -= 1
            return rows_left >= 0

        return is_header


def _fasta_records(lines: Iterator[bytes]) -> Iterator[bytes]:
    record = bytearray().join(islice(lines, 1))
    for line in lines:
        if line.startswith(b">"):
            yield bytes(record)
            record.clear()
        record += line
    if record:
        yield bytes(record)


def _csv_records(lines: Iterator[bytes]) -> Iterator[bytes]:
    """A quoted cell may run over several lines."""
    record, is_open = bytearray(), False
    for line in lines:
        record += line
        if is_open or re.search(rb'(?:^|[,;])"', line):
            is_open ^= line.count(b'"') % 2 == 1
        if not is_open or len(record) > LONGEST_LINE:
            yield bytes(record)
            record.clear()
    if record:
        yield bytes(record)


GROUPINGS = {"fastq": fastq.split_records, "fasta": _fasta_records, "csv": _csv_records}
