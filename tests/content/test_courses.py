"""Folders that were written for Quarto, Jupyter Book and MyST."""

import pytest

from cutline.content.files import Files
from cutline.content.gather import gather_site
from cutline.content.navigation import chapter_numbers
from cutline.content.project import Overrides, open_project, project_around
from cutline.problems import ContentError
from support import Html, cutline, snapshot, write

LISTED = {"site.toml": "pages = 'listed'"}
BOOK = """\
project: {type: book, output-dir: docs}
book:
  title: Inference
  chapters:
    - index.qmd
    - part: Estimation
      chapters: [weeks/z.qmd, {file: a.md}]
    - "---"
    - part: testing.qmd
      chapters: [weeks/b.qmd]
  appendices: [tables.qmd]
lang: de
bibliography: refs.bib
format:
  html:
    include-before-body:
      - text: <div hidden>\\(\\newcommand{\\Ex}{\\mathbb{E}}\\)</div>
"""
BOOK_PAGES = ("index.qmd", "weeks/z.qmd", "a.md", "testing.qmd", "weeks/b.qmd", "tables.qmd")


def titled(*sources):
    return {source: f"# {source.rpartition('.')[0]}\n" for source in sources}


def listed(folder, files):
    return open_project(write(folder, files), Overrides(pages=("listed",)))


def outline(entries):
    def written(entry):
        below = f"[{outline(entry.children)}]" if entry.children else ""
        return ("~" if entry.hidden else "") + (entry.source or entry.title) + below

    return " ".join(filter(None, map(written, entries)))


def test_a_book_builds_in_its_own_order_with_its_parts(project):
    files = {"_quarto.yml": BOOK, "refs.bib": "", **LISTED, **titled(*BOOK_PAGES)}
    private = dict.fromkeys(("README.md", "exam.qmd", "notes.md"), "secret")
    assert project.build({**files, **private, "a.md": "# a\n\n$\\Ex X$ [z](weeks/z.qmd)"}) == []
    assert not any(b"secret" in data for data in snapshot(project.site).values())

    order = ["index.html"]
    while following := project.page(order[-1]).values("a", "href", rel="next"):
        page = (project.site / order[-1]).parent / following[0]
        order.append(page.resolve().relative_to(project.site.resolve()).as_posix())
    assert order == [f"{source.partition('.')[0]}.html" for source in BOOK_PAGES]
    assert project.pages() == set(order)

    page = project.page("a.html")
    assert page.values("html", "lang") == ["de"]
    assert "Inference" in page.values("title", "text")[0]
    assert page.values("a", "href", "p") == ["weeks/z.html"]
    assert page.values("summary", "text", ".menu") == ["Estimation", ""]
    menu = [text.split()[-1] for text in page.values("a", "text", ".menu")]
    assert menu == [source.partition(".")[0] for source in BOOK_PAGES[1:]]


def test_chapters_are_numbered_as_their_own_tool_does(tmp_path, scheduler):
    def numbers(name, files):
        opened = listed(tmp_path / name, files)
        assert opened.settings.numbering == "chapter"
        return chapter_numbers(opened, gather_site(Files(opened), scheduler).pages, {"a.md"})

    assert numbers("quarto", {"_quarto.yml": BOOK, **titled(*BOOK_PAGES)}) == {
        "weeks/z.qmd": "1",
        "weeks/b.qmd": "2",
        "tables.qmd": "A",
    }
    toc = """root: intro
parts:
- {caption: Before, chapters: [file: about]}
- {caption: Main, numbered: true, chapters: [file: z/index, file: b]}"""
    files = {"_toc.yml": toc, **titled("intro.md", "about.md", "z/index.md", "b.md")}
    assert numbers("book", files) == {"z/index.md": "1", "b.md": "2"}


