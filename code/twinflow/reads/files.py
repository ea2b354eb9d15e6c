"""A first look at a sequence file. BBTools goes by the suffix, so the content must choose it."""

from pathlib import Path
from typing import NamedTuple

INTERLEAVE = Path(__file__).with_name("interleave.sh")
GZIP_START = b"\x1f\x8b"


class Format(NamedTuple):
    name: str
    suffix: str
    starts: tuple[bytes, ...]


FASTQ = Format("FASTQ", ".fastq", (b"@", b""))  # an empty sample is a finding, not an error
FASTA = Format("FASTA", ".fasta", (b">",))


def first_bytes(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(2)


def what_is_wrong_with(file: Path, expected: Format) -> str | None:
    try:
        if not file.is_file():
            return f"no such file: {file}"
        start = first_bytes(file)
    except OSError as error:
        return f"cannot read {file}: {error.strerror}"
    if start != GZIP_START and start[:1] not in expected.starts:
        return f"{file} is not {expected.name}, plain or gzipped"
    return None


def plain_suffix(file: Path, expected: Format) -> str:
    return expected.suffix + (".gz" if first_bytes(file) == GZIP_START else "")
