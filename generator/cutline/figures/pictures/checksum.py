"""A checksum of all the data that a function can reach, to tell that a call changed none."""

from __future__ import annotations

import copyreg
import dis
import math
import pickle
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

from cutline.jobs.hooks import is_authors, unobserved

_MACHINERY = ("ipykernel", "IPython.core.interactiveshell", "zmq", "logging", "asyncio", "comm.")
_OF_CLASSES = ("__dict__", "__weakref__", "__slotnames__")


def is_authors_function(thing: Any) -> bool:
    return isinstance(thing, FunctionType) and _is_authors_file(thing.__code__.co_filename)


class Checksum(pickle.Pickler):
    """Pickling is the one way to see inside any object, so this pickles into a checksum."""

    def __init__(self, start: Any, most_bytes: float = math.inf) -> None:
        self.value, self._room = 0, most_bytes
        self.functions: list[FunctionType] = []  # the author's
        #: False if something was met whose changes the checksum would miss.
        self.is_complete = True
        #: Whether a lock, a connection or the like was met, which shows nothing of its state.
        self.met_opaque = False
        #: The packages whose modules, classes and functions were met, and not looked into.
        self.libraries: set[str] = set()
        self._artist = getattr(sys.modules.get("matplotlib.artist"), "Artist", ())
        super().__init__(SimpleNamespace(write=self._add), 5, buffer_callback=self._add_buffer)
        try:
            with unobserved():
                self.dump(start)
        except Exception:
            self.is_complete = False

    def _add(self, data: Any) -> None:
        self._room -= memoryview(data).nbytes
        if self._room < 0:
            raise OverflowError
        self.value = zlib.crc32(data, self.value)

    def _add_buffer(self, buffer: pickle.PickleBuffer) -> None:
        self._add(buffer.raw())

    def reducer_override(self, thing: Any) -> Any:
        if thing is str:
            return NotImplemented
        if (parts := self._parts(thing)) is not None:
            return str, (), parts
        try:
            reducer = copyreg.dispatch_table.get(type(thing))  # as for ufuncs and patterns
            reduced = reducer(thing) if reducer else thing.__reduce_ex__(5)
        except Exception:  # a lock or a connection has nothing to show, but a generator has
            self.met_opaque = True
            self.is_complete &= not hasattr(type(thing), "__next__")
            return str, ()
        return (str, (reduced,)) if isinstance(reduced, str) else reduced

    def _parts(self, thing: Any) -> list[Any] | None:
        """Of what `pickle` would only name, or could not take apart."""
        kind = type(thing)
        if kind is FunctionType:
            return [thing.__qualname__, *self._used_by(thing)]
        if kind is MethodType:
            return [thing.__func__, thing.__self__]
        if kind in (staticmethod, classmethod, property):
            return [thing.fget if kind is property else thing.__func__]
        if kind.__name__ == "_lru_cache_wrapper":
            return [thing.__wrapped__]
        if issubclass(kind, ModuleType):
            if not _is_authors_module(thing):
                return [self._library(thing.__name__)]
            return [item for item in vars(thing).items() if not item[0].startswith("__")]
        if issubclass(kind, type):
            if not _is_authors_module(sys.modules.get(thing.__module__)):
                return [self._library(thing.__module__), thing.__qualname__]
            return [thing.__bases__, *(i for i in vars(thing).items() if i[0] not in _OF_CLASSES)]
        if issubclass(kind, self._artist):
            self.is_complete = False
            return []
        return [] if str(kind.__module__).startswith(_MACHINERY) else None

    def _library(self, module: object) -> str:
        self.libraries.add(package := str(module).partition(".")[0])
        return package

    def _used_by(self, function: FunctionType) -> Iterator[Any]:
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # it is empty
                yield cell.cell_contents
        if is_authors_function(function):
            self.functions.append(function)
            yield function.__defaults__, function.__kwdefaults__, vars(function)
            yield from map(function.__globals__.get, _globals_in(function.__code__))
            self.is_complete &= {"globals", "eval", "exec"}.isdisjoint(function.__code__.co_names)
        else:
            yield self._library(function.__globals__.get("__name__"))


_is_authors_file = cache(is_authors)


def _is_authors_module(module: Any) -> bool:
    names = vars(module) if module else {}
    file = names.get("__file__")
    return _is_authors_file(file) if file else names.get("__name__") == "__main__"


@cache
def _globals_in(code: CodeType) -> list[str]:
    steps = dis.get_instructions(code)
    names = [step.argval for step in steps if step.opname.endswith(("_GLOBAL", "LOAD_NAME"))]
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return list(dict.fromkeys([*names, *(name for each in inner for name in _globals_in(each))]))
