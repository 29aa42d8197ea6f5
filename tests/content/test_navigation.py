import pytest

from cutline.content.files import Files
from cutline.content.gather import gather_site
from cutline.content.navigation import reading_order
from cutline.content.project import open_project

FIRST = "---\norder: 1\n---\n"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"10": "", "2": "", "z/index": FIRST, "z/a": "", "b/c": "", "index": "", "404": ""},
            ["index z/index z/a 2 10 b/c"],
        ),
        (
            {"index": "", "en/a": "", "b": "", "en/c": "", "zh/a": "", "zh/c": FIRST},
            ["index en/a b en/c", "zh/c zh/a"],
        ),
        ({"z": "", "en/index": "", "en/a": "", "zh/a": ""}, ["z en/index en/a", "zh/a"]),
    ],
)
def test_the_reading_order_of_each_language(project, scheduler, files, expected):
    opened = open_project(project.write({f"{k}.md": text for k, text in files.items()}).root)
    books = reading_order(opened, gather_site(Files(opened), scheduler).pages)
    assert [" ".join(p.source.removesuffix(".md") for p in book) for book in books] == expected
