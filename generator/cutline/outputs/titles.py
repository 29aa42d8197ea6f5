"""A note's title with its chapter's number, where notes are numbered."""

from markupsafe import Markup

from cutline.content.navigation import MenuItem, Node
from cutline.content.pages import Page


def numbered_title(page: Page) -> Markup:
    number = f'<span class="number">{page.chapter}</span> ' if page.chapter else ""
    return Markup(number + page.note.title_html)


def title_of(node: Node) -> Markup:
    return numbered_title(node.page) if node.page and node.page.chapter else node.title_html


def with_numbers(menu: list[MenuItem]) -> list[MenuItem]:
    """An item that does not show its page's title, such as "All notes", stays as it is."""
    return [
        item._replace(text=title_of(item.node)) if item.text is item.node.title_html else item
        for item in menu
    ]
