import bz2
import csv
import gzip
import lzma
import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from xopen import xopen

from counters.makers import SAM_HEADER, alignment, bam, fastq, vcf, write
from twinflow.dropout.counters import count_file, recognise

GFF = "chr1\tsrc\tgene\t1\t90\t.\t+\t.\tID=g1\n"

# content, format, count
SAMPLES = {
    "fastq": (fastq("abc"), "fastq", 3),
    "fastq with blank lines after it": (fastq("abc") + "\n\n", "fastq", 3),
    "fastq with no last newline": (fastq("abc").rstrip(), "fastq", 3),
    "fastq with an accent": (fastq(["café", "b"]), "fastq", 2),
    "fastq wrapped late": (fastq(range(450)) + "@a\nAC\nGT\n+\nII\nII\n", "fastq", 451),
    "wrapped fastq": ("@a\nAC\nGT\n+\n@I\nII\n@b\nAC\n+\nII\n", "fastq", 2),
    "sam": (SAM_HEADER + alignment("a", 0) + alignment("b", 4), "sam", 1),
    "sam with no header": (alignment("a", 0) + alignment("b", 16), "sam", 2),
    "sam with a long header": (SAM_HEADER + "@CO\tfiller\n" * 9000 + alignment("a", 0), "sam", 1),
    "vcf": (vcf([(1, "C"), (2, "G")]), "vcf", 2),
    "fasta": (">a one\nACGT\nAC\n>b\nMKV*\n", "fasta", 2),
    "fasta on one long line": (">a\n" + "ACGT" * 200_000 + "\n>b\nA", "fasta", 2),
    "bed": ("track name=x\nchr1\t1\t5\tp1\nchr1\t7\t9\tp2\n", "bed", 2),
    "gff that ends in sequences": (f"##gff-version 3\n{GFF}###\n{GFF}##FASTA\n>a\nAC\n", "gff", 2),
    "gtf": (GFF * 3, "gff", 3),
    "pileup": ("chr1\t1\tA\t2\t^].^],\tII\nchr1\t2\tC\t2\t.,\tII\n", "pileup", 2),
    "tsv": ("word\tcount\nthe\t9\nof\t4\n", "tsv", 2),
    "tsv of awkward words": ('word\tcount\nsay"so\t3\n"x\t2\nnull\t2\nnan\t1\n', "tsv", 4),
    "tsv of one row": ("genre\ttitle\tsize\nscifi\t1984\t7\n", "tsv", 1),
    "tsv with no header": ("nan\t9\nof\t4\n", "tsv", 2),
    "tsv of one row with no header": ("the\t9\n", "tsv", 1),
    "tsv of words only": ("sample\tgroup\na\tcase\nb\tcontrol\n", "tsv", 2),
    "tsv with numbers for names": ("gene\t101\t102\ng1\t5\t2\ng2\t1\t0\n", "tsv", 2),
    "tsv with a commented header": ("# made by x\n#name\tgroup\na\tcase\nb\tcase\n", "tsv", 2),
    "tsv with comments and gaps": ("# x\nword\tcount\n\nthe\t9\n# y\n\t\nof\t4\n\n", "tsv", 2),
    "tsv from R": ("s1\ts2\ng1\t5\t2\ng2\t1\t0\n", "tsv", 2),
    "tsv with missing numbers": ("a\tNA\nb\t4\nc\t5\n", "tsv", 3),
    "csv": ('id,note\n1,"a, b"\n2,"two\nlines"\n', "csv", 2),
    "csv from a spreadsheet": ("Counts;\r\n\r\nid;share\r\na;0,5\r\n;\r\nb;0,25\r\n", "csv", 2),
    "tsv from an old Mac": ("word\tcount\rthe\t9\rof\t4\r", "tsv", 2),
    "csv with spaces": ("id, n\na, 1\nb, 2\n", "csv", 2),
    "prose": ("It was late, and dark.\n\nShe ran, fell, rose.\n", "text", 3),
    "prose with one comma a line": ("Well, no.\nOh, yes.\n", "text", 2),
    "one line of prose": ("Hello, world\n", "text", 1),
    "verse": ("The sea is calm,\nThe tide is full,\n", "text", 2),
    "indented prose": ("\tOne line\n\tand another\n", "text", 2),
    "prose with some tabs": ("ACT I\nHAL\tGood day, sir.\nExit\n", "text", 3),
    "quoted mail": ("> you wrote this\nand I answer, so.\n", "text", 2),
    "json": ('{"a":1,"b":2}', "text", 1),
    "one number": ("42\n", "text", 1),
    "markdown": ("# Title\n", "text", 1),
}
PACKINGS = {"plain": bytes, "gzip": gzip.compress, "bzip2": bz2.compress, "xz": lzma.compress}


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_content_decides_the_format_and_the_count(tmp_path, name, packing):
    content, format, count = SAMPLES[name]
    path = write(tmp_path / "misleading.bam", PACKINGS[packing](content.encode()))
    assert recognise(path).format == format
    found = count_file(path)
    assert (found.format, found.count, found.state) == (format, count, "data")


