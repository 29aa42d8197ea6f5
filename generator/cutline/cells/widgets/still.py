"""Widgets that the reader cannot move, as ordinary outputs."""

import re
from collections.abc import Container, Iterable, Iterator
from html import escape
from typing import Any

from cutline.cells.widgets.controls import as_jupyter_reads, description
from cutline.cells.widgets.front_end import Widget
from cutline.notes.cells.model import Display, Output

#: These only hold or show things, so nothing is lost when they stand still.
_SHOWING = [
    "Output",
    "Label",
    "HTML",
    "HTMLMath",
    "Image",
    "Valid",
    "IntProgress",
    "FloatProgress",
    "MPLCanvas",
]
_MARK = re.compile(r"[!-/:-@[-`{-~]")
_IMAGES = {"jpg": "image/jpeg", "jpeg": "image/jpeg", "png": "image/png", "gif": "image/gif"}


def shows_something(widget: Widget) -> bool:
    return widget.kind in _SHOWING


def takes_input(widget: Widget) -> bool:
    is_box = "children" in widget.state
    return not (is_box or shows_something(widget) or widget.state.get("disabled"))


def as_outputs(contents: Iterable[Widget | Output], silent: Container[str]) -> Iterator[Output]:
    for item in contents:
        if not isinstance(item, Widget):
            yield item
        elif item.id not in silent and (data := _bundle(item)):
            yield Display(data)


def _bundle(widget: Widget) -> dict[str, Any]:
    state, label = widget.state, description(widget)
    value = state.get("value")
    if state.get("_anywidget_id", "").startswith("altair.") and state.get("spec"):
        return {"application/vnd.vegalite.v6+json": state["spec"]}
    is_foreign = not state.get("_model_module", "@jupyter-widgets/").startswith("@jupyter-widgets/")
    if is_foreign and value is None and widget.kind != "MPLCanvas":
        return {"application/javascript": ""}  # as a map does, so the page leaves a box
    if widget.kind == "Image":
        return (
            {_IMAGES[state["format"]]: str(value)} if value and state["format"] in _IMAGES else {}
        )
    if widget.kind in ("HTML", "HTMLMath"):
        html = f"{escape(label)}: {value}" if label else str(value)
        form = "text/markdown" if widget.kind == "HTMLMath" else "text/html"
        return {form: html} if value else {}
    if (options := state.get("_options_labels")) is not None:
        chosen = state["index"] if isinstance(state["index"], list | tuple) else [state["index"]]
        value = [options[index] for index in chosen if index is not None]
    if value is None or widget.kind in ("Password", "FileUpload"):
        return {}
    shown = ", ".join(map(_text, value)) if isinstance(value, list | tuple) else _text(value)
    line = ": ".join(filter(None, (label, shown)))
    return {"text/markdown": _markdown(line)} if line else {}


def _text(value: object) -> str:
    if isinstance(value, dict) and "year" in value:  # as JavaScript counts months, from 0
        return f"{value['year']}-{value['month'] + 1:02}-{value['date']:02}"
    return f"{value:.6g}" if isinstance(value, float) else str(value).strip()


def _markdown(line: str) -> str:
    """Marks are written as entities, since a backslash before a bracket would start a formula."""
    return "".join(
        f"${piece.text}$" if piece.math else _MARK.sub(lambda m: f"&#{ord(m[0])};", piece.text)
        for piece in as_jupyter_reads(line)
    )
