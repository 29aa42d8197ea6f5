"""`cutline new`: a project to start from."""

import json
from importlib.util import find_spec
from pathlib import Path

from cutline.commands.requirement import installed_wheel, public_requirement
from cutline.outputs.writing import write_file
from cutline.paths import TEMPLATES, from_disk
from cutline.problems import CallError, ContentError

_NOTEBOOK = "content/several-waits.ipynb"
_NOTEBOOK_SETTINGS = """\
pages = ["*.ipynb"]                           # notebooks are notes too
execute = true                                # run their cells, so that their sliders work
"""
#: What each extra installs. The workflow gets those that are installed here.
_EXTRAS = {
    "charts": ("plotly", "vl_convert"),
    "diagrams": ("mermaidx", "pygraphviz"),
    "notebooks": ("ipykernel", "ipywidgets", "jupyter_client", "matplotlib"),
}


def create(folder: Path) -> list[str]:
    """Write the starter's files, none of which may exist yet, and return their names."""
    extras = [name for name, modules in _EXTRAS.items() if all(map(find_spec, modules))]
    files = _starter(from_disk(folder.resolve().name), extras)
    if taken := [
        name for name in files if (folder / name).exists() or (folder / name).is_symlink()
    ]:
        raise CallError(f"{folder} already has {', '.join(taken)}; choose a new or empty folder")
    try:
        for name, data in files.items():
            write_file(folder / name, data)
    except ContentError:
        for name in files:  # so that the command can be run again
            if (folder / name).is_file():
                (folder / name).unlink()
        raise
    return list(files)


def _starter(title: str, extras: list[str]) -> dict[str, bytes]:
    starter = TEMPLATES / "starter"
    files = {
        # Dot files are stored without the dot, so that no tool acts on them or skips them.
        path.relative_to(starter).as_posix().replace("dot-", "."): path.read_bytes()
        for path in sorted(starter.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    settings = f"title = {json.dumps(title, ensure_ascii=False)}\n"
    extra = f"[{','.join(extras)}]" if extras else ""
    if "notebooks" in extras:
        settings += _NOTEBOOK_SETTINGS
    else:
        del files[_NOTEBOOK]
    files["content/site.toml"] = settings.encode() + files["content/site.toml"]
    if requirement := public_requirement():
        requirement = requirement.replace("cutline", f"cutline{extra}", 1)
    else:
        name, wheel = installed_wheel()
        files[f"vendor/{name}"], requirement = wheel, f"./vendor/{name}{extra}"
    files["requirements.txt"] += f"{requirement}\n".encode()
    return files
