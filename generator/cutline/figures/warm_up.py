"""What a figure's process has done before the figure starts, so that each need not do it again.

That follows from the imports in the figure's own code, never from which figures ran before it.
Only the libraries below are imported ahead: they are slow to import, and work after a fork.
"""

import ast
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from cutline.jobs.nursery import WarmUp

#: For each library, the functions of this module that warm it, those of its dependencies first.
_STEPS = {
    "bokeh": ("bokeh",),
    "matplotlib": ("matplotlib",),
    "pandas": ("pandas",),
    "scipy": ("scipy",),
    "seaborn": ("matplotlib", "pandas", "scipy", "seaborn"),
    "sklearn": ("scipy", "sklearn"),
    "statsmodels": ("pandas", "scipy", "statsmodels"),
    "sympy": ("sympy",),
}
_PANDAS_PLOTS = {"plot", "hist", "boxplot"}  # which import matplotlib


def warm_up_for(file: Path) -> WarmUp:
    nodes = list(_code_of(file, file.parent, set()))
    modules = {module for node in nodes for module in _imported_by(node)}
    imported = {module.partition(".")[0] for module in modules}
    if any(module.startswith("cutline.gallery") for module in modules):
        imported.add("bokeh")
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    if "pandas" in imported and attributes & _PANDAS_PLOTS:
        imported.add("matplotlib")
    wanted = {step for library in imported for step in _STEPS.get(library, ())}
    # In one order, so that figures share as long a beginning as they can.
    return tuple(f"{__name__}:{step}" for step in ("engine", *filter(wanted.__contains__, _STEPS)))


def _code_of(file: Path, folder: Path, seen: set[Path]) -> Iterator[ast.AST]:
    """Every node of `file`, and of the modules in `folder` that it imports."""
    seen.add(file)
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return  # running it gives the error
    for node in ast.walk(tree):
        yield node
        for module in _imported_by(node):
            path = folder.joinpath(*module.split("."))
            for sibling in (path.with_suffix(".py"), path / "__init__.py"):
                if sibling not in seen and sibling.is_file():
                    yield from _code_of(sibling, folder, seen)


def _imported_by(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module:
        return [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return []


def engine() -> None:
    _import("cutline.figures.runner", "cutline.stats", "cutline.tables", "bs4")


def bokeh() -> None:
    _rehearse("bokeh_figure.py")


def matplotlib() -> None:
    # A matplotlibrc where cutline was started is no part of the project.
    import_module("matplotlib").rcdefaults()
    _rehearse("matplotlib_figure.py")


def pandas() -> None:
    import_module("pandas").DataFrame({"a": ["x"], "b": [1.0]}).groupby("a").mean().to_string()


def scipy() -> None:
    _import("scipy.stats")


def seaborn() -> None:
    _import("seaborn")


def sklearn() -> None:
    _import("sklearn.linear_model", "sklearn.metrics", "sklearn.model_selection")


def statsmodels() -> None:
    _import("statsmodels.api")


def sympy() -> None:
    _import("sympy")


def _import(*modules: str) -> None:
    for module in modules:
        import_module(module)


def _rehearse(name: str) -> None:
    """A library imports and works out much on first use, which every fork would repeat."""
    from cutline.figures.compiled import FigureJob
    from cutline.figures.runner import run

    folder = Path(__file__).parent / "rehearsals"
    run(FigureJob(folder / name, {}, folder, folder, "en"))
