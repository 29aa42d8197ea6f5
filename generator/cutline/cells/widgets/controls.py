"""The widgets that become controls: the values that each can take, and the control it becomes."""

from __future__ import annotations

import math
import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from decimal import Decimal
from html import unescape
from typing import TYPE_CHECKING, Any, NamedTuple

from cutline.cells.widgets.front_end import Widget
from cutline.figures.labels import Piece, label_of
from cutline.tex.label import label_math

if TYPE_CHECKING:  # a note with no widgets need not load numpy
    from cutline.figures.controls import Control
    from cutline.figures.figure import Figure

_MOST_OPTIONS = 12  # a longer list becomes a slider
_STEPS_IF_UNSTATED = 100
_FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(.+?)\$|\\\((.+?)\\\)|\\\[(.+?)\\\]")


class LinkEnd(NamedTuple):
    widget: Widget
    attribute: str


class WidgetControl(ABC):
    """A widget as the cell left it. Its positions are counted from 0, and `start` is its own."""

    attribute = "value"
    size: int
    start: int

    def __init__(self, widget: Widget) -> None:
        self.widget, self.state = widget, dict(widget.state)
        self.name = ""
        self.plays = widget.kind == "Play"
        #: What a browser would keep equal to it.
        self.twins: list[LinkEnd] = []

    @property
    def label(self) -> str:
        return _label(description(self.widget)) or self.name

    def is_at(self, position: int) -> bool:
        return bool(self.widget.state[self.attribute] == self.value(position))

    def has_changed(self, *attributes: str) -> bool:
        return any(self.widget.state.get(name) != self.state.get(name) for name in attributes)

    def describe(self, position: int) -> str:
        return f"{self.name}={self.value(position)}"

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
        self._texts = dict[int | None, str](enumerate(self.state["_options_labels"]))
        if self.state["index"] is None:
            self._texts = {None: "—", **self._texts}
        self._indices = list(self._texts)
        self.size, self.start = len(self._indices), self._indices.index(self.state["index"])

    def value(self, position: int) -> int | None:
        return self._indices[position]

    def describe(self, position: int) -> str:
        return f"{self.name}={self._texts[self.value(position)]!r}"

    def add_to(self, figure: Figure, kept: Sequence[int]) -> Control:
        values = [self._texts[self.value(position)] for position in kept]
        # Two options may read alike, and a control's values must differ.
        values = [v if v not in values[:n] else f"{v} ({n + 1})" for n, v in enumerate(values)]
        texts, first = list(map(_label, values)), values[kept.index(self.start)]
        if self.widget.kind == "SelectionSlider" or self.plays or len(kept) > _MOST_OPTIONS:
            return figure.slider(
                self.name, values, value=first, label=self.label, texts=texts, play=self.plays
            )
        options = dict(zip(values, texts, strict=True))
        return figure.choice(self.name, options, value=first, label=self.label)


class Scale(WidgetControl):
    """Steps from the least value to the greatest. A starting value between two is one more."""

    def __init__(self, widget: Widget) -> None:
        super().__init__(widget)
        self._low, self._high = (Decimal(str(self.state[end])) for end in ("min", "max"))
        step = abs(Decimal(str(self.state.get("step") or 0)))
        self._step = step or (self._high - self._low) / _STEPS_IF_UNSTATED or Decimal(1)
        steps = math.ceil(round((self._high - self._low) / self._step, 6)) + 1
        first = self.state["value"]
        slack = 1e-9 * (abs(first) if widget.kind == "FloatLogSlider" else float(self._step))
        self.start = min(bisect_left(range(steps), first - slack, key=self._at_step), steps - 1)
        self._is_between = abs(self._at_step(self.start) - first) > slack
        self.size = steps + 1 if self._is_between else steps

    def value(self, position: int) -> float:
        if position == self.start:
            first: float = self.state["value"]
            return first
        is_past = self._is_between and position > self.start
        return self._at_step(position - 1 if is_past else position)

    def add_to(self, figure: Figure, kept: Sequence[int]) -> Control:
        format = str(self.state.get("readout_format"))
        return figure.slider(
            self.name,
            list(map(self.value, kept)),
            value=self.value(self.start),
            label=self.label,
            format=format if re.fullmatch(r"\.\d%", format) else None,
            play=self.plays,
        )

    def _at_step(self, step: int) -> float:
        place = min(self._low + step * self._step, self._high)
        if self.widget.kind == "FloatLogSlider":
            return float(self.state["base"] ** float(place))
        return float(place) if self.widget.kind == "FloatSlider" else int(place)


_CONTROLS: dict[str, type[Check | Selection | Scale]] = {
    **dict.fromkeys(("IntSlider", "FloatSlider", "FloatLogSlider", "Play"), Scale),
    **dict.fromkeys(
        ("SelectionSlider", "Dropdown", "RadioButtons", "ToggleButtons", "Select"), Selection
    ),
    **dict.fromkeys(("Checkbox", "ToggleButton"), Check),
}


def control_for(widget: Widget) -> WidgetControl | None:
    if widget.kind not in _CONTROLS or widget.state.get("disabled"):
        return None
    control = _CONTROLS[widget.kind](widget)
    return control if control.size > 1 else None


def description(widget: Widget) -> str:
    text = str(widget.state.get("description") or "")
    if widget.state.get("description_allow_html"):
        text = unescape(re.sub(r"<[^<>]*>", "", text))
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
