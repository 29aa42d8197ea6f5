"""BokehJS from the installed bokeh package, found without importing it."""

import base64
import zlib
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from cutline.figures.compiled import Compiled
from cutline.jobs.cache import Cache


def needed(figures: Iterable[object]) -> list[str]:
    compiled = (figure for figure in figures if isinstance(figure, Compiled))
    return sorted({name for figure in compiled for name in figure.bundles})


def path(bundle: str) -> Path:
    spec = find_spec("bokeh")
    assert spec and spec.origin
    return Path(spec.origin).parent / "server" / "static" / "js" / f"{bundle}.min.js"


def compressed(bundle: str, cache: Cache) -> str:
    """As a single-file page carries it: deflated, in base64."""
    return cache.remember(
        Cache.key("bundle", bundle),
        lambda: base64.b64encode(zlib.compress(path(bundle).read_bytes(), 9)).decode(),
    )
