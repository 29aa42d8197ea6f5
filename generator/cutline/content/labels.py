"""The resolver, which numbers every label of a site and fills every link and reference.

It works on parsed notes, in passes: number the chapters, number what each note holds, and then
for each page find where its links lead, find its references' labels, and put those into words.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from cutline.content.citations.resolver import Citations
from cutline.content.label_index import Found, LabelIndex, names_in
from cutline.content.links import Dead, Linker, Private
from cutline.content.navigation import chapter_numbers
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
from cutline.content.wording import in_other_note, name_of, title_of
from cutline.figures.compiled import Compiled, FigureError
from cutline.figures.setting import positions_for
from cutline.notes.model import (
    Block,
    Equation,
    FigureRequest,
    Form,
    Heading,
    Label,
    Link,
    Reference,
)
from cutline.notes.slots import Passage
from cutline.notes.writing.markup import escape, slug
from cutline.problems import Problem, Severity, suggest


class _BadSetting(Dead):
    """A link sets what its figure lacks. Unlike other dead links, this is an error."""


def looks_in_other_notes(placed: PlacedNote) -> bool:
    """Whether it names a label that it lacks, without naming the note that has it."""
    note, own = placed.note, names_in(placed.note)
    names = [reference.name for reference in note.references if not reference.path]
    names += [link.fragment.partition("?")[0] for link in note.links if link.path == ""]
    return any(name and name not in own and name.partition(".")[0] not in own for name in names)


class Resolver:
    def __init__(
        self, project: Project, linker: Linker, citations: Citations, notes: Sequence[PlacedNote]
    ) -> None:
        """`notes` are all that can be referred to."""
        self._project, self._linker, self._citations = project, linker, citations
        self._notes = {placed.source: placed for placed in notes}
        self._index = LabelIndex(project, notes)
        self._known: dict[tuple[str, str, str, Form], Referent | ReadoutReferent] = {}
        chapters = _chapters(project, notes)
        self._numberings = {one: number(one.note, chapters.get(one.source, "")) for one in notes}

    def figures_used_by(self, placed: PlacedNote) -> Iterator[tuple[PlacedNote, FigureRequest]]:
        """The figures whose readouts a note shows, or whose controls it sets."""
        for reference in placed.note.references:
            with suppress(Dead):
                if reference.name and (found := self._find(placed, reference)).readout:
                    yield from _if_shown_figure(found)
        for link in placed.note.links:
            with suppress(Dead):
                if link.path is not None and "?" in link.fragment:
                    yield from _if_shown_figure(self._figure_set_by(placed, link))

    def page(self, placed: PlacedNote, results: FigureResults, problems: list[Problem]) -> Page:
        """What leads nowhere is added to `problems`."""
        links: dict[Link, Target] = {}
        private_links = []
        references: dict[Reference, Referent | ReadoutReferent | Problem] = {}
        for slot in placed.note.slots.values():
            if isinstance(slot, Link) and slot.path is not None:
                try:
                    links[slot] = self._target(placed, slot, results)
                except Private as private:
                    private_links.append(slot)
                    problems.append(placed.locate(private.message, slot.line))
                except Dead as dead:
                    severity: Severity = "error" if isinstance(dead, _BadSetting) else "warning"
                    problems.append(
                        placed.locate(replace(dead.message, severity=severity), slot.line)
                    )
            elif isinstance(slot, Reference):
                try:
                    references[slot] = self._known_referent(placed, slot, results, problems)
                except Dead as dead:
                    references[slot] = self._unresolved(placed, slot, dead, problems)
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
            cited=self._citations.resolve(placed, placed.note.bibliography),
            private_links=private_links,
        )

    def _target(self, placed: PlacedNote, link: Link, results: FigureResults) -> Target:
        target, fragment = self._linker.destination(placed, link), link.fragment
        if not fragment:
            return target
        if not (owner := self._notes.get(target.source)):
            return target._replace(fragment=fragment)
        # Typora and others let a link spell a heading with its capitals and spaces.
        for name in (fragment, fragment.lower().replace(" ", "-")):
            if label := owner.note.labels.get(name):
                return _target_of(owner, label)
            if name == "top" or name in self._numberings[owner].ids.values():
                return target._replace(fragment=name)
        if fragment.startswith("ref-"):
            works = self._citations.resolve(owner, owner.note.bibliography).works
            if any(work.id == fragment for work in works):
                return target._replace(fragment=fragment, previewed=True)
        if found := self._index.own(owner, fragment):
            return self._place(found) or target
        if heading := _heading_spelt(fragment, owner):
            return _target_of(owner, heading)
        if "?" in fragment:
            return self._setting(placed, link, results)
        if not link.path and (found := self._index.elsewhere(placed, fragment, chosen_only=True)):
            return self._place(found) or Target(found.owner.url, found.owner.source)
        headings = owner.note.headings[:40]
        others = [label for label in owner.note.labels.values() if not isinstance(label, Heading)]
        hint = suggest(fragment, [label.id for label in (*headings, *others[:40])], "anchors")
        raise Dead(f"{owner.source} has no anchor #{fragment}", hint)

    def _figure_set_by(self, placed: PlacedNote, link: Link) -> Found:
        name = link.fragment.partition("?")[0]
        try:
            found = self._find(placed, Reference(link.path or "", name, link.line))
        except Dead as dead:
            raise _BadSetting(*dead.args) from None
        if not isinstance(found.label, FigureRequest):
            raise _BadSetting(f"'{name}' is no figure block, so it has no controls", "drop the ?")
        return found

    def _setting(self, placed: PlacedNote, link: Link, results: FigureResults) -> Target:
        found = self._figure_set_by(placed, link)
        target = self._place(found)
        figure = results.get(found.label) if isinstance(found.label, FigureRequest) else None
        if not target or not isinstance(figure, Compiled):
            return target or Target(found.owner.url, found.owner.source)
        try:
            query = link.url.partition("#")[2].partition("?")[2]
            return target._replace(positions=positions_for(figure, query))
        except FigureError as error:
            raise _BadSetting(f"figure '{found.label.id}': {error.message}", error.hint) from None

    def _owner(self, placed: PlacedNote, path: str) -> PlacedNote:
        if owner := self._notes.get(self._linker.target(placed, path).source):
            return owner
        raise Dead(f"{path} is no note, so it has no labels", "give the link some words")

    def _find(self, placed: PlacedNote, reference: Reference) -> Found:
        name = reference.name
        if reference.if_missing != "error":
            name = self._index.respelt(name)
        if reference.path:
            return self._index.in_note(self._owner(placed, reference.path), name, reference.form)
        return self._index.anywhere(placed, name, reference.form)

    def _place(self, found: Found) -> Target | None:
        """None for a label that was omitted with an answer."""
        return _target_of(found.owner, found.label) if _is_shown(found) else None

    def _known_referent(
        self,
        placed: PlacedNote,
        reference: Reference,
        results: FigureResults,
        problems: list[Problem],
    ) -> Referent | ReadoutReferent:
        """A plain reference to another note's label reads the same from all notes of a language."""
        name = reference.name
        is_plain = not reference.path and not reference.wording and reference.if_missing == "error"
        if not is_plain or "." in name or self._index.has(placed, name):
            return self._referent(placed, reference, results, problems)
        asked = (self._index.book(placed), placed.note.lang, name, reference.form)
        if known := self._known.get(asked):
            return known
        referent = self._referent(placed, reference, results, problems)
        if referent.target:  # else each reference has a notice of its own
            self._known[asked] = referent
        return referent

    def _referent(
        self,
        placed: PlacedNote,
        reference: Reference,
        results: FigureResults,
        problems: list[Problem],
    ) -> Referent | ReadoutReferent:
        if not reference.name:
            return self._whole_note(placed, reference, self._owner(placed, reference.path))
        found = self._find(placed, reference)
        owner, label, readout = found
        if not (target := self._place(found)):
            return self._omitted(placed, reference, label, problems)
        if isinstance(label, FigureRequest) and readout:
            return _readout(target, results[label], readout)
        numbering, lang = self._numberings[owner], placed.note.lang
        words = self._project.words(lang)
        own_number = numbering.numbers.get(label, "")
        if reference.wording and "%s" not in reference.wording.html:
            return Referent(target, reference.wording.html, reference.wording.text)
        if not (name := name_of(label, reference.form, owner.note, numbering, words, lang)):
            message = f"'{reference.name}' has no number or title that an empty link could show"
            raise Dead(message, f"give the link some words: [this](#{reference.name})")
        shown = _worded(reference, name, own_number)
        is_title = isinstance(label, Heading) and label.is_title
        if owner is not placed and not is_title:
            same_book = self._index.book(owner) == self._index.book(placed)
            if not (numbering.chapter and own_number and same_book):
                shown = in_other_note(shown, owner.note, words)
        return Referent(target, shown.html, shown.text)

    def _whole_note(self, placed: PlacedNote, reference: Reference, owner: PlacedNote) -> Referent:
        shown = _worded(reference, title_of(owner.note), self._numberings[owner].chapter)
        return Referent(Target(owner.url, owner.source), shown.html, shown.text)

    def _unresolved(
        self, placed: PlacedNote, reference: Reference, dead: Dead, problems: list[Problem]
    ) -> Referent | Problem:
        if isinstance(dead, Private):  # not even its title may show
            problems.append(placed.locate(dead.message, reference.line))
            words = _worded(reference, Passage(escape(reference.path), reference.path), "")
            return Referent(None, words.html, words.text)
        if reference.if_missing == "error":
            problems.append(placed.locate(dead.message, reference.line))
            return problems[-1]
        typed = reference.typed or reference.name or reference.path
        shown = _worded(reference, Passage(escape(typed), typed), "")
        if not (reference.path and reference.name):
            with suppress(Dead):
                target = self._linker.target(placed, reference.path or reference.name)
                if owner := self._notes.get(target.source):
                    return self._whole_note(placed, reference, owner)
                return Referent(target, shown.html, shown.text)
        if reference.if_missing == "warning":
            problems.append(
                placed.locate(replace(dead.message, severity="warning"), reference.line)
            )
        return Referent(None, shown.html, shown.text)

    def _omitted(
        self, placed: PlacedNote, reference: Reference, label: Label, problems: list[Problem]
    ) -> Referent:
        """Nothing of the label may show, not even its title."""
        if reference.wording:
            shown = _worded(reference, Passage("…", "…"), "")
            return Referent(None, shown.html, shown.text)
        if isinstance(label, Block) and label.is_answer:
            word = self._project.words(placed.note.lang)["answer"]
            return Referent(None, escape(word), word)
        message = f"'{reference.name}' stands in an answer that is omitted, so this shows as …"
        hint = "move the label out of the answer, or the reference into one"
        problems.append(placed.problem(reference.line, message, hint, "notice"))
        return Referent(None, "…", "…")


