"""Two classes cast shadows on a line, which part best along Fisher's direction."""

from typing import Any

import numpy as np
from bokeh.plotting import figure

from cutline import Figure, palette, stats
from cutline.gallery._classes import looks
from cutline.gallery._marks import BEST, HERE

MEANS = np.array([[-1, 0], [1, 0]])
COVARIANCE = stats.covariance_matrix(1.25, 1.1, -0.88)
CODES = np.repeat([0, 1], 24)
DEGREES = np.arange(-45, 136, 5)
Z = np.linspace(-3.2, 3.2, 33)
REACH = 3.7


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    direction = fig.slider("direction", DEGREES, value=20, label=t("Direction"), format="{}°")
    fisher, between = stats.fisher_direction(MEANS, COVARIANCE), MEANS[1] - MEANS[0]
    peak = stats.fisher_ratio(fisher, MEANS, COVARIANCE)
    names = {"ratio": t("Fisher's ratio"), "best_ratio": t("Greatest ratio")}
    names |= {"error": t("Error rate")}
    angles = {"best_direction": _angle(fisher), "means_direction": _angle(between)}
    formats = {"ratio": ".2f", "best_ratio": ".2f", "error": ".1%"}
    formats |= dict.fromkeys(angles, "{:.0f}°")

    @fig.readouts(direction, labels=names, formats=formats, hidden=angles)
    def measures(degrees: Any) -> dict[str, Any]:
        """The error is that of a cut midway between the shadows of the means."""
        ratio = stats.fisher_ratio(_unit(degrees), MEANS, COVARIANCE)
        error = stats.normal_cdf(-np.sqrt(ratio) / 2)
        return {"ratio": ratio, "best_ratio": peak, "error": error, **angles}

    points, classes = sample(), looks(CODES, (t("Negative"), t("Positive")))

    @fig.source(direction, bits=16)
    def cast(degrees: int) -> dict[str, Any]:
        along = points @ _unit(degrees)
        beside = np.outer(_unit(degrees + 90), 0.07 - 0.14 * CODES)  # so neither hides the other
        x, y = np.outer(_unit(degrees), along) + beside
        own = {"x0": points[:, 0], "y0": points[:, 1], "row": -0.05 - 0.07 * CODES}
        return {"along": along, "x": x, "y": y, **own, **classes}

    box = {"x_range": (-REACH, REACH), "y_range": (-REACH, REACH), "match_aspect": True}
    plane: Any = figure(title=t("Projecting on a line"), width=330, height=340, **box)
    plane.axis.visible = plane.grid.visible = False
    rings = stats.covariance_ellipse(MEANS, COVARIANCE, count=41)
    plane.patches(*map(list, rings), color=list(palette.SERIES[:2]), alpha=0.1, line_color=None)
    ends = np.array([-REACH, REACH])
    line = fig.source(direction)(lambda d: dict(zip("xy", np.outer(_unit(d), ends), strict=True)))
    plane.segment("x0", "y0", "x", "y", source=cast, color="colour", alpha=0.2)
    plane.line("x", "y", source=line, color=palette.CURRENT, line_width=1.5)
    dots = {"source": cast, "color": "colour", "marker": "marker"}
    plane.scatter("x0", "y0", size=6, fill_alpha=0.3, legend_field="name", **dots)
    plane.scatter("x", "y", size=5, line_color=None, **dots)
    key = t("Class means")
    plane.scatter(*MEANS.T, marker="plus", legend_label=key, **HERE | {"size": 13})

    @fig.source(direction, bits=16)
    def bells(degrees: int) -> dict[str, Any]:
        w = _unit(degrees)
        sd = np.sqrt(w @ COVARIANCE @ w)
        x = [middle + sd * Z for middle in MEANS @ w]
        return {"x": x, "y": [stats.normal_pdf(Z) / sd] * 2, "colour": palette.SERIES[:2]}

    size = {"width": 195, "height": 340}
    shadows: Any = figure(
        title=t("The shadows"), x_range=(-4.6, 4.6), y_range=(-0.17, 1.05), **size
    )
    shadows.xaxis.axis_label = t("Place on the line")
    shadows.yaxis.visible = shadows.grid.visible = False
    shadows.patches("x", "y", source=bells, color="colour", fill_alpha=0.25, line_width=1.5)
    shadows.scatter("along", "row", size=5, alpha=0.6, line_color=None, **dots)

    curve: Any = figure(title=names["ratio"], x_range=(-52, 142), y_range=(-0.4, 13.5), **size)
    curve.xaxis.update(axis_label=t("Direction (degrees)"), ticker=[0, 45, 90])
    fine = np.arange(-45, 136, 2.5)
    curve.line(fine, measures(fine)["ratio"], color=palette.CURVE, line_width=3)
    curve.scatter([_angle(fisher)], [peak], legend_label="Σ⁻¹(μ₁ − μ₀)", **BEST)
    obvious = {"marker": "diamond", "size": 17, "color": palette.GOLD, "legend_label": "μ₁ − μ₀"}
    curve.scatter([_angle(between)], [measures(_angle(between))["ratio"]], **obvious)
    point = fig.source(direction)(lambda d: {"degrees": d, "ratio": measures(d)["ratio"]})
    curve.vspan("degrees", source=point, color=palette.CURRENT, alpha=0.4)
    curve.scatter("degrees", "ratio", source=point, **HERE | {"size": 7})
    fig.drag(curve, x=direction)
    fig.legend()
    fig.compact()
    return [plane, shadows, curve]


def sample() -> Any:
    """Points whose own means and covariance are exactly those of the classes."""
    noise = np.random.default_rng(4).normal(size=(2, len(CODES) // 2, 2))
    noise = np.linalg.qr(noise - noise.mean(axis=1, keepdims=True)).Q * np.sqrt(noise.shape[1] - 1)
    return stats.gaussian_points(noise, MEANS, COVARIANCE).reshape(-1, 2)


def _unit(degrees: Any) -> Any:
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def _angle(vector: Any) -> float:
    return float(np.degrees(np.arctan2(vector[1], vector[0])))
