import html
import json
import subprocess
import sys

from report.cohorts import HOSTILE, named
from twinflow.dropout.report.publish import publish


def test_real_multiqc_shows_the_table_with_names_as_text(tmp_path, visit):
    publish(named(HOSTILE[:3], HOSTILE[3:]), str(tmp_path / "dropout"))
    options = ["--no-version-check", "--no-ai", "--no-megaqc-upload", "--strict", "--quiet"]
    subprocess.run([sys.executable, "-m", "multiqc", *options, "dropout"], cwd=tmp_path, check=True)

    data = json.loads((tmp_path / "multiqc_data" / "multiqc_data.json").read_text())
    [table] = data["report_saved_raw_data"].values()
    rows = {html.unescape(name): row for name, row in table.items()}
    assert (rows["=1+1"]["Status"], rows["=1+1"]["trim"], rows["007"]["map"]) == ("dropped", 0, 97)

    page = visit(tmp_path / "multiqc_report.html")
    shown = page.locator("table .th-sample-name").all_text_contents()
    assert sorted(shown) == sorted(HOSTILE)
    assert page.evaluate("window.ran") is None

    lines = (tmp_path / "dropout" / "dropout_mqc.tsv").read_text().splitlines()
    assert not any(line.startswith("=") for line in lines)
