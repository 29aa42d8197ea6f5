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
from pathlib import Path

from cutline.content.files import RECORDS
from cutline.jobs.fingerprints import of_content, of_path
from cutline.jobs.scheduler import Progress
from cutline.outputs.site import Maker
from cutline.paths import to_disk
from cutline.problems import ContentError, Problem

_FORMAT = 1
_STAGING = Path(RECORDS, "staging")
#: For each file that a build wrote, the digests that it may have now.
Manifest = dict[str, list[str]]


def made(maker: Maker) -> bytes:
    content = maker.read_bytes() if isinstance(maker, Path) else maker()
    return content.encode(errors="replace") if isinstance(content, str) else content


def write_site(
    files: Mapping[str, Maker], out: Path, expected: Mapping[str, str], progress: Progress
) -> tuple[Manifest, int]:
    """Bring `out` up to date, and return what is ours in it and how many files changed.

    A file that already has its `expected` digest is not made again.
    """
    from filelock import FileLock

    records, staging = out / RECORDS, out / _STAGING
    with _explained(out):
        staging.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(records / "lock"):
            shutil.rmtree(staging, ignore_errors=True)
            staging.mkdir()
            try:
                old = read_manifest(out)
                new, staged = _stage(files, out, old, expected, progress)
                if staged:
                    both = {p: sorted({*old.get(p, ()), *new.get(p, ())}) for p in old | new}
                    _write_manifest(records, both)
                for path in old.keys() - new.keys():
                    _remove(out, path, old[path])
                for path, draft in staged.items():
                    target = out / to_disk(path)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    _replace(draft, target)
                if staged or new != old:
                    _write_manifest(records, new)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    return new, len(staged)


def write_file(path: Path, data: bytes) -> None:
    """All of it or nothing."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            _replace(draft, path)
        finally:
            draft.unlink(missing_ok=True)


def _replace(draft: Path, target: Path) -> None:
    with explained_if_open(target):
        draft.replace(target)


@contextmanager
def explained_if_open(file: Path) -> Iterator[None]:
    """Windows refuses to touch a file that a viewer has open, though its permissions allow it."""
    try:
        yield
    except PermissionError:
        if not (file.is_file() and os.access(file, os.R_OK | os.W_OK)):
            raise
        message = "cannot be replaced: another program seems to have it open"
        hint = "close the file, then run the command again"
        raise ContentError(Problem(str(file), 0, message, hint)) from None


@contextmanager
def _explained(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"{error.strerror}: {error.filename}" if error.filename else error.strerror
        hint = "check the permissions and the free space, then run the command again"
        raise ContentError(Problem(str(place), 0, f"cannot be written: {cause}", hint)) from None


def _stage(
    files: Mapping[str, Maker],
    out: Path,
    old: Manifest,
    expected: Mapping[str, str],
    progress: Progress,
) -> tuple[Manifest, dict[str, Path]]:
    new: Manifest = {}
    staged: dict[str, Path] = {}
    in_the_way: dict[str, None] = {}
    leaving = {path.casefold(): out / to_disk(path) for path in old.keys() - files.keys()}
    blocked = {
        folder: _blocker(out, folder, old) for folder in {p.rpartition("/")[0] for p in files}
    }
    for done, (path, maker) in enumerate(files.items(), start=1):
        progress("files", done, len(files))
        if blocker := blocked[path.rpartition("/")[0]]:
            in_the_way[blocker] = None
            continue
        target = out / to_disk(path)
        present = of_path(target)
        # Where the disk ignores letter case, a renamed page meets its old self.
        if present and (twin := leaving.get(path.casefold())) and of_path(twin):
            present = "" if twin.samefile(target) else present
        if path in old and present == expected.get(path):
            new[path] = [present]
            continue
        content = maker if isinstance(maker, Path) else made(maker)
        digest = of_path(content) if isinstance(content, Path) else of_content(content)
        if present and (path not in old or target.is_dir()):
            if present != digest:  # an equal file serves, and stays its owner's
                in_the_way[path] = None
            continue
        new[path] = [digest]
        if present != digest or not digest:  # copying an unreadable file says why it is
            staged[path] = draft = out / _STAGING / str(len(staged))
            if isinstance(content, Path):
                shutil.copyfile(content, draft)
            else:
                draft.write_bytes(content)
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


def read_manifest(out: Path) -> Manifest:
    try:
        stored = json.loads((out / RECORDS / "manifest.json").read_bytes())
        return {path: list(digests) for path, digests in stored["files"].items() if _inside(path)}
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError, AttributeError):
        return {}


def _inside(path: str) -> bool:
    parts = path.replace(os.sep, "/").split("/")
    return not (os.path.splitdrive(path)[0] or {"", ".", ".."}.intersection(parts))


def _write_manifest(records: Path, files: Manifest) -> None:
    draft = records.parent / _STAGING / "manifest.json"
    draft.write_text(json.dumps({"format": _FORMAT, "files": files}, sort_keys=True), "ascii")
    draft.replace(records / "manifest.json")
