"""Images pasted into a text cell: Jupyter attaches them, and Colab writes `data:` URLs."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from cutline.notes.cells import media
from cutline.notes.cells.model import joined
from cutline.notes.context import Context
from cutline.notes.front_matter.yaml_entries import table
from cutline.notes.inline.scanner import Scanner
from cutline.notes.model import Asset, Link
from cutline.notes.notebooks.document import Notebook
from cutline.notes.writing.markup import attribute
from cutline.problems import CELL_LINES

_ATTACHMENT = "attachment:"
_AS_PASTED = re.compile(r"!\[([^\[\]\n]*+)\]\(((?:attachment:|data:image/)[^()\n]*+)\)(?!\{)")


def sized_image(notebook: Notebook, scanner: Scanner, at: int) -> int | None:
    """An image that still stands as the editor wrote it is given its size."""
    if not (pasted := _AS_PASTED.match(scanner.text, at)):
        return None
    file = _file(notebook, pasted[2], scanner.line(at))
    tag = file and media.image_tag(file, attribute(pasted[1]), scanner.builder)
    return scanner.add(tag, "", pasted.end()) if tag else None


def attach_others(notebook: Notebook, context: Context) -> None:
    """Those in any other spelling, such as `<img src="attachment:…">`, have become links."""
    builder = context.builder
    for key, link in builder.slots.items():
        if not (isinstance(link, Link) and link.url.startswith(_ATTACHMENT)):
            continue
        if file := _file(notebook, link.url, link.line):
            builder.slots[key] = file
        else:
            name = unquote(link.url.removeprefix(_ATTACHMENT))
            message = f"this cell has no image attached as {name}"
            builder.report(link.line, message, "paste the image into the cell again", "warning")


def _file(notebook: Notebook, url: str, line: int) -> Asset | None:
    if not url.startswith(_ATTACHMENT):
        return media.from_data_url(url)
    name, attached = url.removeprefix(_ATTACHMENT), _attached_at(line, notebook)
    forms = table(attached, unquote(name)) or table(attached, name)
    kind = next((kind for kind in media.IMAGES if kind in forms), "")
    return media.asset(kind, joined(forms[kind])) if kind else None


def _attached_at(line: int, notebook: Notebook) -> Mapping[str, object]:
    """Empty for a line of an included file."""
    number = line // CELL_LINES
    return next((c.attachments for c in notebook.cells if c.line // CELL_LINES == number), {})
