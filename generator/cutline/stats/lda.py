"""Linear discriminant analysis: Gaussian classes that share one covariance."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cutline.stats._checks import Floats, checked, distribution, result
from cutline.stats._samples import (
    class_codes,
    dependent_columns,
    feature_matrix,
    points,
    rounding_after_centring,
)
from cutline.stats.gaussian import cholesky
from cutline.stats.information import self_information
from cutline.stats.loss import softmax


@dataclass(frozen=True, eq=False)
class LdaModel:
    """`means` has a row for each of the sorted `classes`; `covariance` is pooled over n − K.

    Class k's discriminant is `coef[k] · x + intercept[k]`. Only differences between classes
    matter, so it is taken about the centre of the means, which keeps far-off data accurate.
    """

    classes: NDArray[Any]
    means: Floats
    covariance: Floats
    priors: Floats

    @property
    @checked
    def coef(self) -> Floats:
        # Solving with the correlation matrix makes the features' units irrelevant.
        sd = np.sqrt(np.diag(self.covariance))
        offsets = (self.means - self.means.mean(axis=0)) / sd
        return result(np.linalg.solve(self.covariance / sd / sd[:, None], offsets.T).T / sd)

    @property
    def intercept(self) -> Floats:
        return self.discriminants(np.zeros((1, self.means.shape[1]))).ravel()

    @checked
    def discriminants(self, X: ArrayLike) -> Floats:
        """log(prior × likelihood) on a last axis of classes, less what all classes share."""
        centre, coef = self.means.mean(axis=0), self.coef
        constant = -(coef * (self.means - centre)).sum(axis=1) / 2 - self_information(self.priors)
        return result((points(X, len(centre)) - centre) @ coef.T + constant)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The posterior of each class, on the last axis."""
        return softmax(self.discriminants(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The most probable of `classes`."""
        return np.asarray(self.classes[self.discriminants(X).argmax(axis=-1)])

    def with_priors(self, priors: ArrayLike) -> "LdaModel":
        """The same Gaussians under other priors."""
        shares = distribution(priors, "priors")
        if shares.shape != self.classes.shape:
            raise ValueError(f"priors must have one value for each of {len(self.classes)} classes")
        return replace(self, priors=shares)


@checked
def fit_lda(X: ArrayLike, y: ArrayLike, *, priors: ArrayLike | None = None) -> LdaModel:
    """Estimate the class means, the pooled covariance and, unless given, the priors.

    A class with one sample gives its mean and adds nothing to the covariance.

    >>> model = fit_lda([0, 2, 4, 6], ["low", "low", "high", "high"])
    >>> print(model.covariance, model.predict([2.9, 3.1]))
    [[2.]] ['low' 'high']
    """
    X = feature_matrix(X)
    classes, codes = class_codes(y, len(X))
    if len(classes) < 2:
        raise ValueError(f"y holds only one class ({classes[0]}); LDA needs two or more")
    if (freedom := len(X) - len(classes)) < X.shape[1]:
        raise ValueError(
            f"too few samples: the pooled covariance of {X.shape[1]} feature(s) in "
            f"{len(classes)} classes needs {X.shape[1] + len(classes)}, not {len(X)}"
        )
    counts = np.bincount(codes)
    # Measuring from a member of each class leaves a constant feature exactly 0.
    anchors = X[np.unique(codes, return_index=True)[1]]
    shifted = X - anchors[codes]
    offsets = np.column_stack([np.bincount(codes, column) / counts for column in shifted.T])
    within = shifted - offsets[codes]
    _refuse_singular(X, within)
    covariance = within.T @ within / freedom
    if np.diag(covariance).min() < np.finfo(float).tiny:
        raise ValueError("a feature's variance is too small for float64; rescale it")
    cholesky(covariance, X.shape[1])
    model = LdaModel(classes, anchors + offsets, covariance, counts / len(X))
    return model if priors is None else model.with_priors(priors)


def _refuse_singular(X: Floats, within: Floats) -> None:
    spread = np.abs(within).max(axis=0)
    if not spread.all():
        raise ValueError(
            f"feature {np.argmin(spread)} is constant within every class, so the pooled "
            "covariance is singular"
        )
    # The covariance squares the data's condition number, hence the wide margin.
    if columns := dependent_columns(within, 1e-6 + rounding_after_centring(X, spread)):
        raise ValueError(
            f"features {columns} are collinear within the classes, so the pooled covariance "
            "is singular; drop one"
        )
