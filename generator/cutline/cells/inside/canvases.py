"""Plots that are shown once and then changed in place, as under `%matplotlib notebook`."""

from __future__ import annotations

import base64
import io
import sys
from typing import Any

#: In the metadata of a display, this names the plot that it shows.
CANVAS = "cutline-canvas"
#: These need no window. ipympl's canvas is a widget, which a cell may put in a box.
_KEPT_BACKENDS = (None, "inline", "agg", "widget", "ipympl")

_shown: dict[str, Any] = {}


def start(shell: Any) -> None:
    """A build has no window or browser to draw in, so `%matplotlib` chooses `inline` instead."""
    usual = shell.enable_matplotlib

    def enable_matplotlib(gui: str | None = None) -> Any:
        if gui not in _KEPT_BACKENDS:
            bundles = shell.display_formatter.mimebundle_formatter
            bundles.for_type_by_name("matplotlib.figure", "Figure", _remember)
        chosen = usual(gui if gui in _KEPT_BACKENDS else "inline")
        # ipywidgets knows it only by its long name, and else leaves a plot outside its `Output`.
        if (matplotlib := sys.modules["matplotlib"]).get_backend() == "inline":
            matplotlib.rcParams["backend"] = "module://matplotlib_inline.backend_inline"
        return chosen

    shell.enable_matplotlib = enable_matplotlib


def figures() -> dict[str, Any]:
    """Each by its name, which for ipympl's is the id of its widget."""
    helpers = sys.modules.get("matplotlib._pylab_helpers")
    canvases = [each.canvas for each in helpers.Gcf.get_all_fig_managers()] if helpers else []
    return {**_shown, **{c.model_id: c.figure for c in canvases if hasattr(c, "model_id")}}


def png(model: str) -> str:
    """Of one of ipympl's canvases, in base 64."""
    canvas = sys.modules["ipywidgets"].widget_serialization["from_json"](f"IPY_MODEL_{model}", None)
    image = io.BytesIO()
    canvas.figure.savefig(image, format="png", bbox_inches="tight")
    return base64.b64encode(image.getvalue()).decode()


def _remember(figure: Any) -> tuple[dict[str, str], dict[str, str]]:
    name = next((name for name, known in _shown.items() if known is figure), str(len(_shown)))
    _shown[name] = figure
    return {}, {CANVAS: name}
