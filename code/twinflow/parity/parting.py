"""Use the tracker's tables, where both runs have them, to find the step at which they part."""

import csv
import io
import posixpath

from twinflow.dropout import storage
from twinflow.parity.model import Parting

COUNTS = "counts_long.tsv"


def find_parting(name: str, a: str, b: str) -> Parting | None:
    try:
        counts_a, counts_b = _read_counts(a), _read_counts(b)
    except OSError, KeyError, csv.Error:  # some other table of that name
        return None
    for step in counts_a | counts_b:  # the table gives each sample's steps in order
        at_a, at_b = counts_a.get(step, {}), counts_b.get(step, {})
        samples = {
            sample: (at_a.get(sample, "no such row"), at_b.get(sample, "no such row"))
            for sample in at_a | at_b
            if at_a.get(sample) != at_b.get(sample)
        }
        if samples:
            return Parting(posixpath.dirname(name), step, samples)
    return None


def _read_counts(path: str) -> dict[str, dict[str, str]]:
    steps: dict[str, dict[str, str]] = {}
    for row in csv.DictReader(io.StringIO(storage.read_text(path)), delimiter="\t"):
        found = f"{row['count']} {row['unit']}" if row["count"] else row["state"]
        if row["records"] not in ("", row["count"]):
            found += f" in {row['records']} records"
        steps.setdefault(row["step"], {})[row["sample"]] = found
    return steps
