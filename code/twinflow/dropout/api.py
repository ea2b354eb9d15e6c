"""The four tables as pandas DataFrames.

>>> from twinflow.dropout import api
>>> tables = api.report("path/to/run")
>>> tables.retention.query("status != 'retained'")
"""

import os
from typing import NamedTuple

import pandas as pd

from twinflow.dropout.analysis.tables import Results, Table
from twinflow.dropout.examine import examine
from twinflow.dropout.records.count import make_record
from twinflow.dropout.records.store import read_records
from twinflow.dropout.schema import Record

PathLike = str | os.PathLike[str]
WHOLE_NUMBERS = ("count", "records", "n_samples", "min", "max", "zero_samples")
FRACTIONS = ("mean", "median", "median_retained_pct", "retained_pct")


class Tables(NamedTuple):
    """An unknown count is <NA>, never 0."""

    counts_long: pd.DataFrame
    counts_wide: pd.DataFrame
    attrition: pd.DataFrame
    retention: pd.DataFrame


def report(
    run_dir: PathLike = ".",
    *,
    trace: PathLike | None = None,
    samples: PathLike | None = None,
    engine: str | None = None,
) -> Tables:
    """What `dropout report` would write. Nothing is written."""
    trace, samples = (os.fspath(path) if path else None for path in (trace, samples))
    plans = examine(os.fspath(run_dir), trace, samples, engine).plans
    return _frames([make_record(plan) for plan in plans])


def load(outdir: PathLike = "dropout") -> Tables:
    """The tables of a folder that `dropout report` or a tracked pipeline wrote."""
    return _frames(read_records(os.fspath(outdir)))


def _frames(records: list[Record]) -> Tables:
    tables = Results(records).tables
    return Tables(**{name: _frame(table, name == "counts_wide") for name, table in tables.items()})


def _frame(table: Table, columns_are_steps: bool) -> pd.DataFrame:
    header, *rows = table
    types = {name: "Float64" if name in FRACTIONS else "string" for name in header}
    types |= {name: "Int64" for name in header[1:] if columns_are_steps or name in WHOLE_NUMBERS}
    return pd.DataFrame(rows, columns=header, dtype=object).astype(types)
