"""What each of MyST's directives becomes."""

import re
from dataclasses import replace

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.dialects.diagrams import diagram
from cutline.notes.dialects.equations import labelled, unnumbered
from cutline.notes.dialects.foreign import linked_page, unknown
from cutline.notes.dialects.lines import element
from cutline.notes.dialects.myst import code, figures
from cutline.notes.dialects.myst.directive import Directive, Translations
from cutline.notes.dialects.signs import DIAGRAMS
from cutline.notes.dialects.vocabulary import plain, start_of, tab
from cutline.notes.kinds import RAW
from cutline.notes.private import otter
from cutline.notes.private.answers import is_answer_name
from cutline.notes.tokens import BlockStart
from cutline.notes.writing.videos import is_playable

_RST_COMMENT = re.compile(
    r"^\.\.(?: (?![_\[|]|\S+::).*)?\n(?:[ \t]+.*\n|\n(?=[ \t]))*", re.MULTILINE
)


def translated(directive: Directive) -> list[Token]:
    """Any directive is an answer if its class says so, whether or not it makes a block."""
    made = by_name(directive)
    classes = {*directive.classes}
    if made and made[0].type == "block_start":
        classes -= {*made[0].meta["start"].classes}
    if is_answer_name(classes, directive.context.options.kinds):
        return tokens.block(BlockStart(RAW), made, directive.line)
    if directive.name != "code-cell":
        directive.context.check_names(sorted(classes), directive.line)
    return made


def by_name(directive: Directive) -> list[Token]:
    name = directive.name.removeprefix("prf:").removesuffix("-start")
    if translation := _DIRECTIVES.get(name):
        return translation(directive)
    if start := start_of(name, directive.argument, directive.context):
        return directive.block(start, directive.content())
    unknown(directive.context, directive.line, f"the directive {{{directive.name}}}")
    return directive.block(plain(directive.name), directive.all_as_content())


def _admonition(directive: Directive) -> list[Token]:
    """Sphinx reads the first line as content, and mystmd as a title."""
    is_title = bool(directive.body.strip()) and not directive.argument.endswith((".", ",", ":"))
    is_title = is_title and len(directive.argument) < 60 and not directive.body[0].islower()
    start = start_of(directive.name, directive.argument if is_title else "", directive.context)
    assert start
    return directive.block(start, directive.content() if is_title else directive.all_as_content())


def _box(directive: Directive) -> list[Token]:
    """`{admonition} Title`, which takes its look from a class, and others with only a title."""
    context, title = directive.context, directive.argument
    starts = (start_of(name, title, context) for name in directive.classes if name != "margin")
    start = next(
        filter(None, starts), BlockStart("note", title) if title else plain(directive.name)
    )
    return directive.block(replace(start, numbered=False), directive.content())


def _card(directive: Directive) -> list[Token]:
    body = re.sub(r"(?m)^\^{3,}[ \t]*$", "", directive.body)  # which ends the card's header
    return _box(replace(directive, body=body))


def _dropdown(directive: Directive) -> list[Token]:
    start = BlockStart("details", directive.argument, folded=True)
    return directive.block(start, directive.content())


def _tab(directive: Directive) -> list[Token]:
    return directive.block(
        tab(directive.argument, "selected" in directive.options), directive.content()
    )


def _tabs(directive: Directive) -> list[Token]:
    inside: list[Token] = []
    for token in directive.content():
        is_code = directive.name == "tab-set-code" and token.type in ("code", "fence")
        inside += tokens.block(tab(token.info), [token], directive.line) if is_code else [token]
    return directive.block(plain("tabset"), inside)


def _margin(directive: Directive) -> list[Token]:
    return directive.block(BlockStart("margin", directive.argument), directive.content())


def _layout(directive: Directive) -> list[Token]:
    return directive.named(directive.content())


def _container(directive: Directive) -> list[Token]:
    return directive.block(plain(*directive.argument.split()), directive.content())


def _quote(directive: Directive) -> list[Token]:
    return directive.named(element("blockquote", directive.all_as_content()))


def _rubric(directive: Directive) -> list[Token]:
    return directive.named(tokens.paragraph(f"**{directive.argument}**", directive.line))


def _solution(directive: Directive) -> list[Token]:
    return directive.block(BlockStart("solution", about=directive.argument), directive.content())


