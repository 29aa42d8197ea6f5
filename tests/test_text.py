import subprocess
import sys

import pytest

from cutline.problems import ContentError
from cutline.text import Decoded, decode

NOTE = "# 推导\n\n设 $x$ 为样本，则 café 的概率是 0.5。\n"
WORDS = {
    "gb18030": "标签,得分 阳性 是 男 模型 鸢尾 A组 x轴 设$x$为 標籤,得分 𠮷田同学",
    "windows-1252": "café Größe São ação ÉTÉ 25°C µm “x” it’s 5€ säännöt",
    "cp950": "標籤,得分 陽性,陰性 這是中文的筆記",
    "cp932": "ラベル,スコア 陽性,陰性 これはノートです",
    "cp949": "이것은,한국어로,작성된,노트입니다,확률과,통계",
    "windows-1251": "метка,оценка",
}
# Two column names, then two classes.
TABLES = {
    "gb18030": "诊断,概率,恶性,良性 BMI,体重,是,否 label,score,男,女 label,score,阳性,阴性",
    "cp950": "診斷,機率,惡性,良性",
    "cp932": "診断,確率,悪性,良性 label,score,はい,いいえ",
    "cp949": "진단,확률,악성,양성 결과,점수,합격,불합격",
    "windows-1250": "płeć,wartość,mężczyzna,kobieta třída,skóre,zhoubný,nezhoubný",
    "windows-1251": "диагноз,оценка,да,нет",
    "windows-1252": "Größe,Maß,groß,klein résultat,probabilité,décédé,guéri label,score,não,sim",
    "windows-1253": "διάγνωση,πιθανότητα,κακοήθης,καλοήθης κλάση,τιμή,ναι,όχι",
    "windows-1254": "sınıf,olasılık,başarılı,başarısız teşhis,değer,kötü,iyi",
}
SENTENCES = {
    "windows-1253": "Η πιθανότητα ενός ενδεχομένου είναι ένας αριθμός από το μηδέν έως το ένα.",
    "windows-1255": "ההסתברות של מאורע היא מספר בין אפס לאחד.",
    "windows-1256": "احتمال الحدث هو عدد بين الصفر والواحد.",
    "cp874": "ความน่าจะเป็นของเหตุการณ์คือจำนวนระหว่างศูนย์ถึงหนึ่ง",
    "koi8-r": "Вероятность события есть число от нуля до единицы.",
    "euc_jp": "事象の確率は、ゼロから一までの数です。",
}


def each(texts):
    return [(encoding, text) for encoding, line in texts.items() for text in line.split()]


def assert_guessed(text, encoding):
    decoded = decode(text.encode(encoding), "a.md")
    assert decoded.text == text
    (notice,) = decoded.notices
    assert notice.severity == "notice"
    assert decoded.guessed in notice.message
    assert "save the file as UTF-8" in notice.hint


def problem(data, **options):
    with pytest.raises(ContentError) as caught:
        decode(data, "a.md", **options)
    return caught.value.problems[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_bom_settles_the_encoding_and_line_ends_are_unified(encoding, newline):
    data = ("\ufeff" + NOTE.replace("\n", newline)).encode(encoding)
    assert decode(data, "a.md") == decode(data, "a.md", encoding="gbk") == Decoded(NOTE)


@pytest.mark.parametrize(
    "text", ["", "plain", NOTE, "BMI,y\n", "ID3 算法", "\x1b[31mred", "<meta charset=gbk>"]
)
def test_utf8_is_no_guess(text):
    assert decode(text.encode(), "a.md") == Decoded(text)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [NOTE, "a,b\n", "随机梯度下降是一种常用的优化方法\n一上一下\n"])
def test_utf16_is_recognised_without_a_bom(text, encoding):
    assert_guessed(text, encoding)


@pytest.mark.parametrize(("encoding", "word"), each(WORDS))
def test_one_word_is_often_enough_to_tell_a_legacy_encoding(encoding, word):
    assert_guessed(f"a,{word}\n", encoding)


def test_a_label_that_comes_late_in_a_long_table_is_enough():
    rows = "".join(f"x,{number}\n" for number in range(40_000))
    assert_guessed(rows + "阳性,1\n" * 50, "gb18030")


@pytest.mark.parametrize("ending", ["is ±2", "is Lévy’s", "takes 3 × 3 steps"])
def test_an_english_note_with_one_odd_character_is_western(ending):
    prose = "# Errors\n\nWe have seen that the error of the estimate shrinks with the sample.\n\n"
    assert_guessed(f"{prose}Here it {ending}.\n", "windows-1252")


@pytest.mark.parametrize(("encoding", "words"), each(TABLES))
@pytest.mark.parametrize("rows", [4, 200])
def test_a_small_table_tells_its_encoding(encoding, words, rows):
    first, second, *classes = words.split(",")
    body = "".join(f"{classes[row % 2]},0.{row * 37 % 100}\n" for row in range(rows))
    assert_guessed(f"{first},{second}\n{body}", encoding)


@pytest.mark.parametrize(("encoding", "sentence"), SENTENCES.items())
def test_a_sentence_tells_its_encoding(encoding, sentence):
    assert_guessed(sentence, encoding)


def test_the_notice_of_a_guess_leads_to_a_damaged_byte():
    (notice,) = decode(NOTE.encode() + b"caf\xe9 au lait\n", "a.md").notices
    assert notice.place == "a.md:4"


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


def test_reading_utf8_imports_no_detector():
    code = (
        "import sys, cutline.text as t; t.decode(b'caf\\xc3\\xa9', 'a');"
        "sys.exit('chardet' in sys.modules or 'numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
