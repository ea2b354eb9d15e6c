"""Read a Nextflow task's work directory: what was staged into it, and what the task left."""

import functools
import posixpath
import re
from fnmatch import fnmatchcase
from typing import NamedTuple

from twinflow.dropout import storage
from twinflow.dropout.names import NEVER_DATA

WORD = r"(?:[^\s\\\"]|\\.)+"
STAGED = re.compile(rf"(?:ln -s|ln|cp -fRL|nxf_s3_download) ({WORD}) ({WORD})(?:\"\))?$", re.M)


class Workdir(NamedTuple):
    name: str
    inputs: list[str]
    outputs: list[str]
    declared: list[str]
    log: str
    ran_in: str  # differs from the folder once the run has been moved


def read_workdir(folder: str) -> Workdir | None:
    try:
        entries = storage.list_folder(folder)
        script = storage.read_text(f"{folder}/.command.run")
    except FileNotFoundError, NotADirectoryError:
        return None
    names = {entry.name for entry in entries}
    stage = _between(script, "\nnxf_stage() {", "\n}")
    if ".command.stage" in names:
        stage = storage.read_text(f"{folder}/.command.stage")
    staged = {
        _unescape(name): _source(_unescape(src), folder) for src, name in STAGED.findall(stage)
    }
    header = _between(script, "### ---\n", "### ...")
    declared = re.findall(r"^### - '(.*)'$", header.partition("### outputs:")[2], re.M)
    name = re.search(r"^### name: '(.*)'$|^# NEXTFLOW TASK: (.*)$", script[:4000], re.M)
    began = re.search(rf"touch ({WORD})/\.command\.begin", script[script.rfind("nxf_main()") :])
    patterns = [p for pattern in declared or ["*"] * (not header) for p in _alternatives(pattern)]
    found = {path for p in patterns for path in _matches(entries, p.split("/"), "", staged)}
    return Workdir(
        name=name[1] or name[2] if name else "",
        inputs=sorted(set(staged.values())),
        outputs=sorted(found),
        declared=[f"{folder}/{pattern}" for pattern in patterns],
        log=f"{folder}/.command.{'log' if '.command.log' in names else 'err'}",
        ran_in=_unescape(began[1]) if began else folder,
    )


def wrote_nothing(folder: str, workdir: Workdir) -> bool:
    """No data there, and no sign that it was moved away since: that would touch the folder."""
    if not all(path.endswith(NEVER_DATA) for path in workdir.outputs):
        return False
    if storage.is_remote(folder) or all(name.endswith(NEVER_DATA) for name in workdir.declared):
        return False
    try:
        return storage.modified(folder) <= storage.modified(f"{folder}/.exitcode")
    except FileNotFoundError:
        return False


def _between(text: str, start: str, end: str) -> str:
    begin = text.find(start)
    return text[begin : text.find(end, begin + len(start))] if begin >= 0 else ""


def _unescape(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word) if "\\" in word else word


def _source(path: str, folder: str) -> str:
    if path.startswith("/fusion/s3/"):
        return "s3://" + path.removeprefix("/fusion/s3/")
    if path.startswith("/") or "://" in path:
        return path.rstrip("/")
    return posixpath.normpath(f"{folder}/{path}")  # stageInMode 'rellink'


@functools.lru_cache(maxsize=1024)
def _alternatives(pattern: str) -> list[str]:
    """`*.{bam,bai}` is two patterns."""
    braces = re.search(r"\{([^{}]*,[^{}]*)\}", pattern)
    if not braces:
        return [posixpath.normpath(pattern)]
    before, after = pattern[: braces.start()], pattern[braces.end() :]
    return [p for option in braces[1].split(",") for p in _alternatives(before + option + after)]


def _matches(
    entries: list[storage.Entry], parts: list[str], above: str, staged: dict[str, str]
) -> list[str]:
    """A glob that passes over staged inputs, however they were staged."""
    part, rest = parts[0], parts[1:]
    found = []
    for entry in entries:
        if entry.name.startswith(".") or above + entry.name in staged:
            continue
        fits = entry.name == part or _fits(entry.name, part)
        if fits and not rest and not ("**" in part and entry.is_folder):
            found.append(entry.path)
        elif entry.is_folder and (fits or "**" in part):
            below, inside = storage.list_folder(entry.path), f"{above}{entry.name}/"
            found += _matches(below, rest, inside, staged) if fits and rest else []
            found += _matches(below, parts, inside, staged) if "**" in part else []
    return found


def _fits(name: str, pattern: str) -> bool:
    return any(sign in pattern for sign in "*?[") and fnmatchcase(name, pattern)
