"""Small sequence files for tests."""

import gzip
import subprocess

import pysam

from twinflow.dropout.counters import add_up, count_parts

SAM_HEADER = "@HD\tVN:1.6\n@SQ\tSN:chr1\tLN:100000\n"
VCF_HEADER = (
    "##fileformat=VCFv4.2\n##contig=<ID=chr1>\n"
    '##INFO=<ID=END,Number=1,Type=Integer,Description="End">\n'
    '##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">\n'
)


def count_files(paths):
    return add_up([part.count for part in count_parts(paths)])


def write(path, content):
    data = content.encode() if isinstance(content, str) else content
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)
    return str(path)


def fastq(names, bases="ACGTACGT"):
    return "".join(f"@{name}\n{bases}\n+\n{'I' * len(bases)}\n" for name in names)


def alignment(name, flag, position=100, quality=60, tags=""):
    place = "*\t0\t0\t*" if flag & 4 else f"chr1\t{position}\t{quality}\t4M"
    mate = "=\t500" if flag & 9 == 1 else "*\t0"
    return f"{name}\t{flag}\t{place}\t{mate}\t0\tACGT\tIIII{tags}\n"


def vcf(records, samples=(), header=""):
    """Each record is (position, ALT, one genotype a sample)."""
    columns = "#CHROM POS ID REF ALT QUAL FILTER INFO".split()
    lines = [columns + (["FORMAT", *samples] if samples else [])]
    for position, alt, *calls in records:
        fixed = ["chr1", str(position), ".", "A", alt, "50", ".", "."]
        lines.append(fixed + (["GT", *calls] if calls else []))
    return VCF_HEADER + header + "".join("\t".join(line) + "\n" for line in lines)


def samtools(*arguments):
    command = ["samtools", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def bam(path, body, header=SAM_HEADER):
    sam = path.with_name(path.name + ".text")
    write(sam, header + body)
    samtools("view", "-b", "-o", path, sam)
    sam.unlink()
    return str(path)


def bcf(path, source):
    with (
        pysam.VariantFile(source) as old,
        pysam.VariantFile(str(path), "wb", header=old.header) as new,
    ):
        for record in old:
            new.write(record)
    return str(path)
