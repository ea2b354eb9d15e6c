import pytest

from dropout.runs import SyntheticRun


@pytest.fixture
def run(tmp_path):
    return SyntheticRun(tmp_path / "run")
