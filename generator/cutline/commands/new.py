"""`cutline new`: a project to start from."""

import json
from pathlib import Path

from cutline.commands.requirement import installed_wheel, public_requirement
from cutline.outputs.writing import write_file
from cutline.paths import TEMPLATES, from_disk
from cutline.problems import CallError, ContentError


def create(folder: Path) -> list[str]:
    """Write the starter's files, none of which may exist yet, and return their names."""
    starter = TEMPLATES / "starter"
    files = {
        # Dot files are stored without the dot, so that no tool acts on them or skips them.
        path.relative_to(starter).as_posix().replace("dot-", "."): path.read_bytes()
        for path in sorted(starter.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    title = json.dumps(from_disk(folder.resolve().name), ensure_ascii=False)
    files["content/site.toml"] = f"title = {title}\n".encode() + files["content/site.toml"]
    if (requirement := public_requirement()) is None:
        name, wheel = installed_wheel()
        files[f"vendor/{name}"], requirement = wheel, f"./vendor/{name}"
    files["requirements.txt"] += f"{requirement}\n".encode()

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
