"""Match two streams of records, place by place and then regardless of place."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from itertools import zip_longest
from operator import itemgetter

from twinflow.parity.leftovers import A, B, Leftovers, Pair
from twinflow.parity.numbers import LAST_DIGITS, Tolerance, largest_gap
from twinflow.parity.records import Records

EXAMPLES_KEPT = 2000


def earliest(pairs: list[Pair]) -> list[Pair]:
    return sorted(pairs, key=lambda pair: (pair[0] or pair[1] or (0,))[0])[:EXAMPLES_KEPT]


@dataclass
class Mismatches:
    """Pairs of records that are not identical, by how far apart they are."""

    tolerated: int = 0
    last_digits: int = 0
    changed: int = 0
    only_a: int = 0
    only_b: int = 0
    largest_gap: float = 0  # among those that differ in their last digits
    examples: list[Pair] = field(default_factory=list)  # of the changed and the unmatched
    digit_examples: list[Pair] = field(default_factory=list)

    @property
    def real(self) -> int:
        return self.changed + max(self.only_a, self.only_b)

    @property
    def failing(self) -> int:
        return self.real + self.last_digits

    def note(self, pair: Pair, tolerance: Tolerance | None) -> None:
        a, b = pair
        examples = self.examples
        if not a:
            self.only_b += 1
        elif not b:
            self.only_a += 1
        elif a[1] == b[1]:
            return
        elif tolerance and tolerance.covers(a[1], b[1]):
            self.tolerated += 1
            return
        elif tolerance and LAST_DIGITS.covers(a[1], b[1]):
            self.last_digits += 1
            self.largest_gap = max(self.largest_gap, largest_gap(a[1], b[1]))
            examples = self.digit_examples
        else:
            self.changed += 1
        examples.append(pair)
        if len(examples) > 2 * EXAMPLES_KEPT:
            examples[:] = earliest(examples)


@dataclass
class Match:
    in_place: Mismatches = field(default_factory=Mismatches)
    any_order: Mismatches = field(default_factory=Mismatches)
    size_a: int = 0
    size_b: int = 0


def match(read: Callable[[str], Records], a: str, b: str, tolerance: Tolerance | None) -> Match:
    """A tolerance of None says that these records hold no numbers."""
    # Pairing records up is slow, and needless where only their order differs.
    is_shuffle = _fingerprint(read(a)) == _fingerprint(read(b))
    if is_shuffle and tolerance and not (tolerance.relative or tolerance.absolute):
        tolerance = None
    result = Match()
    with closing(Leftovers(has_numbers=tolerance is not None)) as leftovers:
        for one, other in zip_longest(read(a), read(b)):
            result.size_a += one is not None
            result.size_b += other is not None
            if one and other and one[1] == other[1]:
                continue
            result.in_place.note((one, other), tolerance)
            if not is_shuffle:
                leftovers.add(A, one)
                leftovers.add(B, other)
        if result.in_place.failing:
            for pair in leftovers.pairs():
                result.any_order.note(pair, tolerance)
    return result


def _fingerprint(records: Records) -> int:
    """The same for the same records in any order. Others share it once in 2**64 times."""
    return sum(map(hash, map(itemgetter(1), records)))
