"""A real S3 server on loopback, and settings under which no client looks anywhere else."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from twinflow.dropout import s3


@contextmanager
def aws_settings(port):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        for name, value in {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
            "AWS_ACCESS_KEY_ID": "testing",
            "AWS_SECRET_ACCESS_KEY": "testing",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "AWS_MAX_ATTEMPTS": "1",
            "no_proxy": "127.0.0.1",
        }.items():
            patch.setenv(name, value)
        s3._client.cache_clear()
        yield patch
    s3._client.cache_clear()


@contextmanager
def serve(bucket):
    """Start the server with one empty bucket, and give a boto3 client for it."""
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
    server.start()
    try:
        with aws_settings(server.get_host_and_port()[1]):
            s3.client().create_bucket(Bucket=bucket)
            yield s3.client()
    finally:
        server.stop()


def upload(client, folder, bucket, prefix):
    """Links are left out, as they are when Nextflow itself works in a bucket."""
    for path in Path(folder).rglob("*"):
        if path.is_file() and not path.is_symlink():
            key = f"{prefix}/{path.relative_to(folder)}"
            client.put_object(Bucket=bucket, Key=key, Body=path.read_bytes())
