"""Posters against the live plots that replace them."""

import datetime as dt
import random
from pathlib import Path

import bokeh
import pytest
from bokeh import models
from bokeh.embed import json_item
from bokeh.layouts import column, gridplot, row
from bokeh.plotting import figure

from cutline.figures.bokeh.poster import formats, paint, pin_frames, ticks
from cutline.figures.bokeh.ranges import hold_still
from cutline.outputs.scripts import joined

BOKEH = Path(bokeh.__file__).parent / "server/static/js/bokeh.min.js"
RUNTIME = Path(__file__).parents[2] / "templates/js/runtime"
CSS = Path(__file__).parents[2] / "templates/css/poster.css"

SHOW = """async ([html, item, width]) => {
  window.view?.remove();
  document.body.style.width = `${width}px`;
  poster.innerHTML = html;
  [window.view] = (await Bokeh.embed.embed_item(item, "live")).roots;
  await view.ready;
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""

# Both give, for each plot, positions in pixels from the top left corner of the root.
LIVE = """() => {
  const origin = live.getBoundingClientRect();
  const plots = (v) => (v.frame ? [v] : (v.child_views ?? []).flatMap(plots));
  return [origin.height, plots(view).map((plot) => {
    const corner = plot.el.getBoundingClientRect(), frame = plot.frame.bbox;
    const [x, y] = [corner.x - origin.x, corner.y - origin.y];
    const ticks = {}, labels = {};
    for (const axis of plot.axis_views) {
      const {major} = axis.tick_coords, along = axis.dimension, side = axis.panel.side;
      ticks[side] = [...axis.scoords(major)[along]].map((at) => at + [x, y][along]);
      const tiers = axis._get_factor_info?.().map(([boxes]) => boxes);
      labels[side] = (tiers ?? [axis.compute_labels(major[along])])
        .flatMap(({items}) => items.map((box) => box.text ?? box.base.text + box.expo.text))
        .flatMap((text) => text.split("\\n")).filter(Boolean);
    }
    const {sx, sy} = plot.views.get_one(plot.model.renderers[0]).glyph;
    return {
      frame: [x + frame.left, y + frame.top, x + frame.right, y + frame.bottom],
      markers: [...sx].flatMap((at, i) => [x + at, y + sy[i]]),
      ticks,
      labels,
    };
  })];
}"""

POSTER = """() => {
  const origin = poster.getBoundingClientRect();
  const all = (element, selector) => [...element.querySelectorAll(selector)];
  // Like the canvas, the poster is drawn half a pixel off.
  const centre = (element) => {
    const {x, y, width, height} = element.getBoundingClientRect();
    return [x + width / 2 - origin.x - 0.5, y + height / 2 - origin.y - 0.5];
  };
  return [origin.height, all(poster, ".poster-plot > svg").map((svg) => {
    const {left, top, right, bottom} = svg.getBoundingClientRect();
    const ticks = {}, labels = {};
    for (const axis of all(svg, "[data-axis]")) {
      const path = axis.querySelector("[data-part=ticks] path")?.getAttribute("d");
      ticks[axis.dataset.axis] = path
        ? [...path.matchAll(/ (\\S+?)H/g)].map(([, y]) => +y + top - origin.y)
        : all(axis, "[data-part=ticks] line").map((line) => centre(line)[0]);
      labels[axis.dataset.axis] = all(axis, "[data-part=tick-labels] text")
        .map((text) => text.textContent);
    }
    return {
      frame: [left - origin.x, top - origin.y, right - origin.x, bottom - origin.y],
      markers: all(svg, "[data-glyph] circle").flatMap(centre),
      ticks,
      labels,
    };
  })];
}"""

TICKS = """([ticker, formatter, options, spans]) => spans.map(([low, high]) => {
  const known = Bokeh.require("base").default_resolver;
  const make = (name, attributes) => new (known.get(name))(attributes);
  const {major} = make(ticker).get_ticks(low, high);
  return make(formatter, options).doFormat(major, {loc: 0});
})"""


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page()
    page.set_content('<!doctype html><div id="poster"></div><div id="live"></div>')
    page.add_style_tag(path=CSS)
    page.add_script_tag(path=BOKEH)
    modules = {"ticks.js": 'import { tidyTicks } from "./bokeh-ticks.js";\ntidyTicks();'}
    read = lambda name: modules.get(name) or (RUNTIME / name).read_text("utf-8")  # noqa: E731
    page.add_script_tag(content=joined("ticks.js", read))
    yield page
    page.close()


def dots(xs=(0, 0.3, 1), ys=(-2, 7, 3), **options):
    usual = {"height": 220, "sizing_mode": "stretch_width", "tools": "", "toolbar_location": None}
    plot = figure(**(usual | options))
    plot.scatter(list(xs), list(ys), size=6)
    return plot


def labelled():
    plot = dots(title="Title", x_axis_label="False positive rate", y_axis_label="召回率")
    plot.axis.major_label_text_font = plot.axis.axis_label_text_font = "system-ui"
    plot.xaxis[0].update(ticker=[0, 0.5, 1], major_label_overrides={0.5: "half"})
    return plot


def logarithmic():
    sides = {"x_axis_location": "above", "y_axis_location": "right"}
    return dots((1e-3, 1, 1e4), (2, 30, 9), x_axis_type="log", y_axis_type="log", **sides)


def categorical():
    factors = [("A", "x"), ("A", "y"), ("B", "x")]
    return dots(factors, "pqp", x_range=models.FactorRange(*factors), y_range=["p", "q"])


def dated_with_tools():
    days = [dt.datetime(2024, 2, day) for day in (1, 9, 27)]
    return dots(days, x_axis_type="datetime", tools="pan", toolbar_location="above", title="Days")


def nested():
    pair = row(dots(title="a"), dots(height=150), spacing=8, sizing_mode="stretch_width")
    return column(pair, dots(margin=(4, 10)), sizing_mode="stretch_width")


def grid():
    return gridplot([[dots(), dots(y_axis_label="b")], [dots(), None]], sizing_mode="stretch_width")


@pytest.mark.parametrize(
    ("make", "width"),
    [
        *((make, w) for make in (labelled, logarithmic) for w in (170, 340, 800)),
        *((make, w) for make in (categorical, dated_with_tools, nested, grid) for w in (340, 740)),
    ],
)
def test_the_live_plot_lies_where_the_poster_was(page, make, width):
    root = make()
    plots = list(root.select({"type": models.Plot}))
    hold_still(plots, {})
    pin_frames(plots, {}, [root])
    poster = paint(root)
    page.evaluate(SHOW, [poster.html, json_item(root), width])
    (painted_height, painted), (live_height, live) = page.evaluate(POSTER), page.evaluate(LIVE)
    assert poster.warnings == ()
    assert painted_height == live_height == poster.height
    for ours, theirs in zip(painted, live, strict=True):
        assert ours["labels"] == theirs["labels"]
        assert ours["frame"] == pytest.approx(theirs["frame"], abs=0.51)
        assert ours["markers"] == pytest.approx(theirs["markers"], abs=0.6)
        for side, places in theirs["ticks"].items():
            assert ours["ticks"][side] == pytest.approx(places, abs=0.6)


def spans(kind):
    chance = random.Random(0)
    for _ in range(150):
        if kind == "LogTicker":
            low = 10 ** chance.uniform(-8, 3)
            yield low, low * 10 ** chance.uniform(0.1, 14)
        elif kind == "DatetimeTicker":
            low = chance.uniform(0, 2e12)
            yield low, low + 10 ** chance.uniform(1, 12.5)
        else:
            size = 10 ** chance.uniform(-5, 7)
            low = size * chance.uniform(-2, 2)
            yield low, low + size


@pytest.mark.parametrize(
    ("ticker", "formatter", "options"),
    [
        ("BasicTicker", "BasicTickFormatter", {}),
        ("BasicTicker", "BasicTickFormatter", {"precision": 1, "use_scientific": False}),
        ("LogTicker", "LogTickFormatter", {}),
        ("DatetimeTicker", "DatetimeTickFormatter", {}),
        ("DatetimeTicker", "DatetimeTickFormatter", {"context": "%F", "hide_repeats": True}),
        *(
            ("BasicTicker", "NumeralTickFormatter", {"format": pattern})
            for pattern in ("0,0", "0%", "0.[00]%", "0.00", "$0,0.0", "0.0a", "+0.0", "(0.0)")
        ),
        *(
            ("BasicTicker", "PrintfTickFormatter", {"format": pattern})
            for pattern in ("%d%%", "%+.2f", "%.1e", "%.3g", "%s m", "%5.1f")
        ),
    ],
)
def test_tick_labels_are_those_of_bokehjs_over_many_ranges(page, ticker, formatter, options):
    cases = [list(span) for span in spans(ticker)]
    expected = page.evaluate(TICKS, [ticker, formatter, options, cases])
    ticking, formatting = getattr(models, ticker)(), getattr(models, formatter)(**options)
    for (low, high), labels in zip(cases, expected, strict=True):
        written = formats.labels(formatting, ticks.ticks(ticking, low, high)[0])
        assert [f"{w.text}^{w.power}" if w.power else w.text for w in written] == labels
