"""The other tools that have a say over a file: those above the content, and those within it."""

import os
import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cutline.content.courses.rules import Exclusion, LeftOut, Rules, Use
from cutline.notes.defaults import NoteDefaults
from cutline.paths import from_disk, to_disk
from cutline.problems import Problem
from cutline.text import truth

if TYPE_CHECKING:
    from cutline.content.courses.folder import Folder

#: The module that reads each file. Of one group, a folder has only the first that is there.
_READERS = (
    {
        "_quarto.yml": "quarto",
        "_quarto.yaml": "quarto",
        "myst.yml": "mystmd",
        "_toc.yml": "jupyter_book",
    },
    {"mkdocs.yml": "mkdocs", "mkdocs.yaml": "mkdocs"},
    {"book.toml": "mdbook"},
)
_HIDING = ("echo", "eval", "enabled", "output", "include", "warning", "message", "stdout", "stderr")
_NO_DEFAULTS = NoteDefaults()


class _Tool(NamedTuple):
    name: str
    rules: Rules
    prefix: str = ""  # the way from the tool's own folder to the folder that is asked about


class OtherTools:
    """Reads settings when they are first needed, and raises `ContentError` if it cannot.

    With `only_hiding`, notes take only those defaults that hide something or keep it from running.
    """

    def __init__(self, content: Path, root: Path, only_hiding: bool) -> None:
        self._content, self._root, self._only_hiding = content, root, only_hiding
        self._over_folders: dict[str, list[_Tool]] = {}
        self._read: list[tuple[Folder, Rules]] = []
        self._defaults = {repr(_NO_DEFAULTS): _NO_DEFAULTS}

    @property
    def inputs(self) -> set[Path]:
        return {path for folder, _ in self._read for path in folder.inputs}

    def govern(self, source: str) -> bool:
        return bool(self._over(posixpath.dirname(source)))

    def left_out(self, source: str, use: Use) -> LeftOut | None:
        folder, _, name = source.rpartition("/")
        found = (
            exclusion.left_out(tool.prefix + name, use)
            for tool in self._over(folder)
            for exclusion in tool.rules.exclusions
        )
        return next(filter(None, found), None)

    def defaults_for(self, source: str) -> NoteDefaults:
        """Those of the nearest tool, and whatever the others hide."""
        folder, _, name = source.rpartition("/")
        said = [t.rules.defaults(t.prefix + name) for t in self._over(folder) if t.rules.defaults]
        if not said:
            return _NO_DEFAULTS
        *outer, found = said
        if self._only_hiding:
            found = replace(found, meta=_hiding_meta(found.meta), cell_options=_hiding(found))
        for other in outer:
            found = replace(
                found,
                cell_options={**found.cell_options, **_hiding(other)},
                hides_solutions=found.hides_solutions or other.hides_solutions,
            )
        return self._defaults.setdefault(repr(found), found)

    def logo(self) -> list[Path]:
        """That of the tool over the whole content."""
        return next(([*tool.rules.logo] for tool in self._over("") if tool.rules.logo), [])

    def problems(self) -> Iterator[Problem]:
        """Of the settings read so far, with one notice for all those that are not understood."""
        self._over("")
        yield from (problem for folder, _ in self._read for problem in folder.problems)
        if not (unread := [one for _, rules in self._read for one in rules.unread()]):
            return
        place = unread[0].place
        names: dict[str, str] = {}
        for (file, _), name in unread:
            names.setdefault(name, name if file == place.file else f"{name} (in {file})")
        message = f"these settings are not applied: {', '.join(names.values())}"
        hint = "if one of them hides something, look for it in the site before you publish"
        yield Problem(*place, message, hint, "notice")

    def _over(self, folder: str) -> list[_Tool]:
        """From the outermost to the nearest."""
        if folder not in self._over_folders:
            path = Path(os.path.normpath(self._content / to_disk(folder)))
            parent, name = posixpath.split(folder)
            if name in ("", ".."):
                tools = self._nearest(path)
            else:
                tools = [
                    tool._replace(prefix=f"{tool.prefix}{name}/") for tool in self._over(parent)
                ]
                tools += self._in(path)
            if all(tool.name != "quarto" for tool in tools):
                tools += self._quarto_without_project(path)
            self._over_folders[folder] = tools
        return self._over_folders[folder]

    def _nearest(self, folder: Path) -> list[_Tool]:
        for place in (folder, *folder.parents):
            prefix = "".join(f"{from_disk(part)}/" for part in folder.relative_to(place).parts)
            if tools := self._in(place, prefix):
                return tools
            if os.path.lexists(place / ".git"):
                break
        return []

    def _in(self, path: Path, prefix: str = "") -> list[_Tool]:
        """The tools whose settings are in `path`, but for those whose pages are elsewhere."""
        found = []
        for readers in _READERS:
            if file := next((name for name in readers if _is_file(path / name)), ""):
                tool = self._tool(readers[file], path, file)._replace(prefix=prefix)
                pages = tool.rules.pages_folder
                if pages.startswith(prefix) or prefix.startswith(pages):
                    found.append((tool, file))
                else:
                    self._read.pop()
        if len(found) == 1:  # with two tools, the rest of the folder may be the other's
            return [_confined(*found[0])]
        return [tool for tool, _ in found]

    def _quarto_without_project(self, path: Path) -> list[_Tool]:
        has_settings = _is_file(path / "_metadata.yml") or _is_file(path / "_metadata.yaml")
        return [self._tool("quarto", path, "")] if has_settings else []

    def _tool(self, name: str, path: Path, file: str) -> _Tool:
        from cutline.content.courses.folder import Folder

        folder = Folder(path, self._root)
        rules = import_module(f"{__package__}.{name}").rules(folder, file)
        self._read.append((folder, rules))
        return _Tool(name, rules)


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (it never raises)


def _confined(tool: _Tool, file: str) -> _Tool:
    """With all that is outside the folder of its pages left out."""
    if not (pages := tool.rules.pages_folder):
        return tool
    cause = f"outside {pages}, where {file} has its pages"
    outside = Exclusion(lambda source: not source.startswith(pages), cause, reach="files")
    return tool._replace(rules=replace(tool.rules, exclusions=(outside, *tool.rules.exclusions)))


def _hiding(defaults: NoteDefaults) -> dict[str, str]:
    options = defaults.cell_options.items()
    return {name: value for name, value in options if name in _HIDING and truth(value) is False}


def _hiding_meta(meta: Mapping[str, Any]) -> dict[str, Any]:
    found = {key: value for key, value in meta.items() if key != "code-fold"}
    if "execute" in found:
        found["execute"] = {key: value for key, value in meta["execute"].items() if key in _HIDING}
    if "format" in found:
        found["format"] = {name: _hiding_meta(one) for name, one in meta["format"].items()}
    return found
