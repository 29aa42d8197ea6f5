import pytest

from release.harness import copy_project, cutline

# The project's figure files are for cutline to run, not for pytest to import.
collect_ignore = ["project"]


@pytest.fixture(scope="session")
def held_project(tmp_path_factory):
    """A copy of the project, built once. Tests leave it as it is."""
    project = copy_project(tmp_path_factory.mktemp("release"))
    cutline("build", cwd=project)
    return project


@pytest.fixture(scope="session")
def held_site(held_project):
    return held_project / "site"
