"""What a Unix shell does to the names of files, and the shells of Windows leave undone.

click would do it to every argument, and so also to a title or to the pattern of `--pages`.
"""

import glob
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click


class HomePath(click.Path):
    """A path that may start at `~`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        is_at_home = Path(value).parts[:1] == ("~",)
        return super().convert(Path(value).expanduser() if is_at_home else value, param, ctx)


def matching(patterns: Iterable[Path]) -> list[Path]:
    """A file's own name stands for itself, and so does a pattern that matches nothing."""
    paths: list[Path] = []
    for pattern in patterns:
        found = [] if os.path.lexists(pattern) else glob.glob(str(pattern), recursive=True)  # noqa: PTH207
        paths += sorted(map(Path, found)) or [pattern]
    return paths
