"""A page as a PDF, printed by the machine's own Chromium, Chrome or Edge."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from cutline.jobs.processes import kill_group
from cutline.problems import ContentError, Problem

Paper = Literal["a4", "letter"]

_SETTING = "CUTLINE_BROWSER"
_SECONDS = 600
_COMMANDS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    *("microsoft-edge", "microsoft-edge-stable", "msedge"),
)
_MAC_APPLICATIONS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_FLAGS = (
    "--headless",
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
    "--enable-unsafe-swiftshader",  # WebGL, for 3-D charts, on a machine with no GPU
    # A fresh profile would otherwise greet its user, ask for the keychain and look for updates.
    "--no-first-run",
    "--use-mock-keychain",
    "--password-store=basic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
)


def is_pdf(file: Path) -> bool:
    return file.suffix.lower() == ".pdf"


def find_browser(file: Path) -> str:
    """Raises `ContentError`, naming the PDF that was wanted, if the machine has none."""
    chosen = os.environ.get(_SETTING)
    if browser := next(
        filter(None, map(shutil.which, [chosen] if chosen else _candidates())), None
    ):
        return browser
    message = "a PDF is printed by Chromium, Chrome or Edge, and none was found"
    if chosen:
        message = f"{_SETTING} names {chosen}, which is not a program"
    hint = f"install one, or set {_SETTING} to its path; or write .html, and print that"
    raise ContentError(Problem(str(file), 0, message, hint))


def print_pdf(html: str, file: Path) -> bytes:
    """The page's own `@page` rule sets the paper's size. `file` is the name for messages."""
    browser = find_browser(file)
    with (
        _unwinding_when_stopped(),
        TemporaryDirectory(dir=_reachable_folder(), ignore_cleanup_errors=True) as name,
    ):
        folder = Path(name)
        page, printed, log = folder / "page.html", folder / "page.pdf", folder / "log"
        page.write_bytes(html.encode(errors="replace"))
        command = [browser, *_FLAGS, f"--user-data-dir={folder / 'profile'}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")  # as root, in a container, it starts no other way
        command += [f"--print-to-pdf={printed}", page.as_uri()]
        hint = f"set {_SETTING} to another browser; or write .html, and print that"
        if not _run(command, log):
            message = f"{browser} had not printed it after {_SECONDS // 60} minutes"
            raise ContentError(Problem(str(file), 0, message, hint))
        data = printed.read_bytes() if printed.is_file() else b""
        if not data.rstrip().endswith(b"%%EOF"):
            said = "\n".join(log.read_text("utf-8", "replace").splitlines()[-3:])
            raise ContentError(
                Problem(str(file), 0, f"{browser} did not print it", hint, excerpt=said)
            )
    return data


def _run(command: list[str], log: Path) -> bool:
    """Whether it ended in time. However this ends, the browser and its helpers end with it."""
    # Into a file, as the helpers may hold a pipe open after the browser has gone.
    with log.open("wb") as output:
        browser = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
        )
    try:
        browser.wait(_SECONDS)
    except subprocess.TimeoutExpired:
        return False
    finally:
        if browser.returncode is None:
            kill_group(browser.pid)
            browser.wait()
            _remove_socket(log.with_name("profile"))
    return True


def _remove_socket(profile: Path) -> None:
    """The browser keeps it in a temporary folder of its own, which it leaves if it is killed."""
    with suppress(OSError):
        socket = (profile / "SingletonSocket").readlink()
        for file in (socket, socket.with_name("SingletonCookie")):
            file.unlink(missing_ok=True)
        socket.parent.rmdir()


@contextmanager
def _unwinding_when_stopped() -> Iterator[None]:
    """These signals would end Python at once, and no `finally` would run."""
    is_main = threading.current_thread() is threading.main_thread()
    stops = [one for one in signal.Signals if is_main and one.name in ("SIGTERM", "SIGHUP")]
    stops = [one for one in stops if signal.getsignal(one) == signal.SIG_DFL]
    for one in stops:
        signal.signal(one, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        for one in stops:
            signal.signal(one, signal.SIG_DFL)


def _candidates() -> Iterator[str]:
    yield from _COMMANDS
    for folder in ("/Applications", Path.home() / "Applications"):
        yield from (f"{folder}/{name}.app/Contents/MacOS/{name}" for name in _MAC_APPLICATIONS)
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if programs := os.environ.get(variable):
            yield from (str(Path(programs, program)) for program in _WINDOWS_PROGRAMS)


def _reachable_folder() -> Path | None:
    """Ubuntu's Chromium is a snap, which cannot see the system's temporary folder."""
    own = Path.home() / "snap/chromium/common"
    return own if own.is_dir() else None
