"""The files that another tool keeps off its site.

The expected pages are those that Quarto 1.9, Jupyter Book 1.0, mystmd 1.11, MkDocs 1.6 and mdBook
build from the same files.
"""

import json

import pytest

from cutline.content.files import Files, LeftOut
from cutline.content.project import Overrides, open_project
from cutline.content.sources import folder_problems, left_out_sources, page_sources
from cutline.problems import ContentError
from support import cutline, snapshot, write

EVERYTHING = ("*.qmd", "*.ipynb")
WEBSITE = "project: {type: website}\n"
RELEASED = "---\ndraft: false\n---\n\n# Released\n"


def notebook(text="# Lab"):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": [text]}]
    metadata = {"kernelspec": {"name": "python3", "language": "python", "display_name": "Python"}}
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4})


def notes(names):
    return {name: notebook() if name.endswith(".ipynb") else "# Title\n" for name in names.split()}


def opened(folder, files, pages=(), built=""):
    return Files(open_project(write(folder, files) / built, Overrides(pages=pages)))


def published(files):
    return {source for source in page_sources(files) if not files.left_out(source)}


#: The settings, the notes that the tool publishes, and those that it does not.
COURSES = {
    "quarto: names": (
        {"_quarto.yml": WEBSITE},
        "index.md w/a.qmd w/b_c.md",
        "_key.md w/_key.md _w/a.md README.md w/README.md AGENTS.md renv/a.md",
    ),
    "quarto: render": (
        {
            "_quarto.yml": "project:\n type: website\n"
            " render: ['*.md', w, _p.md, '!key.md', '!old/', '!/top.md', '!*-{sol,ans}.md']"
        },
        "index.md v/a.md v/top.md w/a.qmd _p.md",
        "key.md v/key.md old/a.md v/old/a.md top.md v/1-sol.md 2-ans.md a.qmd lab.ipynb",
    ),
    "quarto: drafts": (
        {
            "_quarto.yml": WEBSITE + "metadata-files: [more.yml]\nwebsite: {drafts: [a.md]}",
            "more.yml": "website: {drafts: [w/b.qmd]}",
        },
        "index.md w/a.md",
        "a.md w/b.qmd",
    ),
    "quarto: visible drafts": (
        {"_quarto.yml": WEBSITE + "website: {drafts: [a.md], draft-mode: visible}"},
        "index.md a.md",
        "",
    ),
    "quarto: folders of drafts": (
        {
            "_quarto.yml": WEBSITE,
            "w/_metadata.yml": "draft: true",
            "w/done/_metadata.yaml": "draft: false",
            "v/_metadata.yml": "format: {html: {draft: true}}",
            "w/b.md": RELEASED,
            "w/b2.ipynb": notebook(RELEASED),
        },
        "index.md w/b.md w/b2.ipynb w/done/a.md",
        "w/a.md w/deep/a.qmd w/lab.ipynb v/a.md",
    ),
    "quarto: a project of drafts": (
        {"_quarto.yml": WEBSITE + "draft: true", "index.md": RELEASED},
        "index.md",
        "a.md w/a.md",
    ),
    "quarto: metadata at the top": (
        {"_quarto.yml": WEBSITE, "_metadata.yml": "draft: true", "index.md": RELEASED},
        "index.md w/a.md",
        "a.md",
    ),
    "quarto: profiles": (
        {
            "_quarto.yml": WEBSITE + "profile: {default: student, group: [[fall, spring]]}",
            "_quarto-student.yml": "project: {render: ['*.md', '!key.md']}",
            "_quarto-fall.yml": "website: {drafts: [fall.md]}",
            "_quarto-spring.yml": "website: {drafts: [spring.md]}",
            "_quarto.yml.local": "website: {drafts: [local.md]}",
        },
        "index.md spring.md",
        "key.md fall.md local.md",
    ),
    "quarto: book": (
        {
            "_quarto.yml": "project: {type: book}\nprofile: {default: teacher}\nbook:\n title: T\n"
            " chapters: [index.md, {part: p.md, chapters: [_a.md]}]\n appendices: [z.md]",
            "_environment": "QUARTO_PROFILE=student",
            "_quarto-student.yml": "book: {chapters: [help.md]}",
            "_quarto-teacher.yml": "book: {chapters: [key.md]}",
        },
        "index.md p.md _a.md z.md help.md 404.md",
        "key.md w/a.qmd lab.ipynb",
    ),
    "jupyter book: exclude": (
        {
            "_toc.yml": "format: jb-book\nroot: index\nchapters: [glob: w/*]",
            "_config.yml": "exclude_patterns: ['w/*-key.md', exams, '**sol*', 'x[0-9].md', n*.md]",
        },
        "index.md w/a.md unlisted.md _a.md v/exams/a.md xa.md n/a.md",
        "w/a-key.md exams/a.md exams/b/c.ipynb v/a-sol.md x1.md no.md _build/a.md",
    ),
    "jupyter book: only the toc": (
        {
            "_toc.yml": "format: jb-book\nroot: index\nchapters: [glob: w/*]",
            "_config.yml": "only_build_toc_files: true",
        },
        "index.md w/a.md",
        "key.md w/keys/a.md lab.ipynb",
    ),
    "mystmd: exclude": (
        {
            "myst.yml": "version: 1\nextends: [more.yml]\nproject: {title: T}",
            "more.yml": "version: 1\nproject: {exclude: [exams, key.md, '**/*-{a,b}.md']}",
        },
        "index.md w/key.md _a.md",
        "key.md exams/a.md w/x-a.md x-b.md",
    ),
    "mystmd: toc": (
        {
            "myst.yml": "version: 1\nproject:\n exclude: [w/key.md, README.md]\n"
            " toc: [file: README.md, pattern: w/*, {file: a.md, hidden: true}]"
        },
        "README.md w/a.md a.md",
        "w/key.md w/keys/a.md b.md lab.ipynb",
    ),
    "mkdocs": (
        {
            "mkdocs.yml": "INHERIT: base.yml\nsite_name: T\nexclude_docs: |\n  *-key.md\n"
            "  !open-key.md\n  /exams/ \n  # a.md\nnot_in_nav: a.md",
            "base.yml": "draft_docs: next/",
        },
        "docs/index.md docs/a.md docs/open-key.md docs/w/exams/a.md docs/w/README.md docs/_a.md",
        "docs/w/1-key.md docs/exams/a.md docs/w/next/a.md docs/templates/a.md docs/README.md b.md",
    ),
    "mdbook": (
        {
            "book.toml": "[book]\ntitle = 'T'",
            "src/SUMMARY.md": "- [A](./a.md)\n  - [B](w/b%20c.md)\n\n<!-- - [K](key.md) -->\n",
            "src/w/b c.md": "# B",
        },
        "src/a.md",
        "src/key.md b.md",
    ),
}


