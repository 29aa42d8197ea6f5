"""The table of inline rules, with those for formulas, code, emphasis and raw HTML."""

import re
from bisect import bisect_left
from dataclasses import replace
from functools import partial
from html import unescape
from html.entities import html5

from cutline.notes import limits
from cutline.notes.inline import brackets, citations, emphasis
from cutline.notes.inline.delimiters import (
    ENVIRONMENT,
    PLAINLY_MATH,
    Span,
    delimited,
    single_dollar,
)
from cutline.notes.inline.raw_html import (
    COMMENT,
    TAG,
    VERBATIM,
    attributes_of,
    rewrite_tag,
    shown_by,
    text_in,
    video_link,
)
from cutline.notes.inline.scanner import Scanner
from cutline.notes.model import Verbatim
from cutline.notes.slots import Passage
from cutline.notes.syntax import InlineRule, Mode
from cutline.notes.writing.markup import escape
from cutline.problems import has_errors

_RUN = re.compile(r"`+|\*+|_+|~+")
_BACKTICKS = re.compile("`+")
_INDENT = re.compile(r"\n[ \t]*")
_ESCAPABLE = frozenset("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~")
_TEX_REFERENCE = re.compile(r"\\(eq)?ref\{([^{}\n]{1,200})\}")
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,31}));")
_TAG_OR_COMMENT = re.compile(f"{TAG.pattern}|{COMMENT.pattern}", re.DOTALL)
#: Elements that would take in the rest of the page if a cell left them open.
_LASTING = {
    "div",
    "aside",
    "details",
    "table",
    "center",
    "font",
    "span",
    "small",
    "strong",
    "em",
    *"biu",
}
_OPAQUE = re.compile(r"<(?:!--|!\[CDATA\[|\?|!(?=[A-Za-z]))")
_OPAQUE_ENDS = {"<!--": "-->", "<![CDATA[": "]]>", "<?": "?>", "<!": ">"}


def _line_break(scanner: Scanner, at: int) -> int:
    before = scanner.html[-1]
    scanner.html[-1] = before.rstrip(" ")
    scanner.words[-1] = scanner.words[-1].rstrip(" ")
    end = _end(_INDENT, scanner.text, at)
    if before.endswith("  "):
        return scanner.add("<br>\n", " ", end)
    scanner.breaks.append(len(scanner.html))
    return scanner.add("\n", " ", end)


def _dollar_math(scanner: Scanner, at: int) -> int | None:
    text = scanner.text
    if match := PLAINLY_MATH.match(text, at):
        return _add_formula(scanner, match[1], at, match.end(), display=False)
    if not text.startswith("$$", at):
        return _formula(scanner, at, single_dollar(text, at))
    if end := _formula(scanner, at, delimited(text, at, "$$", scanner.missing)):
        return end
    hint = r"close it with $$, or write \$\$ for two dollar signs"
    shown = text[max(at - 30, 0) : at].rpartition("\n")[2] + text[at : at + 50].partition("\n")[0]
    fault = scanner.builder.error(scanner.line(at), "$$ is never closed", hint, "$$", excerpt=shown)
    return scanner.add_passage(fault, at + 2)


def _backslash_math(scanner: Scanner, at: int) -> int | None:
    opener = scanner.text[at : at + 2]
    if match := ENVIRONMENT.match(scanner.text, at):
        opener = match[0]
    elif opener not in (r"\(", r"\["):
        return None
    return _formula(scanner, at, delimited(scanner.text, at, opener, scanner.missing))


def _formula(scanner: Scanner, at: int, span: Span | None) -> int | None:
    if not span:
        return None
    tex = scanner.text[span.start : span.stop]
    if scanner.mode == "html":
        if scanner.text[at] == "$" and "</" in tex:  # the dollars of two elements
            return None
        tex = _ENTITY.sub(lambda entity: unescape(entity[0]), tex)
    return _add_formula(scanner, tex, at, span.end, span.display)


def _add_formula(scanner: Scanner, tex: str, at: int, end: int, display: bool) -> int | None:
    in_image = bool(scanner.brackets and scanner.brackets[-1].images)
    if in_image and "](" in tex and "[" not in tex.partition("](")[0]:
        return None  # the second dollar is past the image's words
    problems, known = scanner.builder.problems, len(scanner.builder.problems)
    formula = scanner.context.formulas.write(tex, scanner.line(at), display)
    if in_image and has_errors(faults := problems[known:]):
        # Most tools never read an image's words as TeX, so their authors have seen no error.
        problems[known:] = [replace(one, severity="warning") for one in faults if "\\" in tex]
        return None
    if formula.can_be_tied:
        scanner.tie_next()
    return scanner.add(formula.html, formula.text, end)


def _tex_reference(scanner: Scanner, at: int) -> int | None:
    if not (match := _TEX_REFERENCE.match(scanner.text, at)):
        return None
    written = scanner.context.formulas.refer(match[2].strip(), bool(match[1]), scanner.line(at))
    return scanner.add(written, written, match.end())


def _escape(scanner: Scanner, at: int) -> int | None:
    following = scanner.text[at + 1 : at + 2]
    is_markdown = scanner.mode == "markdown"
    if following == "$" or (is_markdown and following in _ESCAPABLE):
        return scanner.add_text(following, at + 2)
    if following == "\n" and is_markdown:
        return scanner.add("<br>\n", " ", _end(_INDENT, scanner.text, at + 1))
    return None


def _code(scanner: Scanner, at: int) -> int:
    code, end = code_span(scanner, at)
    if code is None:
        return scanner.add_text(scanner.text[at:end], end)
    return scanner.add(f"<code>{escape(code)}</code>", code, end)


