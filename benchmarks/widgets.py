"""What a notebook's slider costs: its sweep beside a bare loop, and the size of its handout."""

import io
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import matplotlib.pyplot as plt

from cutline.cells.model import Code, NoteJob
from cutline.cells.runner import run

STATES = 100
SETUP = """\
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact

def plot(n):
    x = np.linspace(0, 5, 200)
    plt.plot(x, np.sin(n * x / 10)); plt.xlabel("Time"); plt.ylabel("Height")

plot(1)
"""
WIDGET = f"interact(plot, n=(1, {STATES}));"


class Seconds(NamedTuple):
    wall: float
    cpu: float


def timed(work: Callable[[], None]) -> Seconds:
    """A kernel's processor time counts too."""

    def cpu() -> float:
        times = os.times()
        return times.user + times.system + times.children_user + times.children_system

    began = Seconds(time.perf_counter(), cpu())
    work()
    return Seconds(time.perf_counter() - began.wall, cpu() - began.cpu)


def bare_loop(plot: Callable[[int], None], states: int) -> None:
    for n in range(1, states + 1):
        plot(n)
        plt.savefig(io.StringIO(), format="svg")
        plt.close()


def execute(folder: Path, *sources: str) -> None:
    cells = tuple(Code(source, may_fail=False, seconds=60, states="") for source in sources)
    if findings := run(NoteJob(cells, "", folder / "a.ipynb", folder, "en")).findings:
        raise RuntimeError(findings)


def handout_bytes(folder: Path) -> int:
    cells = [{"cell_type": "code", "source": source} for source in (SETUP, WIDGET)]
    (folder / "a.ipynb").write_text(json.dumps({"nbformat": 4, "cells": cells}))
    command = [sys.executable, "-m", "cutline", "handout", "a.ipynb", "--execute", "-o", "a.html"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return (folder / "a.html").stat().st_size


def main() -> None:
    plt.switch_backend("agg")
    names: dict[str, Any] = {}
    exec(SETUP, names)
    bare_loop(names["plot"], 1)  # neither is to pay for matplotlib's first use
    with TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        bare = timed(lambda: bare_loop(names["plot"], STATES))
        without = timed(lambda: execute(folder, SETUP))
        whole = timed(lambda: execute(folder, SETUP, WIDGET))
        size = handout_bytes(folder)
    print(f"| {STATES} states | Bare loop | Kernel and imports | Sweep | Sweep to bare loop |")
    print("|---|---|---|---|---|")
    for name, loop, start, both in zip(("Wall", "CPU"), bare, without, whole, strict=True):
        sweep = both - start
        print(f"| {name} | {loop:.3g} s | {start:.3g} s | {sweep:.3g} s | {sweep / loop:.2f} |")
    print(f"\nThe handout is {size / 1000:.0f} KB.")


if __name__ == "__main__":
    main()
