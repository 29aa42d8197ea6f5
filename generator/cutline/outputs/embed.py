"""Embeds: one figure of a note, as HTML for somebody else's page."""

from pathlib import Path
from urllib.parse import quote

from cutline.content.pages import Page
from cutline.content.project import Overrides
from cutline.jobs.scheduler import Scheduler
from cutline.notes.cells.slots import Chart
from cutline.notes.model import Block, FigureRequest
from cutline.outputs import charts, snippets
from cutline.outputs.build import gather_excerpt, in_order
from cutline.outputs.single_file import SingleFiles
from cutline.outputs.spoken import alt_text
from cutline.outputs.theme import Theme
from cutline.problems import CallError, Problem, suggest


def _embeddable(page: Page) -> dict[str, charts.Embeddable]:
    """By id. A chart with none is `chart-1`, `chart-2` and so on."""
    named: list[FigureRequest | Block] = [*page.note.figures, *charts.chart_figures(page)]
    taken = {slot for figure in named for slot in page.note.within(figure)}
    others = enumerate((chart for chart in page.note.all(Chart) if chart not in taken), start=1)
    return {f"chart-{n}": chart for n, chart in others} | {figure.id: figure for figure in named}


def embed_snippet(
    note: Path,
    figure_id: str,
    form: str,
    scheduler: Scheduler,
    overrides: Overrides,
    pinned: str = "",
) -> tuple[str, list[Problem]]:
    """`pinned`, "light" or "dark", pins the colours, which else follow the reader's system."""
    content = gather_excerpt([note], scheduler, overrides)
    page, base_url = content.pages[0], content.project.settings.base_url
    offered = _embeddable(page)
    ids = [*offered]
    if not figure_id and len(ids) == 1:
        figure_id = ids[0]
    if figure_id not in ids:
        wrong = f"has no figure '{figure_id}'" if figure_id else "needs #FIGURE-ID after it"
        raise CallError(f"{note} {wrong}; {suggest(figure_id, ids, 'figures')}")
    request = offered[figure_id]
    figure = page.compiled(request) if isinstance(request, FigureRequest) else None
    size = figure or charts.height_of(page, request)

    theme, problems = Theme(content.project, scheduler.cache), in_order(content.problems)
    title = charts.title_of_embed(page, request)
    if form == "inline":
        whole = SingleFiles(content, theme, scheduler).figure(page, request)
        problems += charts.missing_offline(page, page.note.within(request))
        return snippets.iframe(theme, size, title, page=whole, pinned=pinned), problems
    if isinstance(request, Chart):
        raise CallError(f"give the cell of {figure_id} a `#| label: fig-…`, or use --as inline")
    if form == "image" and not figure:
        raise CallError("the site has no image of a chart; use --as iframe or --as inline")
    if not base_url:
        raise CallError(
            f"--as {form} links to the published site: give --base-url, or set base_url in "
            "site.toml. With no site, use --as inline"
        )
    if page.note.draft:
        message, hint = "a draft is not published", "take out `draft`, or use --as inline"
        problems.append(Problem(page.file, 1, message, hint, "warning"))
    url, picture = (base_url + quote(page.embed_url(request, end)) for end in (".html", ".svg"))
    url += f"?theme={pinned}" if pinned else ""
    if form == "image":
        if pinned == "dark":
            message = "the image is light in any theme; the figure that it links to is dark"
            problems.append(Problem(page.file, request.line, message, severity="notice"))
        alt = alt_text(page, request) if isinstance(request, FigureRequest) else ""
        return snippets.image(theme, alt or title, url, picture), problems
    return snippets.iframe(theme, size, title, url=url, pinned=pinned), problems
