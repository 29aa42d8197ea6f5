"""The engine's own share of a state's processor time."""

import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from bokeh.plotting import figure

from cutline import Figure
from cutline.figures.compiler import compile_drawn

Source = Callable[[float, float], dict[str, Any]]

RUNS = 5
SIDE = 200
X = np.linspace(0, 1, 20)
SOURCES: dict[str, Source] = {
    "A curve of 20 points": lambda a, b: {"x": X, "y": a * X + b},
    "One point": lambda a, b: {"x": [a], "y": [b]},
}


def seconds_to_compile(function: Source, side: int) -> float:
    began, fig, values = time.process_time(), Figure("en"), np.linspace(1, 2, side)
    source = fig.source(fig.slider("a", values), fig.slider("b", values))(function)
    plot = figure()
    plot.line("x", "y", source=source)
    compile_drawn(fig.parts, plot, {})
    return time.process_time() - began


def microseconds(function: Source) -> float:
    # A figure of one state is subtracted, so that packing counts and Bokeh's document does not.
    whole = seconds_to_compile(function, SIDE) - seconds_to_compile(function, 1)
    values, began = list(np.linspace(1, 2, SIDE)), time.process_time()
    for a in values:
        for b in values:
            function(a, b)
    return (whole - (time.process_time() - began)) / SIDE**2 * 1e6


def main() -> None:
    print("| A state of | Processor time |\n|---|---|")
    for name, function in SOURCES.items():
        seconds_to_compile(function, 1)  # to warm up
        median = statistics.median(microseconds(function) for _ in range(RUNS))
        print(f"| {name} | {median:.1f} µs |")


if __name__ == "__main__":
    main()
