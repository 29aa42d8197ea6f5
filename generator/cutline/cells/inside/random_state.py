"""Random numbers that are the same in every build, and in every state of a widget."""

from __future__ import annotations

import gc
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, wraps
from typing import Any

from cutline.jobs.hooks import is_authors

_entropy = random.Random(0)


def start() -> None:
    """Only what would take its seed from the system is changed, so an author's seed holds."""
    random.seed(0)
    with suppress(ImportError):
        import numpy
        from numpy.random import bit_generator

        numpy.random.seed(0)
        vars(bit_generator)["randbits"] = _entropy.getrandbits
    usual = random.Random.seed

    @wraps(usual)
    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        caller = sys._getframe(1)
        if caller.f_globals is vars(random) and caller.f_back:
            caller = caller.f_back
        if a is None and is_authors(caller.f_code.co_filename):  # the names of files stay random
            a = _entropy.getrandbits(128)
        usual(self, a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = vars(random)["_inst"].seed


class Generators:
    """Every random generator as it stands now. One may be held anywhere: in a closure, a model."""

    def __init__(self) -> None:
        self._restorers = list(_restorers())

    def rewind(self) -> None:
        for restore in self._restorers:
            restore()


def _restorers() -> Iterator[Callable[[], None]]:
    numpy = sys.modules.get("numpy.random")
    bases = [random.Random, *([numpy.RandomState, numpy.BitGenerator] if numpy else [])]
    kinds = {id(kind) for base in bases for kind in _with_subclasses(base)}
    for thing in [thing for thing in gc.get_objects() if id(type(thing)) in kinds]:
        with suppress(NotImplementedError):  # the system's has no state
            if isinstance(thing, random.Random):
                yield partial(thing.setstate, thing.getstate())
            elif hasattr(thing, "get_state"):
                yield partial(thing.set_state, thing.get_state(legacy=False))
            else:
                yield partial(setattr, thing, "state", thing.state)
    if generator := getattr(sys.modules.get("torch"), "default_generator", None):
        yield partial(generator.set_state, generator.get_state())


def _with_subclasses(kind: Any) -> list[type]:
    return [kind, *(each for sub in kind.__subclasses__() for each in _with_subclasses(sub))]
