"""Which of a notebook's removed cells the others cannot run without."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

_MAGIC = re.compile(r"^([ \t]*)(?:(\w+ *= *)?[%!].*)", re.MULTILINE)
_WORD = re.compile(r"[^\W\d][\w.]*")
_ASSIGNED = re.compile(r"^\s*(?:function )?([\w.]+)(?: *(?:<-|=)|\()", re.MULTILINE)
#: It brings names that cannot be listed.
_BRINGS_NAMES = re.compile(r"import \*|^\s*(?:%pylab|%run|library\(|using )", re.MULTILINE)
_IMPORT = re.compile(r"\s*(?:#.*|library\(.*|using .*|%matplotlib.*|%config .*|%pylab.*)?")


class _Names(NamedTuple):
    defined: set[str]
    used: set[str]


def needed_cells(removed: Mapping[int, str], kept: Sequence[str]) -> set[int]:
    """The keys of those that define a name which a kept cell uses, or which such a cell uses."""
    names = {number: _names(code) for number, code in removed.items()}
    used = set[str]().union(*(_names(code).used for code in kept)) if removed else set()
    needed = {number for number, code in removed.items() if kept and _BRINGS_NAMES.search(code)}
    while True:
        used = used.union(*(names[number].used for number in needed))
        more = {number for number in names.keys() - needed if names[number].defined & used}
        if not more:
            return needed
        needed |= more


def only_imports(code: str) -> bool:
    tree = _tree("\n".join(line for line in code.split("\n") if not _IMPORT.fullmatch(line)), False)
    return tree is not None and all(isinstance(s, ast.Import | ast.ImportFrom) for s in tree.body)


def _names(code: str) -> _Names:
    """In another language than Python, any word may be a name."""
    if not (tree := _tree(code, True)):
        return _Names({*_ASSIGNED.findall(code)}, {*_WORD.findall(code)})
    try:
        top = symtable.symtable(ast.unparse(tree), "cell", "exec")
    except SyntaxError:
        return _Names({*_ASSIGNED.findall(code)}, {*_WORD.findall(code)})
    defined = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    for node in (node for statement in tree.body for node in ast.walk(statement)):
        # `table["x"] = …` defines a part of `table`.
        is_store = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
        if is_store and isinstance(base := getattr(node, "value", None), ast.Name):
            defined.add(base.id)
    in_magics = (word for magic in _MAGIC.finditer(code) for word in re.findall(r"\w+", magic[0]))
    return _Names(defined, {*_globals_used(top), *in_magics})


def _globals_used(scope: symtable.SymbolTable) -> Iterator[str]:
    for symbol in scope.get_symbols():
        if symbol.is_global() and (symbol.is_referenced() or scope.get_name() != "top"):
            yield symbol.get_name()
    for child in scope.get_children():
        yield from _globals_used(child)


def _tree(code: str, with_magics: bool) -> ast.Module | None:
    if with_magics:
        code = _MAGIC.sub(lambda magic: f"{magic[1]}{magic[2] or ''}None", code)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError):
        return None
