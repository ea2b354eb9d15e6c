"""Gather BBTools' statistics and the tracker's table in one MultiQC report."""

import csv
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from twinflow.errors import UserError

# MultiQC's BBTools module reads these, and runs once for each.
SECTIONS = {
    "read_lengths": "Read lengths after trimming",
    "map_inserts": "Insert sizes from mapping",
    "merge_inserts": "Insert sizes from merging",
}
COLUMNS = [
    "% adapter",
    "% contaminant",
    "Reads to quality trim",
    "Reads to map",
    "% mapped",
    "Mean depth",
    "% covered",
]
CONFIG = {
    "title": "twinflow reads",
    "no_version_check": True,
    "no_ai": True,
    "make_data_dir": False,
    "show_analysis_paths": False,
    "fn_clean_sample_names": False,  # each file is named as its sample, and no more
    "fn_ignore_files": [],
    "ignore_images": False,
    "run_modules": ["custom_content", "bbmap"],
    "module_order": ["custom_content"]
    + [
        {"bbmap": {"name": title, "anchor": kind, "path_filters": [f"*/{kind}/*"]}}
        for kind, title in SECTIONS.items()
    ],
}


def multiqc(output: str, tracker_table: str, samples: list[str], files: list[str]) -> None:
    """SAMPLES names the sample of each of FILES."""
    with tempfile.TemporaryDirectory() as temporary:
        inputs = Path(temporary, "inputs")
        numbers: dict[str, dict[str, float]] = {}
        for sample, file in zip(samples, map(Path, files), strict=True):
            (inputs / file.stem).mkdir(parents=True, exist_ok=True)
            if file.stem in SECTIONS:
                shutil.copy(file, inputs / file.stem / sample)
            else:
                numbers.setdefault(sample, {}).update(OWN_READERS[file.stem](file))
        shutil.copy(tracker_table, inputs)
        (inputs / "steps_mqc.json").write_text(json.dumps(steps_table(numbers)))

        config = Path(temporary, "config.yaml")
        config.write_text(json.dumps(CONFIG))  # JSON is YAML
        command = ["multiqc", "--config", str(config), "--outdir", temporary, "-n", "report.html"]
        if subprocess.run([*command, str(inputs)]).returncode:
            raise UserError("MultiQC failed; its messages are above")
        shutil.move(Path(temporary, "report.html"), output)


def steps_table(numbers: dict[str, dict[str, float]]) -> dict[str, Any]:
    return {
        "id": "steps",
        "section_name": "Trimming, filtering and mapping",
        "description": "From BBDuk's and BBMap's statistics. These count each mate as a read.",
        "plot_type": "table",
        "pconfig": {"id": "steps_table", "title": "Trimming, filtering and mapping"},
        "headers": {
            name: {"format": "{:,.0f}" if "Reads" in name else "{:.1f}"} for name in COLUMNS
        },
        "data": numbers,
    }


def read_bbduk_stats(file: Path) -> dict[str, float]:
    total, matched = map(
        int, re.findall(r"^#(?:Total|Matched)\t(\d+)", file.read_text(), re.MULTILINE)
    )
    if file.stem == "quality_stats":  # it matches nothing, since it has no reference
        return {"Reads to quality trim": total}
    return {f"% {file.stem.removesuffix('_stats')}": 100 * matched / total} if total else {}


def read_map_stats(file: Path) -> dict[str, float]:
    text = file.read_text()
    used = sum(map(int, re.findall(r"^Reads Used:\s+(\d+)", text, re.MULTILINE)))
    mapped = sum(map(int, re.findall(r"^mapped:\s+\S+\s+(\d+)", text, re.MULTILINE)))
    return {"Reads to map": used} | ({"% mapped": 100 * mapped / used} if used else {})


def read_coverage(file: Path) -> dict[str, float]:
    with file.open() as lines:
        contigs = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    length = sum(int(contig["Length"]) for contig in contigs)
    depth = sum(float(contig["Avg_fold"]) * int(contig["Length"]) for contig in contigs)
    covered = sum(int(contig["Covered_bases"]) for contig in contigs)
    return {"Mean depth": depth / length, "% covered": 100 * covered / length}


# MultiQC has no reader for BBMap's two, and leaves out a sample in which BBDuk matched nothing.
OWN_READERS = {
    "adapter_stats": read_bbduk_stats,
    "contaminant_stats": read_bbduk_stats,
    "quality_stats": read_bbduk_stats,
    "map_stats": read_map_stats,
    "coverage": read_coverage,
}
