"""Judge two pieces of text that may differ only in their numbers."""

import math
import re
from typing import NamedTuple

# Standing alone: not the 1 of "sample1", "s-1" or "1.2.3", and not 007, which is a name.
NUMBER = re.compile(
    rb"(?<![\w.+-])([-+]?(?:(?:0|[1-9]\d*)(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?)(?!\w|\.\w|-)"
)
NUMBER_BYTES = b"0123456789.eE+-"


class Tolerance(NamedTuple):
    relative: float
    absolute: float
    whole_numbers: bool = True  # False where they are positions and flags

    def covers(self, a: bytes, b: bytes) -> bool:
        if not (self.relative or self.absolute):
            return a == b
        if a.translate(None, NUMBER_BYTES) != b.translate(None, NUMBER_BYTES):
            return False  # the same answer as below, many times sooner
        pieces_a, pieces_b = NUMBER.split(a), NUMBER.split(b)
        if pieces_a[::2] != pieces_b[::2]:
            return False
        return all(map(self._is_close, pieces_a[1::2], pieces_b[1::2], strict=True))

    def _is_close(self, a: bytes, b: bytes) -> bool:
        if a == b:
            return True
        if _is_whole(a) and _is_whole(b) and not self.whole_numbers:
            return False
        x, y = float(a), float(b)
        return math.isfinite(x) and math.isclose(x, y, rel_tol=self.relative, abs_tol=self.absolute)

    def __str__(self) -> str:
        limits = {"relative": self.relative, "absolute": self.absolute}
        return " or ".join(f"{limit:g} {name}" for name, limit in limits.items() if limit)


EXACT = Tolerance(0, 0)
# Only ever used to explain a difference, never to pass one.
LAST_DIGITS = Tolerance(1e-5, 1e-14, whole_numbers=False)


def _is_whole(number: bytes) -> bool:
    return number.lstrip(b"+-").isdigit()


def largest_gap(a: bytes, b: bytes) -> float:
    """The largest relative difference between numbers in the same place."""
    pairs = zip(map(float, NUMBER.findall(a)), map(float, NUMBER.findall(b)), strict=False)
    return max((abs(x - y) / max(abs(x), abs(y)) for x, y in pairs if x != y), default=0)


def without_decimals(text: bytes) -> bytes:
    """What stays the same when only measurements move."""
    return NUMBER.sub(lambda match: match[0] if _is_whole(match[0]) else b"#", text)


def sorted_numbers(text: bytes) -> bytes:
    return b" ".join(sorted(NUMBER.findall(text), key=float))


def first_decimal(text: bytes) -> float:
    return next((float(number) for number in NUMBER.findall(text) if not _is_whole(number)), 0)
