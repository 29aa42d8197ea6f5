"""The first note's figure on real data, against scikit-learn."""

import csv

import numpy as np
import pytest
from sklearn import metrics

from reader import move, position, readouts
from support import REPOSITORY

EVERY_POSITION = """(figure) => {
  const input = figure.querySelector('input[name="cutoff"]');
  return Array.from({ length: Number(input.max) + 1 }, (_, k) => {
    move(input, k);
    const [point, trace] = ["point", "curves"].map((name) =>
      viewsOf(figure)[1].model.renderers.map((r) => r.data_source)
        .find((source) => source.name === name).data);
    return { ...readouts(figure), point: [point.fpr[0], point.tpr[0], point.precision[0]],
             end: [trace.fpr.length, trace.fpr.at(-1), trace.tpr.at(-1)] };
  });
}"""


def test_every_cutoff_equals_scikit_learns(course, visit):
    with (REPOSITORY / "content/data/breast-cancer.csv").open() as file:
        rows = list(csv.DictReader(file))
    labels = np.array([row["diagnosis"] == "malignant" for row in rows])
    scores = np.array([float(row["probability"]) for row in rows])
    fpr, tpr, thresholds = metrics.roc_curve(labels, scores, drop_intermediate=False)
    precision = np.r_[np.nan, metrics.precision_recall_curve(labels, scores)[0][-2::-1]]

    figure = visit(course / "embed/en/roc/roc-cancer.html", [course]).figure("roc-cancer")
    move(figure, "cutoff", 0)
    assert figure.locator('.readouts output[name="precision"]').inner_text() == "undefined"
    states = figure.evaluate(EVERY_POSITION)
    assert len(states) == len(thresholds)
    for k, state in enumerate(states):
        rates = [fpr[k], tpr[k], precision[k]]
        counts = metrics.confusion_matrix(labels, scores >= thresholds[k]).ravel()
        assert [state[name] for name in ("tn", "fp", "fn", "tp")] == list(counts)
        assert state["threshold"] == thresholds[k]
        np.testing.assert_allclose([state["fpr"], state["tpr"], state["precision"]], rates, 1e-12)
        np.testing.assert_allclose(state["point"], rates, 1e-6)
        np.testing.assert_allclose(state["end"], [k + 1, *rates[:2]], 1e-6)
    assert state["auc"] == pytest.approx(metrics.roc_auc_score(labels, scores), abs=1e-12)
    assert state["average_precision"] == pytest.approx(
        metrics.average_precision_score(labels, scores), abs=1e-12
    )


def test_play_runs_to_the_end_and_a_touch_of_a_control_stops_it(course, visit):
    figure = visit(course / "embed/en/roc/roc.html", [course]).figure("roc")
    move(figure, "cutoff", 18)
    figure.locator(".play").click()
    figure.locator('.play[aria-pressed="false"]').wait_for()
    assert (position(figure, "cutoff"), readouts(figure)["fpr"]) == (20, 1)

    figure.locator(".play").click()
    assert position(figure, "cutoff") < 20
    move(figure, "separation", 0)
    assert figure.locator(".play").get_attribute("aria-pressed") == "false"
