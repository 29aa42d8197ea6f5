"""A plain Bokeh layout, whose `draw` takes no `fig`."""

from bokeh.layouts import column, gridplot, row
from bokeh.plotting import figure


def small_plot():
    plot = figure(width=200, height=120)
    plot.line([0, 1], [0, 1])
    return plot


def draw():
    return column(row(small_plot()), gridplot([[small_plot()]]))
