"""A first look at a sequence file. BBTools goes by the suffix, so the content must choose it."""

import gzip
import os
import zlib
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


def unpacked_size(link: str) -> int | None:
    """None for a damaged gzip, of which BBTools would use the first part without a word.

    A genome takes a while to read, so the answer is kept beside the link.
    """
    if not link.endswith(".gz"):
        return Path(link).stat().st_size
    answer = Path(f"{link}.size")
    if not answer.exists() or not answer.read_text():
        try:
            with gzip.open(link) as stream:
                answer.write_text(str(stream.seek(0, os.SEEK_END)))
        except EOFError, gzip.BadGzipFile, zlib.error:
            return None
    return int(answer.read_text())


def plain_suffix(file: Path, expected: Format) -> str:
    return expected.suffix + (".gz" if first_bytes(file) == GZIP_START else "")
