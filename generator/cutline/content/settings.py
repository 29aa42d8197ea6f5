"""`site.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from cutline import words
from cutline.problems import ContentError, Problem, has_errors, suggest
from cutline.text import decode

_LANGUAGE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*")


@dataclass(frozen=True)
class Settings:
    title: str | Mapping[str, str] = ""
    description: str | Mapping[str, str] = ""
    base_url: str = ""  # ends in a slash
    language: str = ""
    languages: tuple[str, ...] | None = None  # None: find the language folders
    macros: Mapping[str, str] = field(default_factory=dict)
    handouts: bool = False
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    figure_timeout: float = 60
    extra: Mapping[str, Any] = field(default_factory=dict)
    #: Where each macro is defined, for messages.
    macro_lines: Mapping[str, int] = field(default_factory=dict)


def localised(text: str | Mapping[str, str], lang: str) -> str:
    if isinstance(text, str):
        return text
    return text.get(lang) or text.get(words.primary(lang)) or next(iter(text.values()), "")


def is_base_url(url: Any) -> bool:
    try:
        parts = urlsplit(url)
    except (ValueError, TypeError, AttributeError):
        return False
    return (
        parts.scheme in ("http", "https") and bool(parts.netloc) and not re.search(r"[\s?#]", url)
    )


def as_base_url(url: str) -> str:
    return url.rstrip("/") + "/" if url else ""


def _is_language(value: Any) -> bool:
    return isinstance(value, str) and bool(_LANGUAGE.fullmatch(value))


def _is_texts(value: Any, kind: type) -> bool:
    items = value.values() if isinstance(value, dict) else value
    return isinstance(value, kind) and all(isinstance(item, str) for item in items)


_TEXT = (
    lambda v: isinstance(v, str) or _is_texts(v, dict),
    '"My notes", or { en = "My notes", zh = "我的讲义" }',
)
_PATTERNS = (lambda v: _is_texts(v, list), '["*.pdf", "slides/*"]')
_RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "title": _TEXT,
    "description": _TEXT,
    "base_url": (lambda v: v == "" or is_base_url(v), '"https://example.org/notes/"'),
    "language": (_is_language, '"en"'),
    "languages": (lambda v: isinstance(v, list) and all(map(_is_language, v)), '["en", "zh"]'),
    "macros": (lambda v: _is_texts(v, dict), r"{ R = '\mathbb{R}' }"),
    "handouts": (lambda v: isinstance(v, bool), "true"),
    "include": _PATTERNS,
    "exclude": _PATTERNS,
    "figure_timeout": (lambda v: type(v) in (int, float) and v > 0, "300"),
    "extra": (lambda v: isinstance(v, dict), '{ course = "Statistics 101" }'),
}
_QUOTES_HINT = r"text goes in quotes, and TeX in single ones: R = '\mathbb{R}'"


def read_settings(data: bytes, file: str) -> tuple[Settings, list[Problem]]:
    """The settings and any notices. Raises `ContentError`, with every fault, if they are wrong."""
    decoded = decode(data, file)
    try:
        values = tomllib.loads(decoded.text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        line = int(m[0]) if (m := re.search(r"\d+", place)) else decoded.text.count("\n") + 1
        hint = _QUOTES_HINT
        if odd := re.search("[\xa0\u3000＝“”‘’]", decoded.text.split("\n")[line - 1]):
            hint = f"type its {unicodedata.name(odd[0]).lower()} again, in plain ASCII"
        raise ContentError(Problem(file, line, f"not valid TOML: {cause}", hint)) from None

    def line_of(key: str) -> int:
        found = re.search(rf"^[ \t\[\"']*{re.escape(key)}[\"' \t]*[=.\]]", decoded.text, re.M)
        return decoded.text.count("\n", 0, found.start()) + 1 if found else 1

    problems = [*decoded.notices]
    for key, value in values.items():
        if key not in _RULES:
            hint = suggest(key.lower(), _RULES, "settings")
            problems.append(Problem(file, line_of(key), f"unknown setting '{key}'", hint))
        elif key == "macros" and isinstance(value, dict) and value.keys() & _RULES.keys():
            for name in sorted(value.keys() & _RULES.keys()):
                hint = "move it above the [macros] line; write a macro of that name as '\\name'"
                problems.append(Problem(file, line_of(name), f"'{name}' is under [macros]", hint))
        elif not _RULES[key][0](value):
            message, hint = f"{key} cannot be {value!r}", f"write {key} = {_RULES[key][1]}"
            problems.append(Problem(file, line_of(key), message, hint))
    macros = values.get("macros")
    for name, body in macros.items() if isinstance(macros, dict) else ():
        # In double quotes, TOML reads the start of \beta, \frac, \rho or \theta as an escape.
        if re.search(r"[\b\f]|[\t\r][a-z]", str(body)):
            message = f"macro '{name}' has a backslash that TOML read as a control character"
            problems.append(Problem(file, line_of(name), message, _QUOTES_HINT))
    if has_errors(problems):
        raise ContentError(*problems)

    values = {key: tuple(v) if isinstance(v, list) else v for key, v in values.items()}
    values["base_url"] = as_base_url(values.get("base_url", ""))
    lines = {name: line_of(name) for name in values.get("macros", {})}
    return Settings(**values, macro_lines=lines), problems
