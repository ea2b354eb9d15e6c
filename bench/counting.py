"""Inputs and commands for timing `dropout count` beside other tools.

Each `make_*` writes seeded inputs into a folder, once, and returns their paths. Each
`*_commands` maps a tool to a Command: a shell line, and how to read the number of records from
what it prints, so that a runner can check that the tools agree.
"""

import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twinflow.dropout.counters.streams import chunks, open_content

THREADS = 2
READ_LENGTH = 150
BATCH = 50_000

BARE_INFLATE = """
import sys
from concurrent.futures import ThreadPoolExecutor
from isal import igzip

def inflate(path):
    with igzip.open(path) as stream:
        while stream.read(256 * 1024):
            pass

list(ThreadPoolExecutor().map(inflate, sys.argv[1:]))
"""


class Command(NamedTuple):
    line: str
    records: Callable[[str], int] | None  # None for one that counts nothing


def make_fastq_pair(folder: Path, reads: int = 2_000_000) -> list[Path]:
    def text(mate: int) -> Iterator[bytes]:
        for number, bases, qualities in _reads(np.random.default_rng(mate), reads):
            name = b"@M1:7:FC1:1:%d:%d %d:N:0:ACGTAC" % (1101 + number // 30_000, number, mate)
            yield b"%s\n%s\n+\n%s\n" % (name, bases, qualities)

    return [_write(folder / f"reads_{reads}_{mate}.fq.gz", text(mate), "pigz") for mate in (1, 2)]


def make_bam(folder: Path, records: int = 5_000_000) -> Path:
    """Pairs in coordinate order; one in twenty has an unmapped mate."""

    def text() -> Iterator[bytes]:
        yield b"@HD\tVN:1.6\tSO:coordinate\n@SQ\tSN:chr1\tLN:%d\n" % (2 * records + 1000)
        for number, bases, qualities in _reads(np.random.default_rng(3), records):
            pair, mate = divmod(number, 2)
            flag = ((99, 147) if pair % 20 else (73, 133))[mate]
            cigar = b"*" if flag & 4 else b"%dM" % READ_LENGTH
            place = b"chr1\t%d\t60\t%s\t=\t%d\t0" % (4 * pair + 1, cigar, 4 * pair + 1)
            yield b"M1:7:FC1:1:%d\t%d\t%s\t%s\t%s\tNM:i:0\n" % (pair, flag, place, bases, qualities)

    return _write(folder / f"alignments_{records}.bam", text(), f"samtools view -b -@ {THREADS}")


def fill_blocks(bam: Path) -> Path:
    """The same records, running on from one block to the next. samtools never writes them so."""
    with open_content(str(bam)) as stream:
        return _write(bam.with_suffix(".filled.bam"), chunks(stream), f"bgzip -@ {THREADS}")


def make_vcf(folder: Path, records: int = 5_000_000) -> Path:
    def text() -> Iterator[bytes]:
        yield (
            b"##fileformat=VCFv4.2\n##contig=<ID=chr1>\n"
            b'##INFO=<ID=DP,Number=1,Type=Integer,Description="Depth">\n'
            b'##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">\n'
            b'##FORMAT=<ID=GQ,Number=1,Type=Integer,Description="Genotype quality">\n'
            b"#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\ts1\n"
        )
        line = b"chr1\t%d\t.\tA\tG\t%d.5\tPASS\tDP=%d\tGT:GQ\t0/1:%d\n"
        chance = np.random.default_rng(4)
        for start in range(0, records, BATCH):
            values = chance.integers(1, 100, (min(BATCH, records - start), 3)).tolist()
            yield from (line % (40 * (start + row) + 1, *rest) for row, rest in enumerate(values))

    return _write(folder / f"calls_{records}.vcf.gz", text(), "bcftools view -Oz")


def fastq_commands(pair: list[Path]) -> dict[str, Command]:
    files = shlex.join(map(str, pair))
    inflate = f"{shlex.quote(sys.executable)} -c {shlex.quote(BARE_INFLATE)}"
    # One pipe a file, both at once, so that pigz has both cores too.
    pipes = " & ".join(f"pigz -dc {shlex.quote(str(path))} | wc -l" for path in pair)
    return {
        "dropout": _dropout(files),
        "seqkit": Command(f"seqkit stats -T -j {THREADS} {files}", _column_total("num_seqs")),
        "pigz": Command(f"{pipes}; wait", lambda output: sum(map(int, output.split())) // 4),
        "bare inflate": Command(f"{inflate} {files}", None),
    }


def bam_commands(bam: Path) -> dict[str, Command]:
    file = shlex.quote(str(bam))
    return {
        "dropout": _dropout(file),
        "samtools": Command(f"samtools view -c -@ {THREADS} {file}", int),
    }


def vcf_commands(vcf: Path) -> dict[str, Command]:
    file = shlex.quote(str(vcf))
    return {
        "dropout": _dropout(file),
        "bcftools": Command(f"bcftools view -H --threads {THREADS} {file} | wc -l", int),
    }


def _dropout(files: str) -> Command:
    return Command(f"dropout count {files}", _column_total("records"))


def _column_total(name: str) -> Callable[[str], int]:
    def total(output: str) -> int:
        header, *rows = (line.split("\t") for line in output.splitlines())
        return sum(int(row[header.index(name)]) for row in rows)

    return total


def _reads(chance: np.random.Generator, number: int) -> Iterator[tuple[int, bytes, bytes]]:
    """Random bases, and qualities in four bins as a modern sequencer writes them."""

    def draw(letters: bytes, rows: int) -> NDArray[np.bytes_]:
        picks = chance.integers(len(letters), size=(rows, READ_LENGTH), dtype=np.uint8)
        return np.frombuffer(letters, np.uint8)[picks].view(f"S{READ_LENGTH}").ravel()

    for start in range(0, number, BATCH):
        rows = min(BATCH, number - start)
        bases, qualities = draw(b"ACGT", rows), draw(b"F" * 28 + b"::,#", rows)
        yield from zip(range(start, start + rows), bases.tolist(), qualities.tolist(), strict=True)


def _write(path: Path, lines: Iterator[bytes], packer: str) -> Path:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        with (
            partial.open("wb") as file,
            subprocess.Popen(packer.split(), stdin=subprocess.PIPE, stdout=file) as process,
        ):
            assert process.stdin
            process.stdin.writelines(lines)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, packer)
        partial.rename(path)
    return path
