"""Where a note's frozen results are. A build from the cache needs no more of them than this."""

from pathlib import Path, PurePosixPath
from typing import NamedTuple

from cutline.jobs.fingerprints import of_bytes, of_path
from cutline.paths import to_disk

RESULTS = "execute-results/html.json"


class Frozen(NamedTuple):
    folder: str  # from the project's root
    digest: str  # of all that it holds
    source_hashes: tuple[str, ...]  # the results are fresh if they have one of these


def find_frozen(root: Path, file: str, data: bytes) -> Frozen | None:
    """`_freeze` stands at the top of Quarto's project, which may lie inside ours."""
    note = PurePosixPath(file)
    for top in note.parents:
        name = str(top / "_freeze" / note.relative_to(top).with_suffix(""))
        folder = root / to_disk(name)
        if (results := folder / RESULTS).is_file():
            images = sorted(folder.glob("figure-*/*"))
            digest = of_bytes(*(path.name + of_path(path) for path in (results, *images)))
            return Frozen(name, digest, _hashes(data))
    return None


def _hashes(data: bytes) -> tuple[str, ...]:
    """Git may have changed the ends of the lines since."""
    from hashlib import md5

    unix = data.replace(b"\r\n", b"\n")
    forms = (data, unix, unix.replace(b"\n", b"\r\n"), unix.removeprefix(b"\xef\xbb\xbf"))
    return tuple(md5(form, usedforsecurity=False).hexdigest() for form in forms)
