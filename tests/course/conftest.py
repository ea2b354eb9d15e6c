from concurrent.futures import ThreadPoolExecutor

import pytest


@pytest.fixture(scope="module")
def started(request, tmp_path_factory):
    """Start the module's `work(case, folder)` for each test that was selected, two at a time."""
    tests = [t for t in request.session.items if t.module is request.module]
    with ThreadPoolExecutor(2) as pool:
        yield {
            test: pool.submit(
                request.module.work, test.callspec.params["case"], tmp_path_factory.mktemp("case")
            )
            for test in tests
            if "outcome" in test.fixturenames
        }
        pool.shutdown(cancel_futures=True)


@pytest.fixture
def outcome(request, started, case):
    """What `work` returned for this test's case."""
    return started[request.node].result()
