"""Quarto's settings, merged as plain `quarto render` merges them."""

import json
import posixpath
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, reduce
from typing import Any

from cutline.content.courses.folder import Folder, Value
from cutline.content.courses.rules import is_document
from cutline.notes.defaults import NoteDefaults
from cutline.notes.front_matter.reading import read_front_matter
from cutline.notes.front_matter.yaml_entries import Plain, as_text
from cutline.paths import to_disk
from cutline.problems import ContentError
from cutline.text import decode, truth

Data = dict[str, Any]

METADATA_FILES = ("_metadata.yml", "_metadata.yaml")
#: These may also stand outside `execute`.
_EXECUTE_KEYS = ("echo", "eval", "output", "include", "warning", "error", "enabled")
_CELL_KEYS = ("execute", "knitr", "code-fold")
#: The formats that show no code and no warnings unless they are told to.
_QUIET_FORMAT = re.compile(r"(?:^|-)(?:revealjs|beamer|pptx|s5|dzslides|slidy|slideous|dashboard)")
_PROFILE_VARIABLE = re.compile(r"""^(?:export +)?QUARTO_PROFILE *= *["']?([^"'#\n]*)""", re.M)


class QuartoSettings:
    """`name` is the project's file, or "" if there is none."""

    def __init__(self, folder: Folder, name: str) -> None:
        self._folder = folder
        main = self._load(name)
        local = self._load(folder.settings_file("_quarto.yml.local", "_quarto.yaml.local"))
        self._profiles = self._active_profiles(main["profile"], local["profile"])
        names = (folder.settings_file(*_profile_files(p)) for p in reversed(self._profiles))
        self.project = _merged_files([main, *map(self._load, names), local])
        kind = self.project["project"]["type"].text
        self.is_book = kind != "website" and bool(self.project["book"]["chapters"])
        # What the project's own file keeps from running, only a note itself can allow.
        execute = _in_format([main], "html")["execute"]
        self._stopped = {k: "false" for k in ("eval", "enabled") if _is_false(execute.get(k))}
        self._folder_files: dict[str, Value] = {}
        self._defaults = cache(self._defaults_in)
        self._drafting_file = cache(self._drafting_file_of)

    def levels_read(self) -> list[Value]:
        return [self.project, *self._folder_files.values()]

    def defaults(self, source: str) -> NoteDefaults:
        return self._defaults(posixpath.dirname(source))

    def makes_draft(self, source: str) -> bool:
        """Whether the settings above a note say `draft: true`, and it does not say otherwise."""
        is_draft = is_document(source) and self._drafting_file(posixpath.dirname(source))
        return bool(is_draft) and not self._denies_draft(source)

    def draft_cause(self, source: str) -> str:
        return f"draft in {self._drafting_file(posixpath.dirname(source))}"

    def _load(self, source: str) -> Value:
        own = self._folder.yaml(source)
        named = Value([*own["metadata-file"].texts(), *own["metadata-files"].texts()], own.file)
        others = map(self._folder.yaml, self._folder.further_settings(named, source))
        return _merged_files([own, *others])

    def _active_profiles(self, main: Value, local: Value) -> tuple[str, ...]:
        files = filter(self._folder.settings_file, ("_environment.local", "_environment"))
        chosen = [_PROFILE_VARIABLE.findall(self._folder.read(file).text)[-1:] for file in files]
        chosen += [local["default"].texts(), main["default"].texts()]
        lists = (" ".join(names).replace(",", " ").split() for names in chosen)
        active = next(filter(None, lists), list[str]())
        groups = [*main["group"]]
        for group in [main["group"]] if all(one.text for one in groups) else groups:
            if set(active).isdisjoint(group.texts()):
                active += group.texts()[:1]
        return tuple(active)

    def _levels(self, folder: str) -> list[Value]:
        """A `_metadata.yml` at the very top holds only for the files beside it."""
        parts = folder.split("/")
        paths = ["/".join(parts[: n + 1]) for n in range(len(parts))]
        for path in paths:
            if path not in self._folder_files:
                names = (posixpath.join(path, name) for name in METADATA_FILES)
                self._folder_files[path] = self._load(self._folder.settings_file(*names))
        return [self.project, *(self._folder_files[path] for path in paths)]

    def _format(self, levels: Sequence[Value]) -> str:
        """That of a note which names none. With several, the site's page is the HTML one."""
        names = (not self.is_book and _format_names(levels[1:])) or _format_names(levels[:1])
        return names[0] if names and "html" not in names else "html"

    def _drafting_file_of(self, folder: str) -> str:
        levels = self._levels(folder)
        for level in reversed(levels):
            if (draft := _in_format([level], self._format(levels)).get("draft")) is not None:
                return "" if _is_false(draft) else level.file.place("draft").file
        return ""

    def _denies_draft(self, source: str) -> bool:
        if not self._folder.has(source):
            return False
        with suppress(ContentError, OSError, ValueError, LookupError, TypeError, RecursionError):
            text = decode((self._folder.path / to_disk(source)).read_bytes(), source).text
            if source.lower().endswith(".ipynb"):
                text = "".join(json.loads(text)["cells"][0]["source"])
            return read_front_matter(text, source).front.meta.get("draft") is False
        return False

    def _defaults_in(self, folder: str) -> NoteDefaults:
        levels = self._levels(folder)
        own_format = self._format(levels)

        def meta_of(name: str) -> Data:
            found = _in_format(levels, name)
            if "server" in found or self.project["project"]["type"].text == "manuscript":
                found["execute"] = {"echo": "false"} | found["execute"]
            found["execute"] |= self._stopped
            return _needed(found)

        formats = {name: meta_of(name) for name in (own_format, *_format_names(levels))}
        options = _cell_options(formats[own_format], own_format)
        return NoteDefaults(meta_of("") | {"format": formats}, self._profiles, options)


