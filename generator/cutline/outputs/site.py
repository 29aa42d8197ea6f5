"""The plan of a site: each of its files, and how to make it when it is wanted."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from cutline.content.gather import Content
from cutline.content.hazards import lfs_pointers, site_hazards
from cutline.content.navigation import NOT_FOUND, Navigation, Node
from cutline.content.pages import Page
from cutline.figures.compiled import Compiled
from cutline.jobs.fingerprints import files_among, of_bytes
from cutline.jobs.scheduler import Scheduler
from cutline.notes.model import Asset
from cutline.outputs import charts, head, libraries, search
from cutline.outputs.media import data_url
from cutline.outputs.single_file import (
    MathFont,
    SingleFiles,
    math_characters,
    math_font,
    offline_problems,
)
from cutline.outputs.site_pages import ASSETS, SLIDES, SitePages
from cutline.outputs.slides import deck
from cutline.outputs.theme import Theme
from cutline.outputs.widget_states import picture_file
from cutline.problems import Problem

#: A file to copy, or a function that makes the content.
Maker = Path | Callable[[], bytes | str]


class Site:
    """The speaker's edition, which is the preview, has every note's slides."""

    def __init__(self, content: Content, scheduler: Scheduler) -> None:
        self.files: dict[str, Maker] = {}
        self.problems: list[Problem] = []
        self.pages = content.pages
        self._listed = [page for page in content.pages if page.url != NOT_FOUND]
        self.content, self._project = content, content.project
        self._cache = scheduler.cache
        self._theme = Theme(content.project, scheduler.cache)
        self._navigation = Navigation(content.project, content.pages)
        self._owners: dict[str, str] = {}
        self._assets: dict[str, str] = {}
        self._images: dict[Page, str] = {}
        self._single = SingleFiles(content, self._theme, scheduler)
        self._pages = SitePages(
            self._project, self._theme, self._navigation, self._assets, self._images, content.copies
        )
        self._math = math_font(content.pages, scheduler)
        self.problems += self._theme.problems()

        self._plan_pages()
        self._plan_assets()
        self._plan_font()  # late, as it is being made meanwhile
        self._plan_single_files()
        self._plan_copies()
        if self._project.settings.base_url:
            self._plan_for_crawlers()
        self.problems += site_hazards(self._owners, content.files.out)
        for page in self._listed if content.edition.for_speaker else ():
            # Unasked, so they give way to any file.
            self.files.setdefault(SLIDES + page.url, partial(self._deck, page))

    @property
    def home_language(self) -> str:
        return self._navigation.nodes["index.html"].lang

    @property
    def inputs(self) -> set[Path]:
        """The files that the figures read, and those that the notes include or cite."""
        figures = (figure for page in self.content.pages for figure in page.figures)
        return self.content.inputs | {
            path.resolve()
            for f in figures
            if isinstance(f, Compiled)
            for path in files_among(f.inputs)
        }

    def recipes(self) -> dict[str, str]:
        """For the pages that have one, a digest that changes whenever the page would."""
        digests = {page.url: digest for page, digest in self._digests.items()}
        return {
            url: recipe
            for url, node in self._navigation.nodes.items()
            if url != NOT_FOUND and (recipe := self._pages.recipe(node, digests.get(url, "")))
        }

    @cached_property
    def _digests(self) -> dict[Page, str]:
        """Of each note's text with its slots filled, but for its figures."""
        languages = {page.note.lang for page in self._listed}
        words = {lang: of_bytes(repr(self._project.words(lang))) for lang in languages}
        return {
            page: of_bytes(page.url, page.key, page.resolved, words[page.note.lang])
            for page in self._listed
        }

    def _add(self, path: str, maker: Maker, owner: str = "") -> None:
        """`owner` is the author's file behind this one, if there is one."""
        if path not in self._owners:
            self.files[path], self._owners[path] = maker, owner
        elif owner or self._owners[path]:
            file, other = (owner, self._owners[path]) if owner else (self._owners[path], "")
            message = f"it would be published as {path}, as would {other or 'a file of cutline'}"
            self.problems.append(Problem(file, 1, message, "rename it"))

    def _asset(self, name: str, maker: Maker, version: str = "") -> None:
        self._add(ASSETS + name, maker)
        self._assets[name] = f"?v={version[:8]}" if version else ""

    def _plan_pages(self) -> None:
        nodes = self._navigation.nodes
        for page in self.content.pages:
            render = self._not_found if page.url == NOT_FOUND else self._pages.page
            self._add(page.url, partial(render, nodes[page.url]), page.file)
            posters = filter(None, map(charts.poster_file, page.posters.values()))
            for asset in (*page.note.all(Asset), *posters):
                self._add(asset.url, partial(bytes, asset.data))
            for block in charts.chart_figures(page):
                self._add(page.embed_url(block), partial(self._pages.embed, page, block), page.file)
            for request in page.note.figures:
                if figure := page.compiled(request):
                    embed = partial(self._pages.embed, page, request)
                    self._add(page.embed_url(request), embed, page.file)
                    self._add(
                        page.embed_url(request, ".svg"),
                        partial(picture_file, page, request, figure),
                        page.file,
                    )
        for node in nodes.values():
            if node.page is None:
                self._add(node.url, partial(self._pages.page, node))
        if NOT_FOUND not in nodes:
            self._add(NOT_FOUND, partial(self._not_found, None))
        self._add(".nojekyll", bytes)

    def _not_found(self, node: Node | None) -> str:
        page = node.page if node else None
        lang = node.lang if node else self.home_language
        inlined = self._single.inlined(lang, libraries.needs_of_pages([page]), self._math_of(page))
        return self._pages.not_found(node, inlined)

    def _math_of(self, page: Page | None) -> MathFont | None:
        return self._math if page and math_characters(page) else None

    def _plan_assets(self) -> None:
        theme = self._theme
        needs = libraries.needs_of_pages(self.content.pages)
        texts = {
            "site.css": theme.styles("site"),
            "site.js": theme.scripts("site", "search", "print", "cells", "videos"),
            "icon.svg": theme.text("icon.svg"),
        }
        if any(page.figures for page in self.content.pages):
            texts["runtime.js"] = theme.scripts("runtime", "share")
        if needs.has_charts:
            texts |= {
                "charts.js": theme.scripts("charts"),
                "charts.css": theme.text("css/charts.css"),
            }
        if needs.has_quizzes:
            texts |= {
                "quizzes.js": theme.scripts("quizzes"),
                "quizzes.css": theme.text("css/quizzes.css"),
            }
        for name, text in texts.items():
            self._asset(name, text.encode, of_bytes(text))
        for logo in theme.logos:
            self._asset(logo.name, partial(bytes, logo.data), of_bytes(logo.data))
        for name in needs.libraries:
            script = libraries.LIBRARIES[name](self._cache)
            self._asset(libraries.file_name(name), partial(bytes, script), of_bytes(script))
        self._asset("search-index.js", lambda: search.index_script(self._digests, self._cache))

    def _plan_font(self) -> None:
        if math := self._math:
            self._asset("math.woff2", math.data)
            self._asset("math.css", partial(self._font_sheet, math), of_bytes(math.repertoire))
            self._asset("math-licence.txt", partial(self._theme.text, "fonts/OFL.txt"))

    def _font_sheet(self, math: MathFont) -> str:
        name = "math.woff2"
        return self._theme.render("css/font.css", font=data_url(math.data(), name), file=name)

    def _plan_single_files(self) -> None:
        settings = self._project.settings
        for page in self._listed if settings.handouts else ():
            make = partial(self._single.handout, [page], self._math_of(page))
            self._add(page.handout_url, make, page.file)
        for page in self._listed if settings.slides else ():
            self._add(SLIDES + page.url, partial(self._deck, page), page.file)
        if settings.handouts or settings.slides:
            missing = offline_problems(self._listed, "")
            self.problems += [problem for problem in missing if problem.severity == "warning"]

    def _deck(self, page: Page) -> str:
        return deck(self._single, self._theme, page, self._math_of(page))

    def _plan_copies(self) -> None:
        copies = self.content.copies
        self.problems += lfs_pointers(self.content.files, copies)
        for source, copy in copies.items():
            maker = copy if isinstance(copy, Path) else partial(bytes, copy)
            self._add(source, maker, self._project.file(source))

    def _plan_for_crawlers(self) -> None:
        nodes = self._navigation.nodes
        urls = [self._pages.absolute(url) for url in sorted(nodes) if url != NOT_FOUND]
        self._add("sitemap.xml", partial(self._theme.render, "sitemap.xml", urls=urls))
        self._asset("card.png", self._theme.path("card.png"))
        images, problems = head.card_images(self.content.pages, self.files)
        self._images.update(images)
        self.problems += problems
