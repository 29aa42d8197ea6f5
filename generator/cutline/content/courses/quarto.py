"""Quarto's books and websites: `_quarto.yml`."""

import posixpath
from collections.abc import Iterator, Sequence

from cutline.content.courses import macros
from cutline.content.courses.folder import DOCUMENT_SUFFIXES, Folder, Value, first
from cutline.content.courses.model import Course, Entry, Role

_INCLUDES = ("include-in-header", "include-before-body", "include-after-body")
_NEVER_RENDERED = ("readme", "claude", "agents")


def read(folder: Folder, name: str) -> Course:
    main = folder.yaml(name)
    files = [*map(folder.yaml, reversed(folder.files(main["metadata-files"]))), main]
    about = [file[section] for section in ("book", "website") for file in files]
    options = [*(file["format"]["html"] for file in files), *files]

    if chapters := first(about, "chapters"):
        entries = [*_chapters(folder, chapters, "chapter")]
        entries += _chapters(folder, first(about, "appendices"), "appendix")
    else:
        entries = _website(folder, about, first(files, "project"))
    sources = (entry.source for entry in Entry(children=tuple(entries)).walk())
    return Course(
        file=main.file.name,
        entries=tuple(entries),
        home=next((s for s in sources if posixpath.splitext(s)[0] == "index"), ""),
        output=first(files, "project", "output-dir").text.strip("./"),
        title=first([*about, *files], "title").text,
        description=first([*about, *files], "description").text,
        language=first(options, "lang").text,
        has_chapters=bool(chapters) and first(options, "number-sections").truth is not False,
        bibliography=tuple(folder.files(first(options, "bibliography"))),
        macros=_macros(folder, options),
        cell_options={
            key: value.text
            for option in reversed(options)
            for key, value in (("code-fold", option["code-fold"]), *option["execute"].items())
            if value.text
        },
    )


def _chapters(folder: Folder, items: Value, role: Role) -> Iterator[Entry]:
    for item in items:
        part = item["part"]
        children = tuple(_chapters(folder, item["chapters"], role))
        if part.text.endswith(DOCUMENT_SUFFIXES):
            yield Entry(folder.page(part), children=children, role="unnumbered")
        elif part:
            yield Entry(title=part.text, children=children)
        elif _is_document(named := item["file"] or item["href"] or item):
            yield Entry(folder.page(named), role=role)


def _website(folder: Folder, about: Sequence[Value], project: Value) -> list[Entry]:
    """Quarto publishes all that it renders. What its menus leave out is only linked to."""
    rendered = _rendered(folder, project)
    navbar = first(about, "navbar")
    menus = [first(about, "sidebar"), navbar["left"], navbar["right"]]
    entries = [entry for menu in menus for entry in _menu(folder, menu, rendered)]
    return [*entries, *(Entry(source, hidden=bool(entries)) for source in rendered)]


def _rendered(folder: Folder, project: Value) -> list[str]:
    targets = [target.text for target in project["render"]]
    wanted = [target for target in targets if not target.startswith("!")]
    unwanted = [target[1:] for target in targets if target.startswith("!")]
    if output := project["output-dir"].text.strip("./"):
        unwanted.append(output)
    left_out = {source for target in unwanted for source in folder.pages(target)}
    found = [
        source
        for target in wanted or ["**"]
        # With no folder in it, a pattern holds at any depth.
        for source in folder.pages(f"**/{target}" if target.startswith("*.") else target)
        if source == target
        or posixpath.basename(source).split(".")[0].lower() not in _NEVER_RENDERED
    ]
    return [source for source in found if source not in left_out]


def _menu(folder: Folder, items: Value, rendered: Sequence[str]) -> Iterator[Entry]:
    for item in items:
        pattern = item["auto"].text or item.text
        if pattern == "auto" or item["auto"].truth:
            pattern = "**"
        if "*" in pattern or (pattern and not posixpath.splitext(pattern)[1]):
            yield from (Entry(source) for source in folder.pages(pattern) if source in rendered)
            continue
        named = item["href"] or item["file"] or item["section"] or item
        sources = folder.files(named) if _is_document(named) else []
        source = next((source for source in sources if source in rendered), "")
        children = tuple(_menu(folder, item["contents"] or item["menu"], rendered))
        title = (item["section"] or item["text"]).text
        yield from [Entry(source, title, children)] if source or title else children


def _is_document(named: Value) -> bool:
    """Menus also hold rules, headings, downloads and other sites."""
    return named.text.endswith(DOCUMENT_SUFFIXES) and "://" not in named.text


def _macros(folder: Folder, options: Sequence[Value]) -> macros.Macros:
    found: macros.Macros = {}
    for option in reversed(options):
        texts = [*option["header-includes"]]
        for item in (item for key in _INCLUDES for item in option[key]):
            texts.append(item["text"])
            for file in map(folder.read, folder.files(item["file"] or item)):
                found |= macros.from_text(file.text, file)
        for text in texts:
            found |= macros.from_text(text.text, text.file)
    return found
