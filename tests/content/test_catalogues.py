import re
import tomllib

import pytest

from cutline import words
from cutline.problems import ContentError
from support import REPOSITORY

CATALOGUES = {
    path.stem: tomllib.loads(path.read_text("utf-8"))
    for path in (REPOSITORY / "templates/words").glob("*.toml")
}


def test_every_catalogue_has_every_word_with_the_same_blanks():
    def blanks(catalogue):
        return {key: sorted(re.findall(r"\{.*?\}", text)) for key, text in catalogue.items()}

    assert CATALOGUES.keys() == {"en", "zh", "zh-TW", "ja", "de", "fr", "es"}
    for catalogue in CATALOGUES.values():
        assert blanks(catalogue) == blanks(CATALOGUES["en"])


@pytest.mark.parametrize(
    ("lang", "proof"),
    [
        *[(lang, "证明") for lang in ("zh", "zh-CN", "zh-Hans", "zh-Hans-HK")],
        *[(lang, "證明") for lang in ("zh-TW", "zh_tw", "zh-HK", "zh-Hant-CN")],
        ("ja", "証明"),
        ("de-AT", "Beweis"),
        ("he", "Proof"),
    ],
)
def test_a_language_takes_the_nearest_catalogue(lang, proof):
    assert words.for_language(lang)["proof"] == proof


def test_direction_follows_the_script():
    codes = ("he", "ar-EG", "fa", "az-Arab", "az", "sd-Deva", "en", "zh-Hant")
    assert [words.direction(code) for code in codes] == ["rtl"] * 4 + ["ltr"] * 4


def test_a_project_overrides_words_and_adds_a_language(project):
    files = {
        "a.md": "::: proof\nSo.\n:::",
        "b.md": "---\nlang: it\n---\n::: proof\nSo.\n:::",
        "templates/words/it.toml": 'proof = "Dimostrazione"\nsearch = "Cerca"',
    }
    assert project.build(files) == []
    assert project.page("b.html").values("summary", "text") == ["Dimostrazione"]
    assert project.page("b.html").values("input", "placeholder") == ["Cerca"]
    assert project.page("a.html").values("summary", "text") == ["Proof"]

    assert project.build({"templates/words/en.toml": 'proof = "Why <b>"\nmotto = "Ours"'}) == []
    assert project.page("a.html").values("summary", "text") == ["Why <b>"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('figure = "Fig. {number}"', "'figure' may have only {n} in braces"),
        ('figure = "Fig. {n"', "'figure' may have only {n} in braces"),
        ('figure = "Fig. {n.real}"', "'figure' may have only {n} in braces"),
        ("proof = 3", "'proof' must be text"),
        ("proof = Why", "not valid TOML"),
    ],
)
def test_a_bad_catalogue_is_an_error_with_its_line(project, line, message):
    with pytest.raises(ContentError) as caught:
        project.build({"a.md": "A", "templates/words/en.toml": f"# Ours\n{line}"})
    assert str(caught.value).startswith(f"templates/words/en.toml:2: error: {message}")


def test_a_misspelt_word_or_file_is_a_warning(project):
    files = {"templates/words/en.toml": 'prof = "Why"', "templates/words/italian.toml": ""}
    misspelt, misnamed = project.build({"a.md": "A", **files})
    assert "did you mean 'proof'?" in misspelt
    assert "italian.toml: warning: this catalogue is not read" in misnamed
