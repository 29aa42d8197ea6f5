"""A note as one offline file of slides.

This cuts it where its author did. What a screen can hold is known only in the browser, where
`js/slides/` continues a long slide on further ones.
"""

from dataclasses import dataclass, field
from pathlib import Path

from markupsafe import Markup

from cutline.content.pages import Page
from cutline.content.project import Overrides
from cutline.jobs.scheduler import Scheduler
from cutline.notes.model import Block, Comment, Heading, SlideMark, SlideType
from cutline.notes.slots import MARK, Slot
from cutline.outputs.body import PAUSE, Body
from cutline.outputs.build import gather_excerpt, in_order
from cutline.outputs.pdf import find_browser, is_pdf, write_pdf
from cutline.outputs.single_file import MathFont, SingleFiles, math_font, offline_problems
from cutline.outputs.theme import Theme
from cutline.outputs.titles import numbered_title
from cutline.outputs.writing import write_file
from cutline.problems import Problem

_RULE = "<hr>\n"


@dataclass
class _Slide:
    html: list[str] = field(default_factory=list)
    is_empty: bool = True  # but for pauses, comments and the speaker's notes


def write_slides(
    note: Path, file: Path, scheduler: Scheduler, overrides: Overrides
) -> list[Problem]:
    """As a PDF if the file's name says so, else as HTML with the speaker's notes."""
    for_print = is_pdf(file)
    if for_print:
        find_browser(file)  # before any figure is waited for
    content = gather_excerpt([note], scheduler, overrides, for_speaker=not for_print)
    theme = Theme(content.project, scheduler.cache)
    single, math = SingleFiles(content, theme, scheduler), math_font(content.pages, scheduler)
    html = deck(single, theme, content.pages[0], math, not for_print, for_print)
    if for_print:
        write_pdf(html, file)
    else:
        write_file(file, html.encode(errors="replace"))
    missing = offline_problems(content.pages, content.project.settings.base_url)
    return in_order([*content.problems, *theme.problems(), *missing])


def deck(
    single: SingleFiles,
    theme: Theme,
    page: Page,
    math: MathFont | None,
    speaker_notes: bool,
    for_print: bool = False,
) -> str:
    """`for_print` gives figures as their posters."""
    prefixes = {page: ""}
    locate = single.locator(prefixes)
    body = Body(page, theme, locate, prefixes, dead_links_as_text=True, on_slides=True)
    opening, *slides = _cut(body, speaker_notes)
    return theme.render(
        "slides.html",
        title=page.note.title,
        heading=numbered_title(page),
        heading_id=page.note.title_id or "top",
        opening=opening,
        slides=[*slides, *filter(None, [_ending(body), body.answers()])],
        for_print=for_print,
        **{
            **single.inlined(page.note.lang, [] if for_print else page.figures, math),
            "inline": {"styles": theme.styles("slides")},
        },
    )


def _cut(body: Body, speaker_notes: bool) -> list[Markup]:
    """What follows the title on the first slide, and then each other slide."""
    note = body.page.note
    # A notebook that gives its cells slide types is cut by those alone.
    by_cell = any(mark.type != "pause" for mark in note.all(SlideMark))
    slides = [_Slide()]
    cell: SlideType = "-"
    has_title = not note.title_id
    for part in map(bytes.decode, note.parts):
        slot = note.slots.get(part.strip(MARK))
        if isinstance(slot, SlideMark) and slot.type != "pause":
            cell = slot.type
            if cell == "fragment":
                slides[-1].html.append(PAUSE)
            elif cell in ("slide", "subslide") and (has_title or not slides[-1].is_empty):
                _start(slides)
        elif isinstance(slot, Heading) and slot.is_title:
            has_title = True
        elif cell == "skip" or (not speaker_notes and _is_for_speaker(slot)):
            continue
        elif part == _RULE and not by_cell:
            _start(slides)
        else:
            if isinstance(slot, Heading) and slot.level <= 2 and not by_cell:
                _start(slides)
            slides[-1].html.append(html := body.part(part))
            if html.strip() and _is_seen(note.slots.get(part.strip().strip(MARK))):
                slides[-1].is_empty = False
    if len(slides) > 1 and slides[-1].is_empty:
        last = slides.pop()
        slides[-1].html += last.html
    return [Markup("".join(slide.html)) for slide in slides]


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
    return not (isinstance(slot, Comment | SlideMark) or _is_for_speaker(slot))


def _is_for_speaker(slot: Slot | None) -> bool:
    return isinstance(slot, Block) and slot.is_for_speaker
