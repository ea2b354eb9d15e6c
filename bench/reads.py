"""The reads pipeline, tracker included, beside the same five steps written plainly."""

import random
import shlex
import shutil
from functools import partial
from pathlib import Path

import pandas as pd
from measure import Timing, row, side_by_side, timed

from engines import ENGINES, PROJECT, RESULTS, fresh, our_command
from twinflow.reads.cohort import ADAPTERS, HEALTHY, LAMBDA, PHIX

COHORT = PROJECT / "data/reads"
PLAIN = Path(__file__).resolve().parent / "plain_reads"


def write_genome(path: Path, size: int) -> None:
    bases = "".join(random.Random(5).choices("ACGT", k=size))
    path.write_text(f">genome\n{bases}\n")


def make_large_cohort(folder: Path, samples: int = 2, pairs: int = 1_000_000) -> Path:
    data = folder / "large_reads"
    if (data / "samplesheet.csv").exists():
        return data
    data.mkdir(exist_ok=True)
    for name in (ADAPTERS, PHIX):
        shutil.copy(COHORT / name, data)
    write_genome(data / "genome.fa", 5_000_000)
    rows = []
    for sample in (f"s{number}" for number in range(1, samples + 1)):
        files = f"out={sample}_1.fastq.gz out2={sample}_2.fastq.gz overwrite=t"
        flags = f"{HEALTHY} ref=genome.fa reads={pairs} seed={sample[1:]} {files}"
        timed(f"randomreads.sh -Xmx1g {flags}", data)
        rows.append(f"{sample},{sample}_1.fastq.gz,{sample}_2.fastq.gz\n")
    (data / "samplesheet.csv").write_text("sample,fastq_1,fastq_2\n" + "".join(rows))
    return data


def compare_with_plain(folder: Path, large: bool, repeats: int) -> None:
    data = make_large_cohort(folder) if large else shutil.copytree(COHORT, fresh(folder / "cohort"))
    reference = data / ("genome.fa" if large else LAMBDA)
    sheet = data / "samplesheet.csv"
    samples = ",".join(pd.read_csv(sheet)["sample"])
    work = "2 samples of 1M pairs" if large else "8-sample cohort"
    for engine in ENGINES:

        def ours(engine: str = engine) -> Timing:
            options = {"samplesheet": sheet, "reference": reference, "multiqc": "false"}
            return timed(our_command(engine, pipeline="reads", **options), fresh(folder / engine))

        def plain(engine: str = engine) -> Timing:
            command = our_command(engine, PLAIN, data=data, reference=reference, samples=samples)
            return timed(command, fresh(folder / "plain"))

        our_time, plain_time = side_by_side(repeats, ours, plain)
        check_answers(folder / engine / RESULTS[engine] / "reads", folder / "plain/results")
        row(f"{work}, {engine}", our_time, "plain steps", plain_time)

    trace = pd.read_table(folder / "nextflow/results_nf/pipeline_info/trace.txt", na_values="-")
    share = (
        trace["realtime"][trace["process"].str.contains("dropout")].sum() / trace["realtime"].sum()
    )
    print(f"| {work}: the tracker takes {share:.1%} of the time of all tasks | | | | | | |")


def check_answers(our_results: Path, plain_results: Path) -> None:
    """Without deterministic=t, BBMap may place a few reads in a million another way."""
    counts = pd.read_table(our_results / "dropout/counts_wide.tsv", index_col=0)
    for sample, ours in counts.iterrows():
        adapters = (our_results / f"{sample}/merge/adapters.fa").read_text()
        assert adapters == (plain_results / f"{sample}/adapters.fa").read_text(), sample
        counted = timed("dropout count mapped.bam merged.fastq.gz", plain_results / str(sample))
        mapped, merged = (int(line.split("\t")[3]) for line in counted.output.splitlines()[1:])
        assert merged == ours["merge"] and abs(mapped - ours["map"]) <= mapped / 10_000, sample


def shared_index(folder: Path, repeats: int) -> None:
    """What a map task costs before its first read: building the index, or loading a shared one."""
    bbmap = "bbmap.sh -Xmx4g threads=1"
    reads = f"in={shlex.quote(str(COHORT / 'healthy_1_1.fastq.gz'))} reads=1"
    for megabases in (5, 100):
        data = fresh(folder / "index")
        data.mkdir()
        write_genome(data / "genome.fa", megabases * 10**6)
        timed(f"{bbmap} ref=genome.fa", data)
        lines = [f"{bbmap} {reads} ref=genome.fa nodisk", f"{bbmap} {reads}"]
        built, loaded = side_by_side(repeats, *(partial(timed, line, data) for line in lines))
        row(f"BBMap's index of {megabases} Mb, built in memory", built, "loaded", loaded)
