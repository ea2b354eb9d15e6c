"""What tags and paths say. Names are compared by whole words, never by substring."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

WORD = re.compile(r"[^\W_]+")
TOKEN = re.compile(r"[^\W_]+|[\W_]")
SEPARATORS = "_-. /"
VARIANT_FILES = (".vcf", ".vcf.gz", ".vcf.bgz", ".bcf")
NEVER_DATA = (".log", ".yml", ".html")


def tokens(text: str) -> list[str]:
    """Words, and each character between them: joined again, they give `text`."""
    return TOKEN.findall(text)


def common_start[Item](lists: Sequence[Sequence[Item]]) -> list[Item]:
    first, last = min(lists), max(lists)  # type: ignore[type-var]
    differ = (n for n, (a, b) in enumerate(zip(first, last, strict=False)) if a != b)
    return list(first[: next(differ, len(first))])


def common_end(lists: Sequence[Sequence[str]]) -> list[str]:
    return common_start([items[::-1] for items in lists])[::-1]


def without_extension(path: str) -> str:
    return re.sub(r"(\.[A-Za-z]\w{0,5})?(\.(gz|bgz|bz2|xz|zst))?$", "", path, count=1)


def shared_start(labels: Sequence[str]) -> str:
    """The whole words that all labels begin with."""
    if len(labels) == 1:
        return labels[0]
    return "".join(common_start([tokens(label) for label in labels])).rstrip(SEPARATORS)


def shared_stem(paths: Sequence[str]) -> str:
    """What the names of mates or lanes agree on: `gut` for gut_1.fq.gz and gut_2.fq.gz."""
    return shared_start([without_extension(path) for path in paths])


def shared_name(paths: Sequence[str]) -> str:
    """The same without the folders, since mates and chunks may each have their own."""
    return shared_stem([posixpath.basename(path) for path in paths])


def lane_name(paths: Sequence[str]) -> str:
    return posixpath.basename(shared_stem(paths)) or posixpath.basename(paths[0])


class Ids:
    """Finds known ids in a text, in a time that does not grow with their number."""

    def __init__(self, ids: Iterable[str]) -> None:
        self.ids = set(ids)
        self.by_words: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for sample in self.ids:
            self.by_words[tuple(WORD.findall(sample))].append(sample)
        self.lengths = sorted({len(words) for words in self.by_words} - {0}, reverse=True)

    def named_in(self, text: str) -> list[str]:
        """The longest id wins where several start at one word: A_1 is not also A."""
        if text in self.ids:
            return [text]
        words = tuple(WORD.findall(text))
        found: list[str] = []
        start = 0
        while start < len(words):
            runs = (words[start : start + length] for length in self.lengths)
            run = next((run for run in runs if run in self.by_words), ())
            found += [sample for sample in self.by_words.get(run, []) if sample in text]
            start += len(run) or 1
        return sorted(set(found))
