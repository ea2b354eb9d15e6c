"""Users' text stays text, wherever it is shown."""

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def printable(text: str) -> str:
    """Control characters are spelled out, or they would steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def as_text(cell: str) -> str:
    """A spreadsheet would run `=1+1`. With a quote before it, it does not."""
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell
