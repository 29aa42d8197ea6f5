"""Rendering the pages of a site, which link to their assets and to each other."""

from collections.abc import Collection, Mapping
from functools import cached_property, partial
from typing import Any
from urllib.parse import quote, urlsplit

from markupsafe import Markup

from cutline.content.navigation import NOT_FOUND, Navigation, Node
from cutline.content.page_text import Entry, caption_text, contents
from cutline.content.pages import Page, Target
from cutline.content.project import Project
from cutline.content.settings import localised
from cutline.figures.compiled import Compiled
from cutline.jobs.fingerprints import of_bytes
from cutline.notes.model import Block, FigureRequest
from cutline.outputs import head, libraries, snippets
from cutline.outputs.body import Body
from cutline.outputs.menu import Menus
from cutline.outputs.single_file import math_characters, shows_math
from cutline.outputs.theme import Theme
from cutline.outputs.titles import byline, title_of
from cutline.outputs.urls import Locator, anchor
from cutline.paths import relative_url
from cutline.suffixes import format_of

ASSETS = "assets/cutline/"
SLIDES = "slides/"


class SitePages:
    """`assets` has the query that makes a browser fetch each asset again when it has changed.

    `images` has the picture that other sites show with a link to a page.
    """

    def __init__(
        self,
        project: Project,
        theme: Theme,
        navigation: Navigation,
        assets: Mapping[str, str],
        images: Mapping[Page, str],
        copies: Collection[str],
    ) -> None:
        self._project, self._theme = project, theme
        self._navigation, self._assets, self._images = navigation, assets, images
        self._copies = copies
        self._menus = Menus(project, navigation)
        self._math_in_titles = any("<math" in n.title_html for n in navigation.nodes.values())

    def absolute(self, url: str) -> str:
        return self._project.settings.base_url + quote(url)

    def _context(self, url: str, lang: str, needs: libraries.Needs, math: bool) -> dict[str, Any]:
        """What every template of the site is given."""
        settings = self._project.settings

        def asset(name: str) -> str:
            return relative_url(ASSETS + name, url) + self._assets[name]

        return {
            "lang": lang,
            "words": self._project.words(lang),
            "theme": self._theme,
            "site": {
                "title": self._project.title(lang),
                "description": localised(settings.description, lang),
                "base_url": settings.base_url,
                "extra": settings.extra,
            },
            "url": lambda target: relative_url(target, url),
            "absolute": self.absolute,
            "asset": asset,
            "font": math and asset("math.css"),
            "needs": needs,
            "library": lambda name: asset(libraries.file_name(name)),
        }

    def page(self, node: Node) -> str:
        page, body = node.page, Markup()
        if page:
            share = partial(self._share, page)
            body = Body(page, self._theme, _relative_to(page.url), {page: ""}, share).html()
        has_math = self._math_in_titles or bool(page and math_characters(page))
        context = self._context(node.url, node.lang, libraries.needs_of_pages([page]), has_math)
        translations = self._navigation.translations(node)
        return self._theme.render(
            "page.html",
            page=node,
            note=page and page.note,
            meta=page.note.meta if page else {},
            body=body,
            listing=self._navigation.listing(node),
            menu=self._menus.html(node),
            byline=page and byline(page, self._project),
            title_of=title_of,
            contents=_sections(page) if page else [],
            translations=translations,
            alternates=head.alternates(node, translations),
            image=self._image(page),
            notebook=self._notebook(page),
            handout=page.handout_url if page and self._project.settings.handouts else "",
            slides=SLIDES + page.url if page and self._project.settings.slides else "",
            **context,
        )

    def _notebook(self, page: Page | None) -> str:
        """The student's copy that the page offers, if any."""
        is_offered = page and self._project.settings.downloads and page.source in self._copies
        return page.source if page and is_offered and format_of(page.source) == "notebook" else ""

    def _image(self, page: Page | None) -> str:
        if not self._project.settings.base_url:
            return ""
        image = (page and self._images.get(page)) or ASSETS + "card.png"
        return image if head.is_whole_url(image) else self.absolute(image)

    def recipe(self, node: Node, digest: str) -> str | None:
        """A digest of all that goes into a page, for those where that is simple to list.

        A project's own templates could read anything, and figures are few enough to redo.
        """
        page = node.page
        if not self._shared or (page and page.figures):
            return None
        listed = (entry.description for entry in self._navigation.listing(node))
        return of_bytes(
            self._shared, node.url, digest, self._image(page), self._notebook(page), *listed
        )

    @cached_property
    def _shared(self) -> str | None:
        if not (templates := self._theme.built_in_digest()):
            return None
        outline = [
            (n.url, title_of(n), n.lang, n.position, bool(n.page))
            for n in self._navigation.nodes.values()
        ]
        project = self._project
        return of_bytes(templates, repr((project, project.languages, self._assets, outline)))

    def _share(self, page: Page, request: FigureRequest, figure: Compiled) -> dict[str, str]:
        url = relative_url(page.embed_url(request), page.url)
        if self._project.settings.base_url:
            url = self.absolute(page.embed_url(request))
        title = caption_text(page, request) or page.note.title
        return {"url": url, "snippet": snippets.iframe(self._theme, figure, title, url=url)}

    def embed(self, page: Page, request: FigureRequest | Block) -> str:
        url = page.embed_url(request)
        body = Body(page, self._theme, _relative_to(url), {page: ""})
        has_math = shows_math(page, request)
        needs = libraries.needs([(page, page.note.within(request))])
        context = self._context(url, page.note.lang, needs, has_math)
        return body.figure_page(request, relative_url(page.url, url), **context)

    def not_found(self, node: Node | None, inlined: Mapping[str, object]) -> str:
        """It is served at any depth, so it fetches nothing and links from the root."""
        home = self._navigation.nodes["index.html"]
        root = urlsplit(self._project.settings.base_url).path
        body = Markup()
        if page := node and node.page:
            body = Body(page, self._theme, _relative_to("", root or "/"), {page: ""}).html()
        return self._theme.render(
            "404.html",
            page=node,
            body=body,
            root=root,
            probe=ASSETS + "icon.svg",
            homes=self._navigation.translations(home),
            **{
                **self._context(NOT_FOUND, (node or home).lang, libraries.needs([]), False),
                **inlined,
            },
        )


def _sections(page: Page) -> list[tuple[Entry, list[Entry]]]:
    """Each top heading, with those under it."""
    found: list[tuple[Entry, list[Entry]]] = []
    has_top = False
    for entry, depth in contents(page):
        has_top |= not depth
        if depth and has_top:
            found[-1][1].append(entry)
        else:
            found.append((entry, []))
    return found


def _relative_to(url: str, root: str = "") -> Locator:
    def locate(target: Target, embedded: bool) -> str:
        if target.url == url and target.fragment:
            return anchor(target.fragment)
        return root + relative_url(target.url, url) + anchor(target.fragment)

    return locate
