"""A figure's standalone picture as an SVG or a PNG file."""

import html
import io
import re
import unicodedata
from xml.etree import ElementTree

from cutline.text import display_width

# resvg takes `sans-serif` to mean Arial, and drops the text where that is not installed.
_LATIN = "'Segoe UI', Helvetica, Arial, 'DejaVu Sans', 'Noto Sans', 'Liberation Sans'"
_CHINESE = "'Noto Sans CJK SC', 'Noto Sans SC', 'PingFang SC', 'Microsoft YaHei'"
_GENERIC_FAMILY = re.compile(r"""(font(?:-family)?[=:][^<>]*?)(sans-serif|serif|monospace)""")
_IN_NO_FONT = "\U0010fffd"
_CELL = 24


def titled(picture: str, title: str) -> str:
    """The picture with `title`, which is plain text, as its name."""
    printable = "".join(c for c in " ".join(title.split()) if c.isprintable())
    return picture.replace("<title/>", f"<title>{html.escape(printable)}</title>", 1)


def to_png(picture: str) -> bytes:
    """Render at twice the size.

    Raises `ImportError` without resvg-py, and `ValueError` if no installed font has some character.
    """
    texts = ElementTree.fromstring(picture).iter("{http://www.w3.org/2000/svg}text")
    letters = {c for text in texts for c in "".join(text.itertext()) if _has_ink(c)}
    wide = any(display_width(letter) > 1 for letter in letters)
    families = f"{_CHINESE}, {_LATIN}" if wide else _LATIN
    if missing := _missing(sorted(letters), families):
        raise ValueError(
            f"no installed font has the characters {missing[:12]!r}; install one that does "
            "(DejaVu Sans, or Noto Sans CJK for Chinese), or write an SVG file instead"
        )
    named = families.replace("'", "&apos;")
    tags = re.sub("<[^<>]*>", lambda tag: _GENERIC_FAMILY.sub(rf"\1{named}, \2", tag[0]), picture)
    return _render(tags, zoom=2)


def _has_ink(character: str) -> bool:
    return unicodedata.category(character)[0] not in "CMZ"


def _render(picture: str, zoom: int) -> bytes:
    import resvg_py

    return bytes(resvg_py.svg_to_bytes(svg_string=picture, zoom=zoom))


def _missing(letters: list[str], families: str) -> str:
    """resvg draws a box for these and says nothing, so they are told by their box."""
    from PIL import Image

    row = [*letters, _IN_NO_FONT]
    texts = "".join(
        f'<text x="{i * _CELL + 4}" y="16">{html.escape(letter)}</text>'
        for i, letter in enumerate(row)
    )
    strip = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{len(row) * _CELL}" height="{_CELL}" '
        f'font-size="12" font-family="{families}">{texts}</svg>'
    )
    image = Image.open(io.BytesIO(_render(strip, zoom=1)))
    *cells, box = (
        image.crop((i * _CELL, 0, (i + 1) * _CELL, _CELL)).tobytes() for i in range(len(row))
    )
    return "".join(letter for letter, cell in zip(letters, cells, strict=True) if cell == box)
