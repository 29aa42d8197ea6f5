"""What a matplotlib picture costs: its time beside a bare loop, its bytes, and a slider's step."""

import argparse
import gc
import io
import runpy
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import matplotlib.pyplot as plt
from playwright.sync_api import sync_playwright

from cutline.figures.compiled import Compiled, FigureJob
from cutline.figures.pace import time_limit
from cutline.figures.runner import run

FRAME_MS = 1000 / 60
FIGURE = """\
import matplotlib.pyplot as plt
import numpy as np
import seaborn as sns
from scipy import stats

def plot(n):
    rng = np.random.default_rng(n)
    x = np.linspace(0, 5, 200)
    {body}

def draw(fig):
    return fig.picture(fig.slider("n", range(1, {states} + 1)))(plot)
"""
#: Each plot, and how many states it has.
PLOTS = {
    "Power curves": (
        "x, shift, cut = np.linspace(-4, 8, 300), n / 20, stats.norm.ppf(0.95); "
        "plt.figure(figsize=(7, 4)); plt.plot(x, stats.norm.pdf(x), label='null'); "
        "plt.plot(x, stats.norm.pdf(x, shift), label='alternative'); "
        "plt.fill_between(x, stats.norm.pdf(x, shift), where=x > cut, alpha=0.3); "
        "plt.axvline(cut, color='k'); plt.title(f'power = {stats.norm.sf(cut - shift):.3f}'); "
        "plt.legend(); plt.xlabel('z')",
        60,
    ),
    "Line": ("plt.plot(x, np.sin(n * x / 10)); plt.xlabel('Time'); plt.ylabel('Height')", 60),
    "Line, new limits": ("plt.plot(n * x, n**2 * np.sin(x)); plt.xlabel('Time')", 60),
    "Histogram": ("plt.hist(rng.exponential(size=(2000, n)).mean(axis=1), bins=40)", 40),
    "Image, colour bar": ("plt.colorbar(plt.imshow(rng.normal(n, 1, size=(40, 40))))", 40),
    "2 × 2 grid": (
        "[axes.plot(x, np.sin(n * x / 10 + k)) for k, axes in "
        "enumerate(plt.subplots(2, 2, figsize=(8, 6))[1].flat)]",
        24,
    ),
    "seaborn": ("sns.histplot(rng.normal(size=50 + 10 * n), kde=True, bins=20)", 24),
}
# From an input event, at a random moment, to the end of the frame that shows the new state.
STEPS = """async (input) => {
  const holder = input.closest("figure").querySelector(".picture > div"), times = [];
  for (let step = 1; step <= 21; step++) {
    await new Promise((resolve) => setTimeout(resolve, 60 + Math.random() * 17));
    const changed = new Promise((resolve) => {
      new MutationObserver(resolve).observe(holder, { childList: true });
    });
    const began = performance.now();
    input.value = (Number(input.value) + 1) % (Number(input.max) + 1);
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await changed;
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    times.push(performance.now() - began);
  }
  return times;
}"""


def loop(plot: Callable[[int], None], states: int, saving: bool) -> None:
    """With `saving`, it is the bare loop: what Jupyter does for each position of a slider."""
    for n in range(1, states + 1):
        plot(n)
        if saving:
            plt.savefig(io.BytesIO(), bbox_inches="tight")
        plt.close()


def seconds(work: Callable[[], object], clock: Callable[[], float]) -> float:
    gc.collect()
    began = clock()
    work()
    return clock() - began


def median_step(handout: Path) -> float:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(handout.as_uri())
        page.wait_for_selector("figure[data-ready]")
        return statistics.median(page.locator('input[type="range"]').first.evaluate(STEPS))


def measure(name: str, folder: Path) -> str:
    body, states = PLOTS[name]
    file, note, handout = folder / "plot.py", folder / "note.md", folder / "note.html"
    file.write_text(FIGURE.format(body=body, states=states))
    note.write_text("# Note\n\n```figure plot.py\n```\n")
    figures: list[Compiled] = []
    plot, job = runpy.run_path(str(file))["plot"], FigureJob(file, {}, folder, folder, "en")
    loop(plot, 1, saving=True)  # none is to pay for matplotlib's first use
    gc.freeze()  # as in a figure's process
    alone = seconds(lambda: loop(plot, states, saving=False), time.process_time)
    bare = seconds(lambda: loop(plot, states, saving=True), time.process_time)
    one_core = seconds(lambda: figures.append(run(job)), time.process_time)
    with time_limit(600):  # which lets it fork
        all_cores = seconds(lambda: run(job), time.perf_counter)
    command = [sys.executable, "-m", "cutline", "handout", str(note), "-o", str(handout)]
    subprocess.run(command, check=True, capture_output=True)
    size, step = len(figures[0].states) / states, median_step(handout)
    return (
        f"| {name} | {1000 * alone / states:.0f} ms | {1000 * bare / states:.0f} ms "
        f"| {1000 * one_core / states:.0f} ms | {one_core / alone:.1f} | {one_core / bare:.2f} "
        f"| {all_cores / bare:.2f} | {size / 1000:.1f} KB | {step:.0f} ms ({step / FRAME_MS:.1f}) |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PLOTS, action="append")
    names = parser.parse_args().only or PLOTS
    plt.switch_backend("agg")
    print(
        "| Plot | Function | Bare loop | One core | To the function | To the bare loop "
        "| All cores, to the bare loop | A state | Step (frames) |"
    )
    print("|---" * 9 + "|")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            print(measure(name, Path(folder).resolve()), flush=True)


if __name__ == "__main__":
    main()
