"""Find the books in BOOKS/<genre>/<title>.txt, and split them into blocks."""

import re
from pathlib import Path

MOST_BOOKS = 3_000
MOST_BYTES = 200_000_000
MOST_PAIR_TASKS = 20_000

# A spreadsheet would read the first kind as a formula or a quote, and Snakemake braces as a
# wildcard. Control characters and undecodable bytes do not fit in a table.
UNUSABLE_NAME = re.compile(r'^[-=+@"#]|[{}\x00-\x1f\udc80-\udcff]')


def find_books(folder: Path, problems: list[str]) -> dict[str, Path]:
    """Each book's file by its id, `<genre>/<title>`, in the order of the result tables."""
    files = [
        file
        for file in folder.glob("*/*.[tT][xX][tT]")
        if not file.name.startswith(".") and not file.parent.name.startswith(".")
    ]
    if not files:
        problems.append(f"books: {folder} holds no <genre>/<title>.txt")
    if len(files) > MOST_BOOKS:
        problems.append(f"books: {len(files):,} books are past the limit of {MOST_BOOKS:,}")
        return {}

    books: dict[str, Path] = {}
    for file in sorted(files, key=lambda file: (file.parent.name, file.stem, file.suffix)):
        book = f"{file.parent.name}/{file.stem}"
        if UNUSABLE_NAME.search(file.parent.name) or UNUSABLE_NAME.search(file.stem):
            problems.append(
                f'books: rename {book!r}: a genre or title cannot start with one of - = + @ " # '
                "or hold braces or control characters"
            )
        elif book in books:
            problems.append(f"books: {books[book]} and {file} are both {book!r}")
        elif not file.is_file():
            problems.append(f"books: {file} is not a file")
        elif file.stat().st_size > MOST_BYTES:
            problems.append(f"books: {file} is past the limit of {MOST_BYTES // 10**6} MB")
        else:
            books[book] = file
    return books


def split_into_blocks(books: list[str], size: int, problems: list[str]) -> list[list[str]]:
    blocks = [books[start : start + size] for start in range(0, len(books), size)]
    tasks = len(blocks) * (len(blocks) + 1) // 2
    if tasks > MOST_PAIR_TASKS:
        problems.append(
            f"block_size: {size} makes {tasks:,} tasks, past the limit of {MOST_PAIR_TASKS:,}; "
            "raise it"
        )
    return blocks
