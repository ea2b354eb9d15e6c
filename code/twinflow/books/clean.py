"""Cut Project Gutenberg's header and licence from a book."""

import os
import re

from twinflow.errors import UserError

EBOOK = r"OF (?:THE |THIS )?(?:COPYRIGHTED )?PROJECT GUTENBERG"
# A long title pushes the closing stars of the marker on to a second line.
START = re.compile(rf"\n *\*+ *START {EBOOK}(?:[^*\n]*\n[^*\n]+\*\*\* *(?=\n)|.*)", re.IGNORECASE)
END = re.compile(rf"\n *(?:\*+ *END {EBOOK}|End {EBOOK}(?:'s| E-?book| E-?text))", re.IGNORECASE)
# The oldest books have no START line: their text follows the small print.
SMALL_PRINT_END = re.compile(r"\n\*END[* ]THE SMALL PRINT.*")


def remove_pg(book: str, output: str) -> None:
    try:
        with open(book, encoding="utf-8-sig") as file:
            text = text_between_markers(file.read())
    except UnicodeDecodeError:
        raise UserError(f"{os.path.realpath(book)} is not UTF-8 text; save it as UTF-8") from None
    if text is None:
        raise UserError(
            f"{os.path.realpath(book)} has a START marker but no END marker; "
            "the download was cut short"
        )
    with open(output, "w", encoding="utf-8") as file:
        file.write(text)


def text_between_markers(text: str) -> str | None:
    """The book itself, or None if it starts and never ends."""
    text = "\n" + text  # every marker begins with the line break before it
    start = START.search(text)
    end = END.search(text, start.end() if start else 0)
    if start and not end:
        return None
    stop = end.start() + 1 if end else len(text)
    start = start or SMALL_PRINT_END.search(text, 0, stop)
    return text[start.end() + 1 if start else 1 : stop]
