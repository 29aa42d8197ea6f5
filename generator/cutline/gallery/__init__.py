"""The built-in figures, a file each, written with the public `Figure` API alone."""

from pathlib import Path


def files() -> dict[str, Path]:
    """Each figure's file, by the name that a note uses."""
    paths = sorted(Path(__file__).parent.glob("[!_]*.py"))
    return {path.stem.replace("_", "-"): path for path in paths}


def catalogue() -> str:
    """Each figure with what it shows and its options."""
    from importlib import import_module
    from inspect import getdoc
    from textwrap import fill

    from cutline.figures.options import parameters

    entries = []
    for name, path in files().items():
        module = import_module(f"{__name__}.{path.stem}")
        options = [
            option if p.default in (None, p.empty) else f"{option}={p.default}"
            for option, p in parameters(module.draw).items()
        ]
        lines = [str(getdoc(module)).partition("\n")[0], f"options: {' '.join(options) or 'none'}"]
        indented = (
            fill(line, 80, initial_indent="    ", subsequent_indent="    ") for line in lines
        )
        entries.append("\n".join([name, *indented]))
    return "\n".join(entries)
