"""Bokeh's visual properties as SVG presentation attributes."""

import functools
import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from cutline.figures.bokeh import specs
from cutline.figures.bokeh.poster.svg import num

#: A model's line, fill, hatch and text properties for one row, without their prefix.
Look = Mapping[str, Any]

DEFAULTS = {"fill": "none", "stroke-linejoin": "bevel"}

# As BokehJS reads the names. For a single line, Python has already put other numbers in place.
_DASHES = {
    "solid": [],
    "dashed": [3, 2],
    "dotted": [2, 1],
    "dotdash": [2, 4, 6, 4],
    "dashdot": [6, 4, 2, 4],
}
_COLOUR = re.compile(r"#[0-9a-f]{3,8}|[a-z]+|(rgb|hsl)a?\([-\d\s.,%/]*\)", re.IGNORECASE)


@functools.cache
def _visual_names(kind: Any, prefix: str) -> tuple[str, ...]:
    starts = tuple(f"{prefix}{family}_" for family in ("line", "fill", "hatch", "text"))
    names = specs.model_class(kind).properties()
    return tuple(sorted(name for name in names if name.startswith(starts)))


def looks(model: Any, data: specs.Data, rows: Iterable[int], prefix: str = "") -> list[Look]:
    kind: Any = type(model)
    names = _visual_names(kind, prefix)
    columns = {n: specs.evaluate(model, n, data) for n in names if specs.varies(model, n)}
    fixed = {n.removeprefix(prefix): specs.constant(model, n) for n in names if n not in columns}
    if not columns:
        return [fixed for _ in rows]
    return [
        fixed | {n.removeprefix(prefix): c[row] for n, c in columns.items() if row < len(c)}
        for row in rows
    ]


def look_of(model: Any, prefix: str = "") -> Look:
    known: dict[str, Look] = getattr(model, "looks", {})  # a `Reading` keeps them
    if prefix not in known:
        names = _visual_names(model.__class__, prefix)
        known[prefix] = {name.removeprefix(prefix): specs.constant(model, name) for name in names}
    return known[prefix]


def colour(value: Any) -> str | None:
    """A CSS colour, spelt as the model spells it so that the dark theme can match it."""
    if isinstance(value, str):
        return str(value) if _COLOUR.fullmatch(value) else None
    if isinstance(value, int | np.integer):
        return f"#{int(value):08x}"
    if isinstance(value, tuple | list | np.ndarray):
        red, green, blue, *rest = value
        alpha = (rest[0] / 255 if isinstance(rest[0], np.uint8) else rest[0]) if rest else 1
        return f"rgba({int(red)},{int(green)},{int(blue)},{num(alpha)})"
    return value.to_css() if hasattr(value, "to_css") else None


def ink(role: str, value: Any, alpha: Any) -> dict[str, Any]:
    """The colour and opacity of a "fill" or "stroke"; empty if it would not show."""
    css = colour(value)
    if css is None or alpha is None or not alpha > 0:
        return {}
    return {role: css} | ({f"{role}-opacity": num(alpha, 3)} if alpha < 1 else {})


def fill(look: Look) -> dict[str, Any]:
    return ink("fill", look.get("fill_color"), look.get("fill_alpha"))


def stroke(look: Look) -> dict[str, Any]:
    style = ink("stroke", look.get("line_color"), look.get("line_alpha"))
    width = look.get("line_width") or 0
    if not style or not width > 0:
        return {}
    dash = look.get("line_dash", [])
    if isinstance(dash, str):
        dash = _DASHES.get(dash, dash.split())
    for name, value, usual in (
        ("width", num(width), "1"),
        ("dasharray", " ".join(num(float(part)) for part in dash), ""),
        ("dashoffset", look.get("line_dash_offset", 0), 0),
        ("linecap", look.get("line_cap", "butt"), "butt"),
        ("linejoin", look.get("line_join", "bevel"), "bevel"),
    ):
        if value != usual:
            style[f"stroke-{name}"] = value
    return style


def paints(look: Look) -> dict[str, Any]:
    """Fill and stroke together. They rely on `DEFAULTS` further up the tree."""
    return fill(look) | stroke(look)


def backing(model: Any) -> dict[str, Any]:
    """The background and border of a title, a legend or a colour bar."""
    return fill(look_of(model, "background_")) | stroke(look_of(model, "border_"))
