import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from twinflow.books import download
from twinflow.errors import UserError
from twinflow.setup.data import make_data


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A one-book stand-in for the tutorial's repository, on loopback."""
    book = tmp_path / "remote" / "genre" / "misspelt.txt"
    book.parent.mkdir(parents=True)
    book.write_text("a story")
    sources = tmp_path / "sources.tsv"
    digest = hashlib.sha256(b"a story").hexdigest()
    sources.write_text(f"book\tsha256\tname\ngenre/title.txt\t{digest}\tgenre/misspelt.txt\n")
    server = HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "remote")
    )
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    monkeypatch.delenv("TWINFLOW_BOOKS_MIRROR", raising=False)
    monkeypatch.setattr(download, "SOURCES", sources)
    monkeypatch.setattr(download, "TUTORIAL_DATA", f"http://127.0.0.1:{server.server_port}/")
    yield book
    server.shutdown()
    server.server_close()


def test_books_are_downloaded_under_their_own_names(served, tmp_path):
    download.download_books(tmp_path / "books")
    assert (tmp_path / "books/genre/title.txt").read_text() == "a story"


def test_a_changed_book_is_refused_and_nothing_is_left(served, tmp_path):
    served.write_text("another story")
    with pytest.raises(UserError, match="SHA-256"):
        download.download_books(tmp_path / "books")
    assert not list(tmp_path.glob("books*"))


def test_without_the_books_set_up_succeeds_and_names_the_sampler(served, tmp_path, capsys):
    (tmp_path / "data/reads").mkdir(parents=True)
    served.unlink()
    make_data(tmp_path, retry_download=False)
    assert "The sampler in data/sampler stands in" in capsys.readouterr().out

    served.write_text("a story")
    make_data(tmp_path, retry_download=True)
    assert (tmp_path / "data/books/genre/title.txt").exists()


def test_the_mirror_gives_all_13(shared, tmp_path, monkeypatch):
    monkeypatch.setenv("TWINFLOW_BOOKS_MIRROR", str(shared / "books"))
    download.download_books(tmp_path / "books")
    assert len(list(tmp_path.glob("books/*/*.txt"))) == 13
