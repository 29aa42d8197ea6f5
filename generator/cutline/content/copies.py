"""Which files a site is asked to publish beside its pages."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from cutline.content.files import Files, is_note
from cutline.content.links import Dead, Linker
from cutline.content.pages import Page, PlacedNote
from cutline.content.withheld import Absent
from cutline.notes.model import Link
from cutline.suffixes import format_of

# Hosts and crawlers look for these at the root, so nothing links to them.
_ALWAYS_COPIED = ("CNAME", "robots.txt", "favicon.ico")


class Asked(NamedTuple):
    sources: set[str]
    refused: list[Absent]  # though `include` matches them


def asked_for(
    pages: Sequence[Page], drafts: Sequence[PlacedNote], linker: Linker, files: Files
) -> Asked:
    sources = {target.source for page in pages for target in page.targets if target.is_file}
    sources.update(name for name in _ALWAYS_COPIED if (path := files.find(name)) and path.is_file())
    sources.update(_linked_notebooks(pages), linker.refused)
    if files.project.settings.downloads:
        sources.update(page.source for page in pages if format_of(page.source) == "notebook")
    included, refused = files.included(), []
    private = {*_linked_privately(pages, drafts, linker)} if included else set()
    for source in included.keys() - sources:
        left_out = included[source]
        if left_out or source in private:
            cause = left_out.cause if left_out else "only what is withheld links to it"
            refused.append(Absent(files.project.file(source), 0, "private download", cause))
        else:
            sources.add(source)
    return Asked(sources, refused)


def _linked_notebooks(pages: Sequence[Page]) -> Iterator[str]:
    """A notebook that a Markdown note links to stays a download when it becomes a page too."""
    for page in pages:
        for link, target in page.links.items() if is_note(page.source) else ():
            if format_of(link.path or "") == "notebook" == format_of(target.source):
                yield target.source


def _linked_privately(
    pages: Sequence[Page], drafts: Sequence[PlacedNote], linker: Linker
) -> Iterator[str]:
    """The files that drafts, and the withheld parts of pages, link to or show."""
    slots = [(placed, slot) for placed in (*pages, *drafts) for slot in placed.note.omitted]
    slots += ((placed, link) for placed in drafts for link in placed.note.links)
    for placed, slot in slots:
        if isinstance(slot, Link) and slot.path:
            with suppress(Dead):
                if (target := linker.destination(placed, slot)).is_file:
                    yield target.source
