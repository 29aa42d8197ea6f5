"""What is gathered while one note is read: problems, links, ids, and text that must wait."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from cutline.notes import limits
from cutline.notes.markup import attribute, escape, plain, tidy
from cutline.notes.model import Link, Reference
from cutline.problems import Problem, Severity

_LATER = re.compile("\2(\\d+)\2")


@dataclass
class Draft:
    file: str
    lang: str = "en"
    problems: list[Problem] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    ids: dict[str, int] = field(default_factory=dict)  # with the line of each
    _suffixes: dict[str, int] = field(default_factory=dict)
    _later: list[Callable[[], str]] = field(default_factory=list)
    _aside_html: dict[str, str] = field(default_factory=dict)
    _aside_text: dict[str, str] = field(default_factory=dict)

    def report(
        self,
        line: int,
        message: str,
        hint: str = "",
        severity: Severity = "error",
        excerpt: str = "",
    ) -> None:
        self.problems.append(Problem(self.file, line, message, hint, severity, excerpt))

    def error(
        self, line: int, message: str, hint: str, shown: str, tag: str = "span", excerpt: str = ""
    ) -> str:
        """Report an error, and return the HTML that marks its place with the source `shown`."""
        self.report(line, message, hint, excerpt=excerpt)
        return marked(message, shown, tag)

    def claim(self, name: str, line: int, severity: Severity = "error") -> bool:
        """Take an id that the author chose."""
        if name in self.ids:
            message = f"the id '{name}' is already used on line {self.ids[name]}"
            self.report(line, message, "give each its own id", severity)
            return False
        self.ids[name] = line
        return True

    def derive(self, name: str, line: int) -> str:
        """Take `name`, or the first free `name-N`. Call it once the author's own ids are known."""
        free = name
        while free in self.ids:
            self._suffixes[name] = self._suffixes.get(name, 0) + 1
            free = f"{name}-{self._suffixes[name]}"
        self.ids[free] = line
        return free

    def later(self, write: Callable[[], str]) -> str:
        """A placeholder for HTML that depends on the rest of the note. Ask for it last."""
        self._later.append(write)
        return f"\2{len(self._later) - 1}\2"

    def set_aside(self, html: str, text: str) -> str:
        """A placeholder for bulky HTML whose text is known, so that nothing has to search it."""
        key = str(len(self._aside_html))
        self._aside_html[key], self._aside_text[key] = html, text
        return f"\1{key}\1"

    def html(self, html: str) -> str:
        """`html` without placeholders."""
        return _restore(self._settle(html), self._aside_html)

    def text(self, html: str, settled: bool = True) -> str:
        """The text of `html`. Slots stay; what has to wait is left out unless it is `settled`."""
        html = self._settle(html) if settled else _LATER.sub("", html)
        return tidy(_restore(plain(html), self._aside_text))

    def _settle(self, html: str) -> str:
        return _LATER.sub(lambda match: self._later[int(match[1])](), html) if self._later else html

    def listed_problems(self) -> tuple[Problem, ...]:
        problems = sorted(dict.fromkeys(self.problems), key=lambda problem: problem.line)
        if rest := problems[limits.PROBLEMS :]:
            worst: Severity = "error" if any(p.severity == "error" for p in rest) else "warning"
            message = f"{len(rest):,} more problems, from this line on, are not listed"
            problems[limits.PROBLEMS :] = [Problem(self.file, rest[0].line, message, "", worst)]
        return tuple(problems)


def _restore(text: str, values: dict[str, str]) -> str:
    parts = text.split("\1")
    parts[1::2] = [values.get(key, "") for key in parts[1::2]]
    return "".join(parts)


def marked(message: str, shown: str, tag: str = "span") -> str:
    return f'<{tag} class="error" title="{attribute(message)}">{escape(shown)}</{tag}>'
