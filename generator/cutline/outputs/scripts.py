"""Joining a script and the modules that it imports into one classic script.

Browsers refuse modules from `file://`, and authors have no Node to bundle them. The sources keep to
two forms, which ESLint enforces: `import { a, b } from "./c.js";`, and `export` before a
declaration.
"""

import posixpath
import re
from collections.abc import Callable

_IMPORT = re.compile(r'^import (\{[^{}]*\}) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
# Types, comments and indentation are over half of the source, and every handout carries it.
_FOR_READERS = re.compile(r"/\*\*\s.*?\*/|^[ \t]*//[^\n]*|^[ \t]+", re.MULTILINE | re.DOTALL)


def joined(entry: str, read: Callable[[str], str]) -> str:
    """A script that imports nothing is returned as it is. `read` gives the text of a file."""
    if not _IMPORT.search(read(entry)):
        return read(entry)
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        def imported(match: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2]))
            if other not in modules:
                add(other)
            return f'const {match[1]} = modules["{other}"];'

        source = _IMPORT.sub(imported, read(name))
        exports = ", ".join(match[2] for match in _EXPORT.finditer(source))
        lines = _FOR_READERS.sub("", _EXPORT.sub(r"\1", source)).split("\n")
        body = "\n".join(filter(None, lines))
        modules[name] = f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n'

    add(entry)
    return f'(() => {{\n"use strict";\nconst modules = {{}};\n{"".join(modules.values())}}})();\n'
