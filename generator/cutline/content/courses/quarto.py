"""Quarto's books and websites: `_quarto.yml`."""

import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from cutline.content.courses import macros, unread
from cutline.content.courses.folder import Folder, Value, about_course, as_source, first
from cutline.content.courses.globs import Matcher, shell_globs, with_folders
from cutline.content.courses.model import DOCUMENT_SUFFIXES, Course, Entry, Role
from cutline.content.courses.quarto_settings import QuartoSettings
from cutline.content.courses.rules import Exclusion, Rules, is_document
from cutline.problems import ContentError, Problem

_INCLUDES = ("include-in-header", "include-before-body", "include-after-body")
_NEVER_RENDERED = ("readme", "claude", "agents")
_ENVIRONMENTS = {"venv", "env", "renv", "packrat", "rsconnect"}


def read(folder: Folder, name: str) -> Course:
    settings = QuartoSettings(folder, name)
    config = settings.project
    about = [config["book"], config["website"]]
    options = [config["format"]["html"], config]

    if settings.is_book:
        entries = [*_chapters(folder, config["book"]["chapters"], "chapter")]
        entries += _chapters(folder, config["book"]["appendices"], "appendix")
    else:
        entries = _website(folder, about, _rendered(folder, settings))
    sources = (entry.source for entry in Entry(children=tuple(entries)).walk())
    return Course(
        file=config.file.name,
        entries=tuple(entries),
        home=next((s for s in sources if posixpath.splitext(s)[0] == "index"), ""),
        output=as_source(config["project"]["output-dir"].text),
        title=first([*about, config], "title").text,
        description=first([*about, config], "description").text,
        about=about_course([*about, config]),
        language=first(options, "lang").text,
        has_chapters=settings.is_book and first(options, "number-sections").truth is not False,
        bibliography=tuple(folder.files(first(options, "bibliography"))),
        macros=_macros(folder, options),
    )


def rules(folder: Folder, name: str) -> Rules:
    """With no `name` there is no project, but only `_metadata.yml`."""
    settings = QuartoSettings(folder, name)
    config = settings.project
    exclusions = [*_not_rendered(settings)] if name else []
    # An `unlinked` draft is kept out of Quarto's search, but it would be in ours.
    if config["website"]["draft-mode"].text != "visible":
        drafts = config["website"]["drafts"]
        exclusions += [
            Exclusion(shell_globs(drafts, with_folders), config.cause("drafts"), is_draft=True),
            Exclusion(settings.makes_draft, settings.draft_cause, is_draft=True),
        ]
    return Rules(
        exclusions,
        settings.defaults,
        lambda: unread.of_quarto(settings.levels_read()),
        logo=folder.logo(*_logo(folder, config)) if name else (),
    )


def _logo(folder: Folder, config: Value) -> list[str]:
    """The light and the dark one. Each is a path, or the name of one of the brand's images."""
    sites = [config["book"], config["website"]]
    bars = [bar for key in ("navbar", "sidebar") for site in sites for bar in site[key]]
    logo = first([*bars, config["format"]["revealjs"], config], "logo")
    if logo.truth is False:
        return []
    brand, file = config["brand"], ""
    if not brand["logo"] and brand.truth is not False:
        named = as_source(brand.text or brand["light"].text)
        file = next(filter(folder.has, (named, "_brand.yml", "_brand/_brand.yml")), "")
        with suppress(ContentError):  # a brand keeps nothing private
            brand = folder.yaml(file)
    sizes = brand["logo"]
    chosen = logo or sizes["medium"] or sizes["small"] or sizes["large"]
    paths = []
    for theme in ("light", "dark"):
        one = chosen[theme] or chosen
        name = (one["path"] or one).text
        image = sizes[name][theme] or sizes[name] or Value(name, one.file)
        image = sizes["images"][image.text] or image
        path = (image["path"] or image).text
        is_of_brand = not logo or path != name
        paths.append(posixpath.join(posixpath.dirname(file) if is_of_brand else "", path))
    return paths