def code_span(scanner: Scanner, at: int) -> tuple[str | None, int]:
    """The code that the backticks at `at` open, and its end; else None and the backticks' end."""
    text = scanner.text
    start = _end(_BACKTICKS, text, at)
    if scanner.backticks is None:
        scanner.backticks = {}
        for run in _BACKTICKS.finditer(text):
            scanner.backticks.setdefault(len(run[0]), []).append(run.start())
    closers = scanner.backticks.get(start - at, [])
    if (index := bisect_left(closers, start)) == len(closers):
        return None, start
    code = text[start : closers[index]].replace("\n", " ")
    if code[0] == code[-1] == " " and code.strip(" "):
        code = code[1:-1]
    return code, closers[index] + start - at


def _emphasis(scanner: Scanner, at: int) -> int:
    text = scanner.text
    end = _end(_RUN, text, at)
    if end - at == 2 if text[at] == "~" else end - at <= 2 * limits.NESTING:
        scanner.runs.append(emphasis.scan(text, at, end, len(scanner.html)))
    return scanner.add_text(text[at:end], end)


def _entity(scanner: Scanner, at: int) -> int | None:
    match = _ENTITY.match(scanner.text, at)
    if match and (not match[1] or f"{match[1]};" in html5):
        return scanner.add_text(unescape(match[0]), match.end())
    return None


def _tag(scanner: Scanner, at: int) -> int | None:
    if not (match := TAG.match(scanner.text, at)):
        return None
    name, end = (match[1] or "").lower(), match.end()
    line, context = scanner.line(at), scanner.context
    if not _follow_open_elements(context.open_elements, match):
        return end
    before, after = context.private_elements.around(match, line, partial(scanner.cut, at, end))
    if name and "class" in match[2]:
        context.check_names(attributes_of(match).get("class", "").split(), line)
    if name == "iframe" and not before and (link := video_link(scanner.builder, match)):
        stop = scanner.find("</iframe>", end)
        return scanner.add(link, "", stop + len("</iframe>") if stop >= 0 else end)
    html = rewrite_tag(scanner.builder, match, line)
    scanner.add(before + html + after, before + shown_by(name) + after, end)
    if name not in VERBATIM or (stop := scanner.find(f"</{name}", end)) < 0:
        return end
    if name in ("script", "style"):
        return scanner.add(scanner.text[end:stop], "", stop)
    return scanner.add_passage(_verbatim(scanner, end, stop), stop)


def _follow_open_elements(names: list[str] | None, tag: re.Match[str]) -> bool:
    """False for an end tag that would close an element of the page itself."""
    name = (tag[1] or tag[3]).lower()
    if names is None or name not in _LASTING:
        return True
    if tag[1]:
        names.insert(0, name)
    elif name in names:
        names.remove(name)
    else:
        return False
    return True


def _verbatim(scanner: Scanner, start: int, stop: int) -> Passage:
    """What stands in a `<pre>` and the like. Only its comments and private elements are read."""

    def marked(match: re.Match[str]) -> str:
        at, end = start + match.start(), start + match.end()
        if match[0].startswith("<!--"):
            scanner.builder.withhold("comment", scanner.line(at), scanner.cut(at, end))
            return ""
        place = partial(scanner.cut, at, end)
        before, after = scanner.context.private_elements.around(match, scanner.line(at), place)
        return before + match[0] + after

    html = _TAG_OR_COMMENT.sub(marked, scanner.text[start:stop])
    return Passage(html, text_in(html))


def _comment(scanner: Scanner, at: int) -> int | None:
    """A comment, or one of the other things between angle brackets that a browser does not show."""
    if not (match := _OPAQUE.match(scanner.text, at)):
        return None
    closer = _OPAQUE_ENDS[match[0]]
    if (stop := scanner.find(closer, at + 2)) >= 0:
        end = stop + len(closer)
        if match[0] == "<![CDATA[":  # in SVG it is text
            return scanner.add(scanner.builder.add(Verbatim(scanner.text[at:end])), "", end)
        scanner.builder.withhold("comment", scanner.line(at), scanner.cut(at, end))
        return end
    if scanner.mode == "html" and match[0] == "<!--":
        message, hint = "<!-- is never closed", "close it with -->"
        scanner.builder.withhold("comment", scanner.line(at), scanner.cut(at, len(scanner.text)))
        fault = scanner.builder.error(scanner.line(at), message, hint, "<!--")
        return scanner.add_passage(fault, len(scanner.text))
    return None


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at + 1


_EVERYWHERE: tuple[Mode, ...] = ("markdown", "html", "title")

#: Rules that share a sign are tried in this order. A sign that none of them takes is text.
RULES = (
    InlineRule("line break", "\n", _line_break),
    InlineRule("dollar math", "$", _dollar_math, _EVERYWHERE),
    InlineRule("backslash math", "\\", _backslash_math, _EVERYWHERE),
    InlineRule("TeX reference", "\\", _tex_reference, _EVERYWHERE),
    InlineRule("escape", "\\", _escape, _EVERYWHERE),
    InlineRule("code", "`", _code),
    InlineRule("emphasis", "*_~", _emphasis),
    InlineRule("entity", "&", _entity),
    InlineRule("autolink", "<", brackets.autolink),
    InlineRule("tag", "<", _tag, ("markdown", "html")),
    InlineRule("comment", "<", _comment, ("markdown", "html")),
    InlineRule("footnote", "![", brackets.footnote),
    InlineRule("citation", "[", citations.bracketed),
    InlineRule("citation in text", "@", citations.in_text),
    InlineRule("open bracket", "![", brackets.open_bracket),
    InlineRule("link", "]", brackets.close_bracket),
)
