"""The charts of a page: their HTML, their files, and which of them can be embedded."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from cutline.charts import markup
from cutline.charts.model import Poster
from cutline.content.page_text import text_of
from cutline.content.pages import Page
from cutline.jobs.fingerprints import of_content
from cutline.notes.cells.slots import Chart
from cutline.notes.kinds import FIGURE
from cutline.notes.model import Asset, Block, FigureRequest
from cutline.notes.slots import Slot
from cutline.notes.writing.markup import attribute
from cutline.problems import Problem


def poster_file(poster: Poster) -> Asset | None:
    return Asset(of_content(poster.data)[:16] + poster.suffix, poster.data) if poster.data else None


#: What can stand on a page of its own.
Embeddable = FigureRequest | Block | Chart


def chart_figures(page: Page) -> list[Block]:
    """The figures that have an id and hold a chart."""
    note = page.note
    blocks = note.all(Block) if note.all(Chart) else ()
    figures = (block for block in blocks if block.id and block.kind == FIGURE)
    return [one for one in figures if any(isinstance(s, Chart) for s in note.within(one))]


def title_of_embed(page: Page, shown: Embeddable) -> str:
    if isinstance(shown, Chart):
        return page.note.title
    caption = shown.title if isinstance(shown, Block) else shown.caption
    return text_of(page, caption.text) or page.note.title


def height_of(page: Page, shown: Embeddable) -> int:
    charts = (slot for slot in page.note.within(shown) if isinstance(slot, Chart))
    return sum(markup.height(one.spec, page.posters.get(one, Poster())) for one in charts)


def missing_offline(page: Page, slots: Iterable[Slot]) -> list[Problem]:
    """One warning for a note, which may have dozens of charts of one table."""
    charts = [slot for slot in slots if isinstance(slot, Chart) and slot.spec.remote]
    if not charts:
        return []
    first, count = charts[0], len({chart.line for chart in charts})
    message = f"a chart needs {first.spec.remote[0]} from another host, and lacks it offline"
    hint = "give the chart the data itself, or a file beside the note; for a map, store a picture"
    return [replace(page.problem(first.line, message, hint, "warning"), count=count)]


def chart_html(
    page: Page,
    chart: Chart,
    url_of: Callable[[Asset], str],
    is_offline: bool,
    pack: Callable[[str], str],
) -> str:
    """It still holds slots. `pack` gives the element that holds a specification."""

    def box(why: str) -> str:
        return f'<div class="missing-output">{attribute(page.words[why])}</div>\n'

    spec, poster, label = chart.spec, page.posters.get(chart, Poster()), chart.label.html
    if poster.fault:
        return box("chart_failed")
    stored, missing = spec.json, ""
    if spec.remote and is_offline:
        stored, missing = spec.offline, box("chart_remote")
    if not stored:
        still = f'<div class="cell-output image"><img src="{chart.still.html}" alt="{label}"></div>'
        return still if chart.still else missing
    picture = url_of(file) if (file := poster_file(poster)) else chart.still.html
    line = attribute(page.words["chart_needs_script"])
    inside = markup.stand_in(picture, label, line, is_exact=bool(file) and spec.kind == "vega")
    inside += chart.files.html + pack(stored)
    return markup.element(spec, poster, label, inside) + missing
