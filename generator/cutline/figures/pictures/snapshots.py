"""A digest of all that an author's function can change, to tell that a call changed nothing."""

import pickle
import random
import sys
from collections.abc import Iterator
from hashlib import blake2b
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from cutline.jobs.hooks import is_authors

_MOST_BYTES = 5_000_000  # more would take as long to read as a state takes to draw
#: These keep nothing out of sight that a plot depends on, beyond what `snapshot` adds.
_KNOWN_LIBRARIES = sys.stdlib_module_names | {
    *("cutline", "matplotlib", "mpl_toolkits", "numpy", "pandas", "scipy", "seaborn"),
    *("sklearn", "statsmodels", "sympy"),
}


def snapshot(*roots: object) -> bytes | None:
    """None if something within their reach cannot be read, or is too large."""
    settings = dict(dict.items(sys.modules["matplotlib"].rcParams))
    digest = _Digest()
    try:
        _Reader(digest, 5).dump((roots, random.getstate(), np.random.get_state(), repr(settings)))
    except Exception:  # pickling runs any object's own code
        return None
    return digest.value.digest()


class _Digest:
    def __init__(self) -> None:
        self.value, self._size = blake2b(), 0

    def write(self, data: Any) -> None:
        view = pickle.PickleBuffer(data).raw()
        self._size += len(view)
        if self._size > _MOST_BYTES:
            raise ValueError("too large")
        self.value.update(view)


class _Reader(pickle.Pickler):
    """Goes on into the author's functions, classes and modules, which pickle would only name."""

    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, sys.modules["matplotlib.artist"].Artist):
            raise ValueError("a plot that outlives its state")
        if obj is tuple:
            return NotImplemented
        if isinstance(obj, FunctionType) and is_authors(obj.__code__.co_filename):
            if {"globals", "eval", "exec"} & {*obj.__code__.co_names}:
                raise ValueError("it can reach anything")
            used = {name: obj.__globals__.get(name) for name in _names_in(obj.__code__)}
            cells = [cell.cell_contents for cell in obj.__closure__ or ()]
            return tuple, (), (used, cells, obj.__defaults__, obj.__kwdefaults__, vars(obj))
        if isinstance(obj, staticmethod | classmethod | property):
            return tuple, (), [getattr(obj, "__func__", None) or getattr(obj, "fget", None)]
        if hasattr(type(obj), "cache_clear"):
            return tuple, (), [obj.__wrapped__]
        if not isinstance(obj, ModuleType | FunctionType | type):
            return NotImplemented
        name = obj.__name__ if isinstance(obj, ModuleType) else obj.__module__
        file = getattr(sys.modules.get(name), "__file__", None)
        if name.partition(".")[0] in _KNOWN_LIBRARIES and not (file and is_authors(file)):
            return NotImplemented if isinstance(obj, type) else (tuple, (), _what_it_wraps(obj))
        if isinstance(obj, FunctionType) or (file and not is_authors(file)):
            raise ValueError("an unknown library")
        own = {key: value for key, value in vars(obj).items() if not _is_machinery(key, value)}
        return tuple, (), (own, getattr(obj, "__bases__", ()))


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _what_it_wraps(function: Any) -> tuple[Any, ...]:
    cells = getattr(function, "__closure__", None) or ()
    inside = (cell.cell_contents for cell in cells)
    return function.__name__, [each for each in inside if isinstance(each, FunctionType)]


def _is_machinery(name: str, value: object) -> bool:
    return name.startswith("__") and not isinstance(value, FunctionType)
