"""The engine's own share of a state's processor time, in the first release and in this tree."""

import os
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from first_release import RELEASE, REPOSITORY, unpack_release

RUNS = 5
#: What the function of a `@fig.source` returns.
SOURCES = {
    "A curve of 20 points": '{"x": x, "y": a * x + b}',
    "One point": '{"x": [a], "y": [b]}',
}
# A figure of one state is subtracted, so that packing counts and Bokeh's document does not.
TRIAL = """
import time
import numpy as np
from bokeh.plotting import figure
from cutline import Figure
from cutline.figures.compiler import compile_drawn

x = np.linspace(0, 1, 20)

def function(a, b):
    return %s

def seconds(side):
    began, fig, values = time.process_time(), Figure("en"), np.linspace(1, 2, side)
    source = fig.source(fig.slider("a", values), fig.slider("b", values))(function)
    plot = figure()
    plot.line("x", "y", source=source)
    compile_drawn(fig.parts, plot, {})
    return time.process_time() - began

seconds(1)
whole, values = seconds(200) - seconds(1), list(np.linspace(1, 2, 200))
began = time.process_time()
for a in values:
    for b in values:
        function(a, b)
print((whole - (time.process_time() - began)) / 200**2 * 1e6)
"""


def microseconds(tree: Path, returned: str) -> float:
    variables = {**os.environ, "PYTHONPATH": str(tree / "generator")}
    return float(subprocess.check_output([sys.executable, "-c", TRIAL % returned], env=variables))


def main() -> None:
    print(f"| A state of | {RELEASE} | This tree | Ratio |\n|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        release = unpack_release(Path(scratch))
        for name, returned in SOURCES.items():
            old, new = [], []
            for _ in range(RUNS):
                old.append(microseconds(release, returned))
                new.append(microseconds(REPOSITORY, returned))
            before, now = statistics.median(old), statistics.median(new)
            print(f"| {name} | {before:.1f} µs | {now:.1f} µs | {now / before:.2f} |", flush=True)


if __name__ == "__main__":
    main()
