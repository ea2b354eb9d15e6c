import math
import statistics

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twinflow.books.clean import remove_pg
from twinflow.books.count import count_words, word_counts
from twinflow.books.stats import basic_stats, length_stats, vocabulary_stats
from twinflow.books.tables import read_counts
from twinflow.errors import UserError

START = "*** START OF THE PROJECT GUTENBERG EBOOK A TALE ***"
END = "*** END OF THE PROJECT GUTENBERG EBOOK A TALE ***"
STORY = "Once upon\na time\n"


def clean(tmp_path, content):
    (tmp_path / "tale.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    remove_pg(str(tmp_path / "tale.txt"), str(tmp_path / "clean.txt"))
    return (tmp_path / "clean.txt").read_bytes().decode()


@pytest.mark.parametrize(
    "book",
    [
        f"header\n{START}\n{STORY}{END}\nlicence\n",
        f"\ufeff{START}\n{STORY}{END}",
        f"header\n{START}\n{STORY}{END}\n".replace("\n", "\r\n"),
        f"{START}\n{STORY}{END}\n".replace("OF THE", "OF THIS"),
        f"{START}\n{STORY}{END}\n".replace("*** ", "***").replace("EBOOK", "ETEXT"),
        f"{START.replace('A TALE', 'A LONG' + chr(10) + 'TALE')}\n{STORY}{END}\n",
        f"{START}\n{STORY}End of the Project Gutenberg EBook of A Tale\n\n{END}\n",
        f"{START}\n{STORY}End of Project Gutenberg's A Tale\n",
        f"terms\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\n{STORY}",
        STORY,
    ],
)
def test_only_the_story_is_kept(tmp_path, book):
    assert clean(tmp_path, book) == STORY


def test_nothing_between_the_markers_is_an_empty_book(tmp_path):
    assert clean(tmp_path, f"{START}\n{END}\n") == ""


def test_a_book_without_its_end_is_an_error(tmp_path):
    with pytest.raises(UserError, match="tale.txt has a START marker but no END"):
        clean(tmp_path, f"{START}\n{STORY}")


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_another_encoding_is_an_error_that_names_the_file(tmp_path, encoding):
    with pytest.raises(UserError, match="tale.txt is not UTF-8"):
        clean(tmp_path, "café au lait".encode(encoding))


def test_words_are_split_stripped_and_lowered():
    text = "“Well—well,” he said--well-read;\tDon’t! *** ‘É’"
    assert word_counts([text]) == {
        "well": 2,
        "he": 1,
        "said": 1,
        "well-read": 1,
        "don’t": 1,
        "é": 1,
    }


def test_awkward_words_survive_the_table_in_order(tmp_path):
    (tmp_path / "book").write_text('null nan nan say"so 007 NA')
    count_words(str(tmp_path / "book"), str(tmp_path / "counts"))
    assert list(read_counts(str(tmp_path / "counts")).items()) == [
        ("nan", 2),
        ('say"so', 1),
        ("null", 1),
        ("na", 1),
        ("007", 1),
    ]


def test_vocabulary_stats_worked_by_hand():
    assert vocabulary_stats({"a": 6, "zz": 3, "bb": 1}) == {
        "vocab_size": 3,
        "vocab_size_GT1": 2,
        "vocab_size_L90": 3,  # two words make exactly 90%
        "longest_word": "bb",
        "most_common_word": "a",
        "entropy": pytest.approx(-sum(p * math.log(p) for p in (0.6, 0.3, 0.1))),
    }


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.dictionaries(st.text("ab", min_size=1, max_size=9), st.integers(1, 9), min_size=1))
def test_length_stats_match_those_of_the_words_written_out(counts):
    lengths = [len(word) for word, count in counts.items() for _ in range(count)]
    measures = [min, max, statistics.median, statistics.mean, statistics.pvariance]
    assert list(length_stats(counts).values()) == pytest.approx([f(lengths) for f in measures])


def test_an_empty_book_has_no_row_of_stats(tmp_path):
    (tmp_path / "counts").write_text("word\tcount\n")
    basic_stats(str(tmp_path / "counts"), str(tmp_path / "stats"))
    assert len((tmp_path / "stats").read_text().splitlines()) == 1
