"""Read a table as people save it: any of three separators, a title above the header, blank rows."""

import csv
import io
import re
from collections.abc import Callable

Row = tuple[int, list[str]]  # its number, as a spreadsheet counts, and its cells
ROWS_ABOVE_HEADER = 50


def plain_heading(cell: str) -> str:
    """`FASTQ 1` and `fastq_1` are the same heading."""
    return re.sub(r"[\W_]", "", cell.lower())


def read_rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows = enumerate(([cell.strip() for cell in cells] for cells in reader), 1)
    return [(number, cells) for number, cells in rows if any(cells)]


def from_header(text: str, is_header: Callable[[list[str]], bool]) -> list[Row]:
    """The header and the rows below it, if a separator reveals one. It is given plain headings."""
    found = [
        rows[index:]
        for rows in (read_rows(text, separator) for separator in ",;\t")
        for index, (_, cells) in enumerate(rows[:ROWS_ABOVE_HEADER])
        if is_header([plain_heading(cell) for cell in cells])
    ]
    # One cell alone may be a title, such as `Samples`, or a header read with the wrong separator.
    wide = [rows for rows in found if sum(map(bool, rows[0][1])) > 1]
    return min(wide or found, key=lambda rows: rows[0][0], default=[])
