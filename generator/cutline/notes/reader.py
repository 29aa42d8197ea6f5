"""From a note's bytes to a `Note`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from markdown_it.token import Token

from cutline.notes import dialects, limits, tokens
from cutline.notes.cells.running_order import cells_of
from cutline.notes.context import Context
from cutline.notes.dialects.lines import without_later_front_matter
from cutline.notes.front_matter.reading import FrontMatter, read_front_matter
from cutline.notes.front_matter.title_block import TitleBlock, read_title_block
from cutline.notes.inline.cjk import guess_language
from cutline.notes.model import Note
from cutline.notes.options import Options
from cutline.notes.private.answers import is_answer_title
from cutline.notes.private.gate import in_reading_order
from cutline.notes.slots import Passage
from cutline.notes.writing.builder import NoteBuilder, listed, marked
from cutline.notes.writing.formulas import expander_for
from cutline.notes.writing.markup import tidy, without_controls
from cutline.notes.writing.outline import derive_ids, settle_title, settled_html
from cutline.notes.writing.questions import find_questions
from cutline.notes.writing.writer import Writer
from cutline.problems import ContentError, Problem, line_in_cell
from cutline.suffixes import Format, format_of
from cutline.tex.rewriter import render
from cutline.tex.tokens import TexError
from cutline.text import decode


def read_note(
    data: bytes, file: str, lang: str | None = None, options: Options | None = None
) -> Note:
    """Parse a note. Every fault is one of its `problems`, and is marked in its HTML.

    `file` names it in problems. Its language is its front matter's, else `lang`, else a guess.
    """
    read, limit = _READERS[format_of(file) or "markdown"]
    if len(data) > limit:
        message = f"the note is larger than {limit // 10**6} MB"
        hint = "split it, or keep its images in files of their own"
        return _unreadable(file, lang, Problem(file, 0, message, hint))
    builder = NoteBuilder(file)
    try:
        decoded = decode(data, file)
        builder.problems += decoded.notices
        return read(without_controls(decoded.text), builder, lang, options or Options())
    except ContentError as error:
        return _unreadable(file, lang, *error.problems)
    except Exception as error:  # one note must not hide the problems of all the others
        message = f"the note could not be read: {type(error).__name__}: {error}"
        note = _unreadable(file, lang, Problem(file, 0, message, "this is a bug in cutline"))
        return replace(note, included=builder.included)


def note_of_figure(name: str, options: Mapping[str, str], title: str, lang: str) -> Note:
    """A note that holds one figure, so that its caption is read as it is in any note."""
    context = Context(NoteBuilder(name), Options(), {}, lang, (), 1)
    options = {key: without_controls(value) for key, value in options.items()}
    return _write(context, [tokens.figure(name, options, 0)], FrontMatter(title=title))


def _read(text: str, builder: NoteBuilder, lang: str | None, options: Options) -> Note:
    front, written, first_line = read_front_matter(text, builder.file)
    markdown = written
    if "quarto" in options.tools:
        front, markdown = without_later_front_matter(front, markdown, builder.file, first_line)
    builder.problems += front.problems
    lang = front.lang or lang or guess_language(f"{front.title}\n{markdown}")
    chosen = dialects.choose(markdown, front.meta, options.tools, has_outputs=bool(options.run))
    context = Context(builder, options, front.meta, lang, chosen, text.count("\n") + 1)
    if options.frozen:
        from cutline.notes.frozen.results import Results

        context.frozen = Results(options.frozen, written, first_line, context)
    return _write(
        context, context.blocks(context.prepared(markdown, first_line), first_line), front
    )


def _read_notebook(text: str, builder: NoteBuilder, lang: str | None, options: Options) -> Note:
    from cutline.notes.notebooks import reading as notebooks
    from cutline.notes.notebooks.document import read_notebook

    front, notebook = notebooks.split_front_matter(read_notebook(text, builder.file), builder.file)
    builder.problems += front.problems
    markdown = notebooks.prose(notebook)
    lang = front.lang or lang or guess_language(f"{front.title}\n{markdown}")
    # Its kernel, which marks a Markdown file as MyST, says nothing of a notebook's spellings.
    chosen = (
        *dialects.choose(markdown, {}, options.tools, has_outputs=True, is_notebook=True),
        notebooks.attachments(notebook),
    )
    last_line = line_in_cell(len(notebook.cells) + 1, 0)
    context = Context(builder, options, front.meta, lang, chosen, last_line)
    return _write(context, notebooks.blocks(notebook, context), front)


#: With the most bytes that each takes.
_READERS: dict[Format, tuple[Callable[[str, NoteBuilder, str | None, Options], Note], int]] = {
    "markdown": (_read, limits.NOTE_BYTES),
    "quarto": (_read, limits.NOTE_BYTES),
    "notebook": (_read_notebook, limits.NOTEBOOK_BYTES),
}


def _write(context: Context, blocks: list[Token], front: FrontMatter) -> Note:
    builder, writer = context.builder, Writer(context)
    parts = [_mark(problem) for problem in front.problems if problem.severity == "error"]
    parts += writer.write(context.footnotes.extract(blocks))
    opening = writer.opening or Passage("", "")
    context.footnotes.write(writer.write)
    given_title = context.inline(front.title, front.lines.get("title", 1), "title")
    description = context.inline(front.description, front.lines.get("description", 1), "title")
    title_block = _title_block(context, front)
    context.finish()
    for slot in (*builder.slots.values(), *context.footnotes.mentioned):
        for passage in slot.passages():
            passage.text = tidy(passage.text)
    derive_ids(builder)
    find_questions(parts, builder.slots)
    title = settle_title(builder, given_title)
    if not title.id and is_answer_title(given_title.text):
        hint = "make it a draft, or repeat the title as a heading that ends in {.not-answer}"
        context.doubt(front.lines.get("title", 1), f"a note with the title '{title.text}'", hint)
    note = Note(
        title=title.text,
        title_html=title.html,
        title_id=title.id,
        title_block=title_block,
        summary=tidy(description.text or opening.text),
        summary_is_given=bool(description.text),
        numbered=title.numbered,
        answers=front.answers,
        bibliography=front.bibliography,
        order=front.order,
        draft=front.draft,
        available_from=front.available_from,
        answers_from=front.answers_from,
        lang=context.lang,
        meta=front.meta,
        parts=tuple(part.html.encode(errors="replace") for part in parts),
        text=tidy(" ".join(part.text for part in parts)),
        included=builder.included,
        problems=listed(builder.problems),
        doubts=listed(builder.doubts),
        is_graded=builder.is_graded,
        may_leak=builder.may_leak,
        withheld=tuple(dict.fromkeys(builder.withheld)),
        front_matter_problems=front.problems,
        slots=builder.slots,
        cells=cells_of(context),
    )
    return in_reading_order(note)


def _title_block(context: Context, front: FrontMatter) -> TitleBlock:
    def to_html(text: str, key: str) -> str:
        return settled_html(context.builder, context.inline(text, front.lines.get(key, 1)))

    return read_title_block(front.meta, to_html)


def _mark(problem: Problem) -> Passage:
    mark = marked(problem.message, problem.message, "div")
    return Passage(mark.html + "\n", mark.text)


def _unreadable(file: str, lang: str | None, *problems: Problem) -> Note:
    parts = tuple(_mark(problem).html.encode(errors="replace") for problem in problems)
    return replace(
        _read("", NoteBuilder(file), lang, Options()),
        parts=parts,
        problems=problems,
        is_unreadable=True,
    )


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
        elif body.count("\\begin") != body.count("\\end"):
            continue  # half of an environment can be tried only with its other half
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
