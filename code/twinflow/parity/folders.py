"""Pair up the files of two folders, and compare each pair."""

import os
import posixpath
from collections.abc import Iterator

from twinflow.dropout import storage
from twinflow.dropout.counters.files import describe
from twinflow.parity import parting
from twinflow.parity.files import compare_files
from twinflow.parity.model import CannotCompare, Comparison, FileResult
from twinflow.parity.rules import Rules


def compare(a: str, b: str, rules_file: str | None = None) -> Comparison:
    comparison = Comparison(a, b)
    try:
        _compare_all(comparison, Rules(rules_file))
    except CannotCompare as error:
        comparison.problem = str(error)
    except OSError as error:
        comparison.problem = f"{error.filename}: {describe(error)}"
    return comparison


def _compare_all(comparison: Comparison, rules: Rules) -> None:
    files_a, files_b = _list_both(comparison.a, comparison.b)
    name_in_a: dict[str, str] = {}
    for old in files_a:
        if (rival := name_in_a.setdefault(rules.renamed(old), old)) != old:
            raise CannotCompare(f"the rules rename both {rival} and {old} to one path")

    for name in sorted(name_in_a | files_b):
        old = name_in_a.get(name, name)
        allowance = rules.allowance(old, name)
        result = FileResult(name)
        comparison.files.append(result)
        if allowance.ignored_as:
            result.verdict = "ignored"
            result.forgive(f"Ignored {allowance.ignored_as}")
            continue
        if old != name:
            result.forgive("Renamed")
        if name not in files_b:
            result.differs("only in A" if old == name else f"only in A, as {old}")
        elif name not in name_in_a:
            result.differs("only in B")
        else:
            compare_files(files_a[old], files_b[name], allowance, result)
            if result.verdict == "different" and posixpath.basename(name) == parting.COUNTS:
                found = parting.find_parting(name, files_a[old], files_b[name])
                comparison.partings += [found] if found else []

    if not comparison.files:
        raise CannotCompare("both folders are empty")
    if len(comparison.having("ignored")) == len(comparison.files):
        raise CannotCompare("the rules leave nothing to compare")


def _list_both(a: str, b: str) -> tuple[dict[str, str], dict[str, str]]:
    """For each side, the full path of each file by its name within the folder."""
    for path in (a, b):
        if not storage.exists(path):
            raise CannotCompare(f"{path}: no such file or folder")
    if storage.is_folder(a) != storage.is_folder(b):
        raise CannotCompare("give two folders, or two files")
    if not storage.is_folder(a):
        return {posixpath.basename(a): a}, {posixpath.basename(a): b}
    return dict(_walk(a)), dict(_walk(b))


def _walk(folder: str, prefix: str = "", above: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """Links are followed, since Nextflow publishes links unless told to copy."""
    real = os.path.realpath(folder)
    if real in above:
        raise CannotCompare(f"{folder} links to a folder that holds it")
    for entry in storage.list_folder(folder):
        if entry.is_folder:
            yield from _walk(entry.path, f"{prefix}{entry.name}/", (*above, real))
        else:
            yield prefix + entry.name, entry.path
