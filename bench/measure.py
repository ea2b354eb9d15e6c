"""Time commands side by side, and print the ratio."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Timing(NamedTuple):
    seconds: float
    peak_mb: float  # of the largest single process
    output: str


def timed(line: str, folder: Path) -> Timing:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        # GNU time, since a child of this process would inherit our own peak memory.
        command = ["time", "--format=\n%M", "bash", "-o", "pipefail", "-c", line]
        status = subprocess.call(command, cwd=folder, stdout=output, stderr=output)
        seconds = time.perf_counter() - started
        output.seek(0)
        text, peak_kb = output.read().rstrip().rsplit("\n", 1)
    if status:
        raise SystemExit(f"{line} failed in {folder}:\n{text[-3000:]}")
    return Timing(seconds, int(peak_kb) / 1024, text.strip())


def side_by_side(repeats: int, *contenders: Callable[[], Timing]) -> list[Timing]:
    """Take turns, so that a busy moment falls on all alike, and keep each one's median."""
    rounds = [[contender() for contender in contenders] for _ in range(repeats)]
    return [statistics.median_low(timings) for timings in zip(*rounds, strict=True)]


def row(work: str, ours: Timing, peer_name: str = "", peer: Timing | None = None) -> None:
    cells = [work, f"{ours.seconds:.3g}", f"{ours.peak_mb:.0f}"]
    if peer:
        ratio = f"{peer.seconds / ours.seconds:.2f}x"
        cells += [peer_name, f"{peer.seconds:.3g}", f"{peer.peak_mb:.0f}", ratio]
    print("| " + " | ".join(cells + [""] * (7 - len(cells))) + " |", flush=True)
