"""From the Bokeh plots that `draw` returned to panels."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from bokeh.models import Plot, Range1d

from cutline.descriptions import describe, names_something
from cutline.figures.bokeh import advice, aspect, document, poster, ranges, style, tex_labels
from cutline.figures.bokeh.data_tables import data_tables
from cutline.figures.bokeh.facts import Facts, beside
from cutline.figures.bokeh.header import Header
from cutline.figures.bokeh.poster import cells
from cutline.figures.bokeh.poster.frame import Notes
from cutline.figures.bokeh.readings import Readings
from cutline.figures.bokeh.rescaling import rescale
from cutline.figures.bokeh.sizing import size_panels
from cutline.figures.bokeh.specs import is_a
from cutline.figures.compiled import FigureError, Panel
from cutline.figures.packing import deflate, to_json
from cutline.figures.panels import DrawnPanel, PanelGroup
from cutline.figures.parts import Binding, Parts
from cutline.problems import Message

_POSTER_HINT = "it shows only in the live plot, not in print or without JavaScript"


def compile_panels(parts: Parts, drawn: list[Any], alone: bool) -> PanelGroup:
    """A plot that is `alone` in its figure keeps the width that it states."""
    sized = (layout for root in drawn for layout in cells.layouts_in(root))
    stated = {layout.id: style.stated_size(layout) for layout in sized if is_a(layout, "LayoutDOM")}
    models = style.apply(drawn, parts.bindings)
    document.validate(models)
    in_order = sorted(models, key=lambda model: (len(model.id), model.id))
    readings = Readings()
    roots = readings.of(drawn)
    plots = readings.of([model for model in in_order if isinstance(model, Plot)])
    bindings = [binding._replace(model=readings.of(binding.model)) for binding in parts.bindings]

    own_legends = {plot: beside(plot, "Legend") for plot in plots}
    legends = _take_legends(roots, plots) if parts.shared_legend else []
    key: dict[str, str] = {}
    for label, swatch in (entry for legend in legends for entry in poster.legend_entries(legend)):
        key.setdefault(label, swatch)
    labelled = [model for model in readings.of(in_order) if model not in legends]
    font = tex_labels.typeset(labelled, bindings, readings)

    bindings += _rescale(parts, plots, bindings, readings)
    samples = {readings.of(source.model): source.samples for source in parts.sources}
    held = ranges.hold_still(plots, samples)
    notices = tuple(advice.dwarfed_first_states(held, plots, samples))
    ratios = aspect.lock(plots, held, bindings, stated)
    bindings = _with_manual_ranges(bindings, plots, readings)
    readings.commit()
    moving = {readings.of(source.model) for source in parts.sources if source.states.count > 1}
    facts = Facts(own_legends, bindings, moving)
    in_panels = [plot for root in roots for plot in cells.plots_in(root)]
    described = [facts.of_panel(root) for root in roots]

    sizes = size_panels(parts, roots, alone, stated, ratios, bindings, readings)
    json, ids = document.serialise_without_data(drawn, [source.model for source in parts.sources])
    tables = data_tables(in_panels, facts, ids, parts.words) if parts.has_data_table else []
    notes = Notes()  # shared, so that the panels of one file do not repeat an id
    return PanelGroup(
        panels=[
            DrawnPanel(
                Panel(
                    "bokeh",
                    size.poster,
                    size.width,
                    size.height,
                    size.grows,
                    size.cell,
                    description=describe(own, parts.words),
                    is_named=names_something(own),
                ),
                partial(poster.draw_for_file, root, size.rigid_width, notes=notes),
            )
            for root, size, own in zip(roots, sizes.panels, described, strict=True)
        ],
        pack=Header(parts, ids, bindings, ratios, sizes, font, tables).pack,
        messages=(
            *(Message(text, _POSTER_HINT, "warning") for text in sizes.warnings),
            *advice.bars_from_zero(plots),
            *notices,
        ),
        key=tuple(key.items()),
        document=deflate(to_json(json)),
        bundles=document.bundles(models),
        has_data_table=bool(tables),
    )


def _take_legends(roots: list[Any], plots: list[Any]) -> list[Any]:
    legends = []
    for plot in sorted(plots, key=lambda plot: roots.index(plot) if plot in roots else len(roots)):
        for side in ("center", "above", "below", "left", "right"):
            models = getattr(plot, side)
            legends += [model for model in models if is_a(model, "Legend")]
            setattr(plot, side, [model for model in models if not is_a(model, "Legend")])
    return legends


def _rescale(
    parts: Parts, plots: list[Any], bindings: list[Binding], readings: Readings
) -> Iterable[Binding]:
    sources = {readings.of(source.model): source for source in parts.sources}
    chosen: dict[Any, str] = {}
    for request in parts.rescaled:
        if (plot := readings.of(request.plot)) not in plots:
            raise FigureError("the plot given to fig.rescale is not in what draw returned")
        chosen |= {getattr(plot, f"{axis}_range"): axis for axis in request.axes}
    for found, axis in chosen.items():
        if any(binding.model is found for binding in bindings):
            raise FigureError(f"{axis}_range is both rescaled and bound", "keep one of the two")
    return [binding for found in chosen for binding in rescale(found, plots, sources)]


def _with_manual_ranges(
    bindings: list[Binding], plots: list[Any], readings: Readings
) -> list[Binding]:
    """An automatic range goes back to its first ends whenever data changes, undoing a binding."""
    manual = {
        b.model: readings.of(Range1d(start=b.model.start, end=b.model.end))
        for b in bindings
        if is_a(b.model, "DataRange1d")
    }
    for plot in plots:
        for axis in "xy":
            main, extra = getattr(plot, f"{axis}_range"), getattr(plot, f"extra_{axis}_ranges")
            setattr(plot, f"{axis}_range", manual.get(main, main))
            setattr(plot, f"extra_{axis}_ranges", {n: manual.get(r, r) for n, r in extra.items()})
    return [b._replace(model=manual.get(b.model, b.model)) for b in bindings]
