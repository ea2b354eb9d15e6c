"""Read jsd_divergence.tsv as a square matrix."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Matrix(NamedTuple):
    genres: NDArray[np.str_]  # one for each book, sorted
    titles: list[str]
    jsd: NDArray[np.float64]


def read_matrix(path: str) -> Matrix:
    """The table is sorted and holds every pair, so its rows are the upper triangle in order."""
    genres, titles, values = [], [], []
    with open(path, encoding="utf-8") as file:
        next(file)
        for line in file:
            genre1, title1, genre2, title2, value = line.split("\t")
            values.append(float(value))
            if (genre1, title1) == (genre2, title2):
                genres.append(genre1)
                titles.append(title1)
    jsd = np.zeros((len(titles), len(titles)))
    jsd[np.triu_indices(len(titles))] = values
    return Matrix(np.array(genres, dtype=str), titles, jsd + jsd.T)
