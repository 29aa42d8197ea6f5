import os
import shutil
from pathlib import Path

import pytest

from cutline.content.project import open_project
from cutline.jobs.scheduler import open_scheduler
from cutline.outputs.build import build
from support import REPOSITORY, Folder

INSTALLED_BROWSERS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUTLINE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def scheduler(private_cache):
    """Shared, so that its workers import Bokeh once."""
    with open_scheduler() as shared:
        yield shared


@pytest.fixture
def project(tmp_path, scheduler):
    return Folder(tmp_path / "notes", scheduler)


@pytest.fixture(scope="session")
def course(tmp_path_factory, scheduler):
    """The course's site, built with warnings as errors."""
    out = tmp_path_factory.mktemp("course") / "site"
    report = build(open_project(REPOSITORY), scheduler, out, strict=True)
    assert report.problems == []
    return out


@pytest.fixture(scope="session")
def browser():
    """The machine's Chromium or Chrome, else Playwright's own."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        candidates = [*INSTALLED_BROWSERS, playwright.chromium.executable_path]
        path = next(filter(None, map(shutil.which, candidates)), None)
        if path is None:
            message = "no Chromium or Chrome: install one, or run `playwright install chromium`"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
        instance = playwright.chromium.launch(executable_path=Path(path))
        yield instance
        instance.close()
