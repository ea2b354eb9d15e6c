"""Draw the divergences as a heatmap, with a box around each genre."""

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from twinflow.books.matrix import Matrix, read_matrix

MOST_LABELS = 45
LONGEST_LABEL = 32


def heatmap(table: str, output: str) -> None:
    matrix = read_matrix(table)
    rcParams["text.parse_math"] = False  # a title with two dollar signs is not a formula
    figure = Figure(figsize=(9, 7))
    axes = figure.add_axes((0.27, 0.16, 0.6, 0.77))
    axes.set_title("How differently do two books use words?")
    if len(matrix.titles) > 1:
        draw(figure, axes, matrix)
    else:
        axes.set_axis_off()
        axes.text(0.5, 0.5, "Nothing to compare: fewer than two books have words.", ha="center")
    figure.savefig(output, dpi=110, metadata={"Software": None})


def draw(figure: Figure, axes: Axes, matrix: Matrix) -> None:
    # The diagonal is always zero, and would use up most of the colour scale.
    diagonal = np.eye(len(matrix.titles), dtype=bool)
    image = axes.imshow(np.ma.masked_array(matrix.jsd, diagonal), cmap="viridis")
    colour_bar = figure.add_axes((0.89, 0.16, 0.02, 0.77))
    figure.colorbar(image, colour_bar, label="Jensen-Shannon divergence (nats)")

    genres, starts, sizes = np.unique(matrix.genres, return_index=True, return_counts=True)
    for start, size in zip(starts - 0.5, sizes.tolist(), strict=True):
        axes.add_patch(Rectangle((start, start), size, size, fill=False, color="white", lw=2))

    axes.set(xticks=[], yticks=[])
    if len(genres) <= MOST_LABELS:
        centres = starts + (sizes - 1) / 2
        axes.set_xticks(centres, [*map(shorten, genres)], rotation=30, ha="right")
    if len(matrix.titles) <= MOST_LABELS:
        axes.set_yticks(range(len(matrix.titles)), [*map(shorten, matrix.titles)], fontsize=8.5)


def shorten(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"
