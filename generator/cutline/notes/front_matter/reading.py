"""What a note says of itself at its top: YAML between `---` lines, or TOML between `+++` lines."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NamedTuple, get_args

from cutline.notes import limits
from cutline.notes.front_matter import dates
from cutline.notes.front_matter.toml_entries import load_toml
from cutline.notes.front_matter.yaml_entries import Entries, Fault, Plain, as_data, load_entries
from cutline.notes.model import Answers
from cutline.notes.writing.markup import without_controls
from cutline.problems import Message, Problem, Refusal, Severity
from cutline.text import is_language_code, truth, with_leaves

ANSWERS: tuple[Answers, ...] = get_args(Answers)

_OPENING = re.compile(r"\s*?^(---|\+\+\+)[ \t]*\n", re.MULTILINE)
_CLOSING = {
    "---": re.compile(r"^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.MULTILINE),
    "+++": re.compile(r"^\+\+\+[ \t]*(?:\n|\Z)", re.MULTILINE),
}
_COMMENTS = r"(?:[ \t]*(?:#.*)?\n)*+[ \t]*"
_YAML_KEY = re.compile(_COMMENTS + r"(?:[\"']?[\w-]+[\"']?[ \t]*:|[a-z]+：|\{)")
_TOML_KEY = re.compile(_COMMENTS + r"(?:[\"']?[\w.-]+[\"']?[^\S\n]*=|\[+[\w.-]+\]+[ \t]*\n)")
_OURS = re.compile(
    r"^(?:title|description|order|draft|lang|(?:available|answers)_from):", re.MULTILINE
)
_SETTING = re.compile(
    r"^(?:title|draft|publish(?:ed)?|answers?|solutions?|execute|echo|eval|output|include|warning"
    r"|format|knitr|jupyter|mystnb|settings|bibliography"
    r"|(?:avai?l|answer|solution)[\w -]*(?:from|after|date)):",
    re.MULTILINE | re.IGNORECASE,
)
_MAY_WITHHOLD = re.compile(
    r"(?im)^\W*(?:draft\W+(?:true|yes)|publish(?:ed)?\W+(?:false|no)|answers\W+omit"
    r"|(?:available|answers)_from)"
)
_ANSWER_KEYS = ("answers", "answer", "solutions", "solution")
_TEXT = re.compile(r"^ *[^#\s]", re.MULTILINE)
#: Other tools' keys, in any letter case, with the value that keeps a note unpublished.
_WITHHOLDING = {"draft": True, "published": False, "publish": False}


@dataclass(frozen=True)
class FrontMatter:
    title: str = ""
    description: str = ""
    order: float | None = None
    draft: bool = False
    lang: str = ""
    answers: Answers | None = None
    available_from: datetime | None = None
    answers_from: datetime | None = None
    bibliography: tuple[str, ...] = ()  # paths from the note
    meta: dict[str, Any] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    #: These are reported for a draft too, as a slip may be what made it one.
    problems: tuple[Problem, ...] = ()

    def merged(self, later: "FrontMatter") -> "FrontMatter":
        """A later block wins, but publishes nothing that an earlier one withholds."""
        return FrontMatter(
            title=later.title or self.title,
            description=later.description or self.description,
            order=self.order if later.order is None else later.order,
            draft=self.draft or later.draft,
            lang=later.lang or self.lang,
            answers="omit" if self.answers == "omit" else later.answers or self.answers,
            available_from=_later(self.available_from, later.available_from),
            answers_from=_later(self.answers_from, later.answers_from),
            bibliography=self.bibliography + later.bibliography,
            meta=self.meta | later.meta,
            lines=self.lines | later.lines,
            problems=self.problems + later.problems,
        )


def _later(*given: datetime | None) -> datetime | None:
    return max(filter(None, given), key=lambda date: date.replace(tzinfo=None), default=None)


class SplitNote(NamedTuple):
    front: FrontMatter
    markdown: str
    first_line: int  # of the Markdown


def read_front_matter(text: str, file: str, start: int = 1) -> SplitNote:
    """`text` begins on line `start`."""
    if not (opening := _OPENING.match(text)):
        return SplitNote(FrontMatter(), text, start)
    fence, first = opening[1], opening[0].count("\n") + start
    closing = _CLOSING[fence].search(text, opening.end())
    source = text[opening.end() : closing.start() if closing else None]
    if not _is_front_matter(source, fence, bool(closing)):
        return SplitNote(FrontMatter(), text, start)  # a rule or a cell break, with prose after it
    if not closing:
        hint = f"end it with a line of {fence}"
        problem = Problem(file, first - 1, "the front matter is never closed", hint)
        front = FrontMatter(draft=bool(_MAY_WITHHOLD.search(source)), problems=(problem,))
        return SplitNote(front, text, start)
    entries = load_entries(source, ("title", "description")) if fence == "---" else _toml(source)
    front = _Reader(entries, file, first).front_matter()
    if entries.faults and _MAY_WITHHOLD.search(source):
        front = replace(front, draft=True)  # or --keep-going would publish it
    return SplitNote(front, text[closing.end() :], first + source.count("\n") + 1)


def later_front_matter(text: str, file: str, start: int) -> SplitNote | None:
    """Below a note's top, two rules round some words may be just that."""
    if not text.lstrip().startswith("---\n") or not _SETTING.search(text):
        return None
    split = read_front_matter(text, file, start)
    keys = "\n".join(f"{key}:" for key in split.front.meta)
    return split if split.front.draft or _SETTING.search(keys) else None


