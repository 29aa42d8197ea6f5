"""What Chinese and Japanese text needs that CommonMark does not give."""

import re
from functools import cache

# Korean is left out: it puts spaces between its words.
PUNCTUATION = "\u3000-\u303f\uff01-\uff60"
LETTERS = "\u2e80-\u2fdf\u3040-\u312f\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"

_STOP = re.compile(f"[{PUNCTUATION}]")
_SHARED = "“”‘’—…·"  # used by both scripts, so the neighbour decides
_NOT_PROSE = re.compile(r"```.*?```|\$\$.*?\$\$|\$[^$\n]*\$|\]\([^)\n]*|<[^<>\n]*>", re.DOTALL)
_HAN = "[\u3400-\u9fff]+"
_KANA = "[\u3041-\u3096\u30a1-\u30fa]+"
_WORD = re.compile("[A-Za-z]{2,}")
_SAMPLE = 600


@cache
def _wide() -> re.Pattern[str]:
    """Slow to compile, and not needed for text in ASCII."""
    return re.compile(f"[{LETTERS}{PUNCTUATION}]")


def has_wide(text: str) -> bool:
    return not text.isascii() and _wide().search(text) is not None


def joins(before: str, after: str) -> bool:
    """Whether a line break between these two characters stands for nothing, not for a space."""
    if before.isascii() and after.isascii():
        return False
    if _STOP.match(before) or _STOP.match(after):
        return True
    wide = has_wide(before), has_wide(after)
    return all(wide) or (wide[0] and after in _SHARED) or (wide[1] and before in _SHARED)


def guess_language(text: str) -> str:
    """Chinese notes quote English terms and code freely, so a modest share of Chinese decides."""
    if text.isascii():
        return "en"
    prose = _NOT_PROSE.sub(" ", text[: 3 * _SAMPLE])[:_SAMPLE]
    han, kana = (sum(map(len, re.findall(script, prose))) for script in (_HAN, _KANA))
    if 2 * (han + kana) <= len(_WORD.findall(prose)):
        return "en"
    return "ja" if 4 * kana > han else "zh"  # a Chinese note may quote a Japanese name
