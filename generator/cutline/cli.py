"""The commands. Each parses its arguments, hands the work on, and prints the result.

Each imports its own machinery, so that none waits for another's.
"""

import gc
import io
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cutline import __version__, gallery
from cutline.commands import options, shell, terminal
from cutline.commands.options import FILE, FOLDER, checked_note
from cutline.content.files import can_be_page
from cutline.content.project import Overrides, open_project
from cutline.content.settings import Settings
from cutline.jobs.scheduler import Scheduler, open_scheduler
from cutline.paths import shown
from cutline.problems import CallError, ContentError, Problem, has_errors

if TYPE_CHECKING:
    from cutline.outputs.build import Report
    from cutline.outputs.pdf import Paper


class _Commands(click.Group):
    def main(self, *arguments: Any, **given: Any) -> Any:
        return super().main(*arguments, windows_expand_args=False, **given)  # see `shell.py`

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # whatever the locale, Chinese must not crash
                stream.reconfigure(encoding="utf-8", errors="replace")
        try:
            return super().invoke(ctx)
        except CallError as error:
            raise click.UsageError(str(error)) from None
        except ContentError as error:
            _finish(error.problems)
        except OSError as error:
            if error.filename is None:
                raise
            _finish([Problem(str(error.filename), 0, str(error.strerror), "check that file")])


@contextmanager
def _scheduler(no_cache: bool) -> Iterator[Scheduler]:
    with terminal.progress() as progress, open_scheduler(not no_cache, progress) as scheduler:
        yield scheduler


def _finish(problems: Sequence[Problem], result: str = "") -> None:
    terminal.print_problems(problems)
    if result:
        click.echo(result)
    sys.exit(1 if has_errors(problems) else 0)


def _announce(report: "Report") -> None:
    terminal.print_problems(report.problems)
    click.echo(terminal.summary(report, "ready"))


