"""Find the run in a folder, whichever engine made it."""

import os
import posixpath
import re
from typing import NamedTuple

from twinflow.dropout import storage
from twinflow.dropout.engines import nextflow, snakemake
from twinflow.dropout.engines.trace import header_of, read_trace
from twinflow.dropout.errors import DropoutError
from twinflow.dropout.model import Run

DEEPEST_TRACE = 4
NOT_SEARCHED = re.compile(r"\..*|work|.*\.work|[0-9a-f]{2}|node_modules|site-packages")
HOW_TO_GET_A_TRACE = (
    "For Nextflow, repeat its command with `-resume -with-trace`: cached tasks are listed without "
    "being run. For Snakemake, give the folder that holds .snakemake/."
)


class Found(NamedTuple):
    modified: float
    engine: str
    path: str


def load_run(run_dir: str, trace: str | None, engine: str | None) -> tuple[Run, str]:
    """The run, and a note on which was taken if there were several."""
    run_dir = _absolute(run_dir)
    if not trace and not storage.is_folder(run_dir):
        raise DropoutError(f"{run_dir} is not a folder. A trace file is given with --trace.")
    runs = [Found(0, "nextflow", _absolute(trace))] if trace else _runs_in(run_dir)
    wanted = [run for run in runs if engine in (None, run.engine)]
    if not wanted:
        raise DropoutError(
            f"no {engine or 'pipeline'} run found in {run_dir}. {HOW_TO_GET_A_TRACE}"
        )
    taken = max(wanted)
    note = ""
    if len(wanted) > 1:
        note = f"{len(wanted)} runs found; took the newest, of {taken.engine}: {taken.path}. "
        note += "Pick another with --engine or --trace."
    if taken.engine == "snakemake":
        return snakemake.read_run(posixpath.dirname(taken.path)), note
    return _read_nextflow(run_dir, taken.path), note


def _runs_in(run_dir: str) -> list[Found]:
    runs = [Found(storage.modified(p), "nextflow", p) for p in _traces(run_dir, DEEPEST_TRACE)]
    if not runs:  # a trace may have any name, and lie anywhere
        named = (re.search(r"trace file: (.+)", log) for log in _logs(run_dir))
        paths = [match[1] for match in named if match and storage.exists(match[1])]
        runs = [Found(storage.modified(path), "nextflow", path) for path in paths[:1]]
    launched_here = storage.is_folder(f"{run_dir}/.snakemake")
    folders = _snakemake_folders(run_dir, DEEPEST_TRACE) if launched_here or not runs else []
    for folder in folders or [run_dir] * launched_here:
        logs = snakemake.logs_of(folder)
        modified = storage.modified(logs[-1]) if logs else 0
        runs.append(Found(modified, "snakemake", f"{folder}/.snakemake"))
    return runs


def _snakemake_folders(folder: str, levels: int) -> list[str]:
    """`workdir:` and `--directory` put the metadata elsewhere, most often in a folder below."""
    if storage.is_folder(f"{folder}/.snakemake/metadata"):
        return [folder]
    # `work` is a likely name here, though among Nextflow's files it is not worth searching.
    below = _folders_to_search(_entries(folder, levels), levels)
    below += [f"{folder}/work"] if storage.is_folder(f"{folder}/work/.snakemake") else []
    return [found for path in below for found in _snakemake_folders(path, levels - 1)]


def _traces(folder: str, levels: int) -> list[str]:
    entries = _entries(folder, levels)
    files = (e.path for e in entries if not e.is_folder and _may_be_trace(e.name, levels))
    below = _folders_to_search(entries, levels)
    return [*filter(_is_trace, files), *(t for path in below for t in _traces(path, levels - 1))]


def _entries(folder: str, levels: int) -> list[storage.Entry]:
    try:
        return storage.list_folder(folder)
    except PermissionError:
        if levels == DEEPEST_TRACE:
            raise
        return []


def _folders_to_search(entries: list[storage.Entry], levels: int) -> list[str]:
    folders = (entry for entry in entries if entry.is_folder and levels > 1)
    return [entry.path for entry in folders if not NOT_SEARCHED.fullmatch(entry.name)]


def _may_be_trace(name: str, levels: int) -> bool:
    at_top = levels == DEEPEST_TRACE and name.endswith((".txt", ".tsv", ".csv"))
    return at_top or "trace" in name.lower()


def _is_trace(path: str) -> bool:
    """With at least one task: `nextflow run --help` leaves a trace too."""
    try:
        with storage.open_binary(path) as stream:
            first, _, rest = stream.read(4096).decode("utf-8-sig", errors="replace").partition("\n")
    except FileNotFoundError:
        return False
    return header_of(first) is not None and bool(rest.strip())


def _logs(run_dir: str) -> list[str]:
    names = [".nextflow.log", *(f".nextflow.log.{n}" for n in range(1, 10))]
    paths = [f"{run_dir}/{name}" for name in names]
    return [storage.read_text(path) for path in paths if storage.exists(path)]


def _read_nextflow(run_dir: str, trace: str) -> Run:
    rows = read_trace(trace)
    if not rows:
        raise DropoutError(f"{trace} lists no task")
    names_it = rf"trace file: (.*/)?{re.escape(trace.removeprefix(run_dir).lstrip('/'))}$"
    log = next((log for log in _logs(run_dir) if re.search(names_it, log, re.MULTILINE)), "")

    roots = [f"{run_dir}/work"]
    # `-w` names another folder, which may have moved with the run.
    for root in (*re.findall(r"Work-dir: (.+) \[", log), rows[0].workdir.rsplit("/", 2)[0]):
        roots += [f"{run_dir}/{posixpath.basename(root)}"] if root else []
        roots += [root] if root.startswith("/") else []
    parts = trace.split("/")
    top = 3 if storage.is_remote(trace) else 1  # s3://bucket, or /
    roots += ["/".join([*parts[:n], "work"]) for n in range(len(parts) - 1, top - 1, -1)]
    run = nextflow.read_run(rows, [root for root in dict.fromkeys(roots) if _is_work(root)])
    if log:  # a killed Nextflow writes no row for what it was running
        stopped = "Session aborted" in log or "Execution cancelled" in log
        run.cut_off |= stopped or "Workflow completed" not in log
    return run


def _is_work(folder: str) -> bool:
    try:
        return any(re.fullmatch("[0-9a-f]{2}", e.name) for e in storage.list_folder(folder))
    except OSError:
        return False


def _absolute(path: str) -> str:
    return path.rstrip("/") if storage.is_remote(path) else os.path.abspath(path)
