"""Pages that carry everything they need: handouts, inline embeds and lone figures."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from cutline.content.gather import Content
from cutline.content.page_text import Entry, contents
from cutline.content.pages import Page, Target
from cutline.figures.compiled import Compiled
from cutline.jobs.scheduler import Scheduler
from cutline.notes.model import FigureRequest
from cutline.notes.slots import MARK
from cutline.outputs import charts, font, libraries
from cutline.outputs.body import Body
from cutline.outputs.media import data_url
from cutline.outputs.theme import Theme
from cutline.outputs.titles import Byline, byline, numbered_title
from cutline.outputs.urls import NOWHERE, Locator, anchor
from cutline.problems import Problem


class MathFont(NamedTuple):
    repertoire: str
    #: Waits for the font file, which is being made meanwhile.
    data: Callable[[], bytes]


def math_font(pages: Iterable[Page], scheduler: Scheduler) -> MathFont | None:
    """The part of the font that these pages need."""
    used = set[str]().union(*map(math_characters, pages))
    if not used:
        return None
    repertoire = font.repertoire(used)
    return MathFont(repertoire, scheduler.soon(f"{font.__name__}:subset", repertoire))


def math_characters(page: Page) -> str:
    figures = (figure for figure in page.figures if isinstance(figure, Compiled))
    labels = "".join(character for figure in figures for character in figure.math_characters)
    return page.math_characters + labels


def shows_math(page: Page, request: charts.Embeddable) -> bool:
    """Whether a figure needs the font when it stands alone."""
    if not isinstance(request, FigureRequest):
        return bool(page.math_characters)
    figure, caption = page.compiled(request), request.caption.html
    may_borrow = (MARK in caption or request.states) and page.math_characters  # through a slot
    return bool("<math" in caption or may_borrow or (figure and figure.math_characters))


class Chapter(NamedTuple):
    """A note in a handout."""

    id: str
    prefix: str  # of its ids
    lang: str
    title: Markup
    byline: Byline
    is_numbered: bool
    contents: list[tuple[Entry, int]]
    body: Markup
    answers: Markup  # those that stand after the last chapter


class SingleFiles:
    def __init__(self, content: Content, theme: Theme, scheduler: Scheduler) -> None:
        self._content, self._theme, self._scheduler = content, theme, scheduler

    def handout(
        self, pages: Sequence[Page], math: MathFont | None, title: str = "", paper: str = ""
    ) -> str:
        """With a size of `paper` it is only for printing, and its figures are their posters."""
        several = len(pages) > 1
        prefixes = {page: f"n{i}-" if several else "" for i, page in enumerate(pages, start=1)}
        lang = pages[0].note.lang
        return self._theme.render(
            "handout.html",
            title=title or (self._content.project.title(lang) if several else pages[0].note.title),
            chapters=[self._chapter(page, prefixes) for page in pages],
            paper=paper,
            **self.inlined(lang, libraries.needs_of_pages(pages, bool(paper)), math),
        )

    def _chapter(self, page: Page, prefixes: dict[Page, str]) -> Chapter:
        body = Body(page, self._theme, self.locator(prefixes), prefixes, is_single_file=True)
        is_alone = len(prefixes) == 1
        return Chapter(
            id=_top(page, prefixes[page]),
            prefix=prefixes[page],
            lang=page.note.lang,
            title=numbered_title(page),
            byline=self.byline(page),
            is_numbered=bool(page.chapter),
            contents=contents(page),
            body=body.html(answers=is_alone),
            answers=Markup() if is_alone else body.answers(with_title=True),
        )

    def byline(self, page: Page) -> Byline:
        return byline(page, self._content.project)

    def figure(self, page: Page, request: charts.Embeddable) -> str:
        """The figure's bare page, as the site has it but with nothing to fetch."""
        body = Body(page, self._theme, self.locator({}), {page: ""}, is_single_file=True)
        math = math_font([page], self._scheduler) if shows_math(page, request) else None
        base_url = self._content.project.settings.base_url
        context = self.inlined(
            page.note.lang, libraries.needs([(page, page.note.within(request))]), math
        )
        return body.figure_page(request, base_url and base_url + quote(page.url), **context)

    def inlined(self, lang: str, needs: libraries.Needs, math: MathFont | None) -> dict[str, Any]:
        """What `base.html` needs for a page that fetches nothing."""
        return {
            "lang": lang,
            "words": self._theme.words(lang),
            "theme": self._theme,
            "course_title": self._content.project.title(lang),
            "inline": {"styles": self._theme.styles()},
            "font": math and data_url(math.data(), "math.woff2"),
            "needs": needs,
            "library": lambda name: Markup(libraries.compressed(name, self._scheduler.cache)),
        }

    def locator(self, prefixes: dict[Page, str]) -> Locator:
        included = {page.source: (page, prefix) for page, prefix in prefixes.items()}
        base_url = self._content.project.settings.base_url

        def locate(target: Target, embedded: bool) -> str:
            if target.content is not None:
                return data_url(target.content, target.url)
            if target.source in included:
                page, prefix = included[target.source]
                if target.fragment == "top" and "top" not in page.note.labels:
                    return anchor(_top(page, prefix))
                return anchor(prefix + target.fragment if target.fragment else _top(page, prefix))
            if embedded and target.is_file:
                copy = self._content.copies[target.source]
                data = copy if isinstance(copy, bytes) else copy.read_bytes()
                return data_url(data, target.source) + anchor(target.fragment)
            return base_url + quote(target.url) + anchor(target.fragment) if base_url else NOWHERE

        return locate


def _top(page: Page, prefix: str) -> str:
    return prefix + (page.note.title_id or "top")


def offline_problems(pages: Iterable[Page], base_url: str, kind: str = "handout") -> list[Problem]:
    """What a reader of a single file will miss."""
    pages = list(pages)
    included = {page.source for page in pages}
    problems = []
    for page in pages:
        problems += charts.missing_offline(page, page.note.slots.values())
        for link in page.note.links:
            target = page.links.get(link)
            is_apart = link.path is None or (target and not target.source)
            if link.embedded and is_apart and not link.url.startswith("data:"):
                message = f"{link.url} will be missing offline"
                hint = "save it beside the note and link to that copy"
                problems.append(page.problem(link.line, message, hint, "warning"))
            elif target and not (link.embedded or base_url or target.source in included):
                message = f"{target.source or target.url} is not in the {kind}: its link is text"
                hint = "give --base-url to link to the site"
                problems.append(page.problem(link.line, message, hint, "notice"))
    return problems
