"""What another tool's settings say of each note, and which of them are not applied.

Whether code is shown was checked against Quarto 1.9 and Jupyter Book 1.0.
"""

import pytest

from cutline.content.project import Overrides, open_project
from cutline.notes.defaults import NoteDefaults
from support import write

CELL = "```{python}\nworking = 1\n```\n"


def defaults(folder, files, source="w/a.qmd", pages=("*.qmd",)):
    return open_project(write(folder, files), Overrides(pages=pages)).defaults_for(source)


#: `_quarto.yml`, `w/_metadata.yml`, and whether a note in `w/v/` shows its code.
ECHOES = [
    ("echo: false", "", False),
    ("execute: {echo: false}", "echo: true", True),
    ("execute: {echo: true}\necho: false", "", False),
    ("echo: false\nformat: {html: {echo: true}}", "", True),
    ("format: {html: {execute: {echo: true}}}", "execute: {echo: false}", False),
    ("format: {html: default, revealjs: {echo: false}}", "", True),
    ("format: html", "format: revealjs", False),
    ("format: {revealjs: {echo: true}}", "format: revealjs", True),
    ("", "metadata-files: [../quiet.yml]", False),
    ("profile: {default: [quiet, loud]}", "", False),
    ("profile: {group: [loud, quiet]}\necho: false", "", True),
]
OTHERS = {"quiet.yml": "echo: false", "_quarto-quiet.yml": "echo: false"}
OTHERS |= {"_quarto-loud.yml": "echo: true", "w/v/a.qmd": CELL}


@pytest.mark.parametrize(("whole", "folder", "is_shown"), ECHOES)
def test_code_is_shown_where_quarto_shows_it(project, whole, folder, is_shown):
    own = {"site.toml": "pages = 'listed'", "_quarto.yml": whole, "w/_metadata.yml": folder}
    project.build(own | OTHERS)
    assert ("working" in project.text("w/v/a.html")) == is_shown


def test_the_metadata_has_truth_values_and_the_options_of_each_format(tmp_path):
    whole = """title: T
profile: {default: student}
params: {key: True, quoted: "true", word: yes}
knitr: {opts_chunk: {echo: false}}
format: {revealjs: {warning: true}, html: {code-fold: show}}"""
    files = {"_quarto.yml": whole, "_quarto-student.yml": "hints: true"}
    found = defaults(tmp_path, files | {"w/_metadata.yml": "hints: false"})
    common = {"params": {"key": "true"}, "hints": "false"}
    common["knitr"] = {"opts_chunk": {"echo": "false"}}
    html, slides = common | {"code-fold": "show"}, common | {"execute": {"warning": "true"}}
    assert found.meta == common | {"format": {"html": html, "revealjs": slides}}
    assert [*found.meta["format"]] == ["html", "revealjs"]
    assert found.profiles == ("student",)
    assert found.cell_options == {"code-fold": "show", "echo": "false"}


def test_no_folder_or_profile_runs_what_the_project_does_not(tmp_path):
    files = {"_quarto.yml": "execute: {eval: false}", "w/_metadata.yml": "eval: true"}
    assert defaults(tmp_path, files).cell_options == {"eval": "false"}


def test_without_pages_only_what_hides_is_taken(tmp_path):
    whole = "title: T\ncode-fold: true\nexecute: {echo: false, error: true, timeout: 5}"
    opened = open_project(write(tmp_path, {"_quarto.yml": whole}))
    found = opened.defaults_for("a.md")
    assert found.cell_options == {"echo": "false"}
    assert found.meta["format"] == {"html": {"execute": {"echo": "false"}}}
    assert opened.settings.title == ""
    assert opened.defaults_for("w/b.md") is found


JUPYTER_BOOK = """execute: {stderr_output: remove-warn, exclude_patterns: ['slow/*']}
sphinx: {config: {nb_remove_code_source: true, nb_remove_code_outputs: false, hide_solutions: true}}
"""


def test_jupyter_books_settings_by_quartos_names(tmp_path):
    files = {"_toc.yml": "root: a", "_config.yml": JUPYTER_BOOK}
    options = {"echo": "false", "stderr": "false"}
    expected = NoteDefaults(cell_options=options, hides_solutions=True)
    assert defaults(tmp_path, files, "a.md", ()) == expected
    skipped = defaults(tmp_path, files, "w/slow/a.md", ())
    assert skipped.cell_options == options | {"enabled": "false"}


def test_mystmds_settings_by_quartos_names(tmp_path):
    files = {"myst.yml": "project: {settings: {output_stdout: remove, output_stderr: warn}}"}
    assert defaults(tmp_path, files, "a.md", ()).cell_options == {"stdout": "false"}


@pytest.mark.parametrize(
    ("files", "place", "names"),
    [
        (
            {
                "_quarto.yml": "toc: true\nproject: {type: website, pre-render: strip.py}\n"
                "format: {html: {theme: cosmo, odd: 1}, pdf: {odder: 1}, live-html: default}",
                "w/_metadata.yml": "filters: [hide.lua]\nfig-width: 3",
            },
            "_quarto.yml:2",
            "project.pre-render, odd, format.live-html, filters (in w/_metadata.yml)",
        ),
        (
            {
                "_toc.yml": "root: w/a",
                "_config.yml": "title: T\nsphinx:\n extra_extensions: [sphinx_proof, hider]\n"
                " config: {hider_tag: a, hider_class: b, html_theme: c, odd_one: d}",
            },
            "_config.yml:3",
            "sphinx.extra_extensions.hider, sphinx.config.hider_*, sphinx.config.odd_one",
        ),
        ({"myst.yml": "project: {title: T, plugins: [a.mjs]}"}, "myst.yml:1", "project.plugins"),
        (
            {"mkdocs.yml": "theme: a\nplugins: [search, exclude: {glob: [a]}]\nhooks: [a.py]"},
            "mkdocs.yml:2",
            "plugins.exclude, hooks",
        ),
    ],
)
def test_one_notice_names_the_settings_that_may_hide_something(project, files, place, names):
    (notice,) = (p for p in project.build(files | {"w/a.md": ""}) if "not applied" in p)
    assert notice.startswith(f"{place}: notice: these settings are not applied: {names}\n")
