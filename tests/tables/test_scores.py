import pytest
from pytest import approx

from cutline.stats import cutoff_sweep
from cutline.tables import binary_scores


def rows(*labels):
    return "y,s\n" + "".join(f"{label},0.{n + 1}\n" for n, label in enumerate(labels))


@pytest.mark.parametrize(
    ("negative", "positive"),
    [("0", "1"), ("-1", "+1"), ("0.0", "1.0"), ("False", "TRUE"), ("NO", "Yes"), ("否", "是")],
)
def test_the_positive_class_of_a_conventional_pair_is_inferred(table, negative, positive):
    found = binary_scores(table(rows(positive, negative, negative.lower(), positive.lower())))
    assert found.labels.tolist() == [True, False, False, True]


@pytest.mark.parametrize(("a", "b"), [("阳性", "阴性"), ("M", "B"), ("1", "2")])
def test_any_other_pair_is_listed_with_a_request_for_positive(table, refused, a, b):
    read = table(rows(a, b, b))
    problem = refused(binary_scores, read)
    assert f"'{a}' (1)" in problem.message
    assert f"'{b}' (2)" in problem.message
    assert "`positive`" in problem.hint
    assert binary_scores(read, positive=a.lower()).labels.tolist() == [True, False, False]


def test_one_class_or_three_is_an_error_with_the_counts(table, refused):
    assert "one class: '1' (3)" in refused(binary_scores, table(rows(1, 1, 1))).message
    problem = refused(binary_scores, table(rows("a", "b", "a", "c", "b")))
    assert "'a' (2), 'b' (2), 'c' (1)" in problem.message
    assert problem.line == 5


def test_with_positive_the_other_classes_are_negative_and_named(table):
    found = binary_scores(table(rows("a", "b", "a", "c")), positive="a")
    assert found.labels.tolist() == [True, False, True, False]
    assert "'b', 'c'" in found.notices[0].message


@pytest.mark.parametrize("row", ["1,", "1,NaN", "1,inf", "1,-1e999", "1,#DIV/0!", "NA,0.5", "1"])
def test_an_incomplete_row_is_named_or_dropped_and_counted(table, refused, row):
    read = table(f"y,s\n{row}\n1,0.9\n0,0.1\n{row}\n0,0.3\n")
    problem = refused(binary_scores, read)
    assert problem.line == 2
    assert "`missing`" in problem.hint
    found = binary_scores(read, missing="drop")
    assert (found.dropped, found.rows.tolist()) == (2, [3, 4, 6])
    assert "dropped 2 rows" in found.notices[0].message


@pytest.mark.parametrize("labels", [("1", "0"), ("yes", "no")])
def test_a_word_for_a_score_is_never_dropped_even_in_the_first_row(table, refused, labels):
    read = table("y,s\n{0},high\n{0},0.9\n{1},0.1\n{1},0.2\n".format(*labels))
    assert refused(binary_scores, read, missing="drop").line == 2


def test_equal_scores_give_chance(table):
    found = binary_scores(table("y,s\n1,0.5\n" + "0,0.5\n" * 9))
    sweep = cutoff_sweep(found.labels, found.scores["s"])
    assert (sweep.auc, sweep.average_precision) == approx((0.5, 0.1))


def test_tiny_scores_stay_distinct(table):
    found = binary_scores(table("y,s\n0,1e-9\n1,2e-9\n1,3e-9\n"))
    assert cutoff_sweep(found.labels, found.scores["s"]).thresholds[1:].tolist() == [
        3e-9,
        2e-9,
        1e-9,
    ]


@pytest.mark.parametrize(
    ("positive", "labels"),
    [
        (True, "Yes no"),
        (True, "1 0"),
        (False, "FALSE true"),
        (1, "1 2"),
        (1.0, "1 2"),
        (1, "01 02"),
    ],
)
def test_positive_may_come_from_yaml_as_a_boolean_or_a_number(table, positive, labels):
    found = binary_scores(table(rows(*labels.split() * 2)), positive=positive)
    assert found.labels.tolist() == [True, False, True, False]


def test_an_unknown_positive_lists_the_classes(table, refused):
    assert "'B', 'M'" in refused(binary_scores, table(rows("M", "B", "B")), positive="X").hint


@pytest.mark.parametrize(
    ("score", "names"),
    [
        ("a, B", ["a", "b"]),
        (["b", 2023], ["b", "2023"]),
        (2023, ["2023"]),
        ("p, raw", ["p, raw"]),
        ("b,p, raw,a", ["b", "p, raw", "a"]),
    ],
)
def test_several_scores_may_be_a_list_or_joined_by_commas(table, score, names):
    read = table('y,a,b,2023,"p, raw"\n1,.1,.2,.3,.4\n0,.5,.6,.7,.8\n1,.9,.1,.2,.3\n')
    assert list(binary_scores(read, score=score).scores) == names


def test_identifiers_and_names_are_not_taken_for_scores_or_labels(table):
    found = binary_scores(table("patient_id,name,sick,p\n17,Al,1,.9\n42,Bo,0,.2\n99,Cy,1,.4\n"))
    assert (found.label, list(found.scores)) == ("sick", ["p"])


@pytest.mark.parametrize(
    ("content", "option"),
    [
        ("y,a,b\n1,.1,.2\n0,.3,.4\n1,.5,.6\n0,.7,.8\n", "set `score` to one of: 'a', 'b'"),
        ("y,guess,s\n1,1,.2\n0,1,.4\n1,0,.6\n0,0,.7\n", "set `label` to one of: 'y', 'guess'"),
        ("y,smokes,s\n" + "yes,no,.2\nno,yes,.4\n" * 5 + "yse,no,.1\n", "'y', 'smokes'"),
    ],
)
def test_a_table_with_two_readings_asks_which(table, refused, content, option):
    assert option in refused(binary_scores, table(content)).hint
