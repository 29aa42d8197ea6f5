"""What the runtime is told about a figure's plots. `bokeh-types.d.ts` describes the same."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cutline.figures import labels
from cutline.figures.bokeh.aspect import Ratios
from cutline.figures.bokeh.sizing import Sizes
from cutline.figures.bokeh.tex_labels import FormulaFont
from cutline.figures.compiled import FigureError
from cutline.figures.controls import Control
from cutline.figures.packing import Packer
from cutline.figures.parts import Binding, Parts
from cutline.figures.values import plain


@dataclass(frozen=True)
class Header:
    parts: Parts
    #: Each model's number in the stored document, by its id.
    ids: Mapping[str, str]
    bindings: Sequence[Binding]
    ratios: Ratios
    sizes: Sizes
    font: FormulaFont | None
    tables: Sequence[Mapping[str, Any]]

    def pack(self, packer: Packer) -> dict[str, Any]:
        return {
            "sources": [
                {"model": self.ids[source.model.id], **source.pack(packer)}
                for source in self.parts.sources
                if source.model.id in self.ids
            ],
            "bindings": [self._binding(binding) for binding in self.bindings],
            "drags": [
                {
                    "model": self._number(drag.plot, "drag"),
                    "x": _dragged(drag.x, packer),
                    "y": _dragged(drag.y, packer),
                }
                for drag in self.parts.drags
            ],
            "ratios": {self.ids[plot.id]: ratio for plot, ratio in self.ratios.items()},
            "rigidWidths": [
                {"wide": panel.rigid_width, "narrow": panel.narrow_rigid_width}
                for panel in self.sizes.panels
            ],
            "narrow": self._narrow(),
            "font": self.font and self.font._asdict(),
            "tables": self.tables,
        }

    def _number(self, model: Any, method: str) -> str:
        if model.id not in self.ids:
            raise FigureError(
                f"the {type(model).__name__} given to fig.{method} is not in what draw returned"
            )
        return self.ids[model.id]

    def _binding(self, binding: Binding) -> dict[str, Any]:
        values = [_stored(value) for value in binding.values]
        wrapped = self.sizes.narrow_alternatives.get((binding.model, binding.property))
        differs = wrapped is not None and wrapped != binding.values
        return {
            "model": self._number(binding.model, "bind"),
            "property": binding.property,
            "controls": binding.states.names,
            "values": values,
            **({"narrowValues": [_stored(value) for value in wrapped or ()]} if differs else {}),
        }

    def _narrow(self) -> list[dict[str, Any]]:
        bound = {(binding.model, binding.property) for binding in self.bindings}
        return [
            {"model": self.ids[model.id], "property": name, "value": _stored(value)}
            for (model, name), value in self.sizes.narrow_values.items()
            if value != getattr(model, name) and (model, name) not in bound
        ]


def _dragged(control: Control | None, packer: Packer) -> dict[str, Any] | None:
    if control is None:
        return None
    return {"name": control.name, "rows": [packer.add(row, 32) for row in control.values]}


def _stored(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {"entries": [[plain(key), _stored(item)] for key, item in value.items()]}
    if labels.is_plain_text(value):
        return {"plain": value.text}
    return plain(value)
