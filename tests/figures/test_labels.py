"""TeX in labels, and the values that a link in the prose may name."""

from types import SimpleNamespace

import numpy as np
import pytest
from bokeh import models

from cutline import Figure, FigureError, PlainText
from cutline.figures.labels import as_label, pieces
from cutline.figures.setting import positions_for


@pytest.mark.parametrize(
    ("label", "formulas"),
    [
        ("Sample size $n$", ["n"]),
        (r"$\mu$ and $\sigma^2$", [r"\mu", r"\sigma^2"]),
        ("速率$λ$的值", ["λ"]),
        ("on $[0, 1)$", ["[0, 1)"]),
        ("Cost ($) at time $t$", ["t"]),
        (r"\$5 for $\$x$", [r"\$x"]),
        ("US$/CA$", []),
        ("Cost ($) per unit ($)", []),
        ("from $5 to $10", []),
        ("$5-$10", []),
        ("$ x$, $x $", []),
        (r"$\nosuch$", []),
        ("$$x$$", []),
        (PlainText("$x$"), []),
        (models.PlainText("$x$"), []),
    ],
)
def test_what_is_tex(label, formulas):
    assert [piece.text for piece in pieces(label) if piece.math] == formulas
    if not formulas:
        assert as_label(as_label(label)) == getattr(label, "text", label)


def test_the_text_round_a_formula_stays_text():
    label = as_label("<b> & $a<b$")
    assert label == "<b> & a<b"
    assert label.html.startswith("&lt;b&gt; &amp; <math")
    assert "<b" not in label.html


@pytest.fixture(scope="module")
def figure():
    fig = Figure()
    fig.slider("w", np.linspace(-0.3, 0.3, 7))
    fig.slider("third", [1 / 3, 2 / 3, np.inf])
    fig.slider("rate", [0.1, 0.25], format=".0%")
    fig.slider("tiny", [1e-30, 1e-20, 1])
    model = fig.choice("model", {"C++": "Fast", "a b": "Slow"})
    fig.slider("cut", {"C++": [1, 2], "a b": [2, 3, 4]}.get, by=model)
    fig.choice("law", [np.sin, np.cos])
    fig.toggle("shown")
    fig.button("seed", [7, 9])
    return SimpleNamespace(controls=[control.view() for control in fig.parts.controls.values()])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("w=0&seed=9", {"w": 3, "seed": 1}),
        ("w=-0.1", {"w": 2}),
        ("w=−0.1", {"w": 2}),
        ("third=0.667", {"third": 1}),
        ("third=inf", {"third": 2}),
        ("rate=25%", {"rate": 1}),
        ("tiny=1e-20", {"tiny": 1}),
        ("model=C++", {"model": 0}),
        ("model=Slow", {"model": 1}),
        ("cut=2", {"model": 0, "cut": 1}),
        ("cut=2&model=a%20b", {"model": 1, "cut": 0}),
        ("law=cos", {"law": 1}),
        ("shown=true", {"shown": 1}),
        ("shown=Off", {"shown": 0}),
        ("shown=1", {"shown": 1}),
        ("w=0.14", "no value '0.14' | the nearest are 0.1 and 0.2"),
        ("third=0.3", "no value '0.3'"),
        ("tiny=1e-13", "no value '1e-13'"),
        ("w=nan", "no value 'nan'"),
        ("cut=4", "no value '4'"),
        ("seed=1", "no value '1'"),
        ("model=C+", "did you mean 'C++'?"),
        ("shown=", "does not set a control"),
        ("shwon=1", "no control 'shwon' | did you mean 'shown'?"),
        ("w", "'w' does not set a control"),
        ("w=0&w=0.1", "sets 'w' twice"),
    ],
)
def test_a_link_names_values_that_the_figure_has(figure, query, expected):
    if isinstance(expected, dict):
        assert positions_for(figure, query) == expected
    else:
        with pytest.raises(FigureError) as caught:
            positions_for(figure, query)
        assert expected in f"{caught.value} | {caught.value.hint}"
