"""`cutline.stats`, `cutline.tables` and `cutline.palette`."""

import numpy as np
import pytest

from cutline import palette, stats
from cutline.problems import ContentError
from cutline.tables import binary_scores, labelled_features, read_table, select
from release import stats_calls
from release.harness import HERE, recorded, write_files, write_workbook

DATA = HERE / "project/content/data"


def test_stats_gives_the_same_results():
    results = stats_calls.results()
    held = recorded("stats")
    assert results.keys() == held.keys()
    for name, value in held.items():
        found, expected = np.asarray(results[name]), np.asarray(value)
        assert found.shape == expected.shape, name
        if expected.dtype.kind == "f":
            np.testing.assert_allclose(found, expected, rtol=1e-7, atol=1e-10, err_msg=name)
        else:
            assert found.tolist() == value, name


def test_stats_keeps_its_types_and_refusals():
    labels, points = stats_calls.LABELS, stats_calls.POINTS
    assert isinstance(stats.cutoff_sweep([True, False], [2, 1]), stats.Sweep)
    assert isinstance(stats.threshold_sweep([1, 2], [0, 1]), stats.Splits)
    assert isinstance(stats.gradient_descent(points, labels, rate=1, steps=1), stats.Descent)
    assert isinstance(stats.fit_logistic(points, labels, l2=1), stats.LogisticModel)
    assert isinstance(stats.fit_lda(points, labels), stats.LdaModel)
    with pytest.raises(ValueError):
        stats.entropy([-1, 2])
    with pytest.raises(ValueError):
        stats.fit_logistic([[0], [1], [2], [3]], [0, 0, 1, 1])


def test_the_palette_keeps_its_names():
    names = "POSITIVE NEGATIVE CURRENT CURVE ACCENT GOLD SKY INK MUTED FAINT GRID PAPER"
    colours = [getattr(palette, name) for name in names.split()]
    assert all(isinstance(colour, str) for colour in [*colours, *palette.SERIES])


def test_read_table():
    table = read_table(DATA / "plants.txt")
    assert list(table.names) == ["kind", "height", "width"]
    assert list(table.rows) == list(range(3, 14))
    assert table.column(" HEIGHT ").name == table.column("column 2").name == "height"
    assert table.guessed_encoding is None
    assert list(table.notices) == []


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("y,p\n1,0.85\n0,1234.5\n", {}),
        ("y\tp\nyes\t8.5e-1\nno\t1,234.5\n", {}),
        ("sep=;\ny;p\ntrue;0,85\nfalse;1.234,5\n", {}),
        (",y,p\n0,1,０.８５\n1,-1,1234.5\n", {}),
        ("y,p\n1,85%\n0,123450%\n", {}),
        ("y,p\n1,0.85\n0,1234.5\nTotal,1235.35\n", {}),
        ("y|p\n1|0,850\n0|1234,500\n", {"delimiter": "pipe", "decimal": "comma"}),
        ("1 0.85\n0 1234.5\n", {"delimiter": "space", "header": "none"}),
        ("An export\ny,p\n1,0.85\n0,1234.5\n", {"header": 2}),
        ("类别,分数\n1,0.85\n0,1234.5\n".encode("gbk"), {"encoding": "gbk"}),
        ("类别,分数\n1,0.85\n0,1234.5\n".encode("utf-16"), {}),
        ("y,p\r\n1,0.85\r\n0,1234.5\r\n".encode("utf-8-sig"), {}),
    ],
)
def test_a_table_may_be_written_in_many_ways(tmp_path, content, options):
    write_files(tmp_path, {"table.csv": content})
    table = read_table(tmp_path / "table.csv", **options)
    data = binary_scores(table, score=table.names[-1])
    (scores,) = data.scores.values()
    assert data.labels.tolist() == [True, False]
    assert scores.tolist() == pytest.approx([0.85, 1234.5])


def test_a_legacy_encoding_is_guessed_with_a_notice(tmp_path):
    text = "诊断结果,模型给出的概率\n恶性肿瘤,0.9\n良性肿瘤,0.2\n恶性肿瘤,0.7\n良性肿瘤,0.4\n"
    write_files(tmp_path, {"table.csv": text.encode("gbk")})
    table = read_table(tmp_path / "table.csv")
    assert list(table.names) == ["诊断结果", "模型给出的概率"]
    assert table.guessed_encoding
    assert table.notices


@pytest.mark.parametrize("sheet", ["Second", 2])
def test_a_sheet_is_chosen_by_name_or_place(tmp_path, sheet):
    sheets = {"First": [["a", "b"], [1, 2]], "Second": [["y", "p"], [1, 0.5]]}
    write_workbook(tmp_path / "book.xlsx", sheets)
    assert list(read_table(tmp_path / "book.xlsx", sheet=sheet).names) == ["y", "p"]


def test_binary_scores():
    table = read_table(DATA / "scores.csv")
    options = {"label": "outcome", "score": ["first", "second"], "positive": "Poor"}
    data = binary_scores(table, **options, missing="drop")
    assert (data.label, data.positive, list(data.negatives)) == ("outcome", "Poor", ["Good"])
    assert data.labels.tolist() == [True, True, False, True, False, True, False, False]
    assert data.scores["second"].tolist() == [0.6, 0.9, 0.2, 0.4, 0.5, 0.8, 0.1, 0.7]
    assert (list(data.rows), data.dropped) == (list(range(2, 10)), 1)
    assert data.notices
    with pytest.raises(ContentError):
        binary_scores(table, **options, missing="error")


def test_labelled_features():
    table = read_table(DATA / "plants.txt")
    data = labelled_features(table, missing="drop")
    assert (data.label, list(data.names)) == ("kind", ["height", "width"])
    assert list(data.classes) == ["fern", "moss", "reed"]
    assert data.codes.tolist() == [0, 0, 0, 1, 1, 1, 1, 2, 2, 2]
    assert data.values[:2].tolist() == [[1.0, 2.1], [1.4, 2.9]]
    assert (list(data.rows), data.dropped) == (list(range(3, 13)), 1)
    assert data.notices

    for features in ["width,height", {"x": "width", "y": "height"}]:
        chosen = labelled_features(table, label="kind", features=features, missing="drop")
        assert list(chosen.names) == ["width", "height"]
    with pytest.raises(ContentError):
        labelled_features(table, label="kind", missing="drop", max_classes=2)


def test_select():
    table = read_table(DATA / "scores.csv")
    data = select(table, {table.column("first"): "x"}, table.column("outcome"), missing="drop")
    assert data.numbers["first"].tolist() == [0.9, 0.8, 0.7, 0.7, 0.5, 0.4, 0.3, 0.2]
    assert [data.labels.classes[code] for code in data.labels.codes[:3]] == ["Poor", "Poor", "Good"]
    assert (list(data.rows), data.dropped) == (list(range(2, 10)), 1)
    assert data.notices
