"""The cache may make a build faster, and never different."""

import os
import random
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from cutline.jobs.cache import Cache
from cutline.jobs.scheduler import Scheduler
from cutline.paths import PACKAGE
from support import EXPONENTIAL, Folder, block, cutline, figure_file, snapshot, write

FIGURE = figure_file(
    """
    import helper
    from package import part
    beside = (Path(__file__).parent / "beside.txt").read_text()
    values = [VALUE, helper.VALUE, part.VALUE, int(data.read_text()), int(beside)]
    fig.readouts()(lambda: {"all": str(values), "inverse": 1 / VALUE})
    """,
    "fig, *, data: Path",
)
TEMPLATE = '{%% extends "cutline/page.html" %%}{%% block footer %%}%d{%% endblock %%}'
# Each is a file with one digit to change, so that an edit keeps its size.
DIALS = {
    "content/f.py": FIGURE + "VALUE = %d\n",
    "content/helper.py": "VALUE = %d\n",
    "content/package/part.py": "VALUE = %d\n",
    "content/data.txt": "%d",
    "content/beside.txt": "%d",
    "content/target.md": "# Target\n\n## Part %d\n",
    "content/_part.md": "::: definition\nIncluded %d.\n:::\n",
    "content/refs.bib": "@book{b, author={Ann Lee}, title={T}, publisher={P}, year={200%d}}",
    "content/site.toml": "title = 'Title'\nbibliography = 'refs.bib'\n[macros]\nm = 'x_%d'",
    "content/picture.svg": "<svg id='%d'/>",
    "templates/page.html": TEMPLATE,
    "templates/css/custom.css": "a { order: %d }",
}
SETTINGS = [
    "handouts = true",
    "language = 'zh'",
    "base_url = 'https://a.org'",
    "exclude = ['n1.md']",
    "answers = 'omit'",
]
LEMMA = "::: lemma\nInserted.\n:::\n\n"
USES = "# Uses\n\n[](#main) [@b]\n\n```{include} _part.md\n```\n"
NUMBERINGS = ["chapter", "chapter", "note"]
FIRST, LAST = "order: -1", "order: 9"
BOOK = """\
---
order: -1
---
# Book

::: theorem {#main}
By [@b], $$x \\label{sum}$$
:::
"""


class Forgetful(Scheduler):
    """Keeps only the math font, which is slow to make and depends on nothing but its characters."""

    fonts = Cache(None)

    def soon(self, function, *arguments):
        return Scheduler(self.fonts, self.workers, self.progress).soon(function, *arguments)


def random_note(rng):
    parts = [
        f"# Note {rng.randrange(3)}",
        f"$\\m + {rng.randrange(3)}$",
        f"[x](target.md#part-{rng.randrange(3)}) [y](n{rng.randrange(4)}.md)",
        "![](picture.svg) [](figure.md#f.all)",
        "$\\nosuch$",
        "[](#main) and \\eqref{sum}, as in @b",
        "::: answer\nSee [](book.md#main).\n:::",
    ]
    draft = "---\ndraft: true\n---\n" if rng.random() < 0.15 else ""
    draft = draft or f"---\norder: {rng.randrange(3)}\n---\n"
    return draft + "\n\n".join(rng.sample(parts, 3))


def turn_dial(root, name, rng):
    """Change a file but neither its size nor its modification time."""
    before = (root / name).stat()
    choices = [DIALS[name] % digit for digit in range(3)]
    write(root, {name: rng.choice([c for c in choices if c != (root / name).read_text()])})
    os.utime(root / name, ns=(before.st_atime_ns, before.st_mtime_ns))


def edits(root, dials, rng):
    """Every kind of edit, in a random order."""
    kinds = [*dials, *["write", "rename", "delete", "settings", "lemma", "reorder"] * 2]
    for kind in rng.sample(kinds, len(kinds)):
        notes, name = sorted(root.glob("content/n?.md")), f"content/n{rng.randrange(4)}.md"
        book = (root / "content/book.md").read_text()
        if kind in DIALS:
            turn_dial(root, kind, rng)
        elif kind == "settings":
            chosen = [*rng.sample(SETTINGS, 2), f"numbering = '{rng.choice(NUMBERINGS)}'"]
            write(root, {"content/site.toml": "\n".join([*chosen, DIALS["content/site.toml"] % 1])})
        elif kind == "lemma":  # inserted the first time, and removed the second
            old, new = (LEMMA, "") if LEMMA in book else ("::: theorem", LEMMA + "::: theorem")
            write(root, {"content/book.md": book.replace(old, new)})
        elif kind == "reorder":  # from before the other notes to after them, and back
            old, new = (FIRST, LAST) if FIRST in book else (LAST, FIRST)
            write(root, {"content/book.md": book.replace(old, new)})
        elif kind == "write" or not notes:
            write(root, {name: random_note(rng)})
        elif kind == "rename":
            rng.choice(notes).replace(root / name)
        else:
            rng.choice(notes).unlink()
        yield kind


