"""Read anyone's samplesheet, loosely: a column of ids, and whichever cells are paths."""

import csv
import io
import os
import posixpath
from collections import defaultdict

from twinflow.dropout import storage
from twinflow.dropout.errors import DropoutError
from twinflow.dropout.graph import Graph, real_path
from twinflow.dropout.model import Samples
from twinflow.dropout.names import WORD

ID_COLUMNS = ("sample", "sampleid", "samplename", "samples", "id", "name", "alias", "run")


def read_samplesheet(path: str, graph: Graph) -> Samples:
    """Of the files in a sample's rows, those that the run read are its input."""
    rows = _rows(path)
    start, column = _id_column(rows, path)
    roots = {root for task in graph.tasks for root in graph.roots[task]}
    by_name = defaultdict(list)
    for root in sorted(roots):
        by_name[posixpath.basename(root)].append(root)

    samples: Samples = {}
    for number, row in enumerate(rows[start:], start=start + 1):
        if not any(map(WORD.search, row)):  # empty, or only a rule or a fence
            continue
        if column >= len(row) or not row[column]:
            raise DropoutError(f"{path}, row {number}: no sample id in column {column + 1}")
        files = samples.setdefault(row[column], [])
        for cell in filter(None, row[:column] + row[column + 1 :]):
            places = [posixpath.join(posixpath.dirname(path), cell), cell]
            found = [real for place in places if (real := real_path(place)) in roots]
            moved = [r for r in by_name[posixpath.basename(cell)] if r.endswith(cell.lstrip("./"))]
            moved = moved or by_name[posixpath.basename(cell)]
            never_read = [place for place in places if "." in cell and os.path.isfile(place)]
            files += found[:1] or (moved if len(moved) == 1 else never_read[:1])
    if not samples:
        raise DropoutError(f"{path} lists no sample")
    return samples


def _rows(path: str) -> list[list[str]]:
    text = storage.read_text(path)
    if "\0" in text or "\ufffd" in text:
        raise DropoutError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.")
    separator = max("\t,;", key=text.count)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != "\t"
    )
    rows = [[cell.strip() for cell in row] for row in reader]
    return [[] if row and row[0].startswith("# ") else row for row in rows]


def _id_column(rows: list[list[str]], path: str) -> tuple[int, int]:
    """The first row of samples, and the column of their ids. A bare list needs no header."""
    for number, row in enumerate(rows[:20]):
        names = ["".join(WORD.findall(cell)).lower() for cell in row]
        for wanted in ID_COLUMNS:
            if wanted in names:
                return number + 1, names.index(wanted)
    if all(len(row) <= 1 for row in rows):
        return 0, 0
    raise DropoutError(f"{path} has no column of sample ids. Name it `sample`.")
