"""What a build tells its author of all that it withholds."""

from ipynb import code, notebook, text
from support import cutline, write

DRAFT = "---\ndraft: true\n---\n# Exam\n"


def test_a_build_counts_what_it_withheld_and_check_lists_it(tmp_path):
    tests = "f()\n### BEGIN HIDDEN TESTS\ng()\n### END HIDDEN TESTS"
    files = {
        "a.md": "[b](b.ipynb) <!-- c -->\n\n::: answer\n1\n:::\n\n::: notes\n2\n:::\n\n[3]{.sol}",
        "b.ipynb": notebook(text("Q"), code(tests)),
        "exam.md": DRAFT,
        "_drafts/d.md": "D",
    }
    write(tmp_path, files)
    counts = "withheld: 2 drafts, 2 answers, 1 speaker's note, 1 hidden test, 1 comment"
    assert cutline("build", tmp_path, "--answers", "omit").stdout.splitlines()[-1] == counts
    assert cutline("check", tmp_path, "--answers", "omit", "--withheld").stdout.splitlines() == [
        "_drafts/d.md: draft (a _drafts folder)",
        "a.md:1: comment",
        "a.md:3: answer",
        "a.md:7: speaker's note",
        "a.md:11: answer",
        "b.ipynb:cell 2:2: hidden test",
        "exam.md: draft (its front matter)",
        "1 note, 0 figures: checked",
        counts,
    ]


def test_a_link_to_a_draft_is_text_and_fails_no_strict_build(project):
    links = "[One](exam.md), [two](exam.html#exam), [](exam.md) and [*four*](_drafts/a.md)."
    problems = project.build({"a.md": links, "exam.md": DRAFT, "_drafts/a.md": "A"}, strict=True)
    assert problems and all("notice: the link to" in problem for problem in problems)
    assert "<p>One, two, exam.md and <em>four</em>.</p>" in project.text("a.html")


def test_a_page_that_is_gone_while_its_source_remains_has_a_notice(project):
    names = ("a.md", "b.md", "c.qmd", "d.md", "e.md")
    project.build({"site.toml": "pages = '*.qmd'"} | dict.fromkeys(names, "Text"))
    (project.root / "d.md").unlink()
    problems = project.build({"a.md": DRAFT, "site.toml": "exclude = ['b.md']"})
    assert [problem for problem in problems if "is gone" in problem] == [
        "a.md: notice: its page a.html is gone from the site, as it is a draft (its front matter)",
        "b.md: notice: its page b.html is gone from the site, as `exclude` matches it",
        "c.qmd: notice: its page c.html is gone from the site, as `pages` does not ask for it",
    ]
    assert not any("is gone" in problem for problem in project.build())


def test_a_comment_of_obsidians_outside_a_vault_is_never_written(project):
    (error,) = project.build({"a.md": "A\n\n%%\nprivate\n\nmore"}, keep_going=True)
    assert error.startswith("a.md:3: error: %% may start a private comment")
    assert not project.site.exists()
    assert project.build({"a.md": "5 \\%% 2, `7 %% 3` and 9 \\%% 4"}) == []
