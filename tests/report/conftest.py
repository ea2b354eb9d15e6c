import shutil

import pytest
from playwright.sync_api import sync_playwright

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", *OFFLINE]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def visit(browser):
    """Open a file with the network off. A script's error, or any request, fails the test."""
    page = browser.new_page(offline=True, viewport={"width": 1200, "height": 900})
    faults = []
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))

    def visit(path):
        page.goto(path.as_uri())
        return page

    yield visit
    page.close()
    assert not faults
