"""A build from start to finish."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cutline.content.barriers import barriers_in, counted
from cutline.content.files import Files, is_note
from cutline.content.gather import Content, gather_notes, gather_site
from cutline.content.gone import gone_pages
from cutline.content.project import Overrides, Project, project_around
from cutline.content.releases import Release
from cutline.content.withheld import Absent
from cutline.jobs.cache import Cache
from cutline.jobs.scheduler import Scheduler
from cutline.notes.private.edition import Edition
from cutline.outputs.site import Site
from cutline.outputs.writing import made, read_manifest, write_site
from cutline.problems import CallError, ContentError, Problem, has_errors


@dataclass(frozen=True)
class Report:
    problems: list[Problem]
    notes: int
    figures: int
    #: How many files changed; None if the site was not written.
    written: int | None = None
    withheld: Sequence[Absent] = ()
    releases: Sequence[Release] = ()  # those still to come
    #: A notice that counts what `check` lists when it is asked about accessibility.
    advice: Sequence[Problem] = ()


def build(
    project: Project,
    scheduler: Scheduler,
    out: Path,
    strict: bool = False,
    keep_going: bool = False,
    deployed: Iterable[str] = (),
) -> Report:
    """`deployed` has the paths of the last site, where that is not in `out`."""
    out = out.resolve()
    _refuse_sources(project, out)

    # Read the notes, compile their figures and resolve their links; then list the site's files.
    site, report = plan(project, scheduler, out, strict=strict)
    may_go_on = keep_going and report.notes and not site.content.may_leak
    if has_errors(report.problems) and not may_go_on:
        return report

    # A page is not rendered if what its recipe gave last time is still on disk.
    key, recipes = Cache.key("recipes", str(out)), site.recipes()
    digests = scheduler.cache.get(key) or {}
    expected = {path: digests[recipe] for path, recipe in recipes.items() if recipe in digests}
    try:
        gone = {*deployed, *read_manifest(out)} - site.files.keys()
        manifest, written = write_site(site.files, out, expected, scheduler.progress)
    except ContentError as error:
        return replace(report, problems=[*report.problems, *error.problems])
    digests = {recipe: manifest[path][0] for path, recipe in recipes.items() if path in manifest}
    scheduler.cache.put(key, digests)
    problems = in_order([*report.problems, *gone_pages(site.content, gone)])
    return replace(report, problems=problems, written=written)


def check(
    project: Project, scheduler: Scheduler, strict: bool = False, accessible: bool = False
) -> Report:
    """A build that writes nothing, and then one for each date on which something is released."""
    site, report = plan(project, scheduler)
    problems: dict[Problem, Problem] = {}
    releases, latest, since = {*report.releases}, report, ""
    while True:
        found = [*latest.problems, *(barriers_in(site.content.pages) if accessible else ())]
        # The first and the last edition have every kind of page between them.
        found += _rendering_problems(site) if not (since and latest.releases) else ()
        for problem in found:
            problems.setdefault(problem, replace(problem, message=problem.message + since))
        if not latest.releases:
            break
        release = latest.releases[0]
        edition = replace(site.content.edition, moment=release.when.timestamp())
        (site, latest), since = plan(project, scheduler, edition=edition), f" (from {release.time})"
        releases.update(latest.releases)
    report = replace(
        report, problems=in_order(problems.values(), strict), releases=sorted(releases)
    )
    return replace(report, advice=()) if accessible else report


def _rendering_problems(site: Site) -> Iterator[Problem]:
    """Only rendering shows the faults of a template."""
    for maker in site.files.values():
        try:
            if not isinstance(maker, Path):
                made(maker)
        except ContentError as error:
            yield from error.problems


def plan(
    project: Project,
    scheduler: Scheduler,
    out: Path | None = None,
    strict: bool = False,
    edition: Edition | None = None,
) -> tuple[Site, Report]:
    """The part of a build that `check` and `serve` share. No page is rendered yet."""
    scheduler.cache.begin_build()
    content = gather_site(Files(project, out), scheduler, edition)
    site = Site(content, scheduler)
    problems = in_order([*content.problems, *site.problems], strict)
    figures = sum(len(page.figures) for page in content.pages)
    advice = counted(barriers_in(content.pages))
    return site, Report(
        problems, len(content.pages), figures, None, content.withheld, content.releases, advice
    )


def gather_excerpt(
    notes: Sequence[Path], scheduler: Scheduler, overrides: Overrides, for_speaker: bool = False
) -> Content:
    """Some notes of a project, for an output of their own. Raises `ContentError` for any error."""
    project, sources = project_around(notes, overrides)
    content = gather_notes(project, sources, scheduler, project.edition(for_speaker=for_speaker))
    if has_errors(content.problems):
        raise ContentError(*in_order(content.problems))
    return content


def in_order(problems: Iterable[Problem], strict: bool = False) -> list[Problem]:
    """Sorted, each once, and with warnings as errors if `strict`."""
    return sorted(
        {
            replace(p, severity="error") if strict and p.severity == "warning" else p
            for p in problems
        }
    )


def _refuse_sources(project: Project, out: Path) -> None:
    content = project.content.resolve()
    holds_notes = (
        out != project.default_out
        and out.is_relative_to(content)
        and any(is_note(path.name) for path in out.rglob("*"))
    )
    if content.is_relative_to(out) or holds_notes or out == project.templates:
        raise CallError(f"the output folder {out} holds the sources; choose another with --out")
