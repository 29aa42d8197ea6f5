"""The libraries that a page may need, from the installed packages.

A slot or a compiled figure asks for them by name. A site has one file of each, and a single file
holds each once.
"""

import base64
import zlib
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from cutline.charts.bokeh import bundle_path
from cutline.charts.model import package_folder
from cutline.content.pages import Page
from cutline.jobs.cache import Cache
from cutline.notes.cells.slots import Chart
from cutline.notes.model import FigureRequest
from cutline.notes.quizzes.model import SCRIPT
from cutline.notes.slots import Slot

_VEGA_NOTICE = "/*! Vega, Vega-Lite, Vega-Embed. University of Washington. BSD-3-Clause */"


def _bokeh(name: str, cache: Cache) -> bytes:
    return bundle_path(name).read_bytes()


def _plotly(cache: Cache) -> bytes:
    folder = package_folder("plotly")
    assert folder
    return (folder / "package_data" / "plotly.min.js").read_bytes()


def _vega(cache: Cache) -> bytes:
    return cache.remember(Cache.key("vega"), _bundled_vega)


def _bundled_vega() -> bytes:
    import vl_convert

    # It is written as a module, whose names would otherwise become the page's.
    bundle = vl_convert.javascript_bundle(None)  # type: ignore[arg-type]
    return f'{_VEGA_NOTICE}\n(() => {{"use strict";{bundle}\n}})();\n'.encode()


_BOKEH = ("bokeh", "bokeh-gl", "bokeh-widgets", "bokeh-tables", "bokeh-mathjax")
#: Each gives its script.
LIBRARIES: dict[str, Callable[[Cache], bytes]] = {
    **{name: partial(_bokeh, name) for name in _BOKEH},
    "plotly": _plotly,
    "vega": _vega,
}


class Needs(NamedTuple):
    """The scripts of one document."""

    libraries: list[str]
    has_figures: bool
    has_charts: bool
    has_quizzes: bool


def needs(shown: Iterable[tuple[Page, Iterable[Slot]]], on_paper: bool = False) -> Needs:
    """Of these slots of these pages. On paper a figure is its poster, but for its charts."""
    names: set[str] = set()
    has_figures = has_charts = False
    for page, slots in shown:
        for slot in slots:
            names.update(slot.libraries)
            has_charts |= isinstance(slot, Chart)
            if isinstance(slot, FigureRequest) and (figure := page.compiled(slot)):
                charts = {*figure.bundles} - {*_BOKEH}
                names.update(charts if on_paper else figure.bundles)
                has_figures, has_charts = not on_paper, has_charts or bool(charts)
    return Needs(
        [name for name in LIBRARIES if name in names], has_figures, has_charts, SCRIPT in names
    )


def needs_of_pages(pages: Iterable[Page | None], on_paper: bool = False) -> Needs:
    return needs(((page, page.note.slots.values()) for page in pages if page), on_paper)


def file_name(name: str) -> str:
    return f"{name}.min.js"


def compressed(name: str, cache: Cache) -> str:
    """As a single-file page carries it: deflated, in base64."""
    return cache.remember(
        Cache.key("bundle", name),
        lambda: base64.b64encode(zlib.compress(LIBRARIES[name](cache), 9)).decode(),
    )
