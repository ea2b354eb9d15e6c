"""A real Nextflow run, uploaded to a bucket, gives the tables that it gives on a disk."""

import json
import shutil
import subprocess

import pandas as pd
import pytest

from counters.makers import fastq, write
from counters.s3_server import serve, upload
from twinflow.dropout.cli import main
from twinflow.parity import assert_same

PIPELINE = """
process keep_long {
    tag "${id}"

    input:
    tuple val(id), path(reads)

    output:
    tuple val(id), path('long.fq.gz')

    script:
    "(grep -B1 -A2 ACGT ${reads} || true) | gzip > long.fq.gz"
}

process first_two {
    tag "${id}"

    input:
    tuple val(id), path(reads)

    output:
    path 'first.fq'

    script:
    "gzip -dc ${reads} | head -8 > first.fq"
}

workflow {
    first_two(keep_long(channel.fromPath('reads/*.fq').map { file -> [file.baseName, file] }))
}
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("s3") / "run"
    write(folder / "main.nf", PIPELINE)
    for sample, bases in {
        "ann": "ACGTACGT",
        "bob": "ACGTACGT",
        "cy": "ACGTAC",
        "short": "AC",
    }.items():
        write(folder / "reads" / f"{sample}.fq", fastq("abc", bases))
    command = ["nextflow", "run", "main.nf", "-with-trace", "trace.txt"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    assert main(["report", str(folder), "--outdir", str(folder.parent / "local")]) == 0
    with serve("bucket") as client:
        upload(client, folder, "bucket", "project/run")
        shutil.rmtree(folder)
        yield client, folder.parent / "local"


def test_the_bucket_gives_the_same_tables(run, tmp_path):
    _, local = run
    assert main(["report", "s3://bucket/project/run", "--outdir", str(tmp_path / "remote")]) == 0
    rules = write(tmp_path / "rules.toml", "[[rule]]\nfiles = '*.json'\nignore_keys = 'run'")
    assert_same(local, tmp_path / "remote", rules)
    counts = pd.read_csv(tmp_path / "remote" / "counts_wide.tsv", sep="\t", index_col=0)
    assert (counts.loc["ann"].tolist(), counts.loc["short"].tolist()) == ([3, 3, 2], [3, 0, 0])


def test_denied_files_are_not_reported_as_lost(run, tmp_path, capsys):
    client, _ = run
    deny = {"Effect": "Deny", "Principal": "*", "Action": "s3:GetObject"}
    statement = deny | {"Resource": "arn:aws:s3:::bucket/*/first.fq"}
    policy = json.dumps({"Version": "2012-10-17", "Statement": [statement]})
    client.put_bucket_policy(Bucket="bucket", Policy=policy)
    main(["report", "s3://bucket/project/run", "--outdir", str(tmp_path)])
    client.delete_bucket_policy(Bucket="bucket")

    counts = pd.read_csv(tmp_path / "counts_long.tsv", sep="\t").query("step == 'first_two'")
    assert set(counts["state"]) == {"unreadable"} and counts["count"].isna().all()
    assert "access was denied" in capsys.readouterr().out
