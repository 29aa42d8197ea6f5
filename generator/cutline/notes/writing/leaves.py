"""How each block token that holds no others is written."""

from collections.abc import Callable

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from cutline.notes import limits
from cutline.notes.blocks.display_math import is_punctuation
from cutline.notes.context import SETTLE_BY_CLASS, Context
from cutline.notes.inline.delimiters import closer_of
from cutline.notes.kinds import NOT_ANSWER
from cutline.notes.model import FigureRequest, SlideMark, WorksCited
from cutline.notes.private.answers import starts_with_answer_comment
from cutline.notes.slots import Passage
from cutline.notes.tokens import last_line_of, line_of
from cutline.notes.writing.code import code_block
from cutline.notes.writing.figures import figure_block, figure_request
from cutline.notes.writing.links import image_html
from cutline.notes.writing.tables import write_table

Leaf = Passage | FigureRequest


def _math(context: Context, token: Token) -> Passage:
    tex, after, line = token.content, token.info, line_of(token)
    if after and is_punctuation(after) and "%" not in tex:
        tex, after = f"{tex} \\text{{{after}}}", ""  # not on a line of its own
    formula = _display(context, tex, line)
    if not after:
        return formula
    words = context.inline(after, line + token.content.count("\n"))
    return Passage(f"{formula.html}<p>{words.html}</p>\n", f"{formula.text} {words.text}")


def _display(context: Context, tex: str, line: int) -> Passage:
    formula = context.formulas.write(tex, line, True, "div")
    return Passage(formula.html + "\n", formula.text)


def _unclosed_math(context: Context, token: Token) -> Passage:
    message, hint = f"{token.markup} is never closed", f"end it with {closer_of(token.markup)}"
    source = token.content
    return context.builder.error(line_of(token), message, hint, source, "div", source[:80])


def _fence(context: Context, token: Token) -> Leaf:
    language, rest = [*token.info.split(maxsplit=1), "", ""][:2]
    if language == "math":
        return _display(context, token.content, line_of(token) + 1)
    if language == "figure" and not context.builder.in_state:
        return figure_block(context, rest.strip(), token.content, line_of(token))
    return _listing(context, token, unescapeAll(language).strip("{.}").partition("{")[0])


def _code(context: Context, token: Token) -> Passage:
    return _listing(context, token, token.info)


def _listing(context: Context, token: Token, language: str) -> Passage:
    is_program = language not in ("", "text", "md", "markdown") and NOT_ANSWER not in token.info
    if is_program and starts_with_answer_comment(token.content):
        context.doubt(line_of(token), "code with this first comment", SETTLE_BY_CLASS)
    return Passage(code_block(token.content, language), token.content)


def _figure(context: Context, token: Token) -> Leaf:
    request = figure_request(context, token.info, token.meta["options"], {}, line_of(token))
    if isinstance(request, FigureRequest) and token.meta["states"]:
        request.states = token.meta["states"]()
    return request


def _image(context: Context, token: Token) -> Passage:
    html = image_html(context.builder, token.meta["image"], line_of(token))
    return Passage(f"<p>{html}</p>\n", "")


def _raw_html(context: Context, token: Token) -> Passage:
    return context.inline(token.content, line_of(token), "html")


def _written(context: Context, token: Token) -> Passage:
    write: Callable[[], Passage] = token.meta["write"]
    return write()


def _details(context: Context, token: Token) -> Passage:
    content = context.inline(token.content, line_of(token))
    return Passage(content.html + "\n", content.text)


def _bibliography(context: Context, token: Token) -> Passage:
    return context.builder.passage(WorksCited())


def _slide_mark(context: Context, token: Token) -> Passage:
    return Passage(context.builder.add(SlideMark(token.meta["type"])), "")


def _comment(context: Context, token: Token) -> Passage:
    context.builder.withhold_lines("comment", line_of(token), last_line_of(token))
    return Passage("", "")


def _rule(context: Context, token: Token) -> Passage:
    return Passage("<hr>\n", "")


def too_deep(context: Context, token: Token) -> Passage:
    message = f"blocks are nested more than {limits.NESTING} deep"
    hint = "flatten the quotes and lists; a list and its item count as two"
    return context.builder.error(line_of(token), message, hint, token.content, "div")


#: By the token's type.
LEAVES: dict[str, Callable[[Context, Token], Leaf]] = {
    "math": _math,
    "unclosed_math": _unclosed_math,
    "fence": _fence,
    "code_block": _code,
    "code": _code,
    "figure": _figure,
    "image": _image,
    "table": write_table,
    "html_block": _raw_html,
    "written": _written,
    "cell_end": _written,
    "details": _details,
    "bibliography": _bibliography,
    "slide_mark": _slide_mark,
    "comment": _comment,
    "hr": _rule,
    "too_deep": too_deep,
}
