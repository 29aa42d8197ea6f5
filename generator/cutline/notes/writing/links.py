"""Link targets: reading them from Markdown, and turning them into slots."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from markdown_it.common.normalize_url import validateLink
from markdown_it.common.utils import normalizeReference
from markdown_it.helpers import parseLinkDestination, parseLinkTitle

from cutline.notes.barriers import BareImage, says_nothing
from cutline.notes.model import Anchor, Link, Reference
from cutline.notes.slots import MARK
from cutline.notes.tokens import Image
from cutline.notes.writing import videos
from cutline.notes.writing.builder import NoteBuilder
from cutline.notes.writing.markup import attribute

_EXTERNAL = re.compile(r"[A-Za-z][A-Za-z0-9+.\-]*:|//")
_ON_DISK = re.compile(r"[A-Za-z]:[\\/]|file:", re.IGNORECASE)
_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")
_NOTE = re.compile(r"\.(?:md|markdown|qmd|ipynb)$", re.IGNORECASE)
_LENGTH = re.compile(r"\d*\.?\d+(%|px|r?em|in|cm|mm|pt|ch|v[wh])?")
_SPACE = re.compile(r"[ \t\n]*")
_SIMPLE = re.compile(r"\(([\w./#%\-]*)\)")
_LABEL = re.compile(r"\[((?:[^\[\]\\]|\\.){0,999})\]", re.DOTALL)
# Typora leaves the spaces in a file's name as they are.
_SPACED_FILE = re.compile(r'\(([^()<>"\n]{1,250}\.[A-Za-z][A-Za-z0-9]{1,4}(?:#[^()\s]*)?)\)')


class Target(NamedTuple):
    url: str
    title: str
    end: int
    typed: str = ""  # the URL before its backslashes were read as escapes


def read_target(text: str, start: int, after: int, definitions: Mapping[str, Any]) -> Target | None:
    """Where the link text that runs from its `[` at `start` to just before `after` points."""
    if text.startswith("(", after) and (target := _in_parentheses(text, after)):
        return target
    if not definitions:
        return None
    own, given = _LABEL.fullmatch(text, start, after), _LABEL.match(text, after)
    label = given if given and given[1] else own
    if label and (found := definitions.get(normalizeReference(label[1]))):
        return Target(
            found["href"], found["title"], given.end() if given else after, found["typed"]
        )
    return None


def _in_parentheses(text: str, at: int) -> Target | None:
    if simple := _SIMPLE.match(text, at):
        return Target(simple[1], "", simple.end())
    url = title = typed = ""
    position = _past_space(text, at + 1)
    destination = parseLinkDestination(text, position, len(text))
    if destination.ok and validateLink(destination.str):
        typed = text[position : destination.pos]
        url, position = destination.str, _past_space(text, destination.pos)
        if position > destination.pos and (found := parseLinkTitle(text, position, len(text))).ok:
            title, position = found.str, _past_space(text, found.pos)
    if text.startswith(")", position):
        return Target(url, title, position + 1, typed)
    if (spaced := _SPACED_FILE.match(text, at)) and ":" not in spaced[1]:
        return Target(spaced[1].strip(), "", spaced.end())
    return None


def _past_space(text: str, at: int) -> int:
    match = _SPACE.match(text, at)
    return match.end() if match else at


def url_html(builder: NoteBuilder, url: str, line: int, embedded: bool, typed: str = "") -> str:
    """The value of an attribute that holds `url`: a slot, unless there is nothing to resolve."""
    url = url.strip()
    if url[:5].lower() == "data:" or url.startswith(MARK):  # the file is in the note itself
        return attribute(url)
    if _ON_DISK.match(url):
        hint = "copy the file beside the note and give its relative path"
        builder.report(line, f"'{url}' is on this computer only", hint, "warning")
    if _EXTERNAL.match(url):
        if not embedded:
            return attribute(_encode(url))
        return builder.add(Link(_encode(url), None, "", line, True))
    url = url.replace("\\", "/")  # as editors on Windows write paths
    path, fragment = _parts(url)
    windows_path = _parts(typed.strip("<>").replace("\\", "/"))[0] if "\\" in typed else ""
    return builder.add(Link(_encode(url), path, fragment, line, embedded, windows_path))


def image_html(builder: NoteBuilder, image: Image, line: int, typed: str = "") -> str:
    if video := videos.hosted(image.url):
        return videos.link_to_play(builder, *video, image.alt or image.title)
    source = url_html(builder, image.url, line, embedded=True, typed=typed)
    given = image.attributes
    sizes = []
    for side in ("width", "height"):
        if length := _LENGTH.fullmatch(given.get(side, "").replace(" ", "").rstrip(";")):
            sizes.append(f"{side}:{length[0]}{'' if length[1] else 'px'}")
        elif given.get(side, "auto") != "auto":
            message, hint = f"'{given[side]}' cannot be an image's {side}", "write 60% or 300px"
            builder.report(line, message, hint, "warning")
    optional = {"title": image.title, "class": given.get("class", ""), "style": ";".join(sizes)}
    rest = "".join(f' {name}="{attribute(value)}"' for name, value in optional.items() if value)
    if given.get("id") and builder.claim(given["id"], line):
        rest += f' id="{builder.add(Anchor(given["id"], line, chosen=True))}"'
    if (tag := videos.element_for(image.url)) != "img":
        rest += f' aria-label="{attribute(image.alt)}"' if image.alt else ""
        preload = "none" if videos.is_remote(image.url) else "metadata"
        return f'<{tag} src="{source}" controls preload="{preload}"{rest}></{tag}>'
    alt = attribute(image.alt) if given.get("alt") == "" else alt_html(builder, image.alt, line)
    return f'<img src="{source}" alt="{alt}"{rest}>'


def alt_html(builder: NoteBuilder, alt: str, line: int) -> str:
    """As an attribute holds it, and marked if it is no description."""
    return attribute(alt) + (builder.add(BareImage(line)) if says_nothing(alt) else "")


def reference_to(url: str, line: int) -> Reference | None:
    """What an empty link refers to, if it points at an id or a note."""
    path, fragment = _parts(url)
    if _EXTERNAL.match(url) or not (fragment or _NOTE.search(path)):
        return None
    return Reference(path, fragment, line)


def _parts(url: str) -> tuple[str, str]:
    address, _, fragment = url.partition("#")
    path = unquote(address.partition("?")[0])
    return path.replace("\0", "\ufffd"), unquote(fragment).replace("\0", "\ufffd")


def _encode(url: str) -> str:
    return quote(_STRAY_PERCENT.sub("%25", url), safe="%;/?:@&=+$,!*'()#", errors="replace")
