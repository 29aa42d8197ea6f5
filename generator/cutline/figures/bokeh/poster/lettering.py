"""Measuring and placing text in a font that is not known until the page is read."""

import functools
import math
import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from cutline.figures.bokeh import formulas
from cutline.figures.bokeh.poster import styles, svg
from cutline.figures.bokeh.poster.styles import Look
from cutline.figures.bokeh.specs import is_a

# Advances in ems, in the widest of the common system fonts.
_ADVANCES = {
    character: advance
    for characters, advance in {
        "ijl'": 0.28,
        " .,:;/\\|IJf": 0.325,
        "()[]!-rt": 0.395,
        "cszk?*_L": 0.54,
        "aeovxyFPTY": 0.605,
        "ABCKRVXZ": 0.685,
        "DGHNOQU&": 0.765,
        "w+=<>−×~#M": 0.84,
        "mW%@—": 0.97,
    }.items()
    for character in characters
}
_ASCENT, _DESCENT, _CAP = 0.93, 0.24, 0.73
#: The tallest line that a system font may ask for, in ems.
_TALLEST = 1.45
_PIXELS = {"px": 1, "pt": 4 / 3, "em": 13, "rem": 16, "%": 0.13}
_TEX = re.compile(r"\$\$.*\$\$|\\\[.*\\\]|\\\(.*\\\)", re.DOTALL)
ALIGN = {"left": 0.0, "center": 0.5, "right": 1.0}


@dataclass(frozen=True)
class Words:
    """Text to set. A `numeric` line is only as tall as a capital, as in BokehJS."""

    text: str
    power: str = ""
    numeric: bool = False
    tex: bool = False


def words(value: Any, *, parse: bool = True) -> Words:
    """From a string or a Bokeh text model. Text from data is not to be parsed for TeX."""
    text = "" if value is None else str(getattr(value, "text", value))
    tex = is_a(value, "MathText") or (parse and isinstance(value, str) and bool(_TEX.search(text)))
    return Words(text, numeric=set(text) <= set("0123456789,.+-−e"), tex=tex)


def font_size(look: Look) -> float:
    found = re.fullmatch(r"\s*([\d.]+)\s*(\S*)\s*", str(look.get("text_font_size")))
    return float(found[1]) * _PIXELS.get(found[2], 1) if found else 13.0


def font(look: Look) -> dict[str, Any]:
    """The attributes of text; empty if it would not show."""
    style = styles.ink("fill", look.get("text_color"), look.get("text_alpha"))
    outline = styles.ink("stroke", look.get("text_outline_color"), look.get("text_alpha"))
    if not (style or outline):
        return {}
    family, face = str(look["text_font"]), look["text_font_style"]
    if not family.endswith(("serif", "monospace")):
        family += ", sans-serif"
    style |= {"font-family": family, "font-size": font_size(look)}
    if outline:
        style |= outline | {"stroke-width": look.get("text_outline_width", 1)}
    if "bold" in face:
        style["font-weight"] = "bold"
    if "italic" in face:
        style["font-style"] = "italic"
    return style


@functools.lru_cache(maxsize=4096)
def advance(text: str) -> float:
    """The width of a line in ems."""
    return sum(_advance(character) for character in text if not unicodedata.combining(character))


def _advance(character: str) -> float:
    if formula := formulas.of(character):
        return formula.width
    wide = unicodedata.east_asian_width(character) in "WF"
    return 1.0 if wide else _ADVANCES.get(character, 0.636)


def _line_metrics(said: Words, look: Look) -> tuple[float, float, float]:
    """A line's ascent and height, and the distance between lines."""
    em = font_size(look)
    ascent, descent = round(_ASCENT * em), round(_DESCENT * em)
    pitch = (ascent + descent) * look.get("text_line_height", 1.2)
    if said.power:
        return 1.26 * em, 1.26 * em, pitch
    if said.numeric:
        return round(_CAP * em), round(_CAP * em), pitch
    return ascent, ascent + descent, pitch


