"""From what a widget displayed in each state to the data from which the page writes its panel."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cutline.cells.inside.sweeping import PLOT
from cutline.cells.widgets.view import State, is_plot
from cutline.figures.bokeh.poster.standalone import WIDTH
from cutline.figures.compiled import FIRST_STATE, ID_TOKEN, LINE_HEIGHT
from cutline.figures.pictures.layout import Views, picture_of
from cutline.figures.pictures.panel import Picture
from cutline.figures.pictures.svg import Box, Drawing, read_svg
from cutline.notes.cells.model import Display, Output, Plot, Printed

_COLUMN = 768


def panel_of(
    states: Sequence[State], controls: Sequence[str], first: int
) -> tuple[Picture, tuple[State, ...]]:
    """An empty picture of the right size, and the distinct states in the order that it has them."""
    plots = _Plots(states)
    drawn = [_with_plots(state, plots.markup(n)) for n, state in enumerate(states)]
    spelt = list(map(repr, drawn))
    shown = plots.pictures_in(first)
    in_file = (
        Plot(
            html,
            picture.draw(WIDTH, picture.height).replace(ID_TOKEN, f"{ID_TOKEN}p{n}"),
            picture.height,
        )
        for n, (picture, html) in enumerate(zip(shown, plots.markup(first), strict=True))
    )
    distinct = {spelt[first]: tuple(next(in_file) if is_plot(o) else o for o in states[first])}
    for key, state in zip(spelt, drawn, strict=True):
        distinct.setdefault(key, state)
    numbers = {key: str(number) if number else FIRST_STATE for number, key in enumerate(distinct)}
    has_text = not all(is_plot(output) for state in states for output in state)
    width = _COLUMN if has_text else max((p.width for p in plots.pictures), default=_COLUMN)
    height = sum(p.height for p in shown) + LINE_HEIGHT * sum(map(_lines, states[first]))
    picture = Picture(
        states=[numbers[key] for key in spelt],
        controls=controls,
        first=first,
        width=width,
        height=height or LINE_HEIGHT,
        least_width=width,
        height_beside=height or LINE_HEIGHT,
        narrow_below=max((picture.narrow_below for picture in plots.pictures), default=0),
        draw=lambda width, height: f'<svg width="{width}" height="{height}">{FIRST_STATE}</svg>',
        messages=tuple(message for p in plots.pictures for message in p.messages),
    )
    return picture, tuple(distinct.values())


def _with_plots(state: State, markup: Iterator[str]) -> State:
    return tuple(Plot(next(markup)) if is_plot(output) else output for output in state)


def _lines(output: Output) -> int:
    """About how many lines it takes, for the height of an embed."""
    if isinstance(output, Printed):
        return len(output.text.splitlines())
    if not isinstance(output, Display) or is_plot(output):
        return 0
    text = output.data.get("text/markdown") or output.data.get("text/plain") or ""
    return str(output.data.get("text/html", "")).count("<tr") or len(text.splitlines()) or 1


class _Plots:
    """The first plots of all states share one frame, the second plots another, and so on."""

    def __init__(self, states: Sequence[State]) -> None:
        self._drawn = [
            [o.data[PLOT] for o in state if isinstance(o, Display) and is_plot(o)]
            for state in states
        ]
        self._views: list[dict[int, Views]] = []  # for each place, by state
        for place in range(max(map(len, self._drawn))):
            drawn = {n: plots[place] for n, plots in enumerate(self._drawn) if place < len(plots)}
            crowded = any(plot.get("too_crowded") for plot in drawn.values())
            self._views.append({n: _views(plot, crowded) for n, plot in drawn.items()})
        self.pictures = [picture_of(list(views.values()), (), 0) for views in self._views]
        self._markup = [
            dict(zip(views, picture.states, strict=True))
            for views, picture in zip(self._views, self.pictures, strict=True)
        ]

    def markup(self, state: int) -> Iterator[str]:
        for place, markup in enumerate(self._markup[: len(self._drawn[state])]):
            own = markup[state].replace(ID_TOKEN, f"{ID_TOKEN}p{place}")
            yield f'<div class="drawing">{own}</div>'

    def pictures_in(self, state: int) -> list[Picture]:
        return [picture_of([views[state]], (), 0) for views in self._views if state in views]


def _views(plot: Mapping[str, Any], crowded: bool) -> Views:
    """From the JSON that `inside/sweeping.py` displays."""
    if "svg" in plot:
        return Views(read_svg(plot["svg"]))
    wide, narrow = plot["views"]
    return Views(_drawing(*wide), _drawing(*narrow) if narrow and not crowded else None)


def _drawing(markup: str, box: list[float], scale: float, size: float, out: list[str]) -> Drawing:
    return Drawing(markup, Box(*box), scale, size, tuple(out))
