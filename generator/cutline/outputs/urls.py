"""How a link's target is written, which is all that one output differs in from another."""

import re
from collections.abc import Callable
from urllib.parse import quote

from markupsafe import Markup

from cutline.content.pages import Target

#: The URL of a target, and whether the browser loads it with the page.
Locator = Callable[[Target, bool], str]

#: What a locator returns for a link that has nowhere to lead; the link's text stays.
NOWHERE = "\1nowhere\1"


_DEAD_LINK = re.compile(rf'<a(?: [^<>]*)? href="{NOWHERE}"[^<>]*>(.*?)</a>', re.DOTALL)


def anchor(fragment: str) -> str:
    return "#" + quote(fragment, safe=":/=&,") if fragment else ""


def with_query(url: str, query: str) -> str:
    """A place in the same document, or a file inside it, takes no query."""
    if not query or url.startswith(("#", "data:", NOWHERE)):
        return url
    path, mark, fragment = url.partition("#")
    return f"{path}?{query}{mark}{fragment}"


def without_dead_ends(html: str) -> Markup:
    if NOWHERE in html:
        html = _DEAD_LINK.sub(r"\1", html).replace(NOWHERE, "#")
    return Markup(html)