def dates_in(values: Mapping[str, Any], file: str, lines: Mapping[str, int]) -> FrontMatter:
    """A slip makes a draft of the note, so that not even --keep-going publishes it early."""
    found, problems = {}, []
    for key, value in values.items():
        try:
            if key in dates.KEYS:
                found[key] = dates.read_moment(str(value or ""))
            elif meant := dates.key_meant_by(key, value):
                raise Refusal("cutline does not know this key", f"did you mean '{meant}'?")
        except Refusal as refusal:
            message = f"bad front matter: {key}: {refusal.message.text}"
            problems.append(Problem(file, lines.get(key, 1), message, refusal.message.hint))
    return FrontMatter(
        draft=bool(problems),
        available_from=found.get("available_from"),
        answers_from=found.get("answers_from"),
        problems=tuple(problems),
    )


def _is_front_matter(source: str, fence: str, closed: bool) -> bool:
    if fence == "+++":
        return bool(_TOML_KEY.match(source))
    if _YAML_KEY.match(source):
        return True
    return closed and bool(_OURS.search(source) or not _TEXT.search(source))


def _toml(source: str) -> Entries:
    """With text for its scalars, as YAML gives them."""

    def as_written(value: object) -> object:
        return without_controls(value) if isinstance(value, str) else Plain(value)

    if len(source) > limits.YAML_CHARACTERS:
        return Entries(
            faults=[Fault(0, Message(f"it is longer than {limits.YAML_CHARACTERS:,} characters"))]
        )
    entries = load_toml(source)
    entries.values = with_leaves(entries.values, as_written)
    return entries


class _Reader:
    def __init__(self, entries: Entries, file: str, first: int) -> None:
        self._values, self._file, self._first = entries.values, file, first
        self._lines = {key: first + line for key, line in entries.lines.items()}
        self._problems = [
            Problem(
                file,
                first + fault.line,
                f"bad front matter: {fault.message.text}",
                fault.message.hint,
            )
            for fault in entries.faults
        ]

    def front_matter(self) -> FrontMatter:
        timed = dates_in(self._values, self._file, self._lines)
        self._problems += timed.problems
        return FrontMatter(
            order=self._order(),
            draft=self._draft() or timed.draft,
            available_from=timed.available_from,
            answers_from=timed.answers_from,
            lang=self._lang(),
            title=self._text("title"),
            description=self._text("description"),
            answers=self._answers(),
            bibliography=self._bibliography(),
            meta=as_data(self._values),
            lines=self._lines,
            problems=tuple(self._problems),
        )

    def _refuse(self, key: str, wanted: str, severity: Severity = "error") -> None:
        value = self._values[key]
        instead = f", not '{value}'" if isinstance(value, str) else ""
        message = f"bad front matter: '{key}' must be {wanted}{instead}"
        line = self._lines.get(key, self._first)
        self._problems.append(Problem(self._file, line, message, "", severity))

    def _text(self, key: str, wanted: str = "text") -> str:
        value = self._values.get(key)
        if isinstance(value, str):
            return str(value).strip()
        if value is not None:
            self._refuse(key, wanted)
        return ""

    def _order(self) -> float | None:
        if not (written := self._text("order", "a number")):
            return None
        try:
            if math.isfinite(number := float(written)):
                return number
        except ValueError:
            pass
        self._refuse("order", "a number")
        return None

    def _draft(self) -> bool:
        if (written := self._text("draft", "true or false")) and truth(written) is None:
            self._refuse("draft", "true or false")
            return True
        return any(
            isinstance(value, str) and truth(value) is _WITHHOLDING[key.lower()]
            for key, value in self._values.items()
            if key.lower() in _WITHHOLDING
        )

    def _lang(self) -> str:
        if (lang := self._text("lang")) and not is_language_code(lang):
            self._refuse("lang", "a language code such as en or zh")
            return ""
        return lang.replace("_", "-")

    def _answers(self) -> Answers | None:
        """A near miss of the key is obeyed, since ignoring it would publish the answers."""
        for key, value in self._values.items():
            word = str(value).strip().lower()
            if key.lower() in _ANSWER_KEYS and word in ANSWERS:
                return next(mode for mode in ANSWERS if mode == word)
            # A list or a number is more likely for the note's own templates.
            is_slip = isinstance(value, str) and not word.isdecimal()
            if (key.lower() == "answers" and is_slip) or (
                key.lower() in _ANSWER_KEYS and word.startswith("omit")
            ):
                self._refuse(key, "keep, last or omit")
                return "omit"
        return None

    def _bibliography(self) -> tuple[str, ...]:
        value = self._values.get("bibliography") or []
        files = value if isinstance(value, list) else [value]
        if all(isinstance(file, str) for file in files):
            return tuple(str(file).strip() for file in files)
        self._refuse("bibliography", "a file or a list of files", "warning")
        return ()
