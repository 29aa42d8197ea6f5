"""From what a widget displayed in each state to the data from which the page writes its panel."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cutline.cells.inside.drawing import PLOT
from cutline.cells.widgets.view import State, is_plot
from cutline.charts.packing import SharedParts
from cutline.descriptions import from_json
from cutline.figures.advice import HEAVY
from cutline.figures.bokeh.poster.standalone import WIDTH
from cutline.figures.compiled import FIRST_STATE, ID_TOKEN, LINE_HEIGHT, STORED_PLOT, FigureError
from cutline.figures.pictures.layout import Views, picture_of
from cutline.figures.pictures.panel import Picture
from cutline.figures.pictures.svg import Box, Drawing, read_svg
from cutline.figures.pool import MAX_PACKED_BYTES
from cutline.figures.store import Store
from cutline.jobs.fingerprints import of_bytes
from cutline.notes.cells.charts import specs_in
from cutline.notes.cells.model import Display, Output, Plot, Printed
from cutline.problems import Message

_COLUMN = 768


def shared(state: State) -> State:
    """The same, with each part of its plots that another state has too in memory only once."""

    def with_views(plot: Mapping[str, Any]) -> Display:
        return Display({PLOT: {**plot, "svg": "", "views": _views(plot).shared()}})

    return tuple(with_views(plot) if (plot := _plot(output)) else output for output in state)


def reuses_axes(states: Sequence[State]) -> bool:
    """Whether all their plots are of the kind that is quick to draw."""
    return all(plot.get("reuses_axes") for state in states for plot in _plots_in(state))


def are_too_crowded(states: Sequence[State]) -> bool:
    """Whether they have plots, and none of those can be laid out for a phone."""
    return {plot.get("too_crowded") for state in states for plot in _plots_in(state)} == {True}


def stored_bytes(states: Sequence[State]) -> int:
    store, charts = Store(), SharedParts()
    for state in states:
        drawings = (drawing for plot in _plots_in(state) for drawing in _views(plot) if drawing)
        store.add("".join([drawing.markup for drawing in drawings]) + _text_of(state, charts))
    store.packed()
    return store.weight + len(charts.element())


def added_bytes(states: Sequence[State]) -> float:
    """What each of the later half adds to the store. They should be neighbours in the grid."""
    half = len(states) // 2
    return max(1, (stored_bytes(states) - stored_bytes(states[:half])) / (len(states) - half))


def panel_of(
    states: Sequence[State], controls: Sequence[str], first: int
) -> tuple[Picture, tuple[State, ...]]:
    """An empty picture of the right size, and the distinct states in the order that it has them."""
    plots = _Plots(states)
    shown = plots.pictures_in(first)
    in_file = (
        Plot(
            html,
            picture.draw(WIDTH, picture.height).replace(ID_TOKEN, f"{ID_TOKEN}p{n}"),
            picture.height,
        )
        for n, (picture, html) in enumerate(zip(shown, plots.markup(first), strict=True))
    )
    stored, size = _stored(states, plots)
    spelt = list(map(repr, stored))
    distinct = {spelt[first]: _with_plots(states[first], in_file)}
    for key, state in zip(spelt, stored, strict=True):
        distinct.setdefault(key, state)
    numbers = {key: number for number, key in enumerate(distinct)}
    has_text = not all(is_plot(output) for state in states for output in state)
    width = _COLUMN if has_text else max((p.width for p in plots.pictures), default=_COLUMN)
    height = sum(p.height for p in shown) + LINE_HEIGHT * sum(map(_lines, states[first]))
    messages = [message for picture in plots.pictures for message in picture.messages]
    if size > HEAVY:
        text = f"its page must carry {size / 1e6:.1f} MB for its states"
        hint = f"keep fewer than these {len(states):,}, with `#| states:`"
        messages.append(Message(text, hint, "warning"))
    picture = Picture(
        count=len(states),
        state=lambda _: FIRST_STATE,
        order=[numbers[key] for key in spelt],
        controls=controls,
        first=first,
        width=width,
        height=height or LINE_HEIGHT,
        least_width=width,
        height_beside=height or LINE_HEIGHT,
        narrow_below=max((picture.narrow_below for picture in plots.pictures), default=0),
        draw=lambda width, height: f'<svg width="{width}" height="{height}">{FIRST_STATE}</svg>',
        messages=tuple(messages),
    )
    return picture, tuple(distinct.values())


def _stored(states: Sequence[State], plots: "_Plots") -> tuple[list[State], int]:
    """The states with their plots moved into one store, and what they will take in the page."""
    store, texts, numbers = Store(), Store(), []
    charts = SharedParts()
    for n, state in enumerate(states):
        numbers.append(list(map(store.add, plots.markup(n))))
        texts.add(_text_of(state, charts))
        if n + 1 == len(states):
            packed, _ = store.packed(), texts.packed()
        if store.weight + texts.weight > MAX_PACKED_BYTES:
            raise FigureError(
                f"its {len(states):,} states take more than {MAX_PACKED_BYTES // 10**6} MB",
                f"fewer than {n + 1:,} would fit: say how many to keep with `#| states:`",
            )
    digest = of_bytes(packed)
    return [
        _with_plots(state, (Plot(STORED_PLOT.format(digest, n), store=packed) for n in own))
        for state, own in zip(states, numbers, strict=True)
    ], store.weight + texts.weight + len(charts.element())


def _with_plots(state: State, plots: Iterator[Plot]) -> State:
    def described(output: Output) -> Plot:
        return replace(next(plots), facts=from_json(_plot(output).get("facts")))

    return tuple(described(output) if is_plot(output) else output for output in state)


def _text_of(state: State, charts: SharedParts) -> str:
    """All but its plots, and but the parts of its charts, which go to `charts`."""
    others = (output for output in state if not is_plot(output))
    return repr([[charts.add(s.json, False) for s in specs_in(one)] or one for one in others])


def _plot(output: Output) -> Mapping[str, Any]:
    return output.data.get(PLOT, {}) if isinstance(output, Display) else {}


def _plots_in(state: State) -> list[Mapping[str, Any]]:
    return list(filter(None, map(_plot, state)))


def _lines(output: Output) -> int:
    """About how many lines it takes, for the height of an embed."""
    if isinstance(output, Printed):
        return len(output.text.splitlines())
    if not isinstance(output, Display) or is_plot(output):
        return 0
    if specs := specs_in(output):
        return sum(spec.height for spec in specs) // LINE_HEIGHT
    text = output.data.get("text/markdown") or output.data.get("text/plain") or ""
    return str(output.data.get("text/html", "")).count("<tr") or len(text.splitlines()) or 1


class _Plots:
    """The first plots of all states share one frame, the second plots another, and so on."""

    def __init__(self, states: Sequence[State]) -> None:
        self._drawn = list(map(_plots_in, states))
        self._views: list[dict[int, Views]] = []  # for each place, by state
        for place in range(max(map(len, self._drawn))):
            drawn = {n: plots[place] for n, plots in enumerate(self._drawn) if place < len(plots)}
            crowded = any(plot.get("too_crowded") for plot in drawn.values())
            self._views.append({n: _views(plot, crowded) for n, plot in drawn.items()})
        self.pictures = [picture_of(list(views.values()), (), 0) for views in self._views]
        self._numbers = [{state: n for n, state in enumerate(views)} for views in self._views]

    def markup(self, state: int) -> Iterator[str]:
        for place, picture in enumerate(self.pictures[: len(self._drawn[state])]):
            own = picture.state(self._numbers[place][state])
            yield own.replace(ID_TOKEN, f"{ID_TOKEN}p{place}")

    def pictures_in(self, state: int) -> list[Picture]:
        return [picture_of([views[state]], (), 0) for views in self._views if state in views]


def _views(plot: Mapping[str, Any], crowded: bool = False) -> Views:
    """From the JSON that `inside/sweeping.py` displays."""
    if plot.get("svg"):
        return Views(read_svg(plot["svg"]))
    wide, narrow = plot["views"]
    fits = narrow and not (crowded or plot.get("too_crowded"))
    return Views(_drawing(*wide), _drawing(*narrow) if fits else None)


def _drawing(parts: Any, box: Any, scale: float, size: float, out: Any) -> Drawing:
    return Drawing(tuple(parts), Box(*box), scale, size, tuple(out))
