"""The order of the pages: folders, neighbours and translations."""

import posixpath
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple, Protocol, TypeVar

from markupsafe import Markup, escape

from cutline import words
from cutline.content import page_text
from cutline.content.courses.model import Entry, Role
from cutline.content.pages import Page
from cutline.content.patterns import natural_order
from cutline.content.project import Project
from cutline.notes.model import Note

#: The most entries of one folder in a large site's menu, so that it does not grow with the site.
MENU_SIZE = 15
NOT_FOUND = "404.html"
#: The title that a home page has from its file's name. A listed course's own title replaces it.
UNTITLED = "index"


class Placed(Protocol):
    """A note and where it stands, which is all that its order depends on."""

    @property
    def source(self) -> str: ...
    @property
    def url(self) -> str: ...
    @property
    def note(self) -> Note: ...


AnyPlaced = TypeVar("AnyPlaced", bound=Placed)


class _Rank(NamedTuple):
    """Sorts a folder's entries by `order`, then by name with numbers as numbers."""

    unordered: bool
    order: float
    pieces: list[str | int]
    name: str


@dataclass(eq=False)
class Node:
    """A page, or a folder with its index. A generated index has no `page`.

    Nor has a part of a listed course, which is only a title: its `url` is its first page's.
    """

    url: str
    page: Page | None = None
    title: str = ""
    title_html: Markup = field(default_factory=Markup)
    lang: str = ""
    children: list["Node"] = field(default_factory=list)
    parent: "Node | None" = None
    position: int = 0  # among its parent's children
    previous: "Node | None" = None
    next: "Node | None" = None
    is_part: bool = False

    @cached_property
    def description(self) -> str:
        return page_text.description(self.page) if self.page else ""

    @property
    def home(self) -> "Node":
        return self.parent.home if self.parent else self

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Translation(NamedTuple):
    lang: str
    name: str
    url: str
    exact: bool  # false where the language's home page stands in


class Navigation:
    """One tree for each language. Pages outside the language folders are in the main one's."""

    def __init__(self, project: Project, pages: Sequence[Page]) -> None:
        self._project = project
        self.nodes = {page.url: Node(page.url, page) for page in pages}
        root = self._folder("")
        if project.listed:
            self._follow_list(root, project.listed.entries)
        else:
            for node in list(self.nodes.values()):
                if node.url != NOT_FOUND:
                    self._attach(node)
        self._describe(root)
        if NOT_FOUND in self.nodes:
            self._describe(self.nodes[NOT_FOUND])

        urls = {lang: f"{lang}/index.html" for lang in project.languages}
        self.homes = {lang: self.nodes[url] for lang, url in urls.items() if url in self.nodes}
        for home in self.homes.values():
            root.children.remove(home)
            home.parent = None
        self._main = next(iter(self.homes), "")
        if main := self.homes.get(self._main):
            if main.page is None:  # then the site's own index is that language's home
                root.children = sorted([*main.children, *root.children], key=_order)
                self.homes[self._main] = root
            root.lang = root.page.note.lang if root.page else main.lang
            self._describe_folder(root)
        for tree in (root, *self.homes.values()):
            _link(tree)

    def listing(self, node: Node) -> list[Node]:
        """What an index lists: all of its folder, if the index is generated or the folder is large.

        The home page of a listed course has all of the course, with its parts.
        """
        if self._project.listed and node.url == "index.html":
            return [*node.walk()][1:]
        if node.page:
            return node.children if len(node.children) > MENU_SIZE else []
        homes = self.homes.values() if node.url == "index.html" else ()
        return [*node.children, *(home for home in homes if home.page)]

    def translations(self, node: Node) -> list[Translation]:
        """The page in each language, its own included."""
        if len(self.homes) < 2:
            return []
        own = self._project.language_folder(node.url)
        path = node.url.removeprefix(f"{own}/")
        found = []
        for lang, home in self.homes.items():
            twin = self.nodes.get(f"{lang}/{path}")
            if lang == self._main and not (twin and twin.page):
                twin = self.nodes.get(path, twin)
            code = lang.replace("_", "-")
            found.append(
                Translation(code, words.language_name(lang), (twin or home).url, bool(twin))
            )
        return found

    def _folder(self, folder: str) -> Node:
        url = posixpath.join(folder, "index.html")
        return self.nodes.setdefault(url, Node(url))

    def _attach(self, node: Node) -> None:
        while node.parent is None and node.url != "index.html":
            node.parent = self._folder(posixpath.dirname(node.url.removesuffix("/index.html")))
            node.parent.children.append(node)
            node = node.parent

    def _follow_list(self, root: Node, entries: Sequence[Entry]) -> None:
        """Pages that the list lacks come after it."""
        waiting = {n.page.source: n for n in self.nodes.values() if n.page and n.url != NOT_FOUND}
        root.children = _listed_nodes(entries, waiting, root)
        root.children += sorted((n for n in waiting.values() if n is not root), key=_order)
        for hidden in self.nodes.values():
            if hidden.parent:
                self._describe(hidden)

    def _describe(self, node: Node) -> None:
        for child in node.children:
            self._describe(child)
        if not self._project.listed:
            node.children.sort(key=_order)
        if node.is_part:
            node.title_html, node.lang = escape(node.title), node.children[0].lang
        elif node.page:
            note = node.page.note
            node.title, node.title_html, node.lang = note.title, Markup(note.title_html), note.lang
            if self._project.listed and node.url == "index.html" and note.title == UNTITLED:
                node.title = self._project.title(note.lang)
                node.title_html = escape(node.title)
        else:
            own = self._project.language_folder(node.url).replace("_", "-")
            first = node.children[0].lang if node.children else "en"
            node.lang = own or self._project.settings.language or first
            self._describe_folder(node)

    def _describe_folder(self, node: Node) -> None:
        if node.page is None:
            folder = posixpath.dirname(node.url)
            is_home = not folder or folder in self._project.languages
            node.title = self._project.title(node.lang) if is_home else posixpath.basename(folder)
            node.title_html = escape(node.title)


