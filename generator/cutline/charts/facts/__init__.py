"""What a chart shows, read from its specification for its description.

A range is the one that the author set, else that of the plotted values. Where the library would
first compute those values, as in a stack or a histogram, no range is given.
"""

import json

from cutline.charts.facts import bokeh, plotly, vega
from cutline.charts.model import Spec
from cutline.descriptions import PlotFacts, names_something

_READERS = {"plotly": plotly.plots, "vega": vega.plots, "bokeh": bokeh.plots}


def facts_of(spec: Spec) -> tuple[PlotFacts, ...]:
    """A specification of a form that is not understood has none."""
    try:
        plots = _READERS[spec.kind](json.loads(spec.json))
    except (ArithmeticError, AttributeError, LookupError, OSError, TypeError, ValueError):
        return ()
    has_ranges = any(axis.ends for plot in plots for axis in plot.axes)
    return tuple(plots) if has_ranges or names_something(plots) else ()
