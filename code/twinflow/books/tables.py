"""Tab-separated tables. Nothing is quoted or guessed, so `null` and `say"so` stay words."""

from twinflow.errors import UserError

PAIR_COLUMNS = ["genre1", "title1", "genre2", "title2", "jsd"]


def format_value(value: object) -> str:
    """Floats get 12 significant digits, which hides the rounding that differs between CPUs."""
    return repr(float(f"{value:.12g}")) if isinstance(value, float) else str(value)


def read_table(path: str) -> tuple[list[str], list[list[str]]]:
    with open(path, encoding="utf-8") as file:
        header, *rows = (line.rstrip("\n").split("\t") for line in file)
    return header, rows


def write_table(path: str, header: list[str], rows: list[list[str]]) -> None:
    with open(path, "w", encoding="utf-8") as file:
        file.writelines("\t".join(row) + "\n" for row in [header, *rows])


def read_counts(path: str) -> dict[str, int]:
    """A book's words with their counts, most common first."""
    try:
        return {word: int(count) for word, count in read_table(path)[1]}
    except ValueError:
        raise UserError(f"{path} is not a table of word and count, as count_words writes") from None
