"""Taking what tells of the author's machine out of a kernel's messages."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any

from cutline.figures.failures import without_home, without_machine_paths
from cutline.text import with_leaves

#: matplotlib says this once on each machine, and only if the machine is slow.
_FONT_CACHE = re.compile(r"^.*Matplotlib is building the font cache.*\n?", re.MULTILINE)


def without_machine(messages: list[dict[str, Any]], root: Path) -> Iterator[dict[str, Any]]:
    """Warnings and tracebacks lose all absolute paths. Other outputs lose the home folder."""
    # A widget may be made between two pieces of a stream, and making it displays nothing.
    widgets_first = sorted(messages, key=lambda message: message["msg_type"] != "comm_open")
    for message in _with_streams_joined(_without_font_cache(widgets_first)):
        kind, content = message["msg_type"], message["content"]
        if kind == "error" or (kind == "stream" and content["name"] == "stderr"):
            content = _each_text(content, partial(without_machine_paths, root=root))
        if _may_name_home(repr(content)):  # a sweep has too many texts to look into each
            content = _each_text(content, without_home)
        yield {**message, "content": content}


def _may_name_home(text: str) -> bool:
    return any(name in text for name in _words_of_home())


@cache
def _words_of_home() -> set[str]:
    """Of its last folder, a part that is the same in every spelling."""
    return {
        re.split(r"[^A-Za-z0-9]", home.name)[0] for home in (Path.home(), Path.home().resolve())
    }


def _without_font_cache(messages: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for message in messages:
        if message["msg_type"] != "stream":
            yield message
        elif text := _FONT_CACHE.sub("", message["content"]["text"]):
            yield {**message, "content": {**message["content"], "text": text}}


def _with_streams_joined(messages: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """A stream may be cut into messages in the middle of a path."""
    for stream, group in groupby(
        messages, lambda message: message["msg_type"] == "stream" and message["content"]["name"]
    ):
        pieces = list(group)
        if stream:
            text = "".join(piece["content"]["text"] for piece in pieces)
            pieces = [{**pieces[0], "content": {"name": stream, "text": text}}]
        yield from pieces


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    return with_leaves(value, lambda leaf: change(leaf) if isinstance(leaf, str) else leaf, True)
