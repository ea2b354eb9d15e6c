"""The tasks of a Nextflow run, from its trace and its work directories."""

import functools
import re
from concurrent.futures import ThreadPoolExecutor

from twinflow.dropout import storage
from twinflow.dropout.engines.splitters import join_chunks
from twinflow.dropout.engines.trace import Row, split_name
from twinflow.dropout.engines.workdir import Workdir, read_workdir, wrote_nothing
from twinflow.dropout.model import Run, Task
from twinflow.dropout.names import common_end

IN_WORKDIR = re.compile(r"/([0-9a-f]{2}/[0-9a-f]{30})(?=/|$)")
REQUESTS_AT_ONCE = 8
SHORT_HASH = len("ab/123456")


def read_run(rows: list[Row], work_roots: list[str]) -> Run:
    """`work_roots` are the folders that may hold the work directories, the likeliest first."""
    finder = _Finder(work_roots)
    is_remote = any(map(storage.is_remote, [*work_roots, *(row.workdir for row in rows[:1])]))
    with ThreadPoolExecutor(REQUESTS_AT_ONCE) as pool:
        read = (pool.map if is_remote else map)(lambda row: _task(row, finder), rows)
        tasks = dict(zip(rows, read, strict=True))
    of_no_task = _follow_moved_inputs(list(tasks.values()))
    last_attempts = _last_attempts(tasks)
    join_chunks([tasks[row] for row in last_attempts], of_no_task)
    for row in last_attempts:
        if row.error_action == "RETRY":  # the run ended before the next attempt
            tasks[row].status = "open"
    cut_off = any(
        tasks[row].status == "open" or row.error_action in ("TERMINATE", "FINISH")
        for row in last_attempts
    )
    return Run("nextflow", [tasks[row] for row in last_attempts], cut_off)


class _Finder:
    def __init__(self, roots: list[str]) -> None:
        self.roots = roots
        self.unreachable: dict[str, OSError] = {}  # so that each is waited for only once
        self.names_in = functools.cache(_names_by_short_hash)

    def find(self, row: Row) -> tuple[str, Workdir | None]:
        """Beside the run first: a copied run's trace still names the original's folders."""
        key = match[1] if (match := IN_WORKDIR.search(row.workdir)) else row.hash
        places = [folder for root in self.roots for folder in self._folders(root, key)]
        if row.workdir.startswith(("/", "s3://")):
            places.append(row.workdir)
        found = ((place, workdir) for place in places if (workdir := self._read(place)))
        if len(key) == SHORT_HASH:  # in a large run, two folders may share a short hash
            found = (pair for pair in sorted(found, key=lambda pair: pair[1].name != row.name))
        return next(found, (self.expected(row), None))

    def expected(self, row: Row) -> str:
        root = self.roots[0] if self.roots else "work"
        return row.workdir or (f"{root}/{row.hash}" if row.hash else "")

    def _read(self, folder: str) -> Workdir | None:
        root = folder.rsplit("/", 2)[0]
        if root in self.unreachable:
            raise self.unreachable[root]
        try:
            return read_workdir(folder)
        except OSError as error:
            if not isinstance(error, PermissionError):
                self.unreachable[root] = error
            raise

    def _folders(self, root: str, key: str) -> list[str]:
        if len(key) != SHORT_HASH:
            return [f"{root}/{key}"] if key else []
        return self.names_in(f"{root}/{key[:2]}").get(key[3:], [])


def _names_by_short_hash(folder: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for entry in storage.list_folder(folder) if storage.is_folder(folder) else ():
        found.setdefault(entry.name[:6], []).append(entry.path)
    return found


def _task(row: Row, finder: _Finder) -> Task:
    task = Task(row.process, row.status, tag=row.tag, exit=row.exit, submitted=row.submitted)
    try:
        folder, workdir = finder.find(row)
    except OSError as error:
        folder, workdir, task.problem = finder.expected(row), None, error.strerror or str(error)
    task.folder = folder
    if workdir is None:
        task.blind = True
        task.log = f"{folder}{'' if row.workdir else '*'}/.command.log" if folder else ""
        return task
    task.step = task.step or split_name(workdir.name)[0]
    task.inputs = [_after_move(path, workdir.ran_in, folder) for path in workdir.inputs]
    task.log, task.declared = workdir.log, workdir.declared
    task.outputs = workdir.outputs if row.status == "done" else workdir.declared
    task.wrote_nothing = row.status == "done" and wrote_nothing(folder, workdir)
    return task


def _after_move(path: str, old: str, new: str) -> str:
    """An input that lay beside the work directories may have moved with them."""
    if old == new or IN_WORKDIR.search(path):
        return path
    old_parts, new_parts = old.split("/"), new.split("/")
    for kept in range(3, len(common_end([old_parts, new_parts])) + 1):
        old_top, new_top = "/".join(old_parts[:-kept]), "/".join(new_parts[:-kept])
        moved = new_top + path.removeprefix(old_top)
        if path.startswith(old_top + "/") and storage.exists(moved):
            return moved
    return path


def _follow_moved_inputs(tasks: list[Task]) -> set[str]:
    """An input names its maker's folder as it was when the task ran. The hash finds it again.

    Gives the inputs that lie in the work directory of no task.
    """
    of_no_task = set()
    folders = {"/".join(task.folder.split("/")[-2:]): task.folder for task in tasks}
    for task in tasks:
        for number, path in enumerate(task.inputs):
            match = IN_WORKDIR.search(path)
            folder = match and (folders.get(match[1]) or folders.get(match[1][:SHORT_HASH]))
            if match and folder:
                task.inputs[number] = folder + path[match.end() :]
            elif match and not path[: match.start()].endswith("/tmp"):  # tmp/ is collectFile's
                of_no_task.add(path)
    return of_no_task


def _last_attempts(tasks: dict[Row, Task]) -> list[Row]:
    """A retry has the name and the inputs of the attempt before it, and a higher id."""
    later: dict[str, set[tuple[str, ...]]] = {}
    last = []
    for row, task in reversed(tasks.items()):
        inputs = later.setdefault(row.name, set())
        may_be_retried = row.status != "done" and row.error_action in ("RETRY", "")
        if not (may_be_retried and (tuple(task.inputs) in inputs or (task.blind and inputs))):
            last.append(row)
        inputs.add(tuple(task.inputs))
    return last[::-1]
