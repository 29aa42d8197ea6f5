"""The branch that a site is published on: what it holds, who put it there, and its next tree."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cutline.commands.git import Git
from cutline.content.files import RECORDS
from cutline.paths import from_disk

#: How the subject of every deploy's commit starts, which is how its files are known later.
SUBJECT = "Publish the site"
_WHOLE_HISTORY = f"--depth={2**31 - 1}"


class Blob(NamedTuple):
    mode: str
    id: str


Tree = Mapping[str, Blob]


def fetch_tip(git: Git, remote: str, ref: str) -> str:
    """The remote branch's last commit, with all of its history; "" if there is no such branch."""
    if not git.run("ls-remote", remote, ref):
        return ""
    is_shallow = git.run("rev-parse", "--is-shallow-repository") == "true"
    git.run("fetch", "--quiet", "--no-tags", *([_WHOLE_HISTORY] if is_shallow else []), remote, ref)
    return git.run("rev-parse", "FETCH_HEAD")


def read_tree(git: Git, revision: str) -> Tree:
    tree = {}
    for line in git.run("ls-tree", "-r", "-z", "--full-tree", revision).split("\0")[:-1]:
        description, _, path = line.partition("\t")
        mode, _, blob_id = description.split()
        tree[path] = Blob(mode, blob_id)
    return tree


def deployed_paths(git: Git, tip: str) -> set[str]:
    """The paths that a deploy has written since anyone else last added them."""
    plain = ("--root", "--no-renames", "--no-relative", "--no-show-signature", "--no-color")
    log = git.run("log", "--topo-order", "--name-status", "-z", "--format=:%s", *plain, tip, "--")
    is_ours: dict[str, bool] = {}
    by_deploy, fields = False, iter(log.split("\0"))
    for field in fields:
        if field.startswith(":"):
            by_deploy = field.startswith(f":{SUBJECT}")
        elif status := field.strip():
            path = next(fields)
            if by_deploy or status == "A":
                is_ours.setdefault(path, by_deploy)
    return {path for path, ours in is_ours.items() if ours}


def store_site(git: Git, site: Path) -> Tree:
    """Byte for byte, where `git add` would apply the user's line ends and filters."""
    files = {
        from_disk(path.relative_to(site).as_posix()): path
        for path in site.rglob("*")
        if path.is_file() and not path.is_relative_to(site / RECORDS)
    }
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})
    names = "".join(f'"{str(path).translate(escapes)}"\n' for path in files.values())
    ids = git.run("hash-object", "-w", "--no-filters", "--stdin-paths", stdin=names).split()
    return {path: Blob("100644", blob_id) for path, blob_id in zip(files, ids, strict=True)}


def write_tree(git: Git, *layers: Tree) -> str:
    """Where the layers want the same name, the later one has it."""
    entries = (f"{b.mode} {b.id}\t{path}\0" for layer in layers for path, b in layer.items())
    with TemporaryDirectory() as scratch:
        index = str(Path(scratch, "index"))
        git.run("update-index", "-z", "--index-info", stdin="".join(entries), GIT_INDEX_FILE=index)
        return git.run("write-tree", GIT_INDEX_FILE=index)
