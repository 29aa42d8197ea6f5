"""What each of MyST's roles becomes, and its links to labels and its substitutions."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from cutline.notes.cells.values import in_sentence, unevaluated
from cutline.notes.context import Context
from cutline.notes.dialects.foreign import other_site, tally, unknown
from cutline.notes.dialects.quarto.references import refer
from cutline.notes.inline.rules import code_span
from cutline.notes.inline.scanner import Scanner
from cutline.notes.model import Citation, Cited, Form, Reference
from cutline.notes.slots import Passage
from cutline.notes.syntax import InlineRule
from cutline.notes.writing.links import read_target, url_html
from cutline.notes.writing.markup import attribute, escape

_ROLE = re.compile(r"\{([A-Za-z][\w:.+-]{0,50})\}(?=`)")
_WORDS_AND_TARGET = re.compile(r"(.*)<([^<>]+)>\s*", re.DOTALL)
_CITED = re.compile(r"(?:\{([^{}]*)\})?\s*([^\s{},;]+)(?:\{([^{}]*)\})?")
_PADDED_FORMULA = re.compile(r"\$([^$`\\]{0,200}+\\[A-Za-z][^$`]{0,500} )\$(?=\w)")
_SUBSTITUTION = re.compile(r"\{\{([^<%\n][^\n]{0,200}?)\}\}")
#: A link's target with no scheme or suffix is a label, or failing that the name of a note.
_LABEL = re.compile(r"(?!(?:mailto|tel|doi|https?|data):|.*://)\w[^\s\\?#.]*(?:\.\d+)*(?<!/)")
_ELEMENTS = {
    **dict.fromkeys(("sub", "subscript"), "sub"),
    **dict.fromkeys(("sup", "superscript"), "sup"),
    **dict.fromkeys(("del", "delete", "strike"), "del"),
    **dict.fromkeys(("u", "underline"), "u"),
    **dict.fromkeys(("kbd", "keyboard"), "kbd"),
    **dict.fromkeys(("code", "command", "file", "literal", "program", "samp"), "code"),
    **dict.fromkeys(("dfn", "emphasis"), "em"),
    **dict.fromkeys(("guilabel", "menuselection", "strong"), "strong"),
}


@dataclass(frozen=True)
class _Role:
    name: str
    content: str
    line: int
    context: Context

    @property
    def words(self) -> str:
        """Of `words <target>`."""
        match = _WORDS_AND_TARGET.fullmatch(self.content)
        return match[1].strip() if match else ""

    @property
    def target(self) -> str:
        match = _WORDS_AND_TARGET.fullmatch(self.content)
        return (match[2] if match else self.content).strip()

    def inline(self, text: str) -> Passage:
        return self.context.inline(text, self.line)


def _reference(role: _Role, form: Form = "name") -> Passage:
    site, colon, _ = role.target.partition(":")
    if colon and site in role.context.options.other_sites:
        return _elsewhere(role)
    words = re.sub(r"\{number\}", "%s", role.words)
    wording = role.inline(words) if words and "{name}" not in words else None
    return role.context.builder.passage(refer(role.target, role.line, role.target, wording, form))


def _equation(role: _Role) -> Passage:
    return _reference(role, "equation")


def _note(role: _Role) -> Passage:
    if ":" in role.target:
        return _elsewhere(role)
    wording = role.inline(role.words) if role.words else None
    reference = Reference(
        role.target, "", role.line, wording=wording, if_missing="warning", typed=role.target
    )
    return role.context.builder.passage(reference)


def _elsewhere(role: _Role) -> Passage:
    other_site(role.context, role.line)
    return role.inline(role.words or role.target.partition(":")[2] or role.target)


def _program_object(role: _Role) -> Passage:
    """Such as ``{py:func}`~numpy.mean` ``, which leads to a library's own manual."""
    other_site(role.context, role.line)
    name = role.target.rpartition(".")[2] if role.target.startswith("~") else role.target
    return _element("code", role.words or name)


def _download(role: _Role) -> Passage:
    href = url_html(role.context.builder, role.target, role.line, embedded=False)
    words = role.inline(role.words or role.target)
    return Passage(f'<a href="{href}" download>{words.html}</a>', words.text)


def _cite(role: _Role) -> Passage:
    style = role.name.partition(":")[2]
    items = tuple(
        Cited(key, role.inline(before), role.inline(after), style.startswith("year"))
        for before, key, after in _CITED.findall(role.content)
    )
    in_text = style.removeprefix("c").startswith(("t", "author"))
    if not in_text:
        return role.context.builder.passage(Citation(items, False, role.content, role.line))
    citations = (Citation((item,), True, item.key, role.line) for item in items)
    written = ", ".join(map(role.context.builder.add, citations))
    return Passage(written, written)


