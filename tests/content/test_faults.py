"""Builds that are killed or doubled, and figures that hang or crash."""

import shutil
import subprocess
import sys
from itertools import count

from support import COMMAND, EXPONENTIAL, block, cutline, figure_file, snapshot, write

# Dies without any clean-up just before its nth change to the output folder.
KILLED_BUILD = """
import os, sys
left = int(sys.argv.pop())
def die(event, arguments):
    global left
    writes = event == "open" and arguments[2] & os.O_CREAT
    if (writes or event in ("os.rename", "os.remove")) and sys.argv[-1] in str(arguments[0]):
        if (left := left - 1) < 0:
            os._exit(9)
sys.addaudithook(die)
from cutline.cli import main
main()
"""


def test_a_kill_at_any_moment_leaves_whole_pages_and_the_next_build_is_right(project, tmp_path):
    write(project.site, {"thesis.tex": "mine"})
    project.build({"a.md": "# A", "gone.md": "# Gone"})
    old = snapshot(project.site)
    (project.root / "gone.md").unlink()
    versions = []
    for name in ("later", "new"):
        project.build({f"{name}.md": f"# {name}"})
        versions.append(snapshot(project.site))
        (project.root / f"{name}.md").unlink()
    later, new = versions

    for moment in count():
        shutil.rmtree(project.site)
        write(project.site, old)
        project.write({"new.md": "# new"})
        call = [sys.executable, "-c", KILLED_BUILD, "build", project.root, "--out", project.site]
        if subprocess.run([*call, str(moment)], capture_output=True).returncode != 9:
            break
        for path, data in snapshot(project.site).items():
            assert path.startswith(".cutline/") or data in (old.get(path), new.get(path))
        # The next build is of other sources, so it must own what the killed one left.
        (project.root / "new.md").unlink()
        assert project.build({"later.md": "# later"}) == []
        assert snapshot(project.site) == later
        (project.root / "later.md").unlink()
    assert moment > 10
    assert snapshot(project.site) == new


def test_builds_at_once_give_the_site_of_one(project, tmp_path):
    project.build({f"n{i}.md": f"# {i}\n\ntext" for i in range(200)})
    call = [*COMMAND, "build", project.root, "--out", tmp_path / "shared"]
    builds = [subprocess.Popen(call, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [build.wait() for build in builds] == [0, 0, 0]
    assert snapshot(tmp_path / "shared") == snapshot(project.site)


def test_figures_that_hang_or_kill_their_process_are_named_and_the_rest_are_built(tmp_path):
    bodies = {"hangs": "while True: pass", "exits": "import os; os._exit(3)", "asks": "input()"}
    files = {f"{name}.py": figure_file(body) for name, body in bodies.items()}
    files["prints.py"] = "print('hello')\n" + EXPONENTIAL
    note = "".join(block(name) for name in files)
    write(tmp_path, {**files, "a.md": note, "site.toml": "figure_timeout = 2"})
    done = cutline("build", tmp_path, "--keep-going")
    assert done.returncode == 1
    assert "a.md:1: error: figure hangs.py: stopped after 2 seconds" in done.stderr
    assert "a.md:3: error: figure exits.py: its process died (exit status 3)" in done.stderr
    assert "a.md:5: error: figure asks.py: asks.py:6: EOFError" in done.stderr
    assert "hello" in done.stderr
    assert 'data-cutline="prints.py"' in (tmp_path / "site/a.html").read_text("utf-8")