@pytest.mark.parametrize("name", SAMPLES)
def test_windows_line_ends_and_a_byte_order_mark_change_nothing(tmp_path, name):
    content, format, count = SAMPLES[name]
    saved = "\ufeff" + content.replace("\r\n", "\n").replace("\n", "\r\n")
    found = count_file(write(tmp_path / "saved", saved))
    assert (found.format, found.count) == (format, count)


def test_zstandard_and_a_plain_file_named_gz(tmp_path):
    with xopen(tmp_path / "reads.zst", "w", threads=0) as file:
        file.write(fastq("abc"))
    (tmp_path / "reads.gz").write_text(fastq("abc"))
    assert [count_file(str(tmp_path / name)).count for name in ("reads.zst", "reads.gz")] == [3, 3]


def test_public_files_give_their_known_counts(shared):
    with open(shared / "formats" / "SOURCES.tsv") as file:
        sources = list(csv.DictReader(file, delimiter="\t"))
    assert len(sources) > 20
    for source in sources:
        found = count_file(str(shared / "formats" / source["file"]))
        assert found.format == source["format"].lower(), source["file"]
        assert found.records == int(source["expected_records"]), source["file"]
        if source["expected_count"]:
            assert found.count == int(source["expected_count"]), source["file"]


def test_a_table_gives_its_columns(tmp_path):
    assert count_file(write(tmp_path / "a", "word\tcount\nthe\t9\n")).columns == ("word", "count")
    assert count_file(write(tmp_path / "b", "the\t9\nof\t4\n")).columns == ("1", "2")


@pytest.mark.parametrize(
    "content", ["word\tcount\n", "id,share\n", "#chrom\tpos\n", SAM_HEADER, vcf([], ["s1"])]
)
def test_a_header_alone_is_not_empty(tmp_path, content):
    found = count_file(write(tmp_path / "file", content))
    assert (found.state, found.records, found.count) == ("header_only", 0, 0)


@pytest.mark.parametrize("name", ["reads.fq", "reads.fq.gz"])
def test_an_empty_file_takes_its_unit_from_its_name(tmp_path, name):
    assert count_file(write(tmp_path / name, ""))[:5] == ("fastq", 0, 0, "fragments", "empty")


def test_a_missing_file_has_no_count(tmp_path):
    (tmp_path / "link.bam").symlink_to("gone")
    for name in ("absent.bam", "link.bam"):
        assert count_file(str(tmp_path / name))[:5] == ("bam", None, None, "fragments", "missing")


def test_a_named_pipe_is_left_alone(tmp_path):
    os.mkfifo(tmp_path / "reads.fq")
    assert count_file(str(tmp_path / "reads.fq")).state == "uncounted"


def test_damaged_files_are_unreadable_and_say_why(tmp_path):
    reads = fastq(f"read{number * 7919}" for number in range(20_000))
    packed = gzip.compress(reads.encode())
    bam(tmp_path / "whole.bam", alignment("a", 0))
    damaged = {
        "late.fq.gzip": (packed[:-500], "cut short"),
        "early.fq.gzip": (packed[:30], "cut short"),
        "mid_title.fq": (reads + "@rea", "read 20001"),
        "stray_line.fq": (reads + "Killed\n", "read 20001"),
        "mid_bases.fq": (reads[:-16], "read 20000"),
        "mid_qualities.fq": (reads[:-4], "read 20000"),
        "short.sam": (SAM_HEADER + alignment("a", 0) + "b\t0\tch", "line 4"),
        "short.vcf": (vcf([(1, "C")]) + "chr1\t2", "cut short"),
        "between_blocks.bam": ((tmp_path / "whole.bam").read_bytes()[:-28], "cut short"),
        "noise.bam": (bytes(range(256)), "not BAM"),
    }
    for name, (content, why) in damaged.items():
        found = count_file(write(tmp_path / name, content))
        assert (found.state, found.count) == ("unreadable", None), name
        assert why in found.problem and str(tmp_path) not in found.problem, name


@pytest.mark.parametrize(
    ("name", "content", "role"),
    [
        ("figure", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("report", "<!DOCTYPE html>\n<p>a,b</p>\n", "page"),
        ("genome.fa.fai", "chr1\t100\t6\t60\t61\n", "index"),
        ("genome.dict", SAM_HEADER, "index"),
    ],
)
def test_figures_pages_and_indexes_are_uncounted(tmp_path, name, content, role):
    path = write(tmp_path / name, content)
    assert recognise(path).role == role
    assert (count_file(path).state, count_file(path).count) == ("uncounted", None)


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(name=st.sampled_from(sorted(SAMPLES)), cut=st.integers(0, 150), noise=st.binary(max_size=9))
def test_no_content_raises(tmp_path, name, cut, noise):
    found = count_file(write(tmp_path / "file", SAMPLES[name][0].encode()[:cut] + noise))
    assert (found.count is None) == (found.state in ("unreadable", "uncounted"))


def test_counting_a_table_imports_nothing_heavy(tmp_path):
    path = write(tmp_path / "words.tsv", "word\tcount\nthe\t9\n")
    script = (
        "import sys; from twinflow.dropout.counters import count_parts;"
        f"assert count_parts([{path!r}])[0].count.count == 1; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"numpy", "pysam", "dnaio", "xopen", "obstore", "rich", "importlib.metadata"}
    assert not heavy & set(loaded)
