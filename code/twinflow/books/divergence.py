"""Jensen-Shannon divergence between the books of two blocks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twinflow.books.tables import PAIR_COLUMNS, format_value, read_counts, write_table


class Book(NamedTuple):
    words: NDArray[np.int64]  # positions in the vocabulary of the whole task
    counts: NDArray[np.int64]
    total: int


def jsd_divergence(
    output: str, books1: list[str], counts1: list[str], books2: list[str], counts2: list[str]
) -> None:
    """Write each pair once, the earlier name first. A book with no words has no pairs."""
    vocabulary: dict[str, int] = {}
    books = {}
    for name, path in dict(zip(books1 + books2, counts1 + counts2, strict=True)).items():
        if counts := read_counts(path):
            words = [vocabulary.setdefault(word, len(vocabulary)) for word in counts]
            books[name] = Book(np.array(words), np.array([*counts.values()]), sum(counts.values()))

    rows = []
    for name1 in filter(books.__contains__, books1):
        first = books[name1]
        first_counts = np.zeros(len(vocabulary), dtype=np.int64)
        first_counts[first.words] = first.counts
        for name2 in filter(books.__contains__, books2):
            if name1.split("/") <= name2.split("/"):
                second = books[name2]
                jsd = divergence(first_counts[second.words], first.total, second)
                rows.append([*name1.split("/"), *name2.split("/"), format_value(jsd)])
    write_table(output, PAIR_COLUMNS, rows)


def divergence(first_counts: NDArray[np.int64], first_total: int, second: Book) -> float:
    """In nats, given how often the first book uses each word of the second.

    The sum runs in the order of the second book's table, whatever else is in the block. That is
    why every block size gives the same digits.
    """
    shared = np.flatnonzero(first_counts)
    counts_p, counts_q = first_counts[shared], second.counts[shared]
    p, q = counts_p / first_total, counts_q / second.total
    middle = (p + q) / 2
    in_both = np.sum(p * np.log(p / middle) + q * np.log(q / middle))
    # A word that only one book uses adds its share times ln 2, so those need no logarithms.
    only_p = (first_total - counts_p.sum()) / first_total
    only_q = (second.total - counts_q.sum()) / second.total
    return max(0.0, float(in_both + (only_p + only_q) * np.log(2)) / 2)
