"""What a notebook's sliders cost: the sweep beside a bare loop, the handout's size, and a step."""

import argparse
import io
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib.pyplot as plt
from pictures import FRAME_MS, median_step

SETUP = """\
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact
from scipy import stats

x = np.linspace(-4, 8, 300)

def power(effect=0.5, n=10, alpha=0.05):
    shift, cut = effect * np.sqrt(n), stats.norm.ppf(1 - alpha)
    plt.figure(figsize=(7, 4))
    plt.plot(x, stats.norm.pdf(x), label="null")
    plt.plot(x, stats.norm.pdf(x, shift), label="alternative")
    plt.fill_between(x, stats.norm.pdf(x, shift), where=x > cut, alpha=0.3)
    plt.axvline(cut, color="k")
    plt.title(f"power = {{stats.norm.sf(cut - shift):.3f}}")
    plt.legend()
    plt.xlabel("z")
    {more}
"""
WIDGET = """\
#| states: {states}
interact(power, effect=(0.0, 2.0, 0.1), n=(2, 40), alpha=(0.01, 0.2, 0.01));
"""
NEW_LIMITS = "plt.axis([-4 - alpha, 8 + effect + n / 50, 0, 0.4 + alpha + effect / 9 + n / 999])"
WHOLE_GRID = 21 * 39 * 20
LOOPED = 30


def seconds_in_a_loop(more: str, saving: bool) -> float:
    """With `saving`, it is the bare loop: what Jupyter does for each position of a slider."""
    names: dict[str, Any] = {}
    exec(SETUP.format(more=more), names)
    times = []
    for n in range(LOOPED + 1):
        began = time.perf_counter()
        names["power"](n=2 + n)
        if saving:
            plt.savefig(io.BytesIO(), bbox_inches="tight")
        plt.close()
        times.append(time.perf_counter() - began)
    return sum(times[1:]) / LOOPED  # the first pays for matplotlib's first use


def build(folder: Path, more: str, states: str, prose: str = "") -> tuple[float, int]:
    """The seconds that a handout takes, and the states that it keeps."""
    cells = (SETUP.format(more=f"{more}\n    plt.show()"), WIDGET.format(states=states))
    note = f"# Power\n\n{prose}\n\n" + "".join(f"```{{python}}\n{cell}```\n\n" for cell in cells)
    (folder / "a.md").write_text(note)
    command = [sys.executable, "-m", "cutline", "handout", "a.md", "--execute", "-o", "a.html"]
    environment = {**os.environ, "CUTLINE_CACHE_DIR": str(folder / ".cache")}
    began = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    kept = done.stderr.decode().partition("it keeps ")[2].partition(" ")[0].replace(",", "")
    return time.perf_counter() - began, int(kept or WHOLE_GRID)


def measure(name: str, more: str, states: str, folder: Path) -> str:
    alone, bare = (seconds_in_a_loop(more, saving) for saving in (False, True))
    start, few = build(folder, more, "8")
    whole, kept = build(folder, more, states)
    again, _ = build(folder, more, states, prose="An edit.")
    each, handout = (whole - start) / (kept - few), folder / "a.html"
    step = median_step(handout)
    return (
        f"| {name} | {kept:,} | {whole:.0f} s | {1000 * each:.0f} ms | {each / alone:.2f} "
        f"| {each / bare:.2f} | {handout.stat().st_size / 1000:,.0f} KB | {again:.1f} s "
        f"| {step:.0f} ms ({step / FRAME_MS:.1f}) |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--states", default="2000", help="of the first row; 'all' takes minutes")
    rows = [("Fixed limits", "", parser.parse_args().states), ("New limits", NEW_LIMITS, "400")]
    plt.switch_backend("agg")
    print(
        "| Power curves | States | Build | A state | To the function | To the bare loop "
        "| Handout | After an edit | Step (frames) |"
    )
    print("|---" * 9 + "|")
    for row in rows:
        with TemporaryDirectory() as folder:
            print(measure(*row, Path(folder).resolve()), flush=True)


if __name__ == "__main__":
    main()
