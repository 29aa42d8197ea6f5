import gc
import json
import re
import shlex
import sys

import pytest
from click.testing import CliRunner
from PIL import Image

from cutline import gallery
from cutline.cli import main
from support import EXPONENTIAL, Html, block, cutline, snapshot, write


@pytest.fixture
def invoke(tmp_path, monkeypatch):
    """Runs a command in this process, in `tmp_path`."""
    monkeypatch.chdir(tmp_path)
    yield lambda *arguments: CliRunner().invoke(main, arguments, catch_exceptions=False)
    gc.unfreeze()  # a build expects its process to end with it
    gc.enable()


def test_all_problems_are_reported_in_one_run_and_nothing_is_written(tmp_path):
    write(
        tmp_path,
        {
            "content/en/a.md": "# A\n\n$\\nosuch$\n\n[x](gone.md)\n",
            "content/b.md": "---\ntitle: [\n---\n\n" + block("rock"),
        },
    )
    for command in ("build", "check"):
        done = cutline(command, tmp_path)
        places = re.findall(r"^content/(\S+: \w+):", done.stderr, re.M)
        assert places == [
            "b.md:2: error",
            "b.md:5: error",
            "en/a.md:3: error",
            "en/a.md:5: warning",
        ]
        assert "did you mean 'roc'?" in done.stderr
        assert done.returncode == 1
    assert not (tmp_path / "site").exists()


def test_a_dead_link_fails_only_a_strict_build(tmp_path):
    write(tmp_path, {"a.md": "[x](gone.md)"})
    assert cutline("build", "--strict", cwd=tmp_path).returncode == 1
    done = cutline("build", cwd=tmp_path)
    assert done.returncode == 0
    assert re.fullmatch(
        r"1 note, 0 figures, 1 warning: wrote \d+ files to site .*\nwithheld: nothing\n",
        done.stdout,
    )


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("build nowhere", "does not exist"),
        ("build --out .", "holds the sources"),
        ("build --base-url example.org", "give a whole URL"),
        ("check --answers hide", "'keep', 'last', 'omit'"),
        ("handout a.md -o a.md", "should end in .html"),
        ("handout gone.md -o x.html", "there is no file gone.md"),
        ("embed a.md#nope", "has no figure 'nope'"),
        ("figure roc", "give -o"),
        ("figure rock --json", "did you mean 'roc'?"),
        ("figure roc data --json", "is not KEY=VALUE"),
        ("figure roc dat=a --json", "did you mean 'data'?"),
    ],
)
def test_a_wrong_call_exits_with_2_and_touches_nothing(tmp_path, invoke, call, expected):
    before = snapshot(write(tmp_path, {"a.md": "# A"}))
    done = invoke(*call.split())
    assert (done.exit_code, expected in done.stderr) == (2, True), done.stderr
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    "name", ["build", "check", "serve", "handout", "slides", "embed", "deploy"]
)
def test_every_command_that_makes_pages_takes_the_overrides(name):
    assert {"answers", "pages", "execute"} <= {option.name for option in main.commands[name].params}


def test_new_prints_a_command_that_can_be_pasted(invoke):
    command = invoke("new", "my notes").stdout.rpartition(": ")[2]
    assert shlex.split(command) == ["cutline", "serve", "my notes"]


def test_figure_with_no_name_lists_the_gallery_and_its_options():
    listing = cutline("figure").stdout
    assert re.findall(r"^\S+$", listing, re.M) == list(gallery.files())
    assert len(gallery.files()) == 22
    assert "options: data label score positive" in listing


def test_an_authors_figure_becomes_json_a_page_and_pictures(tmp_path):
    write(tmp_path, {"wait.py": EXPONENTIAL.replace('x_axis_label="t"', 'x_axis_label="wait"')})
    call = ["figure", "wait.py", "until=3", "caption=The mean of $T$ is [](#w.mean): <3", "id=w"]
    assert json.loads(cutline(*call, "--json", cwd=tmp_path).stdout) == {"mean": 1}
    for name in ("x.html", "x.svg", "x.png"):
        assert cutline(*call, "-o", f"out/{name}", cwd=tmp_path).returncode == 0
    page = Html((tmp_path / "out/x.html").read_text("utf-8"))
    assert page.values("figure", "id") == ["w"]
    assert "is 1.000: <3" in page.values("figcaption", "text")[0]
    assert ">wait<" in (tmp_path / "out/x.svg").read_text("utf-8")
    assert Image.open(tmp_path / "out/x.png").width == 1520


def test_a_fault_in_a_table_names_its_row(tmp_path):
    write(tmp_path, {"d.csv": "y,s\n1,0.5\n0,\n"})
    done = cutline("figure", "roc", "data=d.csv", "--json", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("d.csv:3: error: column 's' is empty")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always name files in Unicode")
def test_an_ascii_locale_builds_the_same_site(tmp_path):
    files = {
        "概率/第 1 章.md": "# 概率\n\n[图](图.txt) [无](无.md)\n\n" + block("等待.py"),
        "概率/图.txt": "图",
        "概率/等待.py": EXPONENTIAL,
    }
    write(tmp_path / "讲义", files)
    ascii = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    plain = cutline("build", "讲义", "--out", "a", cwd=tmp_path, **ascii)
    cutline("build", "讲义", "--out", "b", cwd=tmp_path)
    assert "概率/第 1 章.md:3: warning: there is no file 无.md" in plain.stderr
    assert "概率/第 1 章.html" in snapshot(tmp_path / "a")
    assert snapshot(tmp_path / "a") == snapshot(tmp_path / "b")
