"""Finding the label that a name means: in one note, else the only one in the language's notes."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

from cutline.content.links import Dead
from cutline.content.pages import PlacedNote
from cutline.content.project import Project
from cutline.notes.model import Anchor, Equation, FigureRequest, Form, Label, Note
from cutline.problems import suggest
from cutline.words import primary

_LISTED = 8  # candidates in one message
_HINT_BUDGET = 200_000  # names that a build compares, in all, to find the nearest


class Found(NamedTuple):
    owner: PlacedNote
    label: Label
    readout: str = ""


class LabelIndex:
    def __init__(self, project: Project, notes: Sequence[PlacedNote]) -> None:
        self._notes = notes
        main = next(iter(project.languages), "")
        self._books = {one: project.language_folder(one.source) or main for one in notes}
        self._names: dict[PlacedNote, Mapping[str, list[Label]]] = {}
        self._compared = 0

    def in_note(self, owner: PlacedNote, name: str, form: Form) -> Found:
        """Raises `Dead`, as `anywhere` does."""
        for label_name, readout in _readings(name, form):
            if label := self._own(owner, label_name, form, readout):
                return Found(owner, label, readout)
        raise self._missing(name, form, [owner], owner.source)

    def anywhere(self, placed: PlacedNote, name: str, form: Form) -> Found:
        readings = _readings(name, form)
        for label_name, readout in readings:
            if label := self._own(placed, label_name, form, readout):
                return Found(placed, label, readout)
        for label_name, readout in readings:
            if found := self.elsewhere(placed, label_name, form, readout):
                return found
        book = self.book(placed)
        raise self._missing(name, form, [one for one in self._notes if self.book(one) == book], "")

    def has(self, owner: PlacedNote, name: str) -> bool:
        return name in self._names_in(owner)

    def own(self, owner: PlacedNote, name: str) -> Found | None:
        label = self._own(owner, name, "name", "")
        return Found(owner, label) if label else None

    def elsewhere(
        self,
        placed: PlacedNote,
        name: str,
        form: Form = "name",
        readout: str = "",
        chosen_only: bool = False,
    ) -> Found | None:
        """An id that an author chose wins over one that was derived from a heading's words."""
        found = [
            Found(owner, label, readout)
            for owner in self._owners.get((self.book(placed), name), ())
            if (label := self._own(owner, name, form, readout))
            if label.chosen or not chosen_only
        ]
        if len(found) > 1:
            found = [one for one in found if one.label.chosen] or found
            lang = primary(placed.note.lang)
            found = [one for one in found if _states_language(one.owner.note, lang)] or found
        if len(found) > 1:
            places = [one.owner.problem(one.label.line, "").place for one in found[:_LISTED]]
            listed = ", ".join(places) + (", …" if len(found) > _LISTED else "")
            path = posixpath.relpath(found[0].owner.source, posixpath.dirname(placed.source) or ".")
            message = f"the label '{name}' is in {len(found)} notes: {listed}"
            raise Dead(message, f"name the note, as in []({path}#{name}), or rename a label")
        return found[0] if found else None

    def respelt(self, name: str) -> str:
        """`name` if any label has it, else a label that differs from it only in letter case."""
        spellings = self._spellings.get(name.casefold(), [name])
        return name if name in spellings else spellings[0]

    @cached_property
    def _spellings(self) -> Mapping[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for _, name in self._owners:
            spellings.setdefault(name.casefold(), []).append(name)
        return spellings

    def book(self, placed: PlacedNote) -> str:
        """Its language folder. Pages outside those belong to the main language."""
        return self._books[placed]

    @cached_property
    def _owners(self) -> Mapping[tuple[str, str], list[PlacedNote]]:
        owners: dict[tuple[str, str], list[PlacedNote]] = {}
        for placed in self._notes:
            book = self.book(placed)
            for name in self._names_in(placed):
                owners.setdefault((book, name), []).append(placed)
        return owners

    def _names_in(self, placed: PlacedNote) -> Mapping[str, list[Label]]:
        if placed not in self._names:
            self._names[placed] = names_in(placed.note)
        return self._names[placed]

    def _own(self, owner: PlacedNote, name: str, form: Form, readout: str) -> Label | None:
        labels = self._names_in(owner).get(name, ())
        # `\ref` means the equation, where a heading or a figure has its name for an id.
        for label in reversed(labels) if form == "number" else labels:
            if _suits(label, form, readout):
                return label
        return None

    def _missing(self, name: str, form: Form, searched: list[PlacedNote], source: str) -> Dead:
        if form == "readout" and "." not in name:
            return Dead(f"\\live{{{name}}} names no readout", r"write \live{figure.readout}")
        wanted = name.partition(".")[0] if form == "readout" else name
        noun = {"equation": "no equation", "readout": "no figure"}.get(form, "nothing")
        message = f"{noun}{source and ' in ' + source} has the label '{wanted}'"
        hint = f"give it one with {{#{wanted}}}, or with \\label{{{wanted}}} in an equation"
        if self._compared < _HINT_BUDGET:
            known = list(dict.fromkeys(self._known(searched, form)))
            self._compared += len(known) + len(searched)
            if nearest := get_close_matches(wanted, known, n=3):
                hint = f"did you mean {' or '.join(map(repr, nearest))}?"
            elif 0 < len(known) <= 3 * _LISTED:
                hint = suggest(wanted, known, "labels")
        return Dead(message, hint)

    def _known(self, searched: list[PlacedNote], form: Form) -> Iterator[str]:
        for owner in searched:
            for name, labels in self._names_in(owner).items():
                if any(_suits(label, form, "" if form != "readout" else "any") for label in labels):
                    yield name


def names_in(note: Note) -> dict[str, list[Label]]:
    """Its labels by id, and after those its equations by the names in their `\\label`s."""
    labels = [*note.labels.values(), *(s for s in note.omitted if isinstance(s, Label) and s.id)]
    names = {label.id: [_meant(label)] for label in labels}
    for label in labels:
        for name in label.names if isinstance(label, Equation) else ():
            if name != label.id:
                names.setdefault(name, []).append(label)
    return names


def _meant(label: Label) -> Label:
    other = label.stands_for if isinstance(label, Anchor) else None
    return other or label


def _readings(name: str, form: Form) -> list[tuple[str, str]]:
    """A name with a dot may be a label, or a figure's label and a readout."""
    figure, _, readout = name.partition(".")
    whole = [] if form == "readout" else [(name, "")]
    return [*whole, (figure, readout)] if readout and form in ("name", "readout") else whole


def _suits(label: Label, form: Form, readout: str) -> bool:
    if readout:
        return isinstance(label, FigureRequest)
    return form != "equation" or isinstance(label, Equation)


def _states_language(note: Note, lang: str) -> bool:
    return "lang" in note.meta and primary(note.lang) == lang
