"""Made-up runs, and what `dropout report` says of them."""

import csv
import runpy
from pathlib import Path

from counters.makers import SAM_HEADER, alignment, fastq, vcf
from twinflow.dropout.cli import main

_synthetic = runpy.run_path(str(Path(__file__).parents[2] / "bench" / "synthetic_run.py"))
SyntheticRun, make_run = _synthetic["SyntheticRun"], _synthetic["make_run"]
TABLES = ["counts_long.tsv", "counts_wide.tsv", "attrition.tsv", "retention.tsv"]
FOUR = ["gut", "liver", "lung", "skin"]


def reads(number, name="r", bases="ACGTACGT"):
    return fastq([f"{name}{n}" for n in range(number)], bases)


def sam(mapped, unmapped=0, name="r", flag=0):
    flags = [flag] * mapped + [4] * unmapped
    return SAM_HEADER + "".join(alignment(f"{name}{n}", f) for n, f in enumerate(flags))


def variants(number):
    return vcf([(position + 1, "C") for position in range(number)])


def step(run, process, tag, inputs, name, content, **options):
    """A task with one output, and the path of that output."""
    return run.task(process, tag, inputs, {name: content}, **options) / name


def trimmed(run, sample, kept=90, tag=None):
    raw = run.file(f"data/{sample}.fastq", reads(100))
    return step(run, "TRIM", sample if tag is None else tag, [raw], "trimmed.fastq", reads(kept))


def aligned(run, sample, mapped=80):
    inputs = [trimmed(run, sample), run.file("data/genome.fa", ">chr1\nACGT\n")]
    return step(run, "ALIGN", sample, inputs, "aligned.sam", sam(mapped, 90 - mapped))


class Report:
    def __init__(self, outdir):
        self.outdir = Path(outdir)
        self.retention = {row["sample"]: row for row in self.rows("retention")}
        self.attrition = {row["step"]: row for row in self.rows("attrition")}
        self.cells = {(row["sample"], row["step"]): row for row in self.rows("counts_long")}
        self.steps = list(self.attrition)
        self.statuses = {sample: row["status"] for sample, row in self.retention.items()}

    def rows(self, name):
        with open(self.outdir / f"{name}.tsv", newline="") as stream:
            return list(csv.DictReader(stream, delimiter="\t"))

    def fate(self, sample):
        row = self.retention[sample]
        return row["status"], row["dropped_at"], row["last_nonzero_step"]

    def reason(self, sample):
        return self.retention[sample]["reason"]

    def cell(self, sample, step):
        return self.cells[sample, step]["count"], self.cells[sample, step]["state"]

    def counts(self, sample):
        return [self.cells[sample, step]["count"] for step in self.steps]

    def verdict(self, step):
        return self.attrition[step]["verdict"]

    def troubled(self):
        return {sample for sample, status in self.statuses.items() if status != "retained"}

    def tables(self):
        return {name: (self.outdir / name).read_bytes() for name in TABLES}


def report_on(folder, outdir, *options):
    assert (
        main(["report", str(folder), "--outdir", str(outdir), "--jobs=1", *map(str, options)]) == 0
    )
    return Report(outdir)


def report(run, *options):
    if not (run.folder / "trace.txt").exists():
        run.write_trace()
    return report_on(run.folder, run.folder.parent / "out", *options)
