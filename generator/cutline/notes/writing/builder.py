"""What is gathered while one note is parsed: its problems, slots, ids and included files."""

from collections.abc import Callable
from dataclasses import dataclass, field

from cutline.notes import limits
from cutline.notes.model import Citation, Included, Reference, place_of
from cutline.notes.private.marks import Cut, Reason, Withheld
from cutline.notes.slots import Passage, Slot, fill, marker
from cutline.notes.writing.markup import attribute, escape
from cutline.problems import Problem, Severity, cell_and_line


@dataclass
class NoteBuilder:
    file: str
    problems: list[Problem] = field(default_factory=list)
    doubts: list[Problem] = field(default_factory=list)
    withheld: list[Withheld] = field(default_factory=list)
    is_graded: bool = False
    may_leak: bool = False
    #: While a widget's state is written. A state comes and goes, so it has no ids or numbers.
    in_state: bool = False
    slots: dict[str, Slot] = field(default_factory=dict)
    included: tuple[Included, ...] = ()
    _ids: dict[str, int] = field(default_factory=dict)  # with the line of each
    _suffixes: dict[str, int] = field(default_factory=dict)

    def add(self, slot: Slot) -> str:
        """The marker that stands for `slot` in HTML and in text."""
        key = str(len(self.slots))
        self.slots[key] = slot
        return marker(key)

    def passage(self, slot: Slot) -> Passage:
        """A passage that is only this slot."""
        written = self.add(slot)
        return Passage(written, written)

    def with_citations_typed(self, written: str, quote: Callable[[str], str] = str) -> str:
        """For where a citation cannot stand, as in a link or a title."""

        def typed(key: str) -> str:
            slot = self.slots.get(key)
            if isinstance(slot, Reference) and slot.if_missing == "text":  # `@fig-a`
                return quote(slot.typed)
            return quote(slot.typed) if isinstance(slot, Citation) else marker(key)

        return fill(written, typed)

    def report(
        self,
        line: int,
        message: str,
        hint: str = "",
        severity: Severity = "error",
        excerpt: str = "",
    ) -> None:
        file, line = place_of(line, self.file, self.included)
        self.problems.append(Problem(file, line, message, hint, severity, excerpt))

    def withhold(self, reason: Reason, line: int, cut: Cut | None = None) -> None:
        """For what no edition has, which a reader leaves unread."""
        self.withheld.append(Withheld(reason, line, cut))

    def withhold_lines(self, reason: Reason, first: int, last: int) -> None:
        self.withhold(reason, first, Cut(first, last))

    def error(
        self, line: int, message: str, hint: str, shown: str, tag: str = "span", excerpt: str = ""
    ) -> Passage:
        """Report an error, and return what marks its place with the source `shown`."""
        self.report(line, message, hint, excerpt=excerpt)
        return marked(message, shown, tag)

    def name_line(self, line: int) -> str:
        """Another line, as a message names it."""
        file, line = place_of(line, self.file, self.included)
        cell, line = cell_and_line(file, line)
        name = f"line {line} of cell {cell}" if cell else f"line {line}"
        return f"{name} of {file}" if self.included else name

    def claim(self, name: str, line: int, severity: Severity = "error") -> bool:
        """Take an id that the author chose."""
        if self.in_state:
            return False
        if name in self._ids:
            message = f"the id '{name}' is already used on {self.name_line(self._ids[name])}"
            self.report(line, message, "give each its own id", severity)
            return False
        self._ids[name] = line
        return True

    def derive(self, name: str, line: int) -> str:
        """Take `name`, or the first free `name-N`. Call it once the author's own ids are known."""
        free = name
        while free in self._ids:
            self._suffixes[name] = self._suffixes.get(name, 0) + 1
            free = f"{name}-{self._suffixes[name]}"
        self._ids[free] = line
        return free


def listed(problems: list[Problem]) -> tuple[Problem, ...]:
    """A note's problems in order, each once, with those past the limit only counted."""
    problems = sorted(dict.fromkeys(problems), key=lambda problem: problem.line)
    if rest := problems[limits.PROBLEMS :]:
        worst: Severity = "error" if any(p.severity == "error" for p in rest) else "warning"
        message = f"{len(rest):,} more problems, from this line on, are not listed"
        problems[limits.PROBLEMS :] = [Problem(rest[0].file, rest[0].line, message, "", worst)]
    return tuple(problems)


def marked(message: str, shown: str, tag: str = "span") -> Passage:
    return Passage(
        f'<{tag} class="error" title="{attribute(message)}">{escape(shown)}</{tag}>', shown
    )
