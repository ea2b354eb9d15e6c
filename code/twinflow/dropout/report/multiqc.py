"""A table that MultiQC picks up as custom content, from a file named *_mqc.tsv."""

import html

from twinflow.dropout.analysis.tables import Results
from twinflow.dropout.text import printable

HEADER = """\
# id: dropout
# section_name: Where the samples went
# description: Each sample's status, and what was left of it after each step.
# plot_type: table
# pconfig: {id: dropout_table, title: Where the samples went, no_violin: true}
"""


def render(results: Results) -> str:
    steps = [step for step in results.cohort.steps if step.is_counted]
    formats = "".join(f"#   {_cell(s.name)!r}: {{format: '{{:,.0f}}', min: 0}}\n" for s in steps)
    rows = [["Sample", "Status", "Dropped at", *(step.name for step in steps)]]
    for diagnosis in results.diagnoses:
        lost_at = diagnosis.cell.step.name if diagnosis.cell else ""
        counts = (step.cells[diagnosis.sample].count for step in steps)
        known = ("" if count is None else str(count) for count in counts)
        rows.append([diagnosis.sample, diagnosis.status, lost_at, *known])
    table = "".join("\t".join(map(_cell, row)) + "\n" for row in rows)
    return HEADER + (f"# headers:\n{formats}" if steps else "") + table


def _cell(text: str) -> str:
    """MultiQC pastes cells into its page as HTML, and takes quotes off them.

    In quotes, a cell is neither a comment to MultiQC nor a formula to a spreadsheet.
    """
    text = html.escape(printable(text))
    return f"'{text}'" if text and not text[0].isalnum() else text
