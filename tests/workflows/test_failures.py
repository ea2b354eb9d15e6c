"""A task fails, or the engine is stopped. Shown on the books pipeline, which is quick."""

import os
import re
import signal
import subprocess
import time

import pytest

from engines import (
    ENGINES,
    RULES,
    TINY_BOOKS,
    TRACKER_TABLES,
    assert_same_bytes,
    command,
    run,
    run_both,
    stand_in,
    write_books,
)
from twinflow.parity import assert_same
from twinflow.plan.results import BOOKS_RESULTS

GOOD = TINY_BOOKS | {"b/cut": "sky sky red", "b/killed": "red sky", "b/latin": "café"}
BAD = {
    "b/cut": "*** START OF THE PROJECT GUTENBERG EBOOK CUT ***\nsky sky",
    "b/killed": "doomed",
    "b/latin": "café".encode("latin-1"),
}
KILL_DOOMED = '[ "$1" = count_words ] && grep -q doomed "$2" && kill -KILL $$'


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """Both engines succeed, then meet three bad books, then resume after the repair."""
    folder = tmp_path_factory.mktemp("failures")
    env = stand_in(folder / "bin", "twinflow-step", KILL_DOOMED)
    stages = {"fresh": GOOD, "failed": BAD, "repaired": {book: GOOD[book] for book in BAD}}
    story = {}
    for stage, books in stages.items():
        write_books(folder / "books", books)
        runs = run_both(
            folder, stage != "failed", env=env, pipeline="books", books=folder / "books"
        )
        story[stage] = {name: runs[name].snapshot(folder / stage / name) for name in ENGINES}
    return story


def test_both_engines_write_the_same_tables_after_a_failure(story):
    tables = [f"books/dropout/{table}" for table in TRACKER_TABLES]
    assert_same_bytes(*story["failed"].values(), tables)
    assert_same(*(run.results for run in story["failed"].values()), rules=RULES)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_others_finish_and_the_run_fails(story, engine):
    failed = story["failed"][engine]
    assert failed.status != 0
    retention = failed.table("books/dropout/retention.tsv").set_index("sample")
    assert retention.query("status == 'failed'")["dropped_at"].to_dict() == {
        "b/cut": "remove_pg",
        "b/killed": "count_words",
        "b/latin": "remove_pg",
    }
    assert set(retention.query("status == 'retained'").index) == set(TINY_BOOKS)


@pytest.mark.parametrize("engine", ENGINES)
def test_no_result_of_the_earlier_run_passes_for_a_new_one(story, engine):
    books = story["failed"][engine].results / "books"
    assert not [name for name in BOOKS_RESULTS if (books / name).exists()]
    assert {f"{f.parent.name}/{f.stem}" for f in books.glob("counts/*/*")} == set(TINY_BOOKS)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_last_lines_name_sample_step_cause_and_log(story, engine):
    failed = story["failed"][engine]
    last = failed.last_lines()
    for words in ["b/cut", "remove_pg", "no END marker", "latin.txt is not UTF-8", "b/killed"]:
        assert words in last
    assert re.search("killed|137|SIGKILL", last.replace("b/killed", ""), re.IGNORECASE)
    logs = [(failed.folder / name) for name in re.findall(r"\S+\.(?:log|err)\b", last)]
    assert len(logs) >= 3 and all(log.exists() for log in logs)


def test_nextflow_retries_only_the_kill_and_snakemake_everything(story):
    def attempts(engine):
        ran = story["failed"][engine].steps_run()
        return ran.count(("count_words", "b/killed")), ran.count(("remove_pg", "b/cut"))

    assert (attempts("nextflow"), attempts("snakemake")) == ((3, 1), (3, 3))


@pytest.mark.parametrize("engine", ENGINES)
def test_a_resumed_run_redoes_the_repaired_books_and_equals_a_fresh_one(story, engine):
    repaired = story["repaired"][engine]
    assert {task.split(":")[1] for task in repaired.analysis_run() if ":" in task} == set(BAD)
    assert_same(story["fresh"][engine].results, repaired.results, rules=RULES)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "SIGKILL"])
def test_half_a_file_is_never_taken_for_a_result(story, tmp_path, engine, stop):
    options = {"pipeline": "books", "books": write_books(tmp_path / "books", GOOD)}
    stuck = tmp_path / "stuck"
    write_half = f"""
        if [ "$1" = count_words ] && grep -q green "$2"; then
            printf 'word\\tcount\\ngreen\\t2\\n' > "$3"; touch {stuck}; exec sleep 100
        fi"""
    engine_process = subprocess.Popen(
        command(engine, **options),
        cwd=tmp_path,
        env=os.environ | stand_in(tmp_path / "bin", "twinflow-step", write_half),
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as in a terminal
    )
    while not stuck.exists():
        assert engine_process.poll() is None
        time.sleep(0.1)
    os.killpg(engine_process.pid, stop)
    assert engine_process.wait(timeout=90) != 0
    assert not list(tmp_path.glob("results_*/books/grouped_jsd.txt"))

    if (engine, stop) == ("snakemake", signal.SIGKILL):
        run(engine, tmp_path, flags=["--unlock"], **options)
    assert_same(story["fresh"][engine].results, run(engine, tmp_path, **options).results, RULES)
