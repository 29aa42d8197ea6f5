"""What is too heavy for vectors becomes an image in the picture, whose axes and labels stay."""

import base64
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import Collection, QuadMesh, TriMesh
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import IdentityTransform
from PIL import Image, features

from cutline.figures.pictures.renderer import vertices_of_line

_FEW = 200
_FEW_VERTICES = 2_000
_SMALL_PNG = 12_000  # characters; up to this size nothing is gained by losing detail
_HREF = "{http://www.w3.org/1999/xlink}href"
_DARKEST_GREY = 70


def heavy_artists(figure: Figure) -> Iterator[Artist]:
    for axes in figure.axes:
        marks: list[Collection | Line2D | Patch] = [*axes.collections, *axes.lines, *axes.patches]
        yield from marks if len(marks) > _FEW else filter(_is_heavy, marks)


def _is_heavy(artist: Collection | Line2D | Patch) -> bool:
    if isinstance(artist, QuadMesh | TriMesh):
        return True
    if isinstance(artist, Collection):
        paths = artist.get_paths()
        marks = max(len(paths), len(np.asarray(artist.get_offsets())))
        return marks > _FEW or sum(map(len, paths)) > _FEW_VERTICES
    path = artist.get_path()
    if isinstance(artist, Patch):
        return len(path) > _FEW_VERTICES
    if artist.get_marker() not in ("None", "none", "", " "):
        return len(path) > _FEW
    placed = artist.get_transform().transform_path(path)
    return vertices_of_line(placed, IdentityTransform()) > _FEW_VERTICES


def compact_images(root: Element) -> None:
    """matplotlib writes every image as a PNG of full depth."""
    has_ink = False
    for element in root.iter("image"):
        png = element.attrib[_HREF].partition(",")[2]
        image = Image.open(BytesIO(base64.b64decode(png))).convert("RGBA")
        if _is_ink(image):
            element.set("filter", "url(#ink)")
            has_ink = True
        if len(png) > _SMALL_PNG and features.check("webp"):
            webp = BytesIO()
            image.save(webp, "webp", quality=80, alpha_quality=40, method=2)
            if len(text := base64.b64encode(webp.getvalue()).decode()) < len(png):
                element.set(_HREF, f"data:image/webp;base64,{text}")
    if has_ink:
        ink = SubElement(root, "filter", {"id": "ink", "color-interpolation-filters": "sRGB"})
        SubElement(ink, "feFlood", {"flood-color": "#000000"})
        SubElement(ink, "feComposite", {"in2": "SourceAlpha", "operator": "in"})


def _is_ink(image: Image.Image) -> bool:
    """Black marks on nothing, which a dark page would hide."""
    pixels = np.asarray(image)
    seen = pixels[..., 3] > 0
    if seen.all() or not seen.any():
        return False
    marks = pixels[seen, :3]
    return bool(marks.max() <= _DARKEST_GREY and np.ptp(marks) <= _DARKEST_GREY / 4)
