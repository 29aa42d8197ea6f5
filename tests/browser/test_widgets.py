"""The handout of a notebook with each kind of widget, against what its functions give."""

import json
import re
from itertools import product

import pytest

from support import cutline, write

CELLS = {
    "setup": """
import random, cutline, ipywidgets as w, matplotlib.pyplot as plt
from IPython.display import HTML, Math, display
random.seed(5)
""",
    "sliders": r"""
log = w.FloatLogSlider(min=0, max=1, step=1, description=r"\(\lambda\)")
@w.interact(i=(1, 2), x=(0.0, 0.5, 0.5), log=log,
            word=w.SelectionSlider(options=["a", "<b>"]), k=w.fixed(7), text="hi")
def show(i, x, log, word, k, text):
    print(i, x, log, word, k)
""",
    "lists": """
box = w.interactive(lambda d, r, t, c: print(d, r, t, c), d={"one": 1, "two": 2},
                    r=w.RadioButtons(options="pq"), t=w.ToggleButtons(options="uv"), c=True)
box
""",
    "manual": r"""
w.interact_manual(lambda n: display(Math(f"{12 // n}"), HTML("<table><td>cell</table>")), n=(0, 2));
""",
    "plot": """
def line(slope):
    plt.plot([0, 1], [0, slope]); plt.title(f"slope {slope}"); plt.show()
    print(random.random())
chosen = w.IntSlider(1, 1, 2)
display(chosen, w.interactive_output(line, {"slope": chosen}))
""",
    "observe": """
play, step, twice = w.Play(max=2), w.IntSlider(max=2), w.IntSlider(description="twice")
w.jslink((play, "value"), (step, "value"))
out, label = w.Output(), w.Label()
def follow(change):
    twice.value, label.value = 2 * change.new, f"label {change.new}"
    with out:
        print("out", change.new)
step.observe(follow, "value")
w.VBox([play, step, twice, label, out])
""",
    "thinned": "#| states: 5\nw.interact(lambda n: n, n=w.IntSlider(25, max=100));",
    "shown": """
def draw(fig, top: int):
    fig.readouts(fig.slider("n", range(top)))(lambda n: {"square": n * n})
    return '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>'
cutline.show(draw, top="3")
""",
    "after": "print('after', box.kwargs, chosen.value, step.value)",
}
AT_EVERY_POSITION = """async (figure, [names, grid]) => {
  const shown = [];
  for (const positions of grid) {
    names.forEach((name, i) => {
      const inputs = figure.querySelectorAll(`[name="${name}"]`), [input] = inputs;
      if (input.type === "range") move(input, positions[i]);
      else if (input.type === "radio") inputs[positions[i]].click();
      else if (input.checked !== Boolean(positions[i])) input.click();
    });
    await null;
    shown.push(figure.querySelector(".picture").textContent.replace(/\\s+/g, " ").trim());
  }
  return shown;
}"""


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    cells = [
        {"cell_type": "code", "metadata": {}, "outputs": [], "source": source.strip()}
        for source in CELLS.values()
    ]
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
    folder = write(tmp_path_factory.mktemp("widgets"), {"a.ipynb": json.dumps(notebook)})
    done = cutline("handout", "a.ipynb", "--execute", "-o", "a.html", cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / "a.html", done.stderr


def test_every_position_shows_what_the_function_gives(handout, visit):
    file, messages = handout
    reader = visit(file)

    def check(number, expected, **controls):
        grid = list(product(*(range(len(values)) for values in controls.values())))
        shown = reader.figure(f"widget-{number}").evaluate(AT_EVERY_POSITION, [[*controls], grid])
        for text, values in zip(shown, product(*controls.values()), strict=True):
            assert re.search(expected(*values), text), (values, text)

    def printed(*values):
        return re.escape(" ".join(map(str, values))) + "$"

    sliders = {"i": [1, 2], "x": [0.0, 0.5], "log": [1.0, 10.0], "word": ["a", "<b>"]}
    check(1, lambda *values: "^text: hi " + printed(*values, 7), **sliders)
    check(2, lambda *values: "^" + printed(*values), d=[1, 2], r="pq", t="uv", c=[False, True])
    check(3, lambda n: f"^{12 // n} cell$" if n else "^ZeroDivisionError[^/]*$", n=[0, 1, 2])
    check(4, lambda slope: f"slope {slope}.*0.8444218515250481$", slope=[1, 2])  # from seed 0
    check(5, lambda n: f"^twice: {2 * n} label {n} out {n}$", step=[0, 1, 2])
    check(6, lambda n: f"^{n}$", n=[0, 25, 50, 75, 100])

    page = reader.page
    assert page.locator("#widget-1 label math").text_content() == "λ"
    assert page.locator("#widget-4 .picture svg:visible").count() == 1
    assert page.locator("#widget-5 :is(input, .play)").count() == 2
    reader.figure("figure-1").get_by_role("slider").fill("2")
    assert page.locator("output[name=square]").inner_text() == "4"
    assert "after {'d': 1, 'r': 'p', 't': 'u', 'c': True} 1 0" in page.inner_text("main")

    assert re.findall(r"cell (\d):\d: (\w+): (?:figure \S+ )?([^;(\n]*\w)", messages) == [
        ("2", "notice", "Text 'text' stays at its value"),
        ("4", "warning", "1 of its 3 states fail, and show their error"),
        ("6", "notice", "IntSlider 'twice' stays at its value"),
        ("7", "notice", "it keeps 5 of its 101 states"),
    ]
