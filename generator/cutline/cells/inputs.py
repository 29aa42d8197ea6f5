"""The files that a note's result depends on, from those that its kernel was seen to use."""

import ast
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from cutline.cells.model import NoteJob
from cutline.jobs.fingerprints import of_path
from cutline.jobs.mentions import files_named, texts_in_code
from cutline.jobs.tracking import is_authors

_MAGIC = re.compile(r"^([ \t]*)(?:\w+ *= *)?[%!](.*)", re.MULTILINE)
#: Fonts, time zones and libraries' own settings and caches are no more an input than they are.
_SYSTEMS = ("/dev", "/etc", "/run", "/usr", "/Library", "/System", "C:/Windows")
_HOMES = (".", "AppData", "Library")


def inputs_of(job: NoteJob, seen: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """`seen` is from `inside/watch.py`. Digests are taken after the run, which may write files."""
    modules = [Path(module) for module in seen["modules"]]
    sources = [cell.source for cell in job.cells]
    sources += (module.read_text("utf-8", "replace") for module in modules if module.is_file())
    texts = [text for source in sources for text in _texts(source)]
    above = [folder for folder in job.file.parents if folder.is_relative_to(job.root)]
    named = {*files_named(texts, [job.file.parent, *above, *(module.parent for module in modules)])}
    named -= {job.file, *map(Path, seen["written"])}
    read = {path for path in map(Path, seen["read"]) if path in named or _matters(path, job.root)}
    # A package folder's listing has the version of everything in it.
    paths = {*read, *named, *modules, *map(Path, seen["packages"])}
    digests = {str(path): of_path(path) for path in sorted(paths)}
    # What changed under the running cells has no digest that is true of their result.
    return digests | {path: "changed" for path in seen["changed"] if path in digests}


def _texts(source: str) -> Iterator[str]:
    """Its strings, and the words of its magics and shell commands."""
    for magic in _MAGIC.finditer(source):
        yield from (word.strip("'\"") for word in magic[2].split())
    with suppress(SyntaxError, ValueError):
        yield from texts_in_code(ast.parse(_MAGIC.sub(r"\1pass", source)))


def _matters(path: Path, root: Path) -> bool:
    if not is_authors(str(path)):
        return False
    if path.is_relative_to(root):
        return True
    if path.is_relative_to(tempfile.gettempdir()) and not path.is_file():
        return False
    if path.is_relative_to(Path.home()):
        return not str(path.relative_to(Path.home())).startswith(_HOMES)
    return not any(map(path.is_relative_to, _SYSTEMS))
