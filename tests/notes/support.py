"""Reading a note from a string, and looking at what came of it."""

import re
from html import escape, unescape
from pathlib import Path

from cutline.notes.model import fill
from cutline.notes.reader import read_note

TEX_CASES = Path(__file__).with_name("tex-cases.txt").read_text(encoding="utf-8").splitlines()


def read(text, **options):
    return read_note(text.encode(), "dir/note.md", **options)


def filled(note, prefix=""):
    """The body, with each link as it was written and the other slots as `[kind N]`."""

    def resolve(kind, index):
        return escape(note.links[index].url) if kind == "link" else f"[{kind} {index}]"

    return fill(note.body.decode(), resolve, prefix)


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
