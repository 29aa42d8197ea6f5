"""Each figure has a process of its own, which starts clean and ends with all that it started."""

import os
import sys
from dataclasses import replace

import psutil
import pytest

from cutline.content.figures import compile_figures
from cutline.figures import pace
from cutline.figures.compiled import FigureError, FigureJob
from cutline.figures.warm_up import warm_up_for
from cutline.jobs.cache import Cache
from cutline.jobs.workers import Workers
from processes import is_gone, stop_build
from support import block, figure_file, snapshot, until, write

# Reports the state that it finds, then spoils it.
VANDAL = figure_file("""
    import builtins, decimal, os, sys
    found = [str(np.array([1 / 3])), decimal.getcontext().prec, os.environ.get("MARK")]
    found += [hasattr(builtins, "mark"), palette.INK, "wave" in sys.modules]
    fig.readouts()(lambda: {"found": str(found), "pid": os.getpid()})
    import wave
    np.set_printoptions(precision=2)
    decimal.getcontext().prec = 3
    os.environ["MARK"] = builtins.mark = palette.INK = "red"
""")
ENDLESS_POOL = """
import os, time
from concurrent.futures import ProcessPoolExecutor
def wait(_):
    open(f"{os.getpid()}.pid", "w").close()
    time.sleep(600)
def draw(fig):
    with ProcessPoolExecutor(1) as pool:
        list(pool.map(wait, [1]))
"""
SQUARES = """
import helper, multiprocessing
def square(n):
    return helper.SIGN * n * n
def spawned():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.map(square, [2, 3])
"""


@pytest.fixture
def compile_files(tmp_path, scheduler):
    def run(files, timeout=120, **changes):
        write(tmp_path, files)
        jobs = [
            FigureJob(tmp_path / name, {}, tmp_path, tmp_path, "en")
            for name in files
            if "def draw" in files[name]
        ]
        return compile_figures(jobs, timeout, replace(scheduler, cache=Cache(None), **changes))

    return run


def test_no_figure_sees_what_another_did(compile_files):
    clean = "['[0.33333333]', 28, None, False, '#2b2a28', False]"
    results = compile_files({f"{name}.py": VANDAL for name in "abcd"})
    assert [result.readouts["found"].text for result in results] == [clean] * 4


@pytest.mark.parametrize("no_fork", ["", "1"], ids=["default", "without fork"])
def test_a_call_has_a_fresh_process_that_was_warmed_beforehand(tmp_path, monkeypatch, no_fork):
    module = """
import os, pathlib
history = []
def warm():
    history.append("warm")
    pathlib.Path(__file__).with_name(f"{os.getpid()}.pid").touch()
def other(): history.append("other")
def call():
    history.append("call")
    return history
"""
    monkeypatch.syspath_prepend(write(tmp_path, {"probe.py": module}))
    monkeypatch.setenv("CUTLINE_NO_FORK", no_fork)
    forks = sys.platform == "linux" and not no_fork

    def warmed():
        return [int(path.stem) for path in tmp_path.glob("*.pid")]

    with Workers() as workers:

        def call(*warm_up):
            options = {"warm_up": warm_up, "timeout": 60, "on_steps": print}
            return workers.submit_alone("probe:call", **options).result()

        assert call("probe:warm") == call("probe:warm") == ["warm", "call"]
        # One that is copied each time, or two that were used and a spare.
        until(lambda: len(warmed()) == (1 if forks else 3))
        (waiting,) = (pid for pid in warmed() if not is_gone(pid))
        psutil.Process(waiting).kill()
        assert call("probe:warm") == ["warm", "call"]
        assert call("probe:warm", "probe:other") == ["warm", "other", "call"]
        assert call("probe:warm") == ["warm", "call"]
    assert all(map(is_gone, warmed()))


def test_only_the_libraries_that_a_figure_imports_are_warmed(tmp_path):
    files = {
        "plain.py": "from bokeh.plotting import figure  # not matplotlib\nimport torch",
        "indirect.py": "from tools import plots",
        "tools/plots.py": "import indirect\ndef f():\n    import seaborn as sns",
    }
    write(tmp_path, files)
    steps = {n: [s.partition(":")[2] for s in warm_up_for(tmp_path / n)] for n in files}
    assert steps["plain.py"] == ["engine", "bokeh"]
    assert steps["indirect.py"] == ["engine", "matplotlib", "pandas", "scipy", "seaborn"]


