"""What each engine repeats after a change, and that the results then match a fresh run's."""

import os
import shutil

import pytest

from engines import ENGINES, PROJECT, RULES, TINY_BOOKS, run, write_books
from twinflow.parity import assert_same

PAIRS = {"jsd_divergence", "merge_jsd", "group_jsd_stats", "heatmap"}
COHORT = PAIRS | {"merge_basic_stats"}
STATS = {"basic_stats:a/one", "basic_stats:a/two", "basic_stats:b/three", "merge_basic_stats"}


def steps_of(book):
    return {f"{step}:{book}" for step in ("remove_pg", "count_words", "basic_stats")}


# A change, and then what Nextflow (with -resume) and Snakemake repeat.
REPEATED = {
    "nothing changes": (set(), set()),
    "a result is deleted": (set(), {"heatmap"}),
    "a parameter changes": ({"group_jsd_stats"}, {"group_jsd_stats"}),
    "a step's Python changes": (STATS, STATS),
    "that edit is reverted": (set(), STATS),
    "an input changes": (steps_of("a/one") | COHORT, steps_of("a/one") | COHORT),
    "a sample is added": (steps_of("c/four") | COHORT, steps_of("c/four") | COHORT),
    "a sample is removed": (COHORT, COHORT),
}


@pytest.fixture(scope="module", params=ENGINES)
def history(request, tmp_path_factory):
    """One folder, run again after each change in turn."""
    folder = tmp_path_factory.mktemp("reruns")
    books = write_books(folder / "books", TINY_BOOKS)
    code = shutil.copytree(PROJECT / "code", folder / "code")
    options = {"pipeline": "books", "books": books, "env": {"PYTHONPATH": str(code)}}
    runs = {}

    def run_after(change):
        result = run(request.param, folder / "run", **options)
        runs[change] = result.snapshot(folder / change)
        return result.results

    results = run_after("the first run")
    run_after("nothing changes")
    (results / "books/jsd_heatmap.png").unlink()
    run_after("a result is deleted")
    options["permutations"] = 99
    run_after("a parameter changes")

    stats = code / "twinflow/books/stats.py"
    original = stats.read_text()
    stats.write_text(original.replace("next(iter(counts))", "next(iter(counts)).upper()"))
    run_after("a step's Python changes")
    stats.write_text(original)
    run_after("that edit is reverted")

    # The hard case: the same size, and older than the results.
    write_books(books, {"a/one": "red brown brown"})
    os.utime(books / "a/one.txt", (10**9, 10**9))
    run_after("an input changes")
    write_books(books, {"c/four": "red sky"})
    run_after("a sample is added")

    (results / "books/counts/b/notes.tsv").write_text("mine")
    (books / "b/three.txt").unlink()
    run_after("a sample is removed")
    runs["fresh"] = run(request.param, folder / "fresh", **options)
    return runs


@pytest.mark.parametrize("change", REPEATED)
def test_only_what_the_change_touches_is_repeated(history, change):
    result = history[change]
    assert result.analysis_run() == REPEATED[change][ENGINES.index(result.engine)]


@pytest.mark.parametrize(
    "change", ["nothing changes", "a result is deleted", "that edit is reverted"]
)
def test_the_first_results_come_back(history, change):
    assert_same(history["the first run"].results, history[change].results, rules=RULES)


def test_changed_code_and_inputs_reach_the_results(history):
    def commonest(change):
        return history[change].table("books/basic_stats.tsv")["most_common_word"][0]

    assert commonest("a step's Python changes") == "GREEN"
    assert commonest("an input changes") == "brown"


def test_a_removed_sample_leaves_and_the_users_file_stays(history):
    results = history["a sample is removed"].results
    assert (results / "books/counts/b/notes.tsv").read_text() == "mine"
    (results / "books/counts/b/notes.tsv").unlink()
    assert_same(history["fresh"].results, results, rules=RULES)
