"""Finding charts in an output, in each form that their libraries' renderers have stored."""

import html
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from cutline.charts import bokeh, plotly, vega
from cutline.charts.model import Kind, Spec, mappings_in

#: The media types that hold a specification as it is.
AS_JSON = re.compile(r"application/vnd\.(?:plotly|vega|vegalite)\.v\d+[+.]json")

_PLOTLY = re.compile(r"""Plotly\.(?:newPlot|plot|react)\(\s*["'][^"'\n]*["']\s*,\s*(?=[\[{])""")
_FRAMES = re.compile(r"""Plotly\.addFrames\(\s*["'][^"'\n]*["']\s*,\s*(?=\[)""")
_VEGA = re.compile(r"""(?:\b(?:var|const|let) (?:vl)?[sS]pec\w* = |\}\)\()\s*(?=\{\s*")""")
_VEGA_OPTIONS = re.compile(r"\b(?:var|const) (?:embedOpt|embed_opt|opt) = (?=\{)")
_BOKEH = re.compile(r"\bdocs_json = (?:(?=\{)|'([^'\n]*)')")
_BOKEH_PAGE = re.compile(r'\s*(?=\{\s*"[\w-]+":\s*\{.*"roots")', re.DOTALL)
# The libraries themselves, and what fetches them or tidies up after them.
_LIBRARY = re.compile(r"plotly\.js v\d|vega-embed\.js bundle|BEGIN bokeh[\w-]*(?:\.min)?\.js")
_LOADER = re.compile(
    r"window\.PlotlyConfig|window\._?Plotly\b|cdn\.plot\.ly|plotly(?:\.min)?\.js|[mM]ath[jJ]ax"
    r"|_bokeh_onload_callbacks|Bokeh\.set_log_level|cdn\.(?:bokeh|pydata)\.org|\bPyViz\b"
    r"|require(?:\.min)?\.js|npm/+vega|\bdocs_json = document\."
)

_PREPARE: dict[Kind, Callable[[dict[str, Any]], Spec]] = {
    "plotly": plotly.prepared,
    "vega": vega.prepared,
    "bokeh": bokeh.prepared,
}
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)  # a browser's JSON has no NaN

Found = tuple[Kind, Any]


class Damaged(Exception):
    pass


def in_json(media_type: str, stored: object) -> Found:
    return "plotly" if "plotly" in media_type else "vega", stored


def in_script(script: str) -> list[Found]:
    if _LIBRARY.search(script, 0, 2000):
        return []
    return [*_plotly(script), *_vega(script), *_bokeh(script)]


def is_loader(script: str) -> bool:
    """Whether a script that holds no chart, or its URL, is only there for a library's sake."""
    if _LIBRARY.search(script, 0, 2000):
        return True
    return bool(_LOADER.search(script)) and not re.search(r"Plotly\.(?:newP|p)lot\(", script)


def prepared(found: Found, redacted: Callable[[str], str] = str) -> Spec:
    """Raises `Damaged` or `Unsupported`. Each of the chart's texts goes through `redacted`."""
    kind, stored = found
    try:
        text = stored if isinstance(stored, str) else json.dumps(stored)
        copy = _DECODER.decode(text)
        for mapping in mappings_in(copy) if redacted(text) != text else ():
            mapping |= {k: _texts(v, redacted) for k, v in mapping.items() if k != "bdata"}
        return _PREPARE[kind](copy)
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise Damaged from error


def _texts(value: object, change: Callable[[str], str]) -> object:
    if isinstance(value, list):
        return [_texts(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def _arguments(script: str, at: int) -> list[Any]:
    """The values in JSON that stand there, with commas between them."""
    values: list[Any] = []
    with suppress(ValueError, RecursionError):
        while True:
            value, at = _DECODER.raw_decode(script, at)
            values.append(value)
            if not (comma := re.compile(r"\s*,\s*").match(script, at)):
                break
            at = comma.end()
    return values


def _plotly(script: str) -> Iterator[Found]:
    for call in _PLOTLY.finditer(script):
        if not (values := _arguments(script, call.end())):
            continue
        figure = values[0]
        if isinstance(figure, list):
            figure = dict(zip(("data", "layout", "config"), values, strict=False))
        if frames := _FRAMES.search(script, call.end()):
            figure["frames"] = next(iter(_arguments(script, frames.end())), [])
        yield "plotly", figure


def _vega(script: str) -> Iterator[Found]:
    for start in _VEGA.finditer(script) if "vega" in script else ():
        if values := _arguments(script, start.end()):
            if named := _VEGA_OPTIONS.search(script):
                values += _arguments(script, named.end())
            if len(values) > 1:
                values[0].setdefault("usermeta", {"embedOptions": values[1]})
            yield "vega", values[0]


def _bokeh(script: str) -> Iterator[Found]:
    """A notebook and `components` write the documents in the script, and a page beside it."""
    if start := _BOKEH.search(script):
        quoted = start[1] and html.unescape(start[1].replace("\\\\", "\\"))
        values = _arguments(quoted, 0) if quoted else _arguments(script, start.end())
    elif start := _BOKEH_PAGE.match(script):
        values = _arguments(html.unescape(script), start.end())
    else:
        return
    for documents in values[:1]:
        yield from (("bokeh", one) for one in documents.values() if isinstance(one, dict))
