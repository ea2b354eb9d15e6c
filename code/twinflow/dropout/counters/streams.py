"""A file's content as a stream of bytes, however it is compressed and wherever it is kept."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, cast
lazy import shutil
lazy from concurrent.futures import ThreadPoolExecutor

lazy from xopen import xopen

from twinflow.dropout import storage

HEAD_SIZE = 64 * 1024
BLOCK_SIZE = 256 * 1024
BYTE_ORDER_MARK = b"\xef\xbb\xbf"
COMPRESSIONS = {
    b"\x1f\x8b": "gz",
    b"BZh": "bz2",
    b"\xfd7zXZ\x00": "xz",
    b"\x28\xb5\x2f\xfd": "zst",
}
# BGZF, the gzip of BAM and bgzip, is a series of whole gzip files and ends with this empty one.
BGZF_END = bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000")
CRAM_END = bytes.fromhex(
    "0f000000ffffffff0fe0454f4600000000010005bdd94f0001000606010001000100ee63014b"
)
THREADS = min(os.cpu_count() or 1, 4)

being_read: dict[io.BufferedReader, str] = {}  # for a progress bar to watch


@contextmanager
def open_raw(path: str) -> Iterator[io.BufferedReader]:
    with storage.open_binary(path) as raw:
        being_read[raw] = path
        try:
            yield raw
        finally:
            del being_read[raw]


def is_bgzf(start: bytes) -> bool:
    return start[:4] == BGZF_END[:4] and start[10:14] == BGZF_END[10:14]


def compression_of(raw: io.BufferedReader) -> str:
    start = raw.peek(6)
    return next((name for magic, name in COMPRESSIONS.items() if start.startswith(magic)), "")


@contextmanager
def open_content(path: str, keep_byte_order_mark: bool = False) -> Iterator[BinaryIO]:
    """The file's bytes, decompressed."""
    with open_raw(path) as raw:
        if compression := compression_of(raw):
            with xopen(raw, "rb", format=compression, threads=0) as stream:
                yield stream
        else:
            if raw.peek(3).startswith(BYTE_ORDER_MARK) and not keep_byte_order_mark:
                raw.read(3)
            yield cast(BinaryIO, raw)


def read_head(path: str) -> bytes:
    with open_content(path) as stream:
        return stream.read(HEAD_SIZE)


def whole_lines(head: bytes) -> list[bytes]:
    """The lines in the start of a file, less the one that was cut in two."""
    lines = head.splitlines()
    return lines[:-1] if len(head) == HEAD_SIZE and len(lines) > 1 else lines


def chunks(stream: BinaryIO) -> Iterator[bytes]:
    while chunk := stream.read(BLOCK_SIZE):
        yield chunk


def line_blocks(stream: BinaryIO) -> Iterator[bytes]:
    """Chunks that end where a line does."""
    for chunk in chunks(stream):
        yield chunk + stream.readline()


def check_complete(path: str) -> None:
    """A BGZF or CRAM file whose writer was killed reads well: only its end gives it away."""
    with storage.open_binary(path) as raw:
        start = raw.read(len(CRAM_END))
        end = BGZF_END if is_bgzf(start) else CRAM_END if start.startswith(b"CRAM\3") else b""
        if end:
            raw.seek(-min(len(end), len(start)), os.SEEK_END)
            if raw.read() != end:
                raise EOFError


@contextmanager
def htslib_path(path: str) -> Iterator[str]:
    """A name that pysam can open. It takes no Python stream, so what it cannot read is piped."""
    with storage.open_binary(path) as raw:
        is_native = compression_of(raw) in ("", "gz")
    if is_native and not storage.is_remote(path):
        yield os.path.abspath(path)  # htslib would take a relative "ftp:..." for an address
        return

    def feed(pipe_in: int) -> None:
        opener = open_raw if is_native else open_content
        with suppress(BrokenPipeError), open(pipe_in, "wb") as pipe, opener(path) as stream:
            shutil.copyfileobj(stream, pipe)

    pipe_out, pipe_in = os.pipe()
    with ThreadPoolExecutor(1) as pool:
        feeding = pool.submit(feed, pipe_in)
        try:
            yield f"/dev/fd/{pipe_out}"
        finally:
            os.close(pipe_out)
    feeding.result()
