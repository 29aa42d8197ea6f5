"""A standalone picture as a PNG file, lettered in the fonts of this computer."""

import functools
import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

_SVG = "{http://www.w3.org/2000/svg}"
# Files whose names start so are tried first, in this order.
_PREFERRED = (
    "segoeui.",
    "helvetica.",
    "arial.",
    "dejavusans.",
    "notosans-regular",
    "liberationsans-regular",
    "notosanscjk-regular",
    "notosanssc",
    "pingfang",
    "hiragino sans gb",
    "msyh.",
)


@dataclass(frozen=True)
class _Face:
    path: Path
    family: str
    characters: frozenset[int]


def to_png(svg: str) -> bytes:
    """Render at twice the size.

    Raises `ImportError` without resvg-py, and `ValueError` if no installed font has some character.
    """
    import resvg_py

    document = ElementTree.fromstring(svg)
    texts = {text: _needed("".join(text.itertext())) for text in document.iter(f"{_SVG}text")}
    faces = _covering(set().union(*texts.values()))
    for text, needed in texts.items():
        # Left to itself, resvg falls back on whichever font it met first, often a serif.
        best = max(faces, key=lambda face: len(needed & face.characters), default=None)
        if best is not None and best is not faces[0]:
            text.set("font-family", f"'{best.family}'")
    rendered = resvg_py.svg_to_bytes(
        svg_string=ElementTree.tostring(document, encoding="unicode"),
        zoom=2,
        font_files=[str(face.path) for face in faces],
        font_family=faces[0].family if faces else None,
        sans_serif_family=faces[0].family if faces else None,
        serif_family=faces[0].family if faces else None,
    )
    return bytes(rendered)


def _needed(text: str) -> set[int]:
    return {ord(c) for c in text if unicodedata.category(c)[0] not in "CZ"}


def _covering(needed: set[int]) -> list[_Face]:
    """Fonts that between them have every character."""
    chosen: list[_Face] = []
    candidates = (face for path in _font_files() for face in _faces(path))
    while needed:
        face = next(candidates, None)
        if face is None:
            missing = "".join(map(chr, sorted(needed)[:12]))
            raise ValueError(
                f"no installed font has the characters {missing!r}; install one that does "
                "(Noto Sans CJK for Chinese), or write an SVG file instead"
            )
        if needed & face.characters:
            chosen.append(face)
            needed = needed - face.characters
    return chosen


def _font_folders() -> Iterator[Path]:
    yield from map(Path, ("/usr/share/fonts", "/usr/local/share/fonts"))
    yield from map(Path, ("/System/Library/Fonts", "/Library/Fonts"))
    yield from (Path.home() / name for name in (".fonts", ".local/share/fonts", "Library/Fonts"))
    for variable, folder in (("WINDIR", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts")):
        if variable in os.environ:
            yield Path(os.environ[variable], folder)


def _font_files() -> list[Path]:
    def rank(path: Path) -> tuple[int, bool, Path]:
        name = path.name.lower()
        places = (i for i, start in enumerate(_PREFERRED) if name.startswith(start))
        return next(places, len(_PREFERRED)), "sans" not in name, path

    files = (path for folder in _font_folders() for path in folder.rglob("*"))
    return sorted((p for p in files if p.suffix.lower() in (".ttf", ".otf", ".ttc")), key=rank)


@functools.cache
def _faces(path: Path) -> tuple[_Face, ...]:
    """A file's font; of a collection, the one for Simplified Chinese if there is one."""
    from fontTools.ttLib import TTCollection, TTFont, TTLibError

    try:
        with path.open("rb") as file:
            many = path.suffix.lower() == ".ttc"
            fonts = TTCollection(file, lazy=True).fonts if many else [TTFont(file, lazy=True)]
            named = [(font["name"].getBestFamilyName() or "", font) for font in fonts]
            family, font = next((pair for pair in named if pair[0].endswith(" SC")), named[0])
            # The system's hidden fonts and its placeholder font cannot letter anything.
            if family.startswith(".") or "LastResort" in family:
                return ()
            return (_Face(path, family, frozenset(font.getBestCmap() or ())),)
    except (OSError, TTLibError, KeyError):
        return ()