@pytest.mark.parametrize("name", COURSES)
@pytest.mark.parametrize("pages", [(), EVERYTHING])
def test_the_pages_are_those_of_the_own_tool(tmp_path, name, pages):
    settings, public, private = COURSES[name]
    files = opened(tmp_path, notes(f"{public} {private}") | settings, pages)
    wanted = {source for source in public.split() if pages or source.endswith(".md")}
    assert published(files) - {"src/SUMMARY.md", "src/w/b c.md"} == wanted
    hidden = {source for source in private.split() if pages or source.endswith(".md")}
    assert left_out_sources(files).keys() == hidden


@pytest.mark.parametrize("name", [name for name in COURSES if not name.startswith(("mk", "md"))])
def test_a_list_adds_nothing_private(tmp_path, name):
    settings, public, private = COURSES[name]
    found = published(opened(tmp_path, notes(f"{public} {private}") | settings, ("listed",)))
    assert found and found <= {*public.split()}


@pytest.mark.parametrize(
    ("name", "built", "expected"),
    [
        ("mkdocs", "docs", "index.md a.md open-key.md w/exams/a.md w/README.md _a.md"),
        ("mkdocs", "docs/w", "exams/a.md README.md"),
        ("quarto: render", "v", "a.md top.md"),
        ("quarto: folders of drafts", "w", "b.md done/a.md"),
        ("jupyter book: exclude", "w", "a.md"),
        ("mystmd: toc", "w", "a.md"),
    ],
)
def test_the_settings_above_a_folder_hold_for_it(tmp_path, name, built, expected):
    settings, public, private = COURSES[name]
    files = opened(tmp_path, notes(f"{public} {private}") | settings, built=built)
    assert published(files) == {*expected.split()}


def test_a_course_within_the_folder_keeps_its_secrets(tmp_path):
    files = {"c/_quarto.yml": "project: {render: ['!key.md']}", "d/_metadata.yml": "draft: true"}
    found = opened(tmp_path, files | notes("key.md _a.md c/a.md c/key.md d/a.md"))
    assert published(found) == {"key.md", "_a.md", "c/a.md"}
    assert left_out_sources(found) == {
        "c/key.md": LeftOut(False, "render in c/_quarto.yml"),
        "d/a.md": LeftOut(True, "draft in d/_metadata.yml"),
    }


@pytest.mark.parametrize(
    "files",
    [
        {"_quarto.yml": "book: {chapters: [b.md]}", "notes/.git/HEAD": ""},
        {"mkdocs.yml": "exclude_docs: '*'", "docs/b.md": ""},
    ],
)
def test_settings_that_are_for_other_notes_do_not_hold(tmp_path, files):
    assert published(opened(tmp_path, files | notes("notes/a.md"), built="notes")) == {"a.md"}


