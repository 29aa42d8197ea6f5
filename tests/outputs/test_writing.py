"""A build deletes and overwrites only what a build wrote."""

import errno
import json
from pathlib import Path

import pytest

from cutline.outputs.overwriting import write_output
from cutline.problems import CallError, ContentError
from support import PNG, snapshot, write

THEIRS = {".git/HEAD": b"ref", "thesis.tex": b"years of work", "assets/mine.css": b"a{}"}


@pytest.mark.parametrize("out", [".", "..", "content", "content/en", "templates"])
def test_an_output_folder_that_holds_the_sources_is_refused(project, out):
    before = snapshot(project.write({"content/en/a.md": "# A"}).root)
    with pytest.raises(CallError, match="holds the sources"):
        project.build(out=project.root / out)
    assert snapshot(project.root) == before


def test_other_files_in_the_output_folder_are_left_alone(project):
    write(project.site, THEIRS)
    assert project.build({"a.md": "# A"}) == []
    (project.root / "a.md").rename(project.root / "b.md")
    assert project.build() == []
    assert snapshot(project.site).items() >= THEIRS.items()


@pytest.mark.parametrize("name", ["index.html", "assets", "a.html/inside.txt"])
def test_somebodys_file_in_the_way_stops_the_build(project, name):
    write(project.site, {name: "mine"})
    (problem,) = project.build({"a.md": "# A"})
    assert "cutline did not write what is there" in problem
    assert snapshot(project.site) == {name: b"mine"}


def test_a_link_in_the_output_folder_is_not_written_through(project, tmp_path):
    elsewhere = write(tmp_path / "elsewhere", {"x": ""})
    project.site.mkdir(parents=True)
    try:
        (project.site / "assets").symlink_to(elsewhere)
    except OSError:
        pytest.skip("this account may not make symbolic links")
    assert len(project.build({"a.md": "# A"})) == 1
    assert snapshot(elsewhere) == {"x": b""}


def test_a_renamed_or_drafted_note_leaves_nothing_behind(project):
    project.build({"x/a.md": "![](p.png)", "x/p.png": PNG, "c.md": "", "d.md": ""})
    (project.root / "x/a.md").unlink()
    (project.root / "d.md").rename(project.root / "D.md")
    project.build({"b.md": "", "c.md": "---\ndraft: true\n---\n"})
    assert project.pages() == {"b.html", "D.html", "index.html"}
    assert not (project.site / "x").exists()


def test_a_page_that_somebody_replaced_is_not_deleted_with_its_note(project):
    project.build({"a.md": "", "b.md": ""})
    write(project.site, {"a.html": "mine now"})
    (project.root / "a.md").unlink()
    project.build()
    assert project.text("a.html") == "mine now"


def test_a_damaged_or_missing_page_is_restored(project):
    project.build({"a.md": "# A", "b.md": "# B"})
    good = snapshot(project.site)
    write(project.site, {"a.html": good["a.html"][:100]})
    (project.site / "b.html").unlink()
    project.build()
    assert snapshot(project.site) == good


def test_only_changed_files_are_written(project):
    project.build({"a.md": "# A\n\nfirst\n\none", "b.md": "# B"})
    before = {name: (project.site / name).stat().st_ino for name in ("a.html", "b.html")}
    project.build({"a.md": "# A\n\nfirst\n\ntwo"})
    assert [(project.site / n).stat().st_ino == ino for n, ino in before.items()] == [False, True]


def test_a_manifest_cannot_reach_outside_its_folder(project):
    project.build({"a.md": "# A", "p.txt": "x", "index.md": "[p](p.txt)"})
    manifest = json.loads(project.text(".cutline/manifest.json"))
    manifest["files"]["../p.txt"] = manifest["files"][str(project.root / "p.txt")] = manifest[
        "files"
    ]["p.txt"]
    write(project.site, {".cutline/manifest.json": json.dumps(manifest)})
    project.build()
    assert (project.root / "p.txt").exists()


def test_errors_leave_the_last_good_site(project):
    project.build({"a.md": "# A", "b.md": "# B"})
    before = snapshot(project.site)
    assert project.build({"a.md": "$\\frac{1}{$", "b.md": "# Changed"})
    assert snapshot(project.site) == before


def test_a_full_disk_leaves_the_last_good_site(project, monkeypatch):
    project.build({"a.md": "# A", "b.md": "# B"})
    before = snapshot(project.site)
    project.write({"a.md": "# New A", "b.md": "# New B"})
    room, real = iter([True, True, True]), Path.write_bytes

    def fill_up(path, data):
        if next(room, False):
            return real(path, data)
        real(path, data[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_up)
        (problem,) = project.build()
    assert "No space left on device" in problem
    assert snapshot(project.site) == before
    assert project.build() == []
    assert "New B" in project.text("a.html")


@pytest.mark.parametrize("step", ["read_bytes", "replace"])
def test_a_file_that_is_open_in_a_viewer_is_to_be_closed(tmp_path, scheduler, monkeypatch, step):
    def refuse(*paths):  # as Windows does
        raise PermissionError(errno.EACCES, "Access is denied", str(paths[0]))

    file = write(tmp_path, {"a.html": "old"}) / "a.html"
    with monkeypatch.context() as patch, pytest.raises(ContentError, match="close the file"):
        patch.setattr(Path, step, refuse)
        write_output(file, b"new", scheduler)
    assert snapshot(tmp_path) == {"a.html": b"old"}
