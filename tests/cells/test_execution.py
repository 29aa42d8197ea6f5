"""Notes whose cells are run, in real kernels."""

import json
import os
import sys
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest

from cutline.cells.messages import outputs_of
from cutline.jobs.workers import core_count
from cutline.notes.cells.model import Display, Printed
from ipynb import code, notebook, printed
from processes import stop_build
from support import cutline, snapshot

EXECUTE = {"site.toml": "execute = true"}
WITH_NOTEBOOKS = {"site.toml": "execute = true\npages = ['*.ipynb']"}


def cell(code):
    return f"```{{python}}\n{code}\n```\n\n"


def stored(*sources, kernel="python3", language="python"):
    cells = [code(source, printed("STORED")) for source in sources]
    return notebook(*cells, kernelspec={"name": kernel, "language": language})


def test_a_note_runs_when_asked_and_again_only_for_its_code_data_or_modules(project, tmp_path):
    counts = cell(
        "import helper, random\n"
        f"open({str(tmp_path / 'runs')!r}, 'a').write('.')\n"
        "open('made.txt', 'w').write(str(id(helper))); open('made.txt').read()\n"
        "print('sum', helper.N + int(open('DATA.TXT'.lower()).read()), random.random())"
    )
    note = counts + cell("#| eval: false\n1 / 0") + "```python\n1 / 0\n```\n"

    def after(files):
        """How many kernels have run, and what the page says."""
        assert [p for p in project.build(files) if "notice" not in p] == []
        runs = (tmp_path / "runs").stat().st_size if (tmp_path / "runs").exists() else 0
        return runs, project.text("a.html")

    assert after({"a.md": note, "helper.py": "N = 1", "data.txt": "10"})[0] == 0
    unpublished = {"draft.md": "---\ndraft: true\n---\n" + counts}
    runs, page = after(EXECUTE | unpublished | {"off.md": "---\nexecute: false\n---\n" + counts})
    assert (runs, "sum 11 0.8444218515250481" in page) == (1, True)  # Python's, from seed 0
    runs, page = after({"a.md": "New prose.\n\n" + note, "b.md": "A new note."})
    assert (runs, "sum 11" in page) == (1, True)
    runs, page = after({"data.txt": "20"})
    assert (runs, "sum 21" in page) == (2, True)
    before = (project.root / "helper.py").stat()
    project.write({"helper.py": "N = 2"})
    os.utime(project.root / "helper.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    runs, page = after({})
    assert (runs, "sum 22" in page) == (3, True)
    assert not (project.root / "__pycache__").exists()


def test_a_cell_that_fails_hangs_or_dies_is_reported_with_its_place(project, tmp_path):
    shown = cell("#| error: true\nint('on purpose')")
    shown += cell("#| error: true\nimport os; os.stat('absent')")
    files = {
        "fails.ipynb": stored("print('FRESH')", "\nimport os\nopen(os.path.abspath('x'))", "1"),
        "hangs.md": shown + cell("#| timeout: 0.5\nn = 0\nwhile True: pass"),
        "ends.ipynb": stored("exit()", "2"),
        "timed.ipynb": stored("def f():\n    1 / 0", "%%time\na = 1\nf()"),
        "typo.md": cell("#| echo: false\n\na = 1\nb = = 2"),
        "dies.md": "Text.\n\n" + cell("import os; os._exit(3)"),
    }
    problems = project.build(WITH_NOTEBOOKS | files, keep_going=True)
    assert [problem.splitlines()[0] for problem in problems if ": error:" in problem] == [
        "dies.md:4: error: the kernel died (exit status 3)",
        "ends.ipynb:cell 1:1: error: exit() ends the kernel",
        "fails.ipynb:cell 2:3: error: FileNotFoundError: [Errno 2] No such file or directory: 'x'",
        "hangs.md:14: error: stopped after 0.5 seconds",
        "timed.ipynb:cell 2:3: error: ZeroDivisionError: division by zero",
        "typo.md:5: error: SyntaxError: invalid syntax",
    ]
    page = project.text("fails.html")
    assert ("FRESH" in page, "STORED" in page, str(tmp_path) in page) == (True, False, False)
    assert "invalid literal for int()" in project.text("hangs.html")
    assert "hooks.py" not in project.text("hangs.html")
    assert (project.root / "fails.ipynb").read_text() == files["fails.ipynb"]


def test_cells_that_are_not_to_run_keep_their_stored_outputs(project):
    skip = ["skip-execution"]
    cells = [code("print('FRESH')", printed("OLD")), code("1 / 0", printed("KEPT"), tags=skip)]
    files = {"a.ipynb": notebook(*cells), "r.ipynb": stored("x <- 1", kernel="ir", language="R")}
    (notice,) = project.build(WITH_NOTEBOOKS | files)
    assert notice.startswith("r.ipynb:cell 1:1: notice: only Python is run")
    assert project.page("a.html").values("samp", "text") == ["FRESH", "KEPT"]
    assert project.page("r.html").values("samp", "text") == ["STORED"]


@pytest.mark.skipif(core_count() < 2, reason="needs two cores")
def test_notes_run_side_by_side_and_give_the_same_in_each_kernel(project):
    meet = "import os, time\nopen('{}', 'w')\nwhile not os.path.exists('{}'): time.sleep(0.05)\n"
    words = "print(set('abcdefghijklmnop'))"
    notes = {"a.md": cell(meet.format(*"ab") + words), "b.md": cell(meet.format(*"ba") + words)}
    assert project.build(EXECUTE | notes) == []
    (first,), (second,) = (project.page(f"{name}.html").values("samp", "text") for name in "ab")
    assert first == second


def test_an_omitted_answer_runs_for_the_later_cells_and_leaves_no_trace(project):
    answer = (
        "import matplotlib.pyplot as plt, ipywidgets\nSECRET = 21\nplt.plot([1]); plt.show()\n"
        "ipywidgets.interact(lambda n: print('SECRET', n), n=(0, 1));"
    )
    later = code("print(2 * globals()['secret'.upper()])")
    sheet = notebook(code(answer, tags=["solution"]), later)
    settings = WITH_NOTEBOOKS["site.toml"] + "\nanswers = "

    def traces(answers):
        assert project.build({"a.ipynb": sheet, "site.toml": settings + repr(answers)}) == []
        assert "42" in project.page("a.html").values("samp", "text")
        files = snapshot(project.site)
        has_plot = any(name.endswith(".png") for name in files)
        return {
            has_plot,
            any("embed" in page for page in project.pages()),
            b"SECRET" in b"".join(files.values()),
        }

    assert (traces("keep"), traces("omit")) == ({True}, {False})


def test_a_plot_with_a_label_is_a_numbered_figure(project):
    plot = (
        "#| label: fig-line\n#| fig-cap: A line\nimport matplotlib.pyplot as plt\nplt.plot([1, 2]);"
    )
    assert project.build(EXECUTE | {"a.md": cell(plot) + "See [](#fig-line)."}) == []
    page = project.page("a.html")
    (source,) = page.values("img", "src", inside="figure")
    assert (project.site / source).read_bytes().startswith(b"\x89PNG")
    assert page.values("a", "text", href="#fig-line") == ["Figure 1"]


def test_a_notebooks_own_kernel_may_be_an_environment_without_cutline(tmp_path, project):
    venv.create(environment := tmp_path / "environment", symlinks=os.name != "nt")
    python = next(environment.glob("*/python.exe"), environment / "bin/python")
    # A path in a .pth file lends it the packages here, but not what their own .pth files add.
    packages = next(environment.rglob("site-packages"))
    (packages / "lent.pth").write_text(str(distribution("ipykernel").locate_file("")))
    spec = {"argv": [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]}
    spec |= {"language": "python", "display_name": "Own", "env": {"PYTHONPATH": ""}}
    (tmp_path / "kernels/own").mkdir(parents=True)
    (tmp_path / "kernels/own/kernel.json").write_text(json.dumps(spec))
    where = "import sys, pathlib; print('in', pathlib.Path(sys.prefix).name)"
    notes = {"own.ipynb": stored(where, kernel="own"), "lost.ipynb": stored(where, kernel="x")}
    project.write(WITH_NOTEBOOKS | notes)
    done = cutline("build", project.root, JUPYTER_PATH=str(tmp_path))
    assert done.returncode == 0
    assert "lost.ipynb:cell 1:1: notice: there is no Python kernel named 'x'" in done.stderr
    assert "in environment" in project.text("own.html")
    assert f"in {Path(sys.prefix).name}" in project.text("lost.html")


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_stopped_build_leaves_no_kernel_and_none_of_its_files(project, tmp_path_factory, how):
    endless = "import subprocess\nopen('started', 'w').close()\nsubprocess.run(['sleep', '600'])"
    project.write({"a.md": cell(endless)})
    temporary = tmp_path_factory.mktemp("t")
    stop_build(project.root, "started", how, "--execute", TMPDIR=str(temporary))
    assert snapshot(temporary) == {}


def test_outputs_are_those_that_jupyter_is_left_showing():
    def message(kind, **content):
        return {"msg_type": kind, "content": content}

    named = {"transient": {"display_id": "bar"}}
    messages = [
        message("stream", name="stdout", text="cleared"),
        message("clear_output", wait=True),
        message("stream", name="stdout", text="one, "),
        message("stream", name="stdout", text="two"),
        message("display_data", data={"text/plain": "0%"}, **named),
        message("update_display_data", data={"text/plain": "100%"}, **named),
        message("clear_output", wait=True),
    ]
    assert outputs_of(messages) == (Printed("one, two"), Display({"text/plain": "100%"}))
