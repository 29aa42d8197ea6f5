"""Lettering for a small frame: closer, with fewer ticks, and wrapped."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bokeh.models import PlainText

from cutline.figures.bokeh.poster import axes, legends, lettering, sides, styles, tick_rows
from cutline.figures.bokeh.poster.borders import Alternatives
from cutline.figures.bokeh.specs import is_a

#: The values that bound properties take, which wrapping replaces.
Bound = dict[tuple[Any, str], Sequence[Any]]

_TITLE_SIZE, _LABEL_SIZE = 12, 11
_LABEL_GAP = 5
_TICK_PITCH = 40
_AUTOMATIC = ("AdaptiveTicker", "CompositeTicker")
#: A line may end after a space, a hyphen or a Chinese character, but not before a closing mark.
_WORD = re.compile(r"(?:[（「]?[\u2e80-\u9fff]|[^\s\u2e80-\u9fff（「-]+-?|\S)[，、：）」。]*\s*")


class FrameSize(NamedTuple):
    width: float
    height: float


def tighten(plot: Any, frame: FrameSize | None, bound: Bound) -> None:
    """`frame` is what the plot came to at the last try, if there was one."""
    for side, model in _beside(plot):
        if is_a(model, "Title"):
            _shrink(model, "", _TITLE_SIZE)
            model.standoff = min(model.standoff, 6)
            if frame and side in axes.HORIZONTAL:
                _wrap(model, "text", "", frame.width + _title_reach(plot, model), bound)
        elif is_a(model, "Axis"):
            _shrink(model, "axis_label_", _LABEL_SIZE)
            model.major_label_standoff = min(model.major_label_standoff, 2)
            if model.axis_label_standoff_mode == "tick_labels":
                model.axis_label_standoff = 0
            if frame:
                _fit_axis(plot, model, side, frame, bound)


def thin_ticks(plot: Any, width: float) -> None:
    """Ask for fewer automatic ticks until their labels stand apart in a frame of this width."""
    for side, axis in _axes_across(plot):
        if is_a(ticker := axis.ticker, *_AUTOMATIC):
            while ticker.desired_num_ticks > 2 and _collide(plot, axis, side, width):
                ticker.desired_num_ticks -= 1


def place_title(plot: Any, frame: FrameSize, bound: Bound) -> None:
    """A title too long for its frame starts above the labels to the left of it."""
    for side, title in _beside(plot):
        if is_a(title, "Title") and side in axes.HORIZONTAL and title.align == "left":
            texts = [title.text, *bound.get((title, "text"), ())]
            width = max(_width(text, styles.look_of(title)) for text in texts)
            title.offset = max(
                min(title.offset, round(frame.width - width)), -_title_reach(plot, title)
            )


def is_legible(plot: Any, frame: FrameSize) -> bool:
    """Whether no tick labels collide, and no legend hides most of the frame."""
    for legend in (model for model in plot.center if is_a(model, "Legend") and model.visible):
        box = legends.layout(legend)
        if box.width > frame.width or box.width * box.height > frame.width * frame.height / 2:
            return False
    return not _ticks_collide(plot, frame.width)


def overflows(plot: Any, width: float, bound: Alternatives) -> bool:
    """Whether a title or the labels of a horizontal axis are too long for a frame this wide."""
    for side, model in _beside(plot):
        if side in axes.HORIZONTAL and is_a(model, "Title", "Axis"):
            name, prefix = ("text", "") if is_a(model, "Title") else ("axis_label", "axis_label_")
            look = styles.look_of(model, prefix)
            texts = [getattr(model, name), *bound.get((model, name), ())]
            if any(not lettering.words(t).tex and _width(t, look) > width + 5 for t in texts):
                return True
    return _ticks_collide(plot, width)


def least_height(plot: Any) -> float:
    """The height of frame at which named rows do not collide."""
    heights = [0.0]
    for side, axis in _beside(plot):
        upright = is_a(axis, "Axis") and side not in axes.HORIZONTAL
        if upright and (axis.major_label_overrides or is_a(axis, "CategoricalAxis")):
            row = tick_rows.rows_of(axis, side, axes.scales(plot, axis, side)[0], axes.quiet)[0]
            heights.append(len(row.labels) * max((along for along, _ in row.sizes()), default=0))
    return max(heights)


def _beside(plot: Any) -> Iterator[tuple[str, Any]]:
    return ((side, model) for side in sides.SIDES for model in sides.stack(plot, side))


def _axes_across(plot: Any) -> list[tuple[str, Any]]:
    return [
        (s, model) for s, model in _beside(plot) if s in axes.HORIZONTAL and is_a(model, "Axis")
    ]


def _ticks_collide(plot: Any, width: float) -> bool:
    return any(_collide(plot, axis, side, width) for side, axis in _axes_across(plot))


def _title_reach(plot: Any, title: Any) -> int:
    """About how much of the left border a title may use."""
    upright = [axis for axis in sides.stack(plot, "left") if is_a(axis, "Axis")]
    depth = sum(sides.depth(plot, axis, "left") for axis in upright)
    return int(depth) if title.align == "left" else 0


def _shrink(model: Any, prefix: str, size: int) -> None:
    if lettering.font_size(styles.look_of(model, prefix)) > size:
        setattr(model, f"{prefix}text_font_size", f"{size}px")


def _fit_axis(plot: Any, axis: Any, side: str, frame: FrameSize, bound: Bound) -> None:
    horizontal = side in axes.HORIZONTAL
    length = frame.width if horizontal else frame.height
    # A label is centred on the frame, and may reach into the borders at its ends.
    _wrap(axis, "axis_label", "axis_label_", length + (10 if horizontal else 40), bound)
    ticker = axis.ticker
    if is_a(ticker, *_AUTOMATIC):
        ticker.desired_num_ticks = min(ticker.desired_num_ticks, max(int(length / _TICK_PITCH), 3))
        if horizontal:
            thin_ticks(plot, length)
    elif horizontal and is_a(ticker, "FixedTicker") and _collide(plot, axis, side, length):
        names = axis.major_label_overrides
        if any(isinstance(name, str) and " " in name for name in names.values()):
            room = length / max(len(ticker.ticks), 1) - _LABEL_GAP
            _wrap(axis, "major_label_overrides", "major_label_", room, bound)
        elif len(ticker.ticks) > 3 and (ticker, "ticks") not in bound:
            ticker.ticks = list(ticker.ticks)[::2]


def _collide(plot: Any, axis: Any, side: str, length: float) -> bool:
    scale, _ = axes.scales(plot, axis, side)
    if not scale.valid or is_a(axis.major_label_policy, "NoOverlap"):
        return False
    row = tick_rows.rows_of(axis, side, scale, axes.quiet)[0]
    if row.pose.angle or not lettering.font(row.look):
        return False
    labels = sorted(zip(row.shares, (along for along, _ in row.sizes()), strict=True))
    return any(
        (right - left) * length < (a + b) / 2 + 2
        for (left, a), (right, b) in itertools.pairwise(labels)
    )


def _wrap(model: Any, name: str, prefix: str, room: float, bound: Bound) -> None:
    look = styles.look_of(model, prefix)

    def wrapped(label: Any) -> Any:
        if isinstance(label, Mapping):
            return {key: wrapped(text) for key, text in label.items()}
        said = lettering.words(label)
        if said.tex or _width(label, look) <= room:
            return label
        text = "\n".join(_lines(said.text, look, room))
        return text if isinstance(label, str) else model.readings.of(PlainText(text=text))

    if (first := wrapped(getattr(model, name))) != getattr(model, name):
        setattr(model, name, first)
        setattr(model, f"{prefix}text_line_height", 1)
    if (model, name) in bound:
        bound[model, name] = [wrapped(value) for value in bound[model, name]]


def _width(label: Any, look: styles.Look) -> float:
    return lettering.size(lettering.words(label), look)[0]


def _lines(text: str, look: styles.Look, room: float) -> Iterator[str]:
    for paragraph in text.split("\n"):
        line = ""
        for word in _WORD.findall(paragraph):
            if line and _width((line + word).rstrip(), look) > room:
                yield line.rstrip()
                line = ""
            line += word
        yield line.rstrip()
