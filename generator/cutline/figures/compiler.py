"""From a drawn `Figure` to a `Compiled` one: its controls, its readouts and its panels."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from cutline.figures import advice
from cutline.figures.bokeh import poster
from cutline.figures.bokeh.specs import is_a
from cutline.figures.compiled import Compiled, ControlView, FigureError, Readout
from cutline.figures.formatting import widest
from cutline.figures.labels import as_label, for_runtime, math_characters
from cutline.figures.packing import Packer
from cutline.figures.panels import DrawnPanel, PanelGroup
from cutline.figures.parts import Parts
from cutline.figures.pictures.sweep import compile_pictures, each_plot_once, is_picture
from cutline.problems import suggest


class PanelKind(NamedTuple):
    accepts: Callable[[object], bool]
    compile: Callable[[Parts, list[Any], bool], PanelGroup]


def _compile_bokeh(parts: Parts, roots: list[Any], alone: bool) -> PanelGroup:
    from cutline.figures.bokeh.panels import compile_panels  # other figures need not load Bokeh

    return compile_panels(parts, roots, alone)


_PANEL_KINDS = (
    PanelKind(lambda drawn: is_a(drawn, "LayoutDOM"), _compile_bokeh),
    PanelKind(is_picture, compile_pictures),
)


def compile_drawn(parts: Parts, drawn: Any, inputs: Mapping[str, str]) -> Compiled:
    readouts = _first_readouts(parts)
    groups, panels = _compile_panels(parts, drawn)
    key = tuple((as_label(label), swatch) for group in groups for label, swatch in group.key)
    controls = tuple(control.view() for control in parts.controls.values())
    document = "".join(group.document for group in groups)
    messages = chain(
        parts.messages,
        advice.unused_keys(parts),
        advice.heavy_parts(parts, document),
        *(group.messages for group in groups),
        advice.undragged(parts),
    )
    return Compiled(
        controls=controls,
        readouts=readouts,
        tables=tuple(parts.tables),
        panels=tuple(each.panel for each in panels),
        key=key,
        picture=poster.picture(panels, [entry for group in groups for entry in group.key], ""),
        states=_pack(parts, controls, groups),
        document=document,
        bundles=tuple(bundle for group in groups for bundle in group.bundles),
        math_characters=frozenset(parts.math_characters | math_characters(_labels(parts, key))),
        messages=tuple(dict.fromkeys(messages)),
        inputs=inputs,
        has_data_table=any(group.has_data_table for group in groups),
    )


def _compile_panels(parts: Parts, drawn: Any) -> tuple[list[PanelGroup], list[DrawnPanel]]:
    """The panels by kind, and all of them in the order that `draw` gave."""
    items = each_plot_once(list(drawn)) if isinstance(drawn, list | tuple) else [drawn]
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
        "end it with `return plot`: a Bokeh plot or layout, a matplotlib figure, "
        "a function under @fig.picture(…), or a list of these",
    )


def _first_readouts(parts: Parts) -> dict[str, Readout]:
    for name in sorted(parts.unlisted - {"", *parts.readouts}):
        raise FigureError(
            f"no readout is named '{name}'", suggest(name, parts.readouts, "readouts")
        )
    return {
        name: Readout(
            label=parts.labels[name],
            value=group.first_value(name),
            text=group.texts[name][group.states.first],
            width=widest(group.texts[name]),
            listed=name not in parts.unlisted,
        )
        for name, group in parts.readouts.items()
    }


def _labels(parts: Parts, key: Iterable[tuple[str, str]]) -> Iterator[str]:
    """All that the figure shows outside its panels, in any state."""
    for control in parts.controls.values():
        yield from chain([control.label], *control.texts)
    for name, group in parts.readouts.items():
        yield from chain([parts.labels[name]], group.texts[name])
    for table in parts.tables:
        yield from (table.title, *table.columns, *table.rows)
    yield from (label for label, _ in key)


def _pack(parts: Parts, controls: Iterable[ControlView], groups: list[PanelGroup]) -> str:
    packer = Packer(parts.pool)
    header: dict[str, Any] = {"controls": [_pack_control(each, packer) for each in controls]}
    for group in groups:
        header |= group.pack(packer)
    header["readouts"] = [
        readout for each in dict.fromkeys(parts.readouts.values()) for readout in each.pack(packer)
    ]
    return packer.finish(header)


def _pack_control(control: ControlView, packer: Packer) -> dict[str, Any]:
    values = list(chain(*control.values))
    numbers = [value for value in values if isinstance(value, float)]
    return {
        "texts": [for_runtime(row) for row in control.rows],
        "values": packer.add(numbers, 32) if numbers == values else list(map(str, values)),
    }
