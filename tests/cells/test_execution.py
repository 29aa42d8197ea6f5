"""Notes whose cells are run, in real kernels."""

import json
import os
import sys
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest

from cutline.cells.messages import outputs_of
from cutline.notes.notebooks.model import Display, Printed
from processes import stop_build
from support import cutline, snapshot

EXECUTE = {"site.toml": "execute = true"}
WITH_NOTEBOOKS = {"site.toml": "execute = true\npages = ['*.ipynb']"}


def cell(code):
    return f"```{{python}}\n{code}\n```\n\n"


def notebook(*sources, kernel="python3"):
    stored = [{"output_type": "stream", "name": "stdout", "text": "STORED"}]
    cells = [{"cell_type": "code", "metadata": {}, "source": s, "outputs": stored} for s in sources]
    metadata = {"kernelspec": {"name": kernel, "language": "python"}}
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells})


def test_a_note_runs_when_asked_and_again_only_for_its_code_data_or_modules(project, tmp_path):
    code = cell(
        "import helper, random\n"
        f"open({str(tmp_path / 'runs')!r}, 'a').write('.')\n"
        "open('made.txt', 'w').write(str(id(helper))); open('made.txt').read()\n"
        "print('sum', helper.N + int(open('DATA.TXT'.lower()).read()), random.random())"
    )
    note = code + cell("#| eval: false\n1 / 0") + "```python\n1 / 0\n```\n"

    def after(files):
        """How many kernels have run, and what the page says."""
        assert [p for p in project.build(files) if "notice" not in p] == []
        runs = (tmp_path / "runs").stat().st_size if (tmp_path / "runs").exists() else 0
        return runs, project.text("a.html")

    assert after({"a.md": note, "helper.py": "N = 1", "data.txt": "10"})[0] == 0
    unpublished = {"draft.md": "---\ndraft: true\n---\n" + code}
    runs, page = after(EXECUTE | unpublished | {"off.md": "---\nexecute: false\n---\n" + code})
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
    files = {
        "fails.ipynb": notebook("print('FRESH')", "\nimport os\nopen(os.path.abspath('x'))", "1"),
        "hangs.md": shown + cell("#| timeout: 0.5\nn = 0\nwhile True: pass"),
        "dies.md": "Text.\n\n" + cell("import os; os._exit(3)"),
    }
    problems = project.build(WITH_NOTEBOOKS | files, keep_going=True)
    assert [problem.splitlines()[0] for problem in problems if ": error:" in problem] == [
        "dies.md:4: error: the kernel died (exit status 3)",
        "fails.ipynb:cell 2:3: error: FileNotFoundError: [Errno 2] No such file or directory: 'x'",
        "hangs.md:9: error: stopped after 0.5 seconds",
    ]
    page = project.text("fails.html")
    assert ("FRESH" in page, "STORED" in page, str(tmp_path) in page) == (True, False, False)
    assert "invalid literal for int()" in project.text("hangs.html")
    assert (project.root / "fails.ipynb").read_text() == files["fails.ipynb"]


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
    notes = {"own.ipynb": notebook(where, kernel="own"), "lost.ipynb": notebook(where, kernel="x")}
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
