"""Build the manual as a site: `python docs/build.py OUT [options of cutline build]`.

GitHub shows a figure block as code, so the pages have none. This adds them to a copy, and makes
the menu from the lists in README.md.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

DOCS = Path(__file__).parent
SETTINGS = 'title = "cutline"\nlanguage = "en"\npages = "listed"\n'

_HEADING_OR_FENCE = re.compile(r"^(?P<fence>`{3,}).*?^(?P=fence)$|^##+ [^\n]*", re.M | re.S)
_FIGURE_FILE = re.compile(r"```python\n(?P<code># (?P<name>\w+\.py)\n.*)```", re.S)
_GALLERY_HEADING = re.compile(r"^### `([\w-]+)`$", re.M)
_ENTRY = re.compile(r"^- \[.+?\]\((.+?)\): (.+)", re.M)


def figure_block(name: str) -> str:
    return f"\n\n```figure {name}\n```"


def with_own_figures(page: str, folder: Path) -> str:
    """Code that starts `# name.py` is saved in `folder`, and shown under its section's heading."""
    pieces, copied, heading_end = [], 0, 0
    for found in _HEADING_OR_FENCE.finditer(page):
        if not found["fence"]:
            heading_end = found.end()
        elif figure := _FIGURE_FILE.fullmatch(found[0]):
            with (folder / figure["name"]).open("x", encoding="utf-8") as file:
                file.write(figure["code"])
            pieces += [page[copied:heading_end], figure_block(figure["name"])]
            copied = heading_end
    return "".join(pieces) + page[copied:]


def with_gallery_figures(page: str) -> str:
    return _GALLERY_HEADING.sub(lambda heading: heading[0] + figure_block(heading[1]), page)


def prepare(folder: Path) -> None:
    shutil.copytree(DOCS, folder, ignore=shutil.ignore_patterns("*.py"), dirs_exist_ok=True)
    # The home page keeps only its welcome, since cutline lists the parts there by itself.
    welcome, *groups = (folder / "README.md").read_text("utf-8").split("\n## ")
    parts = []
    for group in groups:
        topics = dict(_ENTRY.findall(group))
        parts.append(
            {"caption": group.partition("\n")[0], "chapters": [{"file": n} for n in topics]}
        )
        for name, topic in topics.items():
            page = with_own_figures((folder / name).read_text("utf-8"), folder)
            page = with_gallery_figures(page) if name == "gallery.md" else page
            front = yaml.safe_dump({"description": topic.replace("`", "")})
            (folder / name).write_text(f"---\n{front}---\n{page}", "utf-8")
    (folder / "README.md").write_text(welcome, "utf-8")
    (folder / "_toc.yml").write_text(yaml.safe_dump({"root": "README", "parts": parts}), "utf-8")
    (folder / "site.toml").write_text(SETTINGS, "utf-8")


def main(out: str, *options: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        prepare(Path(folder))
        command = [sys.executable, "-m", "cutline", "build", folder, "--strict", "--out", out]
        return subprocess.run([*command, *options], check=False).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] and sys.argv[1][:1] != "-" else __doc__)
