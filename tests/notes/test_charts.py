"""Charts, from outputs in the forms that their libraries write."""

import base64
import json
import re
import sys
import zlib

import altair as alt
import numpy as np
import plotly.graph_objects as go
import pytest
from bokeh.embed import components, file_html
from bokeh.models import Div, Slider
from bokeh.plotting import figure

from cutline.charts.packing import SharedParts
from cutline.content.project import Overrides
from cutline.notes.cells.slots import Chart
from cutline.notes.reader import read_note
from cutline.outputs.embed import embed_snippet
from ipynb import AS_PAGES, code, display, image, notebook, text

PLOTLY = "application/vnd.plotly.v1+json"
LITE = "application/vnd.vegalite.v4+json"
LINE = {"data": [{"y": [3, 1, 4]}]}
BARS = {"mark": "bar", "data": {"values": [{"a": 314}]}, "encoding": {"y": {"field": "a"}}}
TITLE = 'a </script> & "b"'


def read(*bundles):
    note = read_note(notebook(code("", *map(display, bundles))).encode(), "a.ipynb")
    return note, [json.loads(chart.spec.json) for chart in note.all(Chart)]


def specs_in(html):
    packed = re.findall(r'data-part="spec">([^<]*)', html)
    return [json.loads(zlib.decompress(base64.b64decode(one))) for one in packed]


@pytest.mark.parametrize("library", [True, "cdn"])
def test_plotlys_html_gives_its_figure_and_frames_and_keeps_the_words_beside_it(library):
    chart = go.Figure(LINE["data"], {"title": TITLE}, frames=[{"data": [{"y": [1, 5, 9]}]}])
    note, (spec,) = read({"text/html": "<h4>Words</h4>" + chart.to_html(include_plotlyjs=library)})
    assert (spec["data"][0]["y"], spec["frames"][0]["data"][0]["y"]) == ([3, 1, 4], [1, 5, 9])
    assert (spec["layout"]["title"]["text"], note.problems) == (TITLE, ())
    assert ("Words" in note.body, "<script" in note.body) == (True, False)


def test_an_old_plotly_figure_is_brought_up_to_date():
    data = '[{"type": "scattermapbox", "lat": [NaN], "name": "/home/ada/x"}]'
    layout = r'{"title": "$\\theta_0$", "titlefont": {"size": 9}, "mapbox": {"style": "white-bg"}}'
    loader = {"text/html": "<script>window.PlotlyConfig = {};</script>"}
    script = f"require(['plotly'], function(Plotly) {{Plotly.plot('a', {data}, {layout}, {{}})}})"
    note, (spec,) = read(loader, {"text/html": f"<div id='a'></div><script>{script}</script>"})
    assert spec["data"] == [{"type": "scattermap", "lat": [None], "name": "~/x"}]
    assert spec["layout"] == {
        "title": {"text": "θ<sub>0</sub>", "font": {"size": 9}},
        "map": {"style": "white-bg"},
    }
    assert (note.problems, "cell-output" in note.body) == ((), False)


def test_each_of_altairs_renderers_gives_the_same_chart():
    chart = alt.Chart(alt.Data(values=[{"a": 314}]), title="T").mark_bar().encode(y="a:Q")
    bundles = [{"text/html": chart.to_html()}]
    for name in ("default", "mimetype"):
        with alt.renderers.enable(name):
            made = chart._repr_mimebundle_(None, None)
            bundles.append(made[0] if isinstance(made, tuple) else made)
    note, specs = read(*bundles)
    assert ([spec["spec"]["title"] for spec in specs], note.problems) == (["T"] * 3, ())
    assert all("314" in json.dumps(spec) for spec in specs)


def test_bokehs_html_gives_its_document_and_names_the_bundles():
    plot = figure(width=320, height=200, title=TITLE)
    plot.line([1, 2], [3, 4])
    slider = Slider(start=0, end=1, value=0)
    pages = ("".join(components(plot)), file_html(plot, "inline"), file_html(slider))
    note, specs = read(*({"text/html": page} for page in pages))
    titles = [spec["roots"][0]["attributes"]["title"]["attributes"]["text"] for spec in specs[:2]]
    assert (titles, note.problems) == ([TITLE] * 2, ())
    first, _, last = (chart.spec for chart in note.all(Chart))
    assert (first.width, first.height, first.libraries) == (320, 200, ("bokeh",))
    assert last.libraries == ("bokeh", "bokeh-widgets")
    (words,) = read({"text/html": file_html(Div(text="a"))})[0].all(Chart)
    assert words.spec.libraries == last.libraries


def test_without_its_library_a_chart_is_its_picture_or_a_box(monkeypatch):
    monkeypatch.setitem(sys.modules, "plotly", None)
    note, specs = read({PLOTLY: LINE}, {PLOTLY: LINE, "image/png": image(4, 4)})
    assert (specs, note.body.count("missing-output"), note.body.count("<img")) == ([], 1, 1)
    (warning,) = note.problems
    assert "pip install plotly" in warning.hint


def test_a_site_shares_libraries_and_a_fault_or_a_remote_table_costs_one_chart(project, scheduler):
    remote = BARS | {"data": {"url": "https://example.invalid/a.csv"}}
    cells = [
        code("#| label: fig-a\n#| fig-cap: C\n#| fig-alt: Digits", display({PLOTLY: LINE})),
        code("", display({PLOTLY: {"data": 3}})),
        code("", display({LITE: {"mark": "nosuch"}})),
        code("", display({LITE: remote})),
        code("", display({LITE: BARS}), display({PLOTLY: LINE})),
    ]
    files = {"a.ipynb": notebook(*cells), "b.ipynb": notebook(text("None."))}
    problems = project.build(files | {"site.toml": AS_PAGES["site.toml"] + "handouts = true"})
    assert [problem.split(": ")[:2] for problem in problems] == [
        [f"a.ipynb:cell {number}:1", "warning"] for number in (2, 3, 4)
    ]
    site, handout = project.page("a.html"), project.page("handouts/a.html")
    assert site.values("div", "data-chart") == ["plotly", "vega", "vega", "plotly"]
    assert site.values("div", "aria-label", role="figure")[0] == "Digits"
    assert handout.values("script", "data-bundle") == ["plotly", "vega"]
    assert "example.invalid" not in str(specs_in(project.text("handouts/a.html")))
    assert len(handout.all("div", **{"class": "missing-output"})) == 3
    (poster,) = site.values("img", "src")
    assert ">314<" in project.text(poster)
    assert not re.search("chart|bundle", project.text("b.html"))

    assert project.page("embed/a/fig-a.html").values("script", "data-bundle") == ["plotly"]
    snippet, _ = embed_snippet(project.root / "a.ipynb", "fig-a", "inline", scheduler, Overrides())
    assert snippet.count("data-chart=&quot;plotly&quot; data-libraries") == 1


def test_a_hundred_states_of_a_line_over_a_scatter_add_under_150_kb():
    x, y = np.random.default_rng(0).normal(size=(2, 2000)).tolist()
    points = [{"x": a, "y": b} for a, b in zip(x, y, strict=True)]
    t, shared, size = np.linspace(-3, 3, 200), SharedParts(), 0
    for k in range(100):
        line = [{"x": a, "y": b} for a, b in zip(t, np.sin(t * (1 + k / 20)), strict=True)]
        size += len(shared.add(json.dumps({"datasets": {"a": points, "b": line}}), k == 0))
    assert size + len(shared.element()) < 150_000
