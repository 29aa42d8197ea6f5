"""Files that are about to be published, and that their author would not want to be as they are."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from cutline.content.files import Files
from cutline.problems import Problem
from cutline.text import LFS_POINTER, LFS_POINTER_FAULT, LFS_POINTER_HINT

_NOT_FOR_WINDOWS = re.compile(
    r"(?:^|/)(?:(?:con|prn|aux|nul|conin\$|conout\$|com[1-9¹²³]|lpt[1-9¹²³]) *(?:\.[^/]*)?"
    r'|[^/]*[<>:"|?*\\\x00-\x1f][^/]*|[^/]*[. ])(?=/|$)',
    re.IGNORECASE,
)


def site_hazards(owners: Mapping[str, str], out: Path) -> Iterator[Problem]:
    """`owners` has, for each path in the site, the author's file behind it, or ""."""
    yield from _twins(owners, out)
    unfit: dict[tuple[str, str], str] = {}
    for path, owner in owners.items():
        if owner and (name := _NOT_FOR_WINDOWS.search(path)):
            unfit.setdefault((owner, name[0].lstrip("/").partition(".")[0]), path[: name.end()])
    for (owner, _), path in unfit.items():
        message = f"Windows allows no file named {path}, so it could not check out the site"
        yield Problem(owner, 0, message, "choose another file name or id", "warning")


def _twins(owners: Mapping[str, str], out: Path) -> Iterator[Problem]:
    """Paths that differ only in their capitals."""
    first: dict[str, str] = {}
    for path in owners:
        if (twin := first.setdefault(path.casefold(), path)) == path:
            continue
        file = owners[path] or owners[twin]
        message = f"the site would have both {path} and {twin}, which"
        if _ignores_capitals(out):
            yield Problem(file, 0, f"{message} this disk takes for one file", "rename one")
        else:
            message += " Windows and macOS take for one file"
            yield Problem(file, 0, message, "rename one", "warning")


def _ignores_capitals(folder: Path) -> bool:
    """By a name in the nearest folder that has one. If none does, it may."""
    for parent in (folder, *folder.parents):
        with suppress(OSError):
            names = {path.name for path in parent.iterdir()}
            for name in names:
                if name.isascii() and name.swapcase() != name:
                    return name.swapcase() not in names and (parent / name.swapcase()).exists()
    return True


def lfs_pointers(files: Files, sources: Iterable[str]) -> Iterator[Problem]:
    """For those of `sources` that a checkout without Git LFS has left as a few lines of text."""
    for source in sources:
        if (path := files.find(source)) and _starts_with(path, LFS_POINTER):
            file = files.project.file(source)
            yield Problem(file, 0, LFS_POINTER_FAULT, LFS_POINTER_HINT, "warning")


def _starts_with(path: Path, start: bytes) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(start)) == start
    except OSError:  # whoever copies it says why
        return False
