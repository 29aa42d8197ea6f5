import pytest

from cutline.tables import labelled_features

FLOWERS = ",length,width,kind\n0,1.5,4,b\n1,2.5,7,A\n2,3.5,4,a\n3,4.5,9,c\n"


def test_the_classes_and_all_measurements_are_inferred(table):
    found = labelled_features(table(FLOWERS))
    assert (found.label, found.classes, found.codes.tolist()) == (
        "kind",
        ("A", "b", "c"),
        [1, 0, 0, 2],
    )
    assert found.names == ("length", "width")
    assert found.values.tolist() == [[1.5, 4], [2.5, 7], [3.5, 4], [4.5, 9]]


def test_an_unset_axis_takes_the_one_column_that_is_left(table):
    found = labelled_features(table(FLOWERS), features={"x": "WIDTH", "y": None})
    assert found.names == ("width", "length")


def test_unset_axes_are_asked_for_when_more_columns_are_left(table, refused):
    read = table("a,b,c,k\n.1,.2,.3,u\n.4,.5,.6,v\n.7,.8,.9,u\n")
    problem = refused(labelled_features, read, features={"x": None, "y": None})
    assert problem.hint == "choose `x` and `y` from: 'a', 'b', 'c'"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"features": {"x": "width", "y": "width"}}, "both `x` and `y`"),
        ({"features": "kind", "label": "width"}, "not a number"),
        ({"label": "length", "max_classes": 3}, "4 classes"),
    ],
)
def test_an_impossible_choice_names_its_cause(table, refused, options, cause):
    assert cause in refused(labelled_features, table(FLOWERS), **options).message


def test_a_class_whose_rows_are_all_dropped_is_gone(table):
    found = labelled_features(table("x,k\n.1,10\n,5\n.3,2\n.4,2\n"), label="k", missing="drop")
    assert (found.classes, found.codes.tolist(), found.dropped) == (("2", "10"), [1, 0, 0], 1)


def test_a_stray_word_does_not_remove_a_feature_silently(table, refused):
    read = table("a,b,k\n.1,.2,u\n.3,oops,v\n.5,.6,u\n.7,.8,v\n")
    assert refused(labelled_features, read).line == 3
