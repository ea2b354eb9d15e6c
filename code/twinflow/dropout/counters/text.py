"""Count plain text and FASTA, where one line may be as long as a chromosome."""

from twinflow.dropout.counters.model import Filters, Tally
from twinflow.dropout.counters.streams import chunks, open_content


def count_lines(path: str, _filters: Filters) -> Tally:
    lines, last = 0, b"\n"
    with open_content(path) as stream:
        for chunk in chunks(stream):
            lines += chunk.count(b"\n")
            last = chunk[-1:]
    lines += last != b"\n"
    return Tally(lines, lines)


def count_fasta(path: str, _filters: Filters) -> Tally:
    sequences, last = 0, b"\n"
    with open_content(path) as stream:
        for chunk in chunks(stream):
            sequences += (last + chunk).count(b"\n>")
            last = chunk[-1:]
    return Tally(sequences, sequences)
