"""The handout of a notebook with each kind of widget, against what its functions give."""

import base64
import json
import random
import re
from itertools import product

import numpy as np
import pytest
from playwright.sync_api import expect

from cutline.cells.kernel import open_session, own_kernel
from reader import move
from support import PNG, cutline, write

CELLS = {
    "setup": """
import random, cutline, ipywidgets as w, matplotlib.pyplot as plt, numpy as np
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
    "chance": """
rng = np.random.default_rng(3)
@w.interact(n=(1, 3))
def sample(n):
    if n != 2:
        print(n, rng.random(), np.random.default_rng().random())
""",
    "limited": """
x, top = w.IntSlider(0, 0, 2), w.IntSlider(2, 1, 2)
top.observe(lambda change: setattr(x, "max", change.new), "value")
w.interact(lambda x, top: print(x, top), x=x, top=top);
""",
    "returned": """
@w.interact(n=(1, 2))
def wide(n):
    plt.plot([0, 1]); plt.title(f"n {n}"); plt.subplots_adjust(right=1.8)
    return plt.gcf() if n == 1 else plt.gca()
""",
    "in place": """
%matplotlib notebook
figure, axes = plt.subplots(figsize=(2, 1))
@w.interact(n=(1, 3))
def retitle(n):
    axes.set_title(f"title {n}"); figure.canvas.draw_idle()
""",
    "shown": """
def draw(fig, top: int):
    fig.readouts(fig.slider("n", range(top)))(lambda n: {"square": n * n})
    return '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>'
cutline.show(draw, top="3")
""",
    "after": "print('after', box.kwargs, chosen.value, step.value, rng.random())",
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


def notebook(sources, outputs=(), **metadata):
    cells = [
        {"cell_type": "code", "metadata": {}, "outputs": outputs, "source": source.strip()}
        for source in sources
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells})


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("widgets"), {"a.ipynb": notebook(CELLS.values())})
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
        return shown

    def printed(*values):
        return re.escape(" ".join(map(str, values))) + "$"

    sliders = {"i": [1, 2], "x": [0.0, 0.5], "log": [1.0, 10.0], "word": ["a", "<b>"]}
    check(1, lambda *values: "^text: hi " + printed(*values, 7), **sliders)
    check(2, lambda *values: "^" + printed(*values), d=[1, 2], r="pq", t="uv", c=[False, True])
    check(3, lambda n: f"^{12 // n} cell$" if n else "^ZeroDivisionError[^/]*$", n=[0, 1, 2])
    check(4, lambda slope: f"slope {slope}.*{random.Random(5).random()}$", slope=[1, 2])
    check(5, lambda n: f"^twice: {2 * n} label {n} out {n}$" if n else "^twice: 0$", step=[0, 1, 2])
    check(6, lambda n: f"^{n}$", n=[0, 25, 50, 75, 100])
    drawn = np.random.default_rng(3).random()
    one, _, three = check(7, lambda n: "^$" if n == 2 else f"^{n} {drawn} ", n=[1, 2, 3])
    assert one.split()[-1] == three.split()[-1]
    check(8, lambda x, top: printed(min(x, top), top), x=[0, 1, 2], top=[1, 2])
    check(9, lambda n: f"n {n}$", n=[1, 2])
    check(10, lambda n: f"title {n}$", n=[1, 2, 3])

    page = reader.page
    assert page.locator("#widget-1 label math").text_content() == "λ"
    assert page.locator(".picture svg:visible").count() == 4
    assert page.locator("main img").count() == 0, "a plot that moves has no still twin"
    assert page.locator("#widget-5 :is(input, .play)").count() == 2
    reader.figure("figure-1").get_by_role("slider").fill("2")
    assert page.locator("output[name=square]").inner_text() == "4"
    assert f"after {{'d': 1, 'r': 'p', 't': 'u', 'c': True}} 1 0 {drawn}" in page.inner_text("main")

    assert re.findall(r"cell (\d+):\d: (\w+): (?:figure \S+ )?([^;(\n]*\w)", messages) == [
        ("2", "notice", "Text 'text' stays at its value"),
        ("4", "warning", "1 of its 3 states fail, and show their error"),
        ("6", "notice", "IntSlider 'twice' stays at its value"),
        ("7", "notice", "it keeps 5 of its 101 states"),
    ]


def test_on_a_site_it_has_an_embed_a_share_link_and_a_picture_for_paper(handout, visit):
    folder = handout[0].parent
    write(folder, {"site.toml": 'execute = true\npages = ["a.ipynb"]'})
    assert cutline("build", cwd=folder).returncode == 0
    site, plot = folder / "site", "#widget-4 .picture svg:visible"

    reader = visit((site / "a.html").as_uri() + "?widget-4.slope=1", [site], width=375)
    figure = reader.figure("widget-4")
    assert "slope 2" in reader.page.locator(plot).text_content()
    assert reader.page.evaluate("document.documentElement.scrollWidth") == 375
    embed = site / figure.locator(".sharing").get_attribute("data-embed")
    reader.page.emulate_media(media="print")
    reader.page.locator(plot, has_text="slope 1").wait_for()

    plain = visit(site / "a.html", [site], java_script_enabled=False).page
    assert "slope 1" in plain.locator(plot).text_content()

    framed = visit(embed, [site])
    move(figure := framed.figure("widget-4"), "slope", 1)
    assert "slope 2" in framed.page.locator(plot).text_content()
    assert figure.get_by_role("button", name="Reset").bounding_box()["y"] >= 0


def test_without_execute_it_shows_its_stored_picture_and_says_what_to_do(tmp_path):
    view = {"application/vnd.jupyter.widget-view+json": {"model_id": "box"}}
    data = {"text/plain": "interactive(children=(IntSlider(value=1), Output()))", **view}
    picture = {"output_type": "display_data", "data": {"image/png": base64.b64encode(PNG).decode()}}
    saved = {
        "box": {"state": {"children": ["IPY_MODEL_out"]}},
        "out": {"state": {"outputs": [picture]}},
    }
    widgets = {"application/vnd.jupyter.widget-state+json": {"state": saved}}
    stored = notebook(["1 / 0"], [{"output_type": "display_data", "data": data}], widgets=widgets)
    done = cutline("handout", "a.ipynb", "-o", "a.html", cwd=write(tmp_path, {"a.ipynb": stored}))
    page = (tmp_path / "a.html").read_text("utf-8")
    assert base64.b64encode(PNG).decode() in page and "interactive(" not in page
    assert "give --execute" in done.stderr


def test_in_jupyter_show_puts_a_live_figure_under_the_cell(tmp_path, visit):
    with open_session(own_kernel(), tmp_path, tmp_path, 60) as session:
        (message,) = session.run("import cutline" + CELLS["shown"]).messages
    write(tmp_path, {"cell.html": "<!doctype html>" + message["content"]["data"]["text/html"]})
    frame = visit(tmp_path / "cell.html").page.frame_locator("iframe")
    frame.locator("figure[data-ready]").get_by_role("slider").fill("2")
    assert frame.locator("output[name=square]").inner_text() == "4"


KINDS = [
    "import ipywidgets as w, matplotlib.pyplot as plt\nfrom IPython.display import Markdown\n"
    "%matplotlib inline",
    "#| label: fig-range\n"
    "w.interact(lambda years: print(*years), years=w.IntRangeSlider(min=2019, max=2023, "
    "value=(2020, 2022)));",
    """#| label: fig-panes
one, two, three = (w.Label() for _ in "123")
def write(_):
    for label, word in ((one, "one"), (two, "two"), (three, "three")):
        label.value = f"{word} {n.value}"
(n := w.IntSlider(1, 1, 3)).observe(write, "value"); write(None)
w.VBox([n, w.Tab([one, two], titles=("First", "Second")), w.Accordion([three], titles=("More",))])
""",
    """#| label: fig-stack
stack, pick = w.Stack([w.Label("apple"), w.Label("pear")]), w.Dropdown(options=["$5-$10", "b"])
w.jslink((pick, "index"), (stack, "selected_index"))
more, extra = w.Checkbox(description="more"), w.Label("extra", layout={"display": "none"})
more.observe(lambda c: setattr(extra.layout, "display", "" if c.new else "none"), "value")
w.VBox([pick, more, stack, extra])
""",
    """#| label: fig-quiz
answer, verdict = w.RadioButtons(options=["yes", "no"], value=None), w.Label()
answer.observe(lambda c: setattr(verdict, "value", ["Right", "Try again"][c.new]), "index")
display(answer, verdict)
""",
    """#| label: fig-limit
top, x = w.IntSlider(2, 1, 4), w.IntSlider(1, 0, 2, description="of 2")
def limit(change):
    x.max, x.description = change.new, f"of {change.new}"
top.observe(limit, "value")
w.interact(lambda top, x: print(top, x), top=top, x=x);
""",
    "both = w.FloatSlider(0.5, max=1, step=0.5, readout_format='.4f')\nboth",
    "#| label: fig-one\nw.interactive_output(lambda both: print('one', both), {'both': both})",
    "#| label: fig-two\nw.interactive_output(lambda both: print('two', both), {'both': both})",
    "#| label: fig-open\n@w.interact(n=(1, 2))\ndef unshown(n):\n    plt.title(f'n {n}')",
    "#| label: fig-thin\n#| states: 5\nw.interact(lambda n: n, n=(0, 100));",
    "w.Tab([w.interactive(lambda a: print('a', a), a=(0, 2)), "
    "w.interactive(lambda b: print('b', b), b=(0, 2))], titles=('A', 'B'))",
    "#| label: fig-columns\nw.interact(lambda n: print(f'n {n:8}'), n=(0, 1));",
    """#| label: fig-settings
p, q = w.IntSlider(1, 1, 2), w.IntSlider(5, 5, 6)
tabs = w.Tab([w.VBox([p, w.Label("Laplace (1774) [1]")]), q], titles=("Prior", "Data"))
display(tabs, w.interactive_output(lambda p, q: print(p, q), {"p": p, "q": q}))
""",
    """#| label: fig-lazy
late, opened = w.Label(), w.Label("none")
folds = w.Accordion([late, w.Label("42")], titles=("Hint", "Solution"))
def fill(change):
    late.value, opened.value = "filled", f"opened {change.new}"
folds.observe(fill, "selected_index")
display(folds, opened)
""",
]


@pytest.fixture(scope="module")
def kinds(tmp_path_factory):
    note = "".join(f"```{{python}}\n#| echo: false\n{cell}\n```\n\n" for cell in KINDS)
    note += "[Thirty-seven](#fig-thin?n=37), [all years](#fig-range?years=2019,2023)"
    folder = write(tmp_path_factory.mktemp("kinds"), {"a.md": note})
    done = cutline("handout", "a.md", "--execute", "-o", "a.html", cwd=folder)
    assert done.returncode == 0, done.stderr
    assert "no observer is run when a reader opens an answer in its Accordion" in done.stderr
    assert "its Tab" not in done.stderr
    return folder / "a.html"


def test_ranges_panes_and_controls_that_change_each_other(kinds, visit):
    page = (reader := visit(kinds)).page

    def shows(name, text):
        expect(reader.figure(name).locator(".picture")).to_have_text(text, use_inner_text=True)

    low, high = reader.figure("fig-range").get_by_role("slider").all()
    assert low.get_attribute("aria-label") == "years: from"
    high.press("ArrowLeft"), high.press("ArrowLeft"), high.press("ArrowLeft")
    shows("fig-range", "2019 2019")
    page.get_by_text("all years").click()
    shows("fig-range", "2019 2023")
    assert page.locator("#fig-range .position").inner_text() == "2019 – 2023"
    assert high.get_attribute("aria-valuetext") == "2023"

    shows("fig-panes", re.compile(r"^First\s+Second\s+one 1\s+More$"))
    page.get_by_role("tab", name="Second").click(), page.get_by_text("More", exact=True).click()
    page.evaluate("new Promise((done) => setTimeout(done))")
    move(reader.figure("fig-panes"), "n", 2)
    shows("fig-panes", re.compile(r"^First\s+Second\s+two 3\s+More\s+three 3$"))

    shows("fig-stack", "apple")
    assert page.get_by_label("$5-$10").is_checked()
    page.get_by_label("b", exact=True).first.check(), page.get_by_label("more").check()
    shows("fig-stack", "pear extra")

    shows("fig-quiz", "")
    assert page.locator("#fig-quiz input").count() == 2
    assert page.locator("#fig-quiz :checked").count() == 0
    page.get_by_label("no", exact=True).check()
    shows("fig-quiz", "Try again")

    assert reader.figure("fig-limit").get_by_label("of 2").get_attribute("max") == "2"
    move(reader.figure("fig-limit"), "top", 3)
    page.get_by_label("of 4").press("End")
    shows("fig-limit", "4 4")

    assert page.locator("input[name=both]").count() == 1
    move(reader.figure("fig-one"), "both", 2)
    shows("fig-one", "one 1.0"), shows("fig-two", "two 1.0")
    assert page.locator("#fig-one .position").inner_text() == "1.0000"

    assert page.locator("main img").count() == 0, "a plot that is never shown has no dead copy"
    page.get_by_text("Thirty-seven").click()
    shows("fig-thin", "37")
    expect(reader.figure("fig-thin").locator("pre")).to_have_css("white-space", "pre-wrap")
    expect(reader.figure("fig-columns").locator("pre")).to_have_css("white-space", "pre")
    assert page.locator("input[name=a]").is_visible() and page.locator("input[name=b]").is_hidden()

    shows("fig-settings", "Laplace (1774) [1] 1 5")
    settings = reader.figure("fig-settings")
    assert settings.locator("math").count() == 0
    expect(settings.locator("input[name=q]")).to_be_hidden()
    move(settings, "p", 1), settings.get_by_label("Data").check(), move(settings, "q", 1)
    shows("fig-settings", "2 6")
    expect(settings.locator("input[name=p]")).to_be_hidden()

    shows("fig-lazy", re.compile(r"^Solution\s+none$"))
    assert reader.figure("fig-lazy").get_by_role("radio").count() == 1, "no answer is a choice"
    page.get_by_label("Hint").check()
    shows("fig-lazy", re.compile(r"^filled\s+Solution\s+opened 0$"))
