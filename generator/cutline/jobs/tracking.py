"""Running authors' code so that it leaves nothing behind, while noting every file it reads."""

import importlib
import os
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from cutline.jobs.fingerprints import of_path
from cutline.paths import PACKAGE

_INSTALLED = (
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "platstdlib")),
    str(PACKAGE) + os.sep,
    "/proc/",
    "/sys/",
)


def is_authors(path: str) -> bool:
    """Installed code is covered by the cache's fingerprint of the environment."""
    return not (path.startswith(_INSTALLED) or "site-packages" in path or "dist-packages" in path)


class _FreshLoader(SourceFileLoader):
    """Bytecode is matched by size and time, so it can hide an edit; it would also litter."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


class Tracker:
    """An import finder for the figure's own modules, and the record of its inputs."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.inputs: dict[str, str] = {}
        self.modules: list[str] = []
        self._quiet = False

    def load(self) -> ModuleType:
        name = "cutline_figure"
        spec = spec_from_file_location(name, self.file, loader=_FreshLoader(name, str(self.file)))
        assert spec and spec.loader
        module = sys.modules[name] = module_from_spec(spec)
        self.modules.append(name)
        spec.loader.exec_module(module)
        return module

    def track(self, path: Path) -> None:
        name = str(path.absolute())
        if not self._quiet and name not in self.inputs and is_authors(name):
            with self._unobserved():
                self.inputs[name] = of_path(path)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        with self._unobserved():
            spec = PathFinder.find_spec(name, path)
        if spec is None:
            if path is None:  # the figure may behave otherwise once such a sibling exists
                self.track(self.file.parent / f"{name}.py")
        elif is_authors(spec.origin or next(iter(spec.submodule_search_locations or [""]))):
            self.modules.append(name)
            if isinstance(spec.loader, SourceFileLoader):
                spec.loader = _FreshLoader(name, spec.loader.path)
        return spec

    @contextmanager
    def _unobserved(self) -> Iterator[None]:
        before, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = before


@cache
def _observers() -> list[Tracker]:
    """An audit hook cannot be removed, so there is one for the life of the process."""
    active: list[Tracker] = []

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if active and event in ("open", "os.listdir", "os.scandir"):
            path = arguments[0]
            writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_CREAT)
            if isinstance(path, str | bytes | os.PathLike) and not writes:
                active[0].track(Path(os.fsdecode(path)))

    sys.addaudithook(hook)
    return active


@contextmanager
def isolated(file: Path, folder: Path) -> Iterator[Tracker]:
    """Work in `folder`, with the modules beside `file` importable."""
    tracker = Tracker(file)
    search_path, cwd = sys.path.copy(), Path.cwd()
    if is_authors(str(file)):
        # Last, so that a figure called random.py or scipy.py hides no library.
        sys.path.append(str(file.parent))
    sys.meta_path.insert(sys.meta_path.index(PathFinder), tracker)
    importlib.invalidate_caches()
    _observers().append(tracker)
    try:
        os.chdir(folder)
        yield tracker
    finally:
        _observers().remove(tracker)
        sys.meta_path.remove(tracker)
        sys.path[:] = search_path
        os.chdir(cwd)
        for name in tracker.modules:
            sys.modules.pop(name, None)
