"""Languages, and the interface's words in each: the catalogues in `templates/words/`."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache

from cutline.paths import TEMPLATES

Words = Mapping[str, str]

_LANGUAGE_NAMES = {
    "ar": "العربية",
    "de": "Deutsch",
    "en": "English",
    "es": "Español",
    "fr": "Français",
    "it": "Italiano",
    "ja": "日本語",
    "ko": "한국어",
    "pt": "Português",
    "ru": "Русский",
    "zh": "中文",
}


def primary(lang: str) -> str:
    """`zh` for `zh-CN`."""
    return lang.replace("_", "-").partition("-")[0].lower()


@cache
def for_language(lang: str) -> Words:
    """The built-in words."""
    name = "zh" if primary(lang) == "zh" else "en"
    return tomllib.loads((TEMPLATES / "words" / f"{name}.toml").read_text("utf-8"))


def word(key: str, lang: str) -> str:
    return for_language(lang)[key]


def language_name(lang: str) -> str:
    """What a language calls itself, where that is known."""
    name = _LANGUAGE_NAMES.get(primary(lang), lang)
    return name if name == lang or lang == primary(lang) else f"{name} ({lang})"


def is_known_language(name: str) -> bool:
    """Whether a folder's name is a language code such as `en`, `zh-CN` or `zh-Hans`."""
    pattern = r"[a-z]{2}([-_]([A-Za-z]{2}|[Hh]an[st]))?"
    return name[:2] in _LANGUAGE_NAMES and bool(re.fullmatch(pattern, name))
