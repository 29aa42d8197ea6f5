"""Where a formula inside a paragraph starts and ends, and when a dollar is only a dollar."""

import re
from typing import NamedTuple

from cutline.notes.inline import cjk

#: Environments that are mathematics with no dollars around them.
ENVIRONMENT = re.compile(
    r"\\begin\{((?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|aligned"
    r"|subequations|gathered|split|cases|array|[pbBvV]?matrix)\*?)\}"
)
#: Most formulas: those for which `single_dollar` need not weigh anything.
PLAINLY_MATH = re.compile(
    r"(?<!\d)\$(?=[A-Za-z\\])((?:[^$\\`<&]++|\\(?!text|[a-z]*box|tag).)++)(?<!\s)\$(?!\d)"
)

_TO_DOLLAR = re.compile(r"(?:[^$\\]++|\\.)*+\$", re.DOTALL)
_TO_CLOSER = {
    "$$": re.compile(r"(?:[^$\\]++|\\.|\$(?!\$))*+\$\$", re.DOTALL),
    r"\)": re.compile(r"(?:[^\\]++|\\[^)])*+\\\)"),
    r"\]": re.compile(r"(?:[^\\]++|\\[^\]])*+\\\]"),
}
_TEX_SIGN = re.compile(r"[\\^_{=<>]")
_AMOUNT = re.compile(r"\s*\d[\d,.]*")
_PROSE = re.compile(r"\s[A-Za-z]{2,}\s|[A-Za-z]{4}|[-–/,(]$|\*\*")
_PER_UNIT = re.compile(r"/\s?[^\W\d_]")
_OPENS = re.compile(r"[A-Za-z0-9\\{(]")
_TEXT_ARGUMENT = re.compile(r"\\(?:text[a-z]*|[mhf]box|tag\*?|colorbox\{\w+\})\s*\{")
_BRACKETED_MATH = re.compile(r"[\\^_{=<>+|]|\A\s*[A-Za-z]\s*\Z|[A-Za-z]\(|\A\s.*\s\Z", re.S)
_SURELY_TEX = re.compile(r"[\\^{=_]")
_MARKDOWN_ESCAPE = re.compile(r"\\[_*#%&$\[\]()]")
_OPERATOR = re.compile(r"[+<>|*]")
_INDEXED = re.compile(r"(?:[A-Za-z]|\\\])\Z")
_WORDS = (  # slow to compile, and seldom needed
    r"[A-Za-z][a-z]{4}|[a-z]{3} [A-Za-z]{2}|[a-z]{2} [A-Za-z][a-z]{2}|\b(?:e\.g|i\.e|cf|pp)\."
    "|[\u3040-\u9fff\uac00-\ud7af]"  # Chinese, Japanese or Korean
)
_NESTED_DOLLARS = 20


class Span(NamedTuple):
    start: int  # of the TeX
    stop: int
    end: int  # after the closing delimiter
    display: bool


def find_closer(text: str, start: int, closer: str) -> int:
    """The offset of the first `closer` that no backslash escapes, else -1."""
    if pattern := _TO_CLOSER.get(closer):
        match = pattern.match(text, start)
        return match.end() - 2 if match else -1
    return text.find(closer, start)


def single_dollar(text: str, at: int) -> Span | None:
    if not (match := _TO_DOLLAR.match(text, at + 1)):
        return None
    end = match.end()
    tex = text[at + 1 : end - 1]
    if "`" in tex:
        github = len(tex) > 2 and tex[0] == tex[-1] == "`" and tex.count("`") == 2
        return Span(at + 2, end - 2, end, False) if github else None
    if "{" in tex and _is_open(tex) and _TEXT_ARGUMENT.search(tex):
        end = _past_nested(text, at, end)
        return Span(at + 1, end - 1, end, False)
    is_math = _is_math(tex, text[at - 1 : at], text[end : end + 1])
    return Span(at + 1, end - 1, end, False) if is_math else None


def _is_open(tex: str) -> bool:
    return tex.count("{") - tex.count("\\{") > tex.count("}") - tex.count("\\}")


def _past_nested(text: str, at: int, first: int) -> int:
    """The end of `$a \\text{ if $b$}$`, whose first closing dollar stands inside braces."""
    end = first
    for _ in range(_NESTED_DOLLARS):
        if not (match := _TO_DOLLAR.match(text, end)):
            break
        end = match.end()
        if not _is_open(text[at:end]):
            return end
    return first


def _is_math(tex: str, before: str, after: str) -> bool:
    if not tex or tex.isspace():
        return False
    padded_left, padded_right = tex[0].isspace(), tex[-1].isspace()
    if padded_right and not padded_left and _OPENS.match(after):
        return False  # the second dollar starts something: `$HOME or $PATH`
    if "\\" in tex:
        return True
    if _PER_UNIT.match(tex) and not (_TEX_SIGN.search(tex) or len(tex) < 4):
        return False  # `in $/kg or $/lb`
    if amount := _AMOUNT.match(tex):
        rest = tex[amount.end() :]
        if cjk.has_wide(rest[:2]) or "](" in rest:
            return False
        priced = after.isdigit() or cjk.has_wide(rest) or _PROSE.search(rest)
        return bool(_TEX_SIGN.search(rest)) or not (priced or padded_left != padded_right)
    if _TEX_SIGN.search(tex):
        return True
    if before.isdigit() and (padded_left or tex[-1].isdigit()):
        return False  # `5$ or 10$`
    return not ((padded_left or padded_right or after.isdigit()) and _PROSE.search(tex))


def delimited(text: str, at: int, opener: str, missing: set[str]) -> Span | None:
    """The formula that `$$`, `\\(`, `\\[` or `\\begin{…}` opens at `at`.

    `missing` remembers the closers that the rest of `text` lacks, which keeps the cost linear.
    """
    closer = closer_of(opener)
    start = at + len(opener)
    stop = -1 if closer in missing else find_closer(text, start, closer)
    if stop < 0:
        missing.add(closer)
        return None
    end = stop + len(closer)
    if len(opener) > 2:
        return Span(at, end, end, True)
    tex = text[start:stop]
    if opener != "$$" and _is_escaped_bracket(tex, opener, text[max(at - 2, 0) : at]):
        return None
    if opener == r"\[":
        return Span(start, stop, end, True)
    stands_apart = tex.lstrip(" ").startswith("\n") or len(text) == end - at
    return Span(start, stop, end, opener == "$$" and stands_apart)


def _is_escaped_bracket(inside: str, opener: str, before: str) -> bool:
    """Markdown writes a literal bracket the same way, and Pandoc does so for every one."""
    if not inside or (opener == r"\[" and not _BRACKETED_MATH.search(inside)):
        return True
    if "$" in inside.replace("\\$", "") and not _TEXT_ARGUMENT.search(inside):
        return True  # brackets round words that have a formula among them
    if inside[0].isspace() or _SURELY_TEX.search(_MARKDOWN_ESCAPE.sub("", inside)):
        return False
    if _INDEXED.search(before):
        return True  # `a\[i+1\]`, `f\(x\)`
    return not _OPERATOR.search(inside) and re.search(_WORDS, inside) is not None


def closer_of(opener: str) -> str:
    return {r"\(": r"\)", r"\[": r"\]"}.get(opener) or opener.replace("begin", "end", 1)
