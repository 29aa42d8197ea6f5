"""What is drawn once and used again is never stale: each state is as matplotlib draws it afresh."""

import io
import random
import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib import patheffects, ticker
from PIL import Image, ImageFilter

from cutline.figures.picture_files import to_png
from cutline.figures.pictures.plots import Plotter
from cutline.figures.pictures.svg import PLOT_FONTS, for_file

X = np.linspace(1, 9, 12)
DAYS = np.datetime64("2024-01-01") + np.arange(12)


def first_label(axes, **style):
    axes.yaxis.majorTicks[0].label1.set(**style)


def twin(axes, n):
    other = axes.twinx()
    other.plot(X, X * 10**n, "r")
    other.tick_params(labelcolor=f"C{n}")


def bar(axes, n):
    points = axes.scatter(X, X, c=X * 10**n, cmap=["viridis", "magma", "gray"][n], s=90)
    axes.figure.colorbar(points, label="c" * n, extend=["neither", "both", "max"][n])


def one_formatter(axes, n):
    axes.set(xlim=(0, 3e9), ylim=(0, 10.0 ** (7 + n)))
    axes.xaxis.set_major_formatter(axes.yaxis.get_major_formatter())


#: Each takes 0, 1 or 2, which a plot holds fixed or lets vary with its state.
FEATURES = [
    lambda axes, n: axes.set_xlim([0, -7, 12][n], [10, 30, 0][n]),
    lambda axes, n: axes.set_ylim(0.5, [10, 10.4, 2e7][n]),
    lambda axes, n: axes.set_yscale(["linear", "log", "symlog"][n]),
    lambda axes, n: axes.set_xticks([2, 4 + n, 8], ["a", "b" * (n + 1), r"$\sqrt{c}$"]),
    lambda axes, n: axes.set_xticks([2, 5, 8], ["one", "two\nlines", ""], rotation=45 * n),
    lambda axes, n: axes.tick_params(labelsize=9 + 2 * n),
    lambda axes, n: axes.tick_params(colors=["k", "r", "b"][n], width=2),
    lambda axes, n: axes.tick_params(direction=["in", "out", "inout"][n], length=8),
    lambda axes, n: axes.tick_params(pad=2 + 5 * n, top=n == 1, labeltop=n == 2),
    lambda axes, n: axes.grid(True, color="k", linestyle=["-", "--", "-."][n], linewidth=1 + n),
    lambda axes, n: axes.xaxis.set_minor_locator(ticker.AutoMinorLocator(2 + n)),
    lambda axes, n: axes.yaxis.set_major_formatter(lambda y, _: f"{y:.{n}f} m"),
    lambda axes, n: axes.locator_params(axis="x", nbins=2 + 2 * n),
    lambda axes, n: axes.get_yticklabels()[1 + n % 2].set(color="r", fontweight="bold"),
    lambda axes, n: first_label(axes, x=-0.05 * n),
    lambda axes, n: first_label(axes, color=f"C{n}"),
    lambda axes, n: plt.setp(axes.get_xticklabels(), backgroundcolor=f"C{n}"),
    lambda axes, n: axes.set_xlabel("time " * (n + 1), fontsize=9 + 2 * n),
    lambda axes, n: axes.set_ylabel("height", rotation=[90, 0, 45][n], labelpad=6 * n),
    lambda axes, n: axes.set_title("A title", loc=["center", "left", "right"][n]),
    lambda axes, n: axes.set_title("A title", style=["normal", "italic"][n % 2], size=10 + 3 * n),
    lambda axes, n: axes.legend(["line " * (n + 1)], loc=["best", "lower right", "center"][n]),
    lambda axes, n: axes.legend(["line"], fontsize=8 + 3 * n, title="t" * n),
    lambda axes, n: axes.spines["left"].set_position(("axes", 0.2 * n)),
    lambda axes, n: axes.yaxis.tick_right() if n else None,
    lambda axes, n: axes.twiny().plot(DAYS + 40 * n, X, "g"),
    lambda axes, n: axes.secondary_yaxis("right", functions=(lambda y: y + n, lambda y: y - n)),
    lambda axes, n: axes.inset_axes([0.6, 0.2, 0.3, 0.2 + 0.1 * n]).plot([0, n + 1]),
    lambda axes, n: axes.imshow(np.eye(3 + n), extent=(1, 9, 1, 9), aspect="auto", alpha=0.5),
    lambda axes, n: axes.hist(X**2 / 9, 6 + n, color=f"C{n}", edgecolor="k", hatch="/" * n),
    lambda axes, n: axes.barh(X, X - 4, 0.5, color=["r", "b", "none"][n:], alpha=0.7),
    lambda axes, n: (axes.set_xlabel("x"), axes.tick_params(pad=9 * n), axes.figure.align_labels()),
    twin,
    bar,
    one_formatter,
]
SETTINGS = [{}, {"xtick.labelsize": 14, "ytick.color": "g"}, {"axes.unicode_minus": False}]


