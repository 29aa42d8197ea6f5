"""Words, links and code with an answer's class, as Pandoc writes them: `[two]{.answer}`.

A slide's `[words]{.fragment}` are read in the same way.
"""

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.context import Context
from cutline.notes.dialects.lines import ByType
from cutline.notes.inline.attributes import Attributes, attributes_at, split_attributes
from cutline.notes.inline.brackets import close_bracket
from cutline.notes.inline.rules import code_span
from cutline.notes.inline.scanner import Scanner
from cutline.notes.kinds import NOT_ANSWER, RAW
from cutline.notes.private.answers import doubtful_names, is_answer_name
from cutline.notes.slots import Passage
from cutline.notes.syntax import Dialect, InlineRule
from cutline.notes.writing.links import read_target
from cutline.notes.writing.markup import escape


def _answer_at(scanner: Scanner, at: int) -> tuple[Attributes, int] | None:
    found = attributes_at(scanner.text, at)
    classes, kinds = found[0].classes if found else (), scanner.context.options.kinds
    says = is_answer_name(classes, kinds) or doubtful_names(classes, kinds)
    return found if says or NOT_ANSWER in classes or "fragment" in classes else None


def _span_or_link(scanner: Scanner, at: int) -> int | None:
    opener = scanner.brackets[-1] if scanner.brackets else None
    if not opener or opener.is_image or opener.at < scanner.last_link:
        return None
    context = scanner.context
    target = read_target(scanner.text, opener.at, at + 1, context.definitions)
    if not (found := _answer_at(scanner, target.end if target else at + 1)):
        return None
    given, end = found
    if target:
        close_bracket(scanner, at)
        inside = scanner.take(opener, with_bracket=True)
    else:
        inside = scanner.take(scanner.brackets.pop())
    return scanner.add_passage(context.span(given, inside, scanner.cut(opener.at, end)), end)


def _code(scanner: Scanner, at: int) -> int | None:
    code, after = code_span(scanner, at)
    if code is None or not (found := _answer_at(scanner, after)):
        return None
    (given, end), context = found, scanner.context
    inside = Passage(f"<code>{escape(code)}</code>", code)
    span = context.span(given, inside, scanner.cut(at, end))
    return scanner.add_passage(span, end)


def _fence(token: Token, context: Context) -> list[Token]:
    language, given = split_attributes(token.info.strip())
    if not is_answer_name(given.classes, context.options.kinds):
        context.check_names(given.classes, tokens.line_of(token))
        return [token]
    token.info = language or given.classes[0]
    return tokens.block(tokens.BlockStart(RAW), [token], tokens.line_of(token))


MARKED_ANSWERS = Dialect(
    "marked answers",
    inline_rules=(InlineRule("answer", "]", _span_or_link), InlineRule("answer code", "`", _code)),
    translate=ByType({"fence": _fence}),
)
