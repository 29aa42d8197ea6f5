"""Other tools' names for kinds of block, and the kinds of ours that they mean."""

from dataclasses import replace

from markdown_it.token import Token

from cutline.notes.context import Context
from cutline.notes.kinds import BUILT_IN, PLAIN, Kind
from cutline.notes.syntax import Dialect
from cutline.notes.tokens import BlockStart

#: The short names of Quarto's labels, Obsidian's callouts and most authors' `\newtheorem`.
ABBREVIATIONS = {
    "thm": "theorem",
    "lem": "lemma",
    "cor": "corollary",
    "prp": "proposition",
    "prop": "proposition",
    "cnj": "conjecture",
    "conj": "conjecture",
    "def": "definition",
    "defn": "definition",
    "exm": "example",
    "exr": "exercise",
    "rem": "remark",
    "rmk": "remark",
    "alg": "algorithm",
    "sol": "solution",
    # The exam class has these for a solution, or else room to write one.
    **{f"solutionor{room}": "solution" for room in ("box", "lines", "dottedlines", "grid")},
}
#: Numbered as theorems are, under their own names.
STATEMENTS = (
    *("assumption", "axiom", "claim", "criterion", "fact", "hypothesis", "notation"),
    *("observation", "problem", "property"),
)
LISTING = Kind("listing", "captioned", counter="listing", title="Listing")
#: Set as one of our alerts, under their own names.
_ALERTS = {
    "note": "abstract admonition cite faq help question quote seealso summary tldr todo",
    "tip": "check done hint success",
    "warning": "attention deprecated",
    "caution": "bug error fail failure missing",
}
_ALERT_OF = {name: kind for kind, names in _ALERTS.items() for name in names.split()}
_HEADINGS = {"seealso": "See also", "faq": "FAQ", "tldr": "TL;DR", "admonition": ""}


def start_of(name: str, title: str, context: Context) -> BlockStart | None:
    """The block that another tool calls `name`, if we know the name."""
    name, kinds = name.lower(), context.options.kinds
    if name not in kinds:
        name = ABBREVIATIONS.get(name, name)
    if name in kinds:
        return BlockStart(name, title)
    if name in STATEMENTS:
        kind = replace(BUILT_IN["theorem"], name=name, title=name.capitalize())
        return BlockStart(kind, title)
    if name in _ALERT_OF:
        return BlockStart(_ALERT_OF[name], title or _HEADINGS.get(name, name.capitalize()))
    return None


def with_classes(start: BlockStart, *classes: str) -> BlockStart:
    return replace(start, classes=(*start.classes, *classes))


def plain(*classes: str) -> BlockStart:
    return BlockStart(PLAIN, classes=classes)


def tab(title: str, is_selected: bool = False) -> BlockStart:
    return BlockStart("tab", title, classes=("selected",) * is_selected)


def _as_in_books(found: list[Token], context: Context) -> list[Token]:
    for token in found:
        if token.type == "block_start":
            start: BlockStart = token.meta["start"]
            kind = start.kind
            if isinstance(kind, str) and kind in BUILT_IN:
                kind = context.options.kinds[kind]
            if isinstance(kind, Kind):
                token.meta["start"] = _book_block(start, kind)
    return found


def _book_block(start: BlockStart, kind: Kind) -> BlockStart:
    if kind.name == "proof" and start.folded is None:
        return replace(start, folded=False)
    if kind.counter == "theorem" and kind == BUILT_IN.get(kind.name, kind):
        return replace(start, kind=replace(kind, counter=kind.name))
    return start


#: Quarto and Jupyter Book count each kind apart and show proofs. Their authors' prose, and their
#: students' notes, rely on those numbers.
BOOKS = Dialect("books", pair=_as_in_books)
