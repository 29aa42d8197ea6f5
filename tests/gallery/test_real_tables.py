"""The figures that take a table, on one with rare positives, skewed amounts and long names."""

import re

import numpy as np
import pytest

from cutline import Figure, FigureError, tables
from cutline.gallery import lda, roc, tree_split
from cutline.gallery._data import threshold_texts
from support import said

ROWS, POSITIVES = 50_000, 97
AMOUNT, BALANCE = (
    f"客户在过去三十天内通过手机银行完成的{end}" for end in ("交易金额", "交易后余额")
)
FRAUD = np.arange(ROWS) < POSITIVES
random = np.random.default_rng(4)
COLUMNS = {
    AMOUNT: random.lognormal(5 + FRAUD, 1.5).round(2),
    BALANCE: random.lognormal(8 - FRAUD, 1.2).round(2),
    "score": 1 / (1 + np.exp(6 - random.normal(2.5 * FRAUD))),
}


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    file = tmp_path_factory.mktemp("table") / "payments.csv"
    rows = zip(np.where(FRAUD, "fraud", "ordinary"), *COLUMNS.values(), strict=True)
    lines = [["kind", *COLUMNS], *rows]
    file.write_text("\n".join(",".join(map(str, line)) for line in lines), "utf-8")
    return tables.read_table(file)


def drawn(module, **options):
    fig = Figure()
    return fig.parts, module.draw(fig, **options)


def number(text):
    return float(text.replace(",", "").replace("−", "-").replace("∞", "inf"))


def shown(parts, name):
    return parts.readouts[name].texts[name]


def marks(parts):
    return next(s.model.data for s in parts.sources if "name" in s.model.data)


def test_roc_marks_each_positive_and_prints_thresholds_that_give_its_counts(table):
    parts, (ranking, *_) = drawn(roc, data=table, label="kind", score="score", positive="fraud")
    scores = COLUMNS["score"]
    for threshold, tp, fp in zip(
        *(shown(parts, n) for n in ("threshold", "tp", "fp")), strict=True
    ):
        called = scores >= number(threshold)
        assert (called[FRAUD].sum(), called[~FRAUD].sum()) == (number(tp), number(fp))
    lines = ranking.renderers[2].data_source.data["y"]
    ranks = np.flatnonzero(FRAUD[np.argsort(-scores)])
    assert np.abs(ranks[:, None] - lines).min(axis=1).max() < ROWS / 500  # within a pixel
    assert not said(parts, "notice")


def test_roc_says_when_a_score_runs_backwards(table):
    parts, _ = drawn(roc, data=table, label="kind", score=BALANCE, positive="fraud")
    (auc,), (notice,) = parts.readouts["auc"].values["auc"], said(parts, "notice")
    assert auc < 0.5
    assert f"lower in positives (AUC {auc:.3f})" in notice


def test_tree_split_is_legible_and_prints_thresholds_that_give_its_counts(table):
    parts, _ = drawn(tree_split, data=table, label="kind", features=[AMOUNT, BALANCE])
    assert parts.controls["feature"].texts == ((AMOUNT, BALANCE),)
    assert all(number(text) > 0 for text in shown(parts, "best_gain"))
    measures = (
        text for name in ("gain", "best_gain", "left_impurity") for text in shown(parts, name)
    )
    assert len({re.sub(r"\d", "0", text) for text in measures}) == 1
    sizes = np.reshape(shown(parts, "left_size"), (2, -1))
    for name, texts, row in zip(COLUMNS, parts.controls["threshold"].texts, sizes, strict=False):
        counted = [np.sum(COLUMNS[name] <= number(text)) for text in texts]
        assert counted == [number(size) for size in row[: len(texts)]]
    assert set(shown(parts, "best_threshold")) <= {
        text for texts in parts.controls["threshold"].texts for text in texts
    }
    assert list(marks(parts)["name"][-POSITIVES - 1 :]) == ["ordinary"] + ["fraud"] * POSITIVES


def test_lda_fits_its_axes_to_the_bulk_and_moves_the_prior_of_the_chosen_class(table):
    options = {"data": table, "label": "kind", "x": AMOUNT, "y": BALANCE}
    parts, plot = drawn(lda, **options)
    prior = parts.controls["prior"]
    assert (prior.label, prior.values[0][prior.start]) == ("Prior of fraud", POSITIVES / ROWS)
    assert list(marks(parts)["name"]).count("fraud") == POSITIVES
    outside = np.sum(COLUMNS[AMOUNT] > plot.x_range.end)
    assert 0 < outside < ROWS / 10
    assert plot.x_range.end < COLUMNS[AMOUNT].max() / 10
    assert (
        plot.xaxis.axis_label.replace("\n", "") == f"{AMOUNT}(rows beyond this axis: {outside:,})"
    )
    assert "ordinary" in drawn(lda, positive="ordinary", **options)[0].controls["prior"].label
    with pytest.raises(FigureError, match="'positive' is 'frau'"):
        drawn(lda, positive="frau", **options)


@pytest.mark.parametrize("scale", [1e-300, 1e-7, 1, -1, 12345, 1e20])
def test_a_printed_threshold_parts_the_closest_of_scores(scale):
    scores = np.unique(scale * np.array([0, 0.1, 0.3, 0.1 + 0.2, 0.5386, 0.5387, 0.99999, 1]))
    lows = np.r_[-np.inf, scores[:-1]]
    printed = np.array([number(text) for text in threshold_texts(scores, lows, scores)])
    assert ((lows < printed) & (printed <= scores)).all()
