"""Every command and flag, and the manifest that earlier builds left behind."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from http.client import HTTPConnection

import pytest

from release.harness import (
    COMMAND,
    HERE,
    cutline,
    figures,
    files_in,
    ids,
    parse,
    read_page,
    readouts,
    recorded,
    write_files,
)

OTHER_URL = "https://example.org/other/"
DEAD_LINK = "# Home\n\n[A dead link](nowhere.md)\n"
BAD_TEX = "# Home\n\nStill here.\n\n$\\fracc{1}{2}$\n"
SLOW_FIGURE = """\
import time

from bokeh.plotting import figure


def draw():
    time.sleep(20)
    plot = figure()
    plot.line([0, 1], [0, 1])
    return plot
"""
REFUSING_FIGURE = """\
from cutline import FigureError


def draw(fig):
    raise FigureError("the message of the author", "the hint of the author")
"""


@pytest.fixture
def notes(tmp_path):
    """A plain folder of notes with no figure, which builds quickly."""
    files = {"index.md": "# Home\n\nThe first text.\n", "site.toml": 'title = "Plain"\n'}
    return write_files(tmp_path / "notes", files)


# build, check and new


def test_build_with_every_flag(notes, tmp_path, monkeypatch):
    out, cache = tmp_path / "out", tmp_path / "cache"
    monkeypatch.setenv("CUTLINE_CACHE_DIR", str(cache))
    cutline("build", notes, "--out", out, "--base-url", OTHER_URL, "--strict", "--no-cache")
    home = read_page(out / "index.html")
    assert "Plain" in home.text()
    assert home.one("rel", "canonical")["href"].startswith(OTHER_URL)
    assert not (notes / "site").exists()
    assert files_in(cache) == set()

    cutline("build", notes)
    assert files_in(cache)


def test_strict_makes_errors_of_warnings(notes):
    write_files(notes, {"index.md": DEAD_LINK})
    assert "index.md:3: warning:" in cutline("check", notes, "--no-cache").stderr
    cutline("check", notes, "--strict", status=1)
    cutline("build", notes, "--strict", status=1)
    assert not (notes / "site/index.html").exists()


def test_errors_stop_a_build_unless_it_keeps_going(notes):
    write_files(notes, {"index.md": BAD_TEX})
    assert "index.md:5: error:" in cutline("build", notes, status=1).stderr
    assert not (notes / "site/index.html").exists()
    cutline("build", notes, "--keep-going", status=1)
    assert "Still here." in read_page(notes / "site/index.html").text()


def test_a_wrong_call_has_status_2(tmp_path):
    cutline("build", tmp_path / "missing", status=2)


def test_language_folders_are_found_with_no_settings(tmp_path):
    write_files(tmp_path, {"content/en/a.md": "# A\n", "content/zh-CN/a.md": "# A\n"})
    cutline("build", tmp_path)
    assert read_page(tmp_path / "site/zh-CN/a.html").all("html")[0]["lang"] == "zh-CN"


def test_a_slow_figure_is_stopped(notes):
    files = {
        "site.toml": "figure_timeout = 0.2\n",
        "index.md": "```figure slow.py\n```\n",
        "slow.py": SLOW_FIGURE,
    }
    write_files(notes, files)
    assert "index.md:1: error:" in cutline("check", notes, status=1).stderr
    cutline("figure", "slow.py", "--json", "--timeout", "0.2", cwd=notes, status=1)


def test_new_starts_a_project(tmp_path):
    cutline("new", tmp_path / "fresh")
    expected = {"content/index.md", "requirements.txt", ".github/workflows/pages.yml"}
    assert expected <= files_in(tmp_path / "fresh")


def test_a_format_1_manifest_is_honoured(notes):
    site = shutil.copytree(HERE / "old-site", notes / "site")
    not_ours = {name: (site / name).read_bytes() for name in ["by-hand.txt", "edited.html"]}
    cutline("build", notes)
    assert "The first text." in read_page(site / "index.html").text()
    assert {"gone/page.html", "interrupted.html"} & files_in(site) == set()
    assert {name: (site / name).read_bytes() for name in not_ours} == not_ours

    write_files(notes, {"by-hand.txt": "Another text.\n", "index.md": "[A file](by-hand.txt)\n"})
    cutline("build", notes, status=1)
    assert (site / "by-hand.txt").read_bytes() == not_ours["by-hand.txt"]


# handout, embed and figure


def test_a_handout_of_several_notes(held_project, tmp_path):
    out = tmp_path / "week.html"
    sources = ["content/en/markdown.md", "content/en/math.md", "content/zh/markdown.md"]
    flags = ["--title", "Week 3", "--base-url", OTHER_URL, "-o", out]
    cutline("handout", *sources, *flags, cwd=held_project)
    handout = read_page(out)
    assert "Week 3" in handout.all("title")[0].text()
    assert handout.one("alt", "A dot")["src"].startswith("data:")
    assert handout.around("to an equation")["a"]["href"].removeprefix("#") in ids(handout)
    assert handout.around("from the top")["a"]["href"] == OTHER_URL + "en/figures.html"
    assert [figure["readouts"]["mean"] for figure in figures(handout).values()] == [1]


def test_embed_in_each_form(held_project):
    def embed(*flags):
        figure = "content/zh/markdown.md#waiting"
        return parse(cutline("embed", figure, *flags, cwd=held_project).stdout)

    path = "embed/zh/markdown/waiting"
    assert embed().all("iframe")[0]["src"] == f"https://example.org/notes/{path}.html"

    frame = embed("--as", "iframe", "--base-url", OTHER_URL).all("iframe")[0]
    assert frame["src"] == f"{OTHER_URL}{path}.html"

    image = embed("--as", "image", "--base-url", OTHER_URL)
    assert image.all("img")[0]["src"] == f"{OTHER_URL}{path}.svg"
    assert image.all("a")[0]["href"] == f"{OTHER_URL}{path}.html"

    inside = parse(embed("--as", "inline").all("iframe")[0]["srcdoc"])
    assert readouts(inside)["mean"] == 1


def test_figure_lists_the_gallery():
    names = {
        figure["name"] for figure in recorded("project")["figures"]["en/gallery.html"].values()
    }
    assert len(names) == 14
    assert names <= set(cutline("figure").stdout.split())


def test_figure_prints_json(held_project):
    options = ["data=content/data/scores.csv", "label=outcome", "score=first", "positive=Poor"]
    done = cutline(
        "figure", "roc", *options, "missing=drop", "threshold=2", "--json", cwd=held_project
    )
    found = json.loads(done.stdout)
    expected = {"auc": 0.84375, "rank": 0, "dropped": 1, "precision": None, "threshold": "inf"}
    assert {name: found[name] for name in expected} == expected


def test_figure_writes_each_kind_of_file(held_project, tmp_path):
    call = ["content/figures/waiting.py", "until=3", "id=wait", "caption=A wait", "--lang", "zh"]
    for name in ["a.html", "a.svg", "a.png"]:
        cutline("figure", *call, "-o", tmp_path / name, cwd=held_project)
    page = read_page(tmp_path / "a.html")
    found = figures(page)["wait"]["readouts"]
    assert (found["until"], found["lang"], found["label"]) == (3, "zh", "速率")
    assert "A wait" in page.text()
    assert read_page(tmp_path / "a.svg").all("svg")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_figure_speaks_to_its_author(held_project, tmp_path):
    assert "a word from every_call" in cutline("check", held_project).stderr
    write_files(tmp_path, {"refusing.py": REFUSING_FIGURE})
    refusal = cutline("figure", "refusing.py", "--json", cwd=tmp_path, status=1).stderr
    assert "the message of the author" in refusal
    assert "the hint of the author" in refusal


# serve and deploy


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def fetch(port, path):
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        connection.request("GET", path)
        return connection.getresponse().read().decode()
    finally:
        connection.close()


def test_serve_shows_drafts_and_follows_a_save(notes):
    write_files(notes, {"draft.md": "---\ndraft: true\n---\n\nNot ready.\n"})
    port = free_port()
    server = subprocess.Popen([*COMMAND, "serve", str(notes), "--port", str(port), "--drafts"])

    def wait_for(path, text):
        deadline = time.monotonic() + 60
        while server.poll() is None and time.monotonic() < deadline:
            with suppress(ConnectionError):
                if text in fetch(port, path):
                    return
            time.sleep(0.05)
        pytest.fail(f"{path} never showed {text!r}")

    try:
        wait_for("/", "The first text.")
        wait_for("/draft.html", "Not ready.")
        write_files(notes, {"index.md": "# Home\n\nThe text that was saved.\n"})
        wait_for("/index.html", "The text that was saved.")
    finally:
        server.terminate()
        server.wait()
    assert not (notes / "site").exists()


def git(folder, *arguments):
    done = subprocess.run(
        ["git", *map(str, arguments)], cwd=folder, check=True, capture_output=True, encoding="utf-8"
    )
    return done.stdout.strip()


def test_deploy_pushes_to_a_branch(notes, tmp_path, monkeypatch):
    write_files(tmp_path, {"gitconfig": "[user]\nname = Ada\nemail = ada@example.org\n"})
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.fspath(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    write_files(notes, {"old.md": "# Soon gone\n"})
    git(notes, "init", "--initial-branch", "main")
    git(notes, "add", ".")
    git(notes, "commit", "--message", "Write the notes")
    origin, mirror = tmp_path / "origin.git", tmp_path / "mirror.git"
    for remote in [origin, mirror]:
        git(tmp_path, "init", "--bare", remote)
        git(notes, "remote", "add", remote.stem, remote)

    def published():
        return set(git(origin, "ls-tree", "-r", "--name-only", "gh-pages").splitlines())

    cutline("deploy", cwd=notes)
    first = git(origin, "rev-parse", "gh-pages")
    assert {"index.html", "old.html", "404.html", ".nojekyll"} <= published()
    assert git(notes, "status", "--porcelain") == ""
    assert git(notes, "branch", "--format=%(refname:short)") == "main"

    (notes / "old.md").unlink()
    cutline("deploy", notes)
    assert "old.html" not in published()
    assert git(origin, "rev-parse", "gh-pages^") == first

    elsewhere = ["--remote", "mirror", "--branch", "pages", "--base-url", OTHER_URL]
    write_files(notes, {"index.md": DEAD_LINK})
    cutline("deploy", notes, *elsewhere, "--strict", status=1)
    assert git(mirror, "branch") == ""
    cutline("deploy", notes, *elsewhere)
    assert OTHER_URL in git(mirror, "show", "pages:sitemap.xml")
