"""Code blocks, coloured with pygments' short class names."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from cutline.notes import limits
from cutline.notes.writing.markup import attribute, escape

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_PLAIN = {"", "text", "txt", "plain", "plaintext", "none", "mermaid"}
_UNCOLOURED = {"", "n", "p", "w", "x", "err"}  # most tokens are these, and need no element


def code_block(code: str, language: str) -> str:
    lexer = None
    if language.lower() not in _PLAIN and len(code) <= limits.HIGHLIGHTED_CHARACTERS:
        lexer = _lexer(language.lower())
    html = _highlight(code, lexer) if lexer else escape(code)
    name = f' class="language-{attribute(language)}"' if language else ""
    return f'<pre tabindex="0"><code{name}>{html}</code></pre>\n'


def _highlight(code: str, lexer: "Lexer") -> str:
    pieces = []
    current = ""
    for kind, text in lexer.get_tokens(code):
        if (name := _class_of(kind)) != current:
            pieces.append("</span>" * bool(current) + f'<span class="{name}">' * bool(name))
            current = name
        pieces.append(escape(text))
    return "".join(pieces) + "</span>" * bool(current)


@lru_cache(maxsize=256)
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None


@cache
def _class_of(kind: Any) -> str:
    from pygments.token import STANDARD_TYPES

    while kind not in STANDARD_TYPES:
        kind = kind.parent
    return "" if STANDARD_TYPES[kind] in _UNCOLOURED else STANDARD_TYPES[kind]
