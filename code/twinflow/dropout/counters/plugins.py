"""Formats that other packages register. See docs/formats.md."""

import functools
import os
import sys
from contextlib import suppress
lazy from importlib.metadata import entry_points

from twinflow.dropout.counters.model import Format

GROUP = "twinflow.formats"


@functools.cache
def registered() -> tuple[Format, ...]:
    if not any(map(_mentions_group, sys.path)):
        return ()
    formats = []
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: entry.name):
        try:
            format = entry.load()
            if not isinstance(format, Format):
                raise TypeError("it is not a Format")
            formats.append(format)
        except Exception as error:  # someone else's package must not stop the report
            print(f"Warning: left out the counter {entry.value}: {error}", file=sys.stderr)
    return tuple(formats)


def _mentions_group(folder: str) -> bool:
    """Importing importlib.metadata would double the start-up of a command that runs per sample."""
    for name in os.listdir(folder) if os.path.isdir(folder) and os.access(folder, os.R_OK) else ():
        if name.endswith((".dist-info", ".egg-info")):
            with suppress(OSError), open(f"{folder}/{name}/entry_points.txt", "rb") as file:
                if GROUP.encode() in file.read():
                    return True
    return False
