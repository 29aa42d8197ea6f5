"""`site.toml`."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

from cutline import words
from cutline.content.accent import read_colour
from cutline.notes.front_matter.reading import ANSWERS
from cutline.notes.front_matter.toml_entries import QUOTES_HINT, line_of, load_toml
from cutline.notes.model import Answers
from cutline.problems import ContentError, Message, Problem, has_errors, suggest
from cutline.text import decode, is_language_code

#: One text, or one for each language.
Localised = str | Mapping[str, str]
#: The value of `pages` that takes the pages from another tool's table of contents.
LISTED = "listed"


@dataclass(frozen=True)
class BlockSetting:
    """An entry of `[blocks]`: a new kind of block, or changes to one. None is left unsaid."""

    name: Localised = ""
    counter: str | None = None  # the kind whose counter it shares
    numbered: bool | None = None
    answer: bool = False


@dataclass(frozen=True)
class Settings:
    title: Localised = ""
    description: Localised = ""
    logo: tuple[str, ...] = ()  # one image, or the light and the dark theme's
    accent: str = ""  # a CSS colour
    base_url: str = ""  # ends in a slash
    language: str = ""
    languages: tuple[str, ...] | None = None  # None: find the language folders
    macros: Mapping[str, str] = field(default_factory=dict)
    handouts: bool = False
    slides: bool = False
    downloads: bool = False
    timezone: str = ""
    execute: bool = False
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    pages: tuple[str, ...] = ()  # patterns, and perhaps `LISTED`
    numbering: Literal["note", "chapter"] = "note"
    answers: Answers | None = None
    bibliography: tuple[str, ...] = ()  # paths from the content folder
    citations: Literal["author-year", "numeric"] = "author-year"
    blocks: Mapping[str, BlockSetting] = field(default_factory=dict)
    smart_punctuation: bool = False
    figure_timeout: float = 60
    extra: Mapping[str, Any] = field(default_factory=dict)
    #: The line of each setting that is given, and of each `macros.NAME` and `blocks.NAME`.
    lines: Mapping[str, int] = field(default_factory=dict)


def localised(text: Localised, lang: str) -> str:
    if isinstance(text, str):
        return text
    return text.get(lang) or text.get(words.primary(lang)) or next(iter(text.values()), "")


def zone_named(name: str) -> tzinfo:
    if not name:
        return UTC
    from zoneinfo import ZoneInfo

    return ZoneInfo(name)


def is_base_url(url: object) -> bool:
    if not isinstance(url, str) or re.search(r"[\s?#]", url):
        return False
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.netloc)


def as_base_url(url: str) -> str:
    return url.rstrip("/") + "/" if url else ""


class _Rule(NamedTuple):
    accepts: Callable[[object], bool]
    example: str


def _is_language(value: object) -> bool:
    return isinstance(value, str) and is_language_code(value)


def _is_zone(value: object) -> bool:
    try:
        return isinstance(value, str) and bool(zone_named(value))
    except (ValueError, LookupError, OSError):
        return False


def _is_text_list(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _is_text_table(value: object) -> bool:
    return isinstance(value, dict) and _is_text_list([*value.values()])


def _is_logo(value: object) -> bool:
    if isinstance(value, dict):
        return value.keys() == {"light", "dark"} and _is_text_table(value)
    return isinstance(value, str)


def _one_of(*choices: str) -> _Rule:
    return _Rule(lambda v: v in choices, " or ".join(f'"{choice}"' for choice in choices))


def _one_or_more(example: str) -> _Rule:
    return _Rule(lambda v: isinstance(v, str) or _is_text_list(v), example)


def _localised(english: str, chinese: str) -> _Rule:
    example = f'"{english}", or {{ en = "{english}", zh = "{chinese}" }}'
    return _Rule(lambda v: isinstance(v, str) or _is_text_table(v), example)


_SWITCH = _Rule(lambda v: isinstance(v, bool), "true")
_PATTERNS = _Rule(_is_text_list, '["*.pdf", "slides/*"]')
_RULES = {
    "title": _localised("My notes", "我的讲义"),
    "description": _localised("My notes", "我的讲义"),
    "logo": _Rule(_is_logo, '"logo.svg", or { light = "logo.svg", dark = "logo-dark.svg" }'),
    "accent": _Rule(lambda v: isinstance(v, str) and bool(read_colour(v)), '"#8c1515" or "teal"'),
    "base_url": _Rule(lambda v: v == "" or is_base_url(v), '"https://example.org/notes/"'),
    "language": _Rule(_is_language, '"en"'),
    "languages": _Rule(lambda v: isinstance(v, list) and all(map(_is_language, v)), '["en", "zh"]'),
    "macros": _Rule(_is_text_table, r"{ R = '\mathbb{R}' }"),
    "handouts": _SWITCH,
    "slides": _SWITCH,
    "downloads": _SWITCH,
    "timezone": _Rule(_is_zone, '"Europe/Berlin", a name from the tz database'),
    "execute": _SWITCH,
    "include": _PATTERNS,
    "exclude": _PATTERNS,
    "pages": _one_or_more(f'["*.qmd"] or "{LISTED}"'),
    "numbering": _one_of("note", "chapter"),
    "answers": _one_of(*ANSWERS),
    "bibliography": _one_or_more('"refs.bib"'),
    "citations": _one_of("author-year", "numeric"),
    "blocks": _Rule(lambda v: isinstance(v, dict), '{ axiom = "Axiom" }'),
    "smart_punctuation": _SWITCH,
    "figure_timeout": _Rule(
        lambda v: isinstance(v, int | float) and not isinstance(v, bool) and v > 0, "300"
    ),
    "extra": _Rule(lambda v: isinstance(v, dict), '{ course = "Statistics 101" }'),
}
_BLOCK_RULES = {
    "name": _localised("Axiom", "公理"),
    "counter": _Rule(lambda v: isinstance(v, str), '"theorem"'),
    "numbered": _SWITCH,
    "answer": _SWITCH,
}
#: Tables that swallow any setting written after them.
_TABLES = ("macros", "blocks")


class _Fault(NamedTuple):
    key: str  # as in `Settings.lines`
    message: Message


def read_settings(data: bytes, file: str) -> tuple[Settings, list[Problem]]:
    """The settings and any notices. Raises `ContentError`, with every fault, if they are wrong."""
    decoded = decode(data, file)
    entries = load_toml(decoded.text)
    values = entries.values
    lines = {key: line + 1 for key, line in entries.lines.items()}
    for table in _TABLES:
        for name in _table(values, table):
            lines[f"{table}.{name}"] = line_of(name, decoded.text, table) + 1

    problems = [*decoded.notices]
    problems += entries.problems(file)
    problems += [f.message.at(file, lines[f.key]) for f in _faults(values)]
    if has_errors(problems):
        raise ContentError(*problems)

    for key in ("pages", "bibliography"):
        if isinstance(values.get(key), str):
            values[key] = [values[key]]
    logo = values.get("logo", "")
    values["logo"] = (
        [logo["light"], logo["dark"]] if isinstance(logo, dict) else [logo] * bool(logo)
    )
    values = {key: tuple(v) if isinstance(v, list) else v for key, v in values.items()}
    values["base_url"] = as_base_url(values.get("base_url", ""))
    blocks = _table(values, "blocks").items()
    values["blocks"] = {kind.lower(): BlockSetting(**_block_keys(v)) for kind, v in blocks}
    return Settings(**values, lines=lines), problems


def _table(values: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    table = values.get(name)
    return table if isinstance(table, dict) else {}


def _faults(values: Mapping[str, Any]) -> Iterator[_Fault]:
    strays = [(t, n) for t in _TABLES for n, v in _table(values, t).items() if _is_setting(n, v)]
    for table, name in strays:
        hint = f"move it above the [{table}] line"
        if table == "macros":
            hint += f"; write a macro of that name as '\\{name}'"
        yield _Fault(f"{table}.{name}", Message(f"'{name}' is under [{table}]", hint))
    if strays:
        return
    for key, value in values.items():
        yield from _check(key, value, _RULES, key, "setting")
    for name, body in _table(values, "macros").items():
        # In double quotes, TOML reads the start of \beta, \frac, \rho or \theta as an escape.
        if re.search(r"[\b\f]|[\t\r][a-z]", str(body)):
            message = f"macro '{name}' has a backslash that TOML read as a control character"
            yield _Fault(f"macros.{name}", Message(message, QUOTES_HINT))
    for kind, block in _table(values, "blocks").items():
        if not re.fullmatch(r"[^\W\d][\w-]*", kind):
            hint = 'use one word, and give the name that readers see: key-idea = "Key idea"'
            yield _Fault(f"blocks.{kind}", Message(f"'{kind}' cannot be a kind of block", hint))
        for key, value in _block_keys(block).items():
            yield from _check(key, value, _BLOCK_RULES, f"blocks.{kind}", "block key")


def _check(
    key: str, value: object, rules: Mapping[str, _Rule], place: str, noun: str
) -> Iterator[_Fault]:
    if key not in rules:
        yield _Fault(
            place, Message(f"unknown {noun} '{key}'", suggest(key.lower(), rules, f"{noun}s"))
        )
    elif not rules[key].accepts(value):
        yield _Fault(
            place, Message(f"{key} cannot be {value!r}", f"write {key} = {rules[key].example}")
        )


def _is_setting(name: str, value: object) -> bool:
    """Whether an entry of a table was meant as a setting. TeX is not, whatever its name."""
    return name in _RULES and _RULES[name].accepts(value) and "\\" not in str(value)


def _block_keys(block: object) -> dict[str, Any]:
    """A block's name may stand alone, or by language among its other keys."""
    if not isinstance(block, dict):
        return {"name": block}
    names = {key: value for key, value in block.items() if is_language_code(key)}
    others = {key: value for key, value in block.items() if key not in names}
    return {"name": names, **others} if names else others
