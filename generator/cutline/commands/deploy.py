"""Publishing to a branch by git's plumbing, which leaves the tree, index and branches alone."""

from pathlib import Path
from tempfile import TemporaryDirectory

from cutline.commands.git import Git
from cutline.content.files import RECORDS, Files, is_note
from cutline.content.project import Project
from cutline.jobs.scheduler import Scheduler
from cutline.outputs.build import Report, build
from cutline.problems import CallError, has_errors


def deploy(
    project: Project, scheduler: Scheduler, remote: str, branch: str, strict: bool
) -> tuple[Report, str]:
    """The build's report, and the commit that was pushed, or "" if there was nothing new."""
    git, ref = Git(project.root), f"refs/heads/{branch}"
    git.run("version")
    if not (repository := git.run("rev-parse", "--absolute-git-dir", check=False)):
        raise CallError(f"{project.root} is not in a git repository; run `git init` there")
    if remote.startswith("-") or not git.run("check-ref-format", "--normalize", ref, check=False):
        raise CallError(f"cannot push to '{branch}' on '{remote}'; check --remote and --branch")

    tip = ""
    if git.run("ls-remote", remote, ref):
        git.run("fetch", "--quiet", "--no-tags", remote, ref)
        tip = git.run("rev-parse", "FETCH_HEAD")
    if _holds_sources(git, project, tip, branch):
        raise CallError(
            f"branch '{branch}' holds the notes themselves; choose another with --branch"
        )

    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        report = build(project, scheduler, site, strict)
        if has_errors(report.problems):
            return report, ""
        aside = {
            "GIT_DIR": repository,
            "GIT_WORK_TREE": str(site),
            "GIT_INDEX_FILE": str(Path(scratch, "index")),
        }
        in_site = Git(site)
        in_site.run("add", "--force", "--", ".", f":!{RECORDS}", check=True, **aside)
        domain = tip and git.run("rev-parse", "--verify", "--quiet", f"{tip}:CNAME", check=False)
        if domain and not (site / "CNAME").exists():
            entry = f"100644,{domain},CNAME"
            in_site.run("update-index", "--add", "--cacheinfo", entry, check=True, **aside)
        tree = in_site.run("write-tree", check=True, **aside)

    if tip and tree == git.run("rev-parse", f"{tip}^{{tree}}"):
        return report, ""
    source = git.run("rev-parse", "--short", "HEAD", check=False)
    message = f"Publish the site from {source}" if source else "Publish the site"
    commit = git.run("commit-tree", tree, *(["-p", tip] if tip else []), "-m", message)
    git.run("push", "--quiet", remote, f"{commit}:{ref}")
    return report, commit


def _holds_sources(git: Git, project: Project, tip: str, branch: str) -> bool:
    if not tip:
        return git.run("branch", "--show-current") == branch
    there = set(git.run("ls-tree", "-r", "-z", "--name-only", tip).split("\0"))
    notes = {project.file(source) for source in Files(project).walk() if is_note(source)}
    return bool(there & (notes - {"README.md"} or notes))
