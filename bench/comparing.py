"""`twinflow compare` on large files, beside what one would type in a shell."""

from functools import partial
from pathlib import Path

import counting
from measure import row, side_by_side, timed

ANY_ORDER = "[[rule]]\nfiles = '*'\nany_order = true\n"


def beside_shell(folder: Path, repeats: int) -> None:
    """Every pair holds the same records, so each command must exit with 0."""
    fastq = counting.make_fastq_pair(folder)[0].name
    bam, vcf = counting.make_bam(folder).name, counting.make_vcf(folder, 1_000_000).name
    (folder / "any_order.toml").write_text(ANY_ORDER)
    timed(
        f"cp {fastq} copy.fq.gz && pigz -dc {fastq} | pigz -1 > repacked.fq.gz"
        f" && samtools view -1 -@ 2 -o repacked.bam {bam}"
        f" && bcftools view -H {vcf} > rows.tsv && tac rows.tsv > reversed.tsv",
        folder,
    )
    works = {
        "FASTQ.gz of 2M reads, the same bytes": (f"{fastq} copy.fq.gz", f"cmp {fastq} copy.fq.gz"),
        "FASTQ.gz, compressed anew": (
            f"{fastq} repacked.fq.gz",
            f"cmp <(pigz -dc {fastq}) <(pigz -dc repacked.fq.gz)",
        ),
        "BAM of 5M records, written anew": (
            f"{bam} repacked.bam",
            f"cmp <(samtools view {bam}) <(samtools view repacked.bam)",
        ),
        "1M rows, reversed": (
            "rows.tsv reversed.tsv --rules any_order.toml",
            "export LC_ALL=C; cmp <(sort rows.tsv) <(sort reversed.tsv)",
        ),
    }
    for work, (arguments, shell) in works.items():
        commands = (
            partial(timed, line, folder) for line in (f"twinflow compare {arguments}", shell)
        )
        ours, theirs = side_by_side(repeats, *commands)
        row(f"`twinflow compare`, {work}", ours, "`cmp`", theirs)
