import http.server
import json
import lzma
import threading

import pytest

from counters.makers import alignment, bam, bcf, fastq, samtools, vcf, write
from counters.s3_server import aws_settings, serve, upload
from twinflow.dropout import s3, storage
from twinflow.dropout.counters import count_file
from twinflow.parity import assert_same


@pytest.fixture(scope="module")
def client():
    with serve("bucket") as client:
        yield client


def test_every_format_counts_as_it_does_on_a_disk(client, tmp_path):
    folder = tmp_path / "run"
    write(folder / "a b+c%20é.fq.gz", fastq(f"r{number * 7919}" for number in range(50_000)))
    write(folder / "wrapped.fq", "@a\nAC\nGT\n+\nII\nII\n" * 30_000)
    write(folder / "table.xz", lzma.compress(b"word\tcount\nthe\t9\n"))
    write(folder / "empty.fq", "")
    bcf(folder / "calls.bcf", write(folder / "calls.vcf", vcf([(1, "C"), (2, "G")])))
    bam(folder / "deep" / "x.bam", alignment("a", 99) + alignment("a", 147))
    write(folder / "cut.bam", (folder / "deep" / "x.bam").read_bytes()[:-28])
    samtools("view", "-O", "cram,no_ref", "-o", folder / "x.cram", folder / "deep" / "x.bam")
    upload(client, folder, "bucket", "run")

    local = [count_file(path) for path in storage.walk(str(folder))]
    assert [count_file(path) for path in storage.walk("s3://bucket/run")] == local
    assert [found.state for found in local].count("data") == 7
    assert_same(folder, "s3://bucket/run")


def test_folders_behave_as_they_do_on_a_disk(client):
    for key in ("tree/", "tree/file", "tree/sub/file", "treetop"):
        client.put_object(Bucket="bucket", Key=key, Body=b"abc")
    assert storage.list_folder("s3://bucket/tree/") == [
        ("s3://bucket/tree/file", "file", False),
        ("s3://bucket/tree/sub", "sub", True),
    ]
    assert storage.exists("s3://bucket/tree/sub") and storage.is_folder("s3://bucket")
    assert not storage.exists("s3://bucket/tre") and not storage.is_folder("s3://bucket/treetop")
    assert (storage.size("s3://bucket/treetop"), storage.read_text("s3://bucket/treetop")) == (
        3,
        "abc",
    )
    with pytest.raises(FileNotFoundError):
        storage.list_folder("s3://bucket/tre")


def test_a_listing_goes_past_its_first_page(client, monkeypatch):
    monkeypatch.setenv("MOTO_S3_DEFAULT_MAX_KEYS", "4")
    for number in range(10):
        client.put_object(Bucket="bucket", Key=f"many/{number}/file", Body=b"")
    assert client.list_objects_v2(Bucket="bucket", Prefix="many/")["IsTruncated"]
    assert len(storage.walk("s3://bucket/many")) == 10
    assert len(storage.list_folder("s3://bucket/many")) == 10


def test_empty_deleted_denied_and_archived_are_told_apart(client):
    client.create_bucket(Bucket="states")
    client.put_object(Bucket="states", Key="empty", Body=b"")
    client.put_object(Bucket="states", Key="archived", Body=b"x", StorageClass="GLACIER")
    assert count_file("s3://states/empty")[2:5:2] == (0, "empty")
    assert count_file("s3://states/deleted")[2:5:2] == (None, "missing")
    assert "archived" in count_file("s3://states/archived").problem

    deny = {"Effect": "Deny", "Principal": "*", "Action": "s3:GetObject"}
    policy = {"Version": "2012-10-17", "Statement": [deny | {"Resource": "arn:aws:s3:::states/*"}]}
    client.put_bucket_policy(Bucket="states", Policy=json.dumps(policy))
    denied = count_file("s3://states/empty")
    assert (denied.count, denied.state, denied.problem) == (None, "unreadable", "access was denied")
    assert storage.exists("s3://states/empty")


def test_credentials_come_from_a_profile_or_are_missed_by_name(client, tmp_path):
    client.put_object(Bucket="bucket", Key="line", Body=b"one\n")
    with aws_settings(client.meta.endpoint_url.rpartition(":")[2]) as patch:
        patch.delenv("AWS_ACCESS_KEY_ID")
        patch.delenv("AWS_SECRET_ACCESS_KEY")
        assert count_file("s3://bucket/line").problem == "no AWS credentials were found"

        profile = "[lab]\naws_access_key_id = testing\naws_secret_access_key = testing\n"
        patch.setenv("AWS_SHARED_CREDENTIALS_FILE", write(tmp_path / "credentials", profile))
        patch.setenv("AWS_PROFILE", "lab")
        s3._client.cache_clear()
        assert count_file("s3://bucket/line").count == 1


def test_expired_credentials_are_named():
    """moto's tokens never expire, so this server gives the answer that S3 documents for one."""

    class Expired(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(400)
            self.end_headers()
            self.wfile.write(b"<Error><Code>ExpiredToken</Code><Message/></Error>")

    with http.server.HTTPServer(("127.0.0.1", 0), Expired) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        with aws_settings(server.server_port):
            found = count_file("s3://bucket/reads.fq")
            with pytest.raises(PermissionError, match="expired"):
                storage.list_folder("s3://bucket/work")
        server.shutdown()
    assert (found.state, found.problem) == ("unreadable", "the AWS credentials have expired")
