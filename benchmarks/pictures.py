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
from pathlib import Path

import matplotlib.pyplot as plt
from playwright.sync_api import sync_playwright

from cutline.figures.compiled import FigureJob
from cutline.figures.runner import run

FRAME_MS = 1000 / 60
FIGURE = """\
import matplotlib.pyplot as plt
import numpy as np

def plot(n):
    rng = np.random.default_rng(n)
    x = np.linspace(0, 5, 200)
    {body}

def draw(fig):
    return fig.picture(fig.slider("n", range(1, {states} + 1)))(plot)
"""
#: Each plot, and how many states it has.
PLOTS = {
    "Line": ("plt.plot(x, np.sin(n * x / 10)); plt.xlabel('Time'); plt.ylabel('Height')", 100),
    "Histogram": ("plt.hist(rng.exponential(size=(2000, n)).mean(axis=1), bins=40)", 100),
    "Surface": (
        "u, v = np.mgrid[-2:2:40j, -2:2:40j]; axes = plt.figure().add_subplot(projection='3d'); "
        "axes.plot_surface(u, v, u * u - v * v, cmap='viridis'); axes.view_init(30, 10 * n)",
        10,
    ),
    "100,000 points": ("plt.scatter(*rng.normal(size=(2, 100_000)), s=1, alpha=0.2)", 3),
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
    input.value = step % (Number(input.max) + 1);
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


def bare_loop(file: Path, states: int) -> None:
    plot = runpy.run_path(str(file))["plot"]
    for n in range(1, states + 1):
        plot(n)
        plt.savefig(io.StringIO(), format="svg")
        plt.close()


def median_step(handout: Path) -> float:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(handout.as_uri())
        page.wait_for_selector("figure[data-ready]")
        return statistics.median(page.locator('input[type="range"]').evaluate(STEPS))


def measure(name: str, folder: Path) -> str:
    body, states = PLOTS[name]
    file, note, handout = folder / "plot.py", folder / "note.md", folder / "note.html"
    file.write_text(FIGURE.format(body=body, states=states))
    note.write_text("# Note\n\n```figure plot.py\n```\n")
    bare_loop(file, 1)  # neither is to pay for matplotlib's first use
    gc.collect()
    began = time.process_time()
    bare_loop(file, states)
    between = time.process_time()
    figure = run(FigureJob(file, {}, folder, folder, "en"))
    bare, ours = between - began, time.process_time() - between
    command = [sys.executable, "-m", "cutline", "handout", str(note), "-o", str(handout)]
    subprocess.run(command, check=True, capture_output=True)
    size, step = len(figure.states) + len(figure.panels[0].poster), median_step(handout)
    return (
        f"| {name} | {states} | {1000 * ours / states:.0f} ms | {ours / bare:.2f} "
        f"| {size / states / 1000:.1f} KB | {handout.stat().st_size / 1000:.0f} KB "
        f"| {step:.0f} ms ({step / FRAME_MS:.1f}) |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PLOTS, action="append")
    names = parser.parse_args().only or PLOTS
    plt.switch_backend("agg")
    print("| Plot | States | CPU a state | To a bare loop | A state | Handout | Step (frames) |")
    print("|---|---|---|---|---|---|---|")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            print(measure(name, Path(folder).resolve()), flush=True)


if __name__ == "__main__":
    main()
