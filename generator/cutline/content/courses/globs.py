"""The patterns of other tools. One that cannot be read is an error, as it may guard a file."""

import fnmatch
import re
from collections.abc import Callable, Iterable

from cutline.content.courses.folder import Value, as_source
from cutline.problems import ContentError, Problem

Matcher = Callable[[str], bool]

_SPHINX_PART = re.compile(r"\*\*+|\[[^\]/]+\]|.", re.DOTALL)
_SPHINX_SIGNS = {"**": ".*", "*": "[^/]*", "?": "[^/]"}


def with_folders(pattern: str) -> list[str]:
    """A pattern, and all that is in the folders which it matches."""
    path = as_source(pattern)
    return ["**"] if path == "." else [path, f"{path}/**"]


def shell_globs(patterns: Iterable[Value], meaning: Callable[[str], list[str]]) -> Matcher:
    """Quarto's and mystmd's. `meaning` gives the whole paths that one of them stands for."""
    tests: list[Matcher] = []
    for pattern in patterns:
        if pattern.text:
            tests.append(_shell_glob(pattern, meaning(pattern.text)))
    return lambda source: any(test(source) for test in tests)


def _shell_glob(pattern: Value, paths: list[str]) -> Matcher:
    from wcmatch import glob

    flags = glob.GLOBSTAR | glob.BRACE | glob.EXTGLOB | glob.FORCEUNIX
    try:
        compiled = glob.compile(paths, flags=flags)
    except Exception as error:  # its own type of error is private
        raise _unreadable(pattern, error) from None
    names = {path.removeprefix("**/") for path in paths}  # brackets may be part of a name
    return lambda source: source in names or compiled.match(source)


def sphinx_globs(patterns: Iterable[Value]) -> Matcher:
    """`**` crosses folders wherever it stands. At the start, `**/` may also be no folder."""

    def translated(part: re.Match[str]) -> str:
        return _SPHINX_SIGNS.get(part[0][:2]) or fnmatch.translate(part[0])[:-2]

    paths = [as_source(pattern.text) for pattern in patterns if pattern.text]
    paths += [path.removeprefix("**/") for path in paths]
    tests = [re.compile(_SPHINX_PART.sub(translated, path)) for path in dict.fromkeys(paths)]
    return lambda source: any(test.fullmatch(source) for test in tests)


def gitignore_globs(lines: Value, before: Iterable[str] = ()) -> Matcher:
    from pathspec import GitIgnoreSpec

    try:
        spec = GitIgnoreSpec.from_lines([*before, *"\n".join(lines.texts()).splitlines()])
    except (ValueError, re.error) as error:
        raise _unreadable(lines, error) from None
    return spec.match_file


def _unreadable(pattern: Value, error: Exception) -> ContentError:
    place = pattern.file.place("\n".join(pattern.texts()).partition("\n")[0])
    message = f"a pattern here cannot be read: {error}"
    return ContentError(Problem(*place, message, "mend it, or name the files in full"))
