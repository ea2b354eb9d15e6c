import os
from pathlib import Path

import pytest

PROJECT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """Other people's test files, which are not in this repository."""
    if location := os.environ.get("TWINFLOW_SHARED"):
        assert Path(location).is_dir(), f"TWINFLOW_SHARED is not a folder: {location}"
        return Path(location).resolve()
    beside = PROJECT.parent / "shared"
    if not beside.is_dir():
        pytest.skip("needs the reference files: set TWINFLOW_SHARED to their folder")
    return beside


@pytest.fixture(scope="session")
def cohort():
    folder = PROJECT / "data" / "reads"
    assert folder.is_dir(), "run `make setup` first"
    return folder
