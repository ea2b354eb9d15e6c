"""`dropout report` after one of our own runs agrees with the tracker inside it."""

import pytest

from dropout.runs import Report, report_on
from engines import ENGINES, run
from twinflow.dropout import examine


@pytest.mark.parametrize("pipeline", ["books", "reads"])
@pytest.mark.parametrize("engine", ENGINES)
def test_the_same_tables_after_the_fact(tmp_path, cohort, monkeypatch, engine, pipeline):
    done = run(engine, tmp_path / "run", profiles=["test"], pipeline=pipeline, multiqc="false")
    inside = Report(done.results / pipeline / "dropout")
    assert len(inside.statuses) > 1
    assert report_on(done.folder, tmp_path / "after").tables() == inside.tables()

    # The same again if the samples have to be found, as in a run without the tracker.
    monkeypatch.setattr(examine, "_tracked_samples", lambda *_: {})
    assert report_on(done.folder, tmp_path / "found").tables() == inside.tables()
