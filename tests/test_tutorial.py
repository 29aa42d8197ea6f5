"""The tutorial, followed as it is written."""

import re
from zipfile import ZipFile

import pytest
from scipy.stats import binom

from support import REPOSITORY, cutline

TUTORIAL = (REPOSITORY / "docs/tutorial.md").read_text("utf-8")


def blocks(language):
    fenced = re.findall(r"^(`{3,})(\w+)\n(.*?)^\1$", TUTORIAL, re.MULTILINE | re.DOTALL)
    return [body for _, name, body in fenced if name == language]


def test_the_tutorial_gives_a_site_a_worksheet_slides_and_a_package(tmp_path):
    commands = [line.split()[1:] for line in re.findall("(?m)^cutline .*", "".join(blocks("sh")))]
    assert cutline(*commands[0], cwd=tmp_path).returncode == 0
    project = tmp_path / "probability"
    (project / "content/coins.md").write_text("\n".join(blocks("markdown")), "utf-8")
    (project / "content/figures/tosses.py").write_text(blocks("python")[0], "utf-8")
    for command in commands[1:]:
        if command == ["check"]:
            note = project / "content/coins.md"
            note.write_text(blocks("yaml")[0] + note.read_text("utf-8"), "utf-8")
        if command != ["serve"] and not command[-1].endswith(".pdf"):  # these have their own tests
            done = cutline(*command, cwd=project)
            assert done.returncode == 0, done.stderr

    page, sheet, slides = (
        (project / name).read_text("utf-8")
        for name in ("site/coins.html", "sheet.html", "slides.html")
    )
    assert "500 tosses" in page and "500 tosses" in slides and "500 tosses" not in sheet
    assert all(re.search(f">{name}\\s1</a>", page) for name in ("Figure", "Theorem"))
    far = float(re.search(r'data-value="([^"]+)"', page)[1])
    assert far == pytest.approx(2 * binom.cdf(8, 20, 0.5), abs=1e-4)
    with ZipFile(project / "probability.zip") as package:
        assert package.read("site/coins.html").count(b"data-quiz=") == 2
