"""Hooks in the interpreter that report what running code does to files and the environment.

It is sent to kernels as source, so it must run on Python 3.9. See `tracking.py`.
"""

import inspect
import os
import pathlib
import site
import sys
import sysconfig
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, wraps
from importlib.machinery import SourceFileLoader
from multiprocessing.process import BaseProcess
from types import CodeType
from typing import Any, Literal

from cutline.paths import PACKAGE

#: The first five come with an absolute path, "variable" with a name, and "program" with "".
Event = Literal["read", "list", "ask", "write", "import", "variable", "program"]

_STARTS = ("subprocess.Popen", "os.system", "os.forkpty", "os.posix_spawn", "os.spawn")
_AUDITED = frozenset(
    {"open", "import", "os.listdir", "os.scandir", "sqlite3.connect"}
    | {"os.mkdir", "os.remove", "os.rename", *_STARTS}
)
_LOOKING_FOR_MODULES = ("importlib", "_frozen_importlib", "pkg_resources", "pkgutil", "zipimport")
#: These start a program only when a cell tells them to, as with `!ls` or `%%bash`.
_SHELLS = ("IPython", "ipykernel", "pexpect", "ptyprocess")

# Worked out before any hook is in place, since `sysconfig` imports and opens files on first use.
PACKAGE_FOLDERS = [
    entry for entry in sys.path if pathlib.Path(entry).name in ("site-packages", "dist-packages")
]
_STANDARD = (*(sysconfig.get_path(name) + os.sep for name in ("stdlib", "platstdlib")), "<frozen ")
_LIBRARIES = tuple(
    f"{folder}{os.sep}"
    for folder in (
        *(sysconfig.get_path(name) for name in ("purelib", "platlib")),
        *PACKAGE_FOLDERS,
        site.getusersitepackages(),
        PACKAGE,
    )
)
_NOT_AUTHORS = (*_STANDARD, *_LIBRARIES, "/proc/", "/sys/", "/dev/")

listeners: list[Callable[[Event, str], None]] = []
# By thread, since the code's other threads go on reading while one takes a digest.
_unobserved_threads: list[int] = []


def is_authors(path: str) -> bool:
    """Installed code is covered by the versions of the packages."""
    return not (path + os.sep).startswith(_NOT_AUTHORS)


def calling_library() -> str:
    """The package that made the call being reported, or "" if the author's own code made it."""
    frame = inspect.currentframe()
    while frame:
        file, module = frame.f_code.co_filename, str(frame.f_globals.get("__name__"))
        if is_authors(file):
            break
        if file.startswith(_LIBRARIES) and module not in (__name__, "cutline.jobs.tracking"):
            return module.partition(".")[0]
        frame = frame.f_back
    return ""


@contextmanager
def unobserved() -> Iterator[None]:
    _unobserved_threads.append(threading.get_ident())
    try:
        yield
    finally:
        _unobserved_threads.remove(threading.get_ident())


def report(event: Event, subject: Any = "") -> None:
    if not listeners or threading.get_ident() in _unobserved_threads:
        return
    with suppress(OSError, TypeError, ValueError):  # a descriptor, or no path at all
        name = os.fsdecode(subject)
        if event not in ("variable", "program"):
            name = os.path.abspath(name)  # noqa: PTH100
            if not is_authors(name):
                return
        with unobserved():
            listeners[-1](event, name)


@cache
def install() -> None:
    """An audit hook cannot be removed, so all of these stay for the life of the process."""
    sys.addaudithook(_audit)
    _import_from_source()
    _report_questions()
    _report_variables()
    _report_pools()


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _AUDITED:
        return
    if event == "open":
        if arguments[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT):
            report("write", arguments[0])
        if not arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            report("read", arguments[0])
    elif event == "import":
        report("read", arguments[1])  # only a compiled module comes with its file
    elif event in ("os.listdir", "os.scandir"):
        if not sys._getframe(1).f_globals.get("__name__", "").startswith(_LOOKING_FOR_MODULES):
            report("list", "." if arguments[0] is None else arguments[0])
    elif event == "sqlite3.connect":
        for file in (arguments[0], f"{arguments[0]}-wal"):  # the latest changes may be in the log
            report("read", file)
            report("write", file)
    elif event in _STARTS:
        if calling_library() in ("", *_SHELLS):
            report("program")
    elif arguments[-1] in (-1, None):  # or else the path starts at a descriptor
        for path in arguments[: 2 if event == "os.rename" else 1]:
            report("write", path)


def _import_from_source() -> None:
    """Bytecode is matched by size and time, so it can hide an edit; it would also litter."""
    usual = SourceFileLoader.get_code

    def get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        if not is_authors(self.path):
            return usual(self, fullname)
        report("import", self.path)
        return self.source_to_code(self.get_data(self.path), self.path)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]


def _report_questions() -> None:
    """Python has no audit event for asking whether a file exists."""
    for name in ("stat", "lstat", "access"):
        usual = getattr(os, name)
        setattr(os, name, asking := _asking(usual))
        for able in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
            if usual in able:
                able.add(asking)
    for name in ("exists", "lexists", "isfile", "isdir"):
        if inspect.isbuiltin(usual := getattr(os.path, name)):  # on Windows
            setattr(os.path, name, _asking(usual))
    if accessor := getattr(pathlib, "_NormalAccessor", None):  # before Python 3.11
        accessor.stat = staticmethod(os.stat)


def _asking(usual: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(usual)
    def asking(path: Any, *arguments: Any, **options: Any) -> Any:
        if options.get("dir_fd") is None:
            report("ask", path)
        try:
            return usual(path, *arguments, **options)
        except OSError as error:
            error.__traceback__ = None  # a traceback on a page should not show this function
            raise

    return asking


def _report_variables() -> None:
    """Every use of `os.environ` by name, `os.getenv` included, encodes that name."""
    usual = os.environ.encodekey

    def encodekey(name: str) -> str:
        if listeners and not calling_library():
            report("variable", name)
        return usual(name)

    os.environ.encodekey = encodekey


def _report_pools() -> None:
    """`multiprocessing` and joblib start their processes with no audit event."""
    usual = BaseProcess.start

    def start(self: BaseProcess) -> None:
        report("program")
        usual(self)

    BaseProcess.start = start  # type: ignore[method-assign]
