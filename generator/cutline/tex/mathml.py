"""The call to math-core, with its errors in our words."""

import re
import threading
from functools import lru_cache
from typing import NamedTuple

from math_core import LatexError, LatexToMathML

from cutline.tex import bold, limits
from cutline.tex.browser_fixes import mend
from cutline.tex.elements import parse
from cutline.tex.fences import GROWING, mend_fences
from cutline.tex.linear import as_text
from cutline.tex.tokens import TexError

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_MARKER = re.compile("<mtext>([\1\3])(\\d+)\2</mtext>")
_SHALLOW = 150  # commands and groups that are safe on the smallest stack a platform gives
_STACK_BYTES = 128 << 20

_HINTS = {
    "Unknown command": r"check the spelling, or define it with \newcommand or in [macros]",
    "Unknown environment": "align, aligned, gather, cases, array and the matrices are known",
    "Duplicate sub": "group the first with braces: {x^a}^b",
    'Found "&"': r"put the lines in \begin{aligned}…\end{aligned}, or write \& for the sign",
    'Unexpected "$"': r"a formula may be missing its closing $; write \$ for a dollar sign",
    "Not valid in text": r"put mathematics between dollars: \text{if $\alpha > 0$}",
    "Direct Unicode": r"write its command, or put it in \text{…}",
    "Invalid parameter": r"write \# for the sign",
    "Expected argument": "give the command its argument in braces",
}


class Math(NamedTuple):
    markup: str
    text: str


@lru_cache(maxsize=2048)
def convert(tex: str, display: bool, tags: tuple[str, ...] = ()) -> Math:
    """`tags` take the place of their markers. Raises `TexError`, with an offset into `tex`."""
    try:
        if len(tex) > _SHALLOW and tex.count("\\") + tex.count("{") > _SHALLOW:
            markup = _on_large_stack(tex, display)
        else:
            markup = _CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        offset, _, message = str(error).partition(": ")
        hint = next((hint for start, hint in _HINTS.items() if message.startswith(start)), "")
        message = re.sub(r'"(\\[^"]*)"', r"\1", message[:1].lower() + message[1:].removesuffix("."))
        raise TexError(message, int(offset) if offset.isdigit() else 0, hint) from None
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # Rust's, which no module exports
            raise
        raise TexError("the converter failed on this formula", 0, "write it another way") from None
    if "\2" in markup:
        if len(_MARKER.findall(markup)) != markup.count("\2"):
            raise TexError("an operator's name can hold only letters and spaces")
        markup = _MARKER.sub(lambda m: tags[int(m[2])] if m[1] == "\3" else m[0], markup)
    markup = mend(markup)
    if bold.MARK in tags or GROWING.search(tex):
        root = parse(markup)
        bold.embolden(root)
        mend_fences(root)
        try:
            markup = str(root)
        except RecursionError:
            raise TexError(f"commands are nested more than {limits.FORMULA_DEPTH} deep") from None
    return Math(markup, as_text(markup))


def _on_large_stack(tex: str, display: bool) -> str:
    """math-core also recurses where no brace shows it, as in `\\sqrt\\sqrt…` or `\\color` after
    `\\color`, and an overflow would kill the process. This stack holds the longest formula."""
    results: list[str | BaseException] = []

    def run() -> None:
        try:
            results.append(_CONVERTER.convert_with_local_state(tex, displaystyle=display))
        except BaseException as error:
            results.append(error)

    thread = threading.Thread(target=run)
    usual = threading.stack_size(_STACK_BYTES)
    try:
        thread.start()
    finally:
        threading.stack_size(usual)
    thread.join()
    if isinstance(results[0], BaseException):
        raise results[0]
    return results[0]
