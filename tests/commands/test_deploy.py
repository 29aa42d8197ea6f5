import shutil
import subprocess

import pytest

from cutline.commands.deploy import deploy
from cutline.content.project import open_project
from cutline.problems import CallError, ContentError
from support import cutline, git, snapshot, write


def identify(folder):
    git(folder, "config", "user.name", "Test")
    git(folder, "config", "user.email", "test@example.org")


@pytest.fixture
def clone(tmp_path):
    """A repository of notes, with work in progress, and `remote` beside it."""
    git(tmp_path, "init", "--bare", "--initial-branch=main", "remote")
    folder = write(tmp_path / "notes", {"content/a.md": "# A", ".gitignore": "*.html\nsite/"})
    git(folder, "init", "--initial-branch=main")
    identify(folder)
    git(folder, "remote", "add", "origin", str(tmp_path / "remote"))
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Start")
    git(write(folder, {"staged.txt": "x", "untracked.txt": "y"}), "add", "staged.txt")
    return folder


@pytest.fixture
def push(scheduler):
    """Deploys, and gives the problems as they are printed."""

    def run(folder, remote="origin", branch="gh-pages"):
        report, _ = deploy(open_project(folder), scheduler, remote, branch, strict=False)
        return [str(problem) for problem in report.problems]

    return run


def commit_elsewhere(clone, files, subject, branch="gh-pages", remote="remote"):
    """A commit on the remote that `clone` has never seen."""
    other = clone.parent / f"other-{len(list(clone.parent.iterdir()))}"
    git(clone.parent, "clone", remote, other.name)
    exists = git(other, "ls-remote", "origin", branch)
    git(other, "checkout", *([] if exists else ["--orphan"]), branch)
    git(write(other, files), "add", ".")
    git(other, "commit", "-m", subject)
    git(other, "push", "origin", branch)


def published(clone):
    return git(clone.parent / "remote", "ls-tree", "-r", "--name-only", "gh-pages").split()


def state(clone):
    files = {path: data for path, data in snapshot(clone).items() if not path.startswith(".git/")}
    return files, git(clone, "status", "--porcelain", "--branch"), git(clone, "branch", "-v")


def test_deploy_keeps_history_and_the_domain_and_leaves_the_tree_alone(clone, push, tmp_path):
    before, remote = state(clone), tmp_path / "remote"
    assert cutline("deploy", clone).returncode == 0
    assert state(clone) == before
    assert {"a.html", ".nojekyll", "404.html"} <= set(published(clone))
    assert not [path for path in published(clone) if path.startswith((".cutline", "content"))]

    commit_elsewhere(clone, {"CNAME": "notes.example.org"}, "Create CNAME")
    (clone / "content/a.md").rename(clone / "content/b.md")
    assert push(clone) == []
    assert git(remote, "show", "gh-pages:CNAME") == "notes.example.org"
    assert ("a.html" in published(clone), "b.html" in published(clone)) == (False, True)

    assert "is up to date" in cutline("deploy", clone).stdout
    assert git(remote, "rev-list", "--count", "gh-pages") == "3"


def test_only_what_a_deploy_wrote_is_removed(clone, push, tmp_path):
    """Also in a shallow clone, and on a branch that has only the subjects to go by."""
    commit_elsewhere(clone, {"old.html": "", "edited.html": ""}, "Publish the site from 1234567")
    by_hand = {"slides/1.pdf": "%PDF", "verify.txt": "x", "edited.html": "!", "a.html/b": "mine"}
    commit_elsewhere(clone, by_hand, "Add the slides")
    commit_elsewhere(clone, {"older.html": ""}, "Publish the site")
    git(clone, "push", "origin", "main")
    git(tmp_path, "clone", "--depth=1", "--no-single-branch", (tmp_path / "remote").as_uri(), "ci")
    identify(tmp_path / "ci")

    kept, replaced = push(tmp_path / "ci")
    assert "notice: 2 files (slides/1.pdf, verify.txt) are not from a deploy, and kept" in kept
    assert "notice: a.html/b is not from a deploy, and replaced" in replaced
    assert {"a.html", "slides/1.pdf", "verify.txt"} <= set(published(clone))
    assert not {"old.html", "older.html", "edited.html"} & set(published(clone))
    assert push(write(clone, {"content/b.md": ""})) == [kept]


def test_a_project_deep_in_a_repository_publishes_its_bytes_unchanged(clone, push):
    write(clone, {".git/info/attributes": "* text=auto ident\n"})
    git(clone, "config", "core.autocrlf", "true")
    table = b"a,b\r\n$Id: 1 $,2\r\n"
    push(write(clone / "a course", {"a.md": "[t](表.csv)", "表.csv": table}))
    shown = ["git", "-C", clone.parent / "remote", "cat-file", "blob", "gh-pages:表.csv"]
    assert subprocess.check_output(shown) == table


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="signing needs ssh-keygen")
def test_the_commit_is_signed_if_commits_are(clone, push, tmp_path):
    key = tmp_path / "key"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    for name, value in {
        "commit.gpgsign": "on",
        "gpg.format": "ssh",
        "user.signingkey": key,
    }.items():
        git(clone, "config", name, value)
    push(clone)
    assert "BEGIN SSH SIGNATURE" in git(tmp_path / "remote", "cat-file", "commit", "gh-pages")


def test_nothing_is_pushed_with_errors(clone, push):
    assert "error" in push(write(clone, {"content/a.md": "$\\nosuch$"}))[0]
    assert git(clone, "ls-remote", "origin", "gh-pages") == ""


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([], "the one that you are working on"),
        (["push --force origin main", "switch -c next"], "holds the notes themselves;"),
        (["switch -c next"], "holds the notes themselves in this clone"),
        (
            ["fetch", "branch -m work", "branch -u origin/main"],
            "where your branch 'work' is pushed",
        ),
    ],
)
def test_a_branch_for_sources_is_refused(clone, push, commands, expected):
    commit_elsewhere(clone, {"LICENSE": ""}, "Initial commit", "main")
    for command in commands:
        git(clone, *command.split())
    before = git(clone, "ls-remote", "origin")
    with pytest.raises(CallError, match=expected):
        push(clone, branch="main")
    assert git(clone, "ls-remote", "origin") == before


def test_a_repository_for_the_site_alone_may_call_its_branch_main(clone, push, tmp_path):
    git(clone, "push", "--set-upstream", "origin", "main")
    git(tmp_path, "init", "--bare", "pages")
    commit_elsewhere(clone, {"README.md": ""}, "Initial commit", "main", "pages")
    push(clone, str(tmp_path / "pages"), "main")
    assert "a.html" in git(tmp_path / "pages", "ls-tree", "--name-only", "main").split()


def test_a_wrong_name_is_refused(clone, push):
    for name in ("a b", "", "HEAD", "refs/heads/main"):
        with pytest.raises(CallError, match="check --remote and --branch"):
            push(clone, branch=name)
    with pytest.raises(ContentError, match="nothing was published"):
        push(clone, remote="nowhere")
