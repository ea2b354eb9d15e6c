"""Choose and check each pipeline's inputs: the user's, or else the examples under data/."""

from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any

from twinflow.books.corpus import find_books, split_into_blocks
from twinflow.plan.paths import plain_link
from twinflow.reads.files import (
    FASTA,
    FASTQ,
    INTERLEAVE,
    plain_suffix,
    unpacked_size,
    what_is_wrong_with,
)
from twinflow.reads.samplesheet import read_samplesheet

EXAMPLE_FASTAS = {
    "reference": "lambda.fa.gz",
    "contaminant": "phix174_ill.ref.fa.gz",
    "adapters": "adapters.fa",
}


def plan_books(
    params: dict[str, Any], data: Path, scratch: str, problems: list[str]
) -> dict[str, Any]:
    if params["books"]:
        folder, about = Path(params["books"]).expanduser(), ""
    elif params["examples"] == "full" and (data / "books").is_dir():
        folder, about = data / "books", ", from Project Gutenberg"
    else:
        folder, about = data / "sampler", ", the sampler written for this project"

    books = find_books(folder, problems)
    blocks = split_into_blocks(list(books), params["block_size"], problems)
    if problems:
        return {}
    genres = {book.split("/")[0] for book in books}
    notes = [f"Books: {len(books):,} in {folder}{about}"]
    if len(genres) == 1:
        notes.append("  There is one genre, so nothing that compares genres can be computed.")
    if loose := sorted(file.name for file in folder.glob("*.txt")):
        notes.append(f"  Left out, since they are in no genre's folder: {loose[:5]}")
    return {
        "notes": notes,
        "files": {book: plain_link(file, "book.txt", scratch) for book, file in books.items()},
        "blocks": blocks,
        "block_pairs": list(combinations_with_replacement(range(len(blocks)), 2)),
    }


def plan_reads(
    params: dict[str, Any], data: Path, scratch: str, problems: list[str]
) -> dict[str, Any]:
    sheet_name = "samplesheet.csv" if params["examples"] == "full" else "samplesheet_small.csv"
    examples = {"samplesheet": sheet_name, **EXAMPLE_FASTAS}
    paths = {
        name: Path(params[name]).expanduser() if params[name] else data / "reads" / example
        for name, example in examples.items()
    }
    if unmade := [name for name in paths if not params[name] and not paths[name].exists()]:
        problems.append(f"{', '.join(unmade)}: run `twinflow data` to make the example files")

    if params["adapter_mink"] > params["adapter_k"]:
        problems.append(f"adapter_mink: {params['adapter_mink']} is more than adapter_k")
    for name in EXAMPLE_FASTAS:
        if name not in unmade and (problem := what_is_wrong_with(paths[name], FASTA)):
            problems.append(f"{name}: {problem}")
    samples = {} if "samplesheet" in unmade else read_samplesheet(paths["samplesheet"], problems)
    if problems:
        return {}

    fastas = {
        name: plain_link(paths[name], name + plain_suffix(paths[name], FASTA), scratch)
        for name in EXAMPLE_FASTAS
    }
    sizes = {name: unpacked_size(link) for name, link in fastas.items()}
    problems += [f"{name}: {paths[name]} is cut off or empty" for name in sizes if not sizes[name]]

    def link_sample(sample: str, lanes: list[list[Path]]) -> dict[str, Any]:
        files = [
            plain_link(file, f"lane{number}_R{mate}{plain_suffix(file, FASTQ)}", scratch)
            for number, lane in enumerate(lanes, 1)
            for mate, file in enumerate(lane, 1)
        ]
        return {"id": sample, "paired": len(lanes[0]) == 2, "files": files}

    return {
        "notes": [
            f"Reads: {len(samples):,} sample(s) in {paths['samplesheet']}",
            f"  Reference: {paths['reference'].name}. Contaminant: {paths['contaminant'].name}.",
        ],
        "map_k": params["map_k"] or (13 if (sizes["reference"] or 0) > 10**6 else 12),
        "interleave": plain_link(INTERLEAVE, "interleave.sh", scratch),
        "samples": {sample: link_sample(sample, lanes) for sample, lanes in samples.items()},
        **fastas,
    }
