"""The built site, in Chromium."""

import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from engines import PROJECT

WIDE, NARROW = {"width": 1440, "height": 900}, {"width": 390, "height": 800}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Strict, so a broken link or a page left out of the navigation fails here."""
    folder = tmp_path_factory.mktemp("site")
    done = subprocess.run(
        ["mkdocs", "build", "-d", folder], cwd=PROJECT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="module")
def site(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, site):
    """Fails the test if it asks another host for anything. The request is never sent."""
    permissions = ["clipboard-read", "clipboard-write"]
    context = browser.new_context(base_url=site, viewport=WIDE, permissions=permissions)
    outside = []
    context.route(
        lambda url: not url.startswith(site),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    yield context.new_page()
    context.close()
    assert outside == []


def test_the_engines_stand_side_by_side_on_a_wide_screen(page):
    page.goto("/course/03-chaining.html")
    left, right = page.locator(".tabbed-set").first.locator(".tabbed-block").all()
    assert "process remove_pg" in left.inner_text() and "rule remove_pg" in right.inner_text()
    left, right = left.bounding_box(), right.bounding_box()
    assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]


def test_they_are_tabs_on_a_narrow_one_and_the_choice_holds(page):
    page.set_viewport_size(NARROW)
    page.goto("/course/03-chaining.html")
    expect(page.get_by_text("Nextflow works")).to_be_visible()
    expect(page.get_by_text("Snakemake works")).to_be_hidden()
    page.locator(".tabbed-labels").first.get_by_text("Snakemake").click()
    expect(page.get_by_text("Snakemake works")).to_be_visible()
    expect(page.get_by_text("The table is printed before")).to_be_visible()


def test_a_copy_button_takes_the_commands_without_their_output(page):
    page.goto("/course/01-first-step.html")
    page.locator(".language-console").first.get_by_title("Copy to clipboard").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.splitlines() == ["twinflow exercise 1 ~/course/1", "cd ~/course/1"]


def test_search_finds_an_error_by_its_message(page):
    page.goto("/index.html")
    page.get_by_placeholder("Search").press_sequentially("AmbiguousRuleException")
    expect(page.locator(".md-search-result")).to_contain_text("Error messages", timeout=30_000)


def test_every_page_fits_a_narrow_screen(page, folder):
    page.set_viewport_size(NARROW)
    for file in sorted(folder.rglob("*.html")):
        page.goto(f"/{file.relative_to(folder)}")
        assert page.evaluate("document.documentElement.scrollWidth") <= NARROW["width"], file.name
        assert page.locator("h4", has_text="Snakemake").count() == 0, "not made into a tab"
