"""Reading a note from a string, and looking at what came of it."""

import re
from html import unescape
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

from cutline.content import page_text
from cutline.content.citations.resolver import Citations
from cutline.content.labels import Resolver
from cutline.content.pages import PlacedNote, Target
from cutline.content.project import Project
from cutline.jobs.cache import Cache
from cutline.notes.options import Options
from cutline.notes.private.edition import Edition
from cutline.notes.private.gate import published
from cutline.notes.reader import read_note
from cutline.notes.writing.builder import listed
from cutline.outputs.body import Body, anchor
from cutline.outputs.theme import Theme
from cutline.problems import Problem

TEX_CASES = (
    (Path(__file__).parents[1] / "notes/tex-cases.txt").read_text(encoding="utf-8").splitlines()
)
QUARTO, MYST, VAULT, PLAIN = ("quarto",), ("myst",), ("obsidian",), ()

_PROJECT = Project(Path(__file__).parent, Path(__file__).parent, loose=True)
_THEME = Theme(_PROJECT, Cache(None))


class _AnyPath:
    """Stands in for the linker: every path leads to a file of that name."""

    def destination(self, page, link):
        return self.target(page, link.path)

    def target(self, page, written):
        return Target(written, written) if written else Target(page.url, page.source)


class Read:
    """A note resolved alone, with no figure compiled. It has the note's own attributes too."""

    def __init__(self, note, file):
        placed, problems = PlacedNote(file, file, "note.html", note, ""), []
        results = {f: Problem(file, 0, f"[figure {i}]") for i, f in enumerate(note.figures)}
        citations = Citations(_PROJECT, {}, Cache(None), [])
        self.note = note
        self.page = Resolver(_PROJECT, _AnyPath(), citations, [placed]).page(
            placed, results, problems
        )
        problems += (*citations.problems, *note.doubts)
        self.problems = listed([*note.problems, *problems]) if problems else note.problems
        self.sections = tuple(page_text.sections(self.page))
        self.description = page_text.description(self.page)
        self.ids = set(note.labels)
        self.figures = [
            SimpleNamespace(
                **{**vars(figure), "caption": figure.caption.html},
                number=int(self.page.numbering.numbers[figure]),
                caption_text=page_text.caption_text(self.page, figure),
            )
            for figure in note.figures
        ]

    def __getattr__(self, name):
        return getattr(self.note, name)


def read(text, file="dir/note.md", lang=None, answers="keep", **options):
    note = read_note(text.encode(), file, lang, Options(**options))
    return Read(published(note, Edition(answers)), file)


def filled(note, prefix=""):
    """The body, with each link as it was written and none marked for a preview."""

    def locate(target, embedded):
        if target.url == note.page.url:
            return f"#{prefix}{target.fragment}"
        return quote(target.url) + anchor(target.fragment)

    return str(Body(note.page, _THEME, locate, {note.page: prefix}).html()).replace(
        " data-preview>", ">"
    )


def html(text, **options):
    note = read(text, **options)
    assert note.problems == ()
    return filled(note).strip()


def sketch(text, **options):
    """The body with no paragraph tags, each inline formula as ⟨…⟩ and each displayed one as ⟦…⟧."""

    def formula(match):
        shown = unescape(re.sub("<[^>]*>|[\u2061\u2063]", "", match[0]))
        return f"⟦{shown}⟧" if 'display="block"' in match[0] else f"⟨{shown}⟩"

    body = html(text, **options)
    body = re.sub(r'<(div|span) class="math[^>]*>(<math.*?</math>)</\1>', r"\2", body)
    body = re.sub(r'<span class="tied">(.*?)</span>', r"\1", body)
    body = re.sub("<math.*?</math>", formula, body)
    return " ".join(re.sub("</?p>", " ", body).split())


def only_problem(text, **options):
    note = read(text, **options)
    (problem,) = note.problems
    assert problem.severity != "error" or 'class="error"' in filled(note)
    return problem
