import pickle
import subprocess
import sys

import pytest

from cutline.content.page_text import contents
from cutline.notes.model import Section
from cutline.notes.reader import read_note
from parsed import filled, only_problem, read

NOTE = (
    "---\ntitle: 梯度下降\n---\n\n## 推导\n\n随机梯度下降每次只用一个样本来更新参数 $\\theta$。\n"
)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_saved_file_reads_like_the_clean_one(encoding, newline):
    note = read_note(NOTE.replace("\n", newline).encode(encoding), "a.md")
    assert (note.title, note.lang, note.body) == ("梯度下降", "zh", read(NOTE).body)
    assert [problem.severity for problem in note.problems] == ["notice"] * (encoding == "gbk")


def test_bytes_that_are_not_text_are_an_error():
    note = read_note(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xfe\0", "a.md")
    assert [problem.severity for problem in note.problems] == ["error"]
    assert note.title == "a"


@pytest.mark.parametrize(
    ("text", "title", "title_id", "headings"),
    [
        ("# One\n\n## Two", "One", "one", ["Two"]),
        ("One\n===\ntext", "One", "one", []),
        ("---\ntitle: One\n---\n# One\n## Two", "One", "one", ["Two"]),
        ("---\ntitle: One\n---\n## Two", "One", "", ["Two"]),
        ("> # Quoted", "note", "", ["Quoted"]),
        ("", "note", "", []),
    ],
)
def test_the_title_is_shown_once(text, title, title_id, headings):
    note = read(text)
    assert (note.title, note.title_id) == (title, title_id)
    assert [heading.content.text for heading in note.headings] == headings
    assert "One" not in filled(note)


def test_heading_ids_are_readable_and_only_duplicates_get_a_suffix():
    note = read("# T\n## 推导\n## 推导\n## What's *new*?\n## Own\n## x {#own}\n## ?")
    ids = ["推导", "推导-1", "whats-new", "own-1", "own", "section"]
    assert [heading.id for heading in note.headings] == ids
    assert note.ids == {"t", *ids}
    assert '<h2 id="p-own">x<a class="anchor" href="#p-own" title=' in filled(note, "p-")
    assert only_problem("# T\n## a {#x}\n## b {#x}").line == 3


def test_math_in_a_heading_is_rendered_for_contents_and_plain_for_search():
    note = read("# 关于 $\\beta_1$\n## [See](a.md) $\\frac12\\mathbf x$[^1]\n\n[^1]: b")
    assert (note.title, note.title_id) == ("关于 β_1", "关于-β1")
    assert "<math>" in note.title_html
    assert note.sections[1][:2] == ("see-12x", "See (1/2)x")
    ((entry, _),) = contents(note.page)
    assert entry.html.startswith("See <math>")
    assert entry.html.endswith("</math>")


def test_sections_hold_the_text_for_search():
    note = read("# T\nA &amp; <b>b</b><!-- no -->\n## 二\n随机梯度\n下降\n\n|c|d|\n|-|-|")
    assert note.sections == (Section("", "", "A & b"), Section("二", "二", "随机梯度下降 c d"))
    assert note.description == "A & b"


def test_a_long_description_ends_on_a_word():
    assert read("seven " * 100).description == "seven " * 25 + "seven…"


@pytest.mark.parametrize(
    ("text", "given", "expected"),
    [
        ("---\nlang: zh-TW\n---\ntext", "en", "zh-TW"),
        ("中文", "en", "en"),
        ("用 gradient descent 求 $\\mathrm{some long formula}$ 的最小值", None, "zh"),
        ("確率変数の期待値を求める。", None, "ja"),
        ("The Chinese word for recall is 召回 in most books", None, "en"),
    ],
)
def test_the_language_is_the_notes_then_the_sites_then_a_guess(text, given, expected):
    assert read(text, lang=given).lang == expected


def test_a_note_survives_pickling():
    note = read("---\nx: [a, 1]\n---\n# $a$\n```figure f\nk: [v]\n```")
    assert repr(pickle.loads(pickle.dumps(note.note))) == repr(note.note)


def test_libraries_are_imported_only_when_a_note_needs_them():
    code = """
import sys, cutline.notes.model
assert not {"markdown_it", "math_core"} & set(sys.modules)
from cutline.notes.reader import read_note
read_note(b"# a $x$", "a.md")
assert not {"yaml", "pygments", "numpy", "cutline.notes.dialects.cells"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
