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
FIRST_LINES, LAST_LINES = 5, 20  # of a long error
# How Nextflow (Submitted, or Re-submitted) and Snakemake each announce a task.
TASK_STARTED = re.compile(r"(?:ubmitted process > (?:\w+:)*|^(?:local)?rule )(\w+)", re.MULTILINE)
# What the engines print about a failed run that does not help to repair it.
CHATTER = [
    r"\A(?s:.*)^(?:Launching .*|  Config MD5.*|localrule \w+:(?:\n .*)+)\n",  # up to the last job
    r"^\[(?:\w\w/\w+\]|\w{3} \w{3} ).*",  # a task's line, or the time
    r"^(?:Work dir|RuleException):\n.*(?:\nCommand .*)?",
    r"^(?:Tip:| -- Check|WARN: Got|WARN: Killing| +jobid:| +message:).*",
    r"^(?:Building DAG|Select jobs|Shutting down|Exiting because|Complete log|Elapsed time).*",
]


class Engine(NamedTuple):
    file: str
    results: str
    command: str


# Snakemake gets one core, so that what follows its last job on the screen is that job's own.
ENGINES = {
    "nextflow": Engine("main.nf", "results_nf", "nextflow run main.nf -resume -ansi-log false"),
    "snakemake": Engine(
        "Snakefile", "results_smk", "snakemake --cores 1 --latency-wait 0 --show-failed-logs"
    ),
}


class Outcome(NamedTuple):
    status: int
    screen: str

    def tasks(self) -> Counter[str]:
        return Counter(TASK_STARTED.findall(self.screen))

    def error(self) -> list[str]:
        text = re.sub("|".join(CHATTER), "", self.screen.expandtabs(), flags=re.MULTILINE)
        lines = list(filter(str.strip, text.splitlines()))
        if len(lines) > FIRST_LINES + LAST_LINES:
            return [*lines[:FIRST_LINES], "…", *lines[-LAST_LINES:]]
        return lines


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
