"""The resolver, which numbers every label of a site and finds where each reference leads.

It works on parsed notes, in passes: number each note, then for each page find the targets of its
links, find the labels of its references, and word those.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cutline.content.links import Dead, Linker
from cutline.content.numbering import number
from cutline.content.pages import (
    FigureResults,
    Page,
    PlacedNote,
    ReadoutReferent,
    Referent,
    Target,
)
from cutline.content.project import Project
from cutline.figures.compiled import Compiled
from cutline.notes import limits
from cutline.notes.markup import escape
from cutline.notes.model import Equation, FigureRequest, Label, Link, Reference
from cutline.problems import Problem, suggest


class Found(NamedTuple):
    owner: PlacedNote
    label: Label
    readout: str = ""


class Resolver:
    def __init__(self, project: Project, linker: Linker, notes: Sequence[PlacedNote]) -> None:
        """`notes` are all that can be referred to."""
        self._project, self._linker = project, linker
        self._notes = {placed.source: placed for placed in notes}
        self._numberings = {placed: number(placed.note) for placed in notes}
        self._equations: dict[PlacedNote, dict[str, Equation]] = {}
        self._hints = 0

    def figures_read_by(self, placed: PlacedNote) -> Iterator[tuple[PlacedNote, FigureRequest]]:
        """The figures whose readouts a note shows."""
        for reference in placed.note.references:
            try:
                owner, label, readout = self._find(placed, reference)
            except Dead:
                continue
            if readout and isinstance(label, FigureRequest):
                yield owner, label

    def page(self, placed: PlacedNote, results: FigureResults, problems: list[Problem]) -> Page:
        """What leads nowhere is added to `problems`."""
        links: dict[Link, Target] = {}
        references: dict[Reference, Referent | ReadoutReferent | Problem] = {}
        for slot in placed.note.slots.values():
            if isinstance(slot, Link) and slot.path is not None:
                try:
                    links[slot] = self._target(placed, slot.path, slot.fragment)
                except Dead as dead:
                    problems.append(placed.problem(slot.line, dead.message, dead.hint, "warning"))
            elif isinstance(slot, Reference):
                try:
                    references[slot] = self._referent(placed, slot, results)
                except Dead as dead:
                    references[slot] = problem = placed.problem(slot.line, dead.message, dead.hint)
                    problems.append(problem)
        return Page(
            placed.source,
            placed.file,
            placed.url,
            placed.note,
            placed.key,
            words=self._project.words(placed.note.lang),
            numbering=self._numberings[placed],
            links=links,
            references=references,
            results={request: results[request] for request in placed.note.figures},
        )

    def _target(self, placed: PlacedNote, path: str, fragment: str) -> Target:
        target = self._linker.target(placed, path)
        if not fragment:
            return target
        owner = self._notes.get(target.source)
        if not owner or fragment == "top":
            return target._replace(fragment=fragment)
        # Typora and others let a link spell a heading with its capitals and spaces.
        for name in (fragment, fragment.lower().replace(" ", "-")):
            if name in owner.note.labels or name in self._numberings[owner].ids.values():
                return target._replace(fragment=name)
        ids = [label.id for label in (*owner.note.headings[:40], *owner.note.figures)]
        raise Dead(f"{owner.source} has no anchor #{fragment}", suggest(fragment, ids, "anchors"))

    def _find(self, placed: PlacedNote, reference: Reference) -> Found:
        owner = self._notes.get(self._linker.target(placed, reference.path).source)
        if reference.form in ("number", "equation"):
            equations = self._equations_of(placed)
            if reference.name in equations:
                return Found(placed, equations[reference.name])
            hint = f"put \\label{{{reference.name}}} in an equation of this note"
            self._hints += 1
            if 0 < len(equations) < 200 and self._hints < limits.PROBLEMS:
                hint = suggest(reference.name, equations, "labels")
            raise Dead(f"no equation has the label '{reference.name}'", hint)
        name, _, readout = reference.name.partition(".")
        figures = {figure.id: figure for figure in owner.note.figures} if owner else {}
        if not owner or name not in figures:
            raise Dead(
                f"an empty link refers to a figure, and there is none with id '{name}'",
                suggest(name, figures, "figures in that note"),
            )
        return Found(owner, figures[name], readout)

    def _equations_of(self, placed: PlacedNote) -> dict[str, Equation]:
        if placed not in self._equations:
            equations = placed.note.all(Equation)
            self._equations[placed] = {name: one for one in equations for name in one.names}
        return self._equations[placed]

    def _referent(
        self, placed: PlacedNote, reference: Reference, results: FigureResults
    ) -> Referent | ReadoutReferent:
        owner, label, readout = self._find(placed, reference)
        target, numbering = Target(owner.url, owner.source, label.id), self._numberings[owner]
        if isinstance(label, Equation):
            shown = numbering.tag(label, parentheses=reference.form != "number")
            return Referent(target, shown.html, shown.text, previewed=True)
        assert isinstance(label, FigureRequest)
        if readout:
            figure = results[label]
            if not isinstance(figure, Compiled):
                return ReadoutReferent(target, readout, None)
            if readout not in figure.readouts:
                hint = suggest(readout, figure.readouts, "readouts")
                raise Dead(f"figure '{label.id}' has no readout '{readout}'", hint)
            return ReadoutReferent(target, readout, figure.readouts[readout])
        name = numbering.name(label, self._project.words(placed.note.lang), placed.note.lang)
        return Referent(target, escape(name), name, previewed=False)
