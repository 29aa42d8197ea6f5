import pytest

from support import EXPONENTIAL, PNG, block

FILES = {
    "index.md": "# Home",
    "roc.md": "# ROC\n\n## The Curve\n",
    "概率/第 1 章.md": "# 一\n\n## 推导\n",
    "draft.md": "---\ndraft: true\n---\n$\\nosuch$",
    "notes/图一.png": PNG,
}


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("[x](../概率/第%201%20章.md)", "../%E6%A6%82%E7%8E%87/%E7%AC%AC%201%20%E7%AB%A0.html"),
        (
            "[x](<../概率/第 1 章.md#推导>)",
            "../%E6%A6%82%E7%8E%87/%E7%AC%AC%201%20%E7%AB%A0.html#%E6%8E%A8%E5%AF%BC",
        ),
        ('<a href="../roc.md#the-curve">x</a>', "../roc.html#the-curve"),
        ("[x](<../roc.md#The Curve>)", "../roc.html#the-curve"),
        ("[x](/roc.md)", "../roc.html"),
        ("[x](../roc)", "../roc.html"),
        ("[x](../roc.html?a.k=1#roc)", "../roc.html?a.k=1#roc"),
        ("[x](..)", "../index.html"),
        ("[x](./)", "index.html"),
        ("[x](图一.png)", "%E5%9B%BE%E4%B8%80.png"),
        ("[x](https://example.org/a.md?b=1&c=2)", "https://example.org/a.md?b=1&c=2"),
    ],
)
def test_a_link_is_rewritten_and_encoded_once(project, written, url):
    assert project.build({**FILES, "notes/a.md": written}) == []
    assert project.page("notes/a.html").values("a", "href", "article") == [url]


def test_images_are_copied_and_other_hosts_are_left_alone(project):
    note = '![](图一.png) <img src="图一.png"> ![](https://example.org/a.png)'
    assert project.build({**FILES, "notes/a.md": note}) == []
    sources = project.page("notes/a.html").values("img", "src")
    assert sources == ["%E5%9B%BE%E4%B8%80.png"] * 2 + ["https://example.org/a.png"]
    assert (project.site / "notes/图一.png").read_bytes() == PNG


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("[x](Roc.md)", "the file is roc.md; GitHub Pages tells capitals"),
        ("[x](roc.md#the-curv)", "did you mean 'the-curve'?"),
        ("[x](#nowhere)", "a.md has no anchor #nowhere"),
        ("![](gone.png)", "there is no file gone.png"),
        ("![](../../outside.png)", "is outside the content"),
        (f"[x]({'n' * 300}.md)", "there is no file nnn"),
    ],
)
def test_a_dead_link_is_a_warning_at_its_line(project, written, expected):
    (problem,) = project.build({**FILES, "a.md": f"one\ntwo {written}"})
    assert problem.startswith("a.md:2: warning:")
    assert expected in problem


def test_empty_links_give_a_figures_number_and_its_readouts(project):
    figures = block("w.py", id="one") + block("w.py", id="two")
    files = {"w.py": EXPONENTIAL, "a.md": f"[](#two) [](#two.mean)\n\n{figures}"}
    assert (
        project.build({**files, "b.md": "---\nlang: zh\n---\n[](a.md#one) [](a.md#one.mean)"}) == []
    )
    assert project.page("a.html").values("p", "text", "article")[0] == "Figure 2 1.000"
    assert project.page("b.html").values("p", "text", "article")[0] == "《a》中的图 1 1.000"
    assert project.page("b.html").values("a", "href", "article") == ["a.html#one"]

    problems = project.build({"b.md": "[](a.md#on)\n[](a.md#one.men)"})
    assert [problem.split(": ")[:2] for problem in problems] == [
        ["b.md:1", "error"],
        ["b.md:2", "error"],
    ]
    assert "did you mean 'mean'?" in problems[1]


def test_a_windows_path_is_found_where_its_backslashes_look_like_escapes(project):
    note = r"![](..\..\img\a.png) ![](img\_b.png) ![](c\_d.png) ![][r]" + "\n\n[r]: <img\\_b.png>"
    files = dict.fromkeys(["img/a.png", "x/y/img/_b.png", "x/y/c_d.png"], PNG)
    assert project.build({**files, "x/y/a.md": note}) == []
    sources = project.page("x/y/a.html").values("img", "src")
    assert sources == ["../../img/a.png", "img/_b.png", "c_d.png", "img/_b.png"]
