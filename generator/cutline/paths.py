"""Where cutline's own files are, and file names as they appear in messages and in URLs."""

import os
import unicodedata
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

PACKAGE = Path(__file__).parent
# A wheel carries the templates inside the package; a checkout keeps them at its top.
TEMPLATES = PACKAGE / "templates"
if not TEMPLATES.is_dir():
    TEMPLATES = PACKAGE.parents[1] / "templates"


def shown(path: Path, root: Path) -> str:
    """`path` from `root` if it is inside, with forward slashes on every system."""
    path = Path(os.path.normpath(path))
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def is_clutter(name: str) -> bool:
    """Hidden files, editors' leavings and tools' folders, none of which are content."""
    return (
        name.startswith((".", "~$"))
        or name.endswith(("~", ".swp", ".pyc", ".tmp", ".bak"))
        or (name.startswith("#") and name.endswith("#"))
        or name in ("__pycache__", "node_modules", "Thumbs.db", "desktop.ini")
    )


def from_disk(name: str) -> str:
    """A file's name as text, whether or not the locale is UTF-8, composed as links spell it."""
    if name.isascii():
        return name
    return unicodedata.normalize(
        "NFC", name.encode(errors="surrogateescape").decode(errors="replace")
    )


def to_disk(name: str) -> str:
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        return os.fsdecode(name.encode())
    return name


def relative_url(target: str, page: str) -> str:
    """The URL of `target` as `page` must write it. Both are paths from the site's root."""
    return _url_from(page.rpartition("/")[0], target)


@lru_cache(maxsize=4096)
def _url_from(folder: str, target: str) -> str:
    up, down = folder.split("/") if folder else [], target.split("/")
    while up and len(down) > 1 and up[0] == down[0]:
        del up[0], down[0]
    return "../" * len(up) + quote("/".join(down))
