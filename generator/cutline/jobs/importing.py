"""Importing an author's figure file, with the modules beside it."""

import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from inspect import getattr_static
from pathlib import Path
from types import ModuleType

from cutline.jobs.hooks import is_authors

#: The name that the author's file runs under. That module leads a pool's processes to the file.
SCRIPT = "cutline.jobs.script"
SCRIPT_VARIABLE = "CUTLINE_SCRIPT"


def load_script(file: Path) -> ModuleType:
    loader = SourceFileLoader(SCRIPT, str(file))
    spec = spec_from_file_location(SCRIPT, file, loader=loader)
    assert spec
    module = sys.modules[SCRIPT] = module_from_spec(spec)
    module.__package__ = ""
    loader.exec_module(module)
    os.environ[SCRIPT_VARIABLE] = str(file)
    return module


@contextmanager
def importing(file: Path, folder: Path) -> Iterator[None]:
    """Work in `folder`, with the modules beside `file` importable. They are forgotten after."""
    search_path, known = sys.path.copy(), set(sys.modules)
    if is_authors(str(file)):
        # Last, so that a figure called random.py or scipy.py hides no library.
        sys.path.append(str(file.parent))
    importlib.invalidate_caches()
    try:
        with chdir(folder):
            yield
    finally:
        own = [name for name in sys.modules.keys() - known if _is_authors(sys.modules[name])]
        for name in (SCRIPT, *own):
            sys.modules.pop(name, None)
        sys.path[:] = search_path
        os.environ.pop(SCRIPT_VARIABLE, None)


def _is_authors(module: ModuleType) -> bool:
    spec = getattr_static(module, "__spec__", None)  # which does not wake a lazy module
    if spec is None:
        return False
    places = [spec.origin] if spec.has_location else spec.submodule_search_locations
    return any(map(is_authors, places or ()))
