"""What might be published, or go missing, without its author's knowing."""

import pytest

from cutline.content.files import Files
from cutline.content.hazards import site_hazards
from cutline.content.project import open_project
from cutline.content.sources import folder_problems, page_sources
from support import snapshot, write

POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:" + "0" * 64 + "\nsize 12\n"


def survey(folder, files):
    found = Files(open_project(write(folder, files)))
    return page_sources(found), [str(problem) for problem in folder_problems(found)]


@pytest.mark.parametrize(
    "pattern",
    [
        *("solutions", "/solutions/", "./solutions", "./solutions/*.md", "content/solutions"),
        *("./content/solutions/", "**/solutions", "**/solutions/**", "solutions/**/*.md"),
        *("solutions\\*", ".\\content\\solutions\\", "solutions "),
    ],
)
def test_every_usual_spelling_excludes(tmp_path, pattern):
    notes = dict.fromkeys(("a.md", "solutions/1.md", "solutions/old/2.md", "resolutions/b.md"), "")
    files = {"site.toml": f"exclude = ['{pattern}']", **notes}
    found = survey(tmp_path, {f"content/{name}": text for name, text in files.items()})
    assert found == (["a.md", "resolutions/b.md"], [])


def test_a_pattern_that_matches_nothing_is_reported(tmp_path):
    settings = "\nexclude = ['Answers', 'exam', 'exam/key.md', '*.bak', '.git/*']"
    files = dict.fromkeys(("a.md", "a.bak", "answers/1.md", "exam/key.md", ".git/HEAD"), "")
    _, (problem,) = survey(tmp_path, {"site.toml": settings, **files})
    assert problem.startswith("site.toml:2: warning: exclude: 'Answers' matches nothing")


def test_include_is_never_read_more_widely_than_it_is_spelt(project):
    files = {"site.toml": "include = ['./marks.csv']", "a.md": "", "marks.csv": ""}
    (problem,) = project.build(files)
    assert "include: './marks.csv' matches no file" in problem
    assert "marks.csv" not in snapshot(project.site)


def test_a_content_folder_that_hides_other_notes_is_explained(tmp_path):
    files = dict.fromkeys(("README.md", "a.md", "week/b.md", "content/c.md"), "")
    sources, (notice,) = survey(tmp_path, files)
    assert sources == ["c.md"]
    assert "only the notes in this folder are published, so 2 files (a.md, week/b.md)" in notice
    assert survey(tmp_path, {"content/site.toml": ""}) == (["c.md"], [])


def test_a_pointer_is_warned_of(project):
    (pointer,) = project.build({"a.md": "![](a.png)", "a.png": POINTER})
    assert pointer.startswith("a.png: warning: this is a Git LFS pointer")
    assert "e.md: error: this is a Git LFS pointer" in project.build({"e.md": POINTER})[-1]


@pytest.mark.parametrize(
    ("path", "unfit"),
    [
        *((p, True) for p in ("embed/a/aux.html", "COM1/a.html", "nul", "why?.html", "etc./a.png")),
        *((p, False) for p in ("auxiliary.html", "com10.html", "a.aux", "my note.html")),
    ],
)
def test_names_that_windows_cannot_check_out(tmp_path, path, unfit):
    assert bool([*site_hazards({path: "a.md"}, tmp_path)]) == unfit
