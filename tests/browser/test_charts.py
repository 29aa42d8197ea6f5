"""Charts in a handout, with every request to another file refused."""

from io import BytesIO

import numpy as np
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from axe import violations
from cutline.content.project import Overrides
from cutline.outputs.documents import write_handout
from ipynb import code, display, notebook, text
from reader import Reader, move
from support import Folder, block, until

PLOTLY = "application/vnd.plotly.v1+json"
T = np.linspace(0, 3, 40)
CELLS = [
    """import numpy as np, plotly.graph_objects as go
from bokeh.io import output_notebook, show
from bokeh.plotting import figure
from ipywidgets import interact
t = np.linspace(0, 3, 40)
output_notebook()""",
    """#| label: fig-plotly
@interact(k=(1, 4))
def wave(k=2):
    go.Figure(go.Scatter(x=t, y=np.sin(k * t)), {"title": f"Wave {k}"}).show()""",
    """@interact(p=(1, 3))
def power(p=2):
    plot = figure(width=500, height=200, title="Squares" if p == 2 else f"To the {p}")
    plot.line(t, t**p, name="line")
    show(plot)""",
]
ALTAIR = """import altair as alt

def draw(fig):
    k = fig.slider("k", [1, 2, 3, 4], value=2)

    @fig.picture(k)
    def bars(k):
        rows = [{"n": n, "power": n ** int(k)} for n in range(1, 13)]
        chart = alt.Chart(alt.Data(values=rows), title="Powers", width=500)
        return chart.mark_bar().encode(x="n:O", y="power:Q")

    return bars
"""
TOP = {1: 12, 2: 144, 3: 1730}  # to three digits
TRACE = "chart => [...chart.querySelector('.js-plotly-plot')._fullData[0].y]"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, scheduler):
    cells = [*map(code, CELLS), text(block("bars.py", id="bars"))]
    settings = "pages = ['*.ipynb']\nexecute = true\nhandouts = true"
    made = Folder(tmp_path_factory.mktemp("charts"), scheduler)
    assert made.build({"site.toml": settings, "a.ipynb": notebook(*cells), "bars.py": ALTAIR}) == []
    return made


def drawn(page, kind, index=0):
    chart = page.locator(f'[data-chart="{kind}"]').nth(index)
    chart.scroll_into_view_if_needed()
    expect(chart).to_have_attribute("data-ready", "", timeout=60_000)
    return chart


def test_each_library_draws_pythons_values_on_a_phone_and_nothing_shifts(folder, visit):
    page = visit(folder.site / "handouts/a.html", width=375, height=600).page
    heights = "all => all.map(chart => chart.offsetHeight)"
    before = page.locator("[data-chart]").evaluate_all(heights)
    assert page.evaluate("typeof vegaEmbed") == "undefined"
    for k in (2, 4, 1, 2):
        move(page.locator("#fig-plotly"), "k", k - 1)
        expect(page.locator(".gtitle")).to_have_text(f"Wave {k}", timeout=60_000)
        assert drawn(page, "plotly").evaluate(TRACE) == pytest.approx(np.sin(k * T), abs=1e-12)

    line = "chart => [...named(chart, 'line').data_source.data.y]"
    for p in (2, 3, 1, 2):
        move(page.locator("figure", has=page.locator('[name="p"]')), "p", p - 1)
        expect(page.get_by_role("figure", name=f"Vertical axis: from 0 to {3**p}.")).to_be_visible()
        assert drawn(page, "bokeh").evaluate(line) == pytest.approx(T**p)

    for k in (2, 3, 1):
        move(page.locator("#bars"), "k", k - 1)
        bars = drawn(page, "vega").locator(".mark-rect path")
        expect(bars.last).to_have_attribute("aria-label", f"n: 12; power: {12**k}")
        assert drawn(page, "vega").get_attribute("aria-label").endswith(f"from 0 to {TOP[k]}.")
        labels = bars.evaluate_all("all => all.map(bar => bar.getAttribute('aria-label'))")
        assert labels == [f"n: {n}; power: {n**k}" for n in range(1, 13)]
    assert page.locator("[data-chart]").evaluate_all(heights) == before
    assert violations(page, "[data-chart]") == []
    overflows = "all => all.filter(box => box.scrollWidth > box.clientWidth).length"
    assert page.locator("html, [data-chart]").evaluate_all(overflows) == 0


def test_without_scripts_there_is_a_picture_or_a_line(folder, visit):
    page = visit(folder.site / "handouts/a.html", java_script_enabled=False).page
    expect(page.locator('[data-chart="plotly"]')).to_have_text("This chart needs JavaScript.")
    for kind in ("bokeh", "vega"):
        expect(page.locator(f'[data-chart="{kind}"] img')).to_be_visible()


@pytest.mark.usefixtures("browser")
def test_a_pdf_has_the_charts(folder, scheduler, tmp_path):
    write_handout([folder.root / "a.ipynb"], tmp_path / "a.pdf", scheduler, Overrides(), "")
    pages = PdfReader(BytesIO((tmp_path / "a.pdf").read_bytes())).pages
    printed = "".join(page.extract_text() for page in pages)
    assert ("Wave 2" in printed, "Powers" in printed) == (True, True)
    assert printed.count("Squares") > 1  # once in the code


def test_twenty_scenes_each_work_and_one_that_was_turned_keeps_its_camera(project, browser):
    layout = {"height": 160, "width": 160, "margin": dict.fromkeys("lrtb", 0)}
    scene = {"data": [{"type": "scatter3d", "x": [1], "y": [1], "z": [1]}], "layout": layout}
    cells = [code("", display({PLOTLY: scene}))] * 20
    project.build({"site.toml": "pages = ['*.ipynb']", "a.ipynb": notebook(*cells)})
    reader = Reader(browser, project.site / "a.html", [project.site], width=400, height=300)
    page, live = reader.page, "chart => chart.querySelector('.js-plotly-plot')._fullLayout.scene"

    def camera():
        return drawn(page, "plotly").evaluate(f"{live}._scene.getCamera().eye.x.toFixed(2)")

    first = camera()
    drawn(page, "plotly").hover()
    page.mouse.wheel(0, 30)
    page.wait_for_function("scrollY > 0")
    assert camera() == first
    drawn(page, "plotly").hover()
    page.mouse.down()
    page.mouse.move(250, 150, steps=3)
    page.mouse.up()
    page.wait_for_timeout(300)  # it glides a little
    dragged = camera()
    assert dragged != first
    drawn(page, "plotly").get_by_role("img").first.press("ArrowLeft")
    until(lambda: camera() != dragged)
    page.wait_for_timeout(300)
    turned = camera()
    for index in (*range(1, 20), 0):
        assert not drawn(page, "plotly", index).evaluate(f"{live}._scene.glplot.gl.isContextLost()")
    assert camera() == turned
    assert [error for error in reader.errors if "GL Driver Message" not in error] == []
    reader.close()
