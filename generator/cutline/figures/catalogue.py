"""A figure's labels in other languages: `labels/NAME.toml` and `labels/shared.toml` beside it.

Each file has a table for each language, which maps a label as the code has it to its translation.
"""

import tomllib
from functools import cached_property
from pathlib import Path

from cutline import words
from cutline.figures.compiled import FigureError
from cutline.problems import Message
from cutline.text import decode


class Catalogue:
    def __init__(self, figure_file: Path | None, lang: str) -> None:
        self._file, self._lang = figure_file, lang

    def translate(self, label: str, messages: list[Message]) -> str:
        """A language that the catalogue lacks keeps the label. One that it has should be whole."""
        if self._file and self._entries and label not in self._entries:
            text = f"the label {label!r} has no translation into {self._lang}"
            messages.append(Message(text, f"add it to labels/{self._file.stem}.toml", "warning"))
        return self._entries.get(label, label)

    @cached_property
    def _entries(self) -> dict[str, str]:
        entries: dict[str, str] = {}
        if self._file:
            for name in ("shared", self._file.stem):
                tables = _read(self._file.parent / "labels" / f"{name}.toml")
                for lang in (words.primary(self._lang), words.catalogue_name(self._lang)):
                    entries |= tables.get(lang, {})
        return entries


def _read(path: Path) -> dict[str, dict[str, str]]:
    shown = f"labels/{path.name}"
    form = 'write a line such as [zh], and under it lines such as "Sample size" = "样本量"'
    try:
        tables = tomllib.loads(decode(path.read_bytes(), str(path)).text)
    except FileNotFoundError:
        return {}
    except tomllib.TOMLDecodeError as error:
        raise FigureError(f"{shown} is not TOML: {error}", form) from None
    for lang, table in tables.items():
        if not isinstance(table, dict) or not all(isinstance(x, str) for x in table.values()):
            raise FigureError(f"in {shown}, '{lang}' is not a language's table of texts", form)
    return {words.catalogue_name(lang): table for lang, table in tables.items()}
