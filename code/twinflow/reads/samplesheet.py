"""Read a samplesheet as people save it, and report every problem by row and column."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from twinflow.dropout.sheets import from_header, plain_heading
from twinflow.errors import UserError
from twinflow.reads.files import FASTQ, what_is_wrong_with

MOST_BYTES = 20_000_000
MOST_ROWS = 20_000
COLUMNS = {"sample": "sample", "fastq1": "fastq_1", "fastq2": "fastq_2"}
SAMPLE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}")  # it names a folder
RESERVED_IDS = {"dropout", "multiqc_report.html"}
FASTQ_NAME = re.compile(r"\.f(ast)?q(\.gz)?$", re.IGNORECASE)


def read_samplesheet(sheet: Path, problems: list[str]) -> dict[str, list[list[Path]]]:
    """Each sample's lanes, one for each of its rows. A lane has one file, or two for pairs."""
    try:
        rows = list(read_rows(sheet))
    except (UserError, csv.Error) as error:
        problems.append(f"samplesheet: {sheet}: {error}")
        return {}
    if not 0 < len(rows) <= MOST_ROWS:
        problems.append(f"samplesheet: {sheet} has {len(rows):,} rows; it needs 1 to {MOST_ROWS:,}")
        return {}

    samples: dict[str, list[list[Path]]] = {}
    spellings: dict[str, str] = {}
    used: dict[Path, str] = {}
    for number, row in rows:
        sample, lane, faults = row["sample"], [], {}
        if not SAMPLE_ID.fullmatch(sample):
            faults["sample"] = (
                f"{sample!r} is not a usable id: take up to 100 of A-Z, a-z, 0-9 and _ . -, "
                "starting with a letter or digit"
            )
        elif sample.lower() in RESERVED_IDS:
            faults["sample"] = f"{sample!r} is the name of one of the results"
        elif (other := spellings.setdefault(sample.lower(), sample)) != sample:
            faults["sample"] = f"{sample!r} and {other!r} differ only in case"

        for column in ["fastq_1", "fastq_2"] if row["fastq_2"] else ["fastq_1"]:
            file = sheet.parent / Path(row[column])
            lane.append(file)
            if fault := what_is_wrong_with(file, FASTQ) if row[column] else "it is empty":
                faults[column] = fault
            elif file.resolve() in used:
                faults[column] = f"{row[column]} is also in {used[file.resolve()]}"
            else:
                used[file.resolve()] = f"row {number}, column {column}"

        lanes = samples.setdefault(sample, [])
        if lanes and len(lanes[0]) != len(lane):
            faults.setdefault("fastq_2", f"{sample!r} has both paired and single-end rows")
        lanes.append(lane)
        problems += [f"samplesheet row {number}, column {c}: {f}" for c, f in faults.items()]
    return samples


def read_rows(sheet: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows below the header, numbered as a spreadsheet numbers them."""
    rows = from_header(read_text(sheet), lambda headings: {"sample", "fastq1"} <= {*headings})
    if not rows:
        raise UserError("no row names the columns sample and fastq_1, between commas, ; or tabs")
    header = [COLUMNS.get(plain_heading(cell), cell) for cell in rows[0][1]]
    for column in COLUMNS.values():
        if header.count(column) > 1:
            raise UserError(f"two columns are named {column}")
    for number, cells in rows[1:]:
        if cells[0].startswith("#"):
            continue
        if any(cells[len(header) :]):
            raise UserError(f"row {number} has more cells than the header")
        row = dict.fromkeys(COLUMNS.values(), "") | dict(zip(header, cells, strict=False))
        # Mates under a misspelt heading must not pass for an extra column.
        if "fastq_2" not in header:
            for column, cell in row.items():
                if column not in COLUMNS.values() and FASTQ_NAME.search(cell):
                    raise UserError(f"column {column!r} lists FASTQ files; should it be fastq_2?")
        yield number, row


def read_text(sheet: Path) -> str:
    try:
        if sheet.stat().st_size > MOST_BYTES:
            raise UserError(f"it is past the limit of {MOST_BYTES // 10**6} MB")
        return sheet.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UserError('it is not UTF-8 text; save it as "CSV UTF-8"') from None
    except OSError as error:
        raise UserError(error.strerror) from None
