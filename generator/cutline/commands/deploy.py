"""Publishing to a branch by git's plumbing, which leaves the tree, index and branches alone."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from cutline.commands import branch as branches
from cutline.commands.branch import SUBJECT, Tree
from cutline.commands.git import Git
from cutline.content.files import Files, can_be_page
from cutline.content.project import SETTINGS_FILE, Project
from cutline.content.sources import page_sources, some_files
from cutline.jobs.scheduler import Scheduler
from cutline.outputs.build import Report, build
from cutline.problems import CallError, Problem, has_errors

# GitHub reads the site's domain from this file, so it outlives the project's own copy.
_DOMAIN = "CNAME"


@dataclass(frozen=True)
class _Destination:
    remote: str
    branch: str
    tip: str  # "" for a new branch
    deployed: Collection[str]
    by_hand: Tree  # the files that no deploy wrote


def deploy(
    project: Project, scheduler: Scheduler, remote: str, branch: str, strict: bool
) -> tuple[Report, str]:
    """The build's report, and the commit that was pushed, or "" if there was nothing new."""
    git, ref = Git(project.root), f"refs/heads/{branch}"
    git.run("version")
    if not git.run("rev-parse", "--git-dir", check=False):
        raise CallError(f"{project.root} is not in a git repository; run `git init` there")
    if remote.startswith("-") or not _is_branch_name(git, branch):
        raise CallError(f"cannot push to '{branch}' on '{remote}'; check --remote and --branch")

    tip = branches.fetch_tip(git, remote, ref)
    before = branches.read_tree(git, tip) if tip else {}
    deployed = branches.deployed_paths(git, tip) if tip else set()
    by_hand = {path: blob for path, blob in before.items() if path not in deployed}
    destination = _Destination(remote, branch, tip, deployed, by_hand)
    if reason := _refusal(git, project, destination):
        raise CallError(f"branch '{branch}' {reason}; choose another with --branch")

    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        report = build(project, scheduler, site, strict, deployed=before.keys() & deployed)
        if has_errors(report.problems):
            return report, ""
        domain = {_DOMAIN: before[_DOMAIN]} if _DOMAIN in before else {}
        built = branches.store_site(git, site)
    tree = branches.write_tree(git, by_hand, domain, built)
    notices = _notices(destination, built, branches.read_tree(git, tree))
    report = replace(report, problems=[*report.problems, *notices])
    if tip and tree == git.run("rev-parse", f"{tip}^{{tree}}"):
        return report, ""
    commit = _commit(git, tree, tip)
    git.run("push", "--quiet", remote, f"{commit}:{ref}")
    return report, commit


def _is_branch_name(git: Git, name: str) -> bool:
    """A branch called `refs/heads/main` is allowed by git, and makes the real one ambiguous."""
    if not name or name.startswith(("refs/", "heads/")):
        return False
    return git.run("check-ref-format", "--branch", name, check=False) == name


def _refusal(git: Git, project: Project, to: _Destination) -> str:
    """Why the branch is one for sources, if it is."""
    ref = f"refs/heads/{to.branch}"
    if _has_sources(git, project, to.by_hand):
        return "holds the notes themselves"
    current = git.run("branch", "--show-current")
    home = git.run("config", f"branch.{current}.remote", check=False)
    same_remote = bool(home) and _url(git, home) == _url(git, to.remote)
    if same_remote and git.run("config", f"branch.{current}.merge", check=False) == ref:
        return f"is where your branch '{current}' is pushed"
    # A repository of its own for the site may well call its branch `main` too.
    if to.tip and not same_remote and (home or to.deployed):
        return ""
    if current == to.branch:
        return "is the one that you are working on"
    local = git.run("rev-parse", "--verify", "--quiet", ref, check=False)
    if local and not to.deployed and _has_sources(git, project, branches.read_tree(git, local)):
        return "holds the notes themselves in this clone"
    return ""


def _url(git: Git, remote: str) -> str:
    return git.run("ls-remote", "--get-url", remote, check=False)


def _has_sources(git: Git, project: Project, tree: Tree) -> bool:
    top = git.run("rev-parse", "--show-prefix")
    if project.content != project.root and any(
        path.startswith(top + project.file("")) and can_be_page(path) for path in tree
    ):
        return True
    notes = {project.file(source) for source in page_sources(Files(project))}
    # Any branch may have a README of its own.
    sources = {*(notes - {"README.md"} or notes), project.file(SETTINGS_FILE)}
    return any(top + source in tree for source in sources)


def _notices(to: _Destination, built: Tree, after: Tree) -> Iterator[Problem]:
    place = f"{to.branch} on {to.remote}"
    others = [path for path in to.by_hand if path != _DOMAIN]
    if kept := [path for path in others if path in after and path not in built]:
        message = f"{some_files(kept)} not from a deploy, and kept"
        yield Problem(place, 0, message, "remove from the branch what should go", "notice")
    if replaced := [path for path in others if after.get(path) != to.by_hand[path]]:
        message = f"{some_files(replaced)} not from a deploy, and replaced by the site's own"
        yield Problem(place, 0, message, f"commit {to.tip[:7]} has what was there", "notice")


def _commit(git: Git, tree: str, parent: str) -> str:
    source = git.run("rev-parse", "--short", "HEAD", check=False)
    options = ["-m", f"{SUBJECT} from {source}" if source else SUBJECT]
    if parent:
        options += ["-p", parent]
    if git.run("config", "--type=bool", "commit.gpgsign", check=False) == "true":
        options.append("-S")  # commit-tree does not read that setting itself
    return git.run("commit-tree", *options, tree)
