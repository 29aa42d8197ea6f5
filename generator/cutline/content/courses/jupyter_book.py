"""Jupyter Book 1: `_toc.yml`, with `_config.yml`."""

from collections.abc import Iterator

from cutline.content.courses import macros
from cutline.content.courses.folder import Folder, Value, first
from cutline.content.courses.model import Course, Entry

_CONFIG = "_config.yml"
_MATHJAX = ("mathjax_config", "mathjax2_config", "mathjax3_config", "mathjax4_config")


def read(folder: Folder, name: str) -> Course:
    toc = folder.yaml(name)
    config = folder.yaml(_CONFIG) if folder.has(_CONFIG) else Value(None, toc.file)
    sphinx = config["sphinx"]["config"]
    home = folder.page(toc["root"])
    listed = Entry(children=tuple(_below(folder, toc, _is_numbered(toc["defaults"], False))))
    return Course(
        file=toc.file.name,
        entries=(Entry(home, role="unnumbered"), *listed.children),
        home=home,
        title=config["title"].text,
        description=config["description"].text,
        language=sphinx["language"].text,
        has_chapters=any(entry.source and entry.role == "chapter" for entry in listed.walk()),
        bibliography=tuple(folder.files(first([config, sphinx], "bibtex_bibfiles"))),
        macros=_macros(folder, sphinx),
        cell_options=_cell_options(config["execute"]),
        other_sites=tuple(name for name, _ in sphinx["intersphinx_mapping"].items()),
    )


def _cell_options(execute: Value) -> dict[str, str]:
    options = {"timeout": execute["timeout"].text, "error": execute["allow_errors"].text}
    if execute["execute_notebooks"].truth is False:
        options["enabled"] = "false"
    return {name: value for name, value in options.items() if value}


def _below(folder: Folder, owner: Value, numbered: bool) -> Iterator[Entry]:
    numbered = _is_numbered(owner["options"], _is_numbered(owner, numbered))
    for part in owner["parts"] or owner["subtrees"]:
        yield Entry(title=part["caption"].text, children=tuple(_below(folder, part, numbered)))
    for item in owner["chapters"] or owner["sections"] or owner["entries"]:
        sources = folder.pages(item["glob"].text) if item["glob"] else [folder.page(item["file"])]
        children = tuple(_below(folder, item, numbered))
        for source in sources:
            yield Entry(source, children=children, role="chapter" if numbered else "unnumbered")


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
