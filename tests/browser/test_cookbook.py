"""The manual as a site, with the cookbook's figures moved in a browser."""

import re
import subprocess
import sys

import numpy as np
from pytest import approx
from scipy import stats as scipy_stats
from scipy.special import sici

from cutline import gallery
from reader import move, readouts
from support import REPOSITORY

PAGE = (REPOSITORY / "docs/cookbook.md").read_text("utf-8")
RECIPES = {name: code for code, name in re.findall(r"```python\n(# (\w+)\.py\n.*?)```", PAGE, re.S)}


def test_there_are_ten_recipes_of_under_forty_lines():
    assert len(RECIPES) == PAGE.count("\n## ") == 10
    assert [name for name, code in RECIPES.items() if len(code.splitlines()) >= 40] == []


def test_the_manual_builds_strictly_and_its_recipes_show_the_right_numbers(project, visit):
    command = [sys.executable, REPOSITORY / "docs/build.py", project.site]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stderr
    assert "notice" not in done.stderr
    pages = {f"{path.stem}.html" for path in (REPOSITORY / "docs").glob("*.md")} - {"README.html"}
    assert set(project.page("index.html").values("a", "href", inside=".listing")) == pages
    shown = project.page("gallery.html").values("figure", "data-cutline")
    assert sorted(shown) == sorted(gallery.files())

    entries = (REPOSITORY / "docs/gallery.md").read_text("utf-8").split("\n### ")[1:]
    for name, entry in zip(shown, entries, strict=True):
        embed = project.page(f"embed/gallery/{name}-1.html")
        controls = {*embed.values("input", "name"), *embed.values("button", "name")}
        assert controls and controls <= set(re.findall(r"`(\w+)`", entry)), name

    reader = visit(project.site / "cookbook.html", [project.site])
    figures = {name: reader.figure(name) for name in RECIPES}

    assert readouts(figures["coin"])["mean"] == approx(scipy_stats.beta(3 + 8, 3 + 2).mean())
    move(figures["gamma"], "rate", 15)
    assert list(readouts(figures["gamma"]).values()) == approx(
        scipy_stats.gamma(3, scale=0.5).stats()
    )
    move(figures["matrix"], "c", 0)
    assert readouts(figures["matrix"])["det"] == approx(np.linalg.det([[1.5, 0.5], [-1.5, 1]]))
    move(figures["fourier"], "terms", 39)
    gibbs = sici(np.pi)[0] / np.pi - 0.5
    assert readouts(figures["fourier"])["over"] == approx(gibbs, abs=0.001)
    move(figures["overfit"], "degree", 11)  # twelve coefficients pass through twelve points
    assert readouts(figures["overfit"])["seen"] == approx(0)
    x, y = [1, 2, 3, 4, 5, 6, 7, 4.5, 12], [2.2, 2.1, 3.4, 3.3, 4.4, 4.3, 5.2, 7, 7.5]
    assert readouts(figures["leverage"])["Slope"] == approx(scipy_stats.linregress(x, y).slope)
