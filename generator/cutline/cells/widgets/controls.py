"""The widgets that become controls: the values that each can take, and the control it becomes."""

from __future__ import annotations

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from cutline.cells.widgets.front_end import OBSERVED, Widget
from cutline.cells.widgets.steps import Steps
from cutline.cells.widgets.thinning import thinned
from cutline.figures.compiled import MAX_STATES
from cutline.figures.labels import Piece, label_of
from cutline.notes.cells.html import ForeignHtml
from cutline.tex.label import label_math

if TYPE_CHECKING:  # a note with no widgets need not load numpy
    from cutline.figures.controls import Control
    from cutline.figures.figure import Figure

_MOST_OPTIONS = 12  # a longer list becomes a slider
_MOST_POSITIONS = 300  # of a slider, unless the cell has a budget of its own
# As in prose, a dollar before a digit closes no formula: "$5-$10".
_FORMULA = re.compile(r"\$\$(.+?)\$\$|\$([^$]+)\$(?!\d)|\\\((.+?)\\\)|\\\[(.+?)\\\]")


class WidgetControl(ABC):
    """A widget as the cell left it. Its positions are counted from 0, and `start` is its own."""

    attribute = "value"
    size: int
    start: int
    #: The most positions that it keeps by default.
    limit = MAX_STATES

    def __init__(self, widget: Widget) -> None:
        self.widget, self.id, self.state = widget, widget.id, widget.state
        self.name = ""
        self.plays = widget.kind == "Play"
        #: What a browser would keep equal to it: the ids of widgets, each with an attribute.
        self.twins: list[tuple[str, str]] = []

    @property
    def label(self) -> str:
        return self.label_in(self.widget)

    def label_in(self, widget: Widget) -> str:
        return _label(description(widget)) or self.name

    def move(self, position: int) -> list[tuple[str, str, Any]]:
        value = self.value(position)
        return [(*end, value) for end in ((self.id, self.attribute), *self.twins)]

    def describe(self, position: int) -> str:
        return f"{self.name}={self.value(position)}"

    def probes(self) -> list[int]:
        """The positions that show what it does to other widgets."""
        positions = range(self.size) if self.size <= 3 else (0, self.size - 1)
        return [position for position in positions if position != self.start]

    def widen(self, widgets: Sequence[Widget]) -> None:  # noqa: B027
        """To all that it can take in any of these states, where another control sets its range."""

    def allowed(self, widget: Widget, kept: Sequence[int]) -> tuple[int, int] | None:
        """The first and last steps of its slider that are within the widget's range."""
        return None

    def thinned(self, most: int, linked: Collection[str]) -> list[int]:
        """`linked` are the values that the prose names."""
        found = (position for text in linked for position in self.named(text))
        return thinned(self.size, self.start, most, {*found})

    def named(self, text: str) -> list[int]:
        return list(range(self.size))

    @abstractmethod
    def value(self, position: int) -> Any:
        """Of its `attribute`."""

    @abstractmethod
    def add_to(self, figure: Figure, kept: Sequence[int]) -> Control: ...


class Check(WidgetControl):
    size = 2

    def __init__(self, widget: Widget) -> None:
        super().__init__(widget)
        self.start = 1 if self.state["value"] else 0

    def value(self, position: int) -> bool:
        return position == 1

    def add_to(self, figure: Figure, kept: Sequence[int]) -> Control:
        return figure.toggle(self.name, self.value(self.start), label=self.label)


class Selection(WidgetControl):
    attribute = "index"

    def __init__(self, widget: Widget) -> None:
        super().__init__(widget)
        self._texts, chosen = dict[int | None, str](self._options()), self.state[self.attribute]
        if chosen is None:
            self._texts = {None: "—", **self._texts}
        self._indices = list(self._texts)
        self.size, self.start = len(self._indices), self._indices.index(chosen)
        if widget.kind == "SelectionSlider":
            self.limit = _MOST_POSITIONS

    def _options(self) -> Iterable[tuple[int, str]]:
        return enumerate(self.state["_options_labels"])

    def value(self, position: int) -> int | None:
        return self._indices[position]

    def describe(self, position: int) -> str:
        return f"{self.name}={self._texts[self.value(position)]!r}"

    def probes(self) -> list[int]:
        if self.size > _MOST_OPTIONS:
            return super().probes()
        return [position for position in range(self.size) if position != self.start]

    def named(self, text: str) -> list[int]:
        return [n for n, own in enumerate(self._texts.values()) if own == text][:1]

    def add_to(self, figure: Figure, kept: Sequence[int]) -> Control:
        from cutline.figures.controls import Question

        values = _distinct([self._texts[self.value(position)] for position in kept])
        texts, first = list(map(_label, values)), values[kept.index(self.start)]
        if self.widget.kind == "SelectionSlider" or self.plays or len(kept) > _MOST_OPTIONS:
            return figure.slider(
                self.name, values, value=first, label=self.label, texts=texts, play=self.plays
            )
        options = dict(zip(values, texts, strict=True))
        if self.state[self.attribute] is None:
            return figure.parts.add(Question.among(self.name, self.label, options, first))
        return figure.choice(self.name, options, value=first, label=self.label)


class Panes(Selection):
    """A tab or fold as a choice among its titles, so that other controls can follow it."""

    attribute = "selected_index"

    def _options(self) -> Iterable[tuple[int, str]]:
        return self.widget.titles.items()

    def thinned(self, most: int, linked: Collection[str]) -> list[int]:
        """A pane that was left out could not be read at all."""
        return list(range(self.size))


