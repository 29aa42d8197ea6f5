"""The `lda` figure on a table: two features, and the prior of one class."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from bokeh.models import HoverTool

from cutline import Figure, FigureError, PlainText, stats, tables
from cutline.gallery._classes import axis_label, bulk, drawn_rows, padded, shortened
from cutline.gallery._data import as_table, pass_on
from cutline.gallery._regions import add_samples, ellipse_columns, point_columns, shaded
from cutline.problems import suggest
from cutline.tables.names import matches

PRIORS = np.r_[0.01, 0.02, np.arange(1, 20) / 20, 0.98, 0.99]


def draw(
    fig: Figure,
    data: tables.Table,
    features: Mapping[str, str | None],
    label: str | None,
    positive: str | None,
    missing: str | None,
) -> Any:
    t = fig.text
    read = tables.labelled_features(as_table(data), label=label, features=features, missing=missing)
    pass_on(fig, read.notices, read.dropped)
    fit = _fit(read)
    chosen = _chosen_class(read.classes, fit.priors, positive)
    name, share = shortened(read.classes, 24)[chosen], fit.priors[chosen]
    values = np.sort(np.r_[share, PRIORS[np.abs(PRIORS - share) > 0.002]])
    title = PlainText(t("Prior of {}").format(name))
    texts = [np.format_float_positional(v, 3, fractional=False, trim="-") for v in values]
    prior = fig.slider("prior", values, value=share, label=title, texts=texts)

    def discriminants(prior: float) -> tuple[Any, Any]:
        priors = fit.priors * (1 - prior) / (1 - share)
        priors[chosen] = prior
        return fit.coef, fit.with_priors(priors).intercept

    # The other classes keep their proportions, so each sample's best rival is the same throughout.
    scores = fit.discriminants(read.values)
    rivals = np.where(np.arange(len(read.classes)) == chosen, -np.inf, scores)
    rival, lead = rivals.argmax(axis=1), scores[:, chosen] - rivals.max(axis=1)
    names = {"called": PlainText(t("Called {}").format(name)), "mistakes": t("Misclassified")}
    names |= {"samples": t("Samples"), "error": t("Training error")}

    @fig.readouts(prior, labels=names, formats={"error": ".2%" if share < 0.05 else ".1%"})
    def errors(prior: float) -> dict[str, Any]:
        called = lead > stats.logit(share) - stats.logit(prior)
        wrong = np.where(called, chosen, rival) != read.codes
        counts = {"called": called.sum(), "mistakes": wrong.sum(), "samples": len(wrong)}
        return counts | {"error": wrong.mean()}

    ellipses = ellipse_columns(fit.means, fit.covariance, read.classes)
    box = [_axis(read.values[:, i], read.codes, ellipses[axis]) for i, axis in enumerate("xy")]
    plot = shaded(fig, (prior,), discriminants, read.classes, box)
    for i, axis in enumerate((plot.xaxis, plot.yaxis)):
        axis.axis_label = axis_label(fig, read.names[i], read.values[:, i], box[i])
    rows = drawn_rows(read.codes)
    if len(rows) < len(read.codes):
        fig.readouts(labels={"drawn": t("Samples drawn")})(lambda: {"drawn": len(rows)})
    points = fig.source()(lambda: point_columns(read.values[rows], read.codes[rows], read.classes))
    dots = add_samples(fig, plot, points, fig.source(bits=16)(lambda: ellipses))
    tips = list(zip(shortened([read.label, *read.names], 36), ["@name", "@x", "@y"], strict=True))
    plot.add_tools(HoverTool(renderers=[dots], tooltips=tips))
    return plot


def _chosen_class(classes: tuple[str, ...], shares: Any, positive: str | None) -> int:
    """Unless told, the last, or the rarest if that is far rarer."""
    if positive is None:
        return int(shares.argmin()) if shares.min() < shares[-1] / 5 else len(classes) - 1
    if len(found := matches(positive, classes)) != 1:
        hint = suggest(positive, classes, "classes")
        raise FigureError(f"option 'positive' is {positive!r}, which is no class", hint, "positive")
    return found[0]


def _axis(values: Any, codes: Any, ellipses: Any) -> tuple[float, float]:
    """A far tail inflates the ellipses too, so they count only where nothing is left out."""
    ends = bulk(values, codes)
    return padded(np.append(ends, ellipses) if np.ptp(ends) == np.ptp(values) else ends)


def _fit(read: tables.LabelledFeatures) -> stats.LdaModel:
    try:
        return stats.fit_lda(read.values, read.codes)
    except ValueError as error:
        x, y = names = [repr(name) for name in shortened(read.names, 60)]
        cause = str(error).removesuffix("; drop one")
        if "collinear" in cause:
            cause = cause.replace("features [0, 1]", f"columns {x} and {y}")
        else:
            cause = re.sub(r"^feature (\d)", lambda found: f"column {names[int(found[1])]}", cause)
        hint = "rescale the columns, or set `x` and `y` to others"
        if "singular" in cause:
            hint = "set `x` or `y` to another column"
        elif "too few" in cause:
            hint = "add rows, or set `label` to a column with fewer classes"
        raise FigureError(f"LDA cannot be fitted: {cause}", hint) from None
