"""Are books closer within a genre than between genres?"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.stats import mannwhitneyu

from twinflow.books.matrix import Matrix, read_matrix
from twinflow.books.permutation import permutation_test
from twinflow.books.tables import format_value, write_table

NO_INTER = "not computed (needs books in two genres)"
NO_INTRA = "not computed (needs a genre with two books)"
NO_VARIANCE = "not computed (needs two pairs of books)"
NO_RANKS = "not computed (every pair has the same divergence)"


def group_jsd_stats(
    table: str, grouped_file: str, genre_file: str, permutation_file: str, permutations: str
) -> None:
    matrix = read_matrix(table)
    same_genre = matrix.genres[:, None] == matrix.genres
    intra = matrix.jsd[np.triu(same_genre, k=1)]
    inter = matrix.jsd[np.triu(~same_genre, k=1)]

    if not len(inter) or not len(intra):
        statistic = pvalue = NO_INTRA if len(inter) else NO_INTER
        shuffled: dict[str, object] = {"between_minus_within": statistic, "pvalue": pvalue}
    else:
        statistic, pvalue = mannwhitneyu(intra, inter)
        if np.isnan(pvalue):
            pvalue = NO_RANKS
        shuffled = {"between_minus_within": inter.mean() - intra.mean()}
        shuffled |= permutation_test(matrix, int(permutations))

    write_sections(
        grouped_file,
        describe("inter", inter, NO_INTER),
        describe("intra", intra, NO_INTRA),
        {"mannwhitneyu_statistic": statistic, "mannwhitneyu_pvalue": pvalue},
    )
    write_sections(permutation_file, shuffled)
    write_table(
        genre_file,
        ["genre", "n_books", "mean_within", "mean_to_others"],
        [genre_row(matrix, genre) for genre in np.unique(matrix.genres)],
    )


def describe(name: str, values: NDArray[np.float64], if_empty: str) -> dict[str, object]:
    keys = [f"{name}_mean", f"{name}_median", f"{name}_var"]
    if not len(values):
        return dict.fromkeys(keys, if_empty)
    variance = values.var(ddof=1) if len(values) > 1 else NO_VARIANCE
    return dict(zip(keys, [values.mean(), np.median(values), variance], strict=True))


def genre_row(matrix: Matrix, genre: str) -> list[str]:
    """A mean over no pairs is left blank."""
    member = matrix.genres == genre
    within = matrix.jsd[np.triu(member[:, None] & member, k=1)]
    to_others = matrix.jsd[member[:, None] & ~member]
    means = [format_value(pairs.mean()) if len(pairs) else "" for pairs in (within, to_others)]
    return [genre, str(member.sum()), *means]


def write_sections(path: str, *sections: dict[str, object]) -> None:
    paragraphs = [
        "".join(f"{key}: {format_value(value)}\n" for key, value in section.items())
        for section in sections
    ]
    Path(path).write_text("\n".join(paragraphs), encoding="utf-8")
