"""Read files by path, on a local disk or at s3://. Nothing here writes.

In both places an absent file raises FileNotFoundError, and a refused one PermissionError.
"""

import io
import os
import stat
from typing import NamedTuple

from twinflow.dropout import s3


class Entry(NamedTuple):
    path: str
    name: str
    is_folder: bool


def is_remote(path: str) -> bool:
    return path.startswith(s3.SCHEME)


def open_binary(path: str) -> io.BufferedReader:
    return s3.open_binary(path) if is_remote(path) else open(path, "rb")


def read_text(path: str) -> str:
    with open_binary(path) as stream:
        return stream.read().decode("utf-8-sig", errors="replace")


def size(path: str) -> int:
    return s3.size_and_time(path)[0] if is_remote(path) else os.path.getsize(path)


def modified(path: str) -> float:
    return s3.size_and_time(path)[1] if is_remote(path) else os.path.getmtime(path)


def exists(path: str) -> bool:
    """A path that we may not look at is not known to be absent: reading it will say why."""
    try:
        modified(path)
    except PermissionError:
        return True
    except FileNotFoundError, NotADirectoryError:
        return is_folder(path)
    except OSError:
        return is_remote(path)
    return True


def is_folder(path: str) -> bool:
    return s3.is_folder(path) if is_remote(path) else os.path.isdir(path)


def is_pipe(path: str) -> bool:
    """To read one would wait for ever, or take data that was meant for another."""
    if is_remote(path):
        return False
    mode = os.stat(path).st_mode
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


def list_folder(path: str) -> list[Entry]:
    if is_remote(path):
        top = path.rstrip("/")
        names = ((name.rstrip("/"), name.endswith("/")) for name in s3.names_below(top, "/"))
        return sorted(Entry(f"{top}/{name}", name, is_folder) for name, is_folder in names)
    with os.scandir(path) as entries:
        return sorted(Entry(entry.path, entry.name, entry.is_dir()) for entry in entries)


def walk(path: str) -> list[str]:
    """Every file below a folder."""
    if is_remote(path):
        top = path.rstrip("/")
        return sorted(f"{top}/{name}" for name in s3.names_below(top) if not name.endswith("/"))
    return sorted(os.path.join(top, name) for top, _, names in os.walk(path) for name in names)
