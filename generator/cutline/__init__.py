"""Notes that explain mathematics with figures you can move."""

from typing import TYPE_CHECKING, Any

from cutline import palette
from cutline.figures.compiled import FigureError
from cutline.figures.labels import PlainText

if TYPE_CHECKING:
    from cutline.figures.figure import Figure

__all__ = ["Figure", "FigureError", "PlainText", "palette"]
__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    # Figure needs numpy, which is slow to import; a build from the cache never does.
    if name == "Figure":
        from cutline.figures.figure import Figure

        return Figure
    raise AttributeError(f"module 'cutline' has no attribute {name!r}")
