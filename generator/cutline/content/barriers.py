"""What keeps a page from a screen reader's user, and only its author can mend."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cutline.content.pages import Page
from cutline.descriptions import names_something
from cutline.notes.barriers import BareImage, BareTable, Description, RawHeading
from cutline.notes.model import FigureRequest, Heading
from cutline.problems import Message, Problem

_IMAGE = Message(
    "an image has no description",
    'say what it shows: ![A tree of depth 2](tree.png); if it only decorates, give it {alt=""}',
)
_TABLE = Message("a table has no header", "name its columns in its first row; in HTML, with <th>")
_PIXELS = Message(
    "a cell's picture has no description, and is only pixels, from which none can be made",
    "say what it shows with `#| fig-alt: …`; with --execute, a matplotlib plot describes itself",
)
_PLOT = Message(
    "a cell's plot has no description, and no title, axis name or legend to make one of",
    "say what it shows with `#| fig-alt: …`",
)
_FIGURE = Message(
    "a figure has no description, and one of its panels has no title, axis name or legend",
    "say what it shows with `alt: …` in its block, or `#| fig-alt: …` in its cell",
)
_CHECKED = (BareImage, BareTable, Description, FigureRequest, Heading, RawHeading)


def barriers_in(pages: Iterable[Page]) -> list[Problem]:
    """As warnings. The states of a widget have one place, and so count once."""
    found = (
        page.locate(replace(message, severity="warning"), line)
        for page in pages
        for line, message in _barriers(page)
    )
    return sorted(set(found))


def counted(barriers: Sequence[Problem]) -> list[Problem]:
    """One notice in their place."""
    if not barriers:
        return []
    what = f"{len(barriers):,} things, of which this is the first, are"
    message = f"{what if barriers[1:] else 'one thing here is'} hard to read with a screen reader"
    hint = "`cutline check --accessible` says how to mend each"
    return [replace(barriers[0], message=message, hint=hint, severity="notice")]


def _barriers(page: Page) -> Iterator[tuple[int, Message]]:
    level = 1  # of the page's title
    for slot in page.note.slots.values():
        if not isinstance(slot, _CHECKED):
            continue
        if isinstance(slot, Heading | RawHeading):
            if isinstance(slot, Heading) and slot.is_title:
                continue
            if slot.level > level + 1:
                message = f"a heading of level {slot.level} follows one of level {level}"
                yield slot.line, Message(message, f"start it with {'#' * (level + 1)}")
            level = slot.level
        elif isinstance(slot, Description):
            if not names_something(slot.plots):
                yield slot.line, _PIXELS if slot.word == "plot" and not slot.plots else _PLOT
        elif isinstance(slot, FigureRequest):
            figure = None if slot.alt or slot.states else page.compiled(slot)
            if figure and not all(panel.is_named for panel in figure.panels):
                yield slot.line, _FIGURE
        else:
            yield slot.line, _IMAGE if isinstance(slot, BareImage) else _TABLE