def _listed_nodes(entries: Sequence[Entry], waiting: dict[str, Node], root: Node) -> list[Node]:
    """Takes each page from `waiting`. A hidden page gets `root` as its parent, and no place."""
    found: list[Node] = []
    for entry in entries:
        node = waiting.pop(entry.source, None)
        children = _listed_nodes(entry.children, waiting, root)
        if node is root:
            found += children
        elif entry.hidden:
            for hidden in [node, *children] if node else children:
                hidden.parent = root
        elif node:
            node.children = children
            found.append(node)
        elif children and entry.title and not entry.source:
            found.append(Node(children[0].url, title=entry.title, children=children, is_part=True))
        else:
            found += children
    return found


def chapter_numbers(
    project: Project, notes: Sequence[Placed], unnumbered: Collection[str] = ()
) -> dict[str, str]:
    """By source: 1, 2, … in each language, and A, B, … for a listed course's appendices."""
    course = project.listed
    entries: Mapping[str, Entry] = course.pages if course and course.has_chapters else {}
    numbers = {}
    for book in reading_order(project, notes):
        counts = Counter[Role]()
        for placed in book:
            entry = entries.get(placed.source, Entry())
            # A listed chapter may well be the only file of its folder.
            is_index = placed.url == "index.html" or (not course and _is_index(placed.url))
            if (
                is_index
                or entry.hidden
                or entry.role == "unnumbered"
                or placed.source in unnumbered
            ):
                continue
            counts[entry.role] += 1
            count = counts[entry.role]
            numbers[placed.source] = _letters(count) if entry.role == "appendix" else str(count)
    return numbers


def _is_index(url: str) -> bool:
    return posixpath.basename(url) == "index.html"


def _letters(number: int) -> str:
    higher, last = divmod(number - 1, len(ascii_uppercase))
    return (_letters(higher) if higher else "") + ascii_uppercase[last]


def reading_order(project: Project, notes: Sequence[AnyPlaced]) -> list[list[AnyPlaced]]:
    """The notes of each language, as the links to the next page lead through them."""
    if course := project.listed:
        places = {source: place for place, source in enumerate(course.pages)}

        def listed_rank(placed: Placed) -> tuple[bool, int, _Rank]:
            place = places.get(placed.source, len(places))
            return placed.url != "index.html", place, _rank(placed.url, placed.note.order)

        return [sorted((placed for placed in notes if placed.url != NOT_FOUND), key=listed_rank)]
    orders = {placed.url: placed.note.order for placed in notes}
    folders = {url: project.language_folder(url) for url in orders}
    main = next((lang for lang in project.languages if lang in folders.values()), "")

    def ranks(placed: Placed) -> tuple[bool, list[_Rank]]:
        lang, path, found = folders[placed.url], "", []
        for name in placed.url.split("/"):
            path = posixpath.join(path, name)
            url = path if path == placed.url else f"{path}/index.html"
            if name != "index.html" and path != lang:
                found.append(_rank(url, orders.get(url)))
        # With a home page of its own, the main language follows the pages outside its folder.
        return bool(lang) and f"{lang}/index.html" in orders, found

    by_language: dict[str, list[AnyPlaced]] = {lang: [] for lang in project.languages}
    for placed in sorted(notes, key=ranks):
        if placed.url != NOT_FOUND:
            by_language.setdefault(folders[placed.url] or main, []).append(placed)
    return [book for book in by_language.values() if book]


def _order(node: Node) -> _Rank:
    return _rank(node.url, node.page.note.order if node.page else None)


def _rank(url: str, order: float | None) -> _Rank:
    name = posixpath.basename(url.removesuffix("/index.html")).removesuffix(".html")
    return _Rank(order is None, order or 0, natural_order(name), name)


def _link(tree: Node) -> None:
    before = None
    for node in tree.walk():
        for position, child in enumerate(node.children):
            child.parent, child.position = node, position
        if node.is_part:
            continue
        node.previous = before
        if before:
            before.next = node
        before = node