def _math(role: _Role) -> Passage:
    formula = role.context.formulas.write(role.content, role.line, False)
    return Passage(formula.html, formula.text)


def _abbreviation(role: _Role) -> Passage:
    short, _, long = (part.strip() for part in role.content.removesuffix(")").partition("("))
    return Passage(f'<abbr title="{attribute(long)}">{escape(short)}</abbr>', short)


def _words(role: _Role) -> Passage:
    return role.inline(role.words or role.content)


def _value(role: _Role) -> Passage:
    code, line, context = role.content, role.line, role.context
    value = in_sentence("", code, line, context) if role.name == "eval" else None
    return unevaluated(code, line, context) if value is None else value


def _element(tag: str, text: str) -> Passage:
    return Passage(f"<{tag}>{escape(text)}</{tag}>", text)


_NAMES: dict[Callable[[_Role], Passage], str] = {
    _reference: "any numref prf:ref ref std:numref std:ref",
    _equation: "eq math:numref",
    _note: "doc std:doc",
    _download: "download",
    _cite: "cite footcite",
    _math: "math",
    _abbreviation: "abbr",
    _words: "index term sc smallcaps",
    _value: "eval glue",
    _program_object: "attr class data exc func meth mod obj py",
    _elsewhere: "external",
}
_ROLES = {name: read for read, names in _NAMES.items() for name in names.split()}


def _role(scanner: Scanner, at: int) -> int | None:
    if not (match := _ROLE.match(scanner.text, at)):
        return None
    content, end = code_span(scanner, match.end())
    if content is None:
        return None
    role = _Role(match[1].lower(), content, scanner.line(at), scanner.context)
    family = re.split("[:+]", role.name)[0]  # `cite:t`, `py:func`, `external+numpy:doc`
    if read := _ROLES.get(role.name) or _ROLES.get(family):
        return scanner.add_passage(read(role), end)
    if role.name in _ELEMENTS:
        return scanner.add_passage(_element(_ELEMENTS[role.name], content), end)
    unknown(role.context, role.line, f"the role {{{role.name}}}")
    return scanner.add(f'<span class="{role.name}">{escape(content)}</span>', content, end)


def _label_link(scanner: Scanner, at: int) -> int | None:
    """`[words](label)` and `[](label)`."""
    opener = scanner.brackets[-1] if scanner.brackets else None
    if not opener or opener.is_image or opener.at < scanner.last_link:
        return None
    target = read_target(scanner.text, opener.at, at + 1, scanner.context.definitions)
    if not target or not _LABEL.fullmatch(target.url):
        return None
    wording = scanner.take(scanner.brackets.pop())
    scanner.last_link = opener.at
    reference = refer(target.url, scanner.line(at), target.url, wording or None)
    return scanner.add_slot(reference, target.end)


def _padded_formula(scanner: Scanner, at: int) -> int | None:
    """MyST pairs all dollars, so `$a \\times b $and` is a formula, where we see two prices."""
    if not (match := _PADDED_FORMULA.match(scanner.text, at)):
        return None
    formula = scanner.context.formulas.write(match[1], scanner.line(at), False)
    return scanner.add(formula.html, formula.text, match.end())


def substituted(text: str, context: Context) -> str | None:
    """What the front matter puts in place of `text`, if that is one `{{ name }}`."""
    match, settings = _SUBSTITUTION.fullmatch(text), context.meta.get("myst")
    values = (settings if isinstance(settings, dict) else context.meta).get("substitutions")
    value = values.get(match[1].strip()) if match and isinstance(values, dict) else None
    return None if value is None or "{{" in str(value) else str(value).strip()


def _substitution(scanner: Scanner, at: int) -> int | None:
    if not (match := _SUBSTITUTION.match(scanner.text, at)):
        return None
    context, line = scanner.context, scanner.line(at)
    if (value := substituted(match[0], context)) is None:
        message = "a {{ substitution }} is shown as text"
        tally(context, line, message, "only plain ones in the note's own front matter are read")
        return None
    return scanner.add_passage(context.inline(value, line), match.end())


RULES = (
    InlineRule("role", "{", _role),
    InlineRule("padded formula", "$", _padded_formula),
    InlineRule("substitution", "{", _substitution),
    InlineRule("link to a label", "]", _label_link),
)
