import numpy as np
from bokeh.plotting import figure

from cutline import Figure, palette


def draw(fig: Figure, *, until: float = 5.0):
    rate = fig.slider("rate", np.linspace(0.2, 3, 29), value=1.0, label="Rate λ", play=True)
    t = np.linspace(0, until, 200)

    # Each of these runs at build time, once for every position of the slider.
    @fig.source(rate)
    def curve(rate):
        return {"t": t, "density": rate * np.exp(-rate * t)}

    @fig.readouts(rate, labels={"mean": "Mean wait", "median": "Median wait"})
    def summary(rate):
        return {"mean": 1 / rate, "median": np.log(2) / rate}

    plot = figure(x_axis_label="Wait t", y_axis_label="Density")
    plot.varea("t", 0, "density", source=curve, color=palette.CURVE, alpha=0.15)
    plot.line("t", "density", source=curve, color=palette.CURVE, line_width=2.5)
    return plot
