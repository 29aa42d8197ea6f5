"""Raw HTML tags, with their URLs and ids treated like those that Markdown makes."""

import re
from html import unescape

from cutline.notes.barriers import BareImage, BareTable, RawHeading, says_nothing
from cutline.notes.model import Anchor
from cutline.notes.slots import ID_PREFIX, Slot
from cutline.notes.writing import videos
from cutline.notes.writing.builder import NoteBuilder
from cutline.notes.writing.links import url_html
from cutline.notes.writing.markup import attribute

_VALUE = r"""[^\s"'=<>`]++|'[^']*+'|"[^"]*+\""""
_ATTRIBUTE = re.compile(rf"([A-Za-z_:][\w:.\-]*+)(?:\s*+=\s*+({_VALUE}))?")
TAG = re.compile(
    rf"<([A-Za-z][A-Za-z0-9\-]*+)((?:\s++[A-Za-z_:][\w:.\-]*+(?:\s*+=\s*+(?:{_VALUE}))?+)*+)\s*+/?>"
    r"|</([A-Za-z][A-Za-z0-9\-]*+)\s*+>"
)
#: Elements whose content is neither Markdown nor mathematics.
VERBATIM = {"script", "style", "textarea", "pre", "code", "math"}

_ID_LISTS = {"for", "form", "list", "headers", "aria-labelledby", "aria-describedby"}
_CANDIDATE = re.compile(r"([^\s,](?:\S*[^\s,])?)(,|\s[^,]*|$)")
_PAINT = re.compile(r"url\(\s*(?:'|&quot;)?#")
_SPACED = {"br", "td", "th", "mtr", "li", "p", "div"}
COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_EAGER = re.compile(r'\s(?:autoplay|preload|controls)(?:="[^"]*")?(?!\S)', re.IGNORECASE)
_SOURCE = re.compile(r"""\s*<source\b[^<>]*?\ssrc=["']?([^\s"'<>]+)""", re.IGNORECASE)
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_HEADER_OR_END = re.compile(r"<(?:th|(/)?table)\b", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")


def rewrite_tag(builder: NoteBuilder, tag: re.Match[str], line: int) -> str:
    if tag[3]:
        return "</table></div>" if tag[3].lower() == "table" else tag[0]
    element = tag[1].lower()
    given: dict[str, str] = {}

    def rewrite(match: re.Match[str]) -> str:
        name, quoted = match[1].lower(), match[2] or ""
        value = quoted[1:-1] if quoted.startswith(('"', "'")) else quoted
        # Only whole entities: `?a=1&copy=2` is a query.
        given[name] = value = _ENTITY.sub(lambda entity: unescape(entity[0]), value)
        if not value:
            return match[0]
        if element == "a" and name in ("id", "name") and given.get("id") == given.get("name"):
            return f'{name}="{ID_PREFIX}{attribute(value)}"'
        where = line + tag[2].count("\n", 0, match.start()) if multiline else line
        return f'{match[1]}="{_value(builder, element, name, value, where)}"'

    multiline = "\n" in tag[2] and len(tag[2]) < 10_000
    attributes = _ATTRIBUTE.sub(rewrite, tag[2])
    if element == "pre" and "tabindex" not in given:
        attributes += ' tabindex="0"'
    elif element == "details" and "class" not in given:
        attributes += ' class="details"'
    elif element in ("video", "audio") and _plays_remote_file(tag, given):
        attributes = _EAGER.sub("", attributes) + ' controls preload="none"'
    html = f"<{tag[1]}{attributes}{tag.string[tag.end(2) : tag.end()]}"
    if barrier := _barrier(element, given, tag, line):
        html += builder.add(barrier)
    return f'<div class="scroll" tabindex="0">{html}' if element == "table" else html


def _barrier(element: str, given: dict[str, str], tag: re.Match[str], line: int) -> Slot | None:
    """An empty `alt` says that an image only decorates, and a `role` that a table only lays out."""
    if element in _HEADINGS:
        return RawHeading(line, int(element[1]))
    if given.get("role") in ("presentation", "none"):
        return None
    if element == "img" and given.get("alt") != "" and not given.get("aria-label"):
        return BareImage(line) if says_nothing(given.get("alt", "")) else None
    if element == "table" and (part := _HEADER_OR_END.search(tag.string, tag.end())):
        return BareTable(line) if part[1] else None
    return None


def _plays_remote_file(tag: re.Match[str], given: dict[str, str]) -> bool:
    source = _SOURCE.match(tag.string, tag.end())
    return videos.is_remote(given.get("src") or (source[1] if source else ""))


def video_link(builder: NoteBuilder, frame: re.Match[str]) -> str:
    """What stands for an `<iframe>`, if that holds a video on another host."""
    given = attributes_of(frame)
    video = videos.hosted(given.get("src", "").replace("&amp;", "&"))
    return videos.link_to_play(builder, *video, unescape(given.get("title", ""))) if video else ""


def _value(builder: NoteBuilder, element: str, name: str, value: str, line: int) -> str:
    if name == "id" or (element, name) == ("a", "name"):
        if builder.claim(value, line, "warning"):
            return builder.add(Anchor(value, line, chosen=True))
        return ID_PREFIX + attribute(value)
    if name in _ID_LISTS:
        return " ".join(ID_PREFIX + attribute(one) for one in value.split())
    if name in ("href", "xlink:href"):
        if element not in ("a", "area") and value.startswith("#"):  # a part of the same SVG
            return f"#{ID_PREFIX}{attribute(value[1:])}"
        return url_html(builder, value, line, embedded=element not in ("a", "area"))
    if name in ("src", "poster") or (element, name) == ("object", "data"):
        return url_html(builder, value, line, embedded=True)
    if name == "srcset":
        return ", ".join(
            f"{url_html(builder, url, line, embedded=True)} {attribute(size.strip(', '))}".strip()
            for url, size in _CANDIDATE.findall(value)
        )
    return _PAINT.sub(lambda match: match[0] + ID_PREFIX, attribute(value))


def attributes_of(tag: re.Match[str]) -> dict[str, str]:
    return {name.lower(): value.strip("\"'") for name, value in _ATTRIBUTE.findall(tag[2])[::-1]}


def shown_by(element: str) -> str:
    """What a start tag adds to the text."""
    return " " if element in _SPACED else ""


def text_in(html: str) -> str:
    """The text of HTML that no rule has read, such as what stands in a `<pre>`."""
    return unescape(TAG.sub(lambda tag: shown_by(tag[1] or ""), COMMENT.sub("", html)))
