"""Nothing on a page is stale, or has not been run."""

import re

import pytest

from course.pages import COURSE, GENERATED, PAGES, refreshed
from engines import PROJECT
from twinflow.course.lessons import FILES, Cause, lesson_names


def work(page, home):
    """None for the page that needs the 13 books, where they could not be had."""
    has_inputs = page.stem != "books" or (PROJECT / "data/books").is_dir()
    return refreshed(page, home) if has_inputs else None


@pytest.mark.parametrize("case", PAGES, ids=lambda page: page.stem)
def test_the_page_shows_what_really_runs(outcome):
    if outcome is None:
        pytest.skip("needs the 13 books: run `twinflow data`")
    for file, text in outcome.items():
        assert file.read_text() == text, "stale: run `make pages`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_no_code_is_pasted_but_the_set_up(page):
    text = page.read_text()
    for pattern in GENERATED.values():
        text = re.sub(pattern, "", text, flags=re.MULTILINE | re.DOTALL)
    assert "```" not in re.sub(r"```sh\ncd ~/twinflow\nmake setup\n[^`]*```", "", text)


@pytest.mark.parametrize("name", lesson_names())
def test_each_lesson_has_a_page_with_every_part(name):
    parts = ["**Goal:**", "## The two versions", "## What you will see", "## Exercise", ">Hint<"]
    parts += ["<!-- solution -->", "<!-- mistakes -->", f"twinflow check {int(name[:2])}"]
    text = (COURSE / f"{name}.md").read_text()
    assert [part for part in parts if part not in text] == []


def test_every_phrase_stands_in_something_that_runs():
    files = [*FILES.glob("*/s*/**/*"), *COURSE.glob("[0-9]*.md"), *PROJECT.glob("workflows/*")]
    files += [
        COURSE / "what-reruns.md",
        PROJECT / "nextflow.config",
        PROJECT / "profiles/default/profile.yaml",
    ]
    text = "".join(file.read_text() for file in files if file.is_file())
    rows = re.findall(r"^\|.*", (COURSE / "phrase-book.md").read_text(), re.MULTILINE)
    phrases = re.findall(r"`(.+?)`", "\n".join(rows))
    assert len(phrases) > 50
    assert [phrase for phrase in phrases if not Cause([phrase], "").shows_in(text)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_into_the_source_lead_somewhere(page):
    """MkDocs checks those between pages."""
    for target in re.findall(r"\]\((\.\./\.\./[^)]+)\)", page.read_text()):
        assert (COURSE / target).exists()
