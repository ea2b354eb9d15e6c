"""Operators such as splitFastq make files but leave no row in the trace. Find what they split."""

import functools
import posixpath
import re
from collections import defaultdict

from twinflow.dropout.counters.streams import read_head
from twinflow.dropout.model import Task

CHUNK_NUMBER = re.compile(r"\.\d+(?=(\.[^./]+)?(\.gz)?$)")  # reads.fq becomes reads.1.fq
BYTES_TO_JUDGE_BY = 2000


def join_chunks(tasks: list[Task], chunks: set[str]) -> None:
    """Let a task read the file that its chunk was cut from. It is blind if that is not known."""
    by_name = defaultdict(set)
    for task in tasks if chunks else ():
        for path in {*task.inputs, *task.outputs} - chunks:
            by_name[_name(path)].add(path)
    start_of = functools.cache(_start)

    @functools.cache
    def origin(first_chunk: str, name: str) -> str | None:
        start = start_of(first_chunk) if by_name[name] else b""
        found = [path for path in by_name[name] if start and start_of(path).startswith(start)]
        return found[0] if len(found) == 1 else None

    for task in tasks:
        for number, path in enumerate(task.inputs):
            if path in chunks:
                first_chunk = CHUNK_NUMBER.sub(".1", path, count=1)
                whole = origin(first_chunk, _name(CHUNK_NUMBER.sub("", path, count=1)))
                task.inputs[number] = whole or path
                task.blind |= whole is None


def _name(path: str) -> str:
    return posixpath.basename(path).removesuffix(".gz")


def _start(path: str) -> bytes:
    try:
        return read_head(path)[:BYTES_TO_JUDGE_BY]
    except Exception:  # gone or corrupt: counting will say so
        return b""