class _Sliding(WidgetControl):
    """A slider with one thumb or two."""

    def __init__(self, widget: Widget) -> None:
        super().__init__(widget)
        self.widen([])

    def widen(self, widgets: Sequence[Widget]) -> None:
        self._steps = Steps(self.widget, widgets)
        self._place()

    def _bounds(self, widget: Widget, steps: Sequence[int]) -> tuple[int, int] | None:
        inside = [n for n, step in enumerate(steps) if self._steps.is_within(step, widget)]
        return (inside[0], inside[-1]) if inside else None

    @abstractmethod
    def _place(self) -> None:
        """Sets `size` and `start`."""


class Scale(_Sliding):
    limit = _MOST_POSITIONS

    def _place(self) -> None:
        self.size, self.start = self._steps.size, self._steps.nearest(self.state["value"])

    def value(self, position: int) -> float:
        return self._steps.value(position)

    def allowed(self, widget: Widget, kept: Sequence[int]) -> tuple[int, int] | None:
        return self._bounds(widget, kept)

    def named(self, text: str) -> list[int]:
        return self._steps.named(text)

    def add_to(self, figure: Figure, kept: Sequence[int]) -> Control:
        return figure.slider(
            self.name,
            list(map(self.value, kept)),
            value=self.value(self.start),
            label=self.label,
            texts=self._steps.texts(kept),
            play=self.plays,
        )


class Span(_Sliding):
    """Its positions are the pairs of steps, in the order (0, 0), (0, 1), (1, 1), (0, 2)…"""

    limit = _MOST_POSITIONS * (_MOST_POSITIONS + 1) // 2

    def _place(self) -> None:
        self.attribute = "index" if "index" in self.state else "value"
        self.size = _pair_number(0, self._steps.size)
        self.start = _pair_number(*map(self._steps.nearest, self.state[self.attribute]))

    def value(self, position: int) -> list[float]:
        return list(map(self._steps.value, _pair(position)))

    def probes(self) -> list[int]:
        return sorted({0, _pair_number(0, self._steps.size - 1), self.size - 1} - {self.start})

    def allowed(self, widget: Widget, kept: Sequence[int]) -> tuple[int, int] | None:
        return self._bounds(widget, _steps_in(kept))

    def thinned(self, most: int, linked: Collection[str]) -> list[int]:
        low, high = _pair(self.start)
        named = [
            step for text in linked for end in text.split(",") for step in self._steps.named(end)
        ]
        if most < 3 and not named:
            return [self.start]
        steps = thinned(self._steps.size, low, _pair(most)[1], {high, *named})
        return [_pair_number(i, j) for j in steps for i in steps if i <= j]

    def add_to(self, figure: Figure, kept: Sequence[int]) -> Control:
        from cutline.figures.controls import Range

        steps = _steps_in(kept)
        texts = values = _distinct(self._steps.texts(steps))
        if self.attribute == "value":
            values = [f"{self._steps.value(step):.12g}" for step in steps]
        labels, start = list(map(_label, texts)), kept.index(self.start)
        return figure.parts.add(Range.along(self.name, self.label, values, labels, start))


def _pair_number(low: int, high: int) -> int:
    return high * (high + 1) // 2 + low


def _pair(number: int) -> tuple[int, int]:
    high = (math.isqrt(8 * number + 1) - 1) // 2
    return number - _pair_number(0, high), high


def _steps_in(pairs: Sequence[int]) -> list[int]:
    return sorted({_pair(number)[1] for number in pairs})


def _distinct(texts: Sequence[str]) -> list[str]:
    """Two options may read alike, and a control's values must differ."""
    first = {text: n for n, text in reversed([*enumerate(texts)])}
    return [text if first[text] == n else f"{text} ({n + 1})" for n, text in enumerate(texts)]


_CONTROLS: dict[str, type[Check | Selection | Scale | Span]] = {
    **dict.fromkeys(("IntSlider", "FloatSlider", "FloatLogSlider", "Play"), Scale),
    **dict.fromkeys(("IntRangeSlider", "FloatRangeSlider", "SelectionRangeSlider"), Span),
    **dict.fromkeys(
        ("SelectionSlider", "Dropdown", "RadioButtons", "ToggleButtons", "Select"), Selection
    ),
    **dict.fromkeys(("Checkbox", "ToggleButton"), Check),
}


def is_control(widget: Widget) -> bool:
    if widget.has_panes:
        return bool(widget.state.get(OBSERVED))
    return widget.kind in _CONTROLS and not widget.state.get("disabled")


def control_for(widget: Widget) -> WidgetControl | None:
    if widget.has_panes:
        titles = widget.titles
        is_open_at_answer = widget.state.get("selected_index") not in (None, *titles)
        return Panes(widget) if titles and not is_open_at_answer else None
    return _CONTROLS[widget.kind](widget) if is_control(widget) else None


def description(widget: Widget) -> str:
    text = str(widget.state.get("description") or "")
    if widget.state.get("description_allow_html"):
        text = ForeignHtml(text).text_of()
    return text.strip().removesuffix(":")


def _label(text: str) -> str:
    return label_of(as_jupyter_reads(text))


def as_jupyter_reads(text: str) -> list[Piece]:
    """As for MathJax, whatever parses between any of its delimiters is TeX."""
    pieces, done = [], 0
    for match in _FORMULA.finditer(text):
        tex = next(filter(None, match.groups())).strip()
        if formula := label_math(tex):
            pieces += [Piece(text[done : match.start()]), Piece(tex, formula)]
            done = match.end()
    return [*pieces, Piece(text[done:])]
