"""Put a mismatch into words."""

import os
from collections import Counter
from itertools import zip_longest

from twinflow.dropout.counters.tables import split_rows
from twinflow.parity.leftovers import Pair
from twinflow.parity.matching import Match, Mismatches
from twinflow.parity.model import plural
from twinflow.parity.numbers import LAST_DIGITS, without_decimals
from twinflow.parity.records import Record, Shape

EXAMPLES_SHOWN = 3
WIDTH = 100


def explain(match: Match, shape: Shape, any_order: bool) -> tuple[str, list[str]]:
    """A summary, and the first few differences."""
    noun, in_place, unordered = shape.noun, match.in_place, match.any_order
    is_aligned = match.size_a == match.size_b and in_place.real <= unordered.real
    found = in_place if is_aligned and in_place.failing <= unordered.failing else unordered
    total = plural(max(match.size_a, match.size_b), noun)
    digits = f"{found.last_digits:,} of {total}, by at most {found.largest_gap:.1e} of the value"

    if not found.failing:
        moved = f"{in_place.failing:,} of {total} are in another place"
        return f"only {noun} order differs: {moved}", _show(in_place.examples[:1], shape, True)
    if not found.real:
        what = "last digits" if found is in_place or any_order else f"{noun} order and last digits"
        return f"only {what} differ: {digits}", _show(found.digit_examples, shape, False)

    summary = f"{found.real:,} of {total} {'differs' if found.real == 1 else 'differ'}"
    if match.size_a != match.size_b:
        summary += f" (A has {match.size_a:,}, B has {match.size_b:,})"
    if found is in_place:
        details = _show(found.examples, shape, False)
    else:
        details = _show_unordered(found, in_place, shape, any_order)
    if swapped := _count_swapped(found.examples, shape):
        details.append(f"{swapped:,} of these hold the same values, but in other columns")
    if found.last_digits:
        details.append(f"besides, last digits differ in {digits}")
    return summary, details


def _show_unordered(
    found: Mismatches, in_place: Mismatches, shape: Shape, any_order: bool
) -> list[str]:
    pairs = sorted(found.examples, key=lambda pair: min(record[0] for record in pair if record))
    details = _show(_join_by_name(pairs, shape), shape, False)
    if not any_order and (first := next(iter(in_place.examples), None)):
        number = next(record[0] for record in first if record)
        details.append(f"read in order, the files first part at {shape.noun} {number:,}")
    return details


def _join_by_name(pairs: list[Pair], shape: Shape) -> list[Pair]:
    """Two lone records with a first cell that no other has are one record, changed."""
    if not shape.separator and shape.noun != "record":
        return pairs
    lone_a = [(_cells(a[1], shape)[0], a) for a, b in pairs if a and not b]
    lone_b = [(_cells(b[1], shape)[0], b) for a, b in pairs if b and not a]
    names_a, names_b = (Counter(name for name, _ in lone) for lone in (lone_a, lone_b))
    twins = {name: b for name, b in lone_b if names_a[name] == names_b[name] == 1}
    twin_of = {a: twins[name] for name, a in lone_a if name in twins}
    taken = set(twins.values())
    return [(a, b or twin_of.get(a)) if a else (a, b) for a, b in pairs if a or b not in taken]


def _count_swapped(pairs: list[Pair], shape: Shape) -> int:
    def contents(record: Record) -> tuple[str, ...]:
        return tuple(_cells(without_decimals(record[1]), shape))

    if shape.noun != "row":
        return 0
    rows_a, rows_b = ({contents(r) for pair in pairs if (r := pair[side])} for side in (0, 1))
    bags_a = Counter(tuple(sorted(row)) for row in rows_a - rows_b)
    bags_b = Counter(tuple(sorted(row)) for row in rows_b - rows_a)
    return (bags_a & bags_b).total()


def _show(pairs: list[Pair], shape: Shape, whole: bool) -> list[str]:
    lines = []
    for a, b in pairs[:EXAMPLES_SHOWN]:
        if a and b:
            lines += _show_change(a, b, shape, whole)
        for side, record in (("A", a), ("B", b)):
            if record and not (a and b):
                text = _quote(_text(record[1]).removesuffix("\n"))
                lines.append(f"{shape.noun} {record[0]:,} of {side} has no match: {text}")
    return lines


def _show_change(a: Record, b: Record, shape: Shape, whole: bool) -> list[str]:
    place = f"{shape.noun} {a[0]:,}" + (f" (in B, {b[0]:,})" if a[0] != b[0] else "")
    cells_a, cells_b = _cells(a[1], shape), _cells(b[1], shape)
    changes = [
        (index, one, other)
        for index, (one, other) in enumerate(zip_longest(cells_a, cells_b))
        if one != other
    ]
    if whole or not changes or max(len(cells_a), len(cells_b)) == 1:
        return [f"{place}: {contrast(_text(a[1]), _text(b[1]))}"]
    if shape.noun == "record":
        name = cells_a[:2] if shape.format in ("vcf", "bcf") else cells_a[:1]
        place += f" ({':'.join(name)[:WIDTH]})"
    # What really changed comes before what changed in its last digits.
    changes.sort(key=lambda change: LAST_DIGITS.covers(*(str(c).encode() for c in change[1:])))
    return [
        f"{place}, {_column(index, shape)}: {contrast(one, other)}"
        for index, one, other in changes[:EXAMPLES_SHOWN]
    ]


def _column(index: int, shape: Shape) -> str:
    if not shape.separator:
        return f"its line {index + 1}"
    return f"column {shape.columns[index].strip() if index < len(shape.columns) else index + 1}"


def _cells(record: bytes, shape: Shape) -> list[str]:
    text = _text(record)
    if not shape.separator:
        return text.splitlines() or [""]
    return next(iter(split_rows([text], shape.separator.decode())), [text])


def _text(record: bytes) -> str:
    return record.decode(errors="backslashreplace")


def contrast(a: str | None, b: str | None) -> str:
    """Both values; of long ones, the part where they first differ."""
    if a is not None and b is not None:
        if a.endswith("\n") and b.endswith("\n"):
            a, b = a[:-1], b[:-1]
        alike = len(os.path.commonprefix([a, b]))
        if alike > WIDTH - 20:
            a, b = "..." + a[alike - 20 :], "..." + b[alike - 20 :]
    return f"A has {_quote(a)}, B has {_quote(b)}"


def _quote(text: str | None) -> str:
    if text is None:
        return "nothing"
    return repr(text if len(text) <= WIDTH else text[:WIDTH] + "...")
