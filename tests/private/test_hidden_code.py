"""What Quarto 1.9, knitr, Jupyter Book 1 and mystmd hide of a cell, by their sources and output."""

import pytest

from ipynb import code, notebook, printed, text
from parsed import MYST, QUARTO, filled, read

CELL = "```{python}\nCODE\n```"
HIDDEN_BY_FRONT_MATTER = [
    "echo: false",
    "execute:\n  echo: false",
    "execute:\n  echo: true\necho: false",
    "format:\n  html:\n    echo: false",
    "format:\n  pdf: default\n  html:\n    execute:\n      echo: false",
    "format: revealjs",
    "format:\n  clean-revealjs: default",
    "execute:\n  echo: true\nknitr:\n  opts_chunk:\n    echo: false",
    "mystnb:\n  remove_code_source: true",
]


def shows(word, source, **options):
    return word in filled(read(source, **{"tools": QUARTO, **options}))


@pytest.mark.parametrize("front", HIDDEN_BY_FRONT_MATTER)
def test_front_matter_hides_code_unless_the_cell_shows_it(front):
    assert not shows("CODE", f"---\n{front}\n---\n{CELL}")
    assert shows("CODE", f"---\n{front}\n---\n```{{python}}\n#| echo: true\nCODE\n```")


@pytest.mark.parametrize(
    "front",
    ["format: revealjs\necho: true", "format:\n  pdf:\n    echo: false\n  html: default", "a: b"],
)
def test_code_that_quarto_shows_is_shown(front):
    assert shows("CODE", f"---\n{front}\n---\n{CELL}")


@pytest.mark.parametrize(
    "source",
    [
        f"```{{r}}\nknitr::opts_chunk$set(fig.dim = c(4, 3), echo = FALSE)\n```\n{CELL}",
        f"Text\n\n---\necho: false\n---\n\n{CELL}",
        "```{r, echo=-1}\nCODE\n```",
        "```{r}\n#| echo: !expr key\nCODE\n```",
        "```{r}\n#| echo: [1, 3]\nCODE\n```",
        "```{python}\n%%time\n#| tags: [hide-code]\nCODE\n```",
        "```{python}\n#| fig-cap: a: b: [\n#| echo: false\nCODE\n```",
    ],
)
def test_whatever_may_hide_code_hides_it(source):
    assert not shows("CODE", source)


@pytest.mark.parametrize(
    ("front", "cell", "shown"),
    [
        ("", {"echo": False}, "OUT ERR"),
        ("", {"hide_input": True}, "OUT ERR"),
        ("", {"warning": False}, "CODE OUT"),
        ("", {"mystnb": {"remove_code_outputs": True}}, "CODE"),
        ("format: revealjs", {}, "OUT"),
        ("settings:\n  output_stdout: remove", {}, "CODE ERR"),
        ("", {"jupyter": {"source_hidden": True, "outputs_hidden": True}}, "CODE OUT ERR"),
    ],
)
def test_a_notebook_hides_by_its_metadata(front, cell, shown):
    outputs = printed("OUT"), printed("ERR", "stderr")
    sheet = notebook(text(f"---\ntitle: T\n{front}\n---"), code("CODE", *outputs, **cell))
    found = [word for word in ("CODE", "OUT", "ERR") if shows(word, sheet, file="a.ipynb")]
    assert found == shown.split()


@pytest.mark.parametrize("front", ["execute:\n  skip: true", "skip_execution: true"])
def test_a_note_that_mystmd_skips_is_not_run(front):
    cell = "```{code-cell} python\n1\n```"
    assert [one.is_runnable for one in read(cell, tools=MYST).cells] == [True]
    assert [c.is_runnable for c in read(f"---\n{front}\n---\n{cell}", tools=MYST).cells] == [False]


def test_a_cell_break_ends_at_a_code_cell_only_for_jupytext():
    source = '+++ {"tags": ["remove-cell"]}\nA\n```{code-cell}\n1\n```\nNEXT\n'
    assert not shows("NEXT", source, tools=MYST)
    assert shows("NEXT", f"---\njupytext: {{a: b}}\n---\n{source}", tools=MYST)


@pytest.mark.parametrize(
    ("files", "name", "source"),
    [
        ({"_quarto.yml": "a: b", "w/_metadata.yml": "echo: false"}, "w/a.qmd", CELL),
        ({"_quarto.yml": "a: b", "w/_metadata.yml": "draft: true"}, "w/a.qmd", CELL),
        (
            {"_quarto.yml": "profile:\n  default: student", "_quarto-student.yml": "a: b"},
            "a.qmd",
            '::: {.content-hidden when-profile="student"}\nCODE\n:::',
        ),
        (
            {"_toc.yml": "root: a", "_config.yml": "sphinx:\n  config:\n    hide_solutions: true"},
            "a.md",
            "```{solution-start}\n```\nCODE\n```{solution-end}\n```\n```{solution}\nCODE\n```",
        ),
    ],
)
def test_a_folders_settings_reach_its_notes(project, files, name, source):
    settings = {"site.toml": "pages = '*.qmd'", "index.qmd": "KEPT"}
    problems = project.build(settings | files | {name: source})
    assert not any(": error: " in problem for problem in problems)
    pages = "".join(map(project.text, project.pages()))
    assert "CODE" not in pages and project.pages()


@pytest.mark.parametrize(
    "source", ['```{r, results="asis"}\ncat("::: {.content-hidden}")\n```', '`r if (!key) "<!--"`']
)
def test_code_that_would_hide_text_and_is_not_run_stops_any_build(project, source):
    files = {"site.toml": "pages = '*.qmd'", "a.qmd": f"{source}\n\nSECRET"}
    problems = project.build(files, keep_going=True)
    assert any(
        p.startswith("a.qmd:1: error: this code is not run, and it may hide") for p in problems
    )
    assert not project.site.exists()


def test_a_stored_path_names_no_one():
    paths = "/Users/ann/a.py /home/bo/b.py C:\\Users\\Cy Dee\\c.py 'C:\\\\Users\\\\ed\\\\d'"
    others = "https://example.org/home/about src/Users/list.py"
    font = "Matplotlib is building the font cache; this may take a moment.\n"
    sheet = notebook(code("1", printed(f"{font}{paths} {others}", "stderr")))
    (section,) = read(sheet, file="a.ipynb").sections
    assert section.text == f"1 ~/a.py ~/b.py ~\\c.py '~\\\\d' {others}"


def test_a_traceback_keeps_the_frames_of_public_code():
    frames = ["Cell In[2], line 1", "----> 1 f(0)", "", "Cell In[1], line 2, in f(x)"]
    frames += ["      1 def f(x):", "----> 2     return 7 / x", "", "ZeroDivisionError: by zero"]
    error = {"output_type": "error", "ename": "E", "evalue": "e", "traceback": frames}
    sheet = notebook(code("def f(x):\n    return 7 / x", tags=["solution"]), code("f(0)", error))
    assert "7 / x" in read(sheet, file="a.ipynb").sections[0].text
    (section,) = read(sheet, file="a.ipynb", answers="omit").sections
    assert section.text == "f(0) Cell In[2], line 1 ----> 1 f(0) ZeroDivisionError: by zero"
