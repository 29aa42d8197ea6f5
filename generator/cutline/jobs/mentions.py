"""The files and environment variables that code names.

Compiled libraries and other programs read theirs unseen, so a name has to be enough. This module
is sent to kernels as source, so it must run on Python 3.9.
"""

import ast
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

#: What compiled libraries read. Only these are looked for in a named folder or by a pattern.
_DATA_SUFFIXES = (
    *(".parquet", ".pq", ".arrow", ".feather", ".ipc", ".orc"),
    *(".h5", ".hdf5", ".hdf", ".nc", ".nc4"),
    *(".db", ".sqlite", ".sqlite3", ".duckdb"),
)
_LONGEST_PATH = 260
_MOST_JOINS = 3  # as in folder / "data" / "2024" / "marks.parquet"
_QUOTED = re.compile(r"""(?<=['"])[^'"\n]+(?=['"])""")
_FILE_NAME = re.compile(r"[^*{}:<>]*\w\.[A-Za-z][A-Za-z0-9]{0,7}")
_URL = re.compile(r"(?:[\w+]+:///|file:)([^?]+)")
_VARIABLE = re.compile(r"(?:(?<=\$)|(?<=\$\{))[A-Za-z]\w*|\b[A-Z][A-Z0-9_]+\b", re.ASCII)


def texts_in_source(source: str | bytes) -> list[str]:
    """Its string literals, with `*` for each field of an f-string. Empty if it is not Python."""
    with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # running it gives them
        return list(_literals(ast.parse(source)))
    return []


def variables_named(text: str) -> list[str]:
    """Words in capitals, and names as a shell writes them. Most will never be set."""
    return _VARIABLE.findall(text)


def _literals(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.JoinedStr):
            yield "".join(str(p.value) if isinstance(p, ast.Constant) else "*" for p in node.values)


def texts_in_options(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield from {value, *map(str.strip, value.split(","))}
    elif isinstance(value, Mapping):
        yield from texts_in_options(list(value.values()))
    elif isinstance(value, (list, tuple)):
        for item in value:
            yield from texts_in_options(item)


def files_named(texts: Iterable[str], folders: Iterable[Path]) -> Iterator[Path]:
    """What the texts name, from any of `folders` or from a folder that another text names.

    That includes a file which is not there yet, since code may ask whether it exists.
    """
    names = {name for text in texts for name in _names_in(text)}
    starts = set(folders)
    seen, files = set(starts), set[Path]()
    level = starts
    for _ in range(_MOST_JOINS):
        found = {path for folder in level for path in _existing(folder, names)}
        files |= {path for path in found if path.is_file()}
        level = {path for path in found - seen if path.is_dir()}
        seen |= level
    yield from files
    awaited = {name for name in names if _FILE_NAME.fullmatch(name)} - {f.name for f in files}
    for folder in seen:
        yield from _absent(folder, awaited)
        for pattern in (name for name in names if "*" in name and name.endswith(_DATA_SUFFIXES)):
            yield from _matches(folder, pattern)
    for folder in seen - starts:
        # With no file in it named, it may be one data set in many parts.
        if not any(path.is_relative_to(folder) for path in files | starts):
            yield from _parts_of_data_set(folder)


def _names_in(text: str) -> Iterator[str]:
    """The text itself, the path in a database's URL, and what a query quotes."""
    for name in (text, *_URL.findall(text), *_QUOTED.findall(text)):
        if name.strip("/\\") and len(name) <= _LONGEST_PATH and name.isprintable():
            yield os.path.expanduser(name)  # noqa: PTH111


def _existing(folder: Path, names: Iterable[str]) -> Iterator[Path]:
    for name in names:
        if os.path.exists(path := f"{folder}/{name}") or os.path.exists(path := name):  # noqa: PTH110
            yield Path(os.path.abspath(path))  # noqa: PTH100


def _absent(folder: Path, names: Iterable[str]) -> Iterator[Path]:
    for name in names:
        if not os.path.exists(path := os.path.normpath(folder / name)):  # noqa: PTH110
            yield Path(path)


def _matches(folder: Path, pattern: str) -> Iterator[Path]:
    from glob import iglob

    for match in iglob(pattern, root_dir=folder):  # noqa: PTH207
        yield from (folder / match, (folder / match).parent)


def _parts_of_data_set(folder: Path) -> Iterator[Path]:
    """Its data files, and those of partitions such as `year=2024`, with their folders."""
    with suppress(OSError):
        for path in folder.iterdir():
            if path.name.endswith(_DATA_SUFFIXES):
                yield from (path, folder)
            elif "=" in path.name and path.is_dir():
                yield from (*_parts_of_data_set(path), folder)
