"""Every call of `Figure`, with every argument and every kind of column."""

import math

import numpy as np
from bokeh.models import PlainText
from bokeh.plotting import figure
from thresholds_by_model import THRESHOLDS

from cutline import Figure, palette


def draw(fig: Figure):
    model = fig.choice("model", {"small": "Small", "large": "Large"}, value="small", label="Model")
    sign = fig.choice("sign", [1, -1])
    only = fig.choice("only", [10])
    cutoff = fig.slider("cutoff", lambda model: THRESHOLDS[model], by=model, value=2, format=".1f")
    level = fig.slider("level", [0, 1, 2], texts=["none", "some", "all"], play=True)
    x = np.arange(4.0)

    @fig.source(level, bits=8)
    def start(level):
        return {"x": x[: level + 2], "y": x[: level + 2]}

    @fig.source(sign, bits=16)
    def strokes(sign):
        return {"xs": [x, x[:2]], "ys": [sign * x, np.array([1, math.nan])]}

    @fig.source(cutoff, bits=64)
    def marks(cutoff):
        return {"x": [cutoff, math.inf], "y": 1, "text": ["cut", "gap"]}

    @fig.source(level)
    def days(level):
        return {"day": np.array(["2024-01-01", "2024-01-02"], "datetime64[D]"), "y": [0, level]}

    @fig.source(level)
    def picture(level):
        return {"image": [np.eye(2) * (level + 1)]}

    @fig.readouts(
        model,
        cutoff,
        sign,
        only,
        labels={"product": "The product"},
        formats={"product": ".2f", "third": "{:.2f} bits", "chosen": str.upper},
    )
    def summary(model, cutoff, sign, only):
        return {"product": cutoff * sign * only, "third": cutoff / 3, "chosen": model}

    @fig.readouts(level)
    def cells(level):
        return {"tp": level, "fp": 2 - level, "fn": math.nan, "tn": math.inf}

    left = figure(width=300, height=200, x_range=(0, 4), y_range=(-3, 3), tools="hover")
    left.line("x", "y", source=start, color=palette.CURVE, legend_label="Start")
    left.multi_line("xs", "ys", source=strokes, color=palette.SERIES[0], legend_label="Strokes")
    left.text("x", "y", "text", source=marks, text_color=palette.INK)
    middle = figure(height=200, x_axis_type="datetime")
    middle.scatter("day", "y", source=days, color=palette.POSITIVE)
    right = figure(height=200)
    right.image("image", x=0, y=0, dw=1, dh=1, source=picture)

    @fig.bind(left.xaxis, "axis_label", model)
    def axis_label(model):
        return PlainText(text=model)

    @fig.bind(left.x_range, "end", level)
    def axis_end(level):
        return 4 + level

    fig.table(
        [["tp", "fp"], ["fn", "tn"]],
        rows=["Called +", "Called −"],
        columns=["Is +", "Is −"],
        title="Counts",
    )
    fig.drag(left, x=cutoff, y=level)
    fig.legend()
    fig.notice("a word from every_call")
    return [left, middle, right]
