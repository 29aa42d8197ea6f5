"""The scores that `roc` ranks: a seeded sample, or columns of a table."""

from typing import Any, NamedTuple

import numpy as np

from cutline import Figure, FigureError, PlainText, stats, tables
from cutline.gallery._data import pass_on

SEPARATION = 1.5


class Scores(NamedTuple):
    #: The control that picks one of `sweeps`, and the one that it starts on.
    model: Any
    first: Any
    sweeps: dict[Any, stats.Sweep]
    #: What the key calls the positives and the negatives.
    keys: list[str]


def sampled(fig: Figure, count: int, seed: int) -> Scores:
    """A sweep for each separation of the classes."""
    if not 4 <= count <= 10**6:
        raise FigureError(f"option 'samples' is {count}", "give 4 to 1000000", "samples")
    labels = np.arange(count) < round(0.4 * count)
    noise = np.random.default_rng(abs(seed)).normal(size=count)
    for members in (labels, ~labels):  # so that the separation is what the slider says
        noise[members] -= noise[members].mean()
    scores = {d: stats.sigmoid(noise + d * (labels - 0.5)) for d in np.linspace(0, 4.5, 7)}
    sweeps = {d: stats.cutoff_sweep(labels, each) for d, each in scores.items()}
    model = fig.slider("separation", sweeps, value=SEPARATION, label=fig.text("Separation"))
    return Scores(model, SEPARATION, sweeps, [fig.text("Positive"), fig.text("Negative")])


def from_table(fig: Figure, read: tables.BinaryScores) -> Scores:
    """A sweep for each column of scores."""
    t = fig.text
    pass_on(fig, read.notices, read.dropped)
    sweeps = {name: stats.cutoff_sweep(read.labels, each) for name, each in read.scores.items()}
    fig.notice(*(_backwards(name, sweep.auc) for name, sweep in sweeps.items() if sweep.auc < 0.5))
    model = fig.choice("score", {name: PlainText(name) for name in sweeps}, label=t("Score"))
    keys = [f"{t('Positive')}: {read.positive}", f"{t('Negative')}: {', '.join(read.negatives)}"]
    return Scores(model, next(iter(sweeps)), sweeps, keys)


def _backwards(name: str, auc: float) -> str:
    return (
        f"the score {name!r} is mostly lower in positives (AUC {auc:.3f}), though a higher score "
        f"counts as positive; negate the column for an AUC of {1 - auc:.3f}, or check `positive`"
    )