def _profile_files(profile: str) -> tuple[str, str]:
    return f"_quarto-{profile}.yml", f"_quarto-{profile}.yaml"


def _merged_files(files: Sequence[Value]) -> Value:
    """Each wins over those before it."""
    texts = tuple(text for file in files[1:] for text in (file.file, *file.file.merged))
    text = replace(files[0].file, merged=(*files[0].file.merged, *texts))
    return Value(reduce(_merged, map(_with_formats_as_table, files)), text)


def _with_formats_as_table(file: Value) -> Data:
    formats = {name: value.data for name, value in file["format"].items()}
    names = formats or file["format"].texts()
    table = {n: formats[n] if isinstance(formats.get(n), dict) else {} for n in names}
    return {key: value.data for key, value in file.items()} | ({"format": table} if table else {})


def _merged(old: Any, new: Any) -> Any:
    """Tables are merged and lists are joined."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    if old and new and (isinstance(old, list) or isinstance(new, list)):
        before, after = (value if isinstance(value, list) else [value] for value in (old, new))
        return before + [item for item in after if item not in before]
    return old if new is None or new == [] else new


def _format_names(levels: Iterable[Value]) -> list[str]:
    return [name for level in levels for name, _ in level["format"].items()]


def _in_format(levels: Iterable[Value], name: str) -> Data:
    """What a level says for the format wins over the rest of it, but not over the next level."""
    found: Data = {"execute": {}}
    for level in levels:
        for key, value in (*level.items(), *level["format"][name].items()):
            if key in _EXECUTE_KEYS:
                found = _merged(found, {"execute": {key: value.data}})
            elif key == "execute" and not isinstance(value.data, dict):
                found = _merged(found, {"execute": {"enabled": value.text or None}})
            elif key not in ("format", "project", "website", "book"):
                found = _merged(found, {key: value.data})
    return found


def _needed(data: Data) -> Data:
    """The options of cells, and the truth values, which are all that `when-meta` can test."""
    found = {}
    for key, value in data.items():
        if key in _CELL_KEYS:
            value = as_text(value)
        elif isinstance(value, dict):
            value = _needed(value)
        elif isinstance(value, Plain) and value.lower() in ("true", "false"):
            value = value.lower()
        else:
            continue
        if value:
            found[key] = value
    return found


def _cell_options(meta: Data, own_format: str) -> dict[str, str]:
    options = {"echo": "false", "warning": "false"} if _QUIET_FORMAT.search(own_format) else {}
    written = {"code-fold": meta.get("code-fold"), **meta.get("execute", {})}
    options |= {key: value for key, value in written.items() if isinstance(value, str)}
    knitr = meta.get("knitr")
    if isinstance(knitr, dict) and isinstance(chunks := knitr.get("opts_chunk"), dict):
        keys = ("echo", "eval", "include", "warning", "message")
        options |= {key: "false" for key in keys if _is_false(chunks.get(key))}
        if chunks.get("results") == "hide" or _is_false(chunks.get("results")):
            options["stdout"] = "false"
    return options


def _is_false(value: object) -> bool:
    return isinstance(value, str) and truth(value) is False
