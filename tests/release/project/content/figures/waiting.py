"""The manual's first figure."""

import numpy as np
from bokeh.plotting import figure

from cutline import Figure


def draw(fig: Figure, *, until: float = 5.0):
    label = fig.text(en="Rate", zh="速率")
    rate = fig.slider("rate", np.linspace(0.2, 3, 29), value=1.02, label=label)
    t = np.linspace(0, until, 50)

    @fig.source(rate)
    def curve(rate):
        return {"t": t, "density": rate * np.exp(-rate * t)}

    @fig.readouts(rate, hidden=["median"])
    def summary(rate):
        return {
            "mean": 1 / rate,
            "median": np.log(2) / rate,
            "until": until,
            "lang": fig.lang,
            "label": label,
        }

    plot = figure(x_axis_label="t", y_range=(0, 3))
    plot.line("t", "density", source=curve)
    fig.drag(plot, x=rate)
    return plot
