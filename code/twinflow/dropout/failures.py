"""Name each failed task: its sample, its step, the telling line of its log, and the log."""

import re

from twinflow.dropout import storage
from twinflow.dropout.lineage.owners import Lineage
from twinflow.dropout.model import Task
from twinflow.dropout.text import printable

LOG_TAIL = 64_000
MOST_SHOWN = 20
KILLED = {
    137: "killed (signal 9), often for using too much memory",
    140: "stopped by the scheduler",
    143: "killed (signal 15)",
}
KILLED[2147483647] = "killed by the scheduler, most likely for memory or time"
# Stack frames, and tools that echo their command line.
NOISE = re.compile(r"\s+(at |\.\.\. \d+ more)|java -|Executing |\++ |\[main\] CMD")
# Most telling first. Java prints the real fault first or after "Caused by", Python last.
CLUES = (
    (r"(?i)\bout ?of ?memory|oom.kill|exceeded .*memory|\bmemoryerror|no space left", 0),
    (r"^Caused by: ", -1),
    (r"^(Exception in thread \S+ )?(\w+\.)+\w*(Exception|Error)\b", 0),
    (r"^\w*(Exception|Error)\b", -1),
    (r"(?i)\berror\b|\bfatal\b|^\[E::|not found|no such file|truncated|killed|\bfailed\b", 0),
    (r"\S", -1),
)


def describe_failures(tasks: list[Task], lineage: Lineage | None) -> list[str]:
    return sorted({_describe(task, lineage) for task in tasks if task.status == "failed"})


def failure_text(descriptions: list[str]) -> str:
    more = len(descriptions) - MOST_SHOWN
    rest = [f"... and {more} more failed tasks: see retention.tsv\n"] if more > 0 else []
    return "".join(descriptions[:MOST_SHOWN] + rest)


def cause_in(log: str, exit_code: int | None) -> str:
    if exit_code in KILLED:
        return KILLED[exit_code]
    if exit_code == 0:
        return "the command succeeded, but did not write an output that the step declares"
    if log.endswith(".snakemake.log"):  # it holds no job's own messages
        return f"exit code {exit_code or 'unknown'}; the rule has no log, so see the screen"
    lines = [line.strip() for line in _tail(log) if not NOISE.match(line)]
    for pattern, which in CLUES:
        if found := [n for n, line in enumerate(lines) if re.search(pattern, line)]:
            # A bare `java.lang.AssertionError:` has its message on the lines below.
            line, *below = filter(None, lines[found[which] :])
            return " ".join([line, *below[:1]] if line.endswith((":", "[")) else [line])[:300]
    silence = "the log says nothing" if storage.exists(log) else "the log is not here"
    return f"exit code {exit_code}; {silence}" if exit_code else silence


def _describe(task: Task, lineage: Lineage | None) -> str:
    sample = lineage.owner.get(task) if lineage and task.step not in lineage.cohort_steps else None
    step = task.step.rpartition(":")[2].lower()
    what = f"sample {sample} at step {step}" if sample else f"step {step}, of no single sample"
    lines = (f"FAILED: {what}", f"  cause: {cause_in(task.log, task.exit)}", f"  log:   {task.log}")
    return "".join(printable(line) + "\n" for line in lines)


def _tail(log: str) -> list[str]:
    try:
        with storage.open_binary(log) as stream:
            stream.seek(max(0, storage.size(log) - LOG_TAIL))
            return stream.read().decode(errors="replace").splitlines()
    except OSError:
        return []
