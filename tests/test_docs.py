"""The manual, held against the product."""

import re

from cutline import gallery, stats
from cutline.cli import main
from support import REPOSITORY, block

README = (REPOSITORY / "README.md").read_text("utf-8")
PAGES = {path.name: path.read_text("utf-8") for path in (REPOSITORY / "docs").glob("*.md")}


def test_the_manual_builds_with_no_dead_link(project):
    files = {f"docs/{name}": text for name, text in PAGES.items()} | {"README.md": README}
    linked = ("LICENSE", "docs/figure.png", "content/data/CREDITS.txt")
    files |= {name: (REPOSITORY / name).read_bytes() for name in linked}
    assert project.build({f"content/{name}": text for name, text in files.items()}) == []
    assert set(re.findall(r"\(docs/(\w+\.md)\)", README)) == PAGES.keys()


def test_the_readmes_figure_builds(project):
    code = re.search(r"```python\n(.*?)```", README, re.S)[1]
    assert project.build({"f.py": code, "a.md": block("f.py")}) == []
    assert project.page("a.html").values("input", "aria-valuetext") == ["2.0"]


def test_every_option_figure_and_function_is_documented():
    manual = "\n".join(PAGES.values())
    options = [max(p.opts, key=len) for c in main.commands.values() for p in c.params]
    assert [option for option in options if option.startswith("--") and option not in manual] == []
    assert [name for name in gallery.files() if f"| `{name}` |" not in PAGES["gallery.md"]] == []
    functions = [name for name in stats.__all__ if name.islower()]
    assert [name for name in functions if name not in PAGES["stats.md"]] == []