def _wrote(out: Path, report: "Report") -> str:
    return f"wrote {out} ({out.stat().st_size / 1000:,.0f} KB)\n{terminal.withheld(report)}"


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Notes that explain mathematics with figures you can move."""


@main.command()
@options.project
@click.option("--out", metavar="DIR", type=FOLDER, help="Default: PROJECT/site.")
@options.base_url
@options.overrides
@options.strict
@click.option("--keep-going", is_flag=True, help="Write the site even with errors, marking them.")
@options.no_cache
def build(
    project: Path,
    out: Path | None,
    overrides: Overrides,
    strict: bool,
    keep_going: bool,
    no_cache: bool,
) -> None:
    """Write the site."""
    started = time.monotonic()
    gc.disable()  # nearly all that a build makes lives to its end, so collecting only costs time
    from cutline.outputs import build as building

    opened = open_project(project, overrides)
    out = out or opened.default_out
    with _scheduler(no_cache) as scheduler:
        report = building.build(opened, scheduler, out, strict, keep_going)
    gc.freeze()  # or Python would collect after all, on its way out
    outcome = "the site was not written"
    if report.written is not None:
        outcome = f"wrote {terminal.count(report.written, 'file')} to {shown(out, Path.cwd())}"
    summary = terminal.summary(report, outcome, time.monotonic() - started)
    _finish([*report.problems, *report.advice], summary)


@main.command()
@options.project
@options.overrides
@options.strict
@options.no_cache
@click.option("--withheld", is_flag=True, help="List all that is not published, with its place.")
@click.option("--accessible", is_flag=True, help="Also warn of what a screen reader cannot read.")
def check(
    project: Path,
    overrides: Overrides,
    strict: bool,
    no_cache: bool,
    withheld: bool,
    accessible: bool,
) -> None:
    """Report every problem, and write no site."""
    from cutline.outputs import build as building

    with _scheduler(no_cache) as scheduler:
        report = building.check(open_project(project, overrides), scheduler, strict, accessible)
    listed = sorted(set(report.withheld)) if withheld else []
    coming = [f"to be released on {release}" for release in report.releases]
    lines = [*map(str, listed), *coming, terminal.summary(report, "checked")]
    _finish([*report.problems, *report.advice], "\n".join(lines))


@main.command()
@options.project
@click.option("--port", default=8000, type=click.IntRange(0, 65535), help="0 takes a free one.")
@click.option("--drafts", is_flag=True, help="Show drafts too.")
@options.overrides
@options.no_cache
def serve(project: Path, port: int, drafts: bool, overrides: Overrides, no_cache: bool) -> None:
    """Preview on this machine, reloading on every save."""
    from cutline.commands.preview import Preview
    from cutline.commands.server import HOST, Server

    with (
        open_scheduler(not no_cache, terminal.remarks) as scheduler,
        Server(Preview(project, scheduler, drafts, overrides), port) as server,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        click.echo(f"Serving at http://{HOST}:{server.server_port}/ (Ctrl-C stops)")
        with suppress(KeyboardInterrupt):
            server.preview.follow(_announce)
        server.shutdown()


@main.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
def new(folder: Path) -> None:
    """Start a project, with a note, a figure and a GitHub Pages workflow."""
    from cutline.commands.new import create

    for name in create(folder):
        click.echo(f"  {folder / name}")
    click.echo(f"Preview it with: cutline serve {options.as_typed(folder)}")


@main.command()
@click.argument("notes", metavar="NOTE...", nargs=-1, required=True, type=FILE)
@options.document
@click.option("--title", default="", help="For a handout of several notes. Default: the site's.")
@options.paper
@options.base_url
@options.overrides
@options.no_cache
def handout(
    notes: tuple[Path, ...],
    out: Path,
    title: str,
    paper: "Paper | None",
    overrides: Overrides,
    no_cache: bool,
) -> None:
    """Write one offline file from one note or several."""
    from cutline.outputs.documents import write_handout

    options.check_paper(paper, out)
    files = list(map(checked_note, shell.matching(notes)))
    with _scheduler(no_cache) as scheduler:
        report = write_handout(files, out, scheduler, overrides, title, paper or "a4")
    _finish(report.problems, _wrote(out, report))


@main.command()
@click.argument("note", metavar="NOTE", type=FILE)
@options.document
@options.paper
@options.base_url
@options.overrides
@options.no_cache
def slides(
    note: Path, out: Path, paper: "Paper | None", overrides: Overrides, no_cache: bool
) -> None:
    """Write one offline file of slides from a note or a notebook."""
    from cutline.outputs.documents import write_slides

    options.check_paper(paper, out)
    with _scheduler(no_cache) as scheduler:
        report = write_slides(checked_note(note), out, scheduler, overrides, paper)
    _finish(report.problems, _wrote(out, report))


@main.command()
@click.argument("figure", metavar="NOTE.md#FIGURE-ID")
@click.option("--as", "form", type=click.Choice(["iframe", "inline", "image"]), default="iframe")
@click.option("--theme", type=click.Choice(["light", "dark"]), help="Default: the reader's.")
@options.base_url
@options.overrides
@options.no_cache
def embed(figure: str, form: str, theme: str | None, overrides: Overrides, no_cache: bool) -> None:
    """Print the HTML that puts a figure in a blog."""
    from cutline.outputs.embed import embed_snippet

    note, _, figure_id = (figure, "", "") if can_be_page(figure) else figure.rpartition("#")
    with _scheduler(no_cache) as scheduler:
        snippet, problems = embed_snippet(
            checked_note(Path(note or figure)), figure_id, form, scheduler, overrides, theme or ""
        )
    _finish(problems, snippet)


@main.command()
@click.argument("name", required=False)
@click.argument("pairs", metavar="[KEY=VALUE]...", nargs=-1)
@click.option("-o", "--out", metavar="FILE", type=FILE, help="An .html, .svg or .png file.")
@click.option("--json", "as_json", is_flag=True, help="Print the initial readouts.")
@click.option("--lang", default="en", help="The language of the labels: en or zh.")
@click.option(
    "--timeout",
    default=float(Settings.figure_timeout),
    type=click.FloatRange(0, min_open=True),
    help="Seconds that the figure may take.",
)
@options.no_cache
def figure(
    name: str | None,
    pairs: tuple[str, ...],
    out: Path | None,
    as_json: bool,
    lang: str,
    timeout: float,
    no_cache: bool,
) -> None:
    """Make one figure with no project. With no NAME, list the gallery."""
    from cutline.outputs.lone_figure import LoneFigure, parse_options

    if name is None:
        _finish([], gallery.catalogue())
        return
    if not (as_json or out) or (out and out.suffix.lower() not in (".html", ".svg", ".png")):
        raise CallError("give -o with an .html, .svg or .png file, or --json")
    with _scheduler(no_cache) as scheduler:
        made = LoneFigure(name, parse_options(pairs), lang, timeout, scheduler)
        if out:
            made.write(out)
    _finish(made.problems, made.readouts() if as_json else f"wrote {out}")


@main.command()
@options.project
@click.option("--remote", default="origin", show_default=True)
@click.option("--branch", default="gh-pages", show_default=True)
@options.base_url
@options.overrides
@options.strict
@options.no_cache
def deploy(
    project: Path, remote: str, branch: str, overrides: Overrides, strict: bool, no_cache: bool
) -> None:
    """Build the site and push it to a branch."""
    from cutline.commands.deploy import deploy as push

    with _scheduler(no_cache) as scheduler:
        report, commit = push(open_project(project, overrides), scheduler, remote, branch, strict)
    outcome = f"pushed {commit[:7]} to {branch} on {remote}" if commit else "nothing was pushed"
    if not commit and not has_errors(report.problems):
        outcome = f"{branch} on {remote} is up to date"
    _finish(report.problems, terminal.summary(report, outcome))


@main.command()
@options.project
@options.package
@options.overrides
@options.strict
@options.no_cache
def package(project: Path, out: Path, overrides: Overrides, strict: bool, no_cache: bool) -> None:
    """Write the site as a SCORM 1.2 package, for Moodle, Canvas or another LMS."""
    from cutline.outputs.package import write_package

    with _scheduler(no_cache) as scheduler:
        report = write_package(open_project(project, overrides), out, scheduler, strict)
    failed = terminal.summary(report, "the package was not written")
    _finish(report.problems, _wrote(out, report) if report.written else failed)
