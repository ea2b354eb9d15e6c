"""The reads pipeline finds what was planted in the demo cohort."""

import json
import re
import subprocess

import pytest

from twinflow.reads.cohort import ADAPTER_1, ADAPTER_2
from twinflow.reads.summary import COLUMNS

DIAGNOSES = {
    "demo": ["retained", "", "map"],
    "healthy_1": ["retained", "", "map"],
    "healthy_2": ["retained", "", "map"],
    "empty_well": ["dropped", "input", ""],
    "adapter_dimer": ["dropped", "adapter_trim", "input"],
    "all_phix": ["dropped", "contaminant_filter", "adapter_trim"],
    "low_quality": ["dropped", "quality_trim", "contaminant_filter"],
    "wrong_genome": ["dropped", "map", "quality_trim"],
}


@pytest.fixture
def counts(default_run):
    return default_run.table("reads/dropout/counts_wide.tsv").set_index("sample").astype(int)


def number_after(label, path):
    return float(re.search(rf"{label}\s+([\d.]+)", path.read_text())[1])


def test_the_cohort_gets_its_known_diagnoses(default_run):
    retention = default_run.table("reads/dropout/retention.tsv").set_index("sample")
    found = retention[["status", "dropped_at", "last_nonzero_step"]].T.to_dict("list")
    assert found == DIAGNOSES
    assert "8 samples, 5 steps: 3 retained, 5 dropped. No systemic loss." in default_run.screen


def test_demo_loses_its_500_phix_pairs(counts):
    assert counts.loc["demo", "input"] == 20_500
    assert counts.loc["demo", "adapter_trim"] - counts.loc["demo", "contaminant_filter"] == 500


def test_demo_gives_back_both_adapters(default_run):
    found = (default_run.results / "reads/demo/merge/adapters.fa").read_text().split()[1::2]
    assert [adapter[:40] for adapter in found] == [ADAPTER_1[:40], ADAPTER_2[:40]]


def test_demo_maps_with_its_insert_size(default_run):
    inserts = default_run.results / "reads/demo/map/map_inserts.txt"
    assert number_after("#Mean", inserts) == pytest.approx(250, abs=3)


def test_counts_are_bbtools_own(default_run, counts):
    """Each tool reports how many reads it was given, which is what the step before it kept."""
    for sample, count in counts.iterrows():
        folder = default_run.results / "reads" / sample
        reads_seen = {
            "input": number_after("#Total", folder / "adapter_trim/adapter_stats.txt"),
            "adapter_trim": number_after(
                "#Total", folder / "contaminant_filter/contaminant_stats.txt"
            ),
            "contaminant_filter": number_after("#Total", folder / "quality_trim/quality_stats.txt"),
            "quality_trim": number_after("Reads Used:", folder / "map/map_stats.txt"),
        }
        assert reads_seen == (2 * count[list(reads_seen)]).to_dict()
        histogram = (folder / "merge/merge_inserts.txt").read_text()
        assert count["merge"] == sum(map(int, re.findall(r"^\d+\t(\d+)", histogram, re.MULTILINE)))


def test_mapped_counts_are_samtools(default_run, counts):
    for sample in counts.index:
        bam = default_run.results / "reads" / sample / "map/mapped.bam"
        mapped = subprocess.check_output(["samtools", "view", "-F", "0x904", bam], text=True)
        assert counts.loc[sample, "map"] == len({line.split()[0] for line in mapped.splitlines()})
        subprocess.check_output(["samtools", "idxstats", bam])


def test_records_hold_the_counts_of_the_tables(default_run):
    record = json.loads((default_run.results / "reads/dropout/samples/demo.json").read_text())
    assert record["sample"] == "demo"
    assert 20_500 in [step["count"] for step in record["steps"]]


def test_multiqc_has_every_section_and_the_right_names(default_run):
    page = (default_run.results / "reads/multiqc_report.html").read_text()
    for title in [*COLUMNS, "Read lengths after trimming"]:
        assert title in page
    assert "Insert sizes from mapping" in page and "Insert sizes from merging" in page
    assert "contaminant_filter" in page  # a column of the tracker's table
    assert set(re.findall(r'data-original-sn="([^"]+)"', page)) == set(DIAGNOSES)
