"""A chart as plain data."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, NamedTuple

Kind = Literal["plotly", "vega", "bokeh"]

#: The package that carries each library's JavaScript.
PACKAGES: dict[Kind, str] = {"plotly": "plotly", "vega": "vl_convert", "bokeh": "bokeh"}
INSTALL = "pip install plotly vl-convert-python, which are cutline's `charts` extra"
#: Takes the place of a map's tile or an image where nothing may be fetched.
BLANK = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAAAAACH5BAEAAAAALAAAAAABAAEAAAIBRAA7"

_REMOTE = re.compile(r"\s*(?:[a-z][a-z0-9+.-]*:)?//", re.IGNORECASE)


@dataclass(frozen=True)
class Spec:
    kind: Kind
    json: str = field(repr=False)
    libraries: tuple[str, ...]  # in loading order
    width: int  # 0 if it takes the column's
    height: int
    #: It can be laid out again for a narrow screen. Else it is scaled, or scrolls.
    refits: bool = True
    #: What it would fetch from other hosts, and the chart without that: "" if little is left.
    remote: tuple[str, ...] = ()
    offline: str = field(default="", repr=False)
    #: The URLs of its data files, from the note.
    files: tuple[str, ...] = ()
    inputs: int = 0  # Vega's own sliders and menus, which stand below it
    follows_theme: bool = False  # else it keeps a page of its own


class Poster(NamedTuple):
    """What the build can tell of a chart with no browser. Any part may be missing."""

    data: bytes = b""
    suffix: str = ""
    width: int = 0
    height: int = 0
    fault: str = ""  # why the library refuses it
    is_estimate: bool = False  # its size, since its data is loaded later
    has_text: bool = True  # which must stay large enough to read


class Unsupported(Exception):
    """The output is sound, but needs more than the library itself."""


def package_folder(kind: Kind) -> Path | None:
    """Found without importing it. None if it is not installed."""
    found = find_spec(PACKAGES[kind])
    return Path(found.origin).parent if found and found.origin else None


def is_remote(url: object) -> bool:
    return isinstance(url, str) and bool(_REMOTE.match(url))


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def pixels(value: object, default: int) -> int:
    is_size = isinstance(value, int | float) and 10 <= value <= 20_000
    return round(value) if is_size else default  # type: ignore[call-overload]


def mappings_in(value: object, skipped: tuple[str, ...] = ()) -> Iterator[dict[str, Any]]:
    """Each comes before those inside it, and may be changed meanwhile."""
    if isinstance(value, dict):
        yield value
        value = [item for key, item in value.items() if key not in skipped]
    for item in value if isinstance(value, list) else ():
        if isinstance(item, dict | list):
            yield from mappings_in(item, skipped)
