"""From a drawn `Figure` to a `Compiled` one: its controls, its readouts and its panels."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from cutline.figures.bokeh import poster
from cutline.figures.bokeh.specs import is_a
from cutline.figures.compiled import Compiled, FigureError, Readout
from cutline.figures.formatting import widest
from cutline.figures.packing import Packer
from cutline.figures.panels import DrawnPanel, PanelGroup
from cutline.figures.parts import Parts
from cutline.problems import suggest


class PanelKind(NamedTuple):
    accepts: Callable[[object], bool]
    compile: Callable[[Parts, list[Any], bool], PanelGroup]


def _compile_bokeh(parts: Parts, roots: list[Any], alone: bool) -> PanelGroup:
    from cutline.figures.bokeh.panels import compile_panels  # other figures need not load Bokeh

    return compile_panels(parts, roots, alone)


_PANEL_KINDS = (PanelKind(lambda drawn: is_a(drawn, "LayoutDOM"), _compile_bokeh),)


def compile_drawn(parts: Parts, drawn: Any, inputs: Mapping[str, str]) -> Compiled:
    readouts = _first_readouts(parts)
    groups, panels = _compile_panels(parts, drawn)
    key = tuple(entry for group in groups for entry in group.key)
    return Compiled(
        controls=tuple(control.view() for control in parts.controls.values()),
        readouts=readouts,
        tables=tuple(parts.tables),
        panels=tuple(each.panel for each in panels),
        key=key,
        picture=poster.picture(panels, key, ""),
        states=_pack(parts, groups),
        document="".join(group.document for group in groups),
        bundles=tuple(bundle for group in groups for bundle in group.bundles),
        warnings=tuple(dict.fromkeys(warning for group in groups for warning in group.warnings)),
        notices=tuple(parts.notices),
        inputs=inputs,
    )


def _compile_panels(parts: Parts, drawn: Any) -> tuple[list[PanelGroup], list[DrawnPanel]]:
    """The panels by kind, and all of them in the order that `draw` gave."""
    items = list(drawn) if isinstance(drawn, list | tuple) else [drawn]
    by_kind: dict[PanelKind, list[Any]] = {}
    for item in items or [None]:
        by_kind.setdefault(_kind_of(item), []).append(item)
    if len(set(map(id, items))) < len(items):
        raise FigureError("draw returned the same plot twice", "make a second plot")
    groups = []
    panels: dict[int, DrawnPanel] = {}
    for kind, own in by_kind.items():
        groups.append(group := kind.compile(parts, own, len(items) == 1))
        panels.update(zip(map(id, own), group.panels, strict=True))
    return groups, [panels[id(item)] for item in items]


def _kind_of(item: object) -> PanelKind:
    for kind in _PANEL_KINDS:
        if kind.accepts(item):
            return kind
    raise FigureError(
        f"draw returned {'nothing' if item is None else type(item).__name__}",
        "end it with `return plot`: a Bokeh plot, a layout or a list of plots",
    )


def _first_readouts(parts: Parts) -> dict[str, Readout]:
    for name in sorted(parts.unlisted - {"", *parts.readouts}):
        raise FigureError(
            f"no readout is named '{name}'", suggest(name, parts.readouts, "readouts")
        )
    return {
        name: Readout(
            label=parts.labels[name],
            value=group.values[name][group.states.first],
            text=group.texts[name][group.states.first],
            width=widest(group.texts[name]),
            listed=name not in parts.unlisted,
        )
        for name, group in parts.readouts.items()
    }


def _pack(parts: Parts, groups: list[PanelGroup]) -> str:
    packer = Packer(parts.pool)
    header: dict[str, Any] = {"texts": [control.texts for control in parts.controls.values()]}
    for group in groups:
        header |= group.pack(packer)
    header["readouts"] = [
        readout for each in dict.fromkeys(parts.readouts.values()) for readout in each.pack(packer)
    ]
    return packer.finish(header)
