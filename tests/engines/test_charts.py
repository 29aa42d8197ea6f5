"""A handout's charts in each browser engine."""

import pytest

from ipynb import code, display, notebook
from support import Folder, until

BARS = {
    "mark": "bar",
    "height": 40,
    "data": {"values": [{"a": 314}]},
    "encoding": {"x": {"field": "a", "type": "quantitative"}},
}
LINE = {"data": [{"y": [3, 1, 4]}], "layout": {"height": 250}}
SEEN = """() => [
  document.querySelectorAll("[data-chart][data-ready]").length,
  document.querySelectorAll(".scatterlayer .point").length,
  document.querySelector(".mark-rect path")?.getAttribute("aria-label") ?? "",
]"""


@pytest.fixture(scope="module")
def handout(tmp_path_factory, scheduler):
    lite, plotly = "application/vnd.vegalite.v5+json", "application/vnd.plotly.v1+json"
    cell = code("", display({lite: BARS}), display({plotly: LINE}))
    folder = Folder(tmp_path_factory.mktemp("charts"), scheduler)
    settings = "pages = ['*.ipynb']\nhandouts = true"
    assert folder.build({"site.toml": settings, "a.ipynb": notebook(cell)}) == []
    return folder.site / "handouts/a.html"


@pytest.mark.parametrize("tab", ["firefox", "webkit"], indirect=True)
def test_charts_are_drawn(tab, handout):
    tab.open(handout)
    until(lambda: tab.run(SEEN)[0] == 2)
    assert tab.run(SEEN) == [2, 3, "a: 314"]
