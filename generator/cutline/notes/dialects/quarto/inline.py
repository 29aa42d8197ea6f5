"""Quarto's and Pandoc's inline syntax: spans, shortcodes, footnotes, raw text and inline code."""

import re
from collections.abc import Callable

from cutline.notes import limits, tokens
from cutline.notes.cells.values import in_sentence, unevaluated
from cutline.notes.context import Context
from cutline.notes.dialects.equations import CODE_IN_TEX, with_code_shown
from cutline.notes.dialects.foreign import linked_page, unknown
from cutline.notes.dialects.quarto.conditions import is_shown, meta_at
from cutline.notes.dialects.quarto.divs import note_classes
from cutline.notes.inline.attributes import attributes_at
from cutline.notes.inline.rules import code_span
from cutline.notes.inline.scanner import Scanner
from cutline.notes.private.answers import is_answer_name
from cutline.notes.slots import Passage
from cutline.notes.syntax import InlineRule
from cutline.notes.writing.links import image_html
from cutline.notes.writing.markup import attribute, escape
from cutline.notes.writing.videos import is_playable

_SHORTCODE = re.compile(r"\{\{< *([\w-]+)((?:[^>\n]|>(?!\}\})){0,1000})>\}\}")
_ESCAPED_SHORTCODE = re.compile(r"\{(\{\{<.{0,1000}?>\}\})\}")
_ARGUMENT = re.compile(r"""\s([\w-]+)=(?:["']([^"']*)|(\S*))""")
_RAW = re.compile(r"\{=(\w+)\}")
_INLINE_CELL = re.compile(r"(?:\{(r|python|julia|ojs)\}|r) +(\S.*)")
_SCRIPTS = {
    "^": (re.compile(r"(?<!\[)\^((?:[^\s^\\\[\]$]|\\.){1,100})\^"), "sup"),
    "~": (re.compile(r"(?<!~)~((?:[^\s~\\\[\]$]|\\.){1,100})~(?!~)"), "sub"),
}
_PADDED_STRONG = re.compile(r"(?<!\S)\*\*([^\s*][^*`$]{0,500} )\*\*(?![\w*])")
_FORMULA_WITH_CODE = re.compile(rf"\$(?![\s$])((?:[^$`]*+{CODE_IN_TEX.pattern})+[^$`]*+)(?<!\s)\$")
_BRACKET = re.compile(r"\\.|`[^`]*`|\$[^$\s][^$]*\$|[\[\]]")
_LONGEST_FOOTNOTE = 5_000
#: The elements that Pandoc writes for these classes of span.
_ELEMENTS = {"underline": "u", "mark": "mark"}


def _span(scanner: Scanner, at: int) -> int | None:
    opener = scanner.brackets[-1] if 0 < len(scanner.brackets) <= limits.NESTING else None
    if not opener or opener.is_image or not (found := attributes_at(scanner.text, at + 1)):
        return None
    (given, end), context, line = found, scanner.context, scanner.line(at)
    inside = scanner.take(scanner.brackets.pop())
    if not is_shown(given.classes, given.values, context):
        context.builder.withhold("hidden block", line, scanner.cut(opener.at, end))
        return end
    note_classes(given.classes, "span", line, context)
    html, style = inside.html, given.values.get("style", "")
    for tag in filter(None, map(_ELEMENTS.get, given.classes)):
        html = f"<{tag}>{html}</{tag}>"
    if style := ("font-variant:small-caps;" if "smallcaps" in given.classes else "") + style:
        html = f'<span style="{attribute(style)}">{html}</span>'
    span = context.span(given, Passage(html, inside.text), scanner.cut(opener.at, end))
    return scanner.add_passage(span, end)


def _link_attributes(scanner: Scanner, at: int) -> int | None:
    """Those after a link, such as `{target="_blank"}`, which are dropped."""
    follows_link = scanner.text[at - 1 : at] in ")>" and "".join(scanner.html[-2:]).endswith("</a>")
    found = attributes_at(scanner.text, at) if follows_link else None
    return found[1] if found else None


def _footnote(scanner: Scanner, at: int) -> int | None:
    if not scanner.text.startswith("^[", at) or "^[" in scanner.missing:
        return None
    depth = 0
    for sign in _BRACKET.finditer(scanner.text, at, at + _LONGEST_FOOTNOTE):
        depth += {"[": 1, "]": -1}.get(sign[0], 0)
        if depth == 0:
            note = tokens.paragraph(scanner.text[at + 2 : sign.start()], scanner.line(at))
            return scanner.add(scanner.context.footnotes.mention_unnamed(note), "", sign.end())
    scanner.missing.add("^[")
    return None


def _script(scanner: Scanner, at: int) -> int | None:
    pattern, tag = _SCRIPTS[scanner.text[at]]
    return scanner.add_enclosed(pattern, tag, at)