def _chapters(project: Project, notes: Sequence[PlacedNote]) -> dict[str, str]:
    """A draft takes no number, so that a preview has the numbers of the published site."""
    if project.settings.numbering != "chapter":
        return {}
    unnumbered = {one.source for one in notes if one.note.draft or not one.note.numbered}
    return chapter_numbers(project, notes, unnumbered)


def _heading_spelt(fragment: str, owner: PlacedNote) -> Heading | None:
    """Jupyter's anchors keep a heading's capitals, punctuation and TeX, and Pandoc's its dots."""
    if "=" in fragment.partition("?")[2] or not (wanted := _bare(fragment)):
        return None
    headings = owner.note.all(Heading)
    exact = (one for one in headings if one.typed.replace(" ", "-") == fragment)
    alike = (one for one in headings if wanted in (_bare(one.typed), _bare(one.content.text)))
    return next(exact, None) or next(alike, None)


def _bare(words: str) -> str:
    return slug(words).strip("-")


def _is_shown(found: Found) -> bool:
    return not found.owner.note.omitted or found.label not in found.owner.note.omitted


def _if_shown_figure(found: Found) -> Iterator[tuple[PlacedNote, FigureRequest]]:
    if isinstance(found.label, FigureRequest) and _is_shown(found):
        yield found.owner, found.label


def _target_of(owner: PlacedNote, label: Label) -> Target:
    is_block = isinstance(label, Block) and label.kind.style in ("statement", "captioned")
    return Target(owner.url, owner.source, label.id, is_block or isinstance(label, Equation))


def _worded(reference: Reference, name: Passage, own_number: str) -> Passage:
    """The author's own words for a reference, if there are any, with the number in them."""
    if not (wording := reference.wording):
        return name
    html, text = (own_number, own_number) if own_number else (name.html, name.text)
    return Passage(wording.html.replace("%s", html), wording.text.replace("%s", text))


def _readout(target: Target, figure: Compiled | Problem, name: str) -> ReadoutReferent:
    if isinstance(figure, Problem):
        return ReadoutReferent(target, name, None)
    if name not in figure.readouts:
        hint = suggest(name, figure.readouts, "readouts")
        raise Dead(f"figure '{target.fragment}' has no readout '{name}'", hint)
    return ReadoutReferent(target, name, figure.readouts[name])
