"""Read the fixed fields of BAM records (SAM specification, section 4.2).

pysam's wheels inflate with zlib, at half of samtools' speed, and then build an object for each
read. Counting needs four fields, so this inflates with ISA-L and looks only at those.
"""

import struct
from collections.abc import Iterator
from typing import Any

lazy import numpy as np
lazy from numpy.typing import NDArray

from twinflow.dropout.counters import bgzf
from twinflow.dropout.counters.streams import open_content

FIXED_SIZE = 36
LARGEST_RECORD = 256 * 1024 * 1024
FIELDS: Any = {
    "names": ["position", "quality", "flag", "mate_position"],
    "formats": ["<i4", "u1", "<u2", "<i4"],
    "offsets": [8, 13, 18, 28],
    "itemsize": FIXED_SIZE,
}
_int_at = struct.Struct("<I").unpack_from  # each record starts with the size of its rest
_fields_at = struct.Struct("<8xiBB4xH").unpack_from


def read_bam(path: str) -> Iterator[tuple[bytes, int, int, int]]:
    """Name, flag, position and mapping quality."""
    splitter = _Splitter(path)
    for batch, _ in bgzf.inflate(path):
        data, starts = splitter.split(batch)
        for start in starts:
            position, name_size, quality, flag = _fields_at(data, start)
            name = data[start + FIXED_SIZE : start + FIXED_SIZE + name_size - 1]
            yield name, flag, position + 1, quality
    if not splitter.is_at_a_record():
        raise EOFError


def read_fields(path: str) -> Iterator[NDArray[Any]]:
    """FIELDS, for many records at a time, in no particular order."""
    splitter = _Splitter(path)
    for batch, block_sizes in bgzf.inflate(path):
        if splitter.is_at_a_record() and (found := _by_block(batch, block_sizes)):
            yield np.concatenate(found).view(FIELDS)
        else:
            data, starts = splitter.split(batch)
            if starts:
                yield _at_every_byte(data)[starts].view(FIELDS)
    if not splitter.is_at_a_record():
        raise EOFError


class _Splitter:
    """Finds the records in batches that may end inside one, or inside the header."""

    def __init__(self, path: str) -> None:
        self.to_skip, self.rest = _header_size(path), b""

    def is_at_a_record(self) -> bool:
        return not (self.to_skip or self.rest)

    def split(self, batch: bytes | memoryview) -> tuple[bytes, list[int]]:
        """Bytes, and where the whole records in them start."""
        data = self.rest + batch
        skipped = at = min(self.to_skip, len(data))
        starts, last = [], len(data) - FIXED_SIZE
        while at <= last:
            starts.append(at)
            at += _int_at(data, at)[0] + 4
        if at > len(data) + LARGEST_RECORD:
            raise ValueError("a record is malformed")
        self.to_skip -= skipped
        self.rest = data[starts.pop() if at > len(data) else at :]
        return data, starts


def _by_block(data: bytes | memoryview, block_sizes: list[int]) -> list[NDArray[Any]] | None:
    """The first record of every block, then the second, and so on.

    samtools starts each block with a record, so numpy can step through all blocks at once. Other
    writers do not: then a record ends past its block, and the answer is None.
    """
    sizes = [size for size in block_sizes if size]
    if min(sizes, default=0) < FIXED_SIZE:
        return None
    fixed_parts, ends = _at_every_byte(data), np.cumsum(sizes)
    at, last = ends - sizes, ends - FIXED_SIZE
    found = []
    while len(at):
        found.append(fixed_parts[at])
        at = at + found[-1].view("<u4")[:: FIXED_SIZE // 4] + 4
        if np.count_nonzero(done := at > last):
            if (at[done] != last[done] + FIXED_SIZE).any():
                return None
            at, last = at[~done], last[~done]
    return found


def _at_every_byte(data: bytes | memoryview) -> NDArray[Any]:
    """A view in which item i is the fixed part of a record, should one start at byte i."""
    return np.ndarray(len(data) - FIXED_SIZE + 1, f"V{FIXED_SIZE}", data, strides=1)


def _header_size(path: str) -> int:
    with open_content(path) as stream:

        def read_int() -> int:
            return int(_int_at(stream.read(4))[0])

        stream.read(4)  # BAM\1
        stream.read(read_int())  # the text
        for _ in range(read_int()):
            stream.read(read_int() + 4)  # a reference's name and length
        return stream.tell()
