"""Inflate a BGZF file on several cores (SAM specification, section 4.1).

Its blocks are gzip files that give their own size, so threads can share them out.
"""

import io
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from typing import Any
lazy import mmap
lazy from concurrent.futures import Future, ThreadPoolExecutor

lazy from isal import isal_zlib

from twinflow.dropout.counters.streams import THREADS, chunks, is_bgzf, open_content, open_raw

BLOCKS_A_BATCH = 256
BATCHES_AHEAD = THREADS + 2
HEADER_SIZE = 18
LARGEST_BLOCK = 64 * 1024

Batch = tuple[bytes | memoryview, list[int]]  # inflated blocks, and the size of each


def inflate(path: str) -> Iterator[Batch]:
    """Each batch is good until the next is asked for, since its memory is used again."""
    with open_raw(path) as raw, ThreadPoolExecutor(THREADS) as pool:
        if not is_bgzf(raw.peek(HEADER_SIZE)):
            with open_content(path) as stream:
                yield from ((chunk, [len(chunk)]) for chunk in chunks(stream))
            return
        ahead: deque[Future[Batch]] = deque()
        buffers = cycle(_new_buffer() for _ in range(BATCHES_AHEAD))
        while stored := _read_blocks(raw):
            ahead.append(pool.submit(_inflate_blocks, *stored, next(buffers)))
            if len(ahead) == BATCHES_AHEAD:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()


def _new_buffer() -> memoryview:
    # One byte to spare, so that the reader goes on to verify the last checksum.
    memory = mmap.mmap(-1, BLOCKS_A_BATCH * LARGEST_BLOCK + 1, mmap.MAP_PRIVATE)
    with suppress(AttributeError, OSError):  # a hint, which only Linux takes
        memory.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(memory)


def _read_blocks(raw: io.BufferedReader) -> tuple[bytearray, list[int]] | None:
    """A batch of blocks as they are stored, and the size of each once it is inflated."""
    blocks = bytearray()
    sizes: list[int] = []
    while len(sizes) < BLOCKS_A_BATCH and (header := raw.read(HEADER_SIZE)):
        size = int.from_bytes(header[-2:], "little") + 1
        if not is_bgzf(header) or size <= HEADER_SIZE:
            raise ValueError("a block is malformed")
        blocks += header
        blocks += raw.read(size - HEADER_SIZE)
        sizes.append(int.from_bytes(blocks[-4:], "little"))
    return (blocks, sizes) if sizes else None


def _inflate_blocks(blocks: Any, sizes: list[int], buffer: memoryview) -> Batch:
    # The reader behind igzip.decompress. IGzipFile would stop for Python's lock at each refill.
    reader: Any = isal_zlib._GzipReader(blocks)
    if reader.readinto(buffer) != sum(sizes) or max(sizes) > LARGEST_BLOCK:
        raise ValueError("a block is malformed")
    return buffer[: sum(sizes)], sizes