def test_a_drafts_folder_is_left_out_whole(tmp_path):
    files = opened(tmp_path, notes("a.md my_drafts/a.md _drafts.md _drafts/a.md w/_Drafts/v/a.md"))
    assert published(files) == {"a.md", "my_drafts/a.md", "_drafts.md"}
    assert "w/_Drafts/v/a.md" in page_sources(files)  # for `serve --drafts`
    assert files.left_out("_drafts/exam.pdf") == LeftOut(True, "a _drafts folder")


def test_an_unlinked_draft_is_a_draft_since_search_would_find_it(tmp_path):
    settings = {"_quarto.yml": "website: {drafts: [a.md], draft-mode: unlinked}"}
    files = opened(tmp_path, settings | notes("a.md"))
    assert files.left_out("a.md") == LeftOut(True, "drafts in _quarto.yml")


def test_qmd_pages_bring_quartos_rule_for_names_even_with_no_project(tmp_path):
    files = notes("README.md a.qmd _key.md")
    assert published(opened(tmp_path, files, ("*.qmd",))) == {"README.md", "a.qmd"}
    assert published(opened(tmp_path, files)) == {"README.md", "_key.md"}


@pytest.mark.parametrize(
    ("name", "allowed", "refused"),
    [
        ("quarto: render", "_d/a.csv old/a.png lab.ipynb", "a.qmd old/lab.ipynb _lab.ipynb"),
        ("quarto: folders of drafts", "w/a.png", "w/lab.ipynb"),
        ("jupyter book: exclude", "exams/a.png lab.ipynb", "exams/lab.ipynb"),
        ("mystmd: toc", "w/keys/a.png lab.ipynb", "b.md"),
        ("mkdocs", "docs/a.png", "docs/exams/a.png docs/next/a.pdf a.png"),
    ],
)
def test_what_a_page_may_show_or_link_to(tmp_path, name, allowed, refused):
    files = opened(tmp_path, notes(f"{allowed} {refused}") | COURSES[name][0])
    assert [s for s in f"{allowed} {refused}".split() if files.left_out(s)] == refused.split()


def test_include_copies_nothing_that_is_left_out(project):
    settings = "project: {render: ['*.md', '!old/'], resources: [labs]}"
    files = notes("a.md a.pdf _d/b.pdf labs/1.ipynb exam.ipynb old/key.pdf _drafts/exam.pdf")
    own = {"site.toml": "include = ['*.pdf', '*.ipynb']", "_quarto.yml": settings}
    problems = project.build(files | own)
    copied = {path for path in snapshot(project.site) if path.endswith((".pdf", ".ipynb"))}
    assert copied == {"a.pdf", "_d/b.pdf", "labs/1.ipynb"}
    assert "include: 3 files (_drafts/exam.pdf, exam.ipynb, old/key.pdf) are left" in problems[-1]


def test_a_partial_is_still_included_and_a_named_note_still_made(project):
    files = {"_quarto.yml": "project: {render: ['!key.md']}", "key.md": "secret", "_d/a.csv": "1"}
    files |= {"index.qmd": "{{< include _part.md >}}\n\n[data](_d/a.csv)", "_part.md": "shared"}
    assert project.build(files | {"site.toml": "pages = '*.qmd'"}) == []
    assert project.pages() == {"index.html"}
    assert "shared" in project.text("index.html") and "_d/a.csv" in snapshot(project.site)
    assert not any(b"secret" in data for data in snapshot(project.site).values())

    assert cutline("handout", "key.md", "-o", "key.html", cwd=project.root).returncode == 0
    assert "secret" in (project.root / "key.html").read_text("utf-8")


def test_a_folder_with_nothing_left_says_why(tmp_path):
    files = opened(tmp_path, {"_quarto.yml": "book: {chapters: [b.md]}"} | notes("w/a.md"), (), "w")
    (error,) = folder_problems(files)
    assert "a.md is left out (not listed under chapters in ../_quarto.yml)" in error.message


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"_quarto.yml": "a: 1\nb: ["}, "_quarto.yml:2: error"),
        ({"_quarto.yml": "project:\n render:\n - !key.md\n"}, "_quarto.yml:2: error: an entry"),
        ({"_quarto.yml": "project:\n render: ['!{1..9999}']"}, "_quarto.yml:2: error: a pattern"),
        ({"_quarto.yml": "profile: {default: a}", "_quarto-a.yml": "["}, "_quarto-a.yml:1: error"),
        ({"_quarto.yml": "", "w/_metadata.yml": "draft:true"}, "w/_metadata.yml:1: error"),
        ({"_toc.yml": "root: w/a", "_config.yml": "a: 'b"}, "_config.yml:1: error"),
        ({"mkdocs.yml": "a: 1\nexclude_docs: '[z-a]'"}, "mkdocs.yml:2: error: a pattern"),
        ({"book.toml": "[book"}, "book.toml:1: error"),
    ],
)
def test_settings_that_cannot_be_read_stop_the_build(project, files, expected):
    with pytest.raises(ContentError) as raised:
        project.build(files | notes("w/a.md"))
    assert str(raised.value).startswith(expected)
    assert not (project.site / "w").exists()
