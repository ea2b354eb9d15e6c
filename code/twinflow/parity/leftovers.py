"""The records that one side has and the other lacks, kept on disk once there are many."""

import sqlite3
from collections.abc import Iterator
from hashlib import blake2b

from twinflow.parity.numbers import first_decimal, without_decimals
from twinflow.parity.records import Record

A, B = 0, 1
BYTES_IN_MEMORY = 32 * 1024 * 1024
BYTES_OF_BOOKKEEPING = 200  # for each record

Pair = tuple[Record | None, Record | None]


class Leftovers:
    def __init__(self, has_numbers: bool) -> None:
        self.has_numbers = has_numbers
        self.waiting: tuple[dict[bytes, list[int]], ...] = ({}, {})
        self.size = 0
        self.database = sqlite3.connect("")  # a temporary file
        self.database.execute("CREATE TABLE records (side, key, value, number, text)")

    def add(self, side: int, record: Record | None) -> None:
        """Most records meet their twin soon, and neither is kept."""
        if not record:
            return
        number, text = record
        cost = len(text) + BYTES_OF_BOOKKEEPING
        if twins := self.waiting[1 - side].get(text):
            twins.pop()
            self.size -= cost
            if not twins:
                del self.waiting[1 - side][text]
        else:
            self.waiting[side].setdefault(text, []).append(number)
            self.size += cost
            if self.size > BYTES_IN_MEMORY:
                self._spill()

    def _spill(self) -> None:
        rows = (
            (side, *self._sort_key(text), number, text)
            for side, records in enumerate(self.waiting)
            for text, numbers in records.items()
            for number in numbers
        )
        self.database.executemany("INSERT INTO records VALUES (?, ?, ?, ?, ?)", rows)
        self.waiting, self.size = ({}, {}), 0

    def _sort_key(self, text: bytes) -> tuple[bytes, float]:
        # Hashed, so that sorting does not hold each record twice.
        key = blake2b(without_decimals(text) if self.has_numbers else text, digest_size=16)
        return key.digest(), first_decimal(text) if self.has_numbers else 0

    def pairs(self) -> Iterator[Pair]:
        """Records that are alike but for their decimals, side by side, and the rest alone."""
        self._spill()
        query = "SELECT key, number, text FROM records WHERE side = ? ORDER BY key, value, text"
        rows_a, rows_b = (self.database.execute(query, (side,)) for side in (A, B))
        a, b = next(rows_a, None), next(rows_b, None)
        while a or b:
            takes_a = a and (not b or a[0] <= b[0])
            takes_b = b and (not a or b[0] <= a[0])
            yield (a[1:] if a and takes_a else None), (b[1:] if b and takes_b else None)
            a = next(rows_a, None) if takes_a else a
            b = next(rows_b, None) if takes_b else b

    def close(self) -> None:
        self.database.close()
