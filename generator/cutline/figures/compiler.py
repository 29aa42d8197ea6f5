"""From a drawn `Figure` to a `Compiled` one."""

from collections.abc import Mapping
from typing import Any

from bokeh.document import Document
from bokeh.models import DataRange1d, LayoutDOM, Plot, Range1d
from bokeh.models.annotations import Legend

from cutline.figures.bokeh import document, poster, style
from cutline.figures.bokeh.ranges import hold_still
from cutline.figures.compiled import Compiled, FigureError, Panel, Readout
from cutline.figures.controls import Control
from cutline.figures.figure import Binding, Parts
from cutline.figures.formatting import widest
from cutline.figures.packing import Packer, deflate, to_json
from cutline.figures.sources import plain
from cutline.problems import suggest


def compile_drawn(parts: Parts, drawn: Any, inputs: Mapping[str, str]) -> Compiled:
    roots = _roots(drawn)
    readouts = _first_readouts(parts)
    widths = [style.panel_width(root) for root in roots]
    grows = len(roots) > 1 or style.chosen_width(roots[0]) is None

    doc = Document(theme=style.THEME)
    with doc.models.freeze():
        for root in roots:
            doc.add_root(root)
    models = list(doc.models)
    plots = sorted((m for m in models if isinstance(m, Plot)), key=lambda m: (len(m.id), m.id))
    document.validate(models)
    style.fit_to_page(models)
    key = _take_legends(roots, plots) if parts.shared_legend else []
    hold_still(plots, {source.model: source.samples for source in parts.sources})
    parts.bindings = _with_manual_ranges(parts.bindings, plots)
    poster.pin_frames(plots, {(b.model, b.property): b.values for b in parts.bindings}, roots)
    posters = [poster.paint(root) for root in roots]
    picture = poster.picture(posters, widths, key, "")

    bundles = document.bundles(doc)
    for source in parts.sources:  # the runtime fills them from the packed states
        source.model.data = {name: [] for name in source.model.data}
    json, ids = document.serialise(doc)
    return Compiled(
        controls=tuple(control.view() for control in parts.controls.values()),
        readouts=readouts,
        tables=tuple(parts.tables),
        panels=tuple(
            Panel(p.html, w, round(p.height), grows) for p, w in zip(posters, widths, strict=True)
        ),
        key=tuple(key),
        picture=picture,
        document=deflate(to_json(json)),
        states=_pack(parts, ids),
        bundles=bundles,
        warnings=tuple(dict.fromkeys(warning for p in posters for warning in p.warnings)),
        notices=tuple(parts.notices),
        inputs=inputs,
    )


def _roots(drawn: Any) -> list[Any]:
    roots = list(drawn) if isinstance(drawn, list | tuple) else [drawn]
    for root in roots or [None]:
        if not isinstance(root, LayoutDOM):
            raise FigureError(
                f"draw returned {'nothing' if root is None else type(root).__name__}",
                "end it with `return plot`: a Bokeh plot, a layout or a list of plots",
            )
    if len(set(roots)) < len(roots):
        raise FigureError("draw returned the same plot twice", "make a second plot")
    return roots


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


def _with_manual_ranges(bindings: list[Binding], plots: list[Any]) -> list[Binding]:
    """An automatic range goes back to its first ends whenever data changes, undoing a binding."""
    manual: dict[Any, Any] = {
        b.model: Range1d(start=b.model.start, end=b.model.end)
        for b in bindings
        if isinstance(b.model, DataRange1d)
    }
    for plot in plots if manual else ():
        for axis in "xy":
            main, extra = getattr(plot, f"{axis}_range"), getattr(plot, f"extra_{axis}_ranges")
            setattr(plot, f"{axis}_range", manual.get(main, main))
            extra.update({name: manual.get(each, each) for name, each in extra.items()})
    return [b._replace(model=manual.get(b.model, b.model)) for b in bindings]


def _take_legends(roots: list[Any], plots: list[Any]) -> list[tuple[str, str]]:
    entries: dict[str, str] = {}
    for plot in sorted(plots, key=lambda plot: roots.index(plot) if plot in roots else len(roots)):
        for side in ("center", "above", "below", "left", "right"):
            annotations = getattr(plot, side)
            for legend in [a for a in annotations if isinstance(a, Legend)]:
                for label, swatch in poster.legend_entries(legend):
                    entries.setdefault(label, swatch)
                annotations.remove(legend)
    return list(entries.items())


def _pack(parts: Parts, ids: Mapping[str, str]) -> str:
    packer = Packer(parts.pool)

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

    groups = dict.fromkeys(parts.readouts.values())
    return packer.finish(
        {
            "texts": [control.texts for control in parts.controls.values()],
            "sources": [
                {"model": ids[source.model.id], **source.pack(packer)}
                for source in parts.sources
                if source.model.id in ids
            ],
            "readouts": [readout for group in groups for readout in group.pack(packer)],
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
    )


def _bound(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {"entries": plain(list(value.items()))}
    if type(value).__name__ == "PlainText":
        return {"plain": value.text}
    return plain(value)
