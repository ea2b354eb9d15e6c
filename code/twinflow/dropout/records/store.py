"""Keep the records in a `dropout/` folder: one JSON file a sample, and none that is stale."""

import json
import os
from contextlib import suppress
lazy import hashlib

from twinflow.dropout.errors import DropoutError
from twinflow.dropout.schema import SCHEMA_VERSION, Record

SAFE = frozenset(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-")
LONGEST_NAME = 200


def file_stem(sample: str) -> str:
    """`a/b` becomes `a+2Fb`: safe in any path, and no two ids share one. Slurm would expand a %."""
    stem = "".join(chr(byte) if byte in SAFE else f"+{byte:02X}" for byte in sample.encode())
    if len(stem) <= LONGEST_NAME:
        return stem
    return stem[: LONGEST_NAME - 17] + "-" + hashlib.sha256(stem.encode()).hexdigest()[:16]


def record_path(outdir: str, sample: str) -> str:
    return os.path.join(outdir, "samples", file_stem(sample) + ".json")


def write_if_changed(path: str, text: str) -> None:
    """An unchanged file keeps its time, so that Snakemake repeats nothing for it."""
    try:
        with open(path, encoding="utf-8", newline="") as old:
            if old.read() == text:
                return
    except FileNotFoundError:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    with open(path, "w", encoding="utf-8", newline="") as new:
        new.write(text)


def write_record(path: str, record: Record) -> None:
    """A line a step. Python's indenting encoder would take as long as counting small files."""
    write_if_changed(path, json.dumps(record).replace('{"step": ', '\n {"step": ') + "\n")


def read_record(path: str) -> Record:
    try:
        with open(path, "rb") as stream:
            record: Record = json.load(stream)
        version = record["schema_version"]
    except ValueError, KeyError, TypeError:
        raise DropoutError(f"{path} is damaged, or is no record of `dropout track`") from None
    if version != SCHEMA_VERSION:
        raise DropoutError(f"{path} has schema version {version}; this is {SCHEMA_VERSION}")
    return record


def read_records(outdir: str) -> list[Record]:
    records = [record for path in _files_in(outdir) if (record := _own_record(outdir, path))]
    if not records:
        raise DropoutError(
            f"no records in {outdir}/samples: run `dropout report`, or give --outdir"
        )
    return records


def publish_records(outdir: str, records: list[Record]) -> None:
    paths = {record_path(outdir, record["sample"]): record for record in records}
    for path, record in paths.items():
        write_record(path, record)
    for path in _files_in(outdir):
        with suppress(DropoutError, OSError):  # what we cannot read, we do not remove
            if path not in paths and _own_record(outdir, path):
                os.remove(path)


def _files_in(outdir: str) -> list[str]:
    folder = os.path.join(outdir, "samples")
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return [os.path.join(folder, name) for name in names if name.endswith(".json")]


def _own_record(outdir: str, path: str) -> Record | None:
    """None for a file of the user's, such as their notes or a renamed copy."""
    with open(path, "rb") as stream:
        if b'"schema_version"' not in stream.read():
            return None
    record = read_record(path)
    return record if path == record_path(outdir, record.get("sample", "")) else None