def _math(directive: Directive) -> list[Token]:
    tex = f"{directive.argument}\n{directive.body}".rstrip()
    line = directive.body_line - 1
    return [tokens.math(labelled(unnumbered(tex), directive.id), line)]


def _only(directive: Directive) -> list[Token]:
    """`html`, `not latex`, `html or epub`. Any other tag is unset, as it is in a plain build."""

    def holds(condition: str) -> bool:
        words = re.findall(r"[\w-]+", condition)
        return ("not" in words) != any(word.endswith("html") for word in words)

    choices = re.split(r"\bor\b", directive.argument)
    is_shown = any(all(map(holds, re.split(r"\band\b", choice))) for choice in choices)
    return directive.content() if is_shown else directive.withheld()


def _raw(directive: Directive) -> list[Token]:
    is_html = "html" in directive.argument.lower().split()
    return [tokens.html(directive.body, directive.body_line)] if is_html else directive.withheld()


def _bibliography(directive: Directive) -> list[Token]:
    return [tokens.bibliography(directive.line)]


def _glossary(directive: Directive) -> list[Token]:
    """Sphinx's form has each meaning indented under its term, with no colon."""
    body = re.sub(r"(?m)^([^\s:].*\n) +(?=[^\s:])", r"\1: ", directive.body)
    body = re.sub(r"(?m)^([^\s:].*)\n(?=(?:[^\s:].*\n){1,9}:)", r"\1, ", body)  # its synonyms
    return replace(directive, body=body).content()


def _diagram(directive: Directive) -> list[Token]:
    given = {**directive.options, "class": ""}
    source, line = directive.body, directive.body_line
    if not source.strip():
        given["file"] = directive.argument
    elif directive.argument:
        source, line = f"{directive.argument}\n{source}", line - 1
    return diagram(directive.name, source, line, given, directive.context)


def _other_page(directive: Directive) -> list[Token]:
    url = directive.argument or directive.body.strip()
    if "/" not in url and directive.name == "youtube":
        url = f"https://www.youtube.com/watch?v={url}"
    elif url.isdecimal() and directive.name == "vimeo":
        url = f"https://vimeo.com/{url}"
    line = directive.line
    made = [tokens.image(tokens.Image(url, directive.option("alt")), line)]
    if not is_playable(url):
        made = tokens.paragraph(linked_page(directive.context, line, url), line)
    return directive.named(made + (directive.content() if directive.argument else []))


def _restructured_text(directive: Directive) -> list[Token]:
    unknown(directive.context, directive.line, "reStructuredText", "its source is shown")
    source, comments = _RST_COMMENT.subn("", directive.body)
    if comments:
        directive.context.builder.withhold_lines("comment", directive.line, directive.last_line)
    return [tokens.code(source, "rst", directive.body_line)]


def _raw_cell(directive: Directive) -> list[Token]:
    edge = otter.boundary(directive.body, directive.line, directive.last_line, directive.context)
    return directive.withheld() if edge is None else edge


def _withheld(directive: Directive) -> list[Token]:
    return directive.withheld()


def _nothing(directive: Directive) -> list[Token]:
    return directive.named([])


_NAMES: Translations = {
    **code.TRANSLATIONS,
    **figures.TRANSLATIONS,
    _admonition: "attention caution danger error hint important note seealso tip todo warning",
    _box: "admonition topic",
    _margin: "aside margin sidebar",
    _card: "card grid-item-card",
    _dropdown: "dropdown toggle",
    _tab: "group-tab tab tab-item tabbed",
    _tabs: "tab-set tab-set-code tabs",
    _layout: "card-carousel grid grid-item",
    _container: "container div",
    _quote: "blockquote epigraph highlights pull-quote",
    _rubric: "centered rubric",
    _solution: "solution",
    _math: "math",
    _only: "only",
    _raw: "raw",
    _bibliography: "bibliography footbibliography",
    _glossary: "glossary",
    _diagram: " ".join(DIAGRAMS),
    _other_page: "iframe video vimeo youtube",
    _restructured_text: "eval-rst",
    _raw_cell: "raw-cell",
    _withheld: "ifconfig",  # it depends on settings that are Python
    # Every page has its own navigation and search.
    _nothing: "contents index tableofcontents toc toctree",
}
_DIRECTIVES = {name: read for read, names in _NAMES.items() for name in names.split()}
