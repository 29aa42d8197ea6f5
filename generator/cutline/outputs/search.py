"""The search index: all of the text, for `search.js` to look for substrings in."""

import json
from collections.abc import Sequence
from urllib.parse import quote

from cutline.content.page_text import sections
from cutline.content.pages import Page


def index_script(pages: Sequence[Page]) -> bytes:
    """A classic script, because `fetch` and modules do not work from `file://`."""
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    rows = (
        encode([quote(page.url), page.note.title, page.note.lang, sections(page)]).encode()
        for page in pages
    )
    return b"window.cutlineIndex=[\n" + b",\n".join(rows) + b"\n];\n"
