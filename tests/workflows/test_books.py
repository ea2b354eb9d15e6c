"""Both engines could agree and be wrong, so the books' results are checked against others'."""

import pandas as pd
import pytest

from engines import (
    ENGINES,
    PROJECT,
    RULES,
    read_table,
    run,
    run_both,
    write_books,
)
from twinflow.parity import assert_same


def key_values(path):
    return dict(line.split(": ") for line in path.read_text().splitlines() if line)


@pytest.fixture(scope="module")
def thirteen(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("thirteen")
    return run("snakemake", folder, pipeline="books", books=shared / "books").results / "books"


def test_grouped_statistics_match_the_tutorials(thirteen, shared):
    ours, theirs = thirteen / "grouped_jsd.txt", shared / "expected/grouped_jsd.txt"
    layouts = [[line.split(":")[0] for line in f.read_text().split("\n")] for f in (ours, theirs)]
    assert layouts[0] == layouts[1]
    for key, value in key_values(theirs).items():
        assert float(key_values(ours)[key]) == pytest.approx(float(value), rel=1e-9, abs=0)


def test_divergences_match_the_tutorials(thirteen, shared):
    def by_pair(path):
        return {frozenset(row[1::2][:2]): float(row[4]) for row in read_table(path).to_numpy()}

    expected = by_pair(shared / "expected/jsd_divergence.tsv")
    assert len(expected) == len(read_table(thirteen / "jsd_divergence.tsv")) == 91
    assert by_pair(thirteen / "jsd_divergence.tsv") == pytest.approx(expected, rel=1e-9)


def test_basic_stats_match_the_tutorials(thirteen, shared):
    expected = pd.read_table(shared / "expected/basic_stats.tsv")
    ours = pd.read_table(thirteen / "basic_stats.tsv")[expected.columns]
    pd.testing.assert_frame_equal(ours, expected, rtol=1e-9)


def test_genres_differ_as_much_as_known(thirteen):
    shuffled = key_values(thirteen / "permutation_test.txt")
    assert float(shuffled["between_minus_within"]) == pytest.approx(0.0631174574, abs=1e-10)
    assert (shuffled["labellings_as_extreme"], shuffled["labellings"]) == ("1", "60060")
    assert pd.read_table(thirteen / "genre_jsd.tsv").round(6).to_numpy().tolist() == [
        ["childrens", 6, 0.156545, 0.212953],
        ["scifi", 4, 0.149258, 0.204910],
        ["shakespeare", 3, 0.156752, 0.240293],
    ]


def test_the_first_lines_name_the_corpus(default_run):
    corpus = "Project Gutenberg" if (PROJECT / "data/books").is_dir() else "the sampler"
    assert corpus in "".join(default_run.screen.splitlines()[:10])


AWKWARD = {
    "sci fi/The Time Machine": 'null null null nan say"so',
    "sci fi/Dr. J_and_Mr. H.v2": "\ufeffnan nan\r\nnull\r\n",
    "sci fi/1984": 'say"so say"so NA',
    "poésie/007": "été été null",
    "poésie/1984": "true true false",
    "poésie/l'été $HOME $(id) [a]*; 100%": "none none nan",
    "poésie/blank": "*** START OF THE PROJECT GUTENBERG EBOOK X ***\n"
    "*** END OF THE PROJECT GUTENBERG EBOOK X ***\n",
}


@pytest.fixture(scope="module")
def awkward_runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    books = write_books(folder / "my books", AWKWARD)
    return run_both(folder, pipeline="books", books=books, block_size=1)


def test_awkward_books_give_the_same_results_in_both_engines(awkward_runs):
    assert_same(*(run.results for run in awkward_runs.values()), rules=RULES)


@pytest.mark.parametrize("engine", ENGINES)
def test_awkward_titles_and_words_come_through_intact(awkward_runs, engine):
    result = awkward_runs[engine]
    stats = result.table("books/basic_stats.tsv")
    assert dict(zip(stats.genre + "/" + stats.title, stats.most_common_word, strict=True)) == dict(
        zip(AWKWARD, ["null", "nan", 'say"so', "été", "true", "none"], strict=False)
    )
    assert all((result.results / f"books/counts/{book}.tsv").exists() for book in AWKWARD)
    assert len(result.table("books/jsd_divergence.tsv")) == 6 * 7 // 2
    assert sum(step == "jsd_divergence" for step, _ in result.steps_run()) == 7 * 8 // 2


@pytest.mark.parametrize("engine", ENGINES)
def test_an_empty_book_is_left_out_and_named(awkward_runs, engine):
    result = awkward_runs[engine]
    retention = result.table("books/dropout/retention.tsv").set_index("sample")
    assert set(retention.index) == set(AWKWARD)
    assert retention.query("status == 'dropped'")["dropped_at"].to_dict() == {
        "poésie/blank": "remove_pg"
    }
    assert "poésie/blank" in "\n".join(result.screen.splitlines()[-12:])
