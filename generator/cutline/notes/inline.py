"""Inline Markdown straight to HTML, in one pass from left to right.

markdown-it's own inline parser knows no line numbers, looks ahead from every bracket and makes
an object of every word. This scanner keeps CommonMark's stacks of brackets and emphasis instead.
"""

import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import unescape
from html.entities import html5
from typing import Any, NamedTuple

from markdown_it.common.normalize_url import validateLink

from cutline.notes import cjk, emphasis, limits
from cutline.notes.delimiters import ENVIRONMENT, PLAINLY_MATH, delimited, single_dollar
from cutline.notes.draft import Draft
from cutline.notes.footnotes import Footnotes
from cutline.notes.formulas import Formulas
from cutline.notes.links import Target, read_target, reference_html, url_html
from cutline.notes.markup import attribute, escape
from cutline.notes.raw_html import TAG, VERBATIM, rewrite_tag

#: What has a meaning in Markdown, in a block of raw HTML, and in a title.
MARKDOWN = re.compile(r"[\n$\\`*_~\[\]!<>&]")
HTML = re.compile(r"[$\\<]")
TEXT = re.compile(r"[$\\<>&]")

_RUN = re.compile(r"`+|\*+|_+|~+")
_BACKTICKS = re.compile("`+")
_INDENT = re.compile(r"\n[ \t]*")
_ESCAPABLE = frozenset("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~")
_CITATION = re.compile(r"\\(eq)?ref\{([^{}\n]{1,200})\}")
_FOOTNOTE = re.compile(r"\[\^([^\s\[\]]{1,200})\]")
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,31}));")
_AUTOLINK = re.compile(
    r"<(?:([A-Za-z][A-Za-z0-9+.\-]{1,31}:[^<>\x00-\x20]*+)"
    r"|([\w.!#$%&'*+/=?^`{|}~\-]++@[A-Za-z0-9](?:[A-Za-z0-9.\-]*[A-Za-z0-9])?))>"
)
_OPAQUE = re.compile(r"<(?:!--|!\[CDATA\[|\?|!(?=[A-Za-z]))")
_OPAQUE_ENDS = {"<!--": "-->", "<![CDATA[": "]]>", "<?": "?>", "<!": ">"}
_PUNCTUATED = re.compile(
    "([(（「“]?)(?:\1\\d+\1|\0reference\\d+\0)([,.;:?!)，。、；：？！）」”]{0,2})"
)
_DECORATION = re.compile(r"</?(?:em|strong|del|a|b|i|u|span|mark)\b[^<>]*>")


@dataclass(frozen=True)
class Context:
    """What inline text needs from the rest of its note."""

    draft: Draft
    formulas: Formulas
    footnotes: Footnotes
    definitions: Mapping[str, Any] = field(default_factory=dict)

    def inline(self, text: str, line: int, signs: re.Pattern[str] = MARKDOWN) -> str:
        return _Scanner(self, text, line, signs).html() if signs.search(text) else text


class _Bracket(NamedTuple):
    at: int
    piece: int  # its index in the output
    runs: int  # emphasis runs before it
    images: int  # open images, itself included
    is_image: bool


