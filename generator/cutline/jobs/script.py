"""Stands for the author's file in the processes of a pool that the file starts.

joblib and `multiprocessing` send a function as its name and its module's, and a process that was
not forked imports that module. It finds this one, which puts the author's file in its own place.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from cutline.jobs import hooks
from cutline.jobs.importing import SCRIPT_VARIABLE, load_script


def _refuse(*_: object, **__: object) -> NoReturn:
    raise RuntimeError(
        "a pool of processes cannot run this file's functions while the file is being imported; "
        "start the pool inside draw"
    )


def __getattr__(name: str) -> Callable[..., NoReturn]:
    """Importing a file that has not finished would start its pool again, without end."""
    if name.startswith("__"):
        raise AttributeError(name)
    return _refuse


if file := os.environ.pop(SCRIPT_VARIABLE, ""):
    hooks.install()  # so that the author's modules are read from their source here too
    load_script(Path(file))
