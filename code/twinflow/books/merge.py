"""Gather the tables of many tasks into one, sorted so that the order of tasks cannot show."""

from twinflow.books.tables import PAIR_COLUMNS, read_table, write_table


def merge_basic_stats(output: str, books: list[str], tables: list[str]) -> None:
    rows = [
        book.split("/") + row
        for book, table in zip(books, tables, strict=True)
        for row in read_table(table)[1]
    ]
    write_table(output, ["genre", "title", *read_table(tables[0])[0]], sorted(rows))


def merge_jsd(output: str, tables: list[str]) -> None:
    # One string a row, not five: there are millions. A tab sorts before any letter.
    rows = [["\t".join(row)] for table in tables for row in read_table(table)[1]]
    write_table(output, PAIR_COLUMNS, sorted(rows))
