"""Choose a task's main output among all the files that it left."""

import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatch
from typing import NamedTuple

from twinflow.dropout import counters, storage
from twinflow.dropout.names import NEVER_DATA
from twinflow.dropout.schema import PlannedTask

REJECTS = re.compile(
    r"(?<![a-z])(un_?(merged|mapped|aligned|paired|assembled|trimmed|classified|conc)|not_?combined"
    r"|discard(ed|s)?|reject(ed|s)?|singletons?|orphans?|fail(ed)?|too_?(short|long)|[12]u)(?![a-z])"
)
REPORT_NAMES = (
    *(".log", ".err", ".out", ".stderr", ".stdout", ".yml", ".yaml", ".json", ".md5"),
    *(".html", ".svg", ".png", ".pdf", ".zip", ".done", ".ok"),
)
ROLES = ("sequence", "table", "folder", "", "text", "other", "report")  # best first
NOT_COUNTED = ("folder", "other", "report")
ALIGNMENTS = ("sam", "bam", "cram")


class Output(NamedTuple):
    path: str
    kind: counters.Kind
    role: str
    consumed: bool
    reject: bool


def list_outputs(task: PlannedTask, own_names: tuple[str, ...], parent_unit: str) -> list[Output]:
    """`own_names` are the sample's and the step's, which say nothing about a file."""
    listed = set(task["outputs"])
    # A file that was read and then deleted is known from its reader alone.
    deleted = [p for p in task["consumed"] if p not in listed and not storage.exists(p)]
    outputs = []
    for declared in (*task["outputs"], *deleted):
        for path, kind in _files_at(declared):
            role = _role(path, kind)
            # Which table in a tool's own folder matters is for the config to say.
            if path != declared and role != "sequence" and kind.unit != parent_unit:
                role = "folder" if role == "table" and not path.endswith(".txt") else "report"
            consumed = path in task["consumed"] or declared in task["consumed"]
            outputs.append(Output(path, kind, role, consumed, _is_reject(path, own_names)))
    return outputs


def choose(outputs: list[Output], parent_unit: str, pattern: str | None) -> list[Output]:
    """The parent's unit first, then sequence data before tables, then what a later step reads."""
    if pattern:
        return [
            output._replace(role=output.kind.role if output.kind.unit else output.role)
            for output in outputs
            if fnmatch(posixpath.basename(output.path), pattern)
        ]
    # Unmapped reads are the product of host removal: there, only they go on.
    goes_on = any(o.consumed and not o.reject and o.role == "sequence" for o in outputs)
    wanted = [o for o in outputs if not o.reject or (o.consumed and not goes_on)]
    ranks = [_rank(output, parent_unit) for output in wanted]
    best = min(ranks, default=None)
    return [output for output, rank in zip(wanted, ranks, strict=True) if rank == best]


def role_by_name(paths: list[str]) -> str:
    """What a task that failed was to write."""
    names = [path.lower() for path in paths]
    if names and all(name.endswith(REPORT_NAMES) for name in names):
        return "report"
    return "text" if names and all(n.endswith((*REPORT_NAMES, ".txt")) for n in names) else ""


def _files_at(path: str) -> Iterator[tuple[str, counters.Kind]]:
    if path.endswith(NEVER_DATA):  # not worth opening
        yield path, counters.Kind("", "page", "", "uncounted")
        return
    kind = counters.recognise(path)
    if kind.state in ("missing", "uncounted") and storage.is_folder(path):  # spares S3 a request
        for file in storage.walk(path):
            if not posixpath.basename(file).startswith("."):
                yield file, counters.recognise(file)
    else:
        yield path, kind


def _role(path: str, kind: counters.Kind) -> str:
    if kind.role == "page" or (kind.role != "sequence" and path.lower().endswith(REPORT_NAMES)):
        return "report"
    return "other" if kind.role in ("index", "binary") else kind.role


def _is_reject(path: str, own_names: tuple[str, ...]) -> bool:
    name = posixpath.basename(path).lower()
    if not REJECTS.search(name):
        return False
    for own in own_names:
        name = re.sub(rf"(?<![^\W_]){re.escape(own.lower())}(?![^\W_])", " ", name)
    return REJECTS.search(name) is not None


def _rank(output: Output, parent_unit: str) -> tuple[object, ...]:
    countable = output.role not in NOT_COUNTED
    # A file with no content and no telling name is the main one only if something reads it.
    role = output.role or ("" if output.consumed else "text")
    return (
        not (countable and parent_unit and output.kind.unit == parent_unit),
        ROLES.index(role),
        not output.consumed,
        output.kind.state == "missing",
        output.kind.format not in ALIGNMENTS,
        output.kind.unit,
    )
