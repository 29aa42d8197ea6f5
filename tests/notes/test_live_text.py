r"""What search and descriptions have of a formula with `\live`."""

import pytest

from support import Folder, block, figure_file

V = r"\live{f.v}"
TEXTS = {
    rf"r = \frac{{a}}{{a + b}} = \frac{{{V}}}{{{V} + {V}}} = {V}": "r=a/(a+b)",
    rf"\frac{{{V}}}{{{V} + {V}}}": "…",
    rf"p = \sigma({V} x_1 + {V})": "p=…",
    rf"a = {V} = b": "a=b",
    rf"a \le {V} = b": "a≤…=b",  # "a=b" would be false
    rf"a = b = {V}, \quad c = {V}": "a=b, c=…",
    rf"\begin{{align}} a &= b = {V} \\ c &= d \end{{align}}": "a =b(1); c =d(2)",
}


@pytest.fixture(scope="module")
def index(tmp_path_factory, scheduler):
    folder = Folder(tmp_path_factory.mktemp("live"), scheduler)
    formulas = "".join(f"From\n\n$${tex}$$\n\nto\n\n" for tex in TEXTS)
    figure = figure_file('fig.readouts()(lambda: {"v": 1})')
    assert folder.build({"f.py": figure, "a.md": block("f.py", id="f") + formulas}) == []
    return next(folder.site.rglob("search-index*")).read_text("utf-8")


@pytest.mark.parametrize("text", TEXTS.values())
def test_a_side_with_a_readout_is_left_out(index, text):
    assert f"From {text} to" in index
