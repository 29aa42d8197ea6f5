"""Jupyter Book 1: `_toc.yml`, with `_config.yml`."""

import posixpath
from collections.abc import Container, Iterator
from pathlib import PurePosixPath

from cutline.content.courses import macros, unread
from cutline.content.courses.folder import Folder, Value, about_course, first
from cutline.content.courses.globs import Matcher, sphinx_globs
from cutline.content.courses.model import Course, Entry
from cutline.content.courses.rules import Exclusion, Rules, is_document
from cutline.notes.defaults import NoteDefaults

_CONFIG = "_config.yml"
_MATHJAX = ("mathjax_config", "mathjax2_config", "mathjax3_config", "mathjax4_config")


def read(folder: Folder, name: str) -> Course:
    toc = folder.yaml(name)
    config = folder.yaml(folder.settings_file(_CONFIG))
    sphinx = config["sphinx"]["config"]
    home, *others = contents(folder, toc)
    listed = Entry(children=tuple(others))
    return Course(
        file=toc.file.name,
        entries=(home, *others),
        home=home.source,
        title=config["title"].text,
        description=config["description"].text,
        about=about_course([config]),
        language=sphinx["language"].text,
        has_chapters=any(entry.source and entry.role == "chapter" for entry in listed.walk()),
        bibliography=tuple(folder.files(first([config, sphinx], "bibtex_bibfiles"))),
        macros=_macros(folder, sphinx),
        other_sites=tuple(name for name, _ in sphinx["intersphinx_mapping"].items()),
    )


def rules(folder: Folder, name: str) -> Rules:
    config = folder.yaml(folder.settings_file(_CONFIG))
    sphinx, execute = config["sphinx"]["config"], config["execute"]
    excluded = sphinx_globs([*config["exclude_patterns"], *sphinx["exclude_patterns"]])

    def is_excluded(source: str) -> bool:
        return bool(source) and (excluded(source) or is_excluded(posixpath.dirname(source)))

    exclusions = [
        Exclusion(is_excluded, config.cause("exclude_patterns")),
        Exclusion(lambda source: source.startswith("_build/"), "Jupyter Book's _build folder"),
    ]
    if sphinx["include_patterns"]:
        included, cause = sphinx_globs(sphinx["include_patterns"]), config.cause("include_patterns")
        exclusions.append(Exclusion(lambda s: is_document(s) and not included(s), cause))
    for owner, key in ((config, "only_build_toc_files"), (sphinx, "external_toc_exclude_missing")):
        if owner[key].truth:
            listed = Course(name, contents(folder, folder.yaml(name))).pages
            exclusions.append(Exclusion(_is_document_outside(listed), config.cause(key)))

    options = _cell_options(execute, sphinx)
    named = (sphinx["nb_execution_excludepatterns"], sphinx["execution_excludepatterns"])
    never_run = [text for value in (execute["exclude_patterns"], *named) for text in value.texts()]

    def defaults(source: str) -> NoteDefaults:
        path = PurePosixPath(folder.path.as_posix(), source)
        is_skipped = any(path.match(p) for p in never_run if PurePosixPath(p).parts)
        return NoteDefaults(
            cell_options=(options | {"enabled": "false"}) if is_skipped else options,
            hides_solutions=bool(sphinx["hide_solutions"].truth),
        )

    themed = sphinx["html_theme_options"]["logo"]
    plain = sphinx["html_logo"] or config["logo"]
    # The theme also looks for its images among the static files.
    images = [(themed[key] or plain).text for key in ("image_light", "image_dark")]
    logo = folder.logo(*(n if folder.has(n) else f"_static/{n}" for n in images))
    return Rules(exclusions, defaults, lambda: unread.of_jupyter_book(config), logo=logo)


def _is_document_outside(listed: Container[str]) -> Matcher:
    return lambda source: is_document(source) and source not in listed


def _cell_options(execute: Value, sphinx: Value) -> dict[str, str]:
    def switch(name: str) -> bool:
        return any((sphinx[f"nb_{name}"].truth, sphinx[name].truth, execute[name].truth))

    modes = (sphinx["nb_execution_mode"], sphinx["jupyter_execute_notebooks"])
    is_off = {
        "enabled": any(mode.truth is False for mode in (execute["execute_notebooks"], *modes)),
        "echo": switch("remove_code_source"),
        "output": switch("remove_code_outputs"),
        "stderr": (sphinx["nb_output_stderr"] or execute["stderr_output"]).text[:6] == "remove",
    }
    options = {"timeout": execute["timeout"].text, "error": execute["allow_errors"].text}
    options |= {name: "false" for name in is_off if is_off[name]}
    return {name: value for name, value in options.items() if value}


def contents(folder: Folder, toc: Value) -> tuple[Entry, ...]:
    """The first is the root page."""
    below = _below(folder, toc, _is_numbered(toc["defaults"], False))
    return Entry(folder.page(toc["root"]), role="unnumbered"), *below


def _below(folder: Folder, owner: Value, numbered: bool) -> Iterator[Entry]:
    numbered = _is_numbered(owner["options"], _is_numbered(owner, numbered))
    for part in owner["parts"] or owner["subtrees"]:
        yield Entry(title=part["caption"].text, children=tuple(_below(folder, part, numbered)))
    for item in owner["chapters"] or owner["sections"] or owner["entries"]:
        sources = _globbed(folder, item["glob"]) if item["glob"] else [folder.page(item["file"])]
        children = tuple(_below(folder, item, numbered))
        for source in sources:
            yield Entry(source, children=children, role="chapter" if numbered else "unnumbered")


def _globbed(folder: Folder, pattern: Value) -> list[str]:
    matches = sphinx_globs(pattern)
    return folder.pages(lambda source: matches(posixpath.splitext(source)[0]) or matches(source))


def _is_numbered(options: Value, otherwise: bool) -> bool:
    """`numbered` is true, false, or a depth."""
    return options["numbered"].truth is not False if options["numbered"] else otherwise


def _macros(folder: Folder, sphinx: Value) -> macros.Macros:
    found: macros.Macros = {}
    # Jupyter Book puts every script in `_static` on every page.
    for source in folder.walk("_static"):
        if source.endswith(".js") and folder.mentions(source, b"MathJax"):
            script = folder.read(source)
            found |= macros.from_text(script.text, script)
    for key in _MATHJAX:
        tex = sphinx[key]["tex"] or sphinx[key]["TeX"]
        found |= macros.from_table(tex["macros"] or tex["Macros"])
    return found
