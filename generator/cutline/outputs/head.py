"""What a page's head tells crawlers: its translations, and the picture for a link to it."""

import posixpath
from collections.abc import Container, Iterable, Sequence

from cutline.content.navigation import Node, Translation
from cutline.content.pages import Page
from cutline.problems import Problem

# Crawlers show no SVG.
_RASTERS = (".png", ".jpg", ".jpeg", ".gif", ".webp")


def alternates(node: Node, translations: Sequence[Translation]) -> dict[str, str]:
    """The page's URL in each language that has it. Crawlers ignore a set without the page."""
    urls = {other.lang: other.url for other in translations if other.exact}
    if urls and node.url not in urls.values():
        urls[node.lang] = node.url
    return urls


def card_images(
    pages: Iterable[Page], published: Container[str]
) -> tuple[dict[Page, str], list[Problem]]:
    """For the pages that have one, a whole URL or a path from the site's root.

    Front matter publishes no file: other tools read `image` too, so it may name a private one.
    """
    images, problems = {}, []
    for page in pages:
        image = ""
        if isinstance(stated := page.note.meta.get("image"), str) and stated:
            image = stated if is_whole_url(stated) else _from_root(stated, page)
            if problem := _unfit(image, page, published):
                image = ""
                problems.append(problem)
        if image := image or _first_raster(page):
            images[page] = image
    return images, problems


def is_whole_url(image: str) -> bool:
    return image.lower().startswith(("http://", "https://"))


def _from_root(path: str, page: Page) -> str:
    joined = posixpath.join(posixpath.dirname(page.source), path.replace("\\", "/"))
    return posixpath.normpath(joined).lstrip("/")


def _unfit(image: str, page: Page, published: Container[str]) -> Problem | None:
    if is_whole_url(image):
        return None
    if not image.lower().endswith(_RASTERS):
        cause, hint = "is no PNG, JPEG, GIF or WebP", "other sites show only those"
    elif image not in published:
        cause, hint = "is not published", "show it in a note, or add it to `include` in site.toml"
    else:
        return None
    message = f"the image {image} {cause}, so a link to the page will not show it"
    return page.problem(1, message, hint, "notice")


def _first_raster(page: Page) -> str:
    for link in page.note.links:
        target = page.links.get(link)
        if link.embedded and target and target.url.lower().endswith(_RASTERS):
            return target.url
        if link.embedded and is_whole_url(link.url) and link.url.lower().endswith(_RASTERS):
            return link.url
    return ""
