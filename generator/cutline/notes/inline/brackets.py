"""The inline rules for brackets: links, images, references and footnotes."""

import re

from markdown_it.common.normalize_url import validateLink

from cutline.notes import limits
from cutline.notes.inline.attributes import Attributes, attributes_at
from cutline.notes.inline.scanner import Bracket, Scanner
from cutline.notes.kinds import FIGURE, RAW
from cutline.notes.private.answers import is_answer_name
from cutline.notes.slots import Passage, without_slots
from cutline.notes.tokens import BlockStart, Image
from cutline.notes.writing.links import Target, image_html, read_target, reference_to, url_html
from cutline.notes.writing.markup import attribute, escape, tidy

_FOOTNOTE = re.compile(r"(!?)(\[\^([^\s\[\]]{1,200})\])")
_AUTOLINK = re.compile(
    r"<(?:([A-Za-z][A-Za-z0-9+.\-]{1,31}:[^<>\x00-\x20]*+)"
    r"|([\w.!#$%&'*+/=?^`{|}~\-]++@[A-Za-z0-9](?:[A-Za-z0-9.\-]*[A-Za-z0-9])?))>"
)


def autolink(scanner: Scanner, at: int) -> int | None:
    match = _AUTOLINK.match(scanner.text, at)
    if not match or not validateLink(url := match[1] or f"mailto:{match[2]}"):
        return None
    href, shown = url_html(scanner.builder, url, scanner.line(at), embedded=False), match[0][1:-1]
    return scanner.add(f'<a href="{href}">{escape(shown)}</a>', shown, match.end())


def footnote(scanner: Scanner, at: int) -> int | None:
    if not (match := _FOOTNOTE.match(scanner.text, at)):
        return None
    mark, typed, name = match.groups()
    if mention := scanner.context.footnotes.mention(name):
        return scanner.add(mark + mention, mark, match.end())
    if name.isalnum() and not scanner.text.startswith("(", match.end()):
        message, hint = f"there is no footnote {typed}", f"add a line '{typed}: …'"
        scanner.builder.report(scanner.line(at), message, hint, "warning")
    return None


def open_bracket(scanner: Scanner, at: int) -> int | None:
    is_image = scanner.text[at] == "!"
    start = at + 1 if is_image else at
    if not scanner.text.startswith("[", start):
        return None
    images = scanner.brackets[-1].images if scanner.brackets else 0
    scanner.brackets.append(
        Bracket(
            at=start,
            piece=len(scanner.html),
            runs=len(scanner.runs),
            images=images + 1 if is_image else images,
            is_image=is_image,
            formulas=scanner.context.formulas.count,
        )
    )
    return scanner.add_text(scanner.text[at : start + 1], start + 1)


def close_bracket(scanner: Scanner, at: int) -> int | None:
    opener = scanner.brackets.pop() if scanner.brackets else None
    if not opener or (opener.at < scanner.last_link and not opener.is_image):
        return None
    if not (target := read_target(scanner.text, opener.at, at + 1, scanner.context.definitions)):
        return None
    line = scanner.line(at)
    if opener.images > limits.NESTING:
        message = f"images are nested more than {limits.NESTING} deep"
        return scanner.add_passage(scanner.builder.error(line, message, "", "]"), at + 1)
    if opener.is_image:
        return _image(scanner, opener, target, line)
    scanner.last_link = opener.at
    if at == opener.at + 1 and (reference := reference_to(target.url, line)):
        scanner.take(opener)
        scanner.tie_next()
        return scanner.add_slot(reference, target.end)
    scanner.pair_emphasis(opener.runs)
    if scanner.text.find("@", opener.at, at) >= 0:  # `[@name](…)` cites nothing
        for piece in range(opener.piece, len(scanner.html)):
            scanner.html[piece] = scanner.builder.with_citations_typed(scanner.html[piece], escape)
            scanner.words[piece] = scanner.builder.with_citations_typed(scanner.words[piece])
    href = url_html(scanner.builder, target.url, line, embedded=False, typed=target.typed)
    title = f' title="{attribute(target.title)}"' if target.title else ""
    start = f'<a href="{href}"{title}{_formula_name(scanner, opener)}>'
    scanner.html[opener.piece], scanner.words[opener.piece] = start, ""
    return scanner.add("</a>", "", target.end)


def _formula_name(scanner: Scanner, opener: Bracket) -> str:
    """A link takes no name from MathML, so one that holds nothing else is given its text."""
    if scanner.context.formulas.count == opener.formulas:
        return ""
    html, words = scanner.html[opener.piece + 1 :], scanner.words[opener.piece + 1 :]
    if any(text.strip() and "<math" not in piece for piece, text in zip(html, words, strict=True)):
        return ""
    name = tidy(without_slots("".join(words)))
    return name and f' aria-label="{attribute(name)}"'


def _image(scanner: Scanner, opener: Bracket, target: Target, line: int) -> int:
    """With an id and a paragraph to itself, it is a figure, and its words are the caption."""
    for piece, alt in reversed(scanner.alts.items()):
        if piece < opener.piece:
            break
        scanner.words[piece] = alt
    context, builder, words = scanner.context, scanner.builder, scanner.take(opener)
    given, end = attributes_at(scanner.text, target.end) or (Attributes(), target.end)
    alt = tidy(without_slots(builder.with_citations_typed(words.text)))
    alt = given.values.get("alt") or given.values.get("fig-alt") or alt
    is_alone = scanner.is_paragraph and opener.at == 1 and end == len(scanner.text)
    is_figure = is_alone and bool(given.id or (context.captions_images and words))
    attributes = {**given.values, "class": " ".join(given.classes)}
    attributes["id"] = "" if is_figure else given.id
    html = image_html(builder, Image(target.url, alt, target.title, attributes), line, target.typed)
    if is_figure:
        numbered = bool(given.id) and given.numbered
        start = BlockStart(FIGURE, id=given.id, classes=given.classes, numbered=numbered)
        block = context.block(FIGURE, start, words, line)
    elif is_answer_name(given.classes, context.options.kinds):
        block = context.block(RAW, BlockStart(RAW), Passage("", ""), line)
        block.inline = True
    else:
        context.check_names(given.classes, line)
        scanner.alts[len(scanner.html)] = alt
        return scanner.add(html, "", end)
    context.complete(block, Passage(html, ""), scanner.cut(opener.at - 1, end))
    return scanner.add_slot(block, end)