def size(said: Words, look: Look, *, roomy: bool = False) -> tuple[float, float]:
    """The likely width and height, or if `roomy` the most that any system font should need."""
    if not said.text:
        return 0, 0
    lines, em, family = said.text.split("\n"), font_size(look), str(look["text_font"]).lower()
    width = (max(map(advance, lines)) + 0.7 * advance(said.power)) * em
    width *= 1.13 if "bold" in look["text_font_style"] else 1
    if "mono" in family or "courier" in family:
        width = max(width, 0.602 * em * max(map(len, lines)))
    elif not roomy and family.startswith(("helvetica", "arial", "times")):
        width *= 0.875
    _, height, pitch = _line_metrics(said, look)
    height += pitch * (len(lines) - 1)
    if not roomy:
        return width, height
    if said.tex:
        return width, 2.5 * em
    tallest = max((f.height for f in map(formulas.of, said.text) if f), default=0)
    height += max(tallest - _TALLEST, 0) * em
    return width * 1.03, height + 1 if said.numeric else height * _TALLEST / (_ASCENT + _DESCENT)


def turned(extent: tuple[float, float], angle: float) -> tuple[float, float]:
    """The width and height of the upright box round a rotated one."""
    cos, sin = abs(math.cos(angle)), abs(math.sin(angle))
    return extent[0] * cos + extent[1] * sin, extent[0] * sin + extent[1] * cos


def write(
    said: Words,
    look: Look,
    place: tuple[float, float, float],
    anchor: tuple[float, float],
    angle: float = 0,
    align: float | None = None,
) -> str:
    """Text whose `anchor` is at `place`, which is (x, pixels to its right, y).

    The angle is clockwise, in radians. The caller supplies `font(look)` on an ancestor.
    """
    x, dx, y = place
    if angle:
        upright = write(said, look, (0, 0, 0), anchor, align=align)
        turn = f"translate({svg.num(dx)} {svg.num(y)}) rotate({svg.num(math.degrees(angle))})"
        return svg.at(x, 0, svg.group({"transform": turn}, upright))
    lines = said.text.split("\n")
    width, height = size(said, look)
    ascent, _, pitch = _line_metrics(said, look)
    if align is None or len(lines) == 1:
        align = round(anchor[0] * 2) / 2
    dx += (align - anchor[0]) * width
    shared = {
        "x": svg.percent(x) if x else dx,
        "transform": f"translate({svg.num(dx)})" if x and dx else None,
        "text-anchor": {0.5: "middle", 1.0: "end"}.get(align),
    }
    em = font_size(look)
    raised = {"dy": -0.55 * em, "font-size": 0.7 * em}
    power = svg.tag("tspan", raised, svg.escape(said.power)) if said.power else ""
    baseline = y - anchor[1] * height + ascent
    return "".join(
        _with_formulas(text, look, (x, dx, baseline + i * pitch), align)
        if any(map(formulas.of, text))
        else svg.tag("text", {**shared, "y": baseline + i * pitch}, svg.escape(text) + power)
        for i, text in enumerate(lines)
        if text
    )


def _with_formulas(line: str, look: Look, place: tuple[float, float, float], align: float) -> str:
    """The width of text is a guess, so each run of it is set against the formula beside it."""
    x, dx, y = place
    em = font_size(look)
    runs = [run for run in formulas.CHARACTER.split(line) if run]
    widths = [
        f.width * em if (f := formulas.of(run)) else size(Words(run), look)[0] for run in runs
    ]
    left, parts = dx - align * sum(widths), []
    for number, (run, width) in enumerate(zip(runs, widths, strict=True)):
        if formula := formulas.of(run):
            scale = svg.num(em / formulas.EM, 4)
            moved = f"translate({svg.num(left)}) scale({scale} -{scale})"
            shape = {"d": formulas.path(formula), "transform": moved, "aria-label": formula.text}
            parts.append(svg.tag("path", {**shape, "stroke": "none"}))
        else:
            anchor = "end" if number == 0 else "start" if number == len(runs) - 1 else "middle"
            start = left + width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
            parts.append(svg.tag("text", {"x": start, "text-anchor": anchor}, svg.escape(run)))
        left += width
    return svg.at(x, y, "".join(parts))


def tex_warning(said: Words) -> str:
    return f"The poster shows the TeX label {said.text!r} as its source text"
