"""Snakemake's logs. Its metadata says what each job read, but only these say how it ended."""

import re
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from twinflow.dropout import storage
from twinflow.dropout.model import TaskStatus

JOB = re.compile(r"^(Error in |local)?(?:rule|checkpoint) (\S+):\n((?:    \w+: .*\n)+)", re.M)
EVENT = re.compile(
    rf"{JOB.pattern}|^(Finished job|Trying to restart job)(?:id:)? (\d+)"
    r"|^(Terminating processes|Will exit after|Shutting down)"
    r"|(?:returned non-zero exit status |died with <Signals\.\w+: )(\d+>?)",
    re.M,
)
SHELL = re.compile(r"(?:    conda-env: .*\n)?    shell:\n((?s:.*?))\n +\((?:command|one of)")
ENDED = re.compile(r"^(Complete log|Exiting because|.*\(100%\) done)", re.M)
NOTE = re.compile(r" \((pipe|service|check log file.*|in storage|retrieve from.*|send to.*)\)$")


@dataclass(eq=False)
class LoggedJob:
    rule: str
    inputs: list[str]
    outputs: list[str]
    log: str
    status: TaskStatus = "open"
    exit: int | None = None


class Exit(NamedTuple):
    place: int  # in the log
    command: str
    code: int


@dataclass
class History:
    jobs: dict[str, LoggedJob] = field(default_factory=dict)  # the last to make each output
    wanted: set[str] = field(default_factory=set)  # the last targets, and all that ran since
    cut_off: bool = False
    found: bool = False


def read_history(logs: list[str]) -> History:
    history = History()
    for path in logs:
        read_log(path, history)
    return history


def read_log(path: str, history: History) -> None:
    text = storage.read_text(path)
    jobs: dict[str, LoggedJob] = {}
    stopped = interrupted = False
    exits: list[Exit] = []  # those that no job has claimed yet
    failed_without_shell: dict[int, LoggedJob] = {}  # by place in the log
    for event in EVENT.finditer(text):
        prefix, rule, block, ending, job_id, stop, code = event.groups()
        if rule and prefix != "Error in ":
            jobs[_field(block, "jobid")] = _job(rule, block, path)
        elif rule:
            job = jobs.setdefault(_field(block, "jobid"), _job(rule, block, path))
            shell = SHELL.match(text, event.end())
            exit_code = _claim_exit(exits, shell[1]) if shell else None
            if not (shell or interrupted):
                failed_without_shell[event.start()] = job
            job.status, job.exit = ("open", None) if interrupted else ("failed", exit_code)
        elif job_id in jobs:
            jobs[job_id].status = "done" if ending == "Finished job" else "open"
        elif stop:
            stopped, interrupted = True, interrupted or stop.startswith("Terminating")
        elif code:
            command = text[text.rfind("\nCommand ", 0, event.start()) + 1 : event.start()]
            number = 128 + int(code[:-1]) if code.endswith(">") else int(code)
            exits.append(Exit(event.start(), _words(command), number))
    _share_out(deque(exits), failed_without_shell)
    if "Nothing to be done" in text and not jobs:
        history.cut_off = False
    if not jobs:
        return
    history.found, history.cut_off = True, stopped or not ENDED.search(text)
    reached = [job for job in jobs.values() if job.status == "done" and not job.outputs]
    if reached and not history.cut_off:
        history.wanted = {path for job in reached for path in job.inputs}
        history.jobs = {p: job for p, job in history.jobs.items() if job.status == "done"}
    for job in jobs.values():
        history.jobs.update(dict.fromkeys(job.outputs, job))
        history.wanted.update(job.outputs)


def _claim_exit(exits: list[Exit], shell: str) -> int | None:
    """Jobs that fail together mix their messages, so a code is found by its command."""
    words = _words(shell)
    for index in reversed(range(len(exits))):
        if words in exits[index].command:
            return exits.pop(index).code
    return None


def _share_out(exits: deque[Exit], jobs: dict[int, LoggedJob]) -> None:
    """A script's error shows no command. It takes the code before it, unless there are several."""
    waiting: list[int | None] = []
    for place, job in jobs.items():
        while exits and exits[0].place < place:
            waiting.append(exits.popleft().code)
        if len(set(waiting)) > 1:
            waiting = [None] * len(waiting)
        job.exit = waiting.pop() if waiting else None


def _words(command: str) -> str:
    """Without punctuation or escapes, since Python and containers each quote a command again."""
    unescaped = re.sub(r"\\+[nrt]", " ", command)
    return " ".join(["", *re.findall(r"\w+", unescaped), ""])


def _job(rule: str, block: str, engine_log: str) -> LoggedJob:
    inputs, outputs, logs = (_files(_field(block, name)) for name in ("input", "output", "log"))
    return LoggedJob(rule, inputs, outputs, logs[0] if logs else engine_log)


def _field(block: str, name: str) -> str:
    return block.partition(f"    {name}: ")[2].partition("\n")[0]


def _files(text: str) -> list[str]:
    return [NOTE.sub("", name) for name in text.split(", ") if name]
