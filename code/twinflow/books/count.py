"""Count a book's words."""

from collections import Counter
from collections.abc import Iterable

from twinflow.books.tables import write_table

CHUNK_SIZE = 1_000_000  # characters, in whole lines
PUNCTUATION = r"""!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~""" + "‘’“”"


def count_words(book: str, output: str) -> None:
    with open(book, encoding="utf-8") as file:
        counts = word_counts(iter(lambda: "".join(file.readlines(CHUNK_SIZE)), ""))
    ranked = sorted(((count, word) for word, count in counts.items()), reverse=True)
    write_table(output, ["word", "count"], [[word, str(count)] for count, word in ranked])


def word_counts(chunks: Iterable[str]) -> dict[str, int]:
    tokens: Counter[str] = Counter()
    for text in chunks:
        tokens.update(text.replace("—", " ").replace("--", " ").split())
    counts: dict[str, int] = {}
    for token, count in tokens.items():  # tidy each spelling once, not each time it occurs
        if word := token.strip(PUNCTUATION).lower():
            counts[word] = counts.get(word, 0) + count
    return counts
