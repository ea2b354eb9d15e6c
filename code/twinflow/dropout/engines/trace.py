"""Read a Nextflow trace: any separator, any choice of fields, raw or formatted values."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from twinflow.dropout import storage
from twinflow.dropout.errors import DropoutError
from twinflow.dropout.model import TaskStatus

STATUSES: dict[str, TaskStatus] = {
    **dict.fromkeys(("COMPLETED", "CACHED"), "done"),
    **dict.fromkeys(("NEW", "SUBMITTED", "RUNNING", "ABORTED"), "open"),
    "FAILED": "failed",
}
LOOKS = {"task_id": r"\d+", "hash": r"[0-9a-f]{2}/[0-9a-f]+", "status": "[A-Z]+"}


@dataclass(eq=False, slots=True)
class Row:
    id: int
    process: str
    tag: str
    name: str
    status: TaskStatus
    exit: int | None
    error_action: str
    submitted: float
    hash: str
    workdir: str


def header_of(line: str) -> tuple[str, list[str]] | None:
    """The separator and the fields, if this is the first line of a trace."""
    separator = max("\t,;", key=line.count)
    fields = line.strip().split(separator)
    names_tasks = not {"name", "process", "hash", "workdir"}.isdisjoint(fields)
    others = {"task_id", "hash", "status", "exit", "workdir", "realtime"}.intersection(fields)
    return (separator, fields) if names_tasks and len(others) >= 2 - ("status" in fields) else None


def read_trace(path: str) -> list[Row]:
    first, _, body = storage.read_text(path).replace("\r\n", "\n").partition("\n")
    header = header_of(first)
    if header is None:
        raise DropoutError(f"{path} is not a Nextflow trace: its first line names no fields")
    rows: dict[object, Row] = {}
    for number, cells in enumerate(_split_rows(body, *header)):
        row = _row(cells, number)
        key = (row.id, row.hash, row.workdir, row.name)
        # A task is listed again, without its outcome, if it ends while the trace is being closed.
        if key not in rows or row.status != "open" and row.exit is not None:
            rows[key] = row
    found = sorted(rows.values(), key=lambda row: row.id)
    if "tag" not in header[1]:
        _forget_indexes(found)
    return found


def _split_rows(body: str, separator: str, fields: list[str]) -> list[dict[str, str]]:
    """Nextflow never quotes: a script spills across lines, and a tag may hold the separator."""
    spills = [field for field in fields if field in ("script", "env")]
    lines = body.split("\n")
    if spills:
        lines = _join_spilled(lines, separator, fields[: fields.index(spills[0])])
    split = (line.rstrip("\n").split(separator) for line in lines)
    rows = (
        _by_field(cells, separator, fields, spills) for cells in split if len(cells) >= len(fields)
    )
    return [row for row in rows if row.get("status", "FAILED") in STATUSES]


def _join_spilled(lines: list[str], separator: str, leading: list[str]) -> list[str]:
    """A row begins at a line whose columns before the script look as such columns do."""
    looks = [LOOKS.get(field, f"[^{separator}]*") + separator for field in leading]
    begins_row = re.compile(r"(?!\s)" + "".join(looks))
    rows: list[list[str]] = [[]]
    for line in lines:
        if begins_row.match(line):
            rows.append([])
        rows[-1].append(line)
    return ["\n".join(row) for row in rows]


def _by_field(
    cells: list[str], separator: str, fields: list[str], spills: list[str]
) -> dict[str, str]:
    extra = len(cells) - len(fields)
    if not extra:
        return dict(zip(fields, cells, strict=True))
    free = spills[:1] or [field for field in ("tag", "name") if field in fields]
    row, start = {}, 0
    for field in fields:
        end = start + 1 + (extra // len(free) if field in free else 0)
        row[field], start = separator.join(cells[start:end]), end
    return row


def _row(cells: dict[str, str], number: int) -> Row:
    value = defaultdict(str, {field: cell for field, cell in cells.items() if cell != "-"})
    process, tag = split_name(value["name"])
    exit_code = int(value["exit"]) if value["exit"].isdigit() else None
    task_id = int(value["task_id"]) if value["task_id"].isdigit() else number
    return Row(
        id=task_id,
        process=value["process"] or process,
        tag=value["tag"] if "tag" in cells else tag,
        name=value["name"] or f"{value['process']} {value['tag']}",
        status=STATUSES.get(value["status"], "failed" if exit_code else "done"),
        exit=exit_code,
        error_action=value["error_action"],
        submitted=_time(value["submit"] or value["start"]) if _is_timed(cells) else task_id,
        hash=value["hash"],
        workdir=value["workdir"],
    )


def split_name(name: str) -> tuple[str, str]:
    """`QC:FASTQC (gut)` is the process and the tag."""
    process, _, rest = name.partition(" (")
    return process, rest.removesuffix(")")


def _is_timed(cells: dict[str, str]) -> bool:
    return "submit" in cells or "start" in cells


def _time(text: str) -> float:
    if text.isdigit():
        return int(text) / 1000
    try:
        return datetime.fromisoformat(text).timestamp()
    except ValueError:
        return float("inf")  # never submitted


def _forget_indexes(rows: list[Row]) -> None:
    """An untagged task is named by its index, which cannot pass the number of tasks by much."""
    by_process = defaultdict(list)
    for row in rows:
        by_process[row.process].append(row)
    most = max(map(len, by_process.values()), default=0)
    for group in by_process.values():
        if all(re.fullmatch(r"|[1-9]\d*", r.tag) and int(r.tag or 0) <= most for r in group):
            for row in group:
                row.tag = ""
