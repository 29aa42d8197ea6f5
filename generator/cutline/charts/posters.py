"""A chart as a picture, where its library can make one with no browser. Nothing is fetched."""

import json
import re
from contextlib import suppress
from typing import Any

from cutline.charts import dummy_data
from cutline.charts.model import Poster

#: Past this, a picture with a mark for each row is smaller as pixels.
_LONGEST_SVG = 150_000


def of_vega(stored: str) -> Poster:
    """One that loads its data is drawn with dummy rows, only to estimate its size."""
    if dummy_data.loads_data(json.loads(stored)["spec"]):
        return _estimate(stored)
    import vl_convert

    try:
        svg = _svg(**json.loads(stored))
    except ValueError as error:
        return Poster(fault=[*str(error).splitlines(), ""][1] or str(error))
    measured = _measured(svg)
    if "<image" in svg:
        return measured
    if len(svg) > _LONGEST_SVG:
        return measured._replace(data=vl_convert.svg_to_png(svg, scale=2), suffix=".png")
    return measured._replace(data=svg.encode(errors="replace"), suffix=".svg")


def _estimate(stored: str) -> Poster:
    for has_rows in (True, False):
        chart = json.loads(stored)
        dummy_data.fill(chart["spec"], has_rows and chart["options"]["mode"] != "vega")
        with suppress(ValueError):
            return _measured(_svg(**chart))._replace(is_estimate=True)
    return Poster(is_estimate=True)


def _svg(spec: dict[str, Any], options: dict[str, Any]) -> str:
    import vl_convert

    given: dict[str, Any] = {
        "allowed_base_urls": [],
        "format_locale": options.get("formatLocale"),
        "time_format_locale": options.get("timeFormatLocale"),
    }
    if options["mode"] == "vega":
        return vl_convert.vega_to_svg(spec, **given)
    return vl_convert.vegalite_to_svg(spec, theme=options.get("theme"), **given)


def _measured(svg: str) -> Poster:
    width, height = size_of(svg)
    return Poster(width=width, height=height, has_text="<text" in svg)


def size_of(svg: str) -> tuple[int, int]:
    size = re.search(r'viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"', svg)
    return (round(float(size[1])), round(float(size[2]))) if size else (0, 0)
