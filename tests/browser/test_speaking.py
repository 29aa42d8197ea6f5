"""What Chromium gives a screen reader of a figure, its numbers, and its page without scripts."""

import csv

import pytest
from playwright.sync_api import expect

from reader import move
from support import cutline, write

NOTE = """# Speaking

```figure plots.py
id: plots
alt: Bars. The taller is [](#plots.top) high.
```

[Go to two.](#plots?k=2)

```figure picture.py
```

```figure plots.py
id: closed
data-table: false
```

```{python}
import ipywidgets as w, matplotlib.pyplot as plt
@w.interact(n=w.IntSlider(1, 1, 2), span=w.IntRangeSlider(value=(0, 1), max=2))
def count(n, span):
    plt.bar(["a"], [n]); plt.ylim(0, 2); plt.title(f"n is {n}"); plt.show()
    print("unchanged"); print("square", n * n)
```

```{python}
plt.plot([0, 1], label="up"); plt.legend(); plt.axis([0, 1, 0, 2]);
```
"""
PLOTS = """
import numpy as np
from bokeh.plotting import figure

def draw(fig):
    k, more = fig.slider("k", [1, 2, 3], play=True), fig.toggle("more")
    plot = figure(title="Thirds", x_axis_label="x", y_axis_label="=y", width=300, height=200)
    names = ["=1+1", 'a,"b"', "-é<i>"]
    dots = fig.source(k)(lambda k: {"a": [1, 2, 3], "b": [k / 3, -0.1, np.nan], "name": names})
    plot.scatter("a", "b", source=dots, legend_field="name")
    rough = fig.source(k, bits=8)(lambda k: {"a": [1, 2, 256], "b": [0, 0.123456, 1]})
    fig.bind(plot.line("a", "b", source=rough, legend_label="rough"), "visible", more)(bool)
    plot.scatter([7], [7], alpha=0)
    fig.readouts(k, labels={"top": "Height"}, hidden=["unsaid"])(
        lambda k: {"top": 10 * k, "same": 5, "unsaid": k})
    return plot
"""
PICTURE = """
import matplotlib.pyplot as plt

def draw(fig):
    @fig.picture(fig.slider("end", [1, 2]))
    def line(end):
        plt.plot([0, end]); plt.axis([0, 1, 0, end]); plt.title("A line")
    return line
"""
#: Records each text that a live region is given.
LISTEN = """() => {
  window.heard = [];
  for (const region of document.querySelectorAll(".announced"))
    new MutationObserver(() => region.textContent && heard.push(region.textContent))
      .observe(region, { childList: true });
}"""


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("speaking")
    write(folder, {"a.md": NOTE, "plots.py": PLOTS, "picture.py": PICTURE})
    options = ("--execute", "--base-url", "https://a.example/", "-o", "a.html")
    done = cutline("handout", "a.md", *options, cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / "a.html"


def tree(page):
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    return [node for node in nodes if not node["ignored"]]


def names(page, role):
    return [node["name"]["value"] for node in tree(page) if node["role"]["value"] == role]


def heard(page):
    page.wait_for_function("heard.length")
    return page.evaluate("heard.splice(0)")


def test_the_accessibility_tree_follows_each_kind_of_figure(handout, visit):
    reader = visit(handout)
    page, (plots, picture, _, widget) = reader.page, reader.figures()
    page.evaluate(LISTEN)

    def images(top, end, n):
        return {
            f"Bars. The taller is {top} high.",
            f"Plot: A line. Horizontal axis: from 0 to 1. Vertical axis: from 0 to {end}.",
            f"Plot: n is {n}. Horizontal axis: a. Vertical axis: from 0 to 2.",
            "Plot. Horizontal axis: from 0 to 1. Vertical axis: from 0 to 2. Series: up.",
        }

    assert images(10, 1, 1) < set(names(page, "image"))
    assert len(names(page, "image")) == 5
    assert "square 1" in " ".join(names(page, "StaticText"))
    live = [
        one["value"]["value"]
        for node in tree(page)
        for one in node["properties"]
        if one["name"] == "live"
    ]
    assert [one for one in live if one != "off"] == ["polite"] * 4

    plots.get_by_role("slider").press("ArrowRight")
    assert heard(page) == ["k: 2. Height: 20."]
    assert "k: 2. Height: 20." in names(page, "StaticText")
    picture.get_by_role("slider").press("End")
    assert heard(page) == ["end: 2. Vertical axis: from 0 to 2."]
    widget.get_by_role("slider", name="n", exact=True).press("End")
    assert heard(page) == ["n: 2. Plot: n is 2. square 4"]
    assert images(20, 2, 2) < set(names(page, "image"))
    assert "square 4" in " ".join(names(page, "StaticText"))

    plots.locator("[name=k]").evaluate("input => [2, 1, 2, 0].forEach(at => move(input, at))")
    assert heard(page) == ["k: 1. Height: 10."]
    plots.get_by_role("checkbox").check()
    assert heard(page) == ["more: on."]
    plots.locator(".play").click()
    assert heard(page) == ["k: 3. Height: 30."]

    page.get_by_text("Go to two.").click()
    assert heard(page) == ["k: 2. Height: 20."]

    # A thumb of a range can be placed without dragging.
    track = widget.locator(".thumbs")
    track.click(position={"x": track.bounding_box()["width"] - 3, "y": 10})
    expect(widget.locator(".thumbs input").last).to_have_value("2")


def test_the_plotted_numbers_are_a_table_and_a_csv_file(handout, visit):
    reader = visit(handout, allowed=["blob:"])
    page, figure = reader.page, reader.figure("plots")
    assert page.locator("#closed .data").count() == 0
    figure.get_by_text("Plotted numbers").click()
    cells = figure.locator(".data :is(th, td)")
    rest = ['a,"b"', "2", "−0.1", "-é<i>", "3", ""]
    expect(cells).to_have_text(["name", "x", "=y", "=1+1", "1", "0.333333", *rest])

    move(figure, "k", 1)
    figure.get_by_role("checkbox").check()
    with page.expect_download() as download:
        figure.get_by_text("Download as CSV").click()
    assert download.value.suggested_filename == "plots.csv"
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert [row[0] for row in rows[::3]] == ["Series", "Thirds", "Thirds: rough"]
    assert [row[1:] for row in rows] == [
        ["name", "x", "'=y"],
        ["'=1+1", "1", "0.666667"],
        ['a,"b"', "2", "-0.1"],
        ["'-é<i>", "3", ""],
        # 8 bits over these ranges are good for the tens and the hundredths.
        ["", "0", "0"],
        ["", "0", "0.12"],
        ["", "2.6e+2", "1"],
    ]


def test_a_figure_says_that_it_moves_only_where_scripts_are_blocked(handout, visit):
    host = handout.with_name("host.html")
    host.write_text('<iframe sandbox src="a.html"></iframe><iframe src="a.html"></iframe>')
    reader = visit(host, allowed=[handout])
    blocked, running = reader.page.frames[1:]
    notice = blocked.locator("#plots .unmoved")
    expect(notice).to_contain_text("download this file and open it in a browser")
    expect(notice.get_by_role("link")).to_have_attribute("href", "https://a.example/a.html#plots")
    expect(blocked.locator("#plots .data")).to_be_hidden()
    expect(running.locator("#plots .unmoved")).to_be_hidden()
    reader.page.emulate_media(media="print")
    expect(notice).to_be_hidden()
    reader.errors[:] = [one for one in reader.errors if "Blocked script execution" not in one]
