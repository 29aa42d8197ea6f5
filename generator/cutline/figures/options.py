"""A figure's options: text from a note or the shell, read as `draw` annotates them."""

import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, Unpack, get_args, get_origin, get_type_hints

from cutline.figures.compiled import FigureError
from cutline.figures.figure import Figure
from cutline.problems import suggest
from cutline.text import truth

_EMPTY = inspect.Parameter.empty
#: The options that come with a `Table`, to settle how its file is read.
_READING = ("sheet", "encoding", "delimiter", "decimal", "header")


def call_draw(
    draw: Callable[..., Any],
    figure: Figure,
    given: Mapping[str, Any],
    locate: Callable[[str], Path],
    values: Mapping[str, Any] = {},
) -> Any:
    """`given` are options as a note writes them; `values` are passed on as they are."""
    arguments = call_arguments(draw, given, locate, values)
    for value in arguments.values():
        if _is_table(type(value)):
            figure.notice(*value.notices)
    return draw(figure, **arguments) if takes_figure(draw) else draw(**arguments)


def call_arguments(
    draw: Callable[..., Any],
    given: Mapping[str, Any],
    locate: Callable[[str], Path],
    values: Mapping[str, Any] = {},
) -> dict[str, Any]:
    """Keyword arguments for `draw`. `locate` turns the text of a path into a file that exists."""
    known = parameters(draw)
    rest = known.pop("**", None)
    arguments = dict(values)
    for written, value in given.items():
        name = written.replace("-", "_")
        if (parameter := known.get(name, rest)) is None:
            raise FigureError(
                f"unknown option '{written}'", suggest(name, known, "options"), written
            )
        kind = parameter.annotation
        if kind is _EMPTY:
            kind = type(parameter.default) if isinstance(parameter.default, str | Path) else Any
        try:
            arguments[name] = _convert(value, kind, locate)
        except (ValueError, TypeError):
            shown = "empty" if value is None else repr(value)
            message = f"option '{written}' is {shown}"
            raise FigureError(message, f"give {_describe(kind)}", written) from None
        except FigureError as error:
            raise FigureError(error.message, error.hint, written) from None
    for name, parameter in known.items():
        if parameter.default is _EMPTY and name not in arguments:
            raise FigureError(f"option '{name}' is missing", f"add it: {name}: …")
    return _with_tables(arguments, _declared(draw))


def parameters(draw: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """The options by name."""
    found = _declared(draw)
    if _table_options(found):
        for name in _READING:
            found.setdefault(name, _optional(name, str))
    return found


def _optional(name: str, kind: Any) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)


def _is_table(kind: Any) -> bool:
    if getattr(kind, "__name__", "") != "Table":  # other figures need not load the reader
        return False
    from cutline.tables import Table

    return kind is Table


def _table_options(declared: Mapping[str, inspect.Parameter]) -> list[str]:
    return [
        name
        for name, p in declared.items()
        if not _is_list(p.annotation)
        and any(map(_is_table, (p.annotation, *get_args(p.annotation))))
    ]


def _with_tables(
    arguments: dict[str, Any], declared: Mapping[str, inspect.Parameter]
) -> dict[str, Any]:
    """Reads the files that were given for tables."""
    if not (names := _table_options(declared)):
        return arguments
    from cutline.tables import read_table

    reading = {
        name: arguments.pop(name) for name in _READING if name in arguments.keys() - declared
    }
    files = {name: arguments[name] for name in names if isinstance(arguments.get(name), Path)}
    if reading and not files:
        name = next(iter(reading))
        hint = f"name the file with `{names[0]}`"
        raise FigureError(f"option '{name}' describes a table", hint, name)
    return arguments | {name: read_table(file, **reading) for name, file in files.items()}


def _declared(draw: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """`**more: Unpack[SomeTypedDict]` names its keys; a plain one is `**`."""
    found = {}
    for p in list(inspect.signature(draw, eval_str=True).parameters.values())[takes_figure(draw) :]:
        if p.kind is p.VAR_KEYWORD and get_origin(p.annotation) is Unpack:
            for name, kind in get_type_hints(get_args(p.annotation)[0]).items():
                found[name] = _optional(name, kind)
        elif p.kind is not p.VAR_POSITIONAL:
            found["**" if p.kind is p.VAR_KEYWORD else p.name] = p
    return found


def takes_figure(draw: Callable[..., Any]) -> bool:
    """A plain Bokeh figure may leave out the `fig` parameter."""
    first = next(iter(inspect.signature(draw).parameters.values()), None)
    return first is not None and first.kind < first.KEYWORD_ONLY


def _convert(value: Any, kind: Any, locate: Callable[[str], Path]) -> Any:
    origin, members = get_origin(kind) or kind, get_args(kind)
    if origin in (Union, UnionType):
        if value is None and NoneType in members:
            return None
        # Any text is a str, so the other members go first, but a list waits for a real one.
        for member in sorted(members, key=lambda m: (_is_list(m), m is str)):
            try:
                return _convert(value, member, locate)
            except (ValueError, TypeError):
                continue
        raise ValueError
    if origin is Literal:
        return members[[str(member).lower() for member in members].index(str(value).lower())]
    if _is_list(kind):
        if value is None or isinstance(value, Mapping):
            raise ValueError
        items = value if isinstance(value, list) else [v.strip() for v in value.split(",")]
        read = [_convert(item, members[0] if members else Any, locate) for item in items]
        return tuple(read) if origin is tuple else read
    is_path = isinstance(kind, type) and (issubclass(kind, Path) or _is_table(kind))
    if not is_path and kind not in (str, int, float, bool, NoneType):
        return _guess(value)
    if not isinstance(value, str) or kind is NoneType:
        raise ValueError
    if is_path:
        return locate(value)
    if kind is bool:
        if (said := truth(value)) is None:
            raise ValueError
        return said
    result = kind(value)
    if kind is float and math.isnan(result):
        raise ValueError
    return result


def _is_list(kind: Any) -> bool:
    origin = get_origin(kind) or kind
    return (
        isinstance(origin, type)
        and issubclass(origin, Iterable)
        and not issubclass(origin, str | Mapping)
    )


def _guess(value: Any) -> Any:
    if isinstance(value, list):
        return [_guess(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _guess(item) for key, item in value.items()}
    for read in (int, float, {"true": True, "false": False}.__getitem__):
        try:
            return read(value)
        except (ValueError, TypeError, KeyError):
            continue
    return value


def _describe(kind: Any) -> str:
    members = get_args(kind)
    if get_origin(kind) is Literal:
        return "one of " + ", ".join(map(str, members))
    if get_origin(kind) in (Union, UnionType):
        return " or ".join(_describe(member) for member in members if member is not NoneType)
    if _is_list(kind):
        return f"a list, each item {_describe(members[0])}" if members else "a list"
    names = {int: "a whole number", float: "a number", bool: "true or false", Path: "a file's path"}
    return names.get(Path if _is_table(kind) else kind, "a text")
