"""The block rule for formulas on lines of their own, which hides them from every other rule."""

import re

from markdown_it.rules_block import StateBlock

from cutline.notes.inline import cjk
from cutline.notes.inline.delimiters import ENVIRONMENT, closer_of, delimited, find_closer

_PUNCTUATION = re.compile(r"[.,;:!?。，；：！？、]?")
_MARKDOWN = re.compile(r"#{1,6} |```|~~~|:::|!\[")
_WORDS = re.compile(r"[A-Za-z]{2,} [A-Za-z]{2,}|[A-Za-z]{4,}[.:]?$")


def line_text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def closing_line(state: StateBlock, first: int, end: int, opener: str) -> int | None:
    """The line after `first` that closes `opener`.

    Typora allows blank lines in a formula. So that one left open does not swallow the note, the
    search gives up at what, after a blank line, reads as prose or as the start of another formula.
    """
    closer = closer_of(opener)
    after_blank = False
    for line in range(first + 1, end):
        text = line_text(state, line).rstrip()
        if not text:
            after_blank = True
            continue
        if after_blank and state.sCount[line] < state.blkIndent:
            return None
        if closer in text and (stop := find_closer(text, 0, closer)) >= 0:
            if after_blank and opener == "$$" and _opens(state, line, end, text, stop):
                return None
            return line
        if opener in text.replace("\\\\", "") or text.startswith(("```", ":::")):
            return None
        if after_blank and _is_prose(text) and "subequations" not in opener:
            return None
    return None


def _opens(state: StateBlock, line: int, end: int, text: str, stop: int) -> bool:
    if text != "$$":
        return not _PUNCTUATION.fullmatch(text[stop + 2 :]) or _is_prose(text[:stop])
    if not state.isEmpty(line - 1) or line + 1 >= end or state.isEmpty(line + 1):
        return False
    return not _is_prose(line_text(state, line + 1))


def _is_prose(text: str) -> bool:
    if _MARKDOWN.match(text) or ("$" in text.replace("\\$", "") and "\\text" not in text):
        return True
    if re.search(r"[\\^_{=&%]", text):
        return False
    return cjk.has_wide(text) or _WORDS.search(text) is not None


def display_block(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    start = state.bMarks[first] + state.tShift[first]
    opener = state.src[start : start + 2]
    if opener == r"\b" and (match := ENVIRONMENT.match(state.src, start)):
        opener = match[0]
    elif opener not in ("$$", r"\["):
        return False
    if state.is_code_block(first):
        return False
    text = line_text(state, first)
    closer = closer_of(opener)
    last: int | None = first
    if find_closer(text, len(opener), closer) < 0:
        last = closing_line(state, first, end, opener)
    if last is None:
        if text.rstrip() != opener and len(opener) == 2:
            return False
        if not silent:
            token = state.push("unclosed_math", "", 0)
            token.markup, token.content, token.map = opener, text, [first, first + 1]
            state.line = first + 1
        return True
    text = "\n".join(line_text(state, line) for line in range(first, last + 1))
    if not (span := delimited(text, 0, opener, set())):
        return False
    tex, after = text[span.start : span.stop], text[span.end :].strip()
    is_sentence = not _PUNCTUATION.fullmatch(after)
    if is_sentence and last == first and len(opener) == 2:
        return False  # `$$x$$ is …`
    if not silent:
        token = state.push("math", "", 0)
        token.content, token.info, token.map = tex, after, [first, last + 1]
        state.line = last + 1
    return True


def is_punctuation(text: str) -> bool:
    return _PUNCTUATION.fullmatch(text) is not None
