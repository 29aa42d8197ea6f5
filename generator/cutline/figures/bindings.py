"""The values of one `@fig.bind`, gathered over all of its states."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from cutline.figures.compiled import FigureError
from cutline.figures.formatting import is_number
from cutline.figures.parts import Binding
from cutline.figures.states import States
from cutline.figures.values import plain


def bind(function: Callable[..., Any], states: States, model: Any, property: str) -> list[Binding]:
    """Leaves the property at its first state. A whole range is bound by its ends or factors."""
    targets = [property]
    if property in ("x_range", "y_range"):
        model = getattr(model, property)
        targets = ["factors"] if hasattr(model, "factors") else ["start", "end"]
    bindings = [Binding(model, target, states, []) for target in targets]
    checked: set[object] = set()

    def take(number: int, returned: Any) -> None:
        values = [returned] if len(bindings) == 1 else _ends(returned, property)
        for binding, value in zip(bindings, map(_for_bokeh, values), strict=True):
            binding.values.append(value)
            key = (type(value), value) if isinstance(value, str | int | float) else object()
            if key not in checked:
                checked.add(key)
                setattr(model, binding.property, value)  # Bokeh checks it

    states.visit(function, take)
    model.update(**{binding.property: binding.values[states.first] for binding in bindings})
    return bindings


def _ends(returned: Any, property: str) -> list[Any]:
    ends = plain(returned)
    is_pair = isinstance(ends, list) and len(ends) == 2
    if not is_pair or not all(map(is_number, ends)) or ends[0] == ends[1]:
        message = f"{property} cannot be {returned!r:.60}"
        raise FigureError(message, "return its start and its end: two different, finite numbers")
    return list(ends)


def _for_bokeh(value: Any) -> Any:
    if isinstance(value, float):
        return float(value)
    is_foreign = hasattr(value, "__array__") or isinstance(value, Decimal | Fraction)
    return plain(value) if is_foreign else value
