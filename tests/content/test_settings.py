import pytest

from cutline.content.project import Overrides, open_project
from cutline.content.settings import BlockSetting, read_settings
from cutline.notes.reader import read_note
from cutline.problems import ContentError
from support import write

TEXT = "title = \"概率论与数理统计讲义\"\nhandouts = true\n\n[macros]\nR = '\\mathbb{R}'\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_settings_read_the_same_however_they_were_saved(encoding):
    settings, notices = read_settings(TEXT.replace("\n", "\r\n").encode(encoding), "site.toml")
    assert settings == read_settings(TEXT.encode(), "site.toml")[0]
    assert settings.title == "概率论与数理统计讲义"
    assert [notice.severity for notice in notices] == ["notice"] * (encoding == "gbk")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('title = "a"\nbase-url = ""', "site.toml:2: error: unknown setting 'base-url'"),
        ("baseURL = ''", "did you mean 'base_url'?"),
        ("\n[macro]\nR = 'x'", "site.toml:2: error: unknown setting 'macro'"),
        ("title\xa0= 'a'", "type its no-break space again"),
        ("title = “讲义”", "type its left double quotation mark again"),
        ("handouts = 'yes'", "write handouts = true"),
        ("base_url = 'example.org'", "https://example.org/notes/"),
        ("languages = 'en'", 'write languages = ["en", "zh"]'),
        ("figure_timeout = 0", "figure_timeout cannot be 0"),
        ("\n\ntitle = My notes", "site.toml:3: error: not valid TOML"),
        ('[macros]\nb = "\\beta"', "site.toml:2: error: macro 'b' has a backslash"),
        ("[macros]\nR = 'x'\nhandouts = true", "site.toml:3: error: 'handouts' is under [macros]"),
        ("[macros]\nR = 'x'\nbase_url = 'https://a.org'", "move it above"),
        ("[macros]\nR = 'x'\nanswers = 'omit'", "site.toml:3: error: 'answers' is under [macros]"),
        ("[blocks]\nanswers = 'omit'", "site.toml:2: error: 'answers' is under [blocks]"),
        ("answers = 'hide'", 'write answers = "keep" or "last" or "omit"'),
        ("numbering = ['chapter']", "numbering cannot be"),
        ("bibliography = [1]", 'write bibliography = "refs.bib"'),
        ("\n[blocks.hint]\nanwser = true", "site.toml:2: error: unknown block key 'anwser'"),
        ("[blocks]\n\nhint = true", "site.toml:3: error: name cannot be True"),
        ("[blocks]\n'key idea' = 'Idea'", "'key idea' cannot be a kind of block"),
    ],
)
def test_a_wrong_setting_is_named_with_its_line_and_fix(text, expected):
    with pytest.raises(ContentError) as caught:
        read_settings(text.encode(), "site.toml")
    assert expected in str(caught.value)


def test_a_block_is_named_in_any_of_its_forms():
    text = """[blocks]
    axiom = "Axiom"
    claim = { en = "Claim", zh = "断言", counter = "theorem" }
    hint = { name = { de = "Hinweis" }, numbered = false, answer = true }"""
    assert read_settings(text.encode(), "site.toml")[0].blocks == {
        "axiom": BlockSetting("Axiom"),
        "claim": BlockSetting({"en": "Claim", "zh": "断言"}, counter="theorem"),
        "hint": BlockSetting({"de": "Hinweis"}, numbered=False, answer=True),
    }


def test_a_macro_may_have_the_name_of_a_setting():
    settings, _ = read_settings(b"[macros]\npages = '\\mathrm{pp}'", "site.toml")
    assert settings.macros == {"pages": r"\mathrm{pp}"}


def test_the_flag_wins_over_front_matter_and_that_over_the_settings(tmp_path):
    project = open_project(write(tmp_path, {"site.toml": "answers = 'last'"}))
    plain, kept = (read_note(text, "a.md") for text in (b"", b"---\nanswers: keep\n---\n"))
    assert [project.edition().answers_in(note) for note in (plain, kept)] == ["last", "keep"]
    assert open_project(tmp_path, Overrides(answers="omit")).edition().answers_in(kept) == "omit"
