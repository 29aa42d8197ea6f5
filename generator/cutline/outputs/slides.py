"""A note as a deck of slides.

This cuts it where its author did. What a screen can hold is known only in the browser, where
`js/slides/` continues a long slide on further ones.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markupsafe import Markup

from cutline.content.pages import Page
from cutline.notes.front_matter.yaml_entries import table
from cutline.notes.kinds import RAW
from cutline.notes.model import Block, Heading, Note, SlideMark, SlideType
from cutline.notes.slots import MARK, Slot
from cutline.outputs.body import HELD, PAUSE, Body
from cutline.outputs.libraries import needs_of_pages
from cutline.outputs.pdf import Paper
from cutline.outputs.single_file import MathFont, SingleFiles
from cutline.outputs.theme import Theme
from cutline.outputs.titles import numbered_title
from cutline.text import truth

_RULE = "<hr>\n"
_SLOT_OR_RULE = re.compile(f"({MARK}[^{MARK}]*{MARK}|{_RULE})")
_SHEETS: dict[Paper | None, dict[str, str]] = {
    None: {"width": "1280px", "height": "720px"},
    "a4": {"width": "297mm", "height": "210mm"},
    "letter": {"width": "11in", "height": "8.5in"},
}


@dataclass
class _Slide:
    html: list[str] = field(default_factory=list)
    is_empty: bool = True  # but for pauses and the speaker's notes


def deck(
    single: SingleFiles,
    theme: Theme,
    page: Page,
    math: MathFont | None,
    for_print: bool = False,
    paper: Paper | None = None,
) -> str:
    """It has the speaker's notes if `page` has. `for_print` gives figures as their posters."""
    prefixes = {page: ""}
    locate = single.locator(prefixes)
    body = Body(page, theme, locate, prefixes, is_single_file=True, on_slides=True)
    opening, *slides = _cut(body)
    return theme.render(
        "slides.html",
        title=page.note.title,
        heading=numbered_title(page),
        heading_id=page.note.title_id or "top",
        byline=single.byline(page),
        opening=opening,
        slides=[*slides, *filter(None, [_ending(body), body.answers()])],
        is_incremental=_is_incremental(page.note),
        for_print=for_print,
        sheet=_SHEETS[paper],
        **{
            **single.inlined(page.note.lang, needs_of_pages([page], for_print), math),
            "inline": {"styles": theme.styles("slides")},
        },
    )


def _is_incremental(note: Note) -> bool:
    """Whether the front matter has every list come item by item, as Quarto's does."""
    levels = (table(note.meta, "format", "revealjs"), note.meta)
    said = next((level["incremental"] for level in levels if "incremental" in level), "")
    return bool(truth(str(said)))


def _cut(body: Body) -> list[Markup]:
    """What follows the title on the first slide, and then each other slide."""
    note = body.page.note
    # A notebook that gives its cells slide types is cut by those alone.
    by_cell = any(mark.type != "pause" for mark in note.all(SlideMark))
    slides = [_Slide()]
    cell: SlideType = "-"
    has_title = not note.title_id
    for part, is_held in _parts(note):
        slot = note.slots.get(part.strip(MARK))
        if isinstance(slot, SlideMark) and slot.type != "pause":
            cell = slot.type
            if cell == "fragment":
                slides[-1].html.append(PAUSE)
            elif cell in ("slide", "subslide") and (has_title or not slides[-1].is_empty):
                _start(slides)
        elif isinstance(slot, Heading) and slot.is_title:
            has_title = True
        elif cell == "skip":
            continue
        elif part == _RULE and not by_cell:
            _start(slides)
        else:
            if isinstance(slot, Heading) and slot.level <= 2 and not by_cell:
                _start(slides)
            html = body.part(part)
            slides[-1].html.append(HELD.format(html) if is_held else html)
            if html.strip() and _is_seen(note.slots.get(part.strip().strip(MARK))):
                slides[-1].is_empty = False
    if len(slides) > 1 and slides[-1].is_empty:
        last = slides.pop()
        slides[-1].html += last.html
    return [Markup("".join(slide.html)) for slide in slides]


def _parts(note: Note) -> Iterator[tuple[str, bool]]:
    """Each top-level block, and whether it is a piece of an answer that has to be held back.

    A section that is an answer is one block, and has to be cut at its own headings and rules.
    """

    def pieces(html: str) -> Iterator[tuple[str, bool]]:
        slot = note.slots.get(html.strip(MARK))
        if not (isinstance(slot, Block) and _is_section(slot, note)):
            yield html, False
            return
        between = ""
        for piece in _SLOT_OR_RULE.split(slot.body.html):
            if piece == _RULE or (piece.startswith(MARK) and _may_start_slide(piece, note)):
                yield between, True
                yield from pieces(piece)
                between = ""
            else:
                between += piece
        yield between, True

    for part in note.parts:
        yield from (piece for piece in pieces(part.decode()) if piece[0])


def _may_start_slide(marker: str, note: Note) -> bool:
    match note.slots.get(marker.strip(MARK)):
        case Heading(level=level):
            return level <= 2
        case SlideMark(type=kind):
            return kind != "pause"
        case Block() as block:
            return _is_section(block, note)
    return False


def _is_section(block: Block, note: Note) -> bool:
    before, _, rest = block.body.html.partition(MARK)
    first = note.slots.get(rest.partition(MARK)[0])
    return block.kind == RAW and not before and isinstance(first, Heading)


def _ending(body: Body) -> Markup:
    """Footnotes with no list of works above them need a heading of their own."""
    ending = body.ending()
    if not ending or body.page.cited.works:
        return ending
    return Markup("<h2>{}</h2>").format(body.page.words["footnotes"]) + ending


def _start(slides: list[_Slide]) -> None:
    """The first slide has the title, so it is never empty."""
    if len(slides) == 1 or not slides[-1].is_empty:
        slides.append(_Slide())


def _is_seen(slot: Slot | None) -> bool:
    if isinstance(slot, Block):
        return not slot.is_for_speaker
    return not isinstance(slot, SlideMark)
