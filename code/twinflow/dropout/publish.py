"""Write a `dropout/` folder."""

import os

from twinflow.dropout.records import publish_records
from twinflow.dropout.report import multiqc, page
from twinflow.dropout.tables import NAMES, Results, write_tables

REPORTS = {"report.html": page.render, "dropout_mqc.tsv": multiqc.render}
PUBLISHED = (*(f"{name}.tsv" for name in NAMES), *REPORTS)


def publish(results: Results, outdir: str) -> None:
    os.makedirs(outdir, exist_ok=True)
    publish_records(outdir, list(results.cohort.records.values()))
    write_tables(results, outdir)
    for name, render in REPORTS.items():
        with open(os.path.join(outdir, name), "w", encoding="utf-8") as out:
            out.write(render(results))
