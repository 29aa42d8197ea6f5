"""The HTML that puts a figure in somebody else's page."""

import math
import re
from html import escape

from markupsafe import Markup

from cutline.figures.compiled import Compiled
from cutline.outputs.theme import Theme

# The fixed height suits a column this wide; in a narrower one the frame scrolls.
_COLUMN = 620
_GAP = 12


def iframe(
    theme: Theme, figure: Compiled, title: str, *, url: str = "", page: str = "", pinned: str = ""
) -> str:
    """A frame that loads `url`, or that holds the whole `page`, maybe `pinned` to light or dark."""
    if pinned:
        page = page.replace("<html", f'<html data-theme="{pinned}"', 1)
    return theme.render(
        "snippets/iframe.html",
        url=url,
        pinned=pinned,
        page=_inert(page),
        title=_inert(_short(title)),
        height=fixed_height(figure, title),
        script=Markup(" ".join(re.sub(r"(?m)^//.*", "", theme.scripts("host")).split())),
    )


def image(theme: Theme, title: str, url: str, picture_url: str) -> str:
    return theme.render("snippets/image.html", title=_inert(title), url=url, picture=picture_url)


def fixed_height(figure: Compiled, caption: str) -> int:
    """What the figure needs where the host strips the script that would measure it."""
    rows: list[int] = []
    room = 0
    for panel in figure.panels:
        if panel.width > room:
            rows.append(0)
            room = _COLUMN
        room -= panel.width + _GAP
        rows[-1] = max(rows[-1], panel.height)
    tables = [26 * (len(table.cells) + 1) + _GAP for table in figure.tables]
    listed = sum(readout.listed for readout in figure.readouts.values())
    height = (
        sum(rows)
        + _GAP * len(rows)
        + 24 * math.ceil(len(figure.key) / 3)
        + 42 * len(figure.controls)
        + sum(tables)
        + 50 * math.ceil(listed / 4)
        + 24 * math.ceil(len(caption.encode()) / 80)
        + 70  # padding, and the line that names the source
    )
    return math.ceil(height / 10) * 10


def _short(title: str) -> str:
    return title if len(title) <= 120 else title[:119] + "…"


def _inert(text: str) -> Markup:
    """For an attribute, on one line and with no brace for a blog's template engine to act on."""
    return Markup(escape(text).replace("{", "&#123;").replace("\n", "&#10;"))
