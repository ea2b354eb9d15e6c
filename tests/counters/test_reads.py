import pytest

from counters.makers import count_files, fastq, write
from twinflow.dropout.counters import count_file, count_parts

NAMINGS = [
    "r{n}/{mate}",
    "M1:7:FC:1:{n} {mate}:N:0:ACGT",
    "SRR5.{n}.{mate} x",
    "r{n} x/{mate}",
    "r{n}",
]


def mates(naming, mate, numbers):
    return fastq((naming.format(n=n, mate=mate) for n in numbers), "ACGT" * mate)


@pytest.mark.parametrize("naming", NAMINGS)
def test_mates_in_two_files_count_once_whatever_the_files_are_called(tmp_path, naming):
    forward = write(tmp_path / "forward.gz", mates(naming, 1, range(300)))
    reverse = write(tmp_path / "reverse.gz", mates(naming, 2, range(300)))
    assert count_files([forward, reverse])[1:3] == (600, 300)


@pytest.mark.parametrize("naming", NAMINGS)
def test_interleaved_mates_count_once(tmp_path, naming):
    text = "".join(mates(naming, mate, [n]) for n in range(300) for mate in (1, 2))
    assert count_file(write(tmp_path / "reads.fq.gz", text))[1:3] == (600, 300)


@pytest.mark.parametrize("place", [100, 199, 200, 499, 500])
@pytest.mark.parametrize(
    ("odd_reads", "records", "fragments"),
    [
        (fastq(["x/1"]), 1, 1),
        (fastq(["x/1", "y/2"]), 2, 2),
        (fastq(["x/1", "x/2"], ""), 2, 0),
        (fastq(["x/1"], "") + fastq(["x/2"]), 2, 1),
    ],
)
def test_orphans_and_empty_mates_are_seen_deep_in_an_interleaved_file(
    tmp_path, place, odd_reads, records, fragments
):
    pairs = [fastq([f"r{n}/1", f"r{n}/2"]) for n in range(500)]
    pairs.insert(place, odd_reads)
    count = count_file(write(tmp_path / "reads.fq", "".join(pairs)))
    assert count[1:3] == (1000 + records, 500 + fragments)


def test_single_reads_numbered_one_and_two_are_not_mates(tmp_path):
    assert count_file(write(tmp_path / "a.fq", fastq(["read1", "read2", "read3"]))).count == 3
    assert count_file(write(tmp_path / "b.fq", fastq(["read"] * 4))).count == 4


def test_replicates_named_like_mates_add_up(tmp_path):
    one = write(tmp_path / "pool_1.fq", mates("r{n}", 1, range(50)))
    two = write(tmp_path / "pool_2.fq", mates("r{n}", 1, range(50, 100)))
    assert count_files([one, two]).count == 100


@pytest.mark.parametrize("naming", ["r{n}/{mate}", "r{n}"])
def test_lanes_add_up_even_where_they_reuse_read_names(tmp_path, naming):
    paths = [
        write(tmp_path / f"R{mate}_L{lane}.fq", mates(naming, mate, range(size)))
        for lane, size in ((1, 400), (2, 300))
        for mate in (1, 2)
    ]
    assert [part.count.count for part in count_parts(paths)] == [400, 300]
    assert count_files(paths)[1:3] == (1400, 700)


def test_mates_filtered_apart_count_once_but_single_lanes_with_the_same_names_add_up(tmp_path):
    whole = write(tmp_path / "a.fq", mates("r{n}", 1, range(600)))
    filtered = write(tmp_path / "b.fq", mates("r{n}", 2, [n for n in range(600) if n % 4]))
    lane = write(tmp_path / "c.fq", mates("r{n}", 2, range(450)))
    assert (count_files([whole, filtered]).count, count_files([whole, lane]).count) == (600, 1050)


def test_a_pair_counts_if_either_mate_has_bases(tmp_path):
    pairs = [("AC", "AC"), ("", "AC"), ("AC", ""), ("", ""), ("", "")]
    reads = [[fastq([f"r{n}/{m + 1}"], pair[m]) for m in (0, 1)] for n, pair in enumerate(pairs)]
    apart = [write(tmp_path / f"{m}.fq", "".join(pair[m] for pair in reads)) for m in (0, 1)]
    together = write(tmp_path / "both.fq", "".join(map("".join, reads)))
    assert count_files(apart)[1:3] == count_file(together)[1:3] == (10, 3)


def test_a_compressed_copy_counts_once(tmp_path):
    paths = [write(tmp_path / name, mates("r{n}/1", 1, range(9))) for name in ("a.fq", "a.fq.gz")]
    assert count_files(paths)[1:3] == (9, 9)


def test_an_empty_lane_adds_nothing_and_a_damaged_one_hides_the_total(tmp_path):
    good = write(tmp_path / "a.fq", fastq("abc"))
    empty = write(tmp_path / "b.gz", "")
    damaged = write(tmp_path / "c.fq", fastq("xyz")[:-4])
    assert count_files([good, empty])[:5] == ("fastq", 3, 3, "fragments", "data")
    assert count_files([good, damaged])[1:5] == (None, None, "fragments", "unreadable")
