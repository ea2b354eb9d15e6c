"""S3 objects as files and folders. boto3 finds the credentials, region and endpoint."""

import errno
import functools
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

lazy import boto3
lazy from botocore import exceptions
lazy from smart_open.s3 import Reader

SCHEME = "s3://"
ABSENT = ("404", "NoSuchKey", "NoSuchBucket")
REFUSALS = {
    "403": "access was denied",
    "AccessDenied": "access was denied",
    "AllAccessDisabled": "access was denied",
    "InvalidAccessKeyId": "access was denied: AWS does not know the access key",
    "SignatureDoesNotMatch": "access was denied: the secret key is wrong",
    "InvalidToken": "access was denied: the session token is wrong",
    "ExpiredToken": "the AWS credentials have expired",
    "TokenRefreshRequired": "the AWS credentials have expired",
    "InvalidObjectState": "it is archived, and must be restored first",
}


@functools.cache
def _client(_process: int) -> Any:
    return boto3.session.Session().client("s3")


def client() -> Any:
    """One for each process, since a forked one must not share its parent's connections."""
    return _client(os.getpid())


@contextmanager
def _as_os_errors(path: str) -> Iterator[None]:
    try:
        yield
    except exceptions.ClientError as error:
        code = error.response["Error"].get("Code", "")
        if code in ABSENT:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path) from None
        if code in REFUSALS:
            raise PermissionError(errno.EACCES, REFUSALS[code], path) from None
        raise OSError(errno.EIO, f"S3 answered {code}", path) from None
    except exceptions.NoCredentialsError:
        raise PermissionError(errno.EACCES, "no AWS credentials were found", path) from None
    except exceptions.SSOError, exceptions.TokenRetrievalError:
        raise PermissionError(errno.EACCES, REFUSALS["ExpiredToken"], path) from None
    except exceptions.BotoCoreError as error:
        raise OSError(errno.EIO, str(error), path) from None


def _address(path: str) -> dict[str, str]:
    bucket, _, key = path.removeprefix(SCHEME).partition("/")
    if not key:
        raise FileNotFoundError(errno.ENOENT, "it is a bucket, not a file", path)
    return {"Bucket": bucket, "Key": key}


def _listing(folder: str) -> dict[str, str]:
    bucket, _, prefix = (folder.removeprefix(SCHEME).rstrip("/") + "/").partition("/")
    return {"Bucket": bucket, "Prefix": prefix}


def size_and_time(path: str) -> tuple[int, float]:
    # Not HEAD, whose refusals have no body to tell "denied" from "expired".
    with _as_os_errors(path):
        response = client().get_object(**_address(path))
        response["Body"].close()
    return response["ContentLength"], response["LastModified"].timestamp()


def is_folder(path: str) -> bool:
    try:
        with _as_os_errors(path):
            return bool(client().list_objects_v2(**_listing(path), MaxKeys=1).get("Contents"))
    except OSError:  # like os.path.isdir: whoever reads the path learns the reason
        return False


def names_below(folder: str, delimiter: str = "") -> list[str]:
    """With a delimiter, one level only, in which a folder's name ends with it."""
    listing = _listing(folder)
    keys = []
    with _as_os_errors(folder):
        pages = client().get_paginator("list_objects_v2").paginate(**listing, Delimiter=delimiter)
        for page in pages:
            keys += [entry["Key"] for entry in page.get("Contents", ())]
            keys += [entry["Prefix"] for entry in page.get("CommonPrefixes", ())]
    if listing["Prefix"] and not keys:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), folder)
    return [key.removeprefix(listing["Prefix"]) for key in keys if key != listing["Prefix"]]


def open_binary(path: str) -> io.BufferedReader:
    """Streamed and seekable. If the connection drops, smart_open goes on from where it was."""
    address = _address(path)
    with _as_os_errors(path):
        try:
            return io.BufferedReader(Reader(address["Bucket"], address["Key"], client=client()))
        except OSError as error:
            raise getattr(error, "backend_error", error) from None
