"""Folders of notes as people keep them."""

import unicodedata

import pytest

from support import PNG, snapshot, write


def link_or_skip(link, target):
    try:
        link.symlink_to(target)
    except OSError:
        pytest.skip("this account may not make symbolic links")


def menu(project, path):
    return project.page(path).values("a", "text", ".menu")


def test_the_title_is_the_first_heading_else_the_file_name_and_is_shown_once(project):
    assert project.build({"a.md": "# 关于 $\\beta_1$\n\ntext", "my note.md": "text"}) == []
    assert len(project.page("a.html").all("h1")) == 1
    assert project.page("a.html").values("title", "text")[0].startswith("关于 β")
    assert project.page("a.html").all("math", ".menu")
    assert project.page("my note.html").values("h1", "text") == ["my note"]


def test_a_readme_is_the_index_and_otherwise_one_is_generated(project):
    files = {"README.md": "# Home", "a/x.md": "# X", "b/index.md": "# B", "b/README.md": "# R"}
    project.build(files)
    assert project.pages() == {
        "index.html",
        "a/index.html",
        "a/x.html",
        "b/index.html",
        "b/README.html",
    }
    assert project.page("index.html").values("h1", "text") == ["Home"]
    assert project.page("a/index.html").values("a", "href", ".listing") == ["x.html"]


def test_notes_follow_order_and_then_their_names_with_numbers_as_numbers(project):
    files = {f"{name}.md": "" for name in ("10.em", "2.linear", "1.intro")}
    project.build({**files, "z.md": "---\norder: 0\n---\n"})
    assert menu(project, "z.html") == ["z", "1.intro", "2.linear", "10.em"]
    assert project.page("2.linear.html").values("a", "href", ".pager") == [
        "1.intro.html",
        "10.em.html",
    ]


def test_a_menu_reaches_200_pages_and_then_does_not_grow(project):
    project.build({"index.md": "# Home", **{f"w{i // 50}/n{i}.md": "" for i in range(200)}})
    page = project.page("w1/n80.html")
    folders = [f"../w{week}/index.html" for week in range(4)]
    notes = [f"../w{i // 50}/n{i}.html" for i in range(200)]
    assert sorted(page.values("a", "href", ".menu")) == sorted(folders + notes)
    assert ["open" in fold for fold in page.all("details")] == [False, True, False, False]
    assert page.values("a", "text", aria_current="page") == ["n80"]

    project.build({"w3/n200.md": ""})
    near = [f"n{i}" for i in range(73, 88)]
    assert menu(project, "w1/n80.html") == ["w0", "w1", *near, "All notes…", "w2", "w3"]
    assert len(project.page("w1/index.html").all("a", ".listing")) == 50


def test_tools_folders_editors_files_and_unlinked_files_are_not_published(project):
    junk = [".git/a.md", ".venv/a.md", "node_modules/a.md", "site/old.md", "env/pyvenv.cfg"]
    junk += [
        "env/a.md",
        "a.md~",
        ".a.md.swp",
        "#a.md#",
        "grades.csv",
        "older/.cutline/x",
        "older/a.md",
    ]
    project.write({"a.md": "# A", **dict.fromkeys(junk, "secret")})
    link_or_skip(project.root / ".#a.md", "someone@somewhere.123")
    assert project.build() == []
    assert project.pages() == {"a.html", "index.html"}
    assert [path for path, data in snapshot(project.site).items() if b"secret" in data] == [
        "old.md"
    ]


def test_include_and_exclude_choose_what_is_published(project):
    settings = "include = ['*.pdf']\nexclude = ['private']"
    project.build(
        {"site.toml": settings, "a.md": "", "x/s.pdf": "", "private/b.md": "", "CNAME": "a.org"}
    )
    assert {"x/s.pdf", "CNAME", ".nojekyll"} <= snapshot(project.site).keys()
    assert project.pages() == {"a.html", "index.html"}


def test_links_that_loop_or_leave_the_project_are_named_and_not_followed(project, tmp_path):
    outside = write(tmp_path / "outside", {"s.md": "secret", "s.png": "secret"})
    project.write({"content/a.md": "![](s.png)", "shared/b.md": "# B"})
    content = project.root / "content"
    links = {"loop": content, "self": content / "self", "out": outside, "s.png": outside / "s.png"}
    for name, target in {**links, "inside": project.root / "shared"}.items():
        link_or_skip(content / name, target)
    problems = "\n".join(project.build())
    assert all(f"content/{name}: warning: skipped" in problems for name in links)
    assert "inside/b.html" in project.pages()
    assert not any(b"secret" in data for data in snapshot(project.site).values())


def test_same_paths_under_language_folders_are_translations(project):
    files = {"index.md": "# Home", "en/a.md": "# A", "en/b.md": "# B", "zh/a.md": "# 甲"}
    assert project.build(files, base_url="https://example.org/n") == []
    assert project.page("zh/a.html").values("html", "lang") == ["zh"]
    switches = {p: project.page(p).values("a", "href", ".languages") for p in project.pages()}
    assert switches["zh/a.html"] == ["../en/a.html"]
    assert switches["en/b.html"] == ["../zh/index.html"]
    assert switches["zh/index.html"] == ["../index.html"]
    assert menu(project, "index.html") == menu(project, "en/a.html") == ["A", "B"]
    assert project.page("en/a.html").values("link", "href", rel="alternate") == [
        "https://example.org/n/en/a.html",
        "https://example.org/n/zh/a.html",
    ]
    assert project.page("en/b.html").values("link", "hreflang") == ["en"]


def test_a_decomposed_file_name_is_found_and_published_composed(project):
    name = unicodedata.normalize("NFD", "é")
    assert project.build({f"{name}.md": "![](é.png)", f"{name}.png": PNG}) == []
    assert {"é.html", "é.png"} <= snapshot(project.site).keys()


def test_two_files_with_one_url_are_an_error(project):
    (problem,) = project.build({"a.md": "", "a.markdown": ""})
    assert "it would be published as a.html, as would a.markdown" in problem


def test_a_folder_with_no_notes_is_an_error(project):
    assert "there are no Markdown files here" in project.build({"a.txt": ""})[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_note_builds_the_same_page_however_it_was_saved(project, encoding):
    text = "---\ntitle: 随机梯度下降\n---\n\n## 推导\n\n设$x$为样本的特征，\n那么结论成立。\n"
    project.build({"a.md": text})
    clean = snapshot(project.site)
    problems = project.build({"a.md": text.replace("\n", "\r\n").encode(encoding)})
    assert snapshot(project.site) == clean
    assert [": notice:" in problem for problem in problems] == [True] * (encoding == "gbk")


@pytest.mark.parametrize("line", ["draft: ture", "title: [unclosed", 'title: "unclosed'])
def test_a_slip_in_front_matter_is_an_error_not_a_missing_or_odd_page(project, line):
    (problem,) = project.build({"a.md": f"---\n{line}\n---\n", "b.md": ""})
    assert problem.startswith("a.md:2: error: bad front matter")


def test_the_root_leads_to_languages_that_have_their_own_home_pages(project):
    project.build({"en/index.md": "# Home", "en/a.md": "# A", "zh/index.md": "# 首页"})
    homes = ["en/index.html", "zh/index.html"]
    assert project.page("index.html").values("a", "href", ".listing") == homes
    project.build({"index.md": "# Welcome"})
    assert project.page("index.html").values("a", "href", ".menu") == homes