class _Scanner:
    """Each method takes the offset of its sign, appends HTML and returns where to go on."""

    def __init__(self, context: Context, text: str, line: int, signs: re.Pattern[str]) -> None:
        self.context, self.draft, self.text, self.signs = context, context.draft, text, signs
        self.first_line = line
        self.newlines = [m.start() for m in _INDENT.finditer(text)] if "\n" in text else []
        self.out: list[str] = []
        self.runs: list[emphasis.Run] = []
        self.brackets: list[_Bracket] = []
        self.breaks: list[int] = []
        self.last_link = -1  # a bracket that opened before this cannot make a link
        self.missing: set[str] = set()
        self.backticks: dict[int, list[int]] | None = None

    def html(self) -> str:
        text, out, search = self.text, self.out, self.signs.search
        position = 0
        while match := search(text, position):
            at = match.start()
            out.append(text[position:at])
            position = _METHODS[text[at]](self, at)
        out.append(text[position:])
        if self.runs:
            emphasis.pair(self.runs, out)
        if self.breaks and not text.isascii():
            for index in self.breaks:
                if cjk.joins(self.neighbour(index, -1), self.neighbour(index, 1)):
                    out[index] = ""
        return _PUNCTUATED.sub(_tie, "".join(out))

    def neighbour(self, index: int, step: int) -> str:
        """The character that a reader sees next to a piece of output."""
        for near in range(index + step, index + 9 * step, step):
            if not 0 <= near < len(self.out):
                break
            piece = self.out[near]
            if piece and (piece[0] != "<" or _DECORATION.sub("", piece)):
                return piece[0 if step > 0 else -1]
        return " "

    def line(self, at: int) -> int:
        return self.first_line + bisect_left(self.newlines, at)

    def add(self, html: str, end: int) -> int:
        self.out.append(html)
        return end

    def literal(self, at: int) -> int:
        sign = self.text[at]
        return self.add(sign if self.signs is HTML else escape(sign), at + 1)

    def newline(self, at: int) -> int:
        before = self.out[-1]
        self.out[-1] = before.rstrip(" ")
        if before.endswith("  "):
            self.out.append("<br>\n")
        else:
            self.breaks.append(len(self.out))
            self.out.append("\n")
        return _end(_INDENT, self.text, at)

    def dollar(self, at: int) -> int:
        if self.text.startswith("$$", at):
            if end := self.formula(at, "$$"):
                return end
            hint = r"close it with $$, or write \$\$ for two dollar signs"
            shown = self.text[max(at - 30, 0) : at].rpartition("\n")[2]
            shown += self.text[at : at + 50].partition("\n")[0]
            html = self.draft.error(self.line(at), "$$ is never closed", hint, "$$", excerpt=shown)
            return self.add(html, at + 2)
        if match := PLAINLY_MATH.match(self.text, at):
            self.out.append(self.context.formulas.write(match[1], self.line(at), False))
            return match.end()
        return self.formula(at, "$") or self.add("$", at + 1)

    def formula(self, at: int, opener: str) -> int:
        text = self.text
        span = (
            single_dollar(text, at) if opener == "$" else delimited(text, at, opener, self.missing)
        )
        if not span:
            return 0
        tex = text[span.start : span.stop]
        if self.signs is HTML:
            if opener[0] == "$" and "</" in tex:  # the dollars of two elements
                return 0
            tex = _ENTITY.sub(lambda entity: unescape(entity[0]), tex)
        return self.add(self.context.formulas.write(tex, self.line(at), span.display), span.end)

    def backslash(self, at: int) -> int:
        text = self.text
        following = text[at + 1 : at + 2]
        if following in ("(", "[") and (end := self.formula(at, text[at : at + 2])):
            return end
        if (match := ENVIRONMENT.match(text, at)) and (end := self.formula(at, match[0])):
            return end
        if match := _CITATION.match(text, at):
            html = self.context.formulas.cite(match[2].strip(), bool(match[1]), self.line(at))
            return self.add(html, match.end())
        if following == "$" or (self.signs is MARKDOWN and following in _ESCAPABLE):
            return self.add(escape(following), at + 2)
        if following == "\n" and self.signs is MARKDOWN:
            return self.add("<br>\n", _end(_INDENT, text, at + 1))
        return self.add("\\", at + 1)

    def code(self, at: int) -> int:
        start = _end(_RUN, self.text, at)
        if self.backticks is None:
            self.backticks = {}
            for run in _BACKTICKS.finditer(self.text):
                self.backticks.setdefault(len(run[0]), []).append(run.start())
        closers = self.backticks.get(start - at, [])
        if (index := bisect_left(closers, start)) == len(closers):
            return self.add(self.text[at:start], start)
        code = self.text[start : closers[index]].replace("\n", " ")
        if code[0] == code[-1] == " " and code.strip(" "):
            code = code[1:-1]
        return self.add(f"<code>{escape(code)}</code>", closers[index] + start - at)

    def run(self, at: int) -> int:
        end = _end(_RUN, self.text, at)
        if end - at == 2 if self.text[at] == "~" else end - at <= 2 * limits.NESTING:
            self.runs.append(emphasis.scan(self.text, at, end, len(self.out)))
        return self.add(self.text[at:end], end)

    def entity(self, at: int) -> int:
        match = _ENTITY.match(self.text, at) if self.signs is MARKDOWN else None
        if match and (not match[1] or f"{match[1]};" in html5):
            return self.add(escape(unescape(match[0])), match.end())
        return self.literal(at)

    def angle(self, at: int) -> int:
        text = self.text
        if self.signs is TEXT:
            return self.literal(at)
        if (match := _AUTOLINK.match(text, at)) and self.signs is MARKDOWN:
            url = match[1] or f"mailto:{match[2]}"
            if validateLink(url):
                href = url_html(self.draft, url, self.line(at), embedded=False)
                return self.add(f'<a href="{href}">{escape(match[0][1:-1])}</a>', match.end())
        if match := TAG.match(text, at):
            self.out.append(rewrite_tag(self.draft, match, self.line(at)))
            name, end = (match[1] or "").lower(), match.end()
            if name in VERBATIM and (stop := self.find(f"</{name}", end)) >= 0:
                return self.add(text[end:stop], stop)
            return end
        if match := _OPAQUE.match(text, at):
            closer = _OPAQUE_ENDS[match[0]]
            if (stop := self.find(closer, at + 2)) >= 0:
                return self.add(text[at : stop + len(closer)], stop + len(closer))
            if self.signs is HTML and match[0] == "<!--":
                hint = "close it with -->"
                html = self.draft.error(self.line(at), "<!-- is never closed", hint, "<!--")
                return self.add(html, match.end())
        return self.literal(at)

    def find(self, closer: str, start: int) -> int:
        stop = -1 if closer in self.missing else self.text.find(closer, start)
        if stop < 0:
            self.missing.add(closer)
        return stop

    def open_bracket(self, at: int) -> int:
        is_image = self.text[at] == "!"
        start = at + is_image
        if not self.text.startswith("[", start):
            return self.add("!", at + 1)
        if match := _FOOTNOTE.match(self.text, start):
            if html := self.context.footnotes.mention(match[1], self.line(at)):
                return self.add("!" * is_image + html, match.end())
            if match[1].isalnum() and not self.text.startswith("(", match.end()):
                message, hint = f"there is no footnote {match[0]}", f"add a line '{match[0]}: …'"
                self.draft.report(self.line(at), message, hint, "warning")
        images = is_image + (self.brackets[-1].images if self.brackets else 0)
        self.brackets.append(_Bracket(start, len(self.out), len(self.runs), images, is_image))
        return self.add(self.text[at : start + 1], start + 1)

    def close_bracket(self, at: int) -> int:
        opener = self.brackets.pop() if self.brackets else None
        if not opener or (opener.at < self.last_link and not opener.is_image):
            return self.add("]", at + 1)
        if not (target := read_target(self.text, opener.at, at + 1, self.context.definitions)):
            return self.add("]", at + 1)
        if opener.images > limits.NESTING:
            message = f"images are nested more than {limits.NESTING} deep"
            return self.add(self.draft.error(self.line(at), message, "", "]"), at + 1)
        emphasis.pair(self.runs[opener.runs :], self.out)
        del self.runs[opener.runs :]
        self.link(opener, target, at)
        return target.end

    def link(self, opener: _Bracket, target: Target, at: int) -> None:
        out, line = self.out, self.line(at)
        title = f' title="{attribute(target.title)}"' if target.title else ""
        if opener.is_image:
            inside = re.sub(
                r'<img src="[^"]*" alt="([^"]*)"[^>]*>', r"\1", "".join(out[opener.piece + 1 :])
            )
            alt = attribute(re.sub("\0[^\0]*\0", "", self.draft.text(inside, settled=False)))
            source = url_html(self.draft, target.url, line, embedded=True)
            out[opener.piece :] = [f'<img src="{source}" alt="{alt}"{title}>']
            del self.breaks[bisect_left(self.breaks, opener.piece) :]
            return
        self.last_link = opener.at
        if at == opener.at + 1 and (html := reference_html(self.draft, target.url, line)):
            out[opener.piece] = html
            if out[opener.piece - 1] == "#":  # between two slots it would read as ID_PREFIX
                out[opener.piece - 1] = "&#35;"
        else:
            href = url_html(self.draft, target.url, line, embedded=False)
            out[opener.piece] = f'<a href="{href}"{title}>'
            out.append("</a>")


def _tie(match: re.Match[str]) -> str:
    """Browsers break lines on either side of a formula or a readout, even before a comma."""
    return f'<span class="tied">{match[0]}</span>' if match[1] or match[2] else match[0]


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at + 1


_METHODS = {
    **dict.fromkeys("*_~", _Scanner.run),
    **dict.fromkeys("![", _Scanner.open_bracket),
    "]": _Scanner.close_bracket,
    "\n": _Scanner.newline,
    "$": _Scanner.dollar,
    "\\": _Scanner.backslash,
    "`": _Scanner.code,
    "&": _Scanner.entity,
    "<": _Scanner.angle,
    ">": _Scanner.literal,
}
