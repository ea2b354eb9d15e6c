"""Put a mismatch into words."""

from collections import Counter
from itertools import zip_longest

from twinflow.dropout.counters.tables import split_rows
from twinflow.dropout.names import common_start
from twinflow.dropout.text import many
from twinflow.parity.leftovers import A, B, Pair
from twinflow.parity.matching import EXAMPLES_KEPT, Match, earliest
from twinflow.parity.numbers import LAST_DIGITS, sorted_numbers, without_decimals
from twinflow.parity.records import Record, Shape

EXAMPLES_SHOWN = 3
WIDTH = 100


def explain(match: Match, shape: Shape, any_order: bool) -> tuple[str, list[str]]:
    """A summary, and the first few differences."""
    noun, in_place, unordered = shape.noun, match.in_place, match.any_order
    is_aligned = match.size_a == match.size_b and in_place.real <= unordered.real
    found = in_place if is_aligned and in_place.failing <= unordered.failing else unordered
    total = many(max(match.size_a, match.size_b), noun)
    digits = f"{found.last_digits:,} of {total}, by at most {found.largest_gap:.1e} of the value"

    if not found.failing:
        moved = f"{in_place.failing:,} of {total} are in another place"
        return f"only {noun} order differs: {moved}", _show(in_place.examples[:1], shape, True)
    if not found.real:
        what = "last digits" if found is in_place or any_order else f"{noun} order and last digits"
        return f"only {what} differ: {digits}", _show(earliest(found.digit_examples), shape, False)

    summary = f"{found.real:,} of {total} {'differs' if found.real == 1 else 'differ'}"
    if match.size_a != match.size_b:
        summary += f" (A has {match.size_a:,}, B has {match.size_b:,})"
    examples = earliest(found.examples)
    swapped = _swapped(examples, shape)
    in_swaps = {(side, pair[side]) for pair in swapped for side in (A, B)}
    others = [p for p in examples if (A, p[A]) not in in_swaps and (B, p[B]) not in in_swaps]
    details = _show(_join_by_name(others, shape), shape, False)
    if swapped:
        least = "at least " if len(examples) == EXAMPLES_KEPT else ""
        details.append(
            f"{least}{len(swapped):,} of them hold the same values, but in other columns:"
        )
        details += [f"  {_whole(side, swapped[0][side], shape)}" for side in (A, B)]
    elif found is unordered and not any_order and in_place.examples:
        first = next(record[0] for record in in_place.examples[0] if record)
        details.append(f"read in order, the files first part at {noun} {first:,}")
    if found.last_digits:
        details.append(f"besides, last digits differ in {digits}")
    return summary, details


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


def _swapped(pairs: list[Pair], shape: Shape) -> list[tuple[Record, Record]]:
    """Rows of A and B with the same cells in another order, such as a pair named the other way."""

    def cells(record: Record) -> list[str]:
        return _cells(without_decimals(record[1]), shape)

    if shape.noun != "row":
        return []
    rows_b = {tuple(sorted(cells(b))): b for _, b in pairs if b}
    twins = [(a, rows_b.pop(tuple(sorted(cells(a))), None)) for a, _ in pairs if a]
    return [
        (a, b)
        for a, b in twins
        if b and cells(a) != cells(b) and LAST_DIGITS.covers(*map(sorted_numbers, (a[1], b[1])))
    ]


def _show(pairs: list[Pair], shape: Shape, whole: bool) -> list[str]:
    lines = []
    for a, b in pairs[:EXAMPLES_SHOWN]:
        if a and b:
            lines += _show_change(a, b, shape, whole)
        elif record := a or b:
            lines.append(f"no match for {_whole(A if a else B, record, shape)}")
    return lines


def _whole(side: int, record: Record, shape: Shape) -> str:
    text = " | ".join(_cells(record[1], shape))
    return f"{shape.noun} {record[0]:,} of {'AB'[side]}: {_quote(text)}"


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
        alike = len(common_start([a, b]))
        if alike > WIDTH - 20:
            a, b = "..." + a[alike - 20 :], "..." + b[alike - 20 :]
    return f"A has {_quote(a)}, B has {_quote(b)}"


def _quote(text: str | None) -> str:
    if text is None:
        return "nothing"
    return repr(text if len(text) <= WIDTH else text[:WIDTH] + "...")
