"""The manual, held against the product. A name counts only where it is set as code, whole."""

import inspect
import re

import click
import pytest
from markdown_it import MarkdownIt

from cutline import Figure, gallery, stats, tables
from cutline.cli import main
from cutline.content import settings
from support import REPOSITORY, block

README = (REPOSITORY / "README.md").read_text("utf-8")
PAGES = {path.name: path.read_text("utf-8") for path in (REPOSITORY / "docs").glob("*.md")}
MANUAL = "\n".join(PAGES.values())


def code_in(text):
    """Fenced blocks and code spans, each a string."""
    blocks = MarkdownIt().enable("table").parse(text)
    tokens = [token for each in blocks for token in each.children or [each]]
    return [token.content for token in tokens if token.type in ("fence", "code_inline")]


def missing(names, text):
    code = "\n".join(code_in(text))
    return [name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", code)]


def flags(command):
    return {flag for p in command.params if isinstance(p, click.Option) for flag in p.opts}


def test_the_check_wants_a_whole_name_set_as_code():
    text = "The entropy of `cross_entropy(p, q)`, with `--assume`."
    assert missing(["entropy", "cross_entropy", "--as"], text) == ["entropy", "--as"]


@pytest.mark.parametrize(
    ("names", "page"),
    [
        ([f"cutline {name}" for name in main.commands], None),
        (
            {
                max(p.opts, key=len)
                for c in main.commands.values()
                for p in c.params
                if p.opts[0][0] == "-"
            },
            None,
        ),
        ([f"fig.{name}" for name in vars(Figure) if not name.startswith("_")], None),
        (settings._RULES, "sites.md"),
        (gallery.files(), "gallery.md"),
        ([name for name in stats.__all__ if inspect.isfunction(getattr(stats, name))], "stats.md"),
        ([name for name in tables.__all__ if inspect.isfunction(getattr(tables, name))], "data.md"),
    ],
    ids=["commands", "flags", "figure calls", "settings", "gallery", "stats", "tables"],
)
def test_everything_public_is_documented(names, page):
    assert names
    assert missing(names, PAGES[page] if page else MANUAL) == []


def test_every_documented_command_line_uses_flags_that_exist():
    lines = [line for code in code_in(README + MANUAL) for line in code.splitlines()]
    calls = [call for line in lines if (call := re.match(r"(?:uv run )?cutline (\w+)(.*)", line))]
    assert len(calls) > 20
    for call in calls:
        assert set(re.findall(r" (--?[a-z][\w-]*)", call[2])) <= flags(main.commands[call[1]]), call


def test_every_file_that_the_architecture_names_exists():
    named = {
        code
        for code in code_in(PAGES["architecture.md"])
        if re.fullmatch(r"[\w/.-]+(\.py|\.js|\.html|/)", code)
    }
    roots = [REPOSITORY, REPOSITORY / "generator/cutline", REPOSITORY / "templates"]
    assert len(named) > 20
    assert [name for name in named if not any((root / name).exists() for root in roots)] == []


def test_the_manual_builds_with_no_dead_link(project):
    files = {f"docs/{name}": text for name, text in PAGES.items()} | {"README.md": README}
    linked = ("LICENSE", "docs/figure.png", "content/data/CREDITS.txt")
    files |= {name: (REPOSITORY / name).read_bytes() for name in linked}
    assert project.build({f"content/{name}": text for name, text in files.items()}) == []


def test_the_readme_and_the_index_list_every_page_by_its_title_in_the_same_groups():
    table = re.findall(r"(?m)^\| (?:\*\*(.+)\*\*|\[(.+?)\]\(docs/(.+?)\) \| (.+) \|)", README)
    index = re.findall(r"(?m)^(?:## (.+)|- \[(.+?)\]\((.+?)\): (.+))", PAGES["README.md"])
    assert table == index
    titles = {name: text.partition("\n")[0] for name, text in PAGES.items() if name != "README.md"}
    assert {name: f"# {title}" for _, title, name, _ in index if name} == titles


def test_the_readmes_figure_builds(project):
    code = re.search(r"```python\n(.*?)```", README, re.S)[1]
    assert project.build({"f.py": code, "a.md": block("f.py")}) == []
    assert project.page("a.html").values("input", "aria-valuetext") == ["2.0"]
