"""The cookbook's figures, built from the manual's own text and moved in a browser."""

import re

import numpy as np
from pytest import approx
from scipy import stats as scipy_stats
from scipy.special import sici

from reader import move, readouts
from support import REPOSITORY, block

PAGE = (REPOSITORY / "docs/cookbook.md").read_text("utf-8")
RECIPES = {name: code for code, name in re.findall(r"```python\n(# (\w+)\.py\n.*?)```", PAGE, re.S)}


def test_there_are_ten_recipes_of_under_forty_lines():
    assert len(RECIPES) == PAGE.count("\n## ") == 10
    assert [name for name, code in RECIPES.items() if len(code.splitlines()) >= 40] == []


def test_the_recipes_build_with_no_problem_and_show_the_right_numbers(project, visit):
    files = {f"{name}.py": code for name, code in RECIPES.items()}
    note = "\n".join(block(name) for name in files)
    assert project.build({**files, "index.md": note}, strict=True) == []
    reader = visit(project.site / "index.html", [project.site])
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
