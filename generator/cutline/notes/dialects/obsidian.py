"""What is Obsidian's only in a vault: `[[links]]`, `![[embeds]]`, `%% comments %%`, `==marks==`."""

import posixpath
import re
from urllib.parse import quote

from cutline.notes.context import Context
from cutline.notes.dialects.foreign import tally
from cutline.notes.dialects.lines import CODE_SPAN, FENCED
from cutline.notes.inline.scanner import Scanner
from cutline.notes.model import Anchor, Link
from cutline.notes.private.marks import cut_of
from cutline.notes.syntax import Dialect, InlineRule
from cutline.notes.writing.links import alt_html
from cutline.notes.writing.markup import escape, slug

_CODE_OR_COMMENT = re.compile(
    rf"{FENCED}|{CODE_SPAN}|(?P<comment>%%(?s:.*?)(?:(?P<closer>%%)|\Z))", re.MULTILINE
)
_WIKI_LINK = re.compile(
    r"(?P<embed>!?)\[\[(?P<path>[^\[\]|#\n]{0,250})(?:#(?P<part>[^\[\]|\n]{1,250}))?"
    r"(?:\|(?P<words>[^\[\]\n]{0,250}))?\]\](?!\()"
)
_NUMBERS = re.compile(r"[-+\d.\s]*(?:,[-+\d.\s]*)+|\s*")
_IMAGES = {".apng", ".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"}
_SIZE = re.compile(r"(?:(.*)\|)?\s*(\d+)(?:x\d+)?\s*")
_MARK = re.compile(r"(?<!=)==(?![\s=])([^\n]{1,500}?)(?<![\s=])==")
_BLOCK_ID = re.compile(r"(?<!\S)\^([A-Za-z0-9-]+)\Z")


def _without_comments(markdown: str, line: int, context: Context) -> str:
    """As in Obsidian, a comment may cross paragraphs, and one left open hides all that follows."""

    def blank(match: re.Match[str]) -> str:
        if not match["comment"]:
            return match[0]
        cut = cut_of(markdown, line + markdown.count("\n", 0, match.start()), *match.span())
        context.builder.withhold("comment", cut.first, cut)
        return "\n" * match[0].count("\n") if match["closer"] else "%%"

    return _CODE_OR_COMMENT.sub(blank, markdown) if "%%" in markdown else markdown


def _open_comment(scanner: Scanner, at: int) -> int | None:
    """All that is left of one, for its line."""
    if not scanner.text.startswith("%%", at):
        return None
    message = "%% is never closed, so the rest of the note is left out"
    scanner.builder.report(scanner.line(at), message, "end the comment with %%", "warning")
    return at + 2


def _wiki_link(scanner: Scanner, at: int) -> int | None:
    match = _WIKI_LINK.match(scanner.text, at)
    if not match or (not match["part"] and _NUMBERS.fullmatch(match["path"])):
        return None
    path, part = match["path"].removesuffix("\\").strip(), match["part"] or ""
    words, line = match["words"] or "", scanner.line(at)
    is_image = bool(match["embed"]) and posixpath.splitext(path)[1].lower() in _IMAGES
    fragment = "" if is_image else slug(part.rpartition("#")[2])
    url = quote(path) + (f"#{quote(fragment)}" if fragment else "")
    address = scanner.builder.add(Link(url, path, fragment, line, is_image, by_name=True))
    if is_image:
        size = _SIZE.fullmatch(words)
        alt, width = (size[1] or "", f' width="{size[2]}"') if size else (words, "")
        alt = alt_html(scanner.builder, alt, line)
        return scanner.add(f'<img src="{address}" alt="{alt}"{width}>', "", match.end())
    if match["embed"]:
        tally(scanner.context, line, "an embedded note or file is shown as a link to it")
    shown = words or " > ".join(filter(None, (path, *part.split("#"))))
    return scanner.add(f'<a href="{address}">{escape(shown)}</a>', shown, match.end())


def _mark(scanner: Scanner, at: int) -> int | None:
    return scanner.add_enclosed(_MARK, "mark", at)


def _block_id(scanner: Scanner, at: int) -> int | None:
    """The `^name` at the end of a paragraph, which `[[note#^name]]` leads to."""
    if not (match := _BLOCK_ID.match(scanner.text, at)):
        return None
    name, line = slug(match[1]), scanner.line(at)
    if not scanner.builder.claim(name, line, "warning"):
        return match.end()
    anchor = scanner.builder.add(Anchor(name, line, chosen=True))
    return scanner.add(f'<span id="{anchor}"></span>', "", match.end())


OBSIDIAN = Dialect(
    "obsidian",
    inline_rules=(
        InlineRule("wiki link", "![", _wiki_link),
        InlineRule("open comment", "%", _open_comment),
        InlineRule("mark", "=", _mark),
        InlineRule("block id", "^", _block_id),
    ),
    prepare=_without_comments,
)
