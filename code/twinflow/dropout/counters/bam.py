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
    for data, starts in _records(path, with_numpy=False):
        for start in starts:
            position, name_size, quality, flag = _fields_at(data, start)
            name = data[start + FIXED_SIZE : start + FIXED_SIZE + name_size - 1]
            yield name, flag, position + 1, quality


def read_fields(path: str) -> Iterator[NDArray[Any]]:
    """FIELDS, for many records at a time."""
    for data, starts in _records(path, with_numpy=True):
        if len(starts):
            yield _at_every_byte(data, f"V{FIXED_SIZE}")[starts].view(FIELDS)


def _records(path: str, with_numpy: bool) -> Iterator[tuple[bytes, Any]]:
    """Batches of bytes, each with the offsets of the whole records in it."""
    to_skip, rest = _header_size(path), b""
    for batch, block_sizes in bgzf.inflate(path):
        if with_numpy and not (to_skip or rest):
            aligned = _starts_by_block(batch, block_sizes)
            if aligned is not None:
                yield batch, aligned
                continue
        data = rest + batch
        first = min(to_skip, len(data))
        starts, end = _starts_one_by_one(data, first)
        yield data, starts
        to_skip, rest = to_skip - first, data[end:]
    if rest or to_skip:
        raise EOFError


def _starts_one_by_one(data: bytes, at: int) -> tuple[list[int], int]:
    """Where the whole records start, and where the last of them ends."""
    starts, last = [], len(data) - FIXED_SIZE
    while at <= last:
        starts.append(at)
        at += _int_at(data, at)[0] + 4
    if at > len(data) + LARGEST_RECORD:
        raise ValueError("a record is malformed")
    return starts, starts.pop() if at > len(data) else at


def _starts_by_block(data: bytes, block_sizes: list[int]) -> NDArray[Any] | None:
    """samtools starts each block with a record, so numpy can step through all blocks at once."""
    if len(data) < FIXED_SIZE:
        return None
    sizes = _at_every_byte(data, "<u4")
    ends = np.cumsum(block_sizes)
    stops = ends - 4  # where to wait, once a block is done
    steps = [np.minimum(ends - block_sizes, stops)]
    while (steps[-1] < stops).any():
        for _ in range(16):
            steps.append(np.minimum(steps[-1] + sizes[steps[-1]] + 4, stops))
    table = np.array(steps).T
    starts = table[table + FIXED_SIZE <= ends[:, None]]
    # Only if the guess was right does each record begin where the one before it ends.
    follows = np.array_equal(np.append(starts, len(data)), np.append(0, starts + sizes[starts] + 4))
    return starts if follows else None


def _at_every_byte(data: bytes, kind: str) -> NDArray[Any]:
    """A view in which item i is the value that starts at byte i."""
    return np.ndarray(len(data) - np.dtype(kind).itemsize + 1, kind, data, strides=1)


def _header_size(path: str) -> int:
    with open_content(path) as stream:

        def read_int() -> int:
            return int(_int_at(stream.read(4))[0])

        stream.read(4)  # BAM\1
        stream.read(read_int())  # the text
        for _ in range(read_int()):
            stream.read(read_int() + 4)  # a reference's name and length
        return stream.tell()
