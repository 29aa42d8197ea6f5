"""How to lay out, build and serve the same notes with cutline and with each peer."""

import os
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import corpus

PEERS = Path(__file__).parent / "peers"


@dataclass(frozen=True)
class Tool:
    name: str
    config: str  # its folder in peers/
    notes: str
    output: str
    build: str
    serve: str = ""  # with {port}
    page: str = "note-0007/"  # the URL of the note that is edited
    write_note: Callable[[int, int], str] = corpus.note

    def lay_out(self, folder: Path, count: int) -> Path:
        """Write the project, and return the note to edit."""
        if self.config:
            shutil.copytree(PEERS / self.config, folder)
        (folder / self.notes).mkdir(parents=True, exist_ok=True)
        for index in range(count):
            text = self.write_note(index, count)
            (folder / self.notes / corpus.filename(index)).write_bytes(text.encode())
        return folder / self.notes / corpus.filename(7)

    def forget(self, folder: Path) -> None:
        """Remove the output and every cache."""
        for name in (self.output, ".cache", "resources"):
            shutil.rmtree(folder / name, ignore_errors=True)


CUTLINE = Tool(
    "cutline",
    "",
    "content",
    "site",
    "cutline build",
    "cutline serve --port {port}",
    "note-0007.html",
)
TOOLS = (
    CUTLINE,
    replace(
        CUTLINE,
        name="cutline, with chapter numbers and references",
        config="textbook",
        write_note=corpus.textbook_note,
    ),
    Tool(
        "Hugo, math at build time",
        "hugo-math",
        "content",
        "public",
        "hugo",
        "hugo server --port {port}",
    ),
    Tool("Hugo, no math", "hugo", "content", "public", "hugo"),
    Tool(
        "Zensical", "mkdocs", "docs", "site", "zensical build", "zensical serve -a 127.0.0.1:{port}"
    ),
    Tool("MkDocs Material", "mkdocs", "docs", "site", "mkdocs build"),
)


def command(line: str) -> list[str]:
    program, *arguments = line.split()
    folders = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    if (path := shutil.which(program, path=folders)) is None:
        sys.exit(f"{program} is not installed: run this with `uv run --group bench`")
    return [path, *arguments]


def environment(folder: Path) -> dict[str, str]:
    """Caches go in the project, where `forget` finds them. Python keeps its bytecode, as usual."""
    cache = str(folder / ".cache")
    kept = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    return {**kept, "CUTLINE_CACHE_DIR": cache, "HUGO_CACHEDIR": cache}
