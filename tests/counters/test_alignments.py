import gzip
import http.server
import random
import threading
from pathlib import Path

import pysam
import pytest

from counters.makers import SAM_HEADER, alignment, bam, count_files, samtools, write
from twinflow.dropout.counters import Filters, alignments, bgzf, count_file
from twinflow.dropout.counters.bam import read_bam, read_fields

# Both mates mapped, either one, neither, a duplicate, extra alignments, and single reads.
TEMPLATES = [
    (99, 147),
    (73, 133),
    (69, 137),
    (77, 141),
    (1123, 1171),
    (99, 147, 355, 2195),
    (0,),
    (4,),
]


def library(seed, size=400):
    chance = random.Random(seed)
    return "".join(
        alignment(f"r{number}", flag, chance.randrange(1, 9000), chance.choice([3, 60, 60]))
        for number in range(size)
        for flag in chance.choice(TEMPLATES)
    )


def by_samtools(path, *options):
    records = int(samtools("view", "-c", *options, path))
    mapped = samtools("view", "-F", "0x904", *options, path).splitlines()
    return records, len({line.split("\t")[0] for line in mapped})


@pytest.fixture(params=["small", "large"])
def any_size(request, monkeypatch):
    """Large files take another route, which these limits let a small one take."""
    if request.param == "large":
        monkeypatch.setattr(alignments, "NAMES_IN_MEMORY", 7)
        monkeypatch.setattr(alignments, "LARGE_FILE", 0)


@pytest.fixture
def sorted_bam(tmp_path):
    samtools("sort", "-o", tmp_path / "sorted.bam", bam(tmp_path / "raw.bam", library(1)))
    return str(tmp_path / "sorted.bam")


@pytest.mark.parametrize(
    ("filters", "options"),
    [
        (Filters(), []),
        (Filters(no_duplicates=True), ["-F", "0x400"]),
        (Filters(no_secondary=True), ["-F", "0x100"]),
        (Filters(min_mapq=20), ["-q", "20"]),
    ],
)
def test_counts_match_samtools(tmp_path, sorted_bam, any_size, filters, options):
    sam = write(tmp_path / "reads.sam", SAM_HEADER + library(1))
    for path in (sorted_bam, sam):
        assert count_file(path, filters)[1:3] == by_samtools(path, *options)


def test_a_pair_counts_once_after_a_filter_took_one_mate(tmp_path, sorted_bam, any_size):
    filtered = str(tmp_path / "filtered.bam")
    samtools("view", "-b", "-q", "20", "-o", filtered, sorted_bam)
    assert count_file(filtered)[1:3] == by_samtools(filtered)


def test_orphans_of_both_ends_are_not_taken_for_a_pair(tmp_path, any_size):
    path = bam(tmp_path / "orphans.bam", alignment("a", 99, 100) + alignment("b", 147, 700))
    assert count_file(path).count == 2


def test_whole_pairs_are_counted_by_their_flags_alone(tmp_path, monkeypatch):
    pairs = "".join(alignment(f"r{n}", 99, 400) + alignment(f"r{n}", 147, 600) for n in range(50))
    path = bam(tmp_path / "pairs.bam", pairs + alignment("s", 73) + alignment("s", 133))
    monkeypatch.setattr(alignments, "LARGE_FILE", 0)
    monkeypatch.delattr(alignments, "_count_by_name")
    assert count_file(path)[1:3] == by_samtools(path)


@pytest.mark.parametrize("blocks_a_batch", [1, 3, 256])
def test_both_ways_of_finding_records_agree(tmp_path, monkeypatch, blocks_a_batch):
    monkeypatch.setattr(bgzf, "BLOCKS_A_BATCH", blocks_a_batch)
    longer_than_a_block = alignment("long", 0, tags="\tXX:Z:" + "A" * 150_000)
    path = bam(tmp_path / "x.bam", library(3, 4000) + longer_than_a_block + library(4, 4000))
    expected = [int(line.split("\t")[1]) for line in samtools("view", path).splitlines()]
    assert [flag for _, flag, _, _ in read_bam(path)] == expected
    found = [(row["flag"], row["position"] + 1) for fields in read_fields(path) for row in fields]
    assert sorted(found) == sorted((flag, position) for _, flag, position, _ in read_bam(path))


def test_records_may_run_across_blocks_and_batches(tmp_path, any_size, monkeypatch):
    """samtools starts each block with a record; other writers fill their blocks."""
    long_header = SAM_HEADER + "@CO\tfiller\n" * 20_000
    aligned = Path(bam(tmp_path / "aligned.bam", library(2, size=4000), long_header))
    filled = str(tmp_path / "filled.bam")
    pysam.tabix_compress(write(tmp_path / "bare", gzip.decompress(aligned.read_bytes())), filled)
    monkeypatch.setattr("twinflow.dropout.counters.bgzf.BLOCKS_A_BATCH", 2)
    assert (
        count_file(filled)[1:3] == count_file(str(tmp_path / "bare"))[1:3] == by_samtools(aligned)
    )


def test_a_flipped_bit_anywhere_in_a_block_is_unreadable(tmp_path, any_size):
    whole = Path(bam(tmp_path / "whole.bam", library(2, size=4000))).read_bytes()
    for at in (len(whole) // 2, len(whole) - 100, len(whole) - 34):
        damaged = whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]
        assert count_file(write(tmp_path / "damaged.bam", damaged)).state == "unreadable"


def test_one_set_of_reads_counts_once_and_lanes_add_up(tmp_path, sorted_bam):
    sam = write(tmp_path / "reads.sam", SAM_HEADER + library(1))
    assert count_files([sam, sorted_bam])[1:3] == by_samtools(sam)
    lanes = [bam(tmp_path / f"{at}.bam", alignment("r1", 0, position=at)) for at in (10, 20)]
    assert count_files(lanes).count == 2


def test_cram_is_counted_without_asking_for_its_reference(
    tmp_path, sorted_bam, any_size, monkeypatch
):
    requests = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    reference = write(tmp_path / "gone" / "genome.fa", ">chr1\n" + "ACGT" * 25_000 + "\n")
    samtools("view", "-C", "-T", reference, "-o", tmp_path / "reads.cram", sorted_bam)
    (tmp_path / "gone").rename(tmp_path / "elsewhere")
    with http.server.HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("REF_PATH", f"http://127.0.0.1:{server.server_port}/%s")
        found = count_file(str(tmp_path / "reads.cram"))
        server.shutdown()
    assert (found.format, found.records, found.count) == ("cram", *by_samtools(sorted_bam))
    assert not requests
    cut = write(tmp_path / "cut.cram", (tmp_path / "reads.cram").read_bytes()[:-38])
    assert count_file(cut).state == "unreadable"
