"""A chart as a picture, where its library can make one with no browser. Nothing is fetched."""

import json
import re
from typing import Any

from cutline.charts.model import Poster
from cutline.charts.vega import without_data

#: Past this, a picture with a mark for each row is smaller as pixels.
_LONGEST_SVG = 150_000


def of_vega(stored: str) -> Poster:
    """One that loads its data is drawn empty, only to learn its size."""
    import vl_convert

    chart = json.loads(stored)
    spec, options = chart["spec"], chart["options"]
    is_empty = without_data(spec)
    given: dict[str, Any] = {"allowed_base_urls": []}
    for name, key in (
        ("format_locale", "formatLocale"),
        ("time_format_locale", "timeFormatLocale"),
    ):
        given[name] = options.get(key)
    try:
        if options["mode"] == "vega":
            svg = vl_convert.vega_to_svg(spec, **given)
        else:
            svg = vl_convert.vegalite_to_svg(spec, theme=options.get("theme"), **given)
    except ValueError as error:
        return Poster(fault="" if is_empty else [*str(error).splitlines(), ""][1] or str(error))
    width, height = size_of(svg)
    if is_empty or "<image" in svg:
        return Poster(width=width, height=height)
    if len(svg) > _LONGEST_SVG:
        return Poster(vl_convert.svg_to_png(svg, scale=2), ".png", width, height)
    return Poster(svg.encode(errors="replace"), ".svg", width, height)


def size_of(svg: str) -> tuple[int, int]:
    size = re.search(r'viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"', svg)
    return (round(float(size[1])), round(float(size[2]))) if size else (0, 0)
