"""A note runs again when its result would differ, and not otherwise."""

import os
import sys

import pytest

from support import PNG, Html, cutline, snapshot, write

EXECUTE = {"site.toml": "execute = true"}


def note(*cells):
    """Each of its runs adds a byte to `runs.log`."""
    cells = ["open('runs.log', 'a').write('.');", *cells]
    return "".join(f"```{{python}}\n{code}\n```\n\n" for code in cells)


def runs(folder):
    return (folder / "runs.log").stat().st_size


def printed(project, files=None):
    assert project.build(files) == []
    return " ".join(project.page("a.html").values("samp", "text")).split()


def test_a_students_handout_after_the_teachers_lacks_what_a_variable_showed(tmp_path):
    code = "import os\nif os.getenv('show_' + 'answers'): print(6 * 7, 'is the answer')"
    folder, cache = write(tmp_path / "notes", {"a.md": note(code)}), tmp_path / "cache"

    def handout(*options, **variables):
        call = ["handout", "a.md", "--execute", "-o", "a.html", *options]
        done = cutline(*call, cwd=folder, CUTLINE_CACHE_DIR=str(cache), **variables)
        assert done.returncode == 0
        return "42 is the answer" in (folder / "a.html").read_text("utf-8"), runs(folder)

    assert handout(show_answers="a password") == (True, 1)
    assert not any(b"a password" in entry for entry in snapshot(cache).values())
    assert handout() == (False, 2)
    assert handout(UNRELATED="1") == (False, 2)
    assert handout("--no-cache") == (False, 3)


def test_files_that_a_note_makes_or_only_asks_after_are_inputs(project):
    code = """
import os, matplotlib
clean, late = 'CLEAN.CSV'.lower(), 'LATE.CSV'.lower()
if not os.path.exists(clean):
    open(clean, 'w').write('made')
print(open(clean).read(), os.path.exists(late), matplotlib.rcParams['lines.linewidth'])"""
    assert printed(project, EXECUTE | {"a.md": note(code)}) == ["made", "False", "1.5"]
    assert (printed(project), runs(project.root)) == (["made", "False", "1.5"], 1)
    assert printed(project, {"clean.csv": "edited"}) == ["edited", "False", "1.5"]
    assert printed(project, {"late.csv": ""}) == ["edited", "True", "1.5"]
    assert printed(project, {"matplotlibrc": "lines.linewidth: 4"}) == ["edited", "True", "4.0"]


def test_a_note_that_starts_a_program_depends_on_the_data_in_its_folder(project):
    script = "import glob, os\nprint(*(open(f).read() for f in glob.glob('*/*.dat')))\n"
    script += "open('OUT.TXT'.lower(), 'w').write('out')"
    text = note(f'!"{sys.executable}" s.py')
    assert printed(project, EXECUTE | {"a.md": text, "s.py": script, "data/x.dat": "1"}) == ["1"]
    assert (printed(project, {"a.md": text + "New prose."}), runs(project.root)) == (["1"], 1)
    assert printed(project, {"data/x.dat": "2"}) == ["2"]
    assert (printed(project), runs(project.root)) == (["2"], 2)


def test_a_picture_that_a_cell_saves_is_found_at_once_and_made_again(project):
    def saving(name):
        shared = f"open('shared.txt', 'w').write({name!r});"
        return note(f"open('img/{name}.png', 'wb').write({PNG!r});", shared)

    files = {"a.md": saving("a") + "![A plot](img/a.png)", "b.md": saving("b"), "img/.keep": ""}
    assert project.build(EXECUTE | files) == []
    assert [*snapshot(project.site / "img")] == ["a.png"]
    assert (project.build(), runs(project.root)) == ([], 2)
    (project.root / "img/a.png").unlink()
    assert (project.build(), runs(project.root)) == ([], 3)
    assert (project.build({"img/a.png": "spoilt"}), runs(project.root)) == ([], 4)
    assert (project.site / "img/a.png").read_bytes() == PNG


@pytest.mark.skipif(os.name == "nt", reason="the paths are POSIX")
def test_no_output_names_the_home_folder_or_the_font_cache(tmp_path):
    code = """
import logging, pathlib, sys, ipywidgets
home = pathlib.Path.home()
words = 'Matplotlib is building', 'the font cache; this may take a moment.'
logging.getLogger('matplotlib.font_manager').warning(' '.join(words))
print(str(home)[:-2], end='', flush=True); print(str(home)[-2:] + '/data.csv')
display(home / 'b.csv', ipywidgets.Label(str(home)))
ipywidgets.interact(lambda n: print(home / str(n)), n=(0, 2));"""
    home = write(tmp_path / "ann lee", {"course/a.md": note(code)})
    call = ["handout", "a.md", "--execute", "-o", "a.html"]
    cutline(*call, cwd=home / "course", HOME=str(home))
    page = (home / "course/a.html").read_text("utf-8")
    assert ("ann lee" in page, "building the font" in page) == (False, False)
    shown = [text.strip() for text in Html(page).values("samp", "text")]
    assert shown == ["~/data.csv", "PosixPath('~/b.csv')", "~/1"]
