"""All that some callbacks can reach: the widgets among it, and a checksum of the author's data."""

from __future__ import annotations

import sys
from typing import Any

from cutline.figures.pictures.checksum import Checksum, is_authors_function


def callbacks_of(widget: Any) -> list[Any]:
    """What observes it or its clicks, apart from the handlers that ipywidgets' classes have."""
    tables = widget._trait_notifiers.values()
    found = [each for table in tables for each in table.get("change", ())]
    found += getattr(getattr(widget, "_click_handlers", None), "callbacks", ())
    found = [getattr(each, "original", each) for each in found]
    handler = sys.modules["traitlets"].EventHandler
    functions = (each.func if isinstance(each, handler) else None for each in found)
    return [
        own or each
        for each, own in zip(found, functions)  # noqa: B905
        if not own or is_authors_function(own)
    ]


class Reach(Checksum):
    def __init__(self, start: Any) -> None:
        self.widgets: list[Any] = []
        self._widget = sys.modules["ipywidgets"].Widget
        super().__init__(start)

    def _parts(self, thing: Any) -> list[Any] | None:
        if not issubclass(type(thing), self._widget):
            return super()._parts(thing)
        self.widgets.append(thing)
        own = [item for item in vars(thing).items() if not item[0].startswith("_trait_")]
        return [type(thing), own, callbacks_of(thing)]
