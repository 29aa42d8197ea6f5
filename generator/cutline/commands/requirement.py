"""Where this copy of cutline came from, so that a workflow can install the same one.

The name alone would fetch whatever a stranger has put on PyPI under it.
"""

import base64
import hashlib
import io
import json
import re
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from cutline.commands.git import Git
from cutline.paths import PACKAGE, TEMPLATES

_WHEEL = b"Wheel-Version: 1.0\nGenerator: cutline\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def public_requirement() -> str | None:
    """A pip requirement that works on another machine, if cutline came from a URL."""
    record = json.loads(distribution("cutline").read_text("direct_url.json") or "{}")
    url, vcs = record.get("url", ""), record.get("vcs_info")
    if "dir_info" in record:
        from urllib.request import url2pathname

        url, vcs = _upstream(Path(url2pathname(urlsplit(url).path)))
    return requirement(url, vcs, record.get("subdirectory", ""))


def requirement(url: str, vcs: dict[str, str] | None, subdirectory: str = "") -> str | None:
    parts = urlsplit(re.sub(r"^[\w.-]+@([\w.-]+):", r"ssh://\1/", url))
    host = parts.hostname or ""
    if parts.scheme not in ("http", "https", "ssh") or "." not in host or host.startswith("127."):
        return None
    # A workflow has neither the user's SSH key nor any business with their password.
    if parts.scheme == "ssh":
        place = f"https://{host}"
    else:
        place = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    url = f"{vcs['vcs']}+{place}{parts.path}@{vcs['commit_id']}" if vcs else place + parts.path
    return f"cutline @ {url}" + (f"#subdirectory={subdirectory}" if subdirectory else "")


def _upstream(checkout: Path) -> tuple[str, dict[str, str] | None]:
    """The remote of a clone, provided that it has the very code that is checked out."""
    if not (checkout / ".git").exists():
        return "", None
    git = Git(checkout)
    commit = git.run("rev-parse", "HEAD", check=False)
    pushed = git.run("branch", "--remotes", "--list", "origin/*", "--contains=HEAD", check=False)
    if not pushed or git.run("status", "--porcelain", "generator", "templates", check=False):
        return "", None
    return git.run("remote", "get-url", "origin", check=False), {"vcs": "git", "commit_id": commit}


def installed_wheel() -> tuple[str, bytes]:
    """The installed package, packed up again: its name and its bytes."""
    installed = distribution("cutline")
    stem = f"cutline-{installed.version}"
    files = {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for prefix, folder in (("cutline", PACKAGE), ("cutline/templates", TEMPLATES))
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{stem}.dist-info/RECORD"] = "".join([*record, f"{stem}.dist-info/RECORD,,\n"]).encode()
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as wheel:
        for name, data in files.items():
            wheel.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", buffer.getvalue()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
