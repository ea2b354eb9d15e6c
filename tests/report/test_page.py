import pytest

from report.cohorts import HOSTILE, eight, large, named, record
from twinflow.dropout.analysis.tables import Results
from twinflow.dropout.report.page import render
from twinflow.dropout.report.publish import publish


@pytest.fixture
def show(visit, tmp_path):
    def show(results):
        publish(results, str(tmp_path))
        return visit(tmp_path / "report.html")

    return show


def names(page, table="samples"):
    return [row.get_attribute("data-sample") for row in page.locator(f"#{table} tbody tr").all()]


def levels(page, branch, sample):
    """A curve's percentages, measured against the grid lines."""
    figure = page.locator("figure", has_text=f"To {branch}")
    bottom, top = (float(figure.locator("line.grid").nth(n).get_attribute("y1")) for n in (0, 4))
    points = figure.locator(f"g[data-sample={sample}] polyline").get_attribute("points").split()
    return [round(100 * (bottom - float(p.split(",")[1])) / (bottom - top)) for p in points]


def test_the_verdict_comes_first(show):
    page = show(eight())
    assert page.inner_text("h1") == "5 of 8 samples need a look"
    assert "wrong_genome" in page.locator("#findings li", has_text="map").inner_text()

    page = show(Results([record(name, [1000, 400, 390, 380, 300]) for name in "abc"]))
    assert page.inner_text("h1") == "Systemic loss at trim"
    assert "parameters" in page.inner_text("#findings")


def test_unreadable_files_are_no_all_clear(show):
    page = show(Results([record(name, [1000, *["unreadable"] * 4]) for name in "abc"]))
    assert page.inner_text("h1") == "Some files could not be read"
    assert "Too little was counted" in page.inner_text("#curves")


def test_each_branch_has_a_curve_for_each_sample(show):
    page = show(eight())
    assert levels(page, "map", "wrong_genome") == [100, 99, 97, 0]
    assert levels(page, "merge", "wrong_genome") == [100, 99, 60]
    assert levels(page, "map", "crashed") == [100, 99, 96]  # unknown is not zero
    assert page.locator("g[data-sample]").count() == 2 * 8


def test_a_change_of_unit_is_drawn_as_no_loss(show):
    records = [record(name, [1000, 800, 3, 3, 700]) for name in "abc"]
    for each in records:
        each["steps"][2]["unit"] = each["steps"][3]["unit"] = "rows"
    assert levels(show(Results(records)), "map", "a") == [100, 80, 80, 80]


def test_the_heatmap_and_the_statuses_need_no_colour(show):
    page = show(eight())
    row = page.locator("#heatmap tr[data-sample=crashed] td")
    assert row.all_inner_texts() == ["1,000", "990", "960", "620", "✖"]
    statuses = set(page.locator("#samples tbody td:nth-child(2)").all_inner_texts())
    assert len({status[0] for status in statuses}) == len(statuses) == 4

    def lightness(sample):
        cell = page.locator(f"#heatmap tr[data-sample={sample}] td").nth(2)
        colour = cell.evaluate("cell => getComputedStyle(cell).backgroundColor")
        return float(colour.removeprefix("oklch(").split()[0])

    assert lightness("s1") - lightness("weak") > 0.4


def test_sorting_and_filtering(show):
    page = show(eight())
    assert names(page)[0] == "crashed"
    page.click("#samples th[data-key=name]")
    assert names(page)[3:6] == ["s1", "s2", "s10"]
    page.click("#samples th[data-key=kept]")
    page.click("#samples th[data-key=kept]")
    assert names(page)[:3] == ["s2", "s1", "s10"]

    page.fill("#search", "S1")
    assert names(page) == names(page, "heatmap") == ["s1", "s10"]
    page.fill("#search", "no such sample")
    assert page.inner_text("#shown") == "0 of 8 shown"
    page.fill("#search", "")
    page.uncheck("input[value=retained]")
    assert len(names(page)) == 5
    page.click("#findings [data-sample=dimer]")
    assert names(page) == ["dimer"]


def test_a_thousand_samples_fit_a_page_and_each_can_be_found(show):
    page = show(large(1000, 30))
    assert (
        page.locator("#samples tbody tr").count() == page.locator("g[data-sample]").count() == 1000
    )
    assert page.locator("#overview canvas").count() == 30
    assert page.locator("#curves").bounding_box()["y"] < 900
    assert page.evaluate("document.documentElement.scrollWidth") == 1200
    page.fill("#search", "sample_987")
    assert names(page, "heatmap") == ["sample_987"]


def test_a_narrow_screen_does_not_scroll_sideways(show):
    page = show(eight())
    page.set_viewport_size({"width": 400, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 400


def test_names_stay_text(show):
    page = show(named(HOSTILE[:3], HOSTILE[3:]))
    assert sorted(page.locator("#samples tbody th").all_inner_texts()) == sorted(HOSTILE)
    for name in HOSTILE[:3]:
        page.locator("#findings button", has_text=name).click()
        assert names(page) == [name]
    assert page.evaluate("window.ran") is None
    assert page.locator("img").count() == 0


def test_the_page_is_the_same_for_either_engine():
    records = list(eight().cohort.records.values())
    run = {"engine": "snakemake", "tracker": "1", "steps": {"map": {"log": "x.log", "exit": 3}}}
    assert render(Results([each | {"run": run} for each in reversed(records)])) == render(eight())
