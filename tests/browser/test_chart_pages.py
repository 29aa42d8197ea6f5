"""Stored charts as a reader meets them: on a phone, in the dark, by keyboard and on paper."""

import json
from io import BytesIO

import plotly.express as px
import pytest
from bokeh.embed import components
from bokeh.models import ColumnDataSource, DataTable, TableColumn
from playwright.sync_api import expect
from pypdf import PdfReader

from axe import violations
from ipynb import code, display, notebook, text
from support import Folder

PLOTLY, LITE = "application/vnd.plotly.v1+json", "application/vnd.vegalite.v5+json"
REMOTE = "https://example.invalid/towns.csv"
TOWNS = "town,size\n" + "".join(f"Town {n},{n}\n" for n in range(40))
BARS = {
    "mark": "bar",
    "encoding": {"y": {"field": "town"}, "x": {"field": "size", "type": "quantitative"}},
}
ROWS = {"x": [1, 2, 1, 2], "y": [1, 2, 3, 4], "year": [1990, 1990, 2000, 2000], "kind": [*"abab"]}


@pytest.fixture(scope="module")
def site(tmp_path_factory, scheduler):
    lines = px.line(ROWS, "x", "y", color="kind", title="Lines")
    film = px.scatter(ROWS, "x", "y", animation_frame="year", title="Film")
    table = DataTable(source=ColumnDataSource(ROWS), columns=[TableColumn(field="x")], height=140)
    table.reorderable = False  # else BokehJS warns that it lacks jQuery UI
    brush = {"params": [{"name": "brush", "select": "interval"}]}
    few = {"data": {"url": "few.csv"}}
    lite = [BARS | brush | {"data": {"url": REMOTE}}, few | {"hconcat": [BARS] * 3}]
    cells = [
        text("A long way down.\n\n" * 60),
        *(code("", display({PLOTLY: json.loads(one.to_json())})) for one in (lines, film)),
        code("", display({"text/html": "".join(components(table))})),
        *(code("", display({LITE: one})) for one in lite),
    ]
    files = {"a.ipynb": notebook(*cells), "few.csv": "town,size\nAyr,46\nEly,20"}
    folder = Folder(tmp_path_factory.mktemp("charts"), scheduler)
    (warning,) = folder.build(files | {"site.toml": "pages = ['*.ipynb']\nhandouts = true"})
    assert REMOTE in warning
    return folder.site


def test_on_a_dark_phone_charts_keep_their_places_stay_legible_and_take_keys(site, visit, host):
    url = host(site)
    page = visit(f"{url}a.html", [url], width=375, height=600, color_scheme="dark").page
    page.route(REMOTE, lambda route: route.fulfill(body=TOWNS))
    charts, heights = page.locator("[data-chart]"), "all => all.map(chart => chart.offsetHeight)"
    before = charts.evaluate_all(heights)
    lines, film, _, tall, wide = charts.all()
    assert (
        page.request.get(url + wide.locator("img").get_attribute("src")).text().count(">Ely<") == 3
    )
    for chart in charts.all():
        chart.scroll_into_view_if_needed()
        expect(chart).to_have_attribute("data-ready", "", timeout=60_000)
    assert charts.evaluate_all(heights) == before
    sides = [chart.get_attribute("data-more") for chart in charts.all()]
    assert sides == ["", "", "", "bottom", "right"]
    sizes = (
        "all => all.map(text => parseFloat(text.getAttribute('font-size')) * text.getScreenCTM().a)"
    )
    assert min(page.locator(".role-axis-label text").evaluate_all(sizes)) >= 7
    assert tall.locator(".mark-rect.marks path").count() == 40

    ink = page.evaluate("getComputedStyle(document.body).color")
    expect(lines.locator(".gtitle")).to_have_css("fill", ink)
    expect(wide.locator("text").first).to_have_css("fill", ink)
    expect(lines.locator(".js-line").first).to_have_css("stroke", "rgb(99, 110, 250)")
    expect(film).to_have_css("background-color", "rgb(255, 255, 255)")
    assert violations(page, "[data-chart]") == []

    lines.get_by_role("button", name="b", exact=True).press("Enter")
    expect(lines.locator(".scatterlayer .trace")).to_have_count(1)
    expect(lines.get_by_role("button", name="b", exact=True, pressed=False)).to_be_focused()
    film.get_by_role("slider").press("ArrowRight")
    expect(film.get_by_role("slider")).to_have_attribute("aria-valuetext", "2000")
    page.wait_for_function("document.querySelectorAll('.js-plotly-plot')[1]._fullData[0].y[0] == 3")
    lines.focus()
    for _ in range(80):
        page.keyboard.press("Tab")
        if wide.evaluate("chart => chart == document.activeElement"):
            break
    expect(wide).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(wide).to_have_attribute("data-more", "left right")


@pytest.mark.parametrize("path", ["a.html", "handouts/a.html"])
def test_the_browsers_print_has_the_charts_that_were_never_scrolled_to(site, visit, host, path):
    url = host(site)
    page = visit(url + path, [url], height=400).page
    page.route(REMOTE, lambda route: route.fulfill(body=TOWNS))
    page.wait_for_function("document.querySelector('[data-unpacked]')")
    assert page.evaluate("typeof Plotly") == "undefined"
    printed = "".join(sheet.extract_text() for sheet in PdfReader(BytesIO(page.pdf())).pages)
    assert [word in printed for word in ("Lines", "Film", "Ely")] == [True] * 3
