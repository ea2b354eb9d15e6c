"""Write a `dropout/` folder."""

import os

from twinflow.dropout.records import publish_records
from twinflow.dropout.tables import NAMES, Results, as_tsv, write_tables

PUBLISHED = (*(f"{name}.tsv" for name in NAMES), "dropout_mqc.tsv")


def publish(results: Results, outdir: str) -> None:
    os.makedirs(outdir, exist_ok=True)
    publish_records(outdir, list(results.cohort.records.values()))
    write_tables(results, outdir)
    with open(os.path.join(outdir, "dropout_mqc.tsv"), "w", encoding="utf-8") as out:
        out.write("# id: dropout\n# plot_type: table\n" + as_tsv(results.tables()["counts_wide"]))
