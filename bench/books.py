"""The books pipeline beside marcsingleton/workflow_tutorial, in the same engine."""

import random
import shutil
from pathlib import Path

import pandas as pd
from measure import Timing, row, side_by_side, timed

from engines import ENGINES, PROJECT, fresh, our_command
from twinflow.books.clean import text_between_markers

PEER_COMMANDS = {
    "nextflow": "nextflow run workflow.nf -ansi-log false",
    "snakemake": "snakemake -s workflow.smk --cores 2",
}
MARKER = "*** {} OF THE PROJECT GUTENBERG EBOOK ***\n"


def make_corpus(folder: Path, size: int) -> Path:
    """The 13 books, then variants that each lose a tenth of their lines and gain 200 new words."""
    corpus = folder / f"corpus{size}"
    originals = sorted((PROJECT / "data/books").glob("*/*.txt"))
    if not originals:
        raise SystemExit("The books benchmark needs the 13 books: run `twinflow data`")
    for number in range(0 if not corpus.exists() else size, size):
        edition, original = number // 13, originals[number % 13]
        text = original.read_text(encoding="utf-8")
        if edition:
            chance = random.Random(number)
            lines = (text_between_markers(text) or "").splitlines(keepends=True)
            kept = "".join(line for line in lines if chance.random() < 0.9)
            new = " ".join("".join(chance.choices("abcdefghijklmnop", k=7)) for _ in range(200))
            text = f"{MARKER.format('START')}{kept}{new}\n{MARKER.format('END')}"
        book = corpus / original.parent.name / f"{original.stem}-{edition}.txt"
        book.parent.mkdir(parents=True, exist_ok=True)
        book.write_text(text, encoding="utf-8")
    return corpus


def grouped(folder: Path) -> pd.Series:
    (file,) = folder.glob("results_*/**/grouped_jsd.txt")
    return pd.read_csv(file, sep=":", header=None, index_col=0)[1]


def compare_with_tutorial(folder: Path, peer: Path, size: int, repeats: int) -> None:
    corpus = make_corpus(folder, size)
    for engine in ENGINES:

        def ours(engine: str = engine) -> Timing:
            return timed(
                our_command(engine, pipeline="books", books=corpus), fresh(folder / "ours")
            )

        def theirs(engine: str = engine) -> Timing:
            skipped = shutil.ignore_patterns(".*", "data", "work", "results_*")
            shutil.copytree(peer, fresh(folder / "peer"), ignore=skipped)
            (folder / "peer/data").symlink_to(corpus)
            return timed(PEER_COMMANDS[engine], folder / "peer")

        our_time, their_time = side_by_side(repeats, ours, theirs)
        pd.testing.assert_series_equal(
            grouped(folder / "ours"), grouped(folder / "peer"), rtol=1e-9
        )
        row(f"{size} books, {engine}", our_time, "tutorial", their_time)


def alone(folder: Path, size: int) -> None:
    """A fresh run and one with nothing to do. The engines must agree with each other."""
    corpus = make_corpus(folder, size)
    for engine in ENGINES:
        command = our_command(engine, pipeline="books", books=corpus)
        row(f"{size} books, {engine}", timed(command, fresh(folder / engine)))
        row(f"{size} books, {engine}, nothing to do", timed(command, folder / engine))

    trace = pd.read_table(folder / "nextflow/results_nf/pipeline_info/trace.txt")
    pairwise = trace[trace["process"] == "books:jsd_divergence"]
    seconds, peak_mb = (
        pairwise["realtime"].sum() / 1000,
        pairwise["peak_rss"].astype(int).max() / 2**20,
    )
    row(f"{size} books, all {len(pairwise)} pairwise tasks added up", Timing(seconds, peak_mb, ""))
    results = f"nextflow/results_nf snakemake/results_smk --rules '{PROJECT}/parity.toml'"
    row(f"{size} books, `twinflow compare`", timed(f"twinflow compare {results}", folder))


def many_samples(folder: Path) -> None:
    """Books of 50 words, so that all the time is the engine's and the tracker's."""
    for engine in ENGINES:
        timings = {}
        for size in (96, 960):
            corpus = folder / f"tiny{size}"
            for number in range(size):
                book = corpus / f"genre{number % 24}/{number}.txt"
                book.parent.mkdir(parents=True, exist_ok=True)
                book.write_text(" ".join(random.Random(number).choices("abcdefghijk", k=50)))
            command = our_command(engine, pipeline="books", books=corpus)
            timings[size] = timed(command, fresh(folder / engine))
            assert f"{size} samples, 3 steps: {size} retained" in timings[size].output
        row(f"96 tiny books, {engine}", timings[96], "960 of them", timings[960])
