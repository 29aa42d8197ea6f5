"""What a chart shows, read from its specification for its description.

A range is the one that the author set, else that of the plotted values. Where the library would
first compute those values, as in a stack or a histogram, no range is given.
"""

import json

from cutline.charts.facts import bokeh, plotly, vega
from cutline.charts.model import Spec
from cutline.descriptions import PlotFacts

_READERS = {"plotly": plotly.plots, "vega": vega.plots, "bokeh": bokeh.plots}


def facts_of(spec: Spec) -> tuple[PlotFacts, ...]:
    """A specification of a form that is not understood has none."""
    try:
        plots = _READERS[spec.kind](json.loads(spec.json))
    except (ArithmeticError, AttributeError, LookupError, OSError, TypeError, ValueError):
        return ()
    return tuple(plots) if any(plot.title or plot.axes or plot.series for plot in plots) else ()
