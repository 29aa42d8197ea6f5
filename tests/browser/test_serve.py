"""`cutline serve`, as an author uses it."""

from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from processes import serving
from reader import move, position
from support import EXPONENTIAL, block, cutline, write

FIGURE = "import helper\n" + EXPONENTIAL.replace(
    "1 / rate}", '1 / rate, "n": helper.N, "d": open("../../data/d.txt").read()}'
)
NOTE = "text\n\n" * 40 + block("f.py") + "%s\n\n::: proof\nso\n:::\n\n" + "text\n\n" * 40
SLOW = {"timeout": 60_000}


@pytest.fixture
def served(tmp_path):
    files = {
        "f.py": FIGURE,
        "helper.py": "N = 1",
        "a.md": NOTE % "first",
        "x/b.md": "",
        "secret.txt": "",
        "site.toml": "base_url = 'https://example.org/notes/'",
    }
    write(tmp_path / "notes/content", files)
    write(tmp_path, {"data/d.txt": "one"})
    with serving(tmp_path / "notes") as server:
        yield server


def test_each_kind_of_save_reloads_the_page_as_the_reader_had_it(served, tmp_path, visit):
    reader = visit(f"{served.url}a.html", [served.url])
    page, figure, content = reader.page, reader.figure("f"), tmp_path / "notes/content"
    move(figure, "rate", 18)
    page.locator("summary", has_text="Proof").click()
    top = figure.bounding_box()["y"]

    write(content, {"a.md": NOTE % "second"})
    expect(page.locator("article")).to_contain_text("second", **SLOW)
    write(content, {"helper.py": "N = 2"})
    expect(figure.locator('output[name="n"]')).to_have_text("2", **SLOW)
    write(tmp_path, {"data/d.txt": "two"})
    expect(figure.locator('output[name="d"]')).to_have_text("two", **SLOW)
    write(content.parent, {"templates/css/custom.css": "h1 { color: rgb(1, 2, 3) }"})
    expect(page.locator("h1")).to_have_css("color", "rgb(1, 2, 3)", **SLOW)
    expect(figure.locator('output[name="mean"]')).to_have_text("0.500", **SLOW)
    assert position(figure, "rate") == 18

    problems = page.locator("#_problems")
    for name, broken, mended, expected in [
        ("content/a.md", NOTE % "$\\nosuch$", NOTE % "third", "content/a.md:83: error"),
        ("content/f.py", "1 / 0", FIGURE.replace("0.2, 3, 29", "1, 3, 21"), "ZeroDivisionError"),
        ("content/site.toml", "titel = 'x'", "", "did you mean 'title'?"),
        (
            "templates/page.html",
            "{% if",
            '{% extends "cutline/page.html" %}',
            "templates/page.html:1",
        ),
    ]:
        write(content.parent, {name: broken})
        expect(problems).to_contain_text(expected, **SLOW)
        write(content.parent, {name: mended})
        expect(problems).to_have_count(0, **SLOW)
    write(content, {"a.md": "A new start.\n\n" * 9 + NOTE % "fourth"})
    expect(page.locator("article")).to_contain_text("fourth", **SLOW)
    (content / "a.md").rename(content / "new name.md")
    page.wait_for_url("**/new%20name.html", **SLOW)
    expect(figure.locator('output[name="mean"]')).to_have_text("0.500", **SLOW)
    assert (position(figure, "rate"), page.locator("main details[open]").count()) == (10, 1)
    page.wait_for_function(
        f"Math.abs(document.getElementById('f').getBoundingClientRect().y - {top}) < 2"
    )
    assert not (content.parent / "site").exists()


def test_the_preview_serves_the_site_and_nothing_else(served, tmp_path):
    def status(path, **headers):
        connection = HTTPConnection("127.0.0.1", served.port)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status

    assert [status(path) for path in ("/", "/x", "/x/b.html?q=1")] == [200, 302, 200]
    assert [status(path) for path in ("/notes/index.html", "/notes/gone.html")] == [302, 404]
    assert [status(path) for path in ("/secret.txt", "/f.py", "/../data/d.txt")] == [404] * 3
    assert status("/", Host="notes.example.org") == 403
    taken = cutline("serve", tmp_path / "notes", "--port", served.port)
    assert (taken.returncode, "choose another with --port" in taken.stderr) == (2, True)


def test_widgets_start_before_their_sweep_and_keep_their_own_positions(tmp_path, visit):
    gate = tmp_path / "gate"
    cell = (
        "```{python}\nimport os, time, ipywidgets as w\n@w.interact(n=(1, 3))\ndef f(n):\n"
        "    while n != 2 and not os.path.isdir(%r): time.sleep(0.05)\n    print(%r, n)\n```\n\n"
    )
    held, first, second = (cell % (str(gate), word) for word in ("held", "first", "second"))
    folder = write(tmp_path / "notes", {"site.toml": "execute = true", "a.md": held})
    with serving(folder) as server:
        reader = visit(f"{server.url}a.html", [server.url])
        page, shown = reader.page, reader.page.locator("figure .picture")
        expect(shown).to_have_text("held 2", **SLOW)
        write(folder, {"a.md": first})  # while that sweep can never end
        expect(shown).to_have_text("first 2", **SLOW)
        assert page.locator(".controls[inert]").count() == 1

        gate.mkdir()
        page.locator("figure[data-ready] .controls:not([inert])").wait_for(**SLOW)
        move(reader.figure("widget-1"), "n", 2)
        expect(shown).to_have_text("first 3")
        write(folder, {"a.md": second + first})
        expect(shown).to_have_text(["second 2", "first 3"], **SLOW)
