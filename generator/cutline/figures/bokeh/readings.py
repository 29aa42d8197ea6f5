"""Bokeh's models, with each property read only once.

Bokeh works a default out afresh at every look, and painting a plot looks at the same few hundred
properties many thousand times. A `Reading` stands in for a model and remembers, and a default is
worked out once for each class. What is set on a reading stays with it until it is committed, which
also lets a layout be tried and taken back.
"""

import dataclasses
import functools
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np
from bokeh.model import Model

#: New values by reading and property.
Changes = dict[tuple["Reading", str], Any]

_DEFAULTS: dict[object, Any] = {}


def has_own(model: Any, name: str) -> bool:
    """Whether a model holds a value for the property. Asking Bokeh costs every other default.

    These are the only private names of Bokeh's that the build uses.
    """
    return (
        name in model._property_values
        or name in model._unstable_default_values
        or name in model._unstable_themed_values
    )


def _serialised(model: Model, name: str) -> Any:
    return model.lookup(name).get_value(model)


class Reading:
    """Each class of model has a subclass of the same name."""

    model_class: ClassVar[type[Model]]

    def __init__(self, model: Model, readings: "Readings") -> None:
        vars(self).update(model=model, readings=readings, specs={}, looks={})

    def __getattr__(self, name: str) -> Any:
        value = self.model.data if name == "data" else self._read(name, getattr)
        vars(self)[name] = value
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        self.update(**{name: value})

    def update(self, **values: Any) -> None:
        for name, value in values.items():
            if getattr(self, name) != value:
                self.readings.changes[self, name] = vars(self)[name] = value
                self.specs[name] = value  # only constants are ever set
                self.looks.clear()

    def forget(self, name: str) -> None:
        del vars(self)[name], self.specs[name]
        self.looks.clear()

    def spec(self, name: str) -> Any:
        """The property as it is serialised."""
        if name not in self.specs:
            self.specs[name] = self._read(name, _serialised)
        return self.specs[name]

    def _read(self, name: str, read: Callable[[Model, str], Any]) -> Any:
        model = self.model
        if name not in model.properties() or has_own(model, name):
            return self.readings.of(read(model, name))
        key = (type(model), name, read, bool(model.themed_values()))
        if key in _DEFAULTS:
            return _DEFAULTS[key]
        value = read(model, name)
        if not has_own(model, name):  # or it was a default that is made afresh for each model
            _DEFAULTS[key] = self.readings.of(value)
        return self.readings.of(value)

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
            reading.forget(name)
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
