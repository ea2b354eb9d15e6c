"""The formats that can be recognised, as data. The first that matches wins."""

import re
from collections.abc import Callable
from functools import lru_cache

from twinflow.dropout.counters import alignments, fastq, plugins, tables, text, variants
from twinflow.dropout.counters.model import Format

SAM_HEADER = rb"(?:@(?:HD|SQ|RG|PG|CO)\t.*\n)*"
SAM_RECORD = rb"[^@\t\n]+\t\d+\t[^\t\n]+\t\d+\t\d+\t(?:\*|\d+[MIDNSHP=X])"
PREAMBLE = rb"(?:(?:#|track |browser ).*\n|\r?\n)*"
CONTIG = rb"[^#\s]\S*"
# Such files look like a SAM or a table, and only their names say that they are not data.
INDEX_SUFFIXES = (".fai", ".dict", ".bai", ".crai", ".csi", ".tbi", ".gzi", ".idx", ".ann", ".amb")


def starts(pattern: bytes) -> Callable[[bytes], object]:
    return lambda head: re.match(pattern, head)


def _is_bed(head: bytes) -> bool:
    """Intervals on every line, and a sign that this is not just any table with two numbers."""
    layout = re.match(PREAMBLE, head)
    assert layout
    body = head[layout.end() :].splitlines()[: tables.ROWS_TO_JUDGE_BY]
    rows = [re.match(CONTIG + rb"\t(\d+)\t(\d+)(?:\t|$)", line) for line in body if line]
    if not rows:
        return re.search(rb"^track (name|type)=", head, re.MULTILINE) is not None
    return all(row and int(row[1]) <= int(row[2]) for row in rows)


FORMATS = (
    Format("bam", "sequence", "fragments", starts(rb"BAM\x01"), alignments.count_bam, (".bam",)),
    Format(
        "cram",
        "sequence",
        "fragments",
        starts(rb"CRAM[\x01-\x04]"),
        alignments.count_alignments,
        (".cram",),
    ),
    Format("bcf", "sequence", "variants", starts(rb"BCF\x02"), variants.count_bcf, (".bcf",)),
    Format(
        "binary",
        "binary",
        "",
        lambda head: b"\0" in head or head.startswith((b"%PDF", b"\x89PNG")),
        None,
        (".png", ".pdf", ".zip"),
    ),
    Format(
        "vcf",
        "sequence",
        "variants",
        starts(rb"##fileformat=VCF|(?:##.*\n)*#CHROM\tPOS\tID\tREF\tALT"),
        variants.count_vcf,
        (".vcf", ".gvcf"),
    ),
    Format(
        "sam",
        "sequence",
        "fragments",
        starts(SAM_HEADER + rb"(?:" + SAM_RECORD + rb"|\s*\Z|@[A-Z]{0,2}(?:\t.*)?\Z)"),
        alignments.count_alignments,
        (".sam",),
    ),
    Format(
        "fastq",
        "sequence",
        "fragments",
        starts(rb"\s*@.*\n(?:[A-Za-z.*=-]*\r?\n)+\+|@.*\n[ACGTUNacgtun\r\n]+\Z"),
        fastq.count_fastq,
        (".fastq", ".fq"),
    ),
    Format(
        "fasta",
        "sequence",
        "sequences",
        starts(rb"(?:[;#].*\n|\r?\n)*>.*\n\s*(?:[A-Za-z*.-]+ *(?:\r?\n|\Z)|>\S|\Z)"),
        text.count_fasta,
        (".fasta", ".fa", ".fna", ".faa"),
    ),
    Format(
        "html",
        "page",
        "",
        starts(rb"(?i)\s*<(?:!doctype|html|head|svg|\?xml)"),
        None,
        (".html", ".svg"),
    ),
    Format(
        "gff",
        "table",
        "rows",
        starts(
            rb"##gff-version|"
            + PREAMBLE
            + CONTIG
            + rb"(?:\t[^\t\n]+){2}\t\d+\t\d+\t\S+\t[-+.?]\t[012.]\t"
        ),
        tables.count_features,
        (".gff", ".gff3", ".gtf"),
    ),
    Format(
        "pileup",
        "table",
        "sites",
        starts(CONTIG + rb"\t\d+\t[ACGTNacgtn]\t\d+\t(?:\^|[.,*ACGTNacgtn<>$]+\t)"),
        tables.count_features,
        (".pileup", ".mpileup"),
    ),
    Format(
        "bed",
        "table",
        "rows",
        _is_bed,
        tables.count_features,
        (".bed", ".bedgraph", ".narrowpeak", ".broadpeak"),
    ),
    Format(
        "tsv",
        "table",
        "rows",
        lambda head: tables.layout_of(head, "\t"),
        tables.count_table,
        (".tsv", ".tab"),
    ),
    Format(
        "csv",
        "table",
        "rows",
        lambda head: tables.layout_of(head, ";,"),
        tables.count_table,
        (".csv",),
    ),
    Format("text", "text", "lines", lambda head: True, text.count_lines, (".txt", ".log")),
)
INDEX = Format("index", "index", "", lambda head: False, None, INDEX_SUFFIXES)
UNKNOWN = Format("", "", "", lambda head: False)


@lru_cache(maxsize=16)  # a file is recognised once to choose it, and again to count it
def by_content(head: bytes) -> Format:
    return next(format for format in (*plugins.registered(), *FORMATS) if format.matches(head))


def by_name(path: str) -> Format:
    name = re.sub(r"\.(gz|bgz|bz2|xz|zst)$", "", path.lower())
    formats = (*plugins.registered(), INDEX, *FORMATS)
    return next((format for format in formats if name.endswith(format.suffixes)), UNKNOWN)
