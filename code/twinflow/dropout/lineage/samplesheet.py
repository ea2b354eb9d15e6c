"""Read anyone's samplesheet, loosely: a column of ids, and whichever cells are paths."""

import csv
import os
import posixpath
from collections import defaultdict

from twinflow.dropout import sheets, storage
from twinflow.dropout.errors import DropoutError
from twinflow.dropout.graph import Graph, real_path
from twinflow.dropout.model import Samples
from twinflow.dropout.names import WORD

ID_COLUMNS = ("sample", "sampleid", "samplename", "samples", "id", "name", "alias", "run")


def read_samplesheet(path: str, graph: Graph) -> Samples:
    """Of the files in a sample's rows, those that the run read are its input."""
    rows, column = _rows(path)
    roots = {root for task in graph.tasks for root in graph.roots[task]}
    by_name = defaultdict(list)
    for root in sorted(roots):
        by_name[posixpath.basename(root)].append(root)

    samples: Samples = {}
    for number, row in rows:
        if row[0].startswith("# ") or not any(map(WORD.search, row)):  # a comment, or a rule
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


def _rows(path: str) -> tuple[list[sheets.Row], int]:
    """The rows of samples, and the column of their ids. A bare list needs no header."""
    text = storage.read_text(path)
    if "\0" in text or "\ufffd" in text:
        raise DropoutError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.")
    try:
        rows = sheets.from_header(text, lambda headings: not set(headings).isdisjoint(ID_COLUMNS))
    except csv.Error as error:
        raise DropoutError(f"{path}: {error}") from None
    if rows:
        headings = [sheets.plain_heading(cell) for cell in rows[0][1]]
        return rows[1:], next(headings.index(name) for name in ID_COLUMNS if name in headings)
    rows = sheets.read_rows(text, max("\t,;", key=text.count))
    if any(any(cells[1:]) for _, cells in rows if not cells[0].startswith("# ")):
        raise DropoutError(f"{path} has no column of sample ids. Name it `sample`.")
    return rows, 0
