"""`dropout` on a bucket, beside the same files on a disk. The server is moto's, on loopback."""

import logging
import sys
from functools import partial
from pathlib import Path

import counting
from measure import row, side_by_side, timed
from synthetic_run import make_run

from engines import PROJECT, fresh


def beside_disk(folder: Path, repeats: int) -> None:
    sys.path.append(str(PROJECT / "tests"))  # for its server
    from counters.s3_server import serve, upload

    logging.getLogger("werkzeug").setLevel("ERROR")
    run = fresh(folder / "bucket_run")
    make_run(run, samples=24, steps=10)
    fastq = counting.make_fastq_pair(folder)[0]
    with serve("bucket") as client:
        upload(client, run, "bucket", "run")
        client.upload_file(str(fastq), "bucket", fastq.name)
        lines = [
            f"dropout count {place} | cut -f 2-"
            for place in (f"s3://bucket/{fastq.name}", fastq.name)
        ]
        remote, local = side_by_side(repeats, *(partial(timed, line, folder) for line in lines))
        assert remote.output == local.output
        row("`dropout count`, FASTQ.gz of 2M reads in a bucket", remote, "on a disk", local)

        lines = [
            f"dropout report {place} --outdir bucket_report; cat bucket_report/counts_long.tsv"
            for place in ("s3://bucket/run", run.name)
        ]
        remote, local = side_by_side(repeats, *(partial(timed, line, folder) for line in lines))
        assert remote.output == local.output
        row("`dropout report`, 24 samples of 10 steps in a bucket", remote, "on a disk", local)
