"""Run a lesson's workflow in either engine, and read what the engine says."""

import contextlib
import os
import re
import shlex
import shutil
import subprocess
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import psutil

from twinflow.errors import UserError

MOST_SECONDS = 120
MOST_ERROR_LINES = 24
TASK_STARTED = re.compile(r"(?:ubmitted process > (?:\w+:)*|^(?:local)?rule )(\w+)", re.MULTILINE)
ERROR_STARTS = re.compile(r"^(?:ERROR|Error|\w*(?:Exception|Error)\b)", re.MULTILINE)


class Engine(NamedTuple):
    file: str
    results: str
    command: str


ENGINES = {
    "nextflow": Engine("main.nf", "results_nf", "nextflow run main.nf -resume -ansi-log false"),
    "snakemake": Engine("Snakefile", "results_smk", "snakemake --cores 2 --latency-wait 0"),
}


class Outcome(NamedTuple):
    status: int
    screen: str

    def tasks(self) -> Counter[str]:
        return Counter(TASK_STARTED.findall(self.screen))

    def error(self) -> list[str]:
        found = ERROR_STARTS.search(self.screen)
        lines = list(filter(str.strip, self.screen[found.start() if found else 0 :].splitlines()))
        return lines[:MOST_ERROR_LINES] if found else lines[-MOST_ERROR_LINES:]


def run_engine(engine: str, folder: Path, flags: str = "") -> Outcome:
    if not shutil.which(engine):
        raise UserError(f"{engine} is not installed; `twinflow doctor` says how to get it")
    with subprocess.Popen(
        shlex.split(f"{ENGINES[engine].command} {flags}"),
        cwd=folder,
        env=os.environ | {"NXF_DISABLE_CHECK_LATEST": "true", "NO_COLOR": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as process:
        try:
            screen = process.communicate(timeout=MOST_SECONDS)[0]
        except subprocess.TimeoutExpired:
            for running in [*psutil.Process(process.pid).children(recursive=True), process]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    running.kill()
            return Outcome(1, f"Stopped after {MOST_SECONDS} s. Does a command wait for input?")
    return Outcome(process.returncode, screen.replace(f"{folder}/", ""))
