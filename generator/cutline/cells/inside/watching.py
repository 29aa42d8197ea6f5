"""What is noted about widgets while the cells run, and the build's questions about them."""

from __future__ import annotations

import inspect
import sys
from types import CodeType, FrameType
from typing import Any

from cutline.cells.inside.canvases import figures
from cutline.cells.inside.drawing import beside_images
from cutline.cells.inside.random_state import Generators
from cutline.cells.inside.reach import Reach, callbacks_of
from cutline.figures.pictures.checksum import is_authors_function

#: The generators as each `Output` first captured, by its id, and as each function was first called.
_first: dict[str | CodeType, Generators] = {}
_capturing: set[str] = set()
_shell: Any = None


def start(shell: Any) -> None:
    global _shell
    _shell, usual = shell, shell.kernel.session.send

    def send(stream: Any, kind: Any, content: Any = None, *arguments: Any, **options: Any) -> Any:
        if kind == "comm_msg" and "msg_id" in (state := content["data"].get("state") or {}):
            model = content["comm_id"]
            (_capturing.add if state["msg_id"] else _capturing.discard)(model)
            if model not in _first:
                _first[model] = Generators()
        return usual(stream, kind, content, *arguments, **options)

    def before_cell(cell: Any) -> None:
        if ".observe(" in cell.raw_cell and not sys.gettrace():
            sys.settrace(_note_call)

    def after_cell(_: Any) -> None:
        if sys.gettrace() is _note_call:
            sys.settrace(None)

    shell.kernel.session.send = send
    shell.events.register("pre_run_cell", before_cell)
    shell.events.register("post_run_cell", after_cell)
    beside_images(shell, lambda: bool(_capturing) or sys.gettrace() is _note_call)


def _note_call(frame: FrameType, _event: str, _argument: Any) -> None:
    """A cell may call its own observer, and only tracing tells when. It slows that cell alone."""
    if frame.f_globals is _shell.user_ns and (code := frame.f_code) not in _first:  # noqa: SIM102
        if not code.co_name.startswith("<") or code.co_name == "<lambda>":
            _first[code] = Generators()


def at_first_call(callback: Any) -> Generators | None:
    """If it has not been called, then of the function to which it leaves the widgets."""
    if output := output_of(callback):
        return _first.get(output.model_id)
    function = getattr(callback, "__func__", None) or getattr(callback, "func", callback)
    function = inspect.unwrap(function)
    if not is_authors_function(function):
        return None
    for each in [function, *Reach(callback).functions]:
        if each.__code__ in _first and (each is function or Reach(each).widgets):
            return _first[each.__code__]
    return None


def output_of(callback: Any) -> Any:
    """The `Output` of an observer that `interact` or `interactive_output` made, else None."""
    owner = getattr(callback, "__self__", None)
    if isinstance(owner, sys.modules["ipywidgets"].interactive):
        return owner.out if callback.__name__ == "update" else None
    return _closure(callback).get("out")


def _closure(callback: Any) -> dict[str, Any]:
    if getattr(callback, "__qualname__", "") != "interactive_output.<locals>.observer":
        return {}
    return dict(inspect.getclosurevars(callback).nonlocals)


def widgets() -> dict[str, Any]:
    module = sys.modules["ipywidgets.widgets.widget"]
    return dict(module._instances if hasattr(module, "_instances") else module.Widget.widgets)


def count_callbacks(models: list[str]) -> dict[str, int]:
    known = widgets()
    return {model: len(callbacks_of(known[model])) for model in models if model in known}


def describe(models: list[str]) -> dict[str, Any]:
    """The fields of `Wiring`, for these controls and buttons."""
    own = {model: widget for model, widget in widgets().items() if model in models}
    used = [w for w in own.values() if _is_manual_button(w) or not hasattr(w, "click")]
    reached = Reach([callbacks_of(widget) for widget in used]).widgets
    return {
        "names": {model: _name(widget) for model, widget in own.items()},
        "callbacks": count_callbacks(models),
        "reached": [widget.model_id for widget in reached if widget.comm],
        "manual": [model for model, widget in own.items() if _is_manual_button(widget)],
        "canvases": list(figures()),
    }


def _name(widget: Any) -> str:
    """The argument that it feeds, else the variable that holds it, else ""."""
    if argument := getattr(widget, "_kwarg", ""):
        return argument
    arguments = (_closure(callback).get("controls", {}) for callback in callbacks_of(widget))
    for table in (*arguments, _shell.user_ns):
        for name, value in table.items():
            if value is widget and not name.startswith("_"):
                return str(name)
    return ""


def _is_manual_button(button: Any) -> bool:
    """Its `interactive` need not be displayed, so it is found through the click handler."""
    owners = (getattr(handler, "__self__", None) for handler in callbacks_of(button))
    return any(
        isinstance(owner, sys.modules["ipywidgets"].interactive)
        and getattr(owner, "manual_button", None) is button
        for owner in owners
    )
