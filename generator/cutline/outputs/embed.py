"""Embeds: one figure of a note, as HTML for somebody else's page."""

from pathlib import Path
from urllib.parse import quote

from cutline.content.page_text import caption_text
from cutline.content.project import Overrides
from cutline.jobs.scheduler import Scheduler
from cutline.outputs import snippets
from cutline.outputs.build import gather_excerpt, in_order
from cutline.outputs.single_file import SingleFiles
from cutline.outputs.theme import Theme
from cutline.problems import CallError, Problem, suggest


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
    ids = [request.id for request in page.note.figures]
    if not figure_id and len(ids) == 1:
        figure_id = ids[0]
    if figure_id not in ids:
        wrong = f"has no figure '{figure_id}'" if figure_id else "needs #FIGURE-ID after it"
        raise CallError(f"{note} {wrong}; {suggest(figure_id, ids, 'figures')}")
    index = ids.index(figure_id)
    request = page.note.figures[index]
    figure = page.compiled(request)
    assert figure

    theme, problems = Theme(content.project, scheduler.cache), in_order(content.problems)
    title = caption_text(page, request) or page.note.title
    if form == "inline":
        whole = SingleFiles(content, theme, scheduler).figure(page, index)
        return snippets.iframe(theme, figure, title, page=whole, pinned=pinned), problems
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
        return snippets.image(theme, title, url, picture), problems
    return snippets.iframe(theme, figure, title, url=url, pinned=pinned), problems
