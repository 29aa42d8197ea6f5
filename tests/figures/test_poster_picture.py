import io
import subprocess
import sys
from functools import partial
from xml.etree import ElementTree

import numpy as np
import pytest
from bokeh.plotting import figure
from PIL import Image

from cutline.figures.bokeh.poster import picture, pin_frames, swatch
from cutline.figures.bokeh.poster.frame import Notes
from cutline.figures.bokeh.poster.layouts import draw
from cutline.figures.compiled import Panel
from cutline.figures.panels import DrawnPanel
from cutline.figures.picture_files import titled, to_png

SVG = "{http://www.w3.org/2000/svg}"


def panel(width=300, **options):
    plot = figure(height=100, x_range=(0, 1), y_range=(0, 1), toolbar_location=None, **options)
    plot.axis.visible = False
    plot.line([0.5, 0.5], [-5, 5], color="red", line_width=4)
    pin_frames([plot], {})
    return DrawnPanel(
        Panel("bokeh", "", width, 100, True), partial(draw, plot, fluid=False, notes=Notes())
    )


def pixels(svg):
    return np.array(Image.open(io.BytesIO(to_png(svg))).convert("RGB"))


def test_posters_flow_into_rows_and_grow_by_their_widths():
    document = ElementTree.fromstring(
        titled(picture([panel(100), panel(300), panel(400)], []), "a <\nb\0")
    )
    sizes = [svg.get("width") for svg in document.iter(f"{SVG}svg") if svg.get("height") == "100"]
    assert sizes == ["187", "561", "760"]
    assert (document.get("width"), document.get("height")) == ("760", "212")
    assert document.findtext(f"{SVG}title") == "a < b"


def test_a_long_key_wraps():
    key = [(f"<entry> number {i}", swatch([figure().line([], [])])) for i in range(12)]
    texts = list(ElementTree.fromstring(picture([panel()], key, "")).iter(f"{SVG}text"))
    assert [text.text for text in texts] == [label for label, _ in key]
    assert len({text.get("y") for text in texts}) == 3


def test_a_png_is_twice_the_size_with_strokes_unstretched_and_clipped_to_the_frame():
    image = pixels(picture([panel()], [], ""))
    red = (image == (255, 0, 0)).all(axis=2)
    assert image.shape == (200, 1520, 3)
    assert (red[100].sum(), red[:, 760].sum()) == (8, 180)


def test_chinese_labels_are_lettered():
    try:
        first, second = (pixels(picture([panel(title=t)], [], "")) for t in ("召回", "精确"))
    except ValueError:
        pytest.skip("no Chinese font is installed")
    assert (first != second).any()  # Missing characters would be the same two boxes.


def test_a_character_in_no_font_is_an_error():
    with pytest.raises(ValueError, match="no installed font has the characters '𘴀'"):
        to_png(picture([panel(title="Tangut 𘴀")], []))


def test_a_png_needs_resvg(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ImportError):
        to_png("<svg/>")


def test_writing_a_png_does_not_import_bokeh():
    code = "import sys, cutline.figures.picture_files; sys.exit('bokeh' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
