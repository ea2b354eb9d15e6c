"""Put numbers and names into text. A user's name for something stays text, wherever it is shown."""

from collections.abc import Sequence

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def printable(text: str) -> str:
    """Control characters are spelled out, or they would steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def as_text(cell: str) -> str:
    """A spreadsheet would run `=1+1`. With a quote before it, it does not."""
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell


def percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}".replace(".0%", "%")


def many(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def in_columns(rows: Sequence[tuple[str, ...]], right: set[int]) -> list[str]:
    cells = [[printable(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            v.rjust(widths[n]) if n in right else v.ljust(widths[n]) for n, v in enumerate(row)
        )
        for row in cells
    ]


def as_lines(lines: list[str]) -> str:
    return "".join(printable(line).rstrip() + "\n" for line in lines)