def _not_rendered(settings: QuartoSettings) -> Iterator[Exclusion]:
    config = settings.project
    project, book = config["project"], config["book"]
    wanted, unwanted = _targets(project["render"])
    if settings.is_book:
        keys = ("chapters", "appendices", "references", "page-footer")
        named = {as_source(text) for key in keys for text in book[key].texts()}
        named |= {f"404{suffix}" for suffix in DOCUMENT_SUFFIXES}
        is_wanted: Matcher = named.__contains__
        listing = book.cause("chapters")
    else:
        named = {as_source(target.text) for target in wanted}
        is_wanted = shell_globs(wanted, _as_wanted) if wanted else bool
        listing = project.cause("render")
    resources, no_resources = _targets(project["resources"])
    is_resource = shell_globs(resources, _as_wanted)
    is_no_resource = shell_globs(no_resources, _as_unwanted)
    output = f"{as_source(project['output-dir'].text)}/"

    def unless_published(matches: Matcher, source: str) -> bool:
        """Quarto renders a file that is named in full, and copies its resources."""
        is_copied = is_resource(source) and not is_no_resource(source)
        return is_document(source) and source not in named and not is_copied and matches(source)

    yield Exclusion(shell_globs(unwanted, _as_unwanted), project.cause("render"))
    for matches, cause in (
        (lambda source: "/_" in f"/{source}", "a name that starts with _, in a Quarto project"),
        (_is_passed_over, "a name that Quarto does not render"),
        (lambda source: source.startswith(output), project.cause("output-dir")),
    ):
        yield Exclusion(partial(unless_published, matches), cause)
    is_unlisted = partial(unless_published, lambda source: not is_wanted(source))
    yield Exclusion(is_unlisted, f"not listed under {listing}", reach="pages")


def _is_passed_over(source: str) -> bool:
    *folders, name = source.split("/")
    is_for_tools = name.split(".")[0].lower() in _NEVER_RENDERED or name.endswith(".llms.md")
    return is_for_tools or not _ENVIRONMENTS.isdisjoint(folders)


def _targets(targets: Value) -> tuple[list[Value], list[Value]]:
    """Those that add files, and those that take them away."""
    if isinstance(targets.data, list) and None in targets.data:  # YAML reads `!key.qmd` as a tag
        message = "an entry of this list is empty, or starts with ! outside quotes"
        place = targets.file.place("render")
        raise ContentError(Problem(*place, message, 'write it as "!key.qmd"'))
    unwanted = [target for target in targets if target.text.startswith("!")]
    return [target for target in targets if target not in unwanted], unwanted


def _as_wanted(target: str) -> list[str]:
    is_pattern = any(sign in target for sign in "*?[{(")
    return _at_any_depth(target) if is_pattern else with_folders(target)


def _as_unwanted(target: str) -> list[str]:
    return _at_any_depth(target.removeprefix("!"))


def _at_any_depth(target: str) -> list[str]:
    return with_folders(target if target.startswith(("/", "./")) else f"**/{target}")


def _chapters(folder: Folder, items: Value, role: Role) -> Iterator[Entry]:
    for item in items:
        part = item["part"]
        children = tuple(_chapters(folder, item["chapters"], role))
        if part.text.endswith(DOCUMENT_SUFFIXES):
            yield Entry(folder.page(part), children=children, role="unnumbered")
        elif part:
            yield Entry(title=part.text, children=children)
        elif _names_document(named := item["file"] or item["href"] or item):
            yield Entry(folder.page(named), role=role)


def _website(folder: Folder, about: Sequence[Value], rendered: Sequence[str]) -> list[Entry]:
    """Quarto publishes all that it renders. What its menus leave out is only linked to."""
    navbar = first(about, "navbar")
    menus = [first(about, "sidebar"), navbar["left"], navbar["right"]]
    entries = [entry for menu in menus for entry in _menu(folder, menu, rendered)]
    return [*entries, *(Entry(source, hidden=bool(entries)) for source in rendered)]


def _rendered(folder: Folder, settings: QuartoSettings) -> list[str]:
    """In the order of `render`."""
    wanted, _ = _targets(settings.project["project"]["render"])
    found = [s for target in wanted for s in folder.pages(shell_globs([target], _as_wanted))]
    exclusions = [*_not_rendered(settings)]
    return [
        source
        for source in (found if wanted else folder.documents)
        if not any(exclusion.matches(source) for exclusion in exclusions)
    ]


def _menu(folder: Folder, items: Value, rendered: Sequence[str]) -> Iterator[Entry]:
    for item in items:
        pattern = item["auto"].text or item.text
        if pattern == "auto" or item["auto"].truth:
            pattern = "**"
        if "*" in pattern or (pattern and not posixpath.splitext(pattern)[1]):
            matches = shell_globs([Value(pattern, item.file)], _as_menu_item)
            yield from (Entry(source) for source in folder.pages(matches) if source in rendered)
            continue
        named = item["href"] or item["file"] or item["section"] or item
        sources = folder.files(named) if _names_document(named) else []
        source = next((source for source in sources if source in rendered), "")
        children = tuple(_menu(folder, item["contents"] or item["menu"], rendered))
        title = (item["section"] or item["text"]).text
        yield from [Entry(source, title, children)] if source or title else children


def _as_menu_item(pattern: str) -> list[str]:
    return [*with_folders(pattern), *(as_source(pattern) + s for s in DOCUMENT_SUFFIXES)]


def _names_document(named: Value) -> bool:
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
