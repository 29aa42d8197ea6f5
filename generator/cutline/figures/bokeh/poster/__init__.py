"""Posters: vector pictures of Bokeh models, painted without a browser.

A poster's height is fixed and its width is not. So throughout this package an x is a share of the
frame's width, and a y is pixels from the frame's top.

A poster's `<svg data-frame>` is exactly the frame, and paths lie in a nested view 1,000 units wide.
Groups are marked `data-glyph`, `data-annotation`, `data-axis` and `data-name`.

To paint a new glyph, write a function from a `Layer` to markup and list it in its module's
`PAINTERS`. `tests/browser/test_poster_match.py` compares posters with BokehJS.
"""

from cutline.figures.bokeh.poster.borders import pin_frames
from cutline.figures.bokeh.poster.layouts import Poster, draw_for_file, paint
from cutline.figures.bokeh.poster.standalone import picture
from cutline.figures.bokeh.poster.swatches import legend_entries, swatch

__all__ = ["Poster", "draw_for_file", "legend_entries", "paint", "picture", "pin_frames", "swatch"]