def plot(seed, state):
    """Over six seeds, every feature varies once."""
    chosen = random.Random(seed)
    shuffled = random.Random(seed // 6).sample(FEATURES, len(FEATURES))
    varying, fixed = shuffled[seed % 6 :: 6], chosen.sample(FEATURES, 2)
    layout = chosen.choice([None, None, "constrained"])
    figure, grid = plt.subplots(1, 2, figsize=(7, 3), sharey=chosen.random() < 0.3, layout=layout)
    for axes in grid:
        axes.plot(X, X if state else X[::-1])
    for number, feature in enumerate([*varying, *fixed]):
        feature(grid[number % 2], (state + number) % 3 if feature in varying else 1)
    return figure


def pixels(markup, box):
    view = f'viewBox="{box.left} {box.top} {box.width} {box.height}"'
    size = f'width="{round(box.width)}" height="{round(box.height)}"'
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    paper = '<rect x="-999" y="-999" width="3000" height="3000" fill="#fff"/>'
    png = to_png(f"<svg {spaces} {view} {size}>{paper}{markup}</svg>")
    return np.asarray(
        Image.open(io.BytesIO(png)).convert("RGB").filter(ImageFilter.BoxBlur(1)), int
    )


def differing(one, other):
    """Places are rounded to a tenth of a point, which shades an edge and no more."""
    return int((np.abs(one - other).max(axis=2) > 60).sum())


def by_matplotlib(figure):
    with plt.rc_context({"svg.fonttype": "none"}):
        figure.savefig(text := io.StringIO(), format="svg", dpi=144)
    inside = re.search(r"<svg [^>]*>(.*)</svg>", text.getvalue(), re.DOTALL)[1]
    return re.sub(r"'DejaVu Sans',(?: '[^']*',)* sans-serif", PLOT_FONTS, inside)


@pytest.fixture(autouse=True)
def no_plots_left():
    yield
    plt.close("all")


@pytest.mark.parametrize("seed", range(6))
def test_each_state_is_as_if_drawn_afresh(seed):
    plotter = Plotter()
    for state in range(3):
        with plt.rc_context(SETTINGS[state] if seed % 3 == 2 else {}):
            views = plotter.views(plot(seed, state))
            afresh = Plotter(reuse=False).views(plot(seed, state))
        assert views.narrow.box == pytest.approx(afresh.narrow.box, abs=0.05), state
        for ours, expected in zip(views, afresh, strict=True):
            shown, wanted = (pixels(for_file(one.markup), ours.box) for one in (ours, expected))
            assert differing(shown, wanted) == 0, state


def test_a_state_is_what_matplotlib_saves_and_another_state_is_not():
    def drawn(state):
        figure, axes = plt.subplots(figsize=(4.5, 3))
        axes.imshow(np.arange(12).reshape(3, 4) % 5, extent=(0, 10, 0, 10 + state), alpha=0.4)
        axes.plot(X, X, "o--", markerfacecolor="w", label="line")
        axes.bar([2], [3], hatch="/", edgecolor="k")
        figure.colorbar(axes.images[0])
        axes.grid(color="k")
        axes.legend()
        return figure

    plotter = Plotter()
    wide = plotter.views(drawn(0)).wide
    shown = pixels(for_file(wide.markup), wide.box)
    same, other = (differing(shown, pixels(by_matplotlib(drawn(n)), wide.box)) for n in (0, 1))
    assert plotter.reuses_axes
    assert same < other / 100


@pytest.mark.parametrize("late", ["secondary axis", "callback"])
def test_ticks_that_are_set_only_when_the_plot_is_drawn_are_shown(late):
    figure, axes = plt.subplots(figsize=(3, 3))
    axes.set_ylim(1, 9)
    if late == "callback":
        artist, minor = axes.text(0, 0, "", zorder=0), ticker.FixedLocator([2, 3, 4])
        artist.draw = lambda _: axes.yaxis.set_minor_locator(minor)
    else:
        axes.secondary_yaxis("right")
        axes.set_yscale("log")
    ours, afresh = (Plotter(reuse).views(figure).wide.markup for reuse in (True, False))
    assert ours.count("<use") == afresh.count("<use")


def test_a_state_has_the_same_bytes_whatever_was_drawn_before():
    def drawn(states):
        with plt.rc_context({"figure.max_open_warning": 50 + states[0]}):  # so nothing is kept
            plotter = Plotter()
            return {state: plotter.views(plot(0, state)) for state in states}

    assert drawn([0, 1]) == drawn([1, 0])


@pytest.mark.parametrize(
    "change",
    [
        lambda axes: first_label(axes, path_effects=[patheffects.withStroke(linewidth=3)]),
        lambda axes: axes.set_rasterized(True),
        lambda axes: axes.figure.add_subplot(projection="polar"),
    ],
)
def test_what_is_not_known_to_be_safe_is_drawn_whole(change):
    change(plt.subplots(figsize=(2, 2))[1])
    plotter = Plotter()
    assert plotter.views(plt.gcf()).wide.markup
    assert not plotter.reuses_axes
