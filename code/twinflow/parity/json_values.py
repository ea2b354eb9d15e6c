"""Compare two JSON documents value by value."""

import json
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from twinflow.dropout.counters import open_content
from twinflow.dropout.text import many
from twinflow.parity.explain import EXAMPLES_SHOWN, WIDTH
from twinflow.parity.model import FileResult
from twinflow.parity.numbers import LAST_DIGITS, Tolerance
from twinflow.parity.rules import Allowance

LARGEST = 64 * 1024 * 1024  # a document is parsed whole; a larger one is compared as lines

Key = tuple[str | int, ...]
Values = dict[Key, str | bytes]  # numbers as they were written, in bytes


def read_values(path: str) -> Values | None:
    """Each value by its path from the top, or None for a file that is not JSON."""
    with open_content(path) as stream:
        text = stream.read(LARGEST + 1)
    if len(text) > LARGEST:
        return None
    try:
        document = json.loads(
            text, parse_float=str.encode, parse_int=str.encode, object_pairs_hook=_unique_keys
        )
        return dict(_flatten(document, ()))
    except ValueError, RecursionError:
        return None


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) < len(pairs):
        raise ValueError("a repeated key would hide a value")
    return members


def _flatten(value: Any, key: Key) -> Iterator[tuple[Key, str | bytes]]:
    if isinstance(value, dict | list):
        yield key, "an object" if isinstance(value, dict) else "a list"
        for name, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flatten(member, (*key, name))
    else:
        yield key, value if isinstance(value, bytes) else json.dumps(value, ensure_ascii=False)


def compare_values(a: Values, b: Values, allowance: Allowance, result: FileResult) -> None:
    tolerance = Tolerance(allowance.tolerance, allowance.absolute_tolerance)
    for pattern in allowance.ignore_keys:
        size = len(a) + len(b)
        a, b = _without(a, pattern), _without(b, pattern)
        if len(a) + len(b) < size:
            result.forgive(f"Ignored the JSON key {pattern}")

    changed, only_digits = [], True
    for key in a | b:
        one, other = a.get(key, "nothing"), b.get(key, "nothing")
        if one == other:
            continue
        if isinstance(one, bytes) and isinstance(other, bytes):
            if tolerance.covers(one, other):
                result.forgive(f"Tolerated numbers within {tolerance}")
                continue
            only_digits &= LAST_DIGITS.covers(one, other)
        else:
            only_digits = False
        changed.append(f"key {'.'.join(map(str, key))}: A has {_show(one)}, B has {_show(other)}")

    if changed:
        what = "only last digits differ" if only_digits else "JSON differs"
        result.differs(f"{what}, in {many(len(changed), 'value')}", changed[:EXAMPLES_SHOWN])
    elif list(a) != list(b):
        if allowance.any_order:
            result.forgive("Allowed any order")
        else:
            result.differs("only the order of JSON keys differs")


def _without(values: Values, pattern: str) -> Values:
    names = pattern.split(".")

    def is_ignored(key: Key) -> bool:
        return len(key) >= len(names) and all(map(fnmatchcase, map(str, key), names, strict=False))

    return {key: value for key, value in values.items() if not is_ignored(key)}


def _show(value: str | bytes) -> str:
    return (value.decode() if isinstance(value, bytes) else value)[:WIDTH]
