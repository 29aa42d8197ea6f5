"""`cutline new`, and cutline as it is installed outside the checkout."""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
import uv

from cutline.commands.new import create
from cutline.commands.requirement import requirement
from support import REPOSITORY, cutline, git, snapshot, write

GIT = {"vcs": "git", "commit_id": "abc123"}


@pytest.mark.parametrize(
    ("url", "vcs", "expected"),
    [
        ("https://example.org/a/b.git", GIT, "cutline @ git+https://example.org/a/b.git@abc123"),
        ("git@example.org:a/b.git", GIT, "cutline @ git+https://example.org/a/b.git@abc123"),
        ("https://me:token@example.org/c.whl", None, "cutline @ https://example.org/c.whl"),
        ("file:///home/me/cutline", GIT, None),
        ("http://localhost:8000/c.whl", None, None),
        ("", None, None),
    ],
)
def test_the_workflow_names_a_url_only_if_another_machine_can_use_it(url, vcs, expected):
    assert requirement(url, vcs) == expected


def test_new_overwrites_nothing(tmp_path):
    before = snapshot(write(tmp_path, {"content/index.md": "mine"}))
    done = cutline("new", tmp_path)
    assert (done.returncode, "already has content/index.md" in done.stderr) == (2, True)
    assert snapshot(tmp_path) == before


def test_without_jupyter_the_starter_has_no_notebook_and_runs_no_cells(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    assert not any(name.endswith(".ipynb") for name in create(project.root))
    assert "execute" not in (project.root / "content/site.toml").read_text()
    assert "notebooks]" not in (project.root / "requirements.txt").read_text()
    assert project.build() == []


def run(*command, cwd):
    environment = os.environ | {"PYTHONPATH": ""}  # which might lead to the checkout
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def install(folder, *what, cwd):
    """A new environment with only cutline of its own; it borrows the libraries of this one."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    write(Path(paths["purelib"]), {"borrowed.pth": "\n".join(site.getsitepackages())})
    python = shutil.which("python", path=paths["scripts"])
    options = ["--offline", "--no-deps", "--no-build-isolation", "--no-cache", "--python", python]
    run(uv.find_uv_bin(), "pip", "install", *options, *what, cwd=cwd)
    assert str(folder) in run(python, "-c", "import cutline; print(cutline.__file__)", cwd=cwd)
    return shutil.which("cutline", path=paths["scripts"])


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_cutline_starts_a_project_that_installs_and_builds(tmp_path, source):
    copy = tmp_path / "source"
    for name in ("generator", "templates"):
        shutil.copytree(
            REPOSITORY / name, copy / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(REPOSITORY / name, copy)
    if source == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=copy)
        (what,) = (copy / "dist").iterdir()
    else:
        for arguments in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
            git(copy, *arguments)
        what = f"git+{copy.as_uri()}"
    command = install(tmp_path / "user", what, cwd=tmp_path)
    run(command, "new", "x", cwd=tmp_path)
    assert "2 notes, 2 figures: wrote" in run(command, "build", "x", "--strict", cwd=tmp_path)

    # What the project's workflow does, on a machine that has only the project.
    project = tmp_path / "x"
    assert (
        "pip install -r requirements.txt" in (project / ".github/workflows/pages.yml").read_text()
    )
    assert (project / "requirements.txt").read_text().endswith(".whl[charts,diagrams,notebooks]\n")
    command = install(tmp_path / "runner", "-r", "requirements.txt", cwd=project)
    run(command, "build", "--out", "again", cwd=project)
    assert snapshot(project / "again") == snapshot(project / "site")
