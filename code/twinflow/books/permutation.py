"""Shuffle the genre labels, to see how often chance separates genres as well as the real ones do.

Pairs share books, so they are not independent. Shuffling whole books respects that.
"""

from itertools import combinations
from math import factorial, prod

import numpy as np
from numpy.typing import NDArray

from twinflow.books.matrix import Matrix

MOST_EXACT_LABELLINGS = 100_000
BATCH_PAIRS = 200_000  # small enough to stay in the CPU's cache
SEED = 0


def permutation_test(matrix: Matrix, permutations: int) -> dict[str, object]:
    sizes = np.unique(matrix.genres, return_counts=True)[1].tolist()
    books = sum(sizes)
    exact = factorial(books) // prod(map(factorial, sizes)) <= MOST_EXACT_LABELLINGS
    orders = every_labelling(sizes) if exact else random_labellings(books, permutations)

    # The sum over all pairs is fixed, so between minus within grows as the within sum shrinks.
    first, second = np.nonzero(np.triu(matrix.genres[:, None] == matrix.genres, k=1))
    batches = np.array_split(orders, min(len(orders), len(orders) * len(first) // BATCH_PAIRS + 1))
    within_sums = np.concatenate(
        [matrix.jsd.take(batch[:, first] * books + batch[:, second]).sum(1) for batch in batches]
    )
    observed = within_sums[0]
    as_extreme = int(np.sum(within_sums <= observed * (1 + 1e-12)))  # ties survive rounding
    return {
        "method": "exact" if exact else f"random, seed {SEED}",
        "labellings": len(orders),
        "labellings_as_extreme": as_extreme,
        "pvalue": as_extreme / len(orders),
    }


def every_labelling(sizes: list[int]) -> NDArray[np.int32]:
    """One row for each way to deal the books into genres of these sizes, the real one first."""
    orders = np.arange(sum(sizes), dtype=np.int32)[None, :]
    dealt = 0
    for size in sizes:
        left = range(sum(sizes) - dealt)
        hands = [[*hand, *sorted({*left} - {*hand})] for hand in combinations(left, size)]
        columns = [[*range(dealt), *(dealt + position for position in hand)] for hand in hands]
        orders = orders[:, columns].reshape(-1, sum(sizes))
        dealt += size
    return orders


def random_labellings(books: int, permutations: int) -> NDArray[np.int32]:
    """The real labelling comes first and counts, so that the p-value is never zero."""
    orders = np.tile(np.arange(books, dtype=np.int32), (permutations + 1, 1))
    np.random.default_rng(SEED).permuted(orders[1:], axis=1, out=orders[1:])
    return orders
