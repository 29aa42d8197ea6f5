"""Bokeh's side of a figure: the document's JSON and the parts of BokehJS that it needs."""

import functools
import re
from collections.abc import Iterable, Sequence
from types import SimpleNamespace
from typing import Any

from bokeh.core.serialization import Serializer
from bokeh.core.validation import check_integrity
from bokeh.document import Document
from bokeh.embed.bundle import bundle_for_objs_and_resources
from bokeh.model import Model
from bokeh.resources import Resources

from cutline.figures.bokeh.readings import has_own
from cutline.figures.compiled import FigureError


def validate(models: Iterable[Any]) -> None:
    """Bokeh only logs faults such as a misspelt column, and then draws an empty plot."""
    if errors := check_integrity(m for m in models if _has_checks(m.__class__)).error:
        # Model ids depend on what the process drew before.
        faults = {re.sub(r" \{renderer.*|id='\w+', ", "", f"{e.text}: {e.extra}") for e in errors}
        raise FigureError(f"Bokeh cannot draw this: {'; '.join(sorted(faults))}")


@functools.cache
def _has_checks(kind: type) -> bool:
    members = (member for base in kind.__mro__ for member in vars(base).values())
    return any(getattr(member, "validator_type", None) == "error" for member in members)


def bundles(models: Iterable[Any]) -> tuple[str, ...]:
    # Given the roots, Bokeh would walk them again to find these models.
    walked: Any = SimpleNamespace(references=lambda: set(models))
    # Only the names are wanted; a server's URLs give them without reading the files.
    needed = bundle_for_objs_and_resources([walked], Resources(mode="server", minified=True))
    names = [re.search(r"/js/(bokeh[a-z-]*)\.min\.js", str(url)) for url in needed.js_files]
    return tuple(match[1] for match in names if match)


class _Serializer(Serializer):
    """Writes what Bokeh's does, without working out each default only to leave it out."""

    def encode(self, obj: Any) -> Any:
        usual = getattr(type(obj), "to_serializable", None) is Model.to_serializable
        if not usual or self.has_ref(obj):
            return super().encode(obj)
        self.add_ref(obj, obj.ref)
        themed = obj.themed_values() or {}
        given = obj.query_properties_with_values(
            lambda each: (each.name in themed or has_own(obj, each.name)) and each.serialized,
            include_defaults=False,
        )
        written = {"type": "object", "name": obj.__qualified_model__, "id": obj.id}
        attributes = {name: self.encode(value) for name, value in given.items()}
        return written | {"attributes": attributes} if attributes else written


def serialise_without_data(
    roots: Sequence[Any], sources: Sequence[Any]
) -> tuple[dict[str, Any], dict[str, str]]:
    """The runtime fills `sources` from the packed states."""
    first_states = [(source, dict(source.data)) for source in sources]
    for source, data in first_states:
        source.data = {name: [] for name in data}
    serialised = _serialise(roots)
    for source, data in first_states:
        source.data = data
    return serialised


def _serialise(roots: Sequence[Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """The JSON with its models numbered in order of appearance, and the new id for each old one."""
    ids: dict[str, str] = {}

    def renumber(node: Any) -> Any:
        if isinstance(node, list | tuple):
            return [renumber(item) for item in node]
        if not isinstance(node, dict):
            return node
        return {
            key: ids.setdefault(value, str(len(ids))) if key == "id" else renumber(value)
            for key, value in node.items()
        }

    # The roots are never added to the document, which would walk them too.
    empty: Any = Document()
    empty.config.notifications = None  # a toast area that would be added to the page
    encoded = _Serializer(deferred=False).encode(list(roots))
    return renumber(empty.to_json(deferred=False) | {"roots": encoded}), ids
