"""The values of one `@fig.bind`, gathered over all of its states."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from cutline.figures.cells import plain
from cutline.figures.states import States


def bound_values(
    function: Callable[..., Any], states: States, model: Any, property: str
) -> list[Any]:
    """Leaves the property at its first state."""
    values: list[Any] = []
    checked: set[object] = set()

    def take(number: int, returned: Any) -> None:
        values.append(value := _for_bokeh(returned))
        key = (type(value), value) if isinstance(value, str | int | float) else number
        if key not in checked:
            checked.add(key)
            setattr(model, property, value)  # Bokeh checks it

    states.visit(function, take)
    setattr(model, property, values[states.first])
    return values


def _for_bokeh(value: Any) -> Any:
    if isinstance(value, float):
        return float(value)
    is_foreign = hasattr(value, "__array__") or isinstance(value, Decimal | Fraction)
    return plain(value) if is_foreign else value
