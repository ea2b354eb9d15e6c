"""Learn sample ids from labels (tags or paths) whose owners lineage has already told apart."""

import re
from collections import Counter
from collections.abc import Hashable
from itertools import takewhile
from typing import NamedTuple

from twinflow.dropout.names import SEPARATORS, common_end, common_start, tokens

ID_ENDS = set("/. ()[],:;")  # an id may grow across _ and -, but not across these


class Split(NamedTuple):
    """One step's labels: the part that varies, between two that do not."""

    before: list[str]
    cores: tuple[str, ...]
    after: list[str]


def ids_from_labels[Key: Hashable](steps: list[dict[Key, str]], are_tags: bool) -> dict[Key, str]:
    """`steps` holds each step's label for each sample. One that none tells apart gets no id."""
    ids: dict[Key, str] = {}
    steps = [labels for labels in steps if len(set(labels.values())) == len(labels) > 1]
    while steps := [labels for labels in steps if not labels.keys() <= ids.keys()]:
        widest = list(max(steps, key=lambda labels: len(labels.keys() - ids.keys())))
        alike = [
            [labels[key] for key in widest]
            for labels in steps
            if len(labels) == len(widest) and all(key in labels for key in widest)
        ]
        ids = dict(zip(widest, varying_part(alike, are_tags), strict=True)) | ids
    return ids


def varying_part(steps: list[list[str]], are_tags: bool) -> list[str]:
    """What varies between samples, with as much around it as every step agrees on."""
    splits = [_split(labels) for labels in steps]
    votes = Counter(split.cores for split in splits)
    cores = max(votes, key=lambda cores: (votes[cores], -sum(map(len, cores))))
    agreeing = [split for split in splits if split.cores == cores]
    before = common_end([split.before for split in agreeing])
    after = common_start([split.after for split in agreeing])
    same_tag = are_tags and all((s.before, s.after) == (before, after) for s in agreeing)
    ends = ID_ENDS if not same_tag else {" "} if len(agreeing) == 1 else set()
    before = list(takewhile(lambda token: token not in ends, before[::-1]))[::-1]
    after = list(takewhile(lambda token: token not in ends, after))
    start, end = "".join(before), "".join(after)
    if not are_tags:
        # Every step's first file is mate 1. But in a BAM's name, say, a bare 1 is a replicate.
        only_reads = all(re.search("f(ast)?q", labels[0]) for labels in steps)
        end = re.sub(r"[_-]R?[12](_001)?$" if only_reads else r"[_-]R[12](_001)?$", "", end)
    start, end = start.lstrip("_-"), end.rstrip("_-")
    return [start + core + end if core else (start + end).strip(SEPARATORS) for core in cores]


def common_part(labels: list[str]) -> str:
    """The run of words that most labels share, and of equals the longest."""
    votes: Counter[str] = Counter()
    for label in labels:
        pieces = re.split(f"[{re.escape(''.join(ID_ENDS))}]", label)
        votes.update({start: 1 for piece in pieces for start in _starts(piece)})
    return max(votes, key=lambda run: (votes[run], len(run)), default="")


def _starts(piece: str) -> list[str]:
    parts = tokens(piece)
    return ["".join(parts[: n + 1]) for n, part in enumerate(parts) if part.isalnum()]


def _split(labels: list[str]) -> Split:
    parts = [tokens(label) for label in labels]
    before = common_start(parts)
    rests = [part[len(before) :] for part in parts]
    after = common_end(rests)
    cores = tuple("".join(rest[: len(rest) - len(after)]) for rest in rests)
    return Split(before, cores, after)
