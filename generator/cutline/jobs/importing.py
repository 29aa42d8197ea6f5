"""Importing authors' modules: always from their source, and noting what they depend on."""

import ast
import importlib
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from cutline.jobs.mentions import files_named, texts_in_code
from cutline.jobs.tracking import Inputs, is_authors, unobserved

#: The name that the author's file runs under. That module leads a pool's processes to the file.
SCRIPT = "cutline.jobs.script"
SCRIPT_VARIABLE = "CUTLINE_SCRIPT"


class Importer:
    """An import finder that takes over the loading of whatever is not installed."""

    def __init__(self, file: Path, inputs: Inputs, folders: Sequence[Path]) -> None:
        self._file, self._inputs = file, inputs
        self._folders, self._texts = set(folders), set[str]()
        self.modules: list[str] = []

    def load(self) -> ModuleType:
        loader = _FreshLoader(SCRIPT, str(self._file), self)
        spec = spec_from_file_location(SCRIPT, self._file, loader=loader)
        assert spec
        module = sys.modules[SCRIPT] = module_from_spec(spec)
        module.__package__ = ""
        self.modules.append(SCRIPT)
        loader.exec_module(module)
        os.environ[SCRIPT_VARIABLE] = str(self._file)
        return module

    def mention(self, texts: Iterator[str], folder: Path) -> None:
        """One module may name a file, and another its folder, so all names are tried together."""
        self._texts.update(texts)
        self._folders.add(folder)
        self._inputs.guess(files_named(self._texts, self._folders))

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        # A package installed with `pip install -e` may have a finder of its own.
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        with unobserved():
            specs = (f.find_spec(name, path, target) for f in later if hasattr(f, "find_spec"))
            spec = next(filter(None, specs), None)
        if spec is None:
            if path is None:  # the code may behave otherwise once such a sibling exists
                self._inputs.add(self._file.parent / f"{name}.py")
        elif spec.has_location and spec.origin and is_authors(spec.origin):
            self.modules.append(name)
            self._inputs.add(Path(spec.origin))
            if isinstance(spec.loader, SourceFileLoader):
                spec.loader = _FreshLoader(name, spec.origin, self)
        elif any(map(is_authors, spec.submodule_search_locations or ())):
            self.modules.append(name)
        return spec


class _FreshLoader(SourceFileLoader):
    """Bytecode is matched by size and time, so it can hide an edit; it would also litter."""

    def __init__(self, name: str, path: str, importer: Importer) -> None:
        super().__init__(name, path)
        self._importer = importer

    def get_code(self, fullname: str) -> CodeType:
        tree = ast.parse(self.get_data(self.path), self.path)
        if is_authors(self.path):
            self._importer.mention(texts_in_code(tree), Path(self.path).parent)
        return compile(tree, self.path, "exec", dont_inherit=True)


def install_importer(file: Path, inputs: Inputs, folders: Sequence[Path]) -> Importer:
    """`folders` are where the names of files may start, apart from each module's own."""
    importer = Importer(file, inputs, folders)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), importer)
    return importer


@contextmanager
def importing(file: Path, folder: Path, root: Path, inputs: Inputs) -> Iterator[Importer]:
    """Work in `folder`, with the modules beside `file` importable. They are forgotten after."""
    search_path = sys.path.copy()
    if is_authors(str(file)):
        # Last, so that a figure called random.py or scipy.py hides no library.
        sys.path.append(str(file.parent))
    above = [parent for parent in file.parents if parent.is_relative_to(root)]
    importer = install_importer(file, inputs, [folder, *above])
    importlib.invalidate_caches()
    try:
        with chdir(folder):
            yield importer
    finally:
        sys.meta_path.remove(importer)
        sys.path[:] = search_path
        os.environ.pop(SCRIPT_VARIABLE, None)
        for name in importer.modules:
            sys.modules.pop(name, None)
