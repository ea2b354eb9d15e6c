"""Get the 13 Project Gutenberg books, each checked against its SHA-256."""

import os
import shutil
from pathlib import Path

import pooch

from twinflow.books.tables import read_table
from twinflow.errors import UserError

# The analysis and the choice of books are those of Marc Singleton's tutorial.
TUTORIAL_DATA = (
    "https://raw.githubusercontent.com/marcsingleton/workflow_tutorial/"
    "9ac620917cf73942b2e1d9588aca5219cb603e05/data/"
)
SOURCES = Path(__file__).with_name("sources.tsv")


def download_books(folder: Path) -> None:
    """Make FOLDER with all the books in it, or not at all."""
    mirror = os.environ.get("TWINFLOW_BOOKS_MIRROR")
    partial = folder.with_name(folder.name + ".partial")
    pooch.get_logger().setLevel("WARNING")
    try:
        for book, sha256, name_in_tutorial in read_table(str(SOURCES))[1]:
            pooch.retrieve(
                str(Path(mirror, book)) if mirror else TUTORIAL_DATA + name_in_tutorial,
                known_hash=sha256,
                path=(partial / book).parent,
                fname=Path(book).name,
                downloader=copy_from_mirror if mirror else pooch.HTTPDownloader(timeout=15),
            )
        partial.rename(folder)
    except ValueError:
        raise UserError(f"{book} does not have the expected SHA-256") from None
    except OSError:
        source = f"TWINFLOW_BOOKS_MIRROR ({mirror})" if mirror else "GitHub"
        raise UserError(f"{book} could not be had from {source}") from None
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def copy_from_mirror(source: str, target: str, _pooch: object) -> None:
    shutil.copyfile(source, target)
