"""A progress bar for counts that take a while."""

import io
import posixpath
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

lazy from rich.console import Console
lazy from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn

from twinflow.dropout import storage
from twinflow.dropout.counters.streams import being_read
from twinflow.dropout.text import printable

QUIET_SECONDS = 1.0
SECONDS_A_FRAME = 0.2


@contextmanager
def bar(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call for each thing done. Shows only on a terminal, and only if slow."""
    done = 0

    def advance() -> None:
        nonlocal done
        done += 1

    finished = threading.Event()
    drawing = threading.Thread(target=_draw, args=(label, total, lambda: done, finished))
    if sys.stderr.isatty():
        drawing.start()
    try:
        yield advance
    finally:
        finished.set()
        if drawing.is_alive():
            drawing.join()


def _draw(label: str, total: int, done: Callable[[], int], finished: threading.Event) -> None:
    if finished.wait(QUIET_SECONDS):
        return
    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # rich would take piped output to the terminal
    ) as progress:
        overall = progress.add_task(label, total=total)
        files: dict[io.BufferedReader, TaskID] = {}
        earlier: dict[io.BufferedReader, str] = {}
        while not finished.wait(SECONDS_A_FRAME):
            progress.update(overall, completed=done(), description=f"{label} {done()}/{total}")
            now = being_read.copy()
            for file in files.keys() - now.keys():
                progress.remove_task(files.pop(file))
            # A file that was open at the last frame too is large enough for a bar of its own.
            for file in now.keys() & earlier.keys():
                with suppress(OSError, ValueError):  # it may have been closed just now
                    if file not in files:
                        name = "  " + printable(posixpath.basename(now[file]))[-40:]
                        files[file] = progress.add_task(name, total=storage.size(now[file]))
                    progress.update(files[file], completed=file.tell())
            earlier = now
