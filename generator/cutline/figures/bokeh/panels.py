"""From the Bokeh plots that `draw` returned to panels."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from bokeh.models import DataRange1d, Plot, Range1d
from bokeh.models.annotations import Legend

from cutline.figures.bokeh import document, poster, style
from cutline.figures.bokeh.poster import layouts
from cutline.figures.bokeh.poster.frame import Notes
from cutline.figures.bokeh.ranges import hold_still
from cutline.figures.bokeh.readings import Readings
from cutline.figures.compiled import FigureError, Panel
from cutline.figures.controls import Control
from cutline.figures.packing import Packer, deflate, to_json
from cutline.figures.panels import DrawnPanel, PanelGroup
from cutline.figures.parts import Binding, Parts
from cutline.figures.sources import plain


def compile_panels(parts: Parts, roots: list[Any], alone: bool) -> PanelGroup:
    """A plot that is `alone` in its figure keeps the width that it states."""
    widths = [style.panel_width(root) for root in roots]
    grows = not alone or style.chosen_width(roots[0]) is None

    models = style.apply(roots, parts.bindings)
    document.validate(models)
    plots = sorted((m for m in models if isinstance(m, Plot)), key=lambda m: (len(m.id), m.id))
    legends = _take_legends(roots, plots) if parts.shared_legend else []
    readings = Readings()
    read, read_plots = readings.of, readings.of(plots)
    key: dict[str, str] = {}
    for legend in legends:
        for label, swatch in poster.legend_entries(read(legend)):
            key.setdefault(label, swatch)
    hold_still(read_plots, {read(source.model): source.samples for source in parts.sources})
    readings.commit()
    parts.bindings = _with_manual_ranges(parts.bindings, read_plots, readings)
    alternatives = {(read(b.model), b.property): b.values for b in parts.bindings}
    poster.pin_frames(read_plots, alternatives, read(roots))
    posters = [poster.paint(read(root)) for root in roots]
    readings.commit()

    json, ids = _serialise_without_data(roots, parts)
    notes = Notes()  # shared, so that the panels of one file do not repeat an id
    return PanelGroup(
        panels=[
            DrawnPanel(
                Panel("bokeh", painted.html, width, round(painted.height), grows),
                partial(layouts.draw, painted.root, fluid=False, notes=notes),
            )
            for painted, width in zip(posters, widths, strict=True)
        ],
        pack=partial(_pack, parts, ids),
        warnings=tuple(warning for painted in posters for warning in painted.warnings),
        key=tuple(key.items()),
        document=deflate(to_json(json)),
        bundles=document.bundles(models),
    )


def _serialise_without_data(
    roots: list[Any], parts: Parts
) -> tuple[dict[str, Any], dict[str, str]]:
    """The runtime fills the sources from the packed states."""
    first_states = [(source.model, dict(source.model.data)) for source in parts.sources]
    for model, data in first_states:
        model.data = {name: [] for name in data}
    serialised = document.serialise(roots)
    for model, data in first_states:
        model.data = data
    return serialised


def _with_manual_ranges(
    bindings: list[Binding], plots: list[Any], readings: Readings
) -> list[Binding]:
    """An automatic range goes back to its first ends whenever data changes, undoing a binding."""
    manual: dict[Any, Any] = {
        b.model: Range1d(start=b.model.start, end=b.model.end)
        for b in bindings
        if isinstance(b.model, DataRange1d)
    }

    def settled(found: Any) -> Any:
        return readings.of(manual.get(found.model, found.model))

    for plot in plots:
        for axis in "xy":
            extra = getattr(plot, f"extra_{axis}_ranges")
            setattr(plot, f"{axis}_range", settled(getattr(plot, f"{axis}_range")))
            setattr(plot, f"extra_{axis}_ranges", {n: settled(each) for n, each in extra.items()})
    return [b._replace(model=manual.get(b.model, b.model)) for b in bindings]


def _take_legends(roots: list[Any], plots: list[Any]) -> list[Legend]:
    legends = []
    for plot in sorted(plots, key=lambda plot: roots.index(plot) if plot in roots else len(roots)):
        for side in ("center", "above", "below", "left", "right"):
            annotations = getattr(plot, side)
            for legend in [a for a in annotations if isinstance(a, Legend)]:
                legends.append(legend)
                annotations.remove(legend)
    return legends


def _pack(parts: Parts, ids: Mapping[str, str], packer: Packer) -> dict[str, Any]:
    def model_id(model: Any, method: str) -> str:
        if model.id not in ids:
            raise FigureError(
                f"the {type(model).__name__} given to fig.{method} is not in what draw returned"
            )
        return ids[model.id]

    def handle(control: Control | None) -> dict[str, Any] | None:
        if control is None:
            return None
        return {"name": control.name, "rows": [packer.add(row, 32) for row in control.values]}

    return {
        "sources": [
            {"model": ids[source.model.id], **source.pack(packer)}
            for source in parts.sources
            if source.model.id in ids
        ],
        "bindings": [
            {
                "model": model_id(binding.model, "bind"),
                "property": binding.property,
                "controls": binding.states.names,
                "values": [_bound(value) for value in binding.values],
            }
            for binding in parts.bindings
        ],
        "drags": [
            {"model": model_id(drag.plot, "drag"), "x": handle(drag.x), "y": handle(drag.y)}
            for drag in parts.drags
        ],
    }


def _bound(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {"entries": plain(list(value.items()))}
    if type(value).__name__ == "PlainText":
        return {"plain": value.text}
    return plain(value)
