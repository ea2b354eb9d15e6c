import gzip
import subprocess

import pytest

from twinflow.reads.files import INTERLEAVE


def read(name):
    return f"@{name}\nACGT\n+\n@III\n".encode()


TWO_READS = read("a") + read("b")


def interleave(folder, paired, files):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return subprocess.run(["bash", INTERLEAVE, paired, *files], cwd=folder, capture_output=True)


def test_lanes_follow_each_other_and_mates_alternate(tmp_path):
    files = {
        "1.fastq": read("a/1") + read("b/1")[:-1],
        "2.fastq.gz": gzip.compress(read("a/2") + read("b/2") + b"\n\n"),
        "3.fastq.gz": gzip.compress(b""),
        "4.fastq": b"",
        "5.fastq": b"@c/1\n\n+\n\n",
        "6.fastq": read("c/2"),
    }
    done = interleave(tmp_path, "true", files)
    pairs = b"".join(map(read, ["a/1", "a/2", "b/1", "b/2"]))
    assert (done.returncode, done.stdout) == (0, pairs + files["5.fastq"] + files["6.fastq"])


def test_single_end_lanes_are_joined(tmp_path):
    done = interleave(tmp_path, "false", {"1.fastq": TWO_READS, "2.fastq": read("c")})
    assert (done.returncode, done.stdout) == (0, TWO_READS + read("c"))


def test_every_cut_inside_a_read_or_a_gzip_is_an_error(tmp_path):
    plain = [("x.fastq", TWO_READS[:end]) for end in range(len(read("a")) + 1, len(TWO_READS) - 1)]
    packed = gzip.compress(TWO_READS)
    for name, content in plain + [("x.fastq.gz", packed[:end]) for end in range(2, len(packed))]:
        done = interleave(tmp_path, "false", {name: content})
        assert done.returncode == 1 and f"{name} is cut off".encode() in done.stderr, content


@pytest.mark.parametrize("mates", [(TWO_READS, read("a")), (read("a"), TWO_READS)])
def test_mates_of_unequal_length_are_an_error(tmp_path, mates):
    done = interleave(tmp_path, "true", dict(zip(["1.fastq", "2.fastq"], mates, strict=True)))
    assert done.returncode == 1 and b"differ in their number of reads" in done.stderr
