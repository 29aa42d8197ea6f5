"""The search index: all of the text, for `search.js` to look for substrings in."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from urllib.parse import quote

from cutline.content.page_text import sections
from cutline.content.pages import Page
from cutline.jobs.cache import Cache

# Rows are cached this many together: an edit then redoes few, and reads few files for the rest.
_BATCH = 16
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def index_script(digests: Mapping[Page, str], cache: Cache) -> bytes:
    """A classic script, because `fetch` and modules do not work from `file://`.

    A page's digest changes whenever its text would.
    """
    pages = list(digests)
    batches = (pages[start : start + _BATCH] for start in range(0, len(pages), _BATCH))
    rows = [
        cache.remember(Cache.key("search", *(digests[p] for p in batch)), partial(_rows, batch))
        for batch in batches
    ]
    return b"".join([b"window.cutlineIndex=[\n", *rows, b"];\n"])


def _rows(pages: Sequence[Page]) -> bytes:
    rows = ([quote(page.url), page.note.title, page.note.lang, sections(page)] for page in pages)
    return "".join(f"{_encode(row)},\n" for row in rows).encode(errors="replace")
