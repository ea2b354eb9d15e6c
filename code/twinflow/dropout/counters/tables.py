"""Tell a table from prose, find its header, and count its rows."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice, takewhile
from typing import NamedTuple

from twinflow.dropout.counters.model import Filters, Tally
from twinflow.dropout.counters.streams import HEAD_SIZE, open_content, read_head, whole_lines

ROWS_TO_JUDGE_BY = 200
# Not float(): "nan" and "infinity" are also words.
NUMBER = re.compile(r"\s*[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?%?\s*")
MISSING = ("", ".", "NA", "NaN", "nan")
# Above a matrix whose columns are named by numbers, only the corner shows that it is a header.
CORNER = re.compile(r"(?i)(gene|sample|feature|transcript|otu|asv)?[ _]?(id|name)?")
BED_PREAMBLE = (b"#", b"track ", b"browser ")


class Layout(NamedTuple):
    separator: str
    columns: tuple[str, ...]
    rows_above: int  # the header, and any title: neither comments nor data


def layout_of(head: bytes, separators: str = "\t;,") -> Layout | None:
    """How the start of a file divides into columns, or None if it does not."""
    if head.lstrip().startswith((b"{", b"[")):  # JSON has commas too
        return None
    lines = [line.decode(errors="replace") for line in whole_lines(head)]
    lines = [line for line in lines if line.strip()]
    comments = list(takewhile(lambda line: line.startswith("#"), lines))
    body = [line for line in lines if not line.startswith("#")]
    for separator in separators:
        try:
            rows = list(islice(split_rows(body, separator), ROWS_TO_JUDGE_BY))
        except csv.Error:
            continue
        if len(head) == HEAD_SIZE and 1 < len(rows) < ROWS_TO_JUDGE_BY:
            rows.pop()  # a quoted cell may run on past the head
        commented = comments[-1].lstrip("# ").split(separator) if comments else []
        if layout := _layout(separator, rows, commented):
            return layout
    return None


def split_rows(lines: Iterable[str], separator: str) -> Iterable[list[str]]:
    """Rows that hold something. A quote is special in CSV, and a plain character in TSV."""
    if separator == "\t":
        rows: Iterable[list[str]] = (line.rstrip("\r\n").split("\t") for line in lines)
    else:
        rows = csv.reader(lines, delimiter=separator)
    return (row for row in rows if "".join(row).strip())


def _layout(separator: str, rows: list[list[str]], commented: list[str]) -> Layout | None:
    if not rows:
        is_header = len(commented) > 1 and _are_names(commented)
        return Layout(separator, tuple(commented), 0) if is_header else None

    titles = int(_has_title(rows))
    first, *rest = rows[titles:]
    if rest and len(first) == len(rest[0]) - 1 and _has_number_column(rest) and _are_names(first):
        first = ["", *first]  # R gives its column of row names no heading
    rows = [first, *rest]
    if len(first) < 2 or any(len(row) != len(first) for row in rest):
        return None
    if _is_prose(rows, separator):
        return None

    heads_numbers = any(
        cell not in MISSING and not NUMBER.fullmatch(cell) and _are_numbers(below)
        for cell, *below in zip(*rows, strict=True)
    )
    if heads_numbers or (len(first) > 2 and rest and rest[0][0] and CORNER.fullmatch(first[0])):
        return Layout(separator, tuple(first), titles + 1)
    if len(commented) == len(first):
        return Layout(separator, tuple(commented), titles)
    if _are_names(first) and not _has_number_column(rest):
        return Layout(separator, tuple(first), titles + 1)
    return Layout(separator, _numbered(len(first)), titles)


def _has_title(rows: list[list[str]]) -> bool:
    """One cell, above a header, above numbers."""
    is_one_cell = not any(rows[0][1:])
    return is_one_cell and len(rows) > 2 and _are_names(rows[1]) and _has_number_column(rows[2:])


def _is_prose(rows: list[list[str]], separator: str) -> bool:
    """Sentences may all hold the same number of commas, or all be indented by a tab."""
    if _has_number_column(rows[1:]):
        return False
    if sum(any(column) for column in zip(*rows, strict=True)) < 2:
        return True
    return separator != "\t" and all(any(cell[:1] == " " for cell in row[1:]) for row in rows)


def _are_names(cells: list[str]) -> bool:
    def is_name(cell: str) -> bool:
        is_sentence = " " in cell and cell.endswith((".", "!", "?", ",", ";"))
        return not (NUMBER.fullmatch(cell) or is_sentence or len(cell.split()) > 6)

    return all(map(is_name, cells))


def _are_numbers(cells: Iterable[str]) -> bool:
    known = [cell for cell in cells if cell not in MISSING]
    return bool(known) and all(map(NUMBER.fullmatch, known))


def _has_number_column(rows: list[list[str]]) -> bool:
    return any(map(_are_numbers, zip(*rows, strict=False)))


def _numbered(width: int) -> tuple[str, ...]:
    return tuple(str(number + 1) for number in range(width))


def count_table(path: str, _filters: Filters) -> Tally:
    layout = layout_of(read_head(path))
    assert layout, "only a recognised table is counted"
    with open_content(path) as stream:
        text = io.TextIOWrapper(stream, "utf-8", errors="replace")
        if layout.separator == "\t":
            rows = sum(1 for line in text if not (line.isspace() or line[0] == "#"))
        else:
            lines = (line for line in text if line[0] != "#")
            rows = sum(1 for _ in split_rows(lines, layout.separator))
    rows -= layout.rows_above
    return Tally(rows, rows, layout.columns)


def count_features(path: str, _filters: Filters) -> Tally:
    """BED, GFF and pileups, which have no header row."""
    rows = width = 0
    with open_content(path) as stream:
        for line in stream:
            if line.startswith(b"##FASTA"):  # a GFF may end with its sequences
                break
            if not (line.isspace() or line.startswith(BED_PREAMBLE)):
                rows += 1
                width = width or line.count(b"\t") + 1
    return Tally(rows, rows, _numbered(width))
