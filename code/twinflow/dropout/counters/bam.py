"""Read the fixed fields of BAM records (SAM specification, sections 4.1 and 4.2).

pysam's wheels inflate with zlib, at half of samtools' speed, and then build an object for each
read. Counting needs four fields, so this inflates with ISA-L and looks only at those.
"""

import io
import struct
from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from twinflow.dropout.counters.streams import THREADS, chunks, is_bgzf, open_content, open_raw

if TYPE_CHECKING:
    from numpy.typing import NDArray

BATCH_SIZE = 3 * 1024 * 1024  # inflated, for one thread at a time
BLOCK_HEADER_SIZE = 18
LARGEST_BLOCK = 64 * 1024
FIXED_SIZE = 36
LARGEST_RECORD = 256 * 1024 * 1024
_int_at = struct.Struct("<I").unpack_from
_fields_at = struct.Struct("<8xiBB4xH").unpack_from
FIELDS: Any = {
    "names": ["position", "quality", "flag", "mate_position"],
    "formats": ["<i4", "u1", "<u2", "<i4"],
    "offsets": [8, 13, 18, 28],
    "itemsize": FIXED_SIZE,
}


def read_bam(path: str) -> Iterator[tuple[bytes, int, int, int]]:
    """Name, flag, position and mapping quality."""
    for data, starts in _records(path):
        for start in starts:
            position, name_size, quality, flag = _fields_at(data, start)
            name = data[start + FIXED_SIZE : start + FIXED_SIZE + name_size - 1]
            yield name, flag, position + 1, quality


def read_fields(path: str) -> Iterator["NDArray[Any]"]:
    """FIELDS, for many records at a time."""
    import numpy as np

    for data, starts in _records(path):
        if starts:
            # A view that takes every byte for the start of a record, from which to pick.
            shape = len(data) - FIXED_SIZE + 1
            view = np.ndarray(shape, f"V{FIXED_SIZE}", data, strides=1)
            yield view[np.fromiter(starts, np.intp, len(starts))].view(FIELDS)


def _records(path: str) -> Iterator[tuple[bytes, list[int]]]:
    """Batches of bytes, each with the offsets of the whole records in it."""
    to_skip, rest = _header_size(path), b""
    for batch in _inflate(path):
        data = rest + batch
        at = min(to_skip, len(data))
        to_skip -= at
        starts, last = [], len(data) - FIXED_SIZE
        while at <= last:
            starts.append(at)
            at += _int_at(data, at)[0] + 4
        if at > len(data) + LARGEST_RECORD:
            raise ValueError("a record is malformed")
        if at > len(data):
            at = starts.pop()
        yield data, starts
        rest = data[at:]
    if rest or to_skip:
        raise EOFError


def _header_size(path: str) -> int:
    with open_content(path) as stream:

        def read_int() -> int:
            return int(_int_at(stream.read(4))[0])

        stream.read(4)  # BAM\1
        stream.read(read_int())  # the text
        for _ in range(read_int()):
            stream.read(read_int() + 4)  # a reference's name and length
        return stream.tell()


def _inflate(path: str) -> Iterator[bytes]:
    """BGZF blocks are gzip files that give their own size, so threads can share them out."""
    from concurrent.futures import Future, ThreadPoolExecutor

    from isal import igzip

    def inflate(blocks: bytes, size: int) -> bytes:
        with igzip.IGzipFile(fileobj=io.BytesIO(blocks)) as stream:
            return stream.read(size + 1)  # one more, so that the last checksum is verified

    with open_raw(path) as raw, ThreadPoolExecutor(THREADS) as pool:
        if not is_bgzf(raw.peek(BLOCK_HEADER_SIZE)):
            with open_content(path) as stream:
                yield from chunks(stream)
            return
        ahead: deque[Future[bytes]] = deque()
        for blocks, size in _batches(raw):
            ahead.append(pool.submit(inflate, blocks, size))
            if len(ahead) > 2 * THREADS:
                yield ahead.popleft().result()
        yield from (batch.result() for batch in ahead)


def _batches(raw: io.BufferedReader) -> Iterator[tuple[bytes, int]]:
    """Runs of whole BGZF blocks, each with the size that it inflates to."""
    pieces, size = [], 0
    while header := raw.read(BLOCK_HEADER_SIZE):
        block_size = int.from_bytes(header[-2:], "little") + 1
        if not is_bgzf(header) or block_size <= BLOCK_HEADER_SIZE:
            raise ValueError("a block is malformed")
        pieces += [header, raw.read(block_size - BLOCK_HEADER_SIZE)]
        size += min(int.from_bytes(pieces[-1][-4:], "little"), LARGEST_BLOCK)
        if size >= BATCH_SIZE:
            yield b"".join(pieces), size
            pieces, size = [], 0
    yield b"".join(pieces), size
