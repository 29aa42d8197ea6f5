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
_TRADITIONAL_CHINESE = re.compile(r"zh-(hant(-.*)?|tw|hk|mo)")
_RIGHT_TO_LEFT = {
    *("ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"),
    *("arab", "hebr", "syrc", "thaa"),
}


def primary(lang: str) -> str:
    """`zh` for `zh-CN`."""
    return catalogue_name(lang).partition("-")[0]


def catalogue_name(lang: str) -> str:
    """A language code in one spelling: `zh-tw` for `zh_TW`."""
    return lang.replace("_", "-").lower()


def for_language(lang: str, own: Mapping[str, Words] = {}) -> Words:
    """Each word from the most specific catalogue that has it, a project's `own` before ours."""
    words: dict[str, str] = {}
    for name in _catalogue_names(lang):
        words |= _built_in(name)
        words |= own.get(name, {})
    return words


def _catalogue_names(lang: str) -> list[str]:
    """From the least specific to the most."""
    name = catalogue_name(lang)
    traditional = ["zh-tw"] if _TRADITIONAL_CHINESE.fullmatch(name) else []
    return list(dict.fromkeys(["en", primary(lang), *traditional, name]))


@cache
def _built_in(name: str) -> Words:
    for path in (TEMPLATES / "words").glob("*.toml"):
        if catalogue_name(path.stem) == name:
            return tomllib.loads(path.read_text("utf-8"))
    return {}


def direction(lang: str) -> str:
    """The value of HTML's `dir`. A script in the code, as in `az-Arab`, decides."""
    language, *subtags = catalogue_name(lang).split("-")
    scripts = [subtag for subtag in subtags if len(subtag) == 4 and subtag.isalpha()]
    return "rtl" if (scripts[0] if scripts else language) in _RIGHT_TO_LEFT else "ltr"


def language_name(lang: str) -> str:
    """What a language calls itself, where that is known."""
    name = _LANGUAGE_NAMES.get(primary(lang), lang)
    return name if name == lang or lang == primary(lang) else f"{name} ({lang})"


def is_known_language(name: str) -> bool:
    """Whether a folder's name is a language code such as `en`, `zh-CN` or `zh-Hans`."""
    pattern = r"[a-z]{2}([-_]([A-Za-z]{2}|[Hh]an[st]))?"
    return name[:2] in _LANGUAGE_NAMES and bool(re.fullmatch(pattern, name))
