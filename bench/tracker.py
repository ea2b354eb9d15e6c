"""The `dropout` command: counting beside other tools, reporting at scale, and start-up."""

import sys
from functools import partial
from pathlib import Path

import counting
import pandas as pd
from measure import row, side_by_side, timed
from synthetic_run import make_run

from engines import fresh


def count(folder: Path, repeats: int) -> None:
    works = {
        "FASTQ.gz, 2 x 2M reads": counting.fastq_commands(counting.make_fastq_pair(folder)),
        "FASTQ.gz, 2 x 0.2M reads": counting.fastq_commands(
            counting.make_fastq_pair(folder, 200_000)
        ),
        "BAM, 5M records": counting.bam_commands(counting.make_bam(folder)),
        "BAM, 0.5M records": counting.bam_commands(counting.make_bam(folder, 500_000)),
        "BAM, 5M records that cross blocks": counting.bam_commands(
            counting.fill_blocks(counting.make_bam(folder))
        ),
        "VCF.gz, 5M records": counting.vcf_commands(counting.make_vcf(folder)),
        "VCF.gz, 0.5M records": counting.vcf_commands(counting.make_vcf(folder, 500_000)),
    }
    for work, commands in works.items():
        runs = [partial(timed, command.line, folder) for command in commands.values()]
        timings = dict(zip(commands, side_by_side(repeats, *runs), strict=True))
        answers = {read(timings[tool].output) for tool, (_, read) in commands.items() if read}
        assert len(answers) == 1, f"{work}: the tools disagree: {answers}"
        ours = timings.pop("dropout")
        for tool, timing in timings.items():
            row(f"`dropout count`, {work}", ours, tool, timing)


def report(folder: Path, repeats: int) -> None:
    for samples in (96, 960):
        run = fresh(folder / "synthetic")
        make_run(run, samples, 30)
        (timing,) = side_by_side(repeats, partial(timed, "rm -rf dropout; dropout report", run))
        retention = pd.read_table(run / "dropout/retention.tsv")
        assert (retention["status"] == "dropped").sum() == samples // 32
        row(f"`dropout report`, {samples} samples of 30 steps", timing)
        why = partial(timed, f"dropout why {retention['sample'][0]}", run)
        row(f"`dropout why`, among {samples} samples", *side_by_side(repeats, why))


def start_up(folder: Path, _repeats: int) -> None:
    (folder / "tiny.txt").write_text("a few words\n")
    python = partial(timed, f"'{sys.executable}' -c pass", folder)
    for command in ["twinflow-step count_words tiny.txt tiny.tsv", "dropout count tiny.txt"]:
        ours, bare = side_by_side(21, partial(timed, command, folder), python)
        row(f"`{command.split(' tiny')[0]}`, one line", ours, "`python -c pass`", bare)
