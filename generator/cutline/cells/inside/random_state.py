"""Random numbers that are the same in every build, and in every state of a widget."""

from __future__ import annotations

import gc
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

_entropy = random.Random(0)


def start() -> None:
    """`default_rng()` with no seed would take one from the system."""
    with suppress(ImportError):
        from numpy.random import bit_generator

        vars(bit_generator)["randbits"] = _entropy.getrandbits


@contextmanager
def repeating() -> Iterator[Callable[[], None]]:
    """Yields what to call before each state. Afterwards every generator is as it was."""
    restorers = list(_restorers())

    def restore() -> None:
        for each in restorers:
            each()

    def rewind() -> None:
        restore()
        random.seed(0)
        _entropy.seed(0)
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed(0)

    yield rewind
    restore()


def _restorers() -> Iterator[Callable[[], None]]:
    yield partial(random.setstate, random.getstate())
    yield partial(_entropy.setstate, _entropy.getstate())
    if numpy_random := sys.modules.get("numpy.random"):
        # A generator may be held anywhere: in a module, a closure or a model.
        for thing in gc.get_objects():
            if issubclass(type(thing), numpy_random.RandomState):
                yield partial(thing.set_state, thing.get_state(legacy=False))
            elif issubclass(type(thing), numpy_random.BitGenerator):
                yield partial(setattr, thing, "state", thing.state)
