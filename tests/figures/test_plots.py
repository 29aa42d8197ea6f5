"""Aspect, rescaling, tick labels, TeX and the narrow layout, as they are compiled."""

import io
import re

import numpy as np
import pytest
from PIL import Image

from cutline import gallery
from cutline.figures.bokeh.poster import formats
from cutline.figures.compiled import Narrow
from cutline.figures.picture_files import to_png
from cutline.figures.warm_up import warm_up_for
from support import Packed, said

POWERS = """
d = fig.slider("d", [1, 2, 8])
x = np.linspace(0, 6, 7)
plot.line("x", "y", source=fig.source(d)(lambda d: {"x": x, "y": x**d}))
"""


def bound(figure, property):
    bindings = Packed(figure.states).header["bindings"]
    return [np.array(b["values"]) for b in bindings if b["property"] == property]


@pytest.mark.parametrize(
    ("ticks", "labels"),
    [
        ([0, 5e4, 1e5], "0 50,000 100,000"),
        ([-25000.5, 0], "−25,000.5 0"),
        ([1990, 2000, 2010], "1990 2000 2010"),
        ([0, 5e-5, 1e-4, 1.5e-4], "0 0.00005 0.0001 0.00015"),
        ([-1e-7, 0, 1.5e-7], "−1e−7 0 1.5e−7"),
        ([1e12, 1.001e12], "1e12 1.001e12"),
        ([0, 1 / 3, 0.1 + 0.2 + 0.7], "0 0.333 1"),
        ([], ""),
    ],
)
def test_tick_labels_read_as_people_write_them(ticks, labels):
    assert formats.basic(ticks) == labels.split()


def test_a_dwarfed_first_state_gets_a_notice_until_the_axis_is_rescaled(compiled):
    (notice,) = said(compiled(POWERS), "notice")
    assert all(words in notice for words in ("under 1%", 'fig.rescale(plot, "y")', "y_range"))
    rescaled = compiled(POWERS + "fig.rescale(plot, 'y')")
    assert not said(rescaled, "notice")
    tops = 6.0 ** np.array([1, 2, 8])  # Bokeh pads a range by a twentieth at each end
    assert bound(rescaled, "start") == [pytest.approx(-0.05 * tops, rel=1e-3)]
    assert bound(rescaled, "end") == [pytest.approx(1.05 * tops, rel=1e-3)]


def test_rescaling_joins_sources_keeps_a_given_end_and_matches_the_aspect(compiled):
    body = """
        a, b = fig.slider("a", [1, 4]), fig.slider("b", [2, 3, 5])
        plot = figure(match_aspect=%s)
        plot.y_range.update(start=0, range_padding=0)
        plot.line([0, 1], [0, 1])
        for control in (a, b):
            plot.scatter("v", "v", source=fig.source(control)(lambda v: {"v": v}))
        fig.rescale(plot, "y")
    """
    figure = compiled(body % False)
    assert bound(figure, "start")[0].tolist() == [0] * 6
    assert bound(figure, "end")[0].tolist() == [max(a, b) for a in (1, 4) for b in (2, 3, 5)]
    figure = compiled(body % True)
    wide, tall = np.subtract(bound(figure, "end"), bound(figure, "start"))
    (ratio,) = Packed(figure.states).header["ratios"].values()
    assert wide / tall == pytest.approx([ratio] * 6, rel=1e-3)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("fig.rescale(figure())", "fig.rescale is not in what draw returned"),
        ("plot = figure(y_range=['a']); fig.rescale(plot)", "an axis of categories"),
        ("fig.rescale(plot); fig.bind(plot.y_range, 'end')(lambda: 1)", "both rescaled and bound"),
    ],
)
def test_what_cannot_be_rescaled_is_refused(refused, body, words):
    assert words in refused(body)


def test_a_bar_from_zero_on_a_log_axis_is_a_warning(compiled):
    body = "plot = figure(y_axis_type='log'); plot.vbar([1, 2], top=[10, 100]%s)"
    (message,) = compiled(body % "").messages
    assert message.severity == "warning"
    assert "`bottom` is 0" in message.text
    assert "positive `bottom`" in message.hint
    assert not compiled(body % ", bottom=1").messages


def test_a_png_has_a_round_circle_and_formulas_as_paths(compiled):
    figure = compiled(r"""
        from cutline import PlainText
        plot = figure(match_aspect=True, title=r"Rate $\lambda$", y_axis_label="US$/CA$")
        plot.xaxis.axis_label = PlainText("$x$ and $$y$$")
        t = np.linspace(0, 7, 99)
        plot.line(np.cos(t), np.sin(t), color="red", line_width=2)
        plot.line([0, 1], [0, 0], legend_label=r"$\overline{X}_n$")
        plot.line([0, 1], [0, 0], legend_label=PlainText("$a$"))
        fig.legend()
    """)
    red = (np.array(Image.open(io.BytesIO(to_png(figure.picture))))[..., :3] == (255, 0, 0)).all(2)
    tall, wide = (np.ptp(along) for along in np.nonzero(red))
    assert wide == pytest.approx(tall, abs=2)
    assert wide > 300
    texts = set(re.findall(r">([^<>]+)</text>", figure.picture))
    assert texts >= {"Rate ", "US$/CA$", "$x$ and $$y$$", "$a$"}
    assert len(re.findall("<path [^>]*aria-label", figure.picture)) == 2
    assert (figure.bundles, said(figure, "warning")) == (("bokeh",), [])


@pytest.mark.parametrize(
    ("count", "options", "call", "columns"),
    [
        (1, "", "", [None]),
        (3, "width=300", "", [None] * 3),
        (3, "width=300", "fig.compact()", [1, 1, 2]),
        (4, "", "", [1] * 4),
        (3, "x_range=['a long name', 'a longer name']", "", [2] * 3),
    ],
)
def test_plots_pair_up_on_a_phone_if_they_may_and_stay_legible(
    compiled, count, options, call, columns
):
    figure = compiled(f"plot = [figure({options}) for _ in range({count})]; {call}")
    cells = [panel.narrow for panel in figure.panels]
    assert [cell.columns if isinstance(cell, Narrow) else None for cell in cells] == columns


def test_every_figure_of_the_gallery_starts_with_bokeh_warm():
    steps = {warm_up_for(file)[-1].partition(":")[2] for file in gallery.files().values()}
    assert steps == {"bokeh"}


def test_long_tick_labels_are_thinned_where_plots_share_a_row(compiled):
    def ticks(count):
        figure = compiled(f"plot = [figure(x_range=(0, 6e5)) for _ in range({count})]")
        return re.findall(r">(\d00),000<", figure.picture)

    assert ticks(1) == ["100", "200", "300", "400", "500", "600"]
    assert ticks(2) == ["200", "400", "600"] * 2
