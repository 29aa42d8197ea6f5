"""Each poster of the course, against its figure's data and against the live plot's pixels."""

import io

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import maximum_filter, minimum_filter

from support import NOTES

# For each kind of glyph in each plot: the extent of its data, placed in the poster's frame by the
# axes' ranges alone, and the extent of what the poster drew. Both are cut to the frame.
EXTENTS = """(figure) => plotsOf(figure).flatMap((view, i) => {
  const svg = figure.querySelectorAll(".poster svg[data-frame]")[i];
  const { e: left, f: top } = svg.getScreenCTM();
  const frame = { left, top, width: svg.width.baseVal.value, height: svg.height.baseVal.value };
  const cut = (value, size) => Math.min(Math.max(value, 0), size);
  const place = (value, axis, size) => {
    const f = view.model[`${axis}_scale`].type === "LogScale" ? Math.log : Number;
    const { start, end } = view.model[`${axis}_range`];
    const share = (f(value) - f(start)) / (f(end) - f(start));
    return cut((axis === "x" ? share : 1 - share) * size, size);
  };
  const span = (values) => [Math.min(...values), Math.max(...values)];
  const sizes = ({ glyph: { size }, data_source }) =>
    size?.field ? [...data_source.data[size.field]] : size?.value ?? 0;
  const kinds = Map.groupBy(view.model.renderers, (renderer) => renderer.glyph.type);
  return [...kinds].flatMap(([kind, renderers]) => {
    const data = renderers.map((renderer) => view.views.get_one(renderer).glyph.bounds())
      .filter((box) => Number.isFinite(box.x0 + box.x1 + box.y0 + box.y1));
    if (/Text|Span|Strip/.test(kind) || !data.length) return [];
    const shapes = ":not(g, svg, defs, defs *, [clip-path], [clip-path] *)"; // hatching is clipped
    const drawn = [...svg.querySelectorAll(`[data-glyph="${kind}"] ${shapes}`)]
      .map((mark) => mark.getBoundingClientRect()).filter((box) => box.x || box.y);
    const xs = drawn.flatMap((box) => [box.left, box.right]);
    const ys = drawn.flatMap((box) => [box.top, box.bottom]);
    return {
      kind,
      slack: 1.5 + 0.6 * Math.max(...renderers.flatMap(sizes)),
      data: [...span(data.flatMap((b) => [b.x0, b.x1]).map((x) => place(x, "x", frame.width))),
             ...span(data.flatMap((b) => [b.y0, b.y1]).map((y) => place(y, "y", frame.height)))],
      drawn: [...span(xs.map((x) => cut(x - frame.left, frame.width))),
              ...span(ys.map((y) => cut(y - frame.top, frame.height)))],
    };
  });
})"""
POSTER_ONLY = ".live { visibility: hidden !important } .still { opacity: 1 !important }"


def picture(figure, style=""):
    png = figure.locator(".panels").screenshot(style=".grip { display: none }" + style)
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)


def unmatched(one, other):
    """How many pixels of `one` have nothing like them within two pixels in `other`."""
    low, high = minimum_filter(other, (5, 5, 1)), maximum_filter(other, (5, 5, 1))
    return int(np.any((one < low - 70) | (one > high + 70), axis=2).sum())


@pytest.mark.parametrize("note", NOTES[:-1])
def test_posters_show_their_figures_data_as_the_live_plots_do(course, visit, note):
    for figure in visit(course / f"en/{note}.html", [course]).figures():
        extents = figure.evaluate(EXTENTS)
        assert extents, figure
        for each in extents:
            expected = pytest.approx(each["data"], abs=each["slack"])
            assert each["drawn"] == expected, (figure, each["kind"])
        live, poster = picture(figure), picture(figure, POSTER_ONLY)
        ink = unmatched(live, np.full_like(live, live[0, 0]))
        assert max(unmatched(live, poster), unmatched(poster, live)) < 0.02 * ink, figure
