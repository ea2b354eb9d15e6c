"""Simulate the demo cohort: three healthy samples, and five that each lose their reads."""

import gzip
import random
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from twinflow.errors import UserError

ADAPTER_1 = "AGATCGGAAGAGCACACGTCTGAACTCCAGTCACATCACGATCTCGTATGCCGTCTTCTGCTTG"
ADAPTER_2 = "AGATCGGAAGAGCGTCGTGTAGGGAAAGAGTGTAGATCTCGGTGGTCGCCGTATCATT"
LAMBDA, PHIX, ADAPTERS = "lambda.fa.gz", "phix174_ill.ref.fa.gz", "adapters.fa"
RANDOM_GENOME = "random.fa"
DEBIAN_JAR = Path("/usr/share/java/bbmap.jar")

# Flags for randomreads.sh. Where one is given twice, the later counts.
HEALTHY = (
    f"ref={LAMBDA} length=150 paired flat illuminanames mininsert=100 maxinsert=400 "
    f"minq=18 midq=30 maxq=36 qv=6 fragadapter={ADAPTER_1} fragadapter2={ADAPTER_2}"
)
PHIX_PAIRS = f"ref={PHIX} mininsert=150"
RECIPES = {
    "demo": ["reads=20000 seed=42", f"reads=500 seed=7 {PHIX_PAIRS}"],
    "healthy_1": ["reads=2000 seed=1"],
    "healthy_2": ["reads=2000 seed=2"],
    "empty_well": [],
    "adapter_dimer": ["reads=1000 seed=3 mininsert=20 maxinsert=40"],
    "all_phix": [f"reads=1000 seed=4 {PHIX_PAIRS}"],
    "low_quality": ["reads=1000 seed=5 minq=8 midq=11 maxq=14 qv=2"],
    "wrong_genome": [f"reads=1000 seed=6 ref={RANDOM_GENOME}"],
}
SHEETS = {"samplesheet.csv": list(RECIPES), "samplesheet_small.csv": ["healthy_1", "all_phix"]}


def make_cohort(folder: Path) -> None:
    """Make FOLDER with every file in it, or not at all."""
    with tempfile.TemporaryDirectory(dir=folder.parent) as temporary:
        scratch = Path(temporary)
        partial = scratch / "reads"
        partial.mkdir()
        for name in (LAMBDA, PHIX, ADAPTERS):
            (partial / name).write_bytes(bbtools_resource(name))
            shutil.copy(partial / name, scratch)
        bases = "".join(random.Random(0).choices("ACGT", k=50_000))
        (scratch / RANDOM_GENOME).write_text(f">random\n{bases}\n")

        for sample, recipes in RECIPES.items():
            parts = [simulate(recipe, scratch) for recipe in recipes]
            for mate in (1, 2):
                reads = b"".join(part[mate - 1] for part in parts)
                (partial / f"{sample}_{mate}.fastq.gz").write_bytes(
                    gzip.compress(reads, compresslevel=1, mtime=0)
                )
        for name, samples in SHEETS.items():
            rows = [f"{sample},{sample}_1.fastq.gz,{sample}_2.fastq.gz\n" for sample in samples]
            (partial / name).write_text("sample,fastq_1,fastq_2\n" + "".join(rows))
        partial.rename(folder)


def simulate(recipe: str, scratch: Path) -> tuple[bytes, bytes]:
    """The first and second mates, as FASTQ."""
    shutil.rmtree(scratch / "ref", ignore_errors=True)  # the last genome, which it would reuse
    flags = f"-Xmx500m {HEALTHY} {recipe} out=1.fastq out2=2.fastq overwrite=t"
    run = subprocess.run(["randomreads.sh", *flags.split()], cwd=scratch, capture_output=True)
    if run.returncode:
        raise UserError(f"randomreads.sh failed:\n{run.stderr.decode(errors='replace')}")
    return (scratch / "1.fastq").read_bytes(), (scratch / "2.fastq").read_bytes()


def bbtools_resource(name: str) -> bytes:
    """BBTools keeps these in resources/ beside its scripts. Debian moves them into the jar."""
    script = shutil.which("randomreads.sh")
    if not script:
        raise UserError("BBTools is not on PATH; run `twinflow setup`")
    beside = Path(script).resolve().parent / "resources" / name
    return beside.read_bytes() if beside.exists() else zipfile.Path(DEBIAN_JAR, name).read_bytes()
