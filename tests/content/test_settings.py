import pytest

from cutline.content.settings import read_settings
from cutline.problems import ContentError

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
    ],
)
def test_a_wrong_setting_is_named_with_its_line_and_fix(text, expected):
    with pytest.raises(ContentError) as caught:
        read_settings(text.encode(), "site.toml")
    assert expected in str(caught.value)
