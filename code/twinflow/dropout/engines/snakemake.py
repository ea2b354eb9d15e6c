"""The jobs of a finished Snakemake run, from the files that it keeps in `.snakemake/`."""

import base64
import json
import posixpath
from typing import Any

from twinflow.dropout import storage
from twinflow.dropout.engines.snakemake_log import History, LoggedJob, read_history
from twinflow.dropout.errors import DropoutError
from twinflow.dropout.graph import Graph
from twinflow.dropout.model import Run, Task, TaskStatus

HOW_TO_GET_METADATA = (
    "If the Snakefile sets `workdir:`, give that folder. Otherwise run the workflow with "
    "`--persistence-backend file` (the default) and without `--drop-metadata`, "
    "or add workflows/track.smk to it."
)


def logs_of(run_dir: str) -> list[str]:
    """Oldest first. With `workdir:` they stay in the launch folder, which has no metadata."""
    folder = run_dir
    while not storage.is_folder(f"{folder}/.snakemake/log"):
        folder = folder.rpartition("/")[0]
        if not folder.startswith("/") or storage.is_folder(f"{folder}/.snakemake/metadata"):
            return []
    return [p for p in storage.walk(f"{folder}/.snakemake/log") if p.endswith(".snakemake.log")]


def read_run(run_dir: str) -> Run:
    history = read_history(logs_of(run_dir))
    incomplete = set(_by_output(f"{run_dir}/.snakemake/incomplete"))
    jobs = _recorded_jobs(run_dir, history)
    if not jobs:
        form = (
            "is in a database"
            if storage.exists(f"{run_dir}/.snakemake/metadata.db")
            else "is absent, as it is until a job has run"
        )
        raise DropoutError(f"Snakemake's metadata in {run_dir} {form}. {HOW_TO_GET_METADATA}")
    recorded = {path for job in jobs for path in job.outputs}
    # A job that was killed has no metadata, and a job with a pipe has none of its input.
    jobs += {job for job in history.jobs.values() if recorded.isdisjoint(job.outputs)}

    tasks, present = [], set()
    for job in jobs:
        outputs = sorted(_locate(path, run_dir) for path in job.outputs)
        exist = [storage.exists(path) for path in outputs]
        logged = history.jobs.get(job.outputs[0], job)
        task = Task(
            step=job.rule,
            status=_status(logged, all(exist), not incomplete.isdisjoint(job.outputs)),
            inputs=[_locate(path, run_dir) for path in job.inputs if not path.startswith("<")],
            outputs=outputs,
            label=min(job.outputs),
            log=_locate(job.log or logged.log, run_dir) if job.log or logged.log else "",
            exit=logged.exit,
        )
        tasks.append(task)
        present.update([task] * any(exist))
    tasks.sort(key=lambda task: task.outputs)
    if not history.found:
        _guess_failures(tasks, present)
    tasks = _of_the_last_run(tasks, present, {_locate(path, run_dir) for path in history.wanted})
    unknown_open = not (history.found or incomplete <= recorded)
    cut_off = history.cut_off or unknown_open or any(task.status == "open" for task in tasks)
    return Run("snakemake", tasks, cut_off)


def _recorded_jobs(run_dir: str, history: History) -> list[LoggedJob]:
    """There is one record an output. Those of one job share their rule, hash and inputs."""
    jobs: dict[object, LoggedJob] = {}
    for output, path in _by_output(f"{run_dir}/.snakemake/metadata").items():
        record = _read_record(path)
        if rule := record.get("rule"):
            inputs = record.get("input") or []
            if "<pipe>" in inputs and output in history.jobs:
                inputs = history.jobs[output].inputs
            key = (rule, record.get("job_hash") or record.get("shellcmd") or output, *inputs)
            log = next(iter(record.get("log") or []), "")
            status: TaskStatus = "open" if record.get("incomplete") else "done"
            jobs.setdefault(key, LoggedJob(rule, inputs, [], log, status)).outputs.append(output)
    return list(jobs.values())


def _read_record(path: str) -> dict[str, Any]:
    try:
        record = json.loads(storage.read_text(path))
    except ValueError:  # half written when the run was killed
        return {}
    return record if isinstance(record, dict) else {}


def _by_output(folder: str) -> dict[str, str]:
    """A record's name is its output's path in base64, cut into `@` folders where it is long."""
    found = {}
    for path in storage.walk(folder) if storage.is_folder(folder) else ():
        encoded = path[len(folder) :].replace("/", "").replace("@", "")
        try:
            found[base64.urlsafe_b64decode(encoded).decode()] = path
        except ValueError:
            continue
    return found


def _locate(path: str, run_dir: str) -> str:
    if "://" in path:
        return path
    scheme, mark, rest = run_dir.rpartition("://")
    joined = posixpath.normpath(posixpath.join(rest, path))
    return joined if path.startswith("/") else scheme + mark + joined


def _status(logged: LoggedJob, outputs_exist: bool, incomplete: bool) -> TaskStatus:
    if incomplete:
        return "failed" if logged.status == "failed" else "open"
    return "done" if outputs_exist else logged.status


def _guess_failures(tasks: list[Task], present: set[Task]) -> None:
    """With no log, a failed job is one that left nothing and fed nothing, unlike its siblings."""
    read = {path for task in tasks for path in task.inputs}
    fruitful = {task for task in tasks if task in present or not read.isdisjoint(task.outputs)}
    steps = {task.step for task in fruitful}
    for task in tasks:
        if task.status == "done" and task not in fruitful and task.step in steps:
            task.status = "failed"


def _of_the_last_run(tasks: list[Task], present: set[Task], wanted: set[str]) -> list[Task]:
    """Metadata outlives its files, and piles up over runs with other samples or output folders."""
    graph = Graph(tasks)
    current = graph.upstream(task for task in graph.tasks if not wanted.isdisjoint(task.outputs))
    alive = current | graph.upstream(t for t in graph.tasks if t in present or t.status != "done")
    begun = {(task.step, *sorted(graph.roots[task])) for task in current}
    replaced: set[Task] = set()
    for task in graph.tasks:
        parents, roots = graph.parents[task], graph.roots[task]
        again = bool(roots) and current.isdisjoint(parents) and (task.step, *sorted(roots)) in begun
        if task not in current and (again or task not in alive or not replaced.isdisjoint(parents)):
            replaced.add(task)
    return [task for task in tasks if task not in replaced]