def test_a_pool_is_stopped_with_its_figure_at_the_time_limit(compile_files, tmp_path):
    # Long enough for the pool to start where it cannot fork.
    timeout = 1.5 if sys.platform == "linux" and sys.version_info < (3, 14) else 15
    (error,) = compile_files({"f.py": ENDLESS_POOL}, timeout)
    assert error.message == f"stopped after {timeout} seconds"
    (child,) = tmp_path.glob("*.pid")
    until(lambda: is_gone(int(child.stem)))


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_stopped_build_leaves_the_site_and_no_process(project, how):
    project.build({"a.md": "# A"})
    before = snapshot(project.site)
    project.write({"f.py": ENDLESS_POOL, "a.md": block("f.py")})
    stop_build(project.root, "*.pid", how)
    assert snapshot(project.site) == before


def test_pools_run_the_functions_of_the_figures_file(compile_files, tmp_path):
    show = "fig.readouts()(lambda: {'squares': str(%s)})"
    parallel = "joblib.Parallel(2)(joblib.delayed(square)(n) for n in [2, 3])"
    spawn, joblib, too_early = compile_files(
        {
            "helper.py": "SIGN = -1",
            "spawns.py": SQUARES + figure_file(show % "spawned()"),
            "parallel.py": SQUARES + figure_file("import joblib\n" + show % parallel),
            "early.py": SQUARES + "spawned()\n" + figure_file("pass"),
        }
    )
    assert spawn.readouts["squares"].text == joblib.readouts["squares"].text == "[-4, -9]"
    assert too_early.place == "early.py:7"
    assert too_early.message.endswith("start the pool inside draw")
    assert not (tmp_path / "__pycache__").exists()


def test_a_failure_has_its_line_and_no_path_of_the_machine(compile_files, tmp_path):
    cases = {
        "raise KeyboardInterrupt": "KeyboardInterrupt",
        "import sys; sys.stdout.close()": "it closes the standard output",
        "import os; os.close(1); print(1)": "OSError",
        "open(Path(__file__).parent / 'my data/a.csv')": "directory: 'my data/a.csv'",
        "open(Path(__file__).parents[1] / 'a.csv')": "directory: '../a.csv'",
        "open(Path.home() / 'private things/a.csv')": "directory: '…/a.csv'",
        "from numpy import nothing": "from 'numpy' (…/__init__.py)",
        "raise ValueError('1/2 of https://a.org/usr/b </usr>')": "of https://a.org/usr/b </usr>",
        "import matplotlyb.pyplot": "beside cutline: `pip install matplotlyb`",
    }
    results = compile_files({f"f{i}.py": figure_file(body) for i, body in enumerate(cases)})
    for i, (error, expected) in enumerate(zip(results, cases.values(), strict=True)):
        assert error.place == f"f{i}.py:6"
        assert expected in f"{error.message} | {error.hint}"


def test_a_long_figure_shows_its_states_and_a_timeout_says_how_many_were_done(compile_files):
    body = "fig.readouts(fig.slider('n', range(9)))(lambda n: {'a': n < 7 or time.sleep(600)})"
    shown = []
    files = {"f.py": "import time\n" + figure_file(body)}
    (error,) = compile_files(files, 1.2, progress=lambda *step: shown.append(step))
    assert error.message == "stopped after 1.2 seconds, with 7 of 9 states done"
    assert shown[-2:] == [("states of f.py", 7, 9), ("figures", 1, 1)]


def test_the_time_that_cutline_takes_to_save_pictures_is_added_to_the_limit(compile_files):
    code = """import time
class Slow:
    def _repr_svg_(self):
        time.sleep(0.3)
        return '<svg viewBox="0 0 9 9"/>'
def draw(fig):
    return fig.picture(fig.slider("n", range(5)))(lambda n: Slow())
"""
    (figure,) = compile_files({"f.py": code}, 1.2)
    assert figure.controls[0].counts == (5,)


@pytest.fixture
def sweep(monkeypatch):
    """Goes through states that take the given times, on a clock of its own."""

    def run(seconds):
        clock = [0.0]
        monkeypatch.setattr(pace, "monotonic", lambda: clock[0])
        monkeypatch.setattr(pace, "clock_of", lambda _: clock[0])
        with pace.time_limit(60):
            for state in pace.paced(seconds, len(seconds), {"on": 2, "one": 1, "n": 5_000}):
                clock[0] += state

    return run


def test_a_figure_on_course_to_take_far_too_long_is_refused_early(sweep):
    with pytest.raises(FigureError) as caught:
        sweep([0.125] * 10_000)  # 1,250 seconds in all, and 480 states in a minute
    assert caught.value.message == (
        "its 10,000 states would take about 21 minutes, and the limit is 60 seconds; "
        "it was stopped after 34 of them"
    )
    assert "about 480 states would fit" in caught.value.hint
    assert "(n has 5,000, on has 2)" in caught.value.hint
    # A slow start, and a figure that is only somewhat late, are left to the time limit.
    sweep([20] + [0.003] * 9_999)
    sweep([0.015] * 10_000)
