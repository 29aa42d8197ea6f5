"""Templates, style sheets and scripts: the project's own where it has them, else the built-in."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, BytecodeCache, Environment, TemplateNotFound, TemplateSyntaxError
from jinja2.bccache import Bucket

from cutline import palette
from cutline.content.accent import accent_of
from cutline.content.logo import Logo, logos
from cutline.content.project import Project
from cutline.jobs.cache import Cache
from cutline.jobs.fingerprints import of_bytes, of_path
from cutline.outputs.media import data_url
from cutline.outputs.scripts import joined
from cutline.paths import TEMPLATES, shown
from cutline.problems import ContentError, Problem
from cutline.text import Decoded, decode
from cutline.words import Words, direction

_TEXT_STYLES = ("base", "prose", "math", "code", "cells", "references", "parts")
_FIGURE_STYLES = ("figure", "tour", "panels", "poster", "pictures")
#: What the manual offers for replacing. The rest may change in any release.
_DOCUMENTED = ("page.html", "block.html", "css/custom.css", "words/*", "icon.svg", "card.png")
#: Before a name, this reaches the built-in file, so that an override can extend what it replaces.
_ORIGINAL = "cutline/"


class Theme(BaseLoader):
    def __init__(self, project: Project, cache: Cache) -> None:
        self._project, self.cache = project, cache
        self.is_packaged = project.is_packaged
        self._texts: dict[str, str] = {}
        self._templates: set[str] = set()
        self._environment = Environment(
            loader=self,
            autoescape=True,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
            bytecode_cache=_Bytecode(cache),
        )
        self._environment.globals |= {"direction": direction, "data_url": data_url}

    def problems(self) -> list[Problem]:
        """Of the logo, and of the project's files that replace built-in ones."""
        problems = [*self._logos[1]]
        for name in self._own_files:
            if not (TEMPLATES / name).is_file():
                continue
            if not any(fnmatchcase(name, pattern) for pattern in _DOCUMENTED):
                message = "this replaces an internal file, which may change in any release"
                hint = "it is used; to be safe, move the change to page.html or css/custom.css"
                problems.append(Problem(f"templates/{name}", 0, message, hint, "warning"))
            if name.endswith((".html", ".css", ".js")):
                with suppress(ContentError):  # which is raised again where the file is used
                    problems += self._decode(name).notices
        return problems

    def render(self, name: str, /, **context: Any) -> str:
        try:
            return self._environment.get_template(name).render(context)
        except ContentError:
            raise
        except Exception as error:
            raise ContentError(self._explain(error, name)) from None

    def text(self, name: str) -> str:
        """A file that is used as it is, such as a script."""
        if name not in self._texts:
            self._texts[name] = self._decode(name).text
        return self._texts[name]

    def words(self, lang: str) -> Words:
        return self._project.words(lang)

    @property
    def logos(self) -> list[Logo]:
        return self._logos[0]

    def styles(self, *names: str) -> str:
        """Those of a note, and then these."""
        order = (*_TEXT_STYLES, *_FIGURE_STYLES, *names, "print", "custom")
        sheets = [self.text(f"css/{name}.css") for name in order]
        accent = accent_of(self._project.settings.accent)
        return "\n".join([self.render("css/palette.css", palette=palette, accent=accent), *sheets])

    def scripts(self, *names: str) -> str:
        return "\n".join(joined(f"js/{name}.js", self.text) for name in names)

    def built_in_digest(self) -> str | None:
        """Of the HTML templates, unless the project has templates of its own."""
        if any(name.endswith(".html") for name in self._own_files):
            return None
        paths = sorted(TEMPLATES.rglob("*.html"))
        return of_bytes(*(path.read_bytes() for path in paths))

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        if ".." in template.split("/") or not (path := self.path(template)).is_file():
            raise TemplateNotFound(template, f"there is no template {template}")
        self._templates.add(str(path))
        return self.text(template), str(path), lambda: True

    def path(self, name: str) -> Path:
        own = self._project.templates
        if own and not name.startswith(_ORIGINAL) and (own / name).is_file():
            return own / name
        return TEMPLATES / name.removeprefix(_ORIGINAL)

    @cached_property
    def _logos(self) -> tuple[list[Logo], list[Problem]]:
        return logos(self._project, self.cache)

    @cached_property
    def _own_files(self) -> list[str]:
        """Without plain copies of built-in files, which cutline's own course has."""
        if not (own := self._project.templates):
            return []
        names = (shown(path, own) for path in own.rglob("*") if path.is_file())
        return sorted(name for name in names if of_path(own / name) != of_path(TEMPLATES / name))

    def _decode(self, name: str) -> Decoded:
        path = self.path(name)
        if path.is_relative_to(TEMPLATES):  # cutline's own
            return Decoded(path.read_text("utf-8"))
        return decode(path.read_bytes(), shown(path, self._project.root))

    def _explain(self, error: Exception, name: str) -> Problem:
        file, line = str(self.path(name)), 1
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename in self._templates:
                file, line = frame.filename, frame.lineno or 1
        message = f"{type(error).__name__}: {error}"
        if isinstance(error, TemplateSyntaxError):
            file, line, message = error.filename or file, error.lineno, str(error.message)
        hint = "mend the template, or remove it to use the built-in one"
        if isinstance(error, RecursionError):
            hint = f'to extend the template that this one replaces, name it "{_ORIGINAL}{name}"'
        return Problem(shown(Path(file), self._project.root), line, message, hint)


class _Bytecode(BytecodeCache):
    """Compiling the templates would otherwise be a fifth of a rebuild."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := self._cache.get(Cache.key("template", bucket.key, bucket.checksum)):
            bucket.bytecode_from_string(stored)

    def dump_bytecode(self, bucket: Bucket) -> None:
        key = Cache.key("template", bucket.key, bucket.checksum)
        self._cache.put(key, bucket.bytecode_to_string())
