"""Write a comparison for people, and as JSON, JUnit XML and Markdown."""

import json
import re
from collections import defaultdict
from dataclasses import asdict
from xml.etree import ElementTree

from twinflow.dropout.text import as_lines, many, printable
from twinflow.parity.model import Comparison, FileResult

FILES_SHOWN = 50
SAMPLES_SHOWN = 10


def as_text(comparison: Comparison) -> str:
    lines = [_headline(comparison), f"  A: {comparison.a}", f"  B: {comparison.b}"]
    return as_lines([*lines, *_findings(comparison)])


def as_markdown(comparison: Comparison) -> str:
    """All that comes from the files stands in a code block, where it cannot become markup."""
    title = {"same": "same", "different": "different", "error": "could not compare"}
    text = as_text(comparison)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    counts = [
        len(comparison.having(verdict)) for verdict in ("same", "different", "error", "ignored")
    ]
    return (
        f"### Parity: {title[comparison.verdict]}\n\n"
        "| Same | Different | Not compared | Ignored |\n|---:|---:|---:|---:|\n"
        f"| {' | '.join(map(str, counts))} |\n\n"
        f"{fence}text\n{text}{fence}\n"
    )


def as_json(comparison: Comparison) -> str:
    document = {"schema_version": 1, "verdict": comparison.verdict, **asdict(comparison)}
    return json.dumps(document, indent=2) + "\n"


def as_junit(comparison: Comparison) -> str:
    files = list(comparison.files)
    if comparison.problem:
        files.append(FileResult("(comparison)", "error", comparison.problem))
    tags = {"different": "failure", "error": "error", "ignored": "skipped"}
    suite = ElementTree.Element("testsuite", name="parity", tests=str(len(files)))
    for verdict, total in (("different", "failures"), ("error", "errors"), ("ignored", "skipped")):
        suite.set(total, str(sum(file.verdict == verdict for file in files)))
    for file in files:
        case = ElementTree.SubElement(
            suite, "testcase", classname="parity", name=printable(file.path)
        )
        if file.verdict in tags:
            message = printable(file.summary or "; ".join(file.forgiven))
            outcome = ElementTree.SubElement(case, tags[file.verdict], message=message)
            outcome.text = as_lines(file.details)
        if file.forgiven:
            ElementTree.SubElement(case, "system-out").text = as_lines(file.forgiven)
    if partings := _partings(comparison):
        ElementTree.SubElement(suite, "system-out").text = as_lines(partings)
    ElementTree.indent(suite)
    return ElementTree.tostring(suite, "unicode") + "\n"


def _headline(comparison: Comparison) -> str:
    if comparison.problem:
        return f"COULD NOT COMPARE: {comparison.problem}"
    files = many(len(comparison.files) - len(comparison.having("ignored")), "file")
    different, unread = len(comparison.having("different")), len(comparison.having("error"))
    if different:
        return f"DIFFERENT: {different:,} of {files}" + (f", {unread:,} not read" if unread else "")
    return f"COULD NOT COMPARE: {unread:,} of {files}" if unread else f"SAME: {files} compared"


def _findings(comparison: Comparison) -> list[str]:
    lines = _partings(comparison)
    # A file that changed says more than one that is absent.
    problems = comparison.having("error") + comparison.having("different")
    problems.sort(key=lambda file: file.summary.startswith("only in "))
    lines += [""] if problems else []
    for file in problems[:FILES_SHOWN]:
        lines += [f"{file.path}: {file.summary}", *(f"    {line}" for line in file.details)]
    if len(problems) > FILES_SHOWN:
        lines.append(f"... and {len(problems) - FILES_SHOWN:,} more; --json lists them all")
    return lines if comparison.problem and not comparison.files else lines + _forgiven(comparison)


def _partings(comparison: Comparison) -> list[str]:
    lines = []
    for parting in comparison.partings:
        samples = many(len(parting.samples), "sample")
        source = f" (from {parting.folder}/)" if parting.folder else ""
        lines += ["", f"The runs first part at {parting.step}, in {samples}{source}:"]
        for sample, (a, b) in list(parting.samples.items())[:SAMPLES_SHOWN]:
            lines.append(f"    {sample}: A has {a}, B has {b}")
        if len(parting.samples) > SAMPLES_SHOWN:
            lines.append("    ...")
    return lines


def _forgiven(comparison: Comparison) -> list[str]:
    paths_of = defaultdict(list)
    for file in comparison.files:
        for what in file.forgiven:
            paths_of[what].append(file.path)
    lines = [""]
    for what, paths in sorted(paths_of.items()):
        name = f": {paths[0]}" if len(paths) == 1 else ""
        lines.append(f"{many(len(paths), 'file'):>11}  {what}{name}")
    return lines if paths_of else ["", "Nothing was ignored or tolerated."]