@pytest.mark.parametrize(("seed", "own_template"), [(1, True), (2, False)])
def test_after_any_edits_an_incremental_build_equals_a_clean_one(
    tmp_path, scheduler, seed, own_template
):
    rng, root, clean_site = random.Random(seed), tmp_path / "notes", tmp_path / "clean"
    # The built-in templates let a build skip pages; a project's own do not.
    dials = [name for name in DIALS if own_template or name != "templates/page.html"]
    write(root, {name: DIALS[name] % 1 for name in dials})
    write(root, {"content/figure.md": block("f.py", id="f", data="data.txt") + "$\\m$"})
    write(root, {"content/book.md": BOOK, "content/uses.md": USES})
    write(root, {"content/site.toml": "numbering = 'chapter'\n" + DIALS["content/site.toml"] % 1})
    write(root, {f"content/n{i}.md": random_note(rng) for i in range(3)})
    # One that stays in memory, as the preview's does, and one read from disk, as a build's is.
    kept = replace(scheduler, cache=Cache(tmp_path / "cache"))
    Folder(root, kept).build(keep_going=True)

    for kind in edits(root, dials, rng):
        before = (root / "site/uses.html").read_bytes()
        reopened = replace(scheduler, cache=Cache(tmp_path / "cache"))
        problems = Folder(root, rng.choice([kept, reopened])).build(keep_going=True)
        shutil.rmtree(clean_site, ignore_errors=True)
        clean = Folder(root, Forgetful(Cache(None), scheduler.workers, scheduler.progress))
        # Only a build over an earlier one can know that a page is gone.
        problems = [each for each in problems if "is gone from the site" not in str(each)]
        assert clean.build(out=clean_site, keep_going=True) == problems, kind
        assert snapshot(clean_site) == snapshot(root / "site"), kind
        # Each of these reaches a note that was not edited.
        if kind in ("lemma", "reorder", "content/refs.bib", "content/_part.md"):
            assert (root / "site/uses.html").read_bytes() != before, kind


def test_a_warm_worker_sees_an_edit_to_a_sibling_module(project):
    figure = figure_file("import helper\nfig.readouts()(lambda: {'n': helper.N})")
    project.write({"f.py": figure, "a.md": block("f.py")})
    for n in "123":
        project.write({"helper.py": f"N = {n}"})
        os.utime(project.root / "helper.py", (1e9, 1e9))
        project.build()
        assert project.page("a.html").values("output", "text") == [n]
    assert not (project.root / "__pycache__").exists()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A project, the cache that its build left, and its site."""
    folder = tmp_path_factory.mktemp("built")
    counting = "open('../runs', 'a').write('.')\n" + EXPONENTIAL
    files = {"f.py": counting, "a.md": f"$x$\n\n{block('f.py')}", "site.toml": "handouts = true"}
    write(folder / "notes", files)
    cutline("build", folder / "notes", CUTLINE_CACHE_DIR=str(folder / "cache"))
    return folder, snapshot(folder / "notes/site")


def rebuild(built, tmp_path, cache, *options, **environment):
    """How many times the figure ran. The site must be the same, and nothing said."""
    folder, site = built
    runs = (folder / "runs").stat().st_size
    call = ["build", folder / "notes", "--out", tmp_path / "site", *options]
    done = cutline(*call, CUTLINE_CACHE_DIR=str(cache), **environment)
    assert (done.returncode, "error" in done.stderr) == (0, False)
    assert snapshot(tmp_path / "site") == site
    return (folder / "runs").stat().st_size - runs


def test_the_cache_spares_the_figure_and_no_cache_does_not(built, tmp_path):
    assert rebuild(built, tmp_path, built[0] / "cache") == 0
    assert rebuild(built, tmp_path, tmp_path / "unused", "--no-cache") == 1
    assert not (tmp_path / "unused").exists()


def test_an_entry_that_is_cut_changed_or_anothers_is_not_believed(tmp_path):
    for key in "ab":
        Cache(tmp_path).put(key, key * 100)
    assert Cache(tmp_path).get("a") == "a" * 100
    own, other = ((tmp_path / f"{key}.entry").read_bytes() for key in "ab")
    for damaged in (b"", own[:50], own.replace(b"aaaa", b"aaba", 1), other):
        write(tmp_path, {"a.entry": damaged})
        assert Cache(tmp_path).get("a") is None


def test_a_damaged_cache_is_rebuilt_silently(built, tmp_path):
    entries = snapshot(built[0] / "cache").items()
    cache = write(tmp_path / "cache", {name: data[: len(data) // 2] for name, data in entries})
    assert rebuild(built, tmp_path, cache) == 1
    assert rebuild(built, tmp_path, cache) == 0


def test_a_cache_that_cannot_be_written_does_no_harm(built, tmp_path):
    # Permissions do not stop root, but nobody can make a folder inside a file.
    write(tmp_path, {"file": ""})
    assert rebuild(built, tmp_path, tmp_path / "file/cache") == 1


def test_figures_are_rebuilt_when_bokeh_is_upgraded(built, tmp_path):
    (tmp_path / "packages/bokeh-99.0.dist-info").mkdir(parents=True)
    script = f"import sys; sys.path.append({str(tmp_path / 'packages')!r})"
    startup = write(tmp_path / "startup", {"sitecustomize.py": script})
    search_path = os.pathsep.join([str(PACKAGE.parent), str(startup)])
    assert rebuild(built, tmp_path, built[0] / "cache", PYTHONPATH=search_path) == 1


def test_a_rebuild_after_a_prose_edit_imports_neither_bokeh_nor_numpy(built, tmp_path):
    folder = built[0]
    write(folder / "notes", {"b.md": "New prose with $y$."})
    done = subprocess.run(
        [sys.executable, "-m", "cutline", "build", folder / "notes", "--out", tmp_path],
        # Set this way, it reaches any worker too.
        env={
            **os.environ,
            "PYTHONPROFILEIMPORTTIME": "1",
            "CUTLINE_CACHE_DIR": str(folder / "cache"),
        },
        capture_output=True,
        text=True,
    )
    (folder / "notes/b.md").unlink()
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "markdown_it" in imported) == (0, True)
    assert not imported & {"bokeh", "numpy"}
