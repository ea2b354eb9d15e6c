from itertools import combinations_with_replacement

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.distance import jensenshannon

from twinflow.books import permutation
from twinflow.books.divergence import jsd_divergence
from twinflow.books.figure import heatmap
from twinflow.books.grouping import group_jsd_stats
from twinflow.books.matrix import Matrix, read_matrix
from twinflow.books.merge import merge_jsd
from twinflow.books.tables import write_table

WORDS = ["null", "nan", 'say"so', *"abcdefghij"]
COUNTS = st.dictionaries(st.sampled_from(WORDS), st.integers(1, 10**6), min_size=1)


def pair_table(folder, books, block_size=100):
    files = {}
    for number, (book, counts) in enumerate(sorted(books.items())):
        files[book] = str(folder / f"{number}.tsv")
        write_table(files[book], ["word", "count"], [[w, str(n)] for w, n in counts.items()])
    blocks = [list(files)[start : start + block_size] for start in range(0, len(files), block_size)]
    tables = []
    for first, second in combinations_with_replacement(blocks, 2):
        tables.append(str(folder / f"pairs{len(tables)}.tsv"))
        jsd_divergence(
            tables[-1], first, [*map(files.get, first)], second, [*map(files.get, second)]
        )
    merge_jsd(str(folder / "jsd.tsv"), tables[::-1])
    return folder / "jsd.tsv"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(COUNTS, min_size=2, max_size=5), st.integers(1, 3))
def test_divergence_is_scipys_whatever_the_block_size(tmp_path_factory, corpus, block_size):
    folder = tmp_path_factory.mktemp("jsd")
    books = {f"genre/{number}": counts for number, counts in enumerate(corpus)}
    in_one_block = pair_table(folder, books).read_bytes()
    table = pair_table(folder, books, block_size)
    assert table.read_bytes() == in_one_block

    vectors = [[counts.get(word, 0) for word in WORDS] for counts in corpus]
    expected = [[jensenshannon(p, q) ** 2 for q in vectors] for p in vectors]
    jsd = read_matrix(str(table)).jsd
    np.testing.assert_allclose(jsd, expected, rtol=1e-10, atol=1e-14)
    assert not jsd.diagonal().any()


def random_matrix(sizes, seed):
    upper = np.triu(np.random.default_rng(seed).random((sum(sizes), sum(sizes))), k=1)
    genres = np.repeat([f"genre{number}" for number in range(len(sizes))], sizes)
    return Matrix(genres, [str(number) for number in range(sum(sizes))], upper + upper.T)


@pytest.mark.parametrize("sizes", [[3, 3], [2, 3, 2], [2, 4, 2]])
def test_exact_permutation_test_is_scipys(sizes):
    matrix = random_matrix(sizes, seed=1)

    def between_minus_within(*groups):
        labels = np.empty(sum(sizes))
        for label, group in enumerate(groups):
            labels[group.astype(int)] = label
        same = labels[:, None] == labels
        return matrix.jsd[np.triu(~same)].mean() - matrix.jsd[np.triu(same, k=1)].mean()

    groups = np.split(np.arange(sum(sizes)), np.cumsum(sizes)[:-1])
    expected = stats.permutation_test(groups, between_minus_within, alternative="greater").pvalue
    result = permutation.permutation_test(matrix, permutations=10)
    assert (result["method"], result["pvalue"]) == ("exact", pytest.approx(expected))


def test_random_permutation_test_is_seeded_and_near_the_exact_one(monkeypatch):
    matrix = random_matrix([4, 4, 3], seed=2)
    exact = permutation.permutation_test(matrix, permutations=1)
    monkeypatch.setattr(permutation, "MOST_EXACT_LABELLINGS", 10)
    sampled = permutation.permutation_test(matrix, permutations=9999)
    assert sampled == permutation.permutation_test(matrix, permutations=9999)
    assert sampled["labellings"] == 10_000
    assert sampled["pvalue"] == pytest.approx(exact["pvalue"], abs=0.02)


@pytest.mark.parametrize(
    ("books", "account"),
    [
        (["a/1", "a/2", "a/3"], "inter_mean: not computed (needs books in two genres)"),
        (["a/1", "b/1"], "intra_mean: not computed (needs a genre with two books)"),
        (["a/1", "a/2", "b/1"], "intra_var: not computed (needs two pairs of books)"),
        (["a/1"], "mannwhitneyu_pvalue: not computed"),
        ([], "mannwhitneyu_pvalue: not computed"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_what_cannot_be_computed_is_explained(tmp_path, books, account):
    corpus = {book: {"x": number + 1, "y": 1} for number, book in enumerate(books)}
    table = pair_table(tmp_path, corpus | {"c/empty": {}})
    outputs = [tmp_path / name for name in ("grouped", "genres", "permutation")]
    group_jsd_stats(str(table), *map(str, outputs), "99")
    heatmap(str(table), str(tmp_path / "heatmap.png"))
    assert account in outputs[0].read_text()
    assert not any("nan" in output.read_text() for output in outputs)
    assert "empty" not in table.read_text()
    assert (tmp_path / "heatmap.png").read_bytes().startswith(b"\x89PNG")
