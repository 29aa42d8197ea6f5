"""Fixing the borders round each frame, so that poster and live plot agree in every state."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cutline.figures.bokeh import ranges, specs
from cutline.figures.bokeh.poster import axes, cells, sides, tick_rows
from cutline.figures.bokeh.poster.frame import Scale, factor_scale
from cutline.figures.bokeh.specs import is_a

if TYPE_CHECKING:
    from bokeh.model import Model
    from bokeh.models import LayoutDOM, Plot

Alternatives = Mapping[tuple[Any, str], Sequence[Any]]

#: The shortest axis for which end labels are given room.
_SHORTEST = 100
_MOST_STATES = 200
_NAVIGATION = ("PanTool", "WheelPanTool", "WheelZoomTool", "BoxZoomTool", "ZoomBaseTool")


def pin_frames(
    plots: Sequence["Plot"],
    alternatives: Mapping[tuple["Model", str], Sequence[Any]],
    roots: Sequence["LayoutDOM"] = (),
) -> None:
    """Set each plot's borders wide enough for any system font and for all `alternatives`.

    Those are the values that labels, titles and the ends of ranges take in other states.
    Frames line up if they share an x range, or a row or column in one of `roots`.
    """
    every: list[Any] = list(plots)
    for plot in every:
        for name, room in _needs(plot, alternatives).items():
            setattr(plot, f"min_border_{name}", math.ceil(max(room, given_border(plot, name))))
        plot.frame_align = False
    peers = [([p for p in every if p.x_range is plot.x_range], ("left", "right")) for plot in every]
    for group, names in [*peers, *(line for root in roots for line in cells.lines(root))]:
        align(group, names)
    for plot in every:
        if plot.frame_height is not None:
            plot.update(height=plot.frame_height + border_height(plot), frame_height=None)


def align(plots: Sequence[Any], names: Sequence[str]) -> None:
    """Give the plots the widest of their borders on each of the named sides."""
    for name in names:
        widest = max(given_border(plot, name) for plot in plots)
        for plot in plots:
            setattr(plot, f"min_border_{name}", widest)


def border_width(plot: Any) -> int:
    return given_border(plot, "left") + given_border(plot, "right")


def border_height(plot: Any) -> int:
    return given_border(plot, "top") + given_border(plot, "bottom")


def given_border(plot: Any, name: str) -> int:
    own = getattr(plot, f"min_border_{name}")
    return int((plot.min_border or 0) if own is None else own)


def _needs(plot: Any, alternatives: Alternatives) -> dict[str, float]:
    needs: dict[str, float] = {}
    overhangs = []
    for side, name in sides.SIDES.items():
        depths = {}
        for model in sides.stack(plot, side):
            if is_a(model, "Axis") and model.fixed_location is None:
                scales = _scales(plot, model, side, alternatives)
                states = [(model, scale) for scale in scales]
                states += itertools.product(_variants(model, alternatives), scales[:1])
                depths[model] = _pin_axis(plot, model, side, states, alternatives)
                overhangs += [o for axis, scale in states for o in _overhangs(axis, side, scale)]
            elif is_a(model, "Title"):
                texts = [model.text, *alternatives.get((model, "text"), ())]
                if model is plot.title:
                    texts += alternatives.get((plot, "title"), ())
                depths[model] = max(sides.title_depth(model, text, roomy=True) for text in texts)
            else:
                depths[model] = sides.depth(plot, model, side, roomy=True)
        needs[name] = sides.total(plot, side, depths)
    for name, room in overhangs:
        needs[name] = max(needs[name], room)
    return needs


def _scales(plot: Any, axis: Any, side: str, alternatives: Alternatives) -> list[Scale]:
    """The axis's scale as it stands and in other states."""
    scale, _ = axes.scales(plot, axis, side)
    dimension = "x" if side in axes.HORIZONTAL else "y"
    found = ranges.named_ranges(plot, dimension).get(getattr(axis, f"{dimension}_range_name"))
    scales = [scale]
    if scale.factors is not None:
        others = alternatives.get((found, "factors"), ())
        scales += [factor_scale(scale.factors.clone(factors=list(other))) for other in others]
    else:
        starts, ends = (
            specs.numbers(alternatives.get((found, end), [getattr(scale, end)])).tolist()
            for end in ("start", "end")
        )
        # Lists of one length are taken to follow the same controls.
        together = len(starts) == len(ends)
        pairs = (
            zip(starts, ends, strict=True) if together else itertools.product({*starts}, {*ends})
        )
        scales += [replace(scale, start=a, end=b) for a, b in _spread(sorted(set(pairs)))]
    return [scale for scale in scales if scale.valid]


def _spread(states: list[Any]) -> list[Any]:
    """Evenly chosen states, with the last, if there are too many to measure."""
    return states[:-1][:: len(states) // _MOST_STATES + 1] + states[-1:]


def _variants(axis: Any, alternatives: Alternatives) -> list[Any]:
    """Copies of the axis with the ticks and tick labels of other states."""
    found = []
    for (model, name), values in alternatives.items():
        part = next((p for p in ("ticker", "formatter") if getattr(axis, p) is model), None)
        if part is None and not (model is axis and name == "major_label_overrides"):
            continue
        for value in _spread(list({repr(value): value for value in values}.values())):
            if part is not None:
                found.append(axis.clone(**{part: model.clone(**{name: value})}))
            elif places := [key for key in value if not isinstance(key, str)]:
                found.append(axis.clone(major_label_overrides=value, ticker=places))
    return found


def _pin_axis(
    plot: Any, axis: Any, side: str, states: list[tuple[Any, Scale]], alternatives: Alternatives
) -> float:
    """The room that the axis needs. Its label is fixed at a distance that no font changes."""
    if not states:
        return 0
    inner = max(axes.scale_depth(variant, side, scale, roomy=True) for variant, scale in states)
    # Zooming lengthens tick labels, which must then be able to push the label away.
    zoomable = any(is_a(tool, *_NAVIGATION) for tool in plot.tools)
    if axis.axis_label_standoff_mode == "tick_labels" and not zoomable:
        standoff = math.ceil(axis.axis_label_standoff + inner)
        axis.update(axis_label_standoff=standoff, axis_label_standoff_mode="axis")
    texts = dict.fromkeys([axis.axis_label, *alternatives.get((axis, "axis_label"), ())])
    labels = [axes.label_tier(axis, side, text, states[0][1]) for text in texts]
    return max(sides.axis_depth(axis, label, inner, roomy=True) for label in labels) + 1


def _overhangs(axis: Any, side: str, scale: Scale) -> Iterator[tuple[str, float]]:
    """How far tick labels reach past the ends of their axis. BokehJS would push them inwards."""
    tick_row = tick_rows.rows_of(axis, side, scale, axes.quiet)[0]
    (anchor, _), angle = tick_row.pose
    first, last = ("left", "right") if tick_row.horizontal else ("bottom", "top")
    slanted = tick_row.horizontal and abs(math.cos(angle)) > 0.1
    before = anchor if slanted else 0.5
    for share, (extent, _) in zip(tick_row.shares, tick_row.sizes(roomy=True), strict=True):
        yield first, extent * before - share * _SHORTEST + 1
        yield last, extent * (1 - before) - (1 - share) * _SHORTEST + 1
