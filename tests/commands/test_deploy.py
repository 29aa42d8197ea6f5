import pytest

from support import cutline, git, snapshot, write


@pytest.fixture
def clone(tmp_path):
    """A repository of notes, with work in progress, and `remote` beside it."""
    git(tmp_path, "init", "--bare", "--initial-branch=main", "remote")
    folder = write(tmp_path / "notes", {"content/a.md": "# A", ".gitignore": "*.html\nsite/"})
    git(folder, "init", "--initial-branch=main")
    git(folder, "config", "user.name", "Test")
    git(folder, "config", "user.email", "test@example.org")
    git(folder, "remote", "add", "origin", str(tmp_path / "remote"))
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Start")
    git(folder, "push", "origin", "main")
    git(write(folder, {"staged.txt": "x", "untracked.txt": "y"}), "add", "staged.txt")
    return folder


def published(clone):
    return git(clone.parent / "remote", "ls-tree", "-r", "--name-only", "gh-pages").split()


def state(clone):
    files = {path: data for path, data in snapshot(clone).items() if not path.startswith(".git/")}
    return files, git(clone, "status", "--porcelain", "--branch"), git(clone, "branch", "-v")


def test_deploy_keeps_history_and_the_domain_and_leaves_the_tree_alone(clone, tmp_path):
    before, remote = state(clone), tmp_path / "remote"
    assert cutline("deploy", clone).returncode == 0
    assert state(clone) == before
    assert {"a.html", ".nojekyll", "404.html"} <= set(published(clone))
    assert not [path for path in published(clone) if path.startswith((".cutline", "content"))]

    # Setting a domain on GitHub makes a commit that this clone has never seen.
    git(tmp_path, "clone", "--branch", "gh-pages", "remote", "other")
    other = write(tmp_path / "other", {"CNAME": "notes.example.org"})
    git(other, "add", ".")
    git(other, "commit", "-m", "Create CNAME")
    git(other, "push")
    (clone / "content/a.md").rename(clone / "content/b.md")
    assert cutline("deploy", clone).returncode == 0
    assert git(remote, "show", "gh-pages:CNAME") == "notes.example.org"
    assert ("a.html" in published(clone), "b.html" in published(clone)) == (False, True)

    assert "is up to date" in cutline("deploy", clone).stdout
    assert git(remote, "rev-list", "--count", "gh-pages") == "3"


def test_nothing_is_pushed_with_errors(clone):
    done = cutline("deploy", write(clone, {"content/a.md": "$\\nosuch$"}))
    assert done.returncode == 1
    assert git(clone, "ls-remote", "origin", "gh-pages") == ""


@pytest.mark.parametrize(
    ("options", "status", "expected"),
    [
        (["--branch", "main"], 2, "holds the notes themselves"),
        (["--branch", "a b"], 2, "check --remote and --branch"),
        (["--remote", "nowhere"], 1, "nothing was published"),
    ],
)
def test_a_wrong_branch_or_remote_is_refused(clone, options, status, expected):
    before = git(clone, "ls-remote", "origin")
    done = cutline("deploy", clone, *options)
    assert (done.returncode, expected in done.stderr) == (status, True)
    assert git(clone, "ls-remote", "origin") == before
