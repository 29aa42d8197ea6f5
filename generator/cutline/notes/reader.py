"""From a note's bytes to a `Note`."""

import re
from collections.abc import Mapping
from dataclasses import replace

from cutline.notes import limits
from cutline.notes.blocks import parse_blocks
from cutline.notes.cjk import guess_language
from cutline.notes.draft import Draft, marked
from cutline.notes.figure_blocks import with_id
from cutline.notes.footnotes import Footnotes
from cutline.notes.formulas import Formulas, expander_for
from cutline.notes.front_matter import split_front_matter
from cutline.notes.inline import TEXT, Context
from cutline.notes.markup import escape, inert, without_controls
from cutline.notes.model import Note
from cutline.notes.outline import describe, heading_ids, outline, text_reader
from cutline.notes.writer import Writer
from cutline.problems import ContentError, Problem
from cutline.tex.rewriter import render
from cutline.tex.tokens import TexError
from cutline.text import decode


def read_note(
    data: bytes, file: str, *, lang: str | None = None, macros: Mapping[str, str] = {}
) -> Note:
    """Render a note. Every fault is one of its `problems`, and is marked in its HTML.

    `file` names it in problems. Its language is its front matter's, else `lang`, else a guess.
    """
    if len(data) > limits.NOTE_BYTES:
        message = f"the note is larger than {limits.NOTE_BYTES // 10**6} MB"
        hint = "split it, or keep its images in files of their own"
        return _unreadable(file, lang, Problem(file, 0, message, hint))
    try:
        decoded = decode(data, file)
        draft = Draft(file)
        if decoded.guessed:
            message = f"the file is not UTF-8, and was read as {decoded.guessed}"
            draft.report(0, message, "save it as UTF-8 if its text looks wrong", "notice")
        return _read(without_controls(decoded.text), draft, lang, macros)
    except ContentError as error:
        return _unreadable(file, lang, *error.problems)
    except Exception as error:  # one note must not hide the problems of all the others
        message = f"the note could not be read: {type(error).__name__}: {error}"
        return _unreadable(file, lang, Problem(file, 0, message, "this is a bug in cutline"))


def _read(text: str, draft: Draft, lang: str | None, macros: Mapping[str, str]) -> Note:
    known = len(draft.problems)
    front, markdown, first_line = split_front_matter(text, draft)
    html = "".join(marked(p.message, p.message, "div") + "\n" for p in draft.problems[known:])
    draft.lang = front.lang or lang or guess_language(f"{front.title}\n{markdown}")

    tokens, definitions = parse_blocks(markdown)
    context = Context(draft, Formulas(draft, macros), Footnotes(draft), definitions)
    writer = Writer(context, first_line)
    if "[^" in markdown:
        tokens = context.footnotes.extract(tokens, first_line)
    html += writer.write(tokens) + context.footnotes.section(writer.write)
    title_html = context.inline(front.title, front.lines.get("title", 1), TEXT)
    description = context.inline(front.description, front.lines.get("description", 1), TEXT)

    # Where derived ids collide, headings keep theirs, then figures, then equations and footnotes.
    ids = heading_ids(writer.headings, draft)
    figures = [with_id(figure, draft) for figure in writer.figures]
    text_of = text_reader(draft, figures)
    title, title_html = text_of(title_html), inert(draft.html(title_html))
    page = outline(html, writer.headings, ids, title, draft, text_of)
    if not title:
        title = page.title.text if page.title else _stem(draft.file)
        title_html = page.title.html if page.title else escape(title)
    return Note(
        title=title,
        title_html=title_html,
        title_id=page.title.id if page.title else "",
        description=text_of(description) or describe(page, text_of),
        order=front.order,
        draft=front.draft,
        lang=draft.lang,
        meta=front.meta,
        body=draft.html(page.body).encode(errors="replace"),
        headings=page.headings,
        ids=frozenset(draft.ids),
        links=tuple(draft.links),
        references=tuple(draft.references),
        figures=tuple(
            replace(f, caption=draft.html(f.caption), caption_text=text_of(f.caption))
            for f in figures
        ),
        sections=page.sections,
        math_characters=context.formulas.characters(),
        problems=draft.listed_problems(),
    )


def _stem(file: str) -> str:
    name = re.split(r"[\\/]", file)[-1]
    return name.rpartition(".")[0] or name


def _unreadable(file: str, lang: str | None, *problems: Problem) -> Note:
    body = "".join(marked(problem.message, problem.message, "div") for problem in problems)
    return replace(_read("", Draft(file), lang, {}), body=body.encode(), problems=problems)


def check_macros(macros: Mapping[str, str]) -> list[tuple[str, str]]:
    """The name and the fault of each site macro that could not be used."""
    faults = []
    for name, body in macros.items():
        command = "\\" + name.removeprefix("\\")
        if not re.fullmatch(r"\\(?:[A-Za-z]+|[^A-Za-z\s])", command):
            faults.append((name, "a macro's name may hold only the letters A to Z"))
        elif not isinstance(body, str):
            faults.append((name, "a macro's body must be a string"))
        elif control := re.search(r"[\x07\x08\x0b\x0c\r]|[\t\n](?=[a-z])", body):
            written = control[0].encode("unicode_escape").decode().replace("x08", "b")
            written = written.replace("x0c", "f")
            faults.append((name, f"{written} was read as a control character; use single quotes"))
        elif message := _trial(command, macros):
            faults.append((name, message))
    return faults


def _trial(command: str, macros: Mapping[str, str]) -> str:
    """A body may be a fragment, such as `\\mathbf` or `\\left(`, so several uses are tried."""
    arity = expander_for(macros).macros[command].arity
    messages = []
    for use in ("@", "@{x}{x}", r"@x\right)", r"\left(x@", r"\text{@}", r"\sum@_x"):
        for value in ("{x}", "{1em}"):
            try:
                render(use.replace("@", command + value * arity + " "), True, expander_for(macros))
            except TexError as error:
                messages.append(error.message)
            else:
                return ""
    return messages[0]
