"""`twinflow data`: make the example inputs under data/."""

import os
from pathlib import Path

from twinflow.errors import UserError
from twinflow.reads.cohort import make_cohort
lazy from twinflow.books.download import download_books


def make_data(project: Path, retry_download: bool) -> None:
    data = project / "data"
    failure = data / "books.unavailable"  # spares each later set-up the wait for a time-out
    worth_trying = retry_download or os.environ.get("TWINFLOW_BOOKS_MIRROR") or not failure.exists()
    if not (data / "books").is_dir() and worth_trying:
        print("Getting the 13 books into data/books", flush=True)
        try:
            download_books(data / "books")
            failure.unlink(missing_ok=True)
        except UserError as error:
            failure.write_text(str(error))
    if not (data / "books").is_dir():
        print(
            f"No books: {failure.read_text()}.\n"
            "The sampler in data/sampler stands in for them. `twinflow data` tries again."
        )
    if not (data / "reads").is_dir():
        print("Simulating the demo cohort into data/reads", flush=True)
        make_cohort(data / "reads")
