import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cutline.problems import ContentError
from cutline.text import Decoded, decode

NOTE = "# 推导\n\n设 $x$ 为样本，则 café 的概率是 0.5。\n"
# Two column names, then two classes.
TABLES = {
    "gb18030": "诊断,概率,恶性,良性 BMI,体重,是,否",
    "cp950": "診斷,機率,惡性,良性",
    "cp932": "診断,確率,悪性,良性",
    "cp949": "진단,확률,악성,양성 결과,점수,합격,불합격",
    "windows-1250": "płeć,wartość,mężczyzna,kobieta",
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


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\ufeff")))
def test_valid_unicode_always_reads_rightly(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert decode(text.encode(encoding), "a.md") == Decoded(text)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_a_bom_is_guessed_or_named_as_the_cause(encoding):
    assert_guessed(NOTE, encoding)
    data = "a,b\n".encode(encoding)
    assert "UTF-16 with no BOM" in problem(data).message
    assert decode(data, "a.csv", encoding=encoding) == Decoded("a,b\n")


def test_a_table_with_too_little_text_has_a_notice_until_its_encoding_is_stated():
    text = "label,score\n男,1\n女,2\n"
    assert decode(text.encode("gbk"), "a.csv").notices
    assert decode(text.encode("gbk"), "a.csv", encoding="gbk") == Decoded(text)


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
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(256)), bytes(64), gzip.compress(b"a")]
)
def test_binary_data_is_refused(data):
    assert "binary" in problem(data).message


def test_a_stray_nul_is_reported_at_its_line():
    assert problem(b"one\r\ntwo\0\nthree\n").line == 2


def test_a_stated_encoding_is_used_and_held_to():
    assert decode("Łódź".encode("cp1250"), "a.md", encoding="cp1250") == Decoded("Łódź")
    assert problem(b"\n\xe9", encoding="utf-8").line == 2


def test_a_damaged_byte_after_a_bom_is_an_error_at_its_line():
    assert problem(b"\xef\xbb\xbfone\ncaf\xe9\n").line == 2


def test_an_lfs_pointer_is_named():
    assert "git lfs pull" in problem(b"version https://git-lfs.github.com/spec/v1\n").hint
