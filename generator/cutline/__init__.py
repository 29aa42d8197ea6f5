"""Notes that explain mathematics with figures you can move."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from cutline import palette
from cutline.figures.compiled import FigureError
from cutline.figures.labels import PlainText

if TYPE_CHECKING:
    from cutline.figures.figure import Figure

    def show(draw: Callable[..., Any], /, **options: Any) -> None: ...


__all__ = ["Figure", "FigureError", "PlainText", "palette", "show"]
__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    # Figure needs numpy, which is slow to import; a build from the cache never does.
    if name == "Figure":
        from cutline.figures.figure import Figure

        return Figure
    if name == "show":  # by name, since it stands above all that imports this package
        return import_module("cutline.outputs.in_jupyter").show
    raise AttributeError(f"module 'cutline' has no attribute {name!r}")
