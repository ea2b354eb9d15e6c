"""The command line of `dropout`."""

import argparse
from typing import Any

from twinflow import __version__

FAIL_ON = ("failed", "dropped", "unfinished", "low", "systemic")
EXAMPLES = {
    "dropout": """dropout report                    in the folder of a finished run
dropout why sample_7              one sample's path, and the log to open
dropout count reads/*.fastq.gz    what the tracker would count""",
    "report": """dropout report
dropout report runs/june --samples sheet.csv --outdir june_losses
dropout report --trace trace.txt --fail-on dropped
dropout report s3://bucket/run""",
    "why": """dropout why sample_7
dropout why sample_7 --outdir results/dropout""",
    "count": """dropout count gut_1.fastq.gz gut_2.fastq.gz
dropout count --no-duplicates --min-mapq 20 gut.bam""",
    "plan": "dropout plan listing.json",
    "track": "dropout track gut.plan.json gut.json",
    "aggregate": "dropout aggregate records/*.json --outdir results/dropout",
}


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        **_texts("dropout", "Find where a Nextflow or Snakemake run lost its samples."),
        prog="dropout",
    )
    _add_version(parser)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=purpose, **_texts(name, purpose.capitalize() + "."))
        _add_version(sub)
        return sub

    report = command("report", "count what survived each step of a finished run")
    report.add_argument(
        "run_dir", nargs="?", default=".", metavar="RUN_DIR", help="where it was launched (.)"
    )
    report.add_argument("--trace", metavar="F", help="the Nextflow trace (the newest found)")
    report.add_argument("--samples", metavar="F", help="a samplesheet, or a list of ids")
    report.add_argument("--engine", choices=("nextflow", "snakemake"), help="if there are both")
    report.add_argument("--config", metavar="F", help="overrides (RUN_DIR/dropout.toml)")
    report.add_argument("--jobs", type=_positive, metavar="N", help="samples at once (up to 8)")
    _add_filters(report)
    _add_results(report)

    why = command("why", "show one sample's path beside the cohort's")
    why.add_argument("sample", metavar="SAMPLE")
    why.add_argument("--outdir", default="dropout", metavar="D", help="of the report (dropout)")

    count = command("count", "count the records in files, recognised by their content")
    count.add_argument("files", nargs="+", metavar="FILE")
    _add_filters(count)

    plan = command("plan", "inside a Nextflow run: cut the trace into one plan per sample")
    plan.add_argument("listing", metavar="LISTING", help="written by track.nf")

    track = command("track", "inside a run: count one sample")
    track.add_argument("plan", metavar="PLAN", help="written by track.nf or track.smk")
    track.add_argument("record", metavar="RECORD", help="the JSON file to write")

    aggregate = command("aggregate", "inside a run: make the tables from the samples' records")
    aggregate.add_argument("records", nargs="+", metavar="RECORD")
    _add_results(aggregate)
    return parser


def _texts(name: str, description: str) -> dict[str, Any]:
    return {
        "description": description,
        "epilog": "examples:\n  " + EXAMPLES[name].replace("\n", "\n  "),
        "formatter_class": argparse.RawDescriptionHelpFormatter,
    }


def _add_version(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--version", action="version", version=f"dropout {__version__}")


def _add_filters(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("alignments to leave out")
    group.add_argument("--no-duplicates", action="store_true", help="marked as duplicates")
    group.add_argument("--no-secondary", action="store_true", help="marked as secondary")
    group.add_argument("--min-mapq", type=int, default=0, metavar="Q", help="with MAPQ below Q")


def _add_results(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--outdir", default="dropout", metavar="D", help="to write to (dropout)")
    parser.add_argument(
        "--fail-on",
        type=_conditions,
        action="extend",
        default=[],
        metavar="WHAT",
        help="exit 1 if any task failed, or a sample is dropped, unfinished or low (each includes "
        "those before it), or a loss is systemic; separate several by commas",
    )
    parser.add_argument(
        "--notify-above",
        metavar="N",
        help="post to $DROPOUT_WEBHOOK_URL if more than N samples (or N%%) dropped or failed",
    )


def _conditions(text: str) -> list[str]:
    conditions = [word.strip() for word in text.lower().split(",")]
    if not set(conditions) <= set(FAIL_ON):
        raise argparse.ArgumentTypeError(f"choose from {', '.join(FAIL_ON)}")
    return conditions


def _positive(text: str) -> int:
    if not text.isdigit() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number above 0")
    return int(text)
