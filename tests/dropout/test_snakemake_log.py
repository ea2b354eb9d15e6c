"""Each failed job gets its own exit code, however Snakemake's threads mix their messages."""

import subprocess

import pytest

from twinflow.dropout.engines.snakemake_log import read_history

SNAKEFILE = '''
rule all:
    input: expand("{code}.txt", code=range(1, 13)), "0.txt"

rule fail:
    output: "{code}.txt"
    shell:
        """
        echo 'a "quoted" word' > /dev/null
        printf 'one\\\\ntwo' > /dev/null
        exit {wildcards.code}
        """
'''


def exit_codes(log):
    return {output: job.exit for output, job in read_history([str(log)]).jobs.items()}


def exception(code):
    return f"Command 'set -euo pipefail;  exit {code}' returned non-zero exit status {code}.\n"


def error(code):
    return (
        f"Error in rule fail:\n    jobid: {code}\n    output: {code}.txt\n    conda-env: env\n"
        f"    shell:\n        exit {code}\n        (command exited with non-zero exit code)\n"
    )


@pytest.mark.parametrize("order", [(0, 1, 137), (137, 1, 0), (1, 0, 137)])
def test_exceptions_that_come_before_all_the_errors(tmp_path, order):
    log = tmp_path / "log"
    log.write_text(exception(137) + exception(1) + "".join(map(error, order)))
    assert exit_codes(log) == {"0.txt": None, "1.txt": 1, "137.txt": 137}


def script_error(name):
    return f"Error in rule script:\n    jobid: {name}\n    output: {name}\n"


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        ([exception(7), script_error("a"), exception(9), script_error("b")], {"a": 7, "b": 9}),
        ([exception(137), script_error("a"), error(137)], {"a": None, "137.txt": 137}),
        ([exception(7), exception(7), script_error("a"), script_error("b")], {"a": 7, "b": 7}),
        (
            [exception(7), exception(9), *map(script_error, "ab"), exception(3), script_error("c")],
            {"a": None, "b": None, "c": 3},
        ),
    ],
)
def test_a_script_takes_a_code_only_where_it_is_plain_which(tmp_path, messages, expected):
    log = tmp_path / "log"
    log.write_text("".join(messages))
    assert exit_codes(log) == expected


def test_real_jobs_that_fail_at_once(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    command = "snakemake --cores 13 --scheduler greedy --keep-going --latency-wait 0"
    subprocess.run(command.split(), cwd=tmp_path, capture_output=True, timeout=120)
    (log,) = tmp_path.glob(".snakemake/log/*")
    assert exit_codes(log) == {f"{code}.txt": code or None for code in range(13)}
