"""Write a `dropout/` folder."""

import os

from twinflow.dropout.analysis.tables import Results, write_tables
from twinflow.dropout.records.store import publish_records
from twinflow.dropout.report import multiqc, page
from twinflow.dropout.schema import MULTIQC_TABLE, PAGE

REPORTS = {PAGE: page.render, MULTIQC_TABLE: multiqc.render}


def publish(results: Results, outdir: str) -> None:
    os.makedirs(outdir, exist_ok=True)
    publish_records(outdir, list(results.cohort.records.values()))
    write_tables(results, outdir)
    for name, render in REPORTS.items():
        with open(os.path.join(outdir, name), "w", encoding="utf-8") as out:
            out.write(render(results))
