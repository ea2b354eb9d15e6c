"""Draw docs/images/speed.png from the books table of docs/performance.md."""

import re

from matplotlib.figure import Figure

from engines import ENGINES, PROJECT

ROW = re.compile(r"^\| ([\d,]+) books, (\w+) \| ([\d.]+) \| \d+ \| ([\d.]*) ?\|", re.MULTILINE)


def main() -> None:
    rows = ROW.findall((PROJECT / "docs/performance.md").read_text(encoding="utf-8"))
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    for engine, colour, marker in zip(ENGINES, ["#0072b2", "#d55e00"], "os", strict=True):
        for who, column, line in [("tutorial", 3, "--"), ("twinflow", 2, "-")]:
            points = [
                (int(row[0].replace(",", "")), float(row[column]))
                for row in rows
                if row[1].lower() == engine and row[column]
            ]
            label = f"{who}, {engine.title()}"
            axes.loglog(*zip(*points, strict=True), line + marker, color=colour, label=label)
    axes.set(xlabel="Books", ylabel="Seconds", title="The books pipeline on two cores")
    axes.set_xticks([13, 39, 130, 1300], ["13", "39", "130", "1,300"])
    axes.yaxis.set_major_formatter("{x:g}")
    axes.legend()
    figure.savefig(PROJECT / "docs/images/speed.png", dpi=110)


if __name__ == "__main__":
    main()
