"""HTML that was written for Jupyter's page, made fit for ours."""

import re

from cutline.notes.inline.raw_html import COMMENT, TAG
from cutline.notes.slots import ID_PREFIX

_SCRIPT = re.compile(r"<script\b.*?(?:</script\s*>|\Z)", re.DOTALL | re.IGNORECASE)
# Plotly, Bokeh and Altair fetch their libraries, or count on an earlier output to have done so.
_FETCHES = re.compile(
    r"""\A<script[^>]*\ssrc\s*=\s*["']?(?:https?:)?//|["'`](?:https?:)?//[^"'`\s]*(?:\.m?js\b|/npm/)"""
    r"|\brequire(?:js)?\s*[(.]|\bPlotly\.|\bBokeh\b|\bvegaEmbed\b",
    re.IGNORECASE,
)
_DATA_FRAME = re.compile(
    r'<table\b[^>]*\bclass="dataframe\b[^>]*>(.*?)</table>\s*(<p>[^<]*</p>)?', re.DOTALL
)
_UNPARSED = re.compile(
    rf"{COMMENT.pattern}|(`+).*?\1|<(script|style|textarea)\b.*?</\2", re.DOTALL | re.IGNORECASE
)
_CODE = re.compile(r"<(script|style)\b.*?</\1", re.DOTALL | re.IGNORECASE)
_DOLLAR = re.compile(rf"{_CODE.pattern}|<[^<>]*+>|\$", re.DOTALL | re.IGNORECASE)
# As libraries make them up. A plain word in a script may be anything.
_ID = re.compile(r"""\sid=["'](?=[\w-]*\d|T_)([\w-]+)""")
_MENTION = re.compile(r"""(?<=#)[\w-]++|(?<=["'])[\w-]++(?=["'])""")
_ICON_FONT = re.compile(r"<link\b[^<>]*font-awesome[^<>]*>")
_EMPTY_FORMULA = re.compile(r"(?<![^|\n]) *\$ +\$(?= *\|)")
#: Elements that would take in the rest of the page if a cell left them open.
_LASTING = {"div", "center", "font", "span", "b", "i", "strong", "em", "small", "table", "details"}


def needs_script_from_elsewhere(html: str) -> bool:
    return any(_FETCHES.search(script) for script in _SCRIPT.findall(html))


def data_frame(html: str) -> str:
    """The table of pandas or Polars without its styles, nor Colab's buttons; else ""."""
    if 'class="dataframe' not in html:
        return ""
    html = _SCRIPT.sub("", html)
    tables = _DATA_FRAME.findall(html)
    if len(tables) != 1 or html.count("<table") > 1 or re.search(r"<(?:img|a|h\d)\b", html):
        return ""
    rows, size = tables[0]
    rows = re.sub(r">\s+<", "><", rows.strip()).replace(' style="text-align: right;"', "")
    if not size and (shape := re.search(r"<small>([^<]*)</small>", html)):
        size = f"<p>{shape[1]}</p>"
    return f'<div class="scroll" tabindex="0"><table class="dataframe">{rows}</table></div>{size}'


def closing_tags(source: str) -> str:
    """What closes the elements that `source` leaves open, as the end of a cell does in Jupyter."""
    opened: list[str] = []
    for tag in TAG.finditer(_UNPARSED.sub("", source)) if "<" in source else ():
        name = (tag[1] or tag[3]).lower()
        if tag[1] and name in _LASTING:
            opened.insert(0, name)
        elif name in opened:
            opened.remove(name)
    return "".join(f"</{name}>" for name in opened)


def without_icon_font(html: str) -> str:
    """matplotlib's player fetches a font for its buttons. The theme has signs for them."""
    return _ICON_FONT.sub("", html) if 'class="anim-buttons"' in html else html


def with_own_ids(html: str) -> str:
    """Where notes share a document their ids get a prefix, which styles and scripts need too."""
    ids = set(_ID.findall(_CODE.sub("", html)))

    def prefixed(name: re.Match[str]) -> str:
        return ID_PREFIX + name[0] if name[0] in ids else name[0]

    return _CODE.sub(lambda code: _MENTION.sub(prefixed, code[0]), html) if ids else html


def without_math(html: str) -> str:
    """With entities for the dollars in its text, but for those of scripts, styles and tags."""
    return _DOLLAR.sub(lambda found: "&#36;" if found[0] == "$" else found[0], html)


def with_blank_cells(markdown: str) -> str:
    """In Jupyter an empty formula, `$ $`, keeps a table's cell blank."""
    return _EMPTY_FORMULA.sub("&nbsp;", markdown)
