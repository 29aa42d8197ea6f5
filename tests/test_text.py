import subprocess
import sys

import pytest

from cutline.problems import ContentError
from cutline.text import Decoded, decode

NOTE = "# 推导\n\n设 $x$ 为样本，则 café 的概率是 0.5。\n"
WORDS = {
    "gb18030": "标签,得分 阳性 是 男 模型 熵 鸢尾 A组 x轴 设$x$为 （1） 標籤,得分 𠮷田同学",
    "windows-1252": "café Größe naïve São ação AÇÃO ÉTÉ niño 25°C µm “x” it’s 5€ säännöt créé m²",
    "cp950": "標籤,得分 陽性,陰性 這是中文的筆記",
    "cp932": "ラベル,スコア 陽性,陰性 これはノートです",
    "cp949": "이것은,한국어로,작성된,노트입니다,확률과,통계",
    "windows-1251": "метка,оценка",
}


def problem(data, **options):
    with pytest.raises(ContentError) as caught:
        decode(data, "a.md", **options)
    return caught.value.problems[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_bom_settles_the_encoding_and_line_ends_are_unified(encoding, newline):
    data = ("\ufeff" + NOTE.replace("\n", newline)).encode(encoding)
    assert decode(data, "a.md") == decode(data, "a.md", encoding="gbk") == Decoded(NOTE)


@pytest.mark.parametrize("text", ["", "plain", NOTE])
def test_utf8_is_no_guess(text):
    assert decode(text.encode(), "a.md") == Decoded(text)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [NOTE, "a,b\n", "随机梯度下降是一种常用的优化方法\n一上一下\n"])
def test_utf16_is_recognised_without_a_bom(text, encoding):
    assert decode(text.encode(encoding), "a.md") == Decoded(text, encoding)


@pytest.mark.parametrize(
    ("encoding", "word"), [(name, word) for name, words in WORDS.items() for word in words.split()]
)
def test_one_word_is_enough_to_tell_a_legacy_encoding(encoding, word):
    for text in (f"a,{word}\n", "x,1\n" * 20_000 + f"{word},2\n" * 50):
        assert decode(text.encode(encoding), "a.md") == Decoded(text, encoding)


def test_a_paragraph_of_greek_is_not_taken_for_cyrillic():
    text = "Η πιθανότητα ενός ενδεχομένου είναι ένας αριθμός από το μηδέν έως το ένα.\n" * 3
    assert decode(text.encode("cp1253"), "a.md").text == text


@pytest.mark.parametrize(
    ("before", "encoding"), [(NOTE, "utf-8"), ("a\n\nrésumé\n", "utf-8"), (NOTE, "gbk")]
)
def test_one_damaged_byte_is_reported_at_its_line(before, encoding):
    found = problem(before.encode(encoding) + b"caf\xe9 \n" + before.encode(encoding))
    assert (found.file, found.line) == ("a.md", 4)
    assert "0xE9" in found.message


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(256)), bytes(64), b"\x1f\x8b\x08\xe9"]
)
def test_binary_data_is_refused(data):
    assert "binary" in problem(data).message


def test_a_stray_nul_is_reported_at_its_line():
    assert problem(b"one\r\ntwo\0\nthree\n").line == 2


def test_a_stated_encoding_is_used_and_held_to():
    assert decode("Łódź".encode("cp1250"), "a.md", encoding="cp1250") == Decoded("Łódź")
    assert problem(b"\n\xe9", encoding="utf-8").line == 2


def test_reading_gbk_imports_no_detector():
    code = (
        "import sys, cutline.text as t; t.decode(b'\\xb1\\xea\\xc7\\xa9', 'a');"
        "sys.exit('charset_normalizer' in sys.modules or 'numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
