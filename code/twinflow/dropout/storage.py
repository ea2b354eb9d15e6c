"""Read files by path, on a local disk or at s3://. Nothing here writes."""

import io
import os
from typing import NamedTuple


class Entry(NamedTuple):
    path: str
    name: str
    is_folder: bool


def is_remote(path: str) -> bool:
    return path.startswith("s3://")


def open_binary(path: str) -> io.BufferedReader:
    return open(path, "rb")


def read_text(path: str) -> str:
    with open_binary(path) as stream:
        return stream.read().decode("utf-8-sig", errors="replace")


def size(path: str) -> int:
    return os.path.getsize(path)


def modified(path: str) -> float:
    return os.path.getmtime(path)


def exists(path: str) -> bool:
    return os.path.exists(path)


def is_folder(path: str) -> bool:
    return os.path.isdir(path)


def list_folder(path: str) -> list[Entry]:
    with os.scandir(path) as entries:
        return sorted(Entry(entry.path, entry.name, entry.is_dir()) for entry in entries)


def walk(path: str) -> list[str]:
    return sorted(os.path.join(top, name) for top, _, names in os.walk(path) for name in names)
