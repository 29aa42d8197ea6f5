"""The site as a SCORM 1.2 package. Its one tracked item is a frame round the site."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cutline.content.navigation import NOT_FOUND
from cutline.content.pages import Page
from cutline.content.project import Project
from cutline.content.quizzes import ID_LENGTH, not_always_shown, quiz_ids
from cutline.content.releases import Release
from cutline.jobs.fingerprints import of_bytes
from cutline.jobs.scheduler import Scheduler
from cutline.outputs.build import Report, in_order, plan
from cutline.outputs.overwriting import write_output
from cutline.outputs.site import Maker, Site
from cutline.outputs.theme import Theme
from cutline.outputs.writing import made
from cutline.problems import Problem, has_errors

_LAUNCH, _SITE = "launch.html", "site/"
_FOR_A_HOST = (NOT_FOUND, ".nojekyll", "CNAME", "robots.txt", "sitemap.xml")
#: `cmi.suspend_data` holds 4,096 characters: these ids, and three more. See `js/launch.js`.
MOST_QUIZZES = (4096 - 3) // ID_LENGTH
_LONGEST_TITLE = 200  # by the schema


def write_package(project: Project, file: Path, scheduler: Scheduler, strict: bool) -> Report:
    """Nothing is written if there is an error."""
    project = replace(project, is_packaged=True)
    site, report = plan(project, scheduler)
    points = _points_by_language(project, site.pages)
    problems = [*report.problems, *map(_not_released, report.releases), *_too_many(points)]
    report = replace(report, problems=in_order(problems, strict))
    if has_errors(report.problems):
        return report
    files = {_SITE + path: maker for path, maker in site.files.items() if path not in _FOR_A_HOST}
    theme, lang = Theme(project, scheduler.cache), site.home_language
    title = re.sub(r"[\x00-\x1f]", " ", project.title(lang))[:_LONGEST_TITLE]
    files[_LAUNCH] = lambda: theme.render(
        _LAUNCH,
        title=title,
        lang=lang,
        words=project.words(lang),
        theme=theme,
        points=points,
        site=_SITE,
        pages=_page_names(site),
    )
    manifest = theme.render(
        "imsmanifest.xml",
        title=title,
        name=f"cutline-{of_bytes(title)[:12]}",
        launch=_LAUNCH,
        files=[quote(path) for path in sorted(files)],
    )
    data = _zipped({"imsmanifest.xml": manifest.encode, **files}, scheduler)
    write_output(file, data, scheduler, site.content)
    return replace(report, written=1)


def _points_by_language(project: Project, pages: Sequence[Page]) -> list[dict[str, float]]:
    """By quiz. A student works in one language, so each has a total of its own."""
    languages: dict[str, dict[str, float]] = {}
    for page in (page for page in pages if page.note.has_quizzes and page.url != NOT_FOUND):
        apart = not_always_shown(page.note)
        languages.setdefault(project.language_folder(page.source), {}).update(
            (name, 1.0 if quiz.points is None else float(quiz.points))
            for quiz, name in quiz_ids(page).items()
            if quiz not in apart
        )
    common = languages.pop("", {})
    return [common | own for own in languages.values() if own] or [common]


def _page_names(site: Site) -> dict[str, str]:
    """`cmi.core.lesson_location` holds 255 characters, which a path may not fit in."""
    return {of_bytes(page.url)[:8]: quote(page.url) for page in site.pages if page.url != NOT_FOUND}


def _not_released(release: Release) -> Problem:
    what = "its answers are" if release.is_of_answers else "it is"
    message = f"{what} not released until {release.time}, and so not in the package"
    hint = "a package never changes: upload a new one then, or give --date"
    return Problem(release.file, 0, message, hint, "warning")


def _too_many(points: Sequence[Mapping[str, float]]) -> Iterator[Problem]:
    if (count := len(set[str]().union(*points))) > MOST_QUIZZES:
        message = f"an LMS can keep the progress of {MOST_QUIZZES} quizzes, and there are {count:,}"
        yield Problem(".", 0, message, "package the course in parts")


def _zipped(files: Mapping[str, Maker], scheduler: Scheduler) -> bytes:
    """With no dates in it, so that the same course gives the same file."""
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for done, (path, maker) in enumerate(files.items()):
            scheduler.progress("files", done, len(files))
            entry = ZipInfo(path)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, made(maker), ZIP_DEFLATED)
    return buffer.getvalue()
