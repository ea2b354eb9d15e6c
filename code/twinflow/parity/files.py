"""Compare two files: as bytes, then through their packaging, then record by record."""

from itertools import zip_longest
from typing import BinaryIO

from twinflow.dropout import storage
from twinflow.dropout.counters import open_content, registry
from twinflow.dropout.counters.files import describe
from twinflow.dropout.counters.streams import BLOCK_SIZE, check_complete, chunks, read_head
from twinflow.dropout.names import common_start
from twinflow.parity import json_values, records
from twinflow.parity.explain import explain
from twinflow.parity.matching import match
from twinflow.parity.model import FileResult
from twinflow.parity.numbers import EXACT, Tolerance
from twinflow.parity.records import Records, Shape
from twinflow.parity.rules import Allowance

PACKED = ("bam", "cram", "bcf", "binary")


def compare_files(a: str, b: str, allowance: Allowance, result: FileResult) -> None:
    try:
        if storage.is_pipe(a) or storage.is_pipe(b):
            raise OSError("it is a pipe or a device")
        with storage.open_binary(a) as one, storage.open_binary(b) as other:
            if _first_difference(one, other) is None:
                return
    except OSError as error:
        result.verdict, result.summary = "error", f"cannot be read: {describe(error)}"
        return
    try:
        _compare_contents(a, b, allowance, result)
    except Exception as error:  # each library has errors of its own for a damaged file
        _blame(a, b, error, result)


def _blame(a: str, b: str, error: Exception, result: FileResult) -> None:
    for side, path in (("A", a), ("B", b)):
        try:
            check_complete(path)
            with open_content(path) as stream:
                sum(map(len, chunks(stream)))
        except Exception as damage:
            result.differs(f"the copy in {side} is damaged: {describe(damage)}")
            return
    result.verdict = "error"
    result.summary = f"the bytes differ, and cannot be read as records: {describe(error)}"
    if read_head(a).startswith(b"CRAM"):
        result.details.append("a CRAM needs its reference on this disk, at its UR or in REF_CACHE")


def _first_difference(a: BinaryIO, b: BinaryIO) -> int | None:
    for index, (one, other) in enumerate(zip_longest(chunks(a), chunks(b), fillvalue=b"")):
        if one != other:
            return index * BLOCK_SIZE + len(common_start([one, other]))
    return None


def _compare_contents(a: str, b: str, allowance: Allowance, result: FileResult) -> None:
    check_complete(a)
    check_complete(b)
    with (
        open_content(a, keep_byte_order_mark=True) as one,
        open_content(b, keep_byte_order_mark=True) as other,
    ):
        offset = _first_difference(one, other)
    if offset is None:
        result.forgive("Looked through compression")
        return

    head_a, head_b = read_head(a), read_head(b)
    format, format_b = registry.by_content(head_a).name, registry.by_content(head_b).name
    if not head_a or not head_b:
        format = format_b = format if head_a else format_b
    if format in PACKED and not (head_a and head_b):
        result.differs(f"the copy in {'B' if head_a else 'A'} is empty")
    elif format != format_b and (format in PACKED or format_b in PACKED):
        result.differs(f"A is {format}, B is {format_b}")
    elif format == "binary":
        sizes = f"A has {storage.size(a):,} bytes, B has {storage.size(b):,}"
        result.differs(f"differs from byte {offset + 1:,} on ({sizes})")
    elif not (head_a.lstrip().startswith((b"{", b"[")) and _compare_json(a, b, allowance, result)):
        _compare_records(a, b, Shape(a, format), allowance, result)


def _compare_json(a: str, b: str, allowance: Allowance, result: FileResult) -> bool:
    """Whether that settled it. Layout counts too, unless a rule needs the values alone."""
    by_value = bool(allowance.ignore_keys or allowance.any_order)
    if allowance.ignore_lines and not by_value:
        return False
    values_a, values_b = json_values.read_values(a), json_values.read_values(b)
    if values_a is None or values_b is None:
        return False
    json_values.compare_values(values_a, values_b, allowance, result)
    if by_value and not result.forgiven and result.verdict == "same":
        return False  # no rule explains why the bytes differ
    return by_value or result.verdict == "different"


def _compare_records(
    a: str, b: str, shape: Shape, allowance: Allowance, result: FileResult
) -> None:
    provenance = records.provenance_of(shape.format)
    numbers = Tolerance(allowance.tolerance, allowance.absolute_tolerance, not provenance)
    tolerance = None if shape.format in ("fastq", "fasta") else numbers

    def kept(stream: Records) -> Records:
        return _without_lines(stream, allowance, result) if allowance.ignore_lines else stream

    def header(path: str) -> Records:
        for number, line in kept(shape.header(path)):
            if provenance and provenance.search(line):
                result.forgive("Looked through command lines, dates and paths in a header")
                line = provenance.sub(b"", line)
            if line:
                yield number, line

    headers = match(header, a, b, EXACT)
    if headers.in_place.failing:
        _, details = explain(headers, Shape(a, "text"), any_order=False)
        result.differs("the header differs", [f"header {line}" for line in details])
    if shape.format in records.MAGIC_SIZE and _have_same_body(a, b, shape.format):
        return

    body = match(lambda path: kept(shape.body(path)), a, b, tolerance)
    is_reordered = allowance.any_order and body.in_place.failing > 0
    found = body.any_order if is_reordered else body.in_place
    if found.failing:
        result.differs(*explain(body, shape, allowance.any_order))
    if is_reordered and body.any_order.failing < body.in_place.failing:
        result.forgive("Allowed any order")
    if found.tolerated:
        result.forgive(f"Tolerated numbers within {tolerance}")

    if result.verdict == "same":
        rule_explains_it = is_reordered or found.tolerated or allowance.ignore_lines
        if shape.format in records.MAGIC_SIZE and not rule_explains_it:
            result.differs("records print alike, but a float's last bits or a tag's type differ")
        elif not (body.size_a or headers.size_a) and allowance.ignore_lines:
            result.verdict = "ignored"
        elif shape.format == "cram":
            result.forgive("Looked through compression")


def _have_same_body(a: str, b: str, format: str) -> bool:
    with open_content(a) as one, open_content(b) as other:
        records.skip_binary_header(one, format)
        records.skip_binary_header(other, format)
        return _first_difference(one, other) is None


def _without_lines(stream: Records, allowance: Allowance, result: FileResult) -> Records:
    def is_kept(line: bytes) -> bool:
        text = line.decode(errors="replace").rstrip("\r\n")
        pattern = next((each for each in allowance.ignore_lines if each.search(text)), None)
        if pattern:
            result.forgive(f"Ignored lines that match {pattern.pattern}")
        return not pattern

    for number, record in stream:
        if rest := b"".join(line for line in record.splitlines(keepends=True) if is_kept(line)):
            yield number, rest