@pytest.mark.parametrize(
    ("name", "text", "home", "expected"),
    [
        (
            "_toc.yml",
            "root: a\nchapters:\n- file: b.md\n  sections: [glob: w/*]\n- url: https://a.org",
            "a.md",
            "a.md b.md[w/2.md w/10.md]",
        ),
        ("_toc.yml", "format: jb-article\nroot: b\nsections: [file: a]", "b.md", "b.md a.md"),
        (
            "myst.yml",
            "project:\n toc:\n - file: b.md\n - {title: Weeks, children: [pattern: w/*.md]}\n"
            " - {file: a.md, hidden: true}",
            "b.md",
            "b.md Weeks[w/2.md w/10.md] ~a.md",
        ),
        ("myst.yml", "project: {exclude: [w]}", "a.md", "a.md b.md index.qmd"),
        (
            "_quarto.yml",
            "project: {render: ['*.md', '*.qmd', '!w/10.md']}\nwebsite:\n"
            " navbar: {left: [{href: b.md}, {href: 'https://a.org/x.md'}, {href: s.pdf}]}\n"
            " sidebar: {contents: [{section: Weeks, contents: w/*}]}",
            "index.qmd",
            "Weeks[w/2.md] b.md ~a.md ~b.md ~w/2.md ~index.qmd",
        ),
    ],
)
def test_each_form_of_list(tmp_path, name, text, home, expected):
    files = titled("a.md", "b.md", "index.qmd", "w/10.md", "w/2.md", "_part.md")
    course = listed(tmp_path, {name: text, **files}).course
    assert (course.home, outline(course.entries)) == (home, expected)
    assert (course.has_chapters, course.problems, course.list_problems) == (False, (), ())


def test_the_root_page_is_the_index_and_a_hidden_page_is_in_no_menu(project):
    toc = "project:\n toc: [file: content/intro.md, file: b.md, {file: c.md, hidden: true}]"
    files = {"myst.yml": toc, **LISTED, **titled("content/intro.md", "c.md")}
    assert project.build({**files, "b.md": "# b\n\n[i](content/intro.md) [c](c.md)"}) == []
    assert project.pages() == {"index.html", "b.html", "c.html"}
    assert project.page("b.html").values("a", "href", "p") == ["index.html", "c.html"]
    assert project.page("c.html").values("a", "href", ".menu") == ["b.html"]


SCRIPT = r"""window.MathJax = {tex: {macros: { // ours
  RR: "\\mathbb{R}", 'pair': ['(#1, #2)', 2], norm: ["\\|#2\\|_#1", 2, "p"] }}};"""
PREAMBLE = r"""\usepackage{bm} \def\odd#1.{x}
\newcommand{\RR}{\mathbb{R}} % reals
\def\pair#1#2{(#1, #2)}
\newcommand{\norm}[2][p]{\|#2\|_#1}"""
TABLE = r"{RR: '\mathbb{R}', pair: ['(#1, #2)', 2], norm: ['\|#2\|_#1', 2, p]}"


@pytest.mark.parametrize(
    "files",
    [
        {"_quarto.yml": "format: {html: {include-in-header: m.html}}", "m.html": SCRIPT},
        {
            "_quarto.yml": "metadata-files: [more.yml]",
            "more.yml": "include-before-body: [file: m.tex]",
            "m.tex": PREAMBLE,
        },
        {"_toc.yml": "root: a", "_static/m.js": SCRIPT},
        {
            "_toc.yml": "root: a",
            "_config.yml": "sphinx: {config: {mathjax3_config: {tex: {macros: " + TABLE + "}}}}",
        },
        {
            "myst.yml": "project: {math: "
            + TABLE.replace("RR: '\\mathbb{R}'", r"\RR: {macro: '\mathbb{R}'}")
            + "}"
        },
    ],
)
def test_macros_give_what_their_bodies_do(project, files):
    used = r"$\RR \pair{a}{b} \norm{x} \norm[1]{y}$"
    spelt = r"$\mathbb{R} (a, b) \|x\|_p \|y\|_1$"
    assert project.build({**files, **LISTED, "a.md": f"{used} {spelt}"}) == []
    (page,) = project.pages() - {"index.html"} or {"index.html"}
    first, second = (m.partition("</math>")[0] for m in project.text(page).split("<math")[1:])
    assert (
        first.partition(">")[2].split("<annotation")[0]
        == second.partition(">")[2].split("<annotation")[0]
    )


def test_jupyter_books_settings_for_execution_hold_for_every_cell(tmp_path):
    config = "execute: {execute_notebooks: 'off', timeout: 600, allow_errors: true}"
    opened = listed(tmp_path, {"_toc.yml": "root: a", "_config.yml": config, "a.md": ""})
    options = opened.defaults_for("a.md").cell_options
    assert options == {"enabled": "false", "timeout": "600", "error": "true"}


