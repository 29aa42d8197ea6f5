"""Writing files so that no fault, and no wrong folder, costs anything that was there.

Changed files are first made in a staging folder. The manifest then claims them, and only after
that is each renamed into place; so a build that is killed at any moment leaves whole files, all
of which the next build knows to be its own.
"""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath

from cutline.fingerprint import of_content, of_path
from cutline.paths import to_disk
from cutline.problems import ContentError, Problem
from cutline.publish.files import RECORDS
from cutline.publish.site import Maker
from cutline.publish.workshop import Progress

_FORMAT = 1
#: For each file that a build wrote, the digests that it may have now.
Manifest = dict[str, list[str]]


def made(maker: Maker) -> bytes:
    content = maker.read_bytes() if isinstance(maker, Path) else maker()
    return content.encode(errors="replace") if isinstance(content, str) else content


def write_site(files: Mapping[str, Maker], out: Path, progress: Progress) -> int:
    """Bring `out` up to date, and return how many files that took."""
    from filelock import FileLock

    records = out / RECORDS
    staging = records / "staging"
    with _explained(out):
        staging.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(records / "lock"):
            shutil.rmtree(staging, ignore_errors=True)
            staging.mkdir()
            try:
                old = _read_manifest(records)
                new, staged = _stage(files, out, staging, old, progress)
                if staged:
                    both = {p: sorted({*old.get(p, ()), *new.get(p, ())}) for p in old | new}
                    _write_manifest(records, both)
                for path in old.keys() - new.keys():
                    _remove(out, path, old[path])
                for path, draft in staged.items():
                    target = out / to_disk(path)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    draft.replace(target)
                if staged or new != old:
                    _write_manifest(records, new)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    return len(staged)


def write_file(path: Path, data: bytes) -> None:
    """All of it or nothing."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _explained(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"{error.strerror}: {error.filename}" if error.filename else error.strerror
        hint = "check the permissions and the free space, then run the command again"
        raise ContentError(Problem(str(place), 0, f"cannot be written: {cause}", hint)) from None


def _stage(
    files: Mapping[str, Maker], out: Path, staging: Path, old: Manifest, progress: Progress
) -> tuple[Manifest, dict[str, Path]]:
    new: Manifest = {}
    staged: dict[str, Path] = {}
    in_the_way: dict[str, None] = {}
    # Where the disk ignores letter case, a renamed page meets its old self.
    leaving = {path.casefold() for path in old.keys() - files.keys()}
    blocked = {
        folder: _blocker(out, folder, old) for folder in {p.rpartition("/")[0] for p in files}
    }
    for done, (path, maker) in enumerate(files.items(), start=1):
        content = maker if isinstance(maker, Path) else made(maker)
        digest = of_path(content) if isinstance(content, Path) else of_content(content)
        target = out / to_disk(path)
        present = of_path(target) if path.casefold() not in leaving else ""
        if blocker := blocked[path.rpartition("/")[0]]:
            in_the_way[blocker] = None
        elif present and (path not in old or target.is_dir()):
            if present != digest:  # an equal file serves, and stays its owner's
                in_the_way[path] = None
        else:
            new[path] = [digest]
            if present != digest:
                staged[path] = staging / str(len(staged))
                if isinstance(content, Path):
                    shutil.copyfile(content, staged[path])
                else:
                    staged[path].write_bytes(content)
        progress("files", done, len(files))
    if in_the_way:
        message = "the site needs this name, but cutline did not write what is there"
        hint = "move it away, or build into another folder with --out"
        raise ContentError(*(Problem(str(out / p), 0, message, hint) for p in in_the_way))
    return new, staged


def _blocker(out: Path, folder: str, old: Manifest) -> str:
    """A link or somebody's file, where the site needs a folder."""
    while folder:
        path = out / to_disk(folder)
        if path.is_symlink() or (path.is_file() and folder not in old):
            return folder
        folder = folder.rpartition("/")[0]
    return ""


def _remove(out: Path, path: str, digests: list[str]) -> None:
    """A file that has been changed since is no longer ours."""
    target = out / to_disk(path)
    if _blocker(out, path.rpartition("/")[0], {}) or of_path(target) not in ("", *digests):
        return
    with suppress(FileNotFoundError):
        target.unlink()
    with suppress(OSError):  # until a folder has something in it
        for folder in target.relative_to(out).parents[:-1]:
            (out / folder).rmdir()


def _read_manifest(records: Path) -> Manifest:
    try:
        stored = json.loads((records / "manifest.json").read_bytes())
        return {path: list(digests) for path, digests in stored["files"].items() if _inside(path)}
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
        return {}


def _inside(path: str) -> bool:
    native = (PureWindowsPath if os.name == "nt" else PurePosixPath)(path)
    return bool(native.parts) and not native.anchor and ".." not in native.parts


def _write_manifest(records: Path, files: Manifest) -> None:
    draft = records / "staging" / "manifest.json"
    draft.write_text(json.dumps({"format": _FORMAT, "files": files}, sort_keys=True), "ascii")
    draft.replace(records / "manifest.json")
