"""An option of each type, shown as it arrived."""

from pathlib import Path
from typing import Literal

from bokeh.plotting import figure

from cutline import Figure


def draw(
    fig: Figure,
    *,
    code: str,
    count: int,
    scale: float,
    exact: bool,
    file: Path,
    side: Literal["left", "right"],
    sizes: list[int],
    names: list[str],
    either: int | str,
    unset: float | None = None,
):
    @fig.readouts()
    def arrived():
        return {
            "values": repr([code, count, scale, exact, side, sizes, names, either, unset]),
            "file": file.read_text(encoding="utf-8").strip(),
            "folder": Path.cwd().name,
        }

    plot = figure(height=120)
    plot.scatter(sizes, sizes)
    return plot
