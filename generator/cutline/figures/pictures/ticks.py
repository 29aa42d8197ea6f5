"""An axis's ticks, without the five artists that matplotlib makes and measures for each.

The axis's own locators and formatters run in every state, and matplotlib still places its label.
Only the drawing of a text in some look is remembered, and is put wherever that text stands.
"""

import math
from collections.abc import Iterator
from contextlib import ExitStack
from copy import copy
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axis import XAxis, XTick, YAxis, YTick
from matplotlib.ticker import AutoLocator, NullLocator
from matplotlib.transforms import Bbox

from cutline.figures.pictures.looks import Look, Unusual, frozen, look_of, override
from cutline.figures.pictures.renderer import Stamp, remembered, stamp_of

_LINES, _LABELS = ("gridline", "tick1line", "tick2line"), ("label1", "label2")
_REPLACED = {"draw", "_update_ticks", "_get_ticklabel_bboxes", "_update_label_position"}
_CLOSE = 1e-10  # a tick this far outside the limits is drawn, as in matplotlib


class _Part(NamedTuple):
    """A visible line or label of a tick."""

    name: str
    artist: Any
    look: Look
    across: tuple[float, ...]  # its coordinates at right angles to the axis


class _Row(NamedTuple):
    """Parts that differ only in their places along the axis and their texts."""

    part: _Part
    places: list[float]
    texts: list[str]


class _Label(NamedTuple):
    name: str
    stamp: Stamp
    x: float
    y: float


