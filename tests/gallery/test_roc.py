import json
import math

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from cutline import gallery
from cutline.figures.compiled import FigureError, FigureJob
from cutline.figures.runner import run
from support import Packed, cutline, said


@pytest.fixture
def roc(tmp_path):
    def make(table=None, **options):
        if table:
            (tmp_path / "d.csv").write_text(table, "utf-8")
            options["data"] = "d.csv"
        return run(FigureJob(gallery.files()["roc"], options, tmp_path, tmp_path, "en"))

    return make


def test_201_cutoffs_by_7_separations_pack_into_60_kb(roc):
    figure = roc(samples="200")
    assert [control.counts for control in figure.controls] == [(7,), (201,) * 7]
    assert len(figure.states) <= 60_000


def test_a_million_rows_give_exact_numbers_in_100_kb(roc):
    rng = np.random.default_rng(1)
    labels = rng.random(10**6) < 0.02
    scores = rng.normal(size=10**6) + 2 * labels
    rows = map("{:d},{!r}".format, labels.tolist(), scores.tolist())
    figure = roc("y,s\n" + "\n".join(rows))
    assert len(figure.states) <= 100_000
    assert figure.readouts["auc"].value == pytest.approx(roc_auc_score(labels, scores), abs=1e-12)

    packed = Packed(figure.states)
    at = {name: packed.readout(name)[0] for name in ("threshold", "rank", "tp", "tpr", "precision")}
    assert (at["rank"][0], at["rank"][-1]) == (0, 10**6)
    assert len(at["rank"]) <= 1001
    assert np.diff(at["tpr"]).max() < 0.01
    for k in range(1, len(at["rank"]), 37):
        called = scores >= at["threshold"][k]
        assert (at["rank"][k], at["tp"][k]) == (called.sum(), labels[called].sum())
        assert at["precision"][k] == labels[called].mean()


def test_equal_scores_give_chance(roc):
    figure = roc("y,s\n1,0.5\n" + "0,0.5\n" * 9)
    assert [figure.readouts[name].value for name in ("auc", "average_precision")] == [0.5, 0.1]
    assert figure.controls[0].counts == (2,)


def test_tiny_scores_are_three_cutoffs_that_read_differently(roc):
    values, texts = Packed(roc("y,s\n0,1e-9\n1,2e-9\n1,3e-9\n").states).readout("threshold")
    assert list(values) == [math.inf, 3e-9, 2e-9, 1e-9]
    assert len(set(texts)) == 4


def test_the_threshold_option_sets_the_first_cut(roc):
    figure = roc("y,s\n0,0.1\n1,0.4\n0,0.5\n1,0.9\n", threshold="0.45")
    assert [figure.readouts[name].value for name in ("tp", "fp", "fn", "tn")] == [1, 1, 1, 1]


def test_dropped_rows_are_counted_for_author_and_reader(roc):
    figure = roc("y,s\n0,0.1\n1,\n1,0.9\n0,nan\n", missing="drop")
    assert figure.readouts["dropped"].value == 2
    assert "dropped 2 rows" in said(figure, "notice")[0]


def test_a_column_without_a_table_is_refused(roc):
    with pytest.raises(FigureError, match="option 'label' describes a table"):
        roc(label="outcome")


def test_several_scores_are_offered_by_name_each_with_its_own_cutoffs(roc):
    choice, cutoff = roc("y,a,b\n0,1,5\n1,2,5\n0,3,6\n1,4,7\n", score="a,b").controls
    assert (choice.texts, cutoff.by, cutoff.counts) == (("a", "b"), "score", (5, 4))


def test_json_reports_each_score_column(tmp_path):
    rng = np.random.default_rng(2)
    labels = rng.random(60) < 0.5
    scores = {"a": rng.normal(size=60) + labels, "b": rng.integers(0, 4, 60) + labels}
    rows = (
        f"{'Poor' if y else 'Good'},{a},{b}"
        for y, a, b in zip(labels, *scores.values(), strict=True)
    )
    (tmp_path / "s.csv").write_text("outcome,a,b\n" + "\n".join(rows))
    options = ["data=s.csv", "label=outcome", "score=a,b", "positive=Poor", "threshold=99"]
    got = json.loads(cutline("figure", "roc", *options, "--json", cwd=tmp_path).stdout)
    for name, column in scores.items():
        assert got[f"auc_{name}"] == pytest.approx(roc_auc_score(labels, column))
        assert got[f"average_precision_{name}"] == pytest.approx(
            average_precision_score(labels, column)
        )
    assert (got["auc"], got["threshold"], got["precision"]) == (got["auc_a"], "inf", None)
