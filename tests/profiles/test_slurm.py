"""Both engines on a real one-node Slurm."""

import subprocess

import pytest

from engines import ENGINES, RULES, run, stand_in, write_books
from twinflow.parity import assert_same
from twinflow.setup.cluster import practice_cluster

# Holds 1.4 GB for as long as Slurm needs to notice. The first attempt has asked for 1 GB.
GREEDY = """
    if [ "$1" = merge_jsd ]; then
        echo started >> {attempts}
        python -c 'import time; hoard = b"x" * 1_400_000_000; time.sleep(4)' || exit
        echo survived >> {attempts}
    fi"""


@pytest.fixture(scope="module")
def cluster():
    with practice_cluster() as env:
        yield env


@pytest.fixture(scope="module")
def options(tmp_path_factory, one_sample):
    books = write_books(
        tmp_path_factory.mktemp("books"), {"a/Or, l'été $(id) 5%": "x", "b/two": "y"}
    )
    return one_sample | {"pipeline": "all", "books": books}


@pytest.fixture(scope="module")
def local(tmp_path_factory, options):
    return run("snakemake", tmp_path_factory.mktemp("local"), **options)


@pytest.mark.parametrize("engine", ENGINES)
def test_slurm_gives_the_local_results_after_a_kill_for_memory(
    tmp_path, monkeypatch, cluster, options, local, engine
):
    def jobs_so_far():
        command = ["squeue", "--noheader", "--states=all", "--format=%i"]
        return set(subprocess.check_output(command, env=cluster, text=True).split())

    before = jobs_so_far()
    monkeypatch.setenv("PATH", cluster["PATH"])
    greedy = GREEDY.format(attempts=tmp_path / "attempts")
    env = cluster | stand_in(tmp_path / "bin", "twinflow-step", greedy)
    result = run(engine, tmp_path, env=env, profiles=["test", "slurm", "practice"], **options)

    assert len(jobs_so_far() - before) >= 10  # the BBTools steps, and the books' last three
    assert (tmp_path / "attempts").read_text().split() == ["started", "started", "survived"]
    assert_same(local.results, result.results, rules=RULES)
