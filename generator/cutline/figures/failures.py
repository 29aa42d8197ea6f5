"""Explaining a figure's failure in the author's terms.

The words may be published, by `--keep-going`, so they hold no absolute path of the machine.
"""

import os
import re
import sys
import traceback
from functools import cache
from pathlib import Path

from cutline.figures.compiled import FigureError, FigureJob
from cutline.figures.states import StateError
from cutline.jobs.hooks import is_authors
from cutline.problems import ContentError

#: The packages that are not installed under the name that they are imported by.
_PACKAGES = {
    "PIL": "pillow",
    "cv2": "opencv-python",
    "mpl_toolkits": "matplotlib",
    "pylab": "matplotlib",
    "skimage": "scikit-image",
    "sklearn": "scikit-learn",
}
# In quotes a path may hold spaces.
_ABSOLUTE_PATH = re.compile(
    r"""(?<=['"])(?:/|[A-Za-z]:[\\/])[^'"\n]+(?=['"])"""
    r"""|(?:(?<=file://)|(?<![\w./\\…~<)]))(?:/(?!/)|[A-Za-z]:[\\/])[^\s'"(),:;]+"""
)


def explain(error: BaseException, job: FigureJob) -> FigureError:
    frames = traceback.extract_tb(error.__traceback__)
    state = ""
    if isinstance(error, StateError) and error.__cause__:
        state, error = str(error), error.__cause__
        frames += traceback.extract_tb(error.__traceback__)

    option, place = "", _place(error, frames, job)
    if isinstance(error, ContentError):  # in the figure's data, which names its own place
        problem = error.problems[0]
        message, hint = problem.message, problem.hint
        place = _from_root(Path(problem.file), job.root) + problem.place.removeprefix(problem.file)
    elif isinstance(error, FigureError):
        message, hint, option = error.message, error.hint, error.option
    else:
        cause = error.msg if isinstance(error, SyntaxError) else error
        message, hint = f"{type(error).__name__}: {cause}".removesuffix(": "), _hint(error, job)
    if state:
        message += f" (with {state})"
    return FigureError(
        without_machine_paths(message, job.root),
        without_machine_paths(hint, job.root),
        option,
        place,
    )


def _place(error: BaseException, frames: traceback.StackSummary, job: FigureJob) -> str:
    """The last line in the figure's file, then the last in any module that it called."""
    lines = [(frame.filename, frame.lineno) for frame in frames]
    if isinstance(error, SyntaxError) and error.filename:
        lines.append((error.filename, error.lineno))
    own = [(Path(name), n) for name, n in lines if Path(name).is_absolute() and is_authors(name)]
    ends = [*[(file, n) for file, n in own if file == job.file][-1:], *own[-1:]]
    return ": ".join(f"{_from_root(file, job.root)}:{n}" for file, n in dict.fromkeys(ends))


def _hint(error: BaseException, job: FigureJob) -> str:
    if not isinstance(error, ModuleNotFoundError) or not error.name or "." in error.name:
        return ""
    from difflib import get_close_matches

    siblings = [path.stem for path in job.file.parent.glob("*.py") if path != job.file]
    if close := get_close_matches(error.name, siblings, n=1, cutoff=0.8):
        return f"did you mean '{close[0]}'?"
    return install_hint(package_of(error.name))


def package_of(module: str) -> str:
    return _PACKAGES.get(module, module)


def install_hint(package: str) -> str:
    """A tool's environment is out of pip's reach, so each installer has its own command."""
    environment = Path(sys.prefix)
    if (environment / "uv-receipt.toml").exists():
        how = f"run your `uv tool install` command again with `--with {package}`"
    elif (environment / "pipx_metadata.json").exists():
        how = f"`pipx inject cutline {package}`"
    else:
        how = f"`pip install {package}` in its environment, or `uv run --with {package} cutline …`"
    return f"install it beside cutline: {how}"


def _from_root(path: Path, root: Path) -> str:
    """From the project if it is inside or next door, else only its name."""
    path = Path(os.path.normpath(path))
    if not path.is_absolute():
        return path.as_posix()
    if path.is_relative_to(root):
        return path.relative_to(root).as_posix()
    private = Path.home().is_relative_to(root.parent) and root.parent != Path.home()
    if path.is_relative_to(root.parent) and not private:
        return f"../{path.relative_to(root.parent).as_posix()}"
    return "~" if path == Path.home() else f"…/{path.name}"


def without_machine_paths(text: str, root: Path) -> str:
    if root != root.parent:
        # By its very text, since it may hold spaces; `repr` doubles Windows's backslashes.
        for spelling in (str(root), repr(str(root))[1:-1], root.as_posix()):
            text = re.sub(rf"{re.escape(spelling)}[\\/]+", "", text)

    def shorten(match: re.Match[str]) -> str:
        path = Path(match[0])
        on_this_machine = path.is_absolute() and os.path.isdir(Path(*path.parts[:2]))  # noqa: PTH112
        return _from_root(path, root) if on_this_machine else match[0]

    return without_home(_ABSOLUTE_PATH.sub(shorten, text))


def without_home(text: str) -> str:
    """With `~` for this machine's home folder."""
    for spelling, pattern in _spellings_of_home():
        if spelling in text:
            text = pattern.sub("~", text)
    return text


@cache
def _spellings_of_home() -> list[tuple[str, re.Pattern[str]]]:
    homes = [home for home in (Path.home(), Path.home().resolve()) if home != home.parent]
    spellings = {
        spelling
        for home in homes
        for spelling in (str(home), repr(str(home))[1:-1], home.as_posix(), home.as_uri()[7:])
    }
    # Not within another path, a URL or a closing tag; but after an escape or a colour code.
    before, after = r"(?:(?<![\w.<])|(?<=\\[nt])|(?<=\dm))", r"(?![\w-]|\.\w)"
    longest_first = sorted(spellings, key=len, reverse=True)
    return [(each, re.compile(before + re.escape(each) + after)) for each in longest_first]
