"""The HTML that puts a figure in somebody else's page."""

import math
import re
from html import escape

from markupsafe import Markup

from cutline.figures.compiled import Compiled
from cutline.figures.heights import figure_height, panel_rows
from cutline.outputs.theme import Theme

# The fixed height suits a column this wide; in a narrower one the frame scrolls.
_COLUMN = 620
_LARGEST = 940
_PADDING = 10
_CAPTION = 70  # two lines under a chart, with its margins
_SOURCE = 26  # the line that names the note


def iframe(
    theme: Theme,
    figure: Compiled | int,
    title: str,
    *,
    url: str = "",
    page: str = "",
    pinned: str = "",
) -> str:
    """A frame that loads `url`, or that holds the whole `page`, maybe `pinned` to light or dark.

    Of a chart, only its height is given.
    """
    if pinned:
        page = page.replace("<html", f'<html data-theme="{pinned}"', 1)
    return theme.render(
        "snippets/iframe.html",
        url=url,
        pinned=pinned,
        page=_inert(page),
        title=_inert(_short(title)),
        height=_fixed_height(figure, title),
        widest=_widest(figure) if isinstance(figure, Compiled) else None,
        script=Markup(" ".join(re.sub(r"(?m)^//.*", "", theme.scripts("host")).split())),
    )


def image(theme: Theme, title: str, url: str, picture_url: str) -> str:
    return theme.render("snippets/image.html", title=_inert(title), url=url, picture=picture_url)


def _fixed_height(figure: Compiled | int, caption: str) -> int:
    """What the figure needs where the host strips the script that would measure it."""
    own = figure + _CAPTION if isinstance(figure, int) else figure_height(figure, caption, _COLUMN)
    return math.ceil((own + 2 * _PADDING + _SOURCE) / 10) * 10


def _widest(figure: Compiled) -> int | None:
    """In a wider frame its panels would take fewer rows, and leave that height half empty."""
    rows = panel_rows(figure.panels, _COLUMN)
    wider = (w for w in range(_COLUMN, _LARGEST, 10) if panel_rows(figure.panels, w + 10) != rows)
    return next((width + 2 * _PADDING for width in wider), None)


def _short(title: str) -> str:
    return title if len(title) <= 120 else title[:119] + "…"


def _inert(text: str) -> Markup:
    """For an attribute, on one line and with no brace for a blog's template engine to act on."""
    return Markup(escape(text).replace("{", "&#123;").replace("\n", "&#10;"))