def test_site_toml_wins_over_the_other_tool(tmp_path):
    own = "title = 'Mine'\nnumbering = 'note'\nsmart_punctuation = false\n[macros]\nEx = 'E'"
    files = {"_quarto.yml": BOOK, "refs.bib": "", "site.toml": own, **titled(*BOOK_PAGES)}
    settings = listed(tmp_path, files).settings
    assert (settings.title, settings.numbering, settings.macros) == ("Mine", "note", {"Ex": "E"})
    assert (settings.bibliography, settings.smart_punctuation) == (("refs.bib",), False)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"_toc.yml": "root: a\nchapters:\n- file: bb"}, "_toc.yml:3: error: bb is listed, but"),
        ({"_toc.yml": "root: a\nchapters: [file: ../out]"}, "_toc.yml:2: error: ../out is listed"),
        (
            {"_toc.yml": "root: a\nchapters: [file: n]", "n.rst": ""},
            "_toc.yml: warning: n.rst is left out",
        ),
        ({"_quarto.yml": "\ninclude-in-header: ../out.md"}, "_quarto.yml:2: warning: there is no"),
        ({"myst.yml": "project:\n math:\n  bad: '\\nosuch'"}, "myst.yml:3: warning: macro 'bad'"),
        ({"myst.yml": "project: {title: 概率论与数理统计}".encode("gbk")}, "myst.yml:1: notice"),
    ],
)
def test_a_fault_in_the_configuration_is_named_with_its_place(project, files, expected):
    (problem,) = project.build({**files, **LISTED, "a.md": "", "../out.md": "secret"})
    assert problem.startswith(expected)


@pytest.mark.parametrize(
    ("files", "expected"),
    [({}, "there is no _quarto.yml"), ({"myst.yml": "a: 1\nb: [\n"}, "myst.yml:2: error")],
)
def test_a_list_that_cannot_be_read_stops_the_build(tmp_path, files, expected):
    with pytest.raises(ContentError, match=expected):
        listed(tmp_path, {"a.md": "", **files})


def test_qmd_files_are_pages_only_when_asked_for(project):
    files = titled("index.md", "a.qmd", "w/b.qmd", "w/_part.qmd", "docs/a.qmd")
    (notice,) = project.build({**files, "_quarto.yml": "project: {output-dir: docs}"})
    assert "notice: 2 files (a.qmd, w/b.qmd) are not made into pages" in notice
    assert "--pages listed" in notice
    assert project.pages() == {"index.html"}

    asked = {"_quarto.yml": "project: {output-dir: docs}", "site.toml": "pages = ['**/*.qmd']"}
    assert project.build(asked) == []
    assert project.pages() == {"index.html", "a.html", "w/b.html", "w/index.html"}


@pytest.mark.parametrize(
    ("mark", "dialect"),
    [("_toc.yml", "myst"), ("mkdocs.yml", "mkdocs"), (".obsidian/a", "obsidian"), ("a.yml", "")],
)
def test_a_folder_shows_its_dialect_to_the_notes_below_it(tmp_path, mark, dialect):
    opened = open_project(write(tmp_path, {mark: "", "docs/a.md": "", ".git/HEAD": ""}) / "docs")
    assert (opened.dialect_of("a.md"), opened.dialect_of("a.qmd")) == (dialect, "quarto")


def test_a_handout_has_the_macros_of_its_course_unasked(tmp_path):
    files = {"_quarto.yml": BOOK, "refs.bib": "", **titled(*BOOK_PAGES)}
    write(tmp_path, {**files, "weeks/b.qmd": "# B\n\n$\\Ex X$"})
    done = cutline("handout", "b.qmd", "-o", "b.html", cwd=tmp_path / "weeks")
    assert (done.returncode, done.stderr) == (0, "")
    assert "𝔼" in Html((tmp_path / "weeks/b.html").read_text("utf-8")).values("math", "text")[0]

    write(tmp_path, {"_quarto.yml": "book: ["})
    with pytest.raises(ContentError, match=r"_quarto\.yml:1: error"):  # it may hide the note's code
        project_around([tmp_path / "a.md"], Overrides())
