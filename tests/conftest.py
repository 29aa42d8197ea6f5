import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from cutline.content.project import open_project
from cutline.jobs.scheduler import open_scheduler
from cutline.outputs.build import build
from support import REPOSITORY, Folder

INSTALLED_BROWSERS = [
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
# An emulated GPU is slower than none, and each new window would load two pages for its address bar.
QUICKER = ["--disable-gpu", "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"]


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory, worker_id):
    """A folder that all of this run's test processes share."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session", autouse=True)
def private_cache(run_folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUTLINE_CACHE_DIR", str(run_folder / "cache"))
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
def course(run_folder, scheduler):
    """The course's site, built with warnings as errors by the first process that wants it."""
    out, problems = run_folder / "course/site", run_folder / "course-problems.txt"
    with FileLock(run_folder / "course.lock"):
        if not problems.exists():
            report = build(open_project(REPOSITORY), scheduler, out, strict=True)
            problems.write_text("\n".join(map(str, report.problems)), "utf-8")
    assert problems.read_text("utf-8") == ""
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
        instance = playwright.chromium.launch(executable_path=Path(path), args=QUICKER)
        yield instance
        instance.close()
