"""The arguments and options that several commands share, and the checks of what they were given."""

import functools
import os
import re
import shlex
from collections.abc import Callable
from dataclasses import fields
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from cutline.commands.shell import HomePath
from cutline.content.files import can_be_page
from cutline.content.project import Overrides
from cutline.content.settings import is_base_url
from cutline.notes.front_matter.dates import read_moment
from cutline.notes.front_matter.reading import ANSWERS
from cutline.problems import CallError, Refusal

FOLDER = HomePath(file_okay=False, path_type=Path)
FILE = HomePath(dir_okay=False, path_type=Path)


def _check_base_url(_: click.Context, __: click.Parameter, url: str | None) -> str | None:
    if url and not is_base_url(url):
        raise click.BadParameter("give a whole URL, such as https://example.org/notes/")
    return url


def _check_date(_: click.Context, __: click.Parameter, written: str | None) -> datetime | None:
    try:
        return None if written is None else read_moment(written)
    except Refusal as refusal:
        raise click.BadParameter(f"{refusal.message.text}; {refusal.message.hint}") from None


def _check_document(_: click.Context, __: click.Parameter, out: Path) -> Path:
    if out.suffix.lower() not in (".html", ".htm", ".pdf"):
        raise click.BadParameter(f"{out} should end in .html or .pdf")
    return out


def _check_package(_: click.Context, __: click.Parameter, out: Path) -> Path:
    if out.suffix.lower() != ".zip":
        raise click.BadParameter(f"{out} should end in .zip")
    return out


project = click.argument(
    "project", default=".", type=HomePath(exists=True, file_okay=False, path_type=Path)
)
base_url = click.option(
    "--base-url", metavar="URL", callback=_check_base_url, help="Where the site is published."
)
document = click.option(
    "-o",
    "--out",
    metavar="FILE",
    required=True,
    type=FILE,
    callback=_check_document,
    help="An .html or .pdf file.",
)
package = click.option(
    "-o", "--out", metavar="FILE", required=True, type=FILE, callback=_check_package, help="A .zip."
)
paper = click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    help="For a PDF. Default: a4 for a handout, and the screen's 16:9 for slides.",
)
strict = click.option("--strict", is_flag=True, help="Treat warnings as errors.")
no_cache = click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")


def overrides(command: Callable[..., None]) -> Callable[..., None]:
    """The options that win over the settings, which `command` takes as one `overrides`."""

    @click.option(
        "--answers",
        type=click.Choice(ANSWERS),
        help="Keep answers in place, put them last, or omit.",
    )
    @click.option(
        "--pages",
        metavar="PATTERN",
        multiple=True,
        help='Make pages of these files too, as in "*.qmd"; or "listed", for exactly those of '
        "_quarto.yml, _toc.yml or myst.yml.",
    )
    @click.option("--execute", is_flag=True, help="Run the Python cells of the notes.")
    @click.option(
        "--date",
        metavar="DATE",
        callback=_check_date,
        help='Release notes and answers as of then, as in 2027-03-01 or "2027-03-01 09:00".',
    )
    @functools.wraps(command)
    def gathered(**arguments: Any) -> None:
        given = {field.name: arguments.pop(field.name, None) for field in fields(Overrides)}
        command(overrides=Overrides(**given), **arguments)

    return gathered


def check_paper(chosen: str | None, out: Path) -> None:
    if chosen and out.suffix.lower() != ".pdf":
        raise CallError("--paper is for a PDF; a browser asks for the paper when it prints")


def checked_note(path: Path) -> Path:
    if os.path.isdir(path):  # noqa: PTH112 (it never raises)
        raise CallError(f"{path} is a folder; name a note in it")
    if not os.path.isfile(path):  # noqa: PTH113
        raise CallError(f"there is no file {path}")
    if not can_be_page(path.name):
        raise CallError(f"{path} is not a Markdown file or a notebook")
    return path


def as_typed(path: Path) -> str:
    """As an argument in a shell."""
    name = f".{os.sep}{path}" if str(path).startswith("-") else str(path)
    if os.name == "nt":  # cmd.exe knows only double quotes
        return name if re.fullmatch(r"[\w.:\\-]+", name) else f'"{name}"'
    return name if re.fullmatch(r"[\w./-]+", name) else shlex.quote(name)
