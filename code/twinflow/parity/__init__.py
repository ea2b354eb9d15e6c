"""Prove that two result folders hold the same results. See docs/parity.md."""

import os

lazy from twinflow.parity.folders import compare
lazy from twinflow.parity.output import as_text

Path = str | os.PathLike[str]


def assert_same(a: Path, b: Path, rules: Path | None = None) -> None:
    """For a test: fail with the explanation unless A and B are the same."""
    __tracebackhide__ = True  # pytest then shows the caller's line, not this one
    comparison = compare(os.fspath(a), os.fspath(b), None if rules is None else os.fspath(rules))
    if comparison.verdict != "same":
        raise AssertionError(as_text(comparison))
