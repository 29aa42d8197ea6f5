"""The commands. Each parses its arguments, hands the work on, and prints the result."""

import functools
import gc
import io
import os
import re
import shlex
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cutline import __version__, gallery
from cutline.commands import terminal
from cutline.content.files import can_be_page
from cutline.content.project import Overrides, open_project
from cutline.content.settings import Settings, is_base_url
from cutline.jobs.scheduler import Scheduler, open_scheduler
from cutline.notes.front_matter import ANSWERS
from cutline.outputs import build as building
from cutline.outputs.writing import write_file
from cutline.paths import shown
from cutline.problems import CallError, ContentError, Problem, has_errors

if TYPE_CHECKING:
    from cutline.outputs.pdf import Paper

_FOLDER = click.Path(file_okay=False, path_type=Path)
_FILE = click.Path(dir_okay=False, path_type=Path)
_OVERRIDES = [field.name for field in fields(Overrides)]


class _Commands(click.Group):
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


def _check_base_url(_: click.Context, __: click.Parameter, url: str | None) -> str | None:
    if url and not is_base_url(url):
        raise click.BadParameter("give a whole URL, such as https://example.org/notes/")
    return url


_project = click.argument(
    "project", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
_base_url = click.option(
    "--base-url", metavar="URL", callback=_check_base_url, help="Where the site is published."
)
_answers = click.option(
    "--answers", type=click.Choice(ANSWERS), help="Keep answers in place, put them last, or omit."
)
_pages = click.option(
    "--pages",
    metavar="PATTERN",
    multiple=True,
    help="Make pages of these files too, as in '*.qmd'; or 'listed', for exactly those of "
    "_quarto.yml, _toc.yml or myst.yml.",
)
_execute = click.option("--execute", is_flag=True, help="Run the Python cells of the notes.")
_strict = click.option("--strict", is_flag=True, help="Treat warnings as errors.")
_no_cache = click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")


def _overrides(command: Callable[..., None]) -> Callable[..., None]:
    """The options that win over the settings, which `command` takes as one `overrides`."""

    @_answers
    @_pages
    @_execute
    @functools.wraps(command)
    def gathered(**arguments: Any) -> None:
        given = {key: arguments.pop(key, None) for key in _OVERRIDES}
        command(overrides=Overrides(**given), **arguments)

    return gathered


@contextmanager
def _scheduler(no_cache: bool = False) -> Iterator[Scheduler]:
    with terminal.progress() as progress, open_scheduler(not no_cache, progress) as scheduler:
        yield scheduler


def _finish(problems: Sequence[Problem], result: str = "") -> None:
    terminal.print_problems(problems)
    if result:
        click.echo(result)
    sys.exit(1 if has_errors(problems) else 0)


def _note(path: Path) -> Path:
    if not (can_be_page(path.name) and path.is_file()):
        raise CallError(f"{path} is not a Markdown file or a notebook")
    return path


def _check_document(out: Path) -> None:
    if out.suffix.lower() not in (".html", ".htm", ".pdf"):
        raise CallError(f"{out} should end in .html or .pdf")


def _wrote(out: Path) -> str:
    return f"wrote {out} ({out.stat().st_size / 1000:,.0f} KB)"


def _for_shell(path: Path) -> str:
    name = f".{os.sep}{path}" if str(path).startswith("-") else str(path)
    if os.name == "nt":  # cmd.exe knows only double quotes
        return name if re.fullmatch(r"[\w.:\\-]+", name) else f'"{name}"'
    return name if re.fullmatch(r"[\w./-]+", name) else shlex.quote(name)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Notes that explain mathematics with figures you can move."""


@main.command()
@_project
@click.option("--out", metavar="DIR", type=_FOLDER, help="Default: PROJECT/site.")
@_base_url
@_overrides
@_strict
@click.option("--keep-going", is_flag=True, help="Write the site even with errors, marking them.")
@_no_cache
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
    opened = open_project(project, overrides)
    out = out or opened.default_out
    with _scheduler(no_cache) as scheduler:
        report = building.build(opened, scheduler, out, strict, keep_going)
    gc.freeze()  # or Python would collect after all, on its way out
    outcome = "the site was not written"
    if report.written is not None:
        outcome = f"wrote {terminal.count(report.written, 'file')} to {shown(out, Path.cwd())}"
    _finish(report.problems, terminal.summary(report, outcome, time.monotonic() - started))


@main.command()
@_project
@_overrides
@_strict
@_no_cache
def check(project: Path, overrides: Overrides, strict: bool, no_cache: bool) -> None:
    """Report every problem, and write no site."""
    with _scheduler(no_cache) as scheduler:
        report = building.check(open_project(project, overrides), scheduler, strict)
    _finish(report.problems, terminal.summary(report, "checked"))


@main.command()
@_project
@click.option("--port", default=8000, type=click.IntRange(0, 65535), help="0 takes a free one.")
@click.option("--drafts", is_flag=True, help="Show drafts too.")
@_overrides
def serve(project: Path, port: int, drafts: bool, overrides: Overrides) -> None:
    """Preview on this machine, reloading on every save."""
    from cutline.commands.preview import Preview
    from cutline.commands.server import HOST, Server

    def announce(report: building.Report) -> None:
        terminal.print_problems(report.problems)
        click.echo(terminal.summary(report, "ready"))

    with (
        open_scheduler() as scheduler,
        Server(Preview(project, scheduler, drafts, overrides), port) as server,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        click.echo(f"Serving at http://{HOST}:{server.server_port}/ (Ctrl-C stops)")
        with suppress(KeyboardInterrupt):
            server.preview.follow(announce)
        server.shutdown()


@main.command()
@click.argument("folder", metavar="DIR", type=_FOLDER)
def new(folder: Path) -> None:
    """Start a project, with a note, a figure and a GitHub Pages workflow."""
    from cutline.commands.new import create

    for name in create(folder):
        click.echo(f"  {folder / name}")
    click.echo(f"Preview it with: cutline serve {_for_shell(folder)}")


@main.command()
@click.argument("notes", metavar="NOTE...", nargs=-1, required=True, type=_FILE)
@click.option("-o", "--out", metavar="FILE", required=True, type=_FILE, help=".html or .pdf")
@click.option("--title", default="", help="For a handout of several notes. Default: the site's.")
@click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), help="Default: a4."
)
@_base_url
@_overrides
def handout(
    notes: tuple[Path, ...], out: Path, title: str, paper: "Paper | None", overrides: Overrides
) -> None:
    """Write one offline file from one note or several."""
    from cutline.outputs.handout import write_handout

    _check_document(out)
    if paper and out.suffix.lower() != ".pdf":
        raise CallError("--paper is for a PDF; a browser asks for the paper when it prints")
    with _scheduler() as scheduler:
        problems = write_handout(
            list(map(_note, notes)), out, scheduler, overrides, title, paper or "a4"
        )
    _finish(problems, _wrote(out))


@main.command()
@click.argument("note", metavar="NOTE", type=_FILE)
@click.option("-o", "--out", metavar="FILE", required=True, type=_FILE, help=".html or .pdf")
@_base_url
@_overrides
def slides(note: Path, out: Path, overrides: Overrides) -> None:
    """Write one offline file of slides from a note or a notebook."""
    from cutline.outputs.slides import write_slides

    _check_document(out)
    with _scheduler() as scheduler:
        problems = write_slides(_note(note), out, scheduler, overrides)
    _finish(problems, _wrote(out))


@main.command()
@click.argument("figure", metavar="NOTE.md#FIGURE-ID")
@click.option("--as", "form", type=click.Choice(["iframe", "inline", "image"]), default="iframe")
@click.option("--theme", type=click.Choice(["light", "dark"]), help="Default: the reader's.")
@_base_url
@_overrides
def embed(figure: str, form: str, theme: str | None, overrides: Overrides) -> None:
    """Print the HTML that puts a figure in a blog."""
    from cutline.outputs.embed import embed_snippet

    note, _, figure_id = (figure, "", "") if can_be_page(figure) else figure.rpartition("#")
    with _scheduler() as scheduler:
        snippet, problems = embed_snippet(
            _note(Path(note or figure)), figure_id, form, scheduler, overrides, theme or ""
        )
    _finish(problems, snippet)


@main.command()
@click.argument("name", required=False)
@click.argument("pairs", metavar="[KEY=VALUE]...", nargs=-1)
@click.option("-o", "--out", metavar="FILE", type=_FILE, help="An .html, .svg or .png file.")
@click.option("--json", "as_json", is_flag=True, help="Print the initial readouts.")
@click.option("--lang", default="en", help="The language of the labels: en or zh.")
@click.option(
    "--timeout",
    default=float(Settings.figure_timeout),
    type=click.FloatRange(0, min_open=True),
    help="Seconds that the figure may take.",
)
def figure(
    name: str | None,
    pairs: tuple[str, ...],
    out: Path | None,
    as_json: bool,
    lang: str,
    timeout: float,
) -> None:
    """Make one figure with no project. With no NAME, list the gallery."""
    from cutline.outputs.lone_figure import LoneFigure, parse_options

    if name is None:
        _finish([], gallery.catalogue())
        return
    if not (as_json or out) or (out and out.suffix.lower() not in (".html", ".svg", ".png")):
        raise CallError("give -o with an .html, .svg or .png file, or --json")
    with _scheduler() as scheduler:
        made = LoneFigure(name, parse_options(pairs), lang, timeout, scheduler)
        if out:
            write_file(out, made.file(out.suffix.lower()))
    _finish(made.problems, made.readouts() if as_json else f"wrote {out}")


@main.command()
@_project
@click.option("--remote", default="origin", show_default=True)
@click.option("--branch", default="gh-pages", show_default=True)
@_base_url
@_overrides
@_strict
def deploy(project: Path, remote: str, branch: str, overrides: Overrides, strict: bool) -> None:
    """Build the site and push it to a branch."""
    from cutline.commands.deploy import deploy as push

    with _scheduler() as scheduler:
        report, commit = push(open_project(project, overrides), scheduler, remote, branch, strict)
    outcome = f"pushed {commit[:7]} to {branch} on {remote}" if commit else "nothing was pushed"
    if not commit and not has_errors(report.problems):
        outcome = f"{branch} on {remote} is up to date"
    _finish(report.problems, terminal.summary(report, outcome))
