"""Plain gradient descent on the mean log loss, with every step kept."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from cutline.stats._checks import Floats, checked, finite, positive, probabilities
from cutline.stats._samples import feature_matrix, one_each
from cutline.stats.loss import log_loss, residuals


@dataclass(frozen=True, eq=False)
class Descent:
    """The start and each step after it. The axes of `rate`, if it has any, come first.

    `coef` is (steps + 1, features); `gradient` has one more column, the intercept's.
    """

    coef: Floats
    intercept: Floats
    loss: Floats
    gradient: Floats


@checked
def gradient_descent(
    X: ArrayLike, y: ArrayLike, *, rate: ArrayLike, steps: int, start: ArrayLike | None = None
) -> Descent:
    """Step against the gradient Xᵀ(p̂ − y) / n from `start`: the coefficients, then the intercept.

    >>> path = gradient_descent([-2, -1, 1, 2], [0, 1, 0, 1], rate=[0.5, 20], steps=3)
    >>> print(path.loss[:, -1] < path.loss[:, 0])  # the second rate overshoots
    [ True False]
    """
    X, y = feature_matrix(X), probabilities(y, "y")
    one_each(y, len(X), "y")
    if steps < 0:
        raise ValueError(f"steps must not be negative, not {steps}")
    design = np.column_stack([X, np.ones(len(X))])
    rates = positive(rate, "rate")[..., None]
    first = np.zeros(design.shape[1]) if start is None else finite(start, "start")
    if first.shape[-1:] != design.shape[1:]:
        raise ValueError(f"start must hold {X.shape[1]} coefficient(s) and then the intercept")

    position = first + np.zeros_like(rates)
    positions, losses, gradients = [], [], []
    for _ in range(steps + 1):
        logits = position @ design.T
        gradient = residuals(y, logits) @ design / len(X)
        positions.append(position)
        losses.append(log_loss(y, logits))
        gradients.append(gradient)
        position = position - rates * gradient
    path = np.stack(positions, axis=-2)
    return Descent(
        path[..., :-1], path[..., -1], np.stack(losses, axis=-1), np.stack(gradients, axis=-2)
    )
