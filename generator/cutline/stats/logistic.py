"""Logistic regression by Newton's method."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from cutline.stats._checks import Floats, checked, non_negative, probabilities, result
from cutline.stats._samples import (
    dependent_columns,
    feature_matrix,
    one_each,
    points,
    rounding_after_centring,
    sample_weights,
)
from cutline.stats.loss import residuals, sample_losses, sigmoid

# Past this logit a correctly classified sample pulls on the fit by less than 1e-11.
_SATURATED = 25.0
_MAX_STEPS = 1000


@dataclass(frozen=True, eq=False)
class LogisticModel:
    """P(Y = 1 | x) = sigmoid(coef · x + intercept)."""

    coef: Floats
    intercept: float

    @checked
    def logits(self, X: ArrayLike) -> Floats:
        return result(points(X, len(self.coef)) @ self.coef + self.intercept)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """P(Y = 1 | x): one number for each sample."""
        return sigmoid(self.logits(X))


@checked
def fit_logistic(
    X: ArrayLike, y: ArrayLike, *, l2: float = 0.0, weights: ArrayLike | None = None
) -> LogisticModel:
    """Minimise Σ weight · loss + l2 · ‖coef‖² / 2, so that scikit-learn's C is 1 / l2.

    `y` may hold probabilities; the fit is then the logistic model closest to them in KL
    divergence. Without `l2`, separable classes and collinear features raise a ValueError.

    >>> model = fit_logistic([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
    >>> print(model.predict_proba([0, 1]).round(6))
    [0.25 0.75]
    """
    X, y = feature_matrix(X), probabilities(y, "y")
    one_each(y, len(X), "y")
    mass = sample_weights(weights, len(X))
    X, y, mass = X[mass > 0], y[mass > 0], mass[mass > 0]
    if (y == 0).all() or (y == 1).all():
        raise ValueError(f"y holds only one class ({y[0]:g}), so the loss has no minimum")
    root = np.sqrt(non_negative(l2, "l2") / mass.max())

    # The median, unlike the mean, does not let one outlier wash out the other samples' digits.
    centre = np.median(X, axis=0)
    scale = np.maximum(np.abs(X - centre).max(axis=0), root)
    if not scale.all():
        raise ValueError(
            f"feature {np.argmin(scale)} is constant, so it is collinear with the intercept; "
            "drop it or set l2"
        )
    design = np.column_stack([(X - centre) / scale, np.ones(len(X))])
    if not root and (columns := dependent_columns(design, rounding_after_centring(X, scale))):
        raise ValueError(
            f"features {[c for c in columns if c < X.shape[1]]} are collinear, so the "
            "coefficients are not unique; drop one or set l2"
        )
    theta = _newton(design, y, mass / mass.max(), np.append(root / scale, 0.0))
    coef = theta[:-1] / scale
    return LogisticModel(coef, float(theta[-1] - coef @ centre))


def _newton(design: Floats, y: Floats, mass: Floats, ridge: Floats) -> Floats:
    def objective(theta: Floats) -> float:
        return float(mass @ sample_losses(y, design @ theta) + ((ridge * theta) ** 2).sum() / 2)

    theta = np.zeros(design.shape[1])
    value, previous = objective(theta), np.inf
    for _ in range(_MAX_STEPS):
        logits = design @ theta
        if not ridge.any():
            _refuse_separable(design, y, logits)
        gradient = (mass * residuals(y, logits)) @ design + ridge**2 * theta
        curvature = mass * sigmoid(logits) * sigmoid(-logits)
        step = _solve(np.vstack([design * np.sqrt(curvature)[:, None], np.diag(ridge)]), gradient)
        change = float((np.abs(design @ step) / (1 + np.abs(logits))).max())
        # Small steps shrink quadratically, until rounding is all that is left of them.
        if change < 1e-8 or previous <= change < 1e-4:
            return theta - step
        while (trial := objective(theta - step)) > value * (1 + 1e-13):
            step = step / 2
        theta, value, previous = theta - step, trial, change
    raise ValueError(
        "the fit does not converge: the classes are almost separable or the features almost "
        "collinear; raise l2"
    )


def _solve(root: Floats, gradient: Floats) -> Floats:
    """Solve (rootᵀ root) step = gradient; forming the product would square its condition number."""
    sizes = np.maximum(np.abs(root).max(axis=0), 1e-150)
    inverse = np.linalg.pinv(np.linalg.qr(root / sizes, mode="r"), rcond=1e-13)
    return result(inverse @ (inverse.T @ (gradient / sizes)) / sizes)


def _refuse_separable(design: Floats, y: Floats, logits: Floats) -> None:
    """The loss has no minimum if the samples that still pull on the fit leave a direction free."""
    margins = np.where(y == 1, logits, np.where(y == 0, -logits, 0.0))
    pulling = margins < _SATURATED
    if (margins > 1).all():
        kind = "separable"
    elif not pulling.all() and dependent_columns(design[pulling]):
        kind = "separable or quasi-separable"
    else:
        return
    raise ValueError(
        f"the classes are {kind}: the loss keeps falling as the coefficients grow, so it has "
        "no minimum; set l2"
    )
