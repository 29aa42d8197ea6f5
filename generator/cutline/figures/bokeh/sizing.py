"""The sizes and posters of a figure's panels, on a wide screen and on a narrow one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from cutline.figures.bokeh import aspect, narrow, poster, style, tightening
from cutline.figures.bokeh.poster import cells, layouts, standalone
from cutline.figures.bokeh.poster.borders import Alternatives, align, border_width, given_border
from cutline.figures.bokeh.readings import Changes, Readings
from cutline.figures.compiled import Narrow
from cutline.figures.heights import controls_height
from cutline.figures.parts import Binding, Parts

#: A small phone's screen, less the padding of an embed.
_SCREEN_HEIGHT = 667 - 20
_GAP = 12
_LEAST_RIGID_WIDTH = 220
_NEARLY_LEVEL = 10


@dataclass
class PanelSize:
    poster: str
    width: int
    height: int
    grows: bool
    #: The one width that it takes if a frame in it keeps its shape; likewise on a narrow screen.
    rigid_width: int | None = None
    narrow_rigid_width: int | None = None
    cell: Narrow | None = None


@dataclass
class Sizes:
    panels: list[PanelSize] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    #: What differs on a narrow screen: properties, and the values of bound ones.
    narrow_values: Changes = field(default_factory=dict)
    narrow_alternatives: Alternatives = field(default_factory=dict)


def size_panels(
    parts: Parts,
    roots: Sequence[Any],
    alone: bool,
    stated: style.StatedSizes,
    ratios: aspect.Ratios,
    bindings: Sequence[Binding],
    readings: Readings,
) -> Sizes:
    """The models are left as they are on a wide screen."""
    alternatives = {(b.model, b.property): b.values for b in bindings}
    flexible = [root for root in roots if parts.compact or not _states_size(root, stated)]
    sizes = _wide(roots, alone, stated, ratios, alternatives)
    cramped = any(
        tightening.overflows(plot, width - border_width(plot), alternatives)
        for root in flexible
        for plot, width in layouts.plot_widths(root, narrow.WIDTH).items()
    )
    wide = readings.take_back()

    room = _SCREEN_HEIGHT - controls_height([each.view() for each in parts.controls.values()])
    if len(roots) == 1 and not alone:
        room //= 2  # pictures take the rest
    too_tall = sum(panel.height + _GAP for panel in sizes.panels) - _GAP > room
    too_wide = any((panel.rigid_width or 0) > narrow.WIDTH for panel in sizes.panels)
    if too_wide or cramped or (flexible and too_tall):
        unchanged = {key: getattr(*key) for key in wide}
        dragged = readings.of([drag.plot for drag in parts.drags])
        layout = narrow.Planner(
            roots, flexible, dragged, room, stated, ratios, alternatives, readings
        ).lay_out()
        for root, panel in zip(roots, sizes.panels, strict=True):
            panel.cell = layout.cells[root]
            panel.narrow_rigid_width = layout.widths[root] if panel.rigid_width else None
            rigid = panel.rigid_width is not None
            panel.poster += poster.paint(root, layout.widths[root], rigid=rigid, narrow=True).html
        sizes.narrow_values = unchanged | readings.take_back()
        sizes.narrow_alternatives = layout.alternatives

    readings.redo(wide)
    readings.commit()
    return sizes


def _states_size(root: Any, stated: style.StatedSizes) -> bool:
    plots = cells.plots_in(root)
    return any(stated[root.id]) or any(any(stated.get(p.id, ())) or p.frame_height for p in plots)


def _wide(
    roots: Sequence[Any],
    alone: bool,
    stated: style.StatedSizes,
    ratios: aspect.Ratios,
    alternatives: Alternatives,
) -> Sizes:
    plots = [plot for root in roots for plot in cells.plots_in(root)]
    framed = [plot for plot in plots if plot.frame_height]
    poster.pin_frames(plots, alternatives, roots)
    _level([root for root in roots if root in plots and root not in framed])
    share = _rigid_share(roots, stated, ratios)
    sizes = Sizes()
    for root in roots:
        own = stated[root.id].width
        rigid_width = None
        if aspect.is_rigid(root, ratios):
            room = own or (standalone.WIDTH if root in framed else share)
            rigid_width = aspect.fit(root, min(room, standalone.WIDTH), ratios)
        # A plot in a list may get no more than its width. Other roots usually get the column.
        least = style.panel_width(root, stated) if root in plots and not alone else own
        _thin_ticks(root, rigid_width or least or layouts.LIKELY_WIDTH)
        painted = poster.paint(root, rigid_width or layouts.LIKELY_WIDTH, rigid=bool(rigid_width))
        grows = rigid_width is None and not (alone and own)
        width = rigid_width or style.panel_width(root, stated)
        sizes.panels.append(
            PanelSize(painted.html, width, round(painted.height), grows, rigid_width)
        )
        sizes.warnings += painted.warnings
    return sizes


def _thin_ticks(root: Any, width: int) -> None:
    for plot, own in layouts.plot_widths(root, width).items():
        tightening.thin_ticks(plot, own - border_width(plot))


def _level(plots: Sequence[Any]) -> None:
    """Frames side by side look careless a few pixels out of line, so those are lined up."""
    for side in ("top", "bottom"):
        for plot in plots:
            peers = [other for other in plots if other.height == plot.height]
            own = given_border(plot, side)
            align([p for p in peers if abs(given_border(p, side) - own) <= _NEARLY_LEVEL], [side])


def _rigid_share(roots: Sequence[Any], stated: style.StatedSizes, ratios: aspect.Ratios) -> int:
    """The width for each rigid root that states none: all in one row if they can be, else two."""
    sharing = [
        root for root in roots if aspect.is_rigid(root, ratios) and not stated[root.id].width
    ]
    taken = sum(style.panel_width(root, stated) for root in roots if root not in sharing)
    share = (standalone.WIDTH - taken - _GAP * (len(roots) - 1)) // max(len(sharing), 1)
    return share if share >= _LEAST_RIGID_WIDTH else (standalone.WIDTH - _GAP) // 2
