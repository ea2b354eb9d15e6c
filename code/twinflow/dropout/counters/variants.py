"""Count the records of a VCF or BCF, in all or sample by sample."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

lazy import pysam

from twinflow.dropout.counters.model import Filters, Tally
from twinflow.dropout.counters.streams import htslib_path, line_blocks, open_content, read_head

RECORDS_TO_JUDGE_BY = 200
ALT, FORMAT, FIRST_SAMPLE = 4, 8, 9
# A pileup or gVCF gives these as the alternative allele, to say that a position was looked at.
NO_VARIANT = re.compile(rb"<\*>|<NON_REF>|<X>|^\.$")
RECORD_START = re.compile(rb"\n[^#\r\n]")


def read_vcf(path: str) -> Iterator[bytes]:
    """The lines of a VCF, header first; those of a BCF as `bcftools view` would print them."""
    if not read_head(path).startswith(b"BCF"):
        with open_content(path) as stream:
            yield from (line for line in stream if not line.isspace())
        return
    pysam.set_verbosity(0)
    with htslib_path(path) as name, pysam.VariantFile(name) as file:
        yield from str(file.header).encode().splitlines(keepends=True)
        yield from (str(record).encode() for record in file)


def unit_of(path: str) -> str:
    records = (line for line in read_vcf(path) if not line.startswith(b"#"))
    alleles = [_fields(line)[ALT] for line in islice(records, RECORDS_TO_JUDGE_BY)]
    if alleles:
        is_sites = 2 * sum(bool(NO_VARIANT.search(allele)) for allele in alleles) > len(alleles)
    else:
        header = b"".join(read_vcf(path))
        is_sites = b"Command=mpileup" in header and b"_callCommand" not in header
    return "sites" if is_sites else "variants"


def _fields(line: bytes) -> list[bytes]:
    fields = line.rstrip(b"\r\n").split(b"\t")
    if len(fields) < FORMAT:
        raise ValueError("a record is cut short or malformed")
    return fields


def count_vcf(path: str, _filters: Filters) -> Tally:
    records, block = 0, b""
    with open_content(path) as stream:
        for block in line_blocks(stream):
            records += len(RECORD_START.findall(b"\n" + block))
    last_line = block.rpartition(b"\n")[2]
    if last_line.strip() and not last_line.startswith(b"#"):
        _fields(last_line)
    return Tally(records, records, unit=unit_of(path))


def count_bcf(path: str, _filters: Filters) -> Tally:
    unit = unit_of(path)
    with htslib_path(path) as name, pysam.VariantFile(name, drop_samples=True) as file:
        records = sum(1 for _ in file)
    return Tally(records, records, unit=unit)


def count_by_sample(path: str) -> dict[str, Tally]:
    """For each genotype column, the records at which it has an allele other than the reference."""
    samples: list[bytes] = []
    carried: list[int] = []
    records = genotyped = 0
    for line in read_vcf(path):
        if line.startswith(b"#CHROM"):
            samples = _fields(line)[FIRST_SAMPLE:]
            carried = [0] * len(samples)
        elif samples and not line.startswith(b"#"):
            records += 1
            fields = _fields(line)
            if len(fields) > FORMAT and fields[FORMAT].partition(b":")[0] == b"GT":
                genotyped += 1
                for column, call in enumerate(fields[FIRST_SAMPLE:]):
                    carried[column] += _is_carrier(call.partition(b":")[0])
    if records and not genotyped:  # a pileup: nobody has been called yet
        return {}
    unit = unit_of(path)
    return {
        sample.decode(errors="replace"): Tally(
            records, count if unit == "variants" else records, unit=unit
        )
        for sample, count in zip(samples, carried, strict=True)
    }


@lru_cache(maxsize=1024)
def _is_carrier(genotype: bytes) -> bool:
    return bool(genotype.strip(b"0./|"))
