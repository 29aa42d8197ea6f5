"""The menu of a site's pages.

A course's whole menu is on each of its pages, so it is written once and then only marked. In a
larger site each page has the entries near it.
"""

from collections.abc import Iterable, Iterator

from markupsafe import Markup, escape

from cutline import words
from cutline.content.navigation import MENU_SIZE, Navigation, Node
from cutline.content.project import Project
from cutline.outputs.titles import title_of
from cutline.paths import relative_url

#: The most pages in one language whose menu reaches them all.
COURSE_SIZE = 200
#: A menu with no more entries than this fits a screen, and so starts with every part open.
_SHORT = 22
#: Stands for the way from a page up to the site's root.
_ROOT = "\1"


class Menus:
    def __init__(self, project: Project, navigation: Navigation) -> None:
        self._project, self._navigation = project, navigation
        self._whole: dict[Node, tuple[list[str], dict[Node, int]] | None] = {}
        self._links: dict[Node, str] = {}

    def html(self, node: Node) -> Markup:
        """The items of the list."""
        trail = [node]
        while trail[0].parent:
            trail.insert(0, trail[0].parent)
        pieces = self._marked(trail) or [*self._near(trail, 0)]
        # A root that is no language's home has to lead to them.
        homes = self._navigation.homes
        if node.url == "index.html" and node not in homes.values():
            names = {home: escape(words.language_name(lang)) for lang, home in homes.items()}
            pieces[:0] = (f"<li>{_link(home, name)}</li>" for home, name in names.items())
        return Markup("".join(pieces).replace(_ROOT, "../" * node.url.count("/")))

    def _marked(self, trail: list[Node]) -> list[str]:
        """The whole menu, opened down to the page. There is none in a large site."""
        if trail[0] not in self._whole:
            self._whole[trail[0]] = self._write_whole(trail[0])
        if not (whole := self._whole[trail[0]]):
            return []
        pieces, places = whole[0].copy(), whole[1]
        for node in trail:
            if node in places:
                pieces[places[node]] = self._start(node, True, node is trail[-1])
        return pieces

    def _write_whole(self, home: Node) -> tuple[list[str], dict[Node, int]] | None:
        """Its pieces, and the place among them of each entry's start."""
        entries = [*home.walk()][1:]
        if sum(bool(entry.page) for entry in entries) > COURSE_SIZE:
            return None
        pieces: list[str] = []
        places: dict[Node, int] = {}

        def write(nodes: Iterable[Node]) -> None:
            for node in nodes:
                places[node] = len(pieces)
                pieces.append(self._start(node, len(entries) <= _SHORT))
                write(node.children)
                pieces.append(_end(node))

        write(home.children)
        return pieces, places

    def _near(self, trail: list[Node], depth: int) -> Iterator[str]:
        folder, ahead = trail[depth], trail[depth + 1 : depth + 2]
        count = len(folder.children)
        middle = ahead[0].position if ahead else 0
        start = max(0, min(middle - MENU_SIZE // 2, count - MENU_SIZE))
        for child in folder.children[start : start + MENU_SIZE]:
            if child in ahead:
                yield self._start(child, True, child is trail[-1])
                yield from self._near(trail, depth + 1)
                yield _end(child)
            else:
                yield f"<li>{self._link(child)}</li>"
        if count > MENU_SIZE:
            index = trail[0] if folder.is_part else folder
            text = escape(self._project.words(trail[-1].lang)["all_notes"])
            yield f"<li>{_link(index, text)}</li>"

    def _start(self, node: Node, is_open: bool, is_current: bool = False) -> str:
        link = (
            _link(node, title_of(node), ' aria-current="page"') if is_current else self._link(node)
        )
        if not node.children:
            return f"<li>{link}"
        fold = "<details open>" if is_open else "<details>"
        if node.is_part:
            return f"<li>{fold}<summary>{node.title_html}</summary><ul>"
        # A summary may hold no link, so this one is only an arrow beside it.
        return f'<li>{link}{fold}<summary aria-label="{escape(node.title)}"></summary><ul>'

    def _link(self, node: Node) -> str:
        if node not in self._links:
            self._links[node] = _link(node, title_of(node))
        return self._links[node]


def _link(node: Node, html: str, attributes: str = "") -> str:
    return f'<a href="{_ROOT}{relative_url(node.url, "")}"{attributes}>{html}</a>'


def _end(node: Node) -> str:
    return "</ul></details></li>" if node.children else "</li>"
