"""Describe one book's vocabulary."""

from itertools import accumulate
from math import fsum, log

from twinflow.books.tables import format_value, read_counts, write_table

COLUMNS = [
    "vocab_size",
    "vocab_size_GT1",
    "vocab_size_L90",
    "longest_word",
    "most_common_word",
    "entropy",
    "min_word_length",
    "max_word_length",
    "median_word_length",
    "mean_word_length",
    "var_word_length",
]


def basic_stats(counts_file: str, output: str) -> None:
    """Write one row, or none for a book with no words."""
    rows = []
    if counts := read_counts(counts_file):
        stats = vocabulary_stats(counts) | length_stats(counts)
        rows.append([format_value(stats[column]) for column in COLUMNS])
    write_table(output, COLUMNS, rows)


def vocabulary_stats(counts: dict[str, int]) -> dict[str, object]:
    total = sum(counts.values())
    # Added up as floats, as in the tutorial whose figures we reproduce. Exact fractions would
    # differ by one word for Macbeth, whose running share is at one point 90% precisely.
    running_shares = accumulate(count / total for count in counts.values())
    return {
        "vocab_size": len(counts),
        "vocab_size_GT1": sum(count > 1 for count in counts.values()),
        "vocab_size_L90": 1 + sum(share <= 0.9 for share in running_shares),
        "longest_word": min(counts, key=lambda word: (-len(word), word)),
        "most_common_word": next(iter(counts)),
        "entropy": fsum(count * log(total / count) for count in counts.values()) / total,
    }


def length_stats(counts: dict[str, int]) -> dict[str, object]:
    """Over every word of the text, so a common word weighs more than a rare one."""
    words_of_length: dict[int, int] = {}
    for word, count in counts.items():
        words_of_length[len(word)] = words_of_length.get(len(word), 0) + count
    histogram = sorted(words_of_length.items())
    total = sum(counts.values())

    def length_at(rank: int) -> int:
        running = accumulate(count for _, count in histogram)
        return histogram[sum(seen <= rank for seen in running)][0]

    mean = sum(length * count for length, count in histogram) / total
    return {
        "min_word_length": length_at(0),
        "max_word_length": length_at(total - 1),
        "median_word_length": (length_at((total - 1) // 2) + length_at(total // 2)) / 2,
        "mean_word_length": mean,
        "var_word_length": fsum(n * (length - mean) ** 2 for length, n in histogram) / total,
    }
