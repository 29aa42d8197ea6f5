"""The plan of a site: each of its files, and how to make it when it is wanted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from markupsafe import Markup

from cutline import words
from cutline.figures.compiled import Compiled
from cutline.fingerprint import of_bytes, of_path
from cutline.notes.model import FigureRequest
from cutline.paths import relative_url
from cutline.problems import Problem
from cutline.publish import bokehjs, search, snippets
from cutline.publish.body import Body, Locator, anchor
from cutline.publish.content import Content
from cutline.publish.files import is_note, matches
from cutline.publish.navigation import NOT_FOUND, Navigation, Node, table_of_contents
from cutline.publish.pages import Page, Target
from cutline.publish.single_file import NOTE_STYLES, SingleFiles, math_font, offline_problems
from cutline.publish.theme import Theme
from cutline.publish.workshop import Workshop
from cutline.settings import localised

#: A file to copy, or a function that makes the content.
Maker = Path | Callable[[], bytes | str]

ASSETS = "assets/cutline/"
# Hosts and crawlers look for these at the root, so nothing links to them.
_ALWAYS_COPIED = ("CNAME", "robots.txt", "favicon.ico")


class Site:
    def __init__(self, content: Content, workshop: Workshop) -> None:
        self.files: dict[str, Maker] = {}
        self.problems: list[Problem] = []
        self._content, self._project = content, content.project
        self._theme = Theme(content.project, workshop.cache)
        self._navigation = Navigation(content.project, content.pages)
        self._owners: dict[str, str] = {}
        self._assets: dict[str, str] = {}  # the query that makes a browser fetch a changed one

        math = math_font(content.pages, workshop)
        self._plan_pages()
        self._plan_assets()
        # Last, as the font is being made meanwhile.
        if math:
            self._asset("math.woff2", math[1], of_bytes(math[0]))
            self._asset("math-licence.txt", partial(self._theme.text, "fonts/OFL.txt"))
        if self._project.settings.handouts:
            self._plan_handouts(SingleFiles(content, self._theme, workshop), math and math[1])
        self._plan_copies()

    @property
    def inputs(self) -> set[Path]:
        """The files that the figures read."""
        figures = (figure for page in self._content.pages for figure in page.figures)
        return {
            Path(path).resolve() for f in figures if isinstance(f, Compiled) for path in f.inputs
        }

    def _add(self, path: str, maker: Maker, owner: str = "") -> None:
        """`owner` is the author's file behind this one, if there is one."""
        if (key := path.casefold()) not in self._owners:
            self.files[path], self._owners[key] = maker, owner
        elif owner or self._owners[key]:
            file, other = (owner, self._owners[key]) if owner else (self._owners[key], "")
            message = f"it would be published as {path}, as would {other or 'a file of cutline'}"
            self.problems.append(Problem(file, 1, message, "rename it"))

    def _asset(self, name: str, maker: Maker, version: str = "") -> None:
        self._add(ASSETS + name, maker)
        self._assets[name] = f"?v={version[:8]}" if version else ""

    def _plan_pages(self) -> None:
        nodes = self._navigation.nodes
        for page in self._content.pages:
            render = self._not_found if page.url == NOT_FOUND else self._page
            self._add(page.url, partial(render, nodes[page.url]), page.file)
            for index, request in enumerate(page.note.figures):
                if figure := page.compiled(request):
                    self._add(page.embed_url(request), partial(self._embed, page, index), page.file)
                    self._add(page.embed_url(request, ".svg"), figure.picture.encode, page.file)
        for node in nodes.values():
            if node.page is None:
                self._add(node.url, partial(self._page, node))
        if NOT_FOUND not in nodes:
            self._add(NOT_FOUND, partial(self._not_found, None))
        self._add(".nojekyll", bytes)
        if self._project.settings.base_url:
            urls = [self._absolute(url) for url in sorted(nodes) if url != NOT_FOUND]
            self._add("sitemap.xml", partial(self._theme.render, "sitemap.xml", urls=urls))

    def _plan_assets(self) -> None:
        theme = self._theme
        bundles = bokehjs.needed(f for page in self._content.pages for f in page.figures)
        texts = {
            "site.css": theme.styles(*NOTE_STYLES[:-1], "site", "print"),
            "site.js": theme.scripts("site", "search", "print"),
            "icon.svg": theme.text("icon.svg"),
        }
        if bundles:
            texts["runtime.js"] = theme.scripts("runtime", "share")
        for name, text in texts.items():
            self._asset(name, text.encode, of_bytes(text))
        for bundle in bundles:
            path = bokehjs.path(bundle)
            self._asset(path.name, path, of_path(path))
        pages = [page for page in self._content.pages if page.url != NOT_FOUND]
        self._asset("search-index.js", partial(search.index_script, pages))

    def _plan_handouts(self, single: SingleFiles, math: Callable[[], bytes] | None) -> None:
        pages = [page for page in self._content.pages if page.url != NOT_FOUND]
        for page in pages:
            make = partial(single.handout, [page], math if page.note.math_characters else None)
            self._add(page.handout_url, make, page.file)
        self.problems += [p for p in offline_problems(pages, "") if p.severity == "warning"]

    def _plan_copies(self) -> None:
        files, pages = self._content.files, self._content.pages
        wanted = {t.source for page in pages for t in page.targets if t and t.source == t.url}
        if patterns := self._project.settings.include:
            wanted.update(s for s in files.walk() if matches(s, patterns) and not is_note(s))
        for source in sorted({*wanted, *_ALWAYS_COPIED}):
            if (path := files.find(source)) and path.is_file():
                self._add(source, path, self._project.file(source))

    def _absolute(self, url: str) -> str:
        return self._project.settings.base_url + quote(url)

    def _context(self, url: str, lang: str, figures: list[Any], math: bool) -> dict[str, Any]:
        """What every template of the site is given."""
        settings = self._project.settings

        def asset(name: str) -> str:
            return relative_url(ASSETS + name, url) + self._assets[name]

        return {
            "lang": lang,
            "words": words.for_language(lang),
            "theme": self._theme,
            "site": {
                "title": self._project.title(lang),
                "description": localised(settings.description, lang),
                "base_url": settings.base_url,
                "extra": settings.extra,
            },
            "url": lambda target: relative_url(target, url),
            "absolute": self._absolute,
            "asset": asset,
            "font": math and asset("math.woff2"),
            "bundles": [{"name": b, "url": asset(f"{b}.min.js")} for b in bokehjs.needed(figures)],
        }

    def _page(self, node: Node) -> str:
        page, body, figures = node.page, Markup(), []
        if page:
            share = partial(self._share, page)
            body = Body(page, self._theme, _relative_to(page.url), {page: ""}, share).html()
            figures = page.figures
        # Titles in the menu can have formulas too; a browser fetches the font only if they do.
        context = self._context(node.url, node.lang, figures, "math.woff2" in self._assets)
        return self._theme.render(
            "page.html",
            page=node,
            note=page and page.note,
            meta=page.note.meta if page else {},
            body=body,
            listing=self._navigation.listing(node),
            menu=self._navigation.menu(node),
            contents=table_of_contents(page.note) if page else [],
            translations=self._navigation.translations(node),
            handout=page.handout_url if page and self._project.settings.handouts else "",
            **context,
        )

    def _share(self, page: Page, request: FigureRequest, figure: Compiled) -> dict[str, str]:
        url = relative_url(page.embed_url(request), page.url)
        if self._project.settings.base_url:
            url = self._absolute(page.embed_url(request))
        title = request.caption_text or page.note.title
        return {"url": url, "snippet": snippets.iframe(self._theme, figure, title, url=url)}

    def _embed(self, page: Page, index: int) -> str:
        request = page.note.figures[index]
        url = page.embed_url(request)
        body = Body(page, self._theme, _relative_to(url), {page: ""})
        has_math = "<math" in request.caption
        return self._theme.render(
            "embed.html",
            title=request.caption_text or page.note.title,
            figure=Markup(body.figure(index, numbered=False)),
            source={
                "title": page.note.title,
                "url": relative_url(page.url, url) + anchor(request.id),
            },
            **self._context(url, page.note.lang, [page.figures[index]], has_math),
        )

    def _not_found(self, node: Node | None) -> str:
        """It is served at any depth, so it fetches nothing and links from the root."""
        home = self._navigation.nodes["index.html"]
        root = urlsplit(self._project.settings.base_url).path
        body = Markup()
        if node and node.page:
            body = Body(
                node.page, self._theme, _relative_to("", root or "/"), {node.page: ""}
            ).html()
        return self._theme.render(
            "404.html",
            page=node,
            body=body,
            root=root,
            probe=ASSETS + "icon.svg",
            homes=self._navigation.translations(home),
            inline={"styles": self._theme.styles(*NOTE_STYLES)},
            **self._context(NOT_FOUND, (node or home).lang, [], False),
        )


def _relative_to(url: str, root: str = "") -> Locator:
    def locate(target: Target, embedded: bool) -> str:
        if target.url == url and target.fragment:
            return anchor(target.fragment)
        return root + relative_url(target.url, url) + anchor(target.fragment)

    return locate