class Ticks:
    """Raises `Unusual` for an axis that matplotlib must draw. `formatted` is one for a figure."""

    def __init__(self, axis: Any, formatted: dict[int, list[float]], undo: ExitStack) -> None:
        if type(axis) not in (XAxis, YAxis) or _REPLACED & vars(axis).keys():
            raise Unusual
        self._axis, self._is_x = axis, type(axis) is XAxis
        self._formatted = formatted  # the places that each formatter was last told of
        self._tickers = {
            major: ticker
            for major, ticker in ((True, axis.major), (False, axis.minor))
            if self._has_ticks(major, ticker)
        }
        self._own = {major: list(map(self._parts, self._made(major))) for major in self._tickers}
        self._further = {major: self._parts_of_further(major) for major in self._tickers}
        self._first_setup = self._setup()
        self._geometry: object = None
        self._places: dict[bool, list[float]] = {}
        self._rows: dict[bool, list[_Row]] = {}
        self._labels: dict[bool, list[_Label]] = {}
        self._boxes: tuple[list[Bbox], ...] = ()
        override(axis, "_update_ticks", self._update, undo)
        override(axis, "_get_ticklabel_bboxes", lambda *_, **__: self._boxes, undo)
        self._label_placed: object = None
        override(axis, "_update_label_position", self._place_label, undo)
        for major in self._tickers:
            override(self._made(major)[0], "draw", partial(self._draw, major), undo)

    def _setup(self) -> list[object]:
        tickers = (self._axis.major, self._axis.minor)
        firsts = (self._made(major)[0] for major in self._tickers)
        return [*firsts, *((ticker.locator, ticker.formatter) for ticker in tickers)]

    def _has_ticks(self, major: bool, ticker: Any) -> bool:
        is_shown = getattr(self._axis, "_tick_group_visible", lambda _: True)  # since 3.11
        return is_shown(self._options(major)) and not isinstance(ticker.locator, NullLocator)

    def _options(self, major: bool) -> Any:
        return self._axis._major_tick_kw if major else self._axis._minor_tick_kw

    def _made(self, major: bool) -> Any:
        return self._axis.majorTicks if major else self._axis.minorTicks

    def _parts(self, tick: Any) -> list[_Part]:
        if type(tick) not in (XTick, YTick) or "draw" in vars(tick) or tick.get_rasterized():
            raise Unusual
        parts = []
        for name in (*_LINES, *_LABELS) if tick.get_visible() else ():
            if not (artist := getattr(tick, name)).get_visible():
                continue
            if name in _LINES:
                across = tuple(artist.get_ydata() if self._is_x else artist.get_xdata())
                is_usual = artist.get_markevery() is None
            else:
                across = (artist.get_position()[self._is_x],)
                is_usual = artist.get_in_layout() and not (
                    artist.get_wrap()
                    or artist.get_usetex()
                    or artist.get_clip_box()
                    or artist.get_transform_rotates_text()
                )
            if not is_usual or artist.get_rasterized():
                raise Unusual
            parts.append(_Part(name, artist, look_of(artist), across))
        return parts

    def _parts_of_further(self, major: bool) -> list[_Part]:
        """matplotlib makes more ticks by copying most, but not all, of the first."""

        def of_a_copy() -> list[_Part]:
            tick = self._axis._get_tick(major)
            self._axis._copy_tick_props(self._made(major)[0], tick)
            return self._parts(tick)

        def looks(parts: list[_Part]) -> Look:
            return tuple((part.name, part.look, part.across) for part in parts)

        first = self._own[major][0]
        key = ("copy", self._is_x, major, frozen(self._options(major)), looks(first))
        is_same = remembered(key, lambda: looks(of_a_copy()) == looks(first))
        return first if first and is_same else of_a_copy()

    def _update(self) -> list[Any]:
        """The first major and the first minor tick, each of which draws all of its kind."""
        axis = self._axis
        if self._setup() != self._first_setup:  # something changes the axis as it is drawn
            raise Unusual
        # A shared locator asks the axis that it was made for how much room there is.
        others = (ticker.locator.axis for ticker in self._tickers.values())
        boxes = [each.axes.bbox for each in (axis, *others) if hasattr(each, "axes")]
        geometry = frozen([*boxes, axis.axes.viewLim])
        if geometry != self._geometry:
            self._rows = {major: list(self._rows_of(major)) for major in self._tickers}
            self._labels = {major: list(self._placed(rows)) for major, rows in self._rows.items()}
            self._boxes = tuple(map(self._box_of, _LABELS))
            self._geometry = geometry
        for major, places in self._places.items():
            formatter = self._tickers[major].formatter
            if self._formatted[id(formatter)] != places:  # its offset is now another axis's
                formatter.set_locs(np.array(places))
                self._formatted[id(formatter)] = places
        return [self._made(major)[0] for major, rows in self._rows.items() if rows]

    def _place_label(self, renderer: Any) -> None:
        """Once for a view, unless it is in line with other axes' labels, which may have moved."""
        axis = self._axis
        self._update()
        aligned = axis.figure._align_label_groups["x" if self._is_x else "y"]
        if self._label_placed != self._geometry or len(aligned.get_siblings(axis.axes)) > 1:
            type(axis)._update_label_position(axis, renderer)
            self._label_placed = self._geometry

    def _rows_of(self, major: bool) -> Iterator[_Row]:
        axis, formatter = self._axis, self._tickers[major].formatter
        located = _major_places(axis) if major else axis.get_minorticklocs()
        texts = ["" if text is None else str(text) for text in formatter.format_ticks(located)]
        places = np.asarray(located, dtype=float).tolist()
        self._places[major] = self._formatted[id(formatter)] = places
        for tick, place, text in zip(self._made(major), places, texts, strict=False):
            tick.update_position(place)  # an annotation may point at one
            tick.label1.set_text(text)
            tick.label2.set_text(text)
        scaled = axis.get_transform().transform([*axis.get_view_interval(), *places])
        low, high = sorted(scaled[:2])
        spare, own = (high - low) * _CLOSE, self._own[major]
        rows: dict[Look, _Row] = {}
        for n, (place, text, at) in enumerate(zip(places, texts, scaled[2:], strict=False)):
            if low - spare <= at <= high + spare:
                for part in own[n] if n < len(own) else self._further[major]:
                    key = (part.name, part.look, part.across, id(part.artist.get_transform()))
                    row = rows.setdefault(key, _Row(part, [], []))
                    row.places.append(place)
                    row.texts.append(text)
        yield from rows.values()

    def _placed(self, rows: list[_Row]) -> Iterator[_Label]:
        for part, places, texts in rows:
            if part.name in _LABELS:
                points = [(place, *part.across)[:: 1 if self._is_x else -1] for place in places]
                anchors = part.artist.get_transform().transform(points).tolist()
                stamps: dict[str, Stamp] = remembered(part.look, dict)
                for text, (x, y) in zip(texts, anchors, strict=True):
                    if text not in stamps:
                        stamps[text] = stamp_of(part.artist, text)
                    if math.isfinite(x + y):
                        yield _Label(part.name, stamps[text], x, y)

    def _box_of(self, name: str) -> list[Bbox]:
        extents = [
            (x + left, y + bottom, x + right, y + top)
            for labels in self._labels.values()
            for own, stamp, x, y in labels
            if own == name
            for left, bottom, right, top in [stamp.extents]
        ]
        if not extents:
            return []
        lefts, bottoms, rights, tops = zip(*extents, strict=True)
        return [Bbox([[min(lefts), min(bottoms)], [max(rights), max(tops)]])]

    def _draw(self, major: bool, renderer: Any) -> None:
        for name in _LINES:
            for part, places, _ in self._rows[major]:
                if part.name == name:
                    line = copy(part.artist)
                    line._path = None  # which would cut a straight grid line into 180 pieces
                    along = [n for place in places for n in (*[place] * len(part.across), np.nan)]
                    across = [*part.across, np.nan] * len(places)
                    line.set_data(*((along, across) if self._is_x else (across, along)))
                    line.draw(renderer)
        for _, stamp, x, y in self._labels[major]:
            renderer.put(stamp, x, y)


def _major_places(axis: Any) -> Any:
    """The usual locator is slow, and goes only by its options, the limits and the room."""
    locator = axis.major.locator
    if type(locator) is not AutoLocator or type(locator.axis) not in (XAxis, YAxis):
        return axis.get_majorticklocs()
    its: Any = locator.axis
    try:
        options = frozen([value for value in vars(locator).values() if value is not its])
    except Unusual:
        return axis.get_majorticklocs()
    key = (options, frozen(its.get_view_interval()), its.get_tick_space())
    return np.array(remembered(key, locator))
