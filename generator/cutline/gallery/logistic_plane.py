"""Logistic regression with two features: the boundary turns, then its bands close in."""

from typing import Any

import numpy as np
from bokeh.plotting import figure

from cutline import Figure, palette, stats
from cutline.gallery._classes import looks
from cutline.gallery._marks import BOXED, HERE

Y = np.repeat([0, 1], 35)
X = np.random.default_rng(2).normal(np.array([[-0.9, 0.7], [1.1, -0.3]])[Y], 0.85)
RATES = (0.1, 0.2, 0.5, 1)
STEPS = 50
START = (-0.5, -0.8, 0.1)  # w₁, w₂ and b
TERMS = ("signed_w2", "signed_b")  # for a formula in the prose
LEVELS = np.array([0.1, 0.25, 0.5, 0.75, 0.9])
REACH = np.array([4.2, 3])  # of the axes
FAR = 12  # well beyond them


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    step = fig.slider("step", range(STEPS + 1), label=t("Step"), play=True)
    rate = fig.slider("rate", RATES, value=0.2, label=t("Rate η"))
    runs = stats.gradient_descent(X, Y, rate=RATES, steps=STEPS, start=START)
    names = {"loss": t("Mean loss"), "w1": "w₁", "w2": "w₂"}
    names |= {"odds1": t("Odds ratio of x₁"), "odds2": t("Odds ratio of x₂")}
    formats: Any = {"loss": t("{:.3f} nats"), "odds1": "#.3g", "odds2": "#.3g"}
    formats |= dict.fromkeys(["w1", "w2", "b"], "z.2f") | dict.fromkeys(TERMS, _signed)

    @fig.readouts(rate.index, step, labels=names, formats=formats, hidden=TERMS)
    def model(r: int, k: int) -> dict[str, Any]:
        (w1, w2), b = runs.coef[r, k], runs.intercept[r, k]
        odds = {"odds1": np.exp(w1), "odds2": np.exp(w2)}
        terms = dict(zip(TERMS, (w2, b), strict=True))
        return {"loss": runs.loss[r, k], "w1": w1, "w2": w2, "b": b, **odds, **terms}

    def contours(r: int, k: int) -> tuple[Any, Any, Any]:
        """Each level's point nearest the origin, and unit vectors across and along the lines."""
        w, length = runs.coef[r, k], np.linalg.norm(runs.coef[r, k])
        across = w / length
        distance = np.clip((stats.logit(LEVELS) - runs.intercept[r, k]) / length, -FAR, FAR)
        return np.outer(distance, across), across, np.array([-across[1], across[0]])

    @fig.source(rate.index, step, bits=16)
    def bands(r: int, k: int) -> dict[str, Any]:
        """Half-planes, as vast rectangles. The more of them overlap, the surer the model is."""
        feet, across, _ = contours(r, k)
        sides = np.repeat([-1, 1], 3)
        x, y = (feet[[0, 1, 2, 2, 3, 4]] + FAR * np.outer(sides, across)).T
        colour = np.where(sides > 0, palette.POSITIVE, palette.NEGATIVE).tolist()
        return {"x": x, "y": y, "angle": np.arctan2(across[1], across[0]), "colour": colour}

    @fig.source(rate.index, step, bits=16)
    def boundary(r: int, k: int) -> dict[str, Any]:
        feet, _, along = contours(r, k)
        return dict(zip("xy", (feet[2] + np.outer([-FAR, FAR], along)).T, strict=True))

    @fig.source(rate.index, step, bits=16)
    def labels(r: int, k: int) -> dict[str, Any]:
        """Each stands where its line leaves the plot: the middle one at the other end."""
        feet, _, along = contours(r, k)
        lines = feet[::2, None] + np.outer([1, -1, 1], np.linspace(5, -5, 101))[..., None] * along
        inside = (np.abs(lines) < REACH - [0.6, 0.35]).all(axis=-1)
        x, y = lines[range(3), inside.argmax(axis=1)].T
        texts = [f"{level:.0%}" for level in LEVELS[::2]]
        return {"x": np.where(inside.any(axis=1), x, np.nan), "y": y, "text": texts}

    box = {"x_range": (-REACH[0], REACH[0]), "y_range": (-REACH[1], REACH[1])}
    plane: Any = figure(title=t("Probability of positive"), width=470, height=350, **box)
    plane.xaxis.axis_label, plane.yaxis.axis_label = t("Feature x₁"), t("Feature x₂")
    plane.grid.visible, plane.match_aspect = False, True
    tint = {"fill_color": "colour", "fill_alpha": 0.085, "line_color": None}
    plane.rect("x", "y", 2 * FAR, 2 * FAR, angle="angle", source=bands, **tint)
    classes = looks(Y, (t("Negative"), t("Positive")))
    points = fig.source(bits=16)(lambda: {"x": X[:, 0], "y": X[:, 1], **classes})
    dots = {"color": "colour", "marker": "marker", "size": 7, "fill_alpha": 0.55}
    plane.scatter("x", "y", source=points, legend_field="name", **dots)
    plane.line("x", "y", source=boundary, color=palette.CURRENT, line_width=2)
    plane.text("x", "y", source=labels, padding=1, **BOXED)

    def walked(r: int, k: int = STEPS) -> dict[str, Any]:
        return {"step": np.arange(k + 1), "loss": runs.loss[r, : k + 1]}

    history: Any = figure(title=t("The loss, step by step"), width=240, height=350)
    history.xaxis.axis_label, history.yaxis.axis_label = t("Step"), t("Mean loss (nats)")
    history.y_range.update(start=0, range_padding=0.2)
    least = stats.log_loss(Y, stats.fit_logistic(X, Y).logits(X))
    key = t("Least mean loss")
    history.hspan([least], color=palette.ACCENT, line_dash="dashed", legend_label=key)
    whole, traced = fig.source(rate.index)(walked), fig.source(rate.index, step)(walked)
    history.line("step", "loss", source=whole, color=palette.CURVE, alpha=0.3, line_width=2)
    history.line("step", "loss", source=traced, color=palette.CURVE, line_width=3)
    point = fig.source(rate.index, step)(lambda r, k: {"step": k, "loss": runs.loss[r, k]})
    history.vspan("step", source=point, color=palette.CURRENT, alpha=0.4)
    history.scatter("step", "loss", source=point, **HERE)
    fig.drag(history, x=step)
    fig.legend()
    fig.compact()
    return [plane, history]


def _signed(value: float) -> str:
    """As a term of a sum."""
    return f"{value:+z.2f}".replace("+", "+ ").replace("-", "− ")
