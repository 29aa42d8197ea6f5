"""Bokeh's models, with each property read only once.

Bokeh works a default out afresh at every look, and painting a plot looks at the same few hundred
properties many thousand times. A `Reading` stands in for a model and remembers. What is set on it
stays with it until it is committed, which also lets a layout be tried and taken back.
"""

import dataclasses
import functools
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from bokeh.model import Model

#: New values by reading and property.
Changes = dict[tuple["Reading", str], Any]


class Reading:
    """Each class of model has a subclass of the same name."""

    model_class: ClassVar[type[Model]]

    def __init__(self, model: Model, readings: "Readings") -> None:
        vars(self).update(model=model, readings=readings, specs={})

    def __getattr__(self, name: str) -> Any:
        value = getattr(self.model, name)
        vars(self)[name] = value = value if name == "data" else self.readings.of(value)
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        self.update(**{name: value})

    def update(self, **values: Any) -> None:
        for name, value in values.items():
            if getattr(self, name) != value:
                self.readings.changes[self, name] = vars(self)[name] = value
                self.specs.pop(name, None)

    def spec(self, name: str) -> Any:
        """The property as it is serialised. Only constants are ever set on a reading."""
        if (self, name) in self.readings.changes:
            return getattr(self, name)
        if name not in self.specs:
            self.specs[name] = self.readings.of(self.model.lookup(name).get_value(self.model))
        return self.specs[name]

    def clone(self, **values: Any) -> Any:
        changed = {name: v for (owner, name), v in self.readings.changes.items() if owner is self}
        return self.readings.of(self.model.clone(**_models(changed | values)))


@functools.cache
def _reading_class(model_class: type[Model]) -> type[Reading]:
    return type(model_class.__name__, (Reading,), {"model_class": model_class})


class Readings:
    """The readings of one figure's models."""

    def __init__(self) -> None:
        self.changes: Changes = {}
        self._by_model: dict[Model, Reading] = {}

    def of(self, value: Any) -> Any:
        """`value`, with a reading in place of each model in it."""
        if value is None or isinstance(value, str | float | int):
            return value
        if isinstance(value, Model):
            if value not in self._by_model:
                self._by_model[value] = _reading_class(type(value))(value, self)
            return self._by_model[value]
        if isinstance(value, np.ndarray):
            return value.tolist()
        if isinstance(value, list):
            return [self.of(item) for item in value]
        if isinstance(value, tuple):
            return tuple(self.of(item) for item in value)
        if isinstance(value, dict):
            return {key: self.of(item) for key, item in value.items()}
        parts = {name: getattr(value, name, None) for name in ("transform", "expr")}
        inner = {name: self.of(part) for name, part in parts.items() if isinstance(part, Model)}
        return dataclasses.replace(value, **inner) if inner else value

    def commit(self) -> None:
        """Make the changes in the models themselves."""
        for (reading, name), value in self.take_back().items():
            setattr(reading.model, name, _models(value))

    def take_back(self) -> Changes:
        """Undo and return the changes since the last commit."""
        changes, self.changes = self.changes, {}
        for reading, name in changes:
            del vars(reading)[name]
        return changes

    def redo(self, changes: Changes) -> None:
        for (reading, name), value in changes.items():
            setattr(reading, name, value)


def _models(value: Any) -> Any:
    """The inverse of `Readings.of`."""
    if isinstance(value, list):
        return [_models(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _models(item) for key, item in value.items()}
    return value.model if isinstance(value, Reading) else value
