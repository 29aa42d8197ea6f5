"""The commonest parts of Bokeh."""

import numpy as np
from bokeh.models import LayoutDOM
from bokeh.plotting import figure

from cutline import Figure


def draw(fig: Figure, *, until: float = 1.0) -> LayoutDOM:
    slope = fig.slider("slope", [1, 2])
    x = np.linspace(0, until, 3)
    line = fig.source(slope)(lambda slope: {"x": x, "y": slope * x})
    fig.readouts(slope)(lambda slope: {"half": slope / 2})
    plot = figure(title="Title", x_axis_label="x", y_range=(0, 2))
    plot.line("x", "y", source=line, legend_label="Line")
    plot.scatter("x", "y", source=line)
    plot.varea("x", 0, "y", source=line)
    plot.vbar("x", top="y", source=line)
    plot.vspan([0.5])
    drawn: LayoutDOM = plot
    return drawn
