"""Remove the results of an earlier run, so that none can be taken for this run's.

Neither engine removes a result that it no longer makes. Each run lists the files that it may
write, and the next removes only files on that list: never one of the user's.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

from twinflow.dropout.schema import PUBLISHED

BOOKS_RESULTS = [
    "basic_stats.tsv",
    "jsd_divergence.tsv",
    "grouped_jsd.txt",
    "genre_jsd.tsv",
    "permutation_test.txt",
    "jsd_heatmap.png",
]
SAMPLE_RESULTS = [
    "adapter_trim/adapter_stats.txt",
    "contaminant_filter/contaminant_stats.txt",
    "quality_trim/quality_stats.txt",
    "quality_trim/read_lengths.txt",
    "map/mapped.bam",
    "map/mapped.bam.bai",
    "map/coverage.txt",
    "map/map_inserts.txt",
    "map/map_stats.txt",
]
PAIRED_SAMPLE_RESULTS = [
    "merge/merged.fastq.gz",
    "merge/unmerged.fastq.gz",
    "merge/adapters.fa",
    "merge/merge_inserts.txt",
]
TRACKER_RESULTS = [f"dropout/{name}" for name in PUBLISHED]


def expected_results(plan: dict[str, Any], pipeline: str) -> list[str]:
    """Paths under OUTDIR/PIPELINE."""
    if pipeline == "books":
        counts = [f"counts/{book}.tsv" for book in plan["books"]["files"]]
        return BOOKS_RESULTS + TRACKER_RESULTS + counts
    per_sample = [
        f"{sample['id']}/{file}"
        for sample in plan["reads"]["samples"].values()
        for file in SAMPLE_RESULTS + (PAIRED_SAMPLE_RESULTS if sample["paired"] else [])
    ]
    multiqc = ["multiqc_report.html"] if plan["params"]["multiqc"] else []
    return TRACKER_RESULTS + multiqc + per_sample


def clear_old_results(plan: dict[str, Any], keep_expected: bool) -> None:
    """Snakemake's results are also its cache, so it keeps those that it still expects."""
    outdir = Path(plan["params"]["outdir"])
    for pipeline in plan["pipelines"]:
        ledger = outdir / "pipeline_info" / f"{pipeline}_results.txt"
        expected = expected_results(plan, pipeline)
        listed = set(ledger.read_text("utf-8").split("\n")[:-1]) if ledger.exists() else set()
        for name in listed.difference(expected) if keep_expected else listed:
            remove_with_empty_folders(outdir / pipeline, Path(name))
        ledger.parent.mkdir(parents=True, exist_ok=True)
        ledger.write_text("".join(f"{name}\n" for name in expected), "utf-8")


def remove_with_empty_folders(folder: Path, name: Path) -> None:
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):  # stops at the first folder that holds something else
        for parent in name.parents[:-1]:
            (folder / parent).rmdir()
