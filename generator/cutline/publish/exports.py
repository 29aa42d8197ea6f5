"""Single notes and figures, taken out of their project: handouts and embeds."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from cutline.problems import CallError, ContentError, Problem, has_errors, suggest
from cutline.project import project_around
from cutline.publish import snippets
from cutline.publish.build import in_order
from cutline.publish.content import Content, gather_notes
from cutline.publish.output import write_file
from cutline.publish.single_file import SingleFiles, math_font, offline_problems
from cutline.publish.theme import Theme
from cutline.publish.workshop import Workshop


def write_handout(
    notes: Sequence[Path], file: Path, workshop: Workshop, base_url: str | None, title: str
) -> list[Problem]:
    content = _gather(notes, workshop, base_url)
    math = math_font(content.pages, workshop)
    single = SingleFiles(content, Theme(content.project, workshop.cache), workshop)
    write_file(
        file, single.handout(content.pages, math and math[1], title).encode(errors="replace")
    )
    missing = offline_problems(content.pages, content.project.settings.base_url)
    return in_order([*content.problems, *missing])


def embed_snippet(
    note: Path, figure_id: str, form: str, workshop: Workshop, base_url: str | None
) -> tuple[str, list[Problem]]:
    content = _gather([note], workshop, base_url)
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

    theme, problems = Theme(content.project, workshop.cache), in_order(content.problems)
    title = request.caption_text or page.note.title
    if form == "inline":
        whole = SingleFiles(content, theme, workshop).figure(page, index)
        return snippets.iframe(theme, figure, title, page=whole), problems
    if not base_url:
        raise CallError(
            f"--as {form} links to the published site: give --base-url, or set base_url in "
            "site.toml. With no site, use --as inline"
        )
    if page.note.draft:
        message, hint = "a draft is not published", "take out `draft`, or use --as inline"
        problems.append(Problem(page.file, 1, message, hint, "warning"))
    url, picture = (base_url + quote(page.embed_url(request, end)) for end in (".html", ".svg"))
    if form == "image":
        return snippets.image(theme, title, url, picture), problems
    return snippets.iframe(theme, figure, title, url=url), problems


def _gather(notes: Sequence[Path], workshop: Workshop, base_url: str | None) -> Content:
    content = gather_notes(*project_around(notes, base_url), workshop)
    if has_errors(content.problems):
        raise ContentError(*in_order(content.problems))
    return content
