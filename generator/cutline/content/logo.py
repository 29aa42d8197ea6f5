"""A course's logo: the one that its settings name, else the one that its own tool shows."""

import io
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from cutline.content.accent import read_colour
from cutline.content.files import Files
from cutline.content.project import SETTINGS_FILE, Project
from cutline.jobs.cache import Cache
from cutline.paths import from_disk, shown
from cutline.problems import ContentError, Problem, Refusal

#: In pixels. Every handout and deck holds the logo, and shows it far smaller than this.
_MOST_HEIGHT = 320
#: From this brightness up, a mark is lost on the light page.
_PALE = 0.85
_PAINT = re.compile(r"""\b(?:fill|stroke|stop-color)\s*[:=]\s*["']?([^"';}]+)""")


class Logo(NamedTuple):
    name: str  # as it is published
    data: bytes
    #: The theme that it is shown in, or else the ground that it needs behind it in both.
    use: Literal["in-light", "in-dark", "on-light", "on-dark"]


def logos(project: Project, cache: Cache) -> tuple[list[Logo], list[Problem]]:
    """None, one, or one for each theme. Raises `ContentError` for a fault of our own setting."""
    settings, files = project.settings, Files(project)
    if "logo" in settings.lines:
        try:
            return _for_themes([_read(_find(name, files), cache) for name in settings.logo]), []
        except Refusal as refusal:
            problem = refusal.message.at(project.file(SETTINGS_FILE), settings.lines["logo"])
            raise ContentError(problem) from None
    found = []
    for path in filter(partial(_is_public, files), project.other_tools.logo()):
        try:
            found.append(_read(path, cache))
        except Refusal as refusal:
            notice = replace(refusal.message, severity="notice")
            return [], [notice.at(shown(path, project.root), 0)]
    return _for_themes(found), []


def _for_themes(found: list[Logo]) -> list[Logo]:
    if len(found) < 2:
        return found
    light, dark = found
    return [light._replace(use="in-light"), Logo(f"dark-{dark.name}", dark.data, "in-dark")]


def _find(name: str, files: Files) -> Path:
    source = from_disk(name).replace("\\", "/").removeprefix("./").lstrip("/")
    if (path := files.find(source)) and path.is_file():
        if left_out := files.left_out(source):
            raise Refusal(f"the logo {name} is private: {left_out.cause}", "move it elsewhere")
        return path
    hint = "give its path from this file's folder; nothing hidden, excluded or on the web is read"
    if spelt := files.respell(source):
        hint = f"did you mean '{spelt}'?"
    raise Refusal(f"there is no logo {name}", hint)


def _is_public(files: Files, path: Path) -> bool:
    if not path.is_relative_to(files.project.content):
        return True
    source = from_disk(shown(path, files.project.content))
    return not (files.is_excluded(source) or files.left_out(source))


def _read(path: Path, cache: Cache) -> Logo:
    try:
        data = path.read_bytes()
        if path.suffix.lower() == ".svg" and b"<svg" in data:
            return _drawing(data)
        return cache.remember(Cache.key("logo", data), lambda: _raster(data))
    except Exception:  # Pillow has many kinds of error for a damaged file
        message = f"the logo {path.name} cannot be read as an image"
        raise Refusal(message, "save it as SVG, PNG, JPEG, GIF or WebP") from None


def _drawing(data: bytes) -> Logo:
    text = data.decode(errors="replace")
    colours = [colour for paint in _PAINT.findall(text) if (colour := read_colour(paint))]
    # What names no colour is black, which a white detail or ground may go with.
    has_black = re.search(r"<(?:path|text|image)\b(?![^>]*\b(?:fill|class|stroke))", text)
    is_inherited = re.search(r"<(?:svg|g)\b[^>]*\bfill\b(?!\W+none)|<style", text)
    is_pale = colours and min(map(sum, colours)) >= 3 * _PALE and (is_inherited or not has_black)
    return Logo("logo.svg", data, "on-dark" if is_pale else "on-light")


def _raster(data: bytes) -> Logo:
    """Saved anew, so that it is small and says nothing of who made it."""
    from PIL import Image, ImageOps, ImageStat

    file = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP", "ICO"))
    image = ImageOps.exif_transpose(file).convert("RGBA")
    image.thumbnail((5 * _MOST_HEIGHT, _MOST_HEIGHT), Image.Resampling.LANCZOS)
    opaque = image.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    marks = ImageStat.Stat(image.convert("L"), opaque)
    is_pale = 0 < marks.count[0] < image.width * image.height and marks.mean[0] >= 255 * _PALE
    image.info.clear()
    image.save(saved := io.BytesIO(), "webp", quality=90)
    return Logo("logo.webp", saved.getvalue(), "on-dark" if is_pale else "on-light")