def _padded_strong(scanner: Scanner, at: int) -> int | None:
    """Unlike CommonMark, Pandoc lets a space stand before the closing stars."""
    return scanner.add_enclosed(_PADDED_STRONG, "strong", at)


def _formula_with_code(scanner: Scanner, at: int) -> int | None:
    if not (match := _FORMULA_WITH_CODE.match(scanner.text, at)):
        return None
    line = scanner.line(at)
    tex = with_code_shown(match[1], line, scanner.context)
    formula = scanner.context.formulas.write(tex, line, False)
    return scanner.add(formula.html, formula.text, match.end())


def _fixed_space(scanner: Scanner, at: int) -> int | None:
    return scanner.add_text("\xa0", at + 2) if scanner.text.startswith("\\ ", at) else None


def _code(scanner: Scanner, at: int) -> int | None:
    code, end = code_span(scanner, at)
    if code is None:
        return None
    context, line = scanner.context, scanner.line(at)
    if raw := _RAW.match(scanner.text, end):
        if not (html := code if raw[1].startswith("html") else ""):
            context.builder.withhold("hidden block", line, scanner.cut(at, raw.end()))
        return scanner.add_passage(context.inline(html, line, "html"), raw.end())
    if (cell := _INLINE_CELL.fullmatch(code)) and not scanner.text.startswith("``", at):
        value = in_sentence(cell[1] or "r", cell[2], line, context)
        return scanner.add_passage(
            unevaluated(cell[2], line, context) if value is None else value, end
        )
    found = attributes_at(scanner.text, end)
    if found and not is_shown(found[0].classes, found[0].values, context):
        context.builder.withhold("hidden block", line, scanner.cut(at, found[1]))
        return found[1]
    if found and not is_answer_name(found[0].classes, context.options.kinds):
        return scanner.add(f"<code>{escape(code)}</code>", code, found[1])
    return None


def _meta(argument: str, line: int, context: Context) -> Passage | None:
    value = meta_at(argument, context)
    is_text = isinstance(value, str | int | float)
    return context.inline(str(value), line, "title") if is_text else None


def _video(argument: str, line: int, context: Context) -> Passage | None:
    first = re.match(r"""(?:src=)?(?:["']([^"']*)|(\S*))""", argument)
    url = (first[1] or first[2] or "") if first else ""
    if not is_playable(url):
        return context.inline(linked_page(context, line, url), line) if url else None
    given = {name: a or b for name, a, b in _ARGUMENT.findall(argument)}
    if "start" in given and "youtu" in url:
        url += f"{'&' if '?' in url else '?'}start={given['start']}"
    video = tokens.Image(url, given.get("title") or given.get("aria-label", ""), attributes=given)
    return Passage(image_html(context.builder, video, line), "")


def _key(argument: str, line: int, context: Context) -> Passage:
    return Passage(f"<kbd>{escape(argument)}</kbd>", argument)


def _nothing(argument: str, line: int, context: Context) -> Passage:
    return Passage("", "")


def _misplaced(argument: str, line: int, context: Context) -> Passage:
    message, hint = "an include is not on a line of its own", "move it to one"
    return context.builder.error(line, message, hint, argument)


_SHORTCODES: dict[str, Callable[[str, int, Context], Passage | None]] = {
    "meta": _meta,
    "video": _video,
    "kbd": _key,
    "pagebreak": _nothing,
    "include": _misplaced,
}


def _shortcode(scanner: Scanner, at: int) -> int | None:
    if escaped := _ESCAPED_SHORTCODE.match(scanner.text, at):
        return scanner.add_text(escaped[1], escaped.end())
    if not (match := _SHORTCODE.match(scanner.text, at)):
        return None
    name, argument, context, line = match[1], match[2].strip(), scanner.context, scanner.line(at)
    shown = _SHORTCODES[name](argument, line, context) if name in _SHORTCODES else None
    if shown is None:
        what = f"{name} {argument}" if name in _SHORTCODES else name
        unknown(context, line, f"the shortcode '{what}'")
        shown = Passage(f'<span class="{name}">{escape(argument or name)}</span>', argument or name)
    return scanner.add_passage(shown, match.end())


RULES = (
    InlineRule("span", "]", _span),
    InlineRule("shortcode", "{", _shortcode, ("markdown", "html")),
    InlineRule("link attributes", "{", _link_attributes),
    InlineRule("inline footnote", "^", _footnote),
    InlineRule("raised or lowered", "^~", _script),
    InlineRule("padded strong", "*", _padded_strong),
    InlineRule("formula with code", "$", _formula_with_code),
    InlineRule("fixed space", "\\", _fixed_space),
    InlineRule("raw text or a cell", "`", _code),
)
