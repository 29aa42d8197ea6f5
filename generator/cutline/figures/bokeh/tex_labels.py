"""Finding the labels in a figure's models, and setting the TeX in them."""

import zlib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from bokeh.core.property.vectorization import Value
from bokeh.models import PlainText

from cutline.figures import labels
from cutline.figures.bokeh import formulas, specs
from cutline.figures.bokeh.readings import Readings
from cutline.figures.bokeh.specs import is_a
from cutline.figures.parts import Binding

#: By class: each property that holds a label, and the one that names its font.
_LABELS = {
    "Title": {"text": "text_font"},
    "Label": {"text": "text_font"},
    "Axis": {
        "axis_label": "axis_label_text_font",
        "major_label_overrides": "major_label_text_font",
    },
    "BaseColorBar": {
        "title": "title_text_font",
        "major_label_overrides": "major_label_text_font",
    },
    "Legend": {"title": "title_text_font"},
}


class FormulaFont(NamedTuple):
    family: str
    data: str


class _Place(NamedTuple):
    model: Any
    property: str
    #: The model and the property that give it its font.
    lettered_by: tuple[Any, str]


def typeset(
    models: Iterable[Any], bindings: list[Binding], readings: Readings
) -> FormulaFont | None:
    """Put formulas into the labels of `models`, and into the values that `bindings` give them."""
    characters: set[str] = set()
    fonts = set()
    for place in (place for model in models for place in _places(model)):
        parsed = not is_a(place.model, "Legend", "LegendItem")
        first = _set(specs.constant(place.model, place.property), parsed, readings)
        values = [first]
        for number, binding in enumerate(bindings):
            if (binding.model, binding.property) == (place.model, place.property):
                bound = [_set(value, parsed, readings) for value in binding.values]
                bindings[number] = binding._replace(values=bound)
                values += bound
        if first != specs.constant(place.model, place.property):
            # To a legend's item, a bare string would name a column.
            is_item = is_a(place.model, "LegendItem")
            setattr(place.model, place.property, Value(first) if is_item else first)
        if found := {c for value in values for c in _characters(value)}:
            characters |= found
            fonts.add(place.lettered_by)
    if not characters:
        return None
    family = f"cutline-formulas-{zlib.crc32(''.join(sorted(characters)).encode()):x}"
    for model, name in fonts:
        setattr(model, name, f"{family}, {specs.constant(model, name)}")
    return FormulaFont(family, formulas.font(characters))


def _places(model: Any) -> Iterable[_Place]:
    for kind, properties in _LABELS.items():
        if is_a(model, kind):
            yield from (_Place(model, name, (model, font)) for name, font in properties.items())
    if is_a(model, "Legend"):
        # A label that comes from a column is data, and stays text.
        items = (item for item in model.items if not specs.varies(item, "label"))
        yield from (_Place(item, "label", (model, "label_text_font")) for item in items)


def _set(label: Any, parsed: bool, readings: Readings) -> Any:
    """`parsed` says that BokehJS would look for `$$…$$` in it."""
    if isinstance(label, Mapping):
        return {key: _set(text, parsed, readings) for key, text in label.items()}
    if isinstance(label, labels.PlainText):
        return readings.of(PlainText(text=label.text)) if parsed else label.text
    return formulas.lettered(label) if isinstance(label, str) else label


def _characters(label: Any) -> list[str]:
    if isinstance(label, Mapping):
        return [character for text in label.values() for character in _characters(text)]
    return [c for c in label if formulas.of(c)] if isinstance(label, str) else []
