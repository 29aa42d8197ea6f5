"""A bit and its noisy copy: the overlap of their entropies is the mutual information."""

from typing import Any

import numpy as np
from bokeh.plotting import figure

from cutline import Figure, palette, stats

NOISES = np.arange(21) / 20
PRIORS = NOISES[1:-1]
BARS = {
    "h_xy": "H(X,Y)",
    "h_x": "H(X)",
    "h_y": "H(Y)",
    "h_x_given_y": "H(X|Y)",
    "information": "I(X;Y)",
    "h_y_given_x": "H(Y|X)",
}
COLOURS = [palette.MUTED, palette.ACCENT, palette.GOLD, palette.ACCENT, palette.CURVE, palette.GOLD]
SIZE: Any = {"width": 300, "height": 280}
CELLS = {"p00": (0, 0), "p01": (0, 1), "p10": (1, 0), "p11": (1, 1)}


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    noise = fig.slider("noise", NOISES, value=0.1, label=t("Noise"), play=True)
    prior = fig.slider("prior", PRIORS, value=0.3, label=t("Prior P(X=1)"))
    joint = stats.binary_channel(PRIORS, NOISES[:, None])
    p_x, p_y = stats.marginals(joint)
    bits = {
        "h_x": stats.entropy(p_x, base=2),
        "h_y": stats.entropy(p_y, base=2),
        "h_xy": stats.joint_entropy(joint, base=2),
        "h_x_given_y": stats.conditional_entropy(joint, base=2),
        "h_y_given_x": stats.conditional_entropy(joint.swapaxes(-1, -2), base=2),
        "information": stats.mutual_information(joint, base=2),
        "h_x_given_0": stats.entropy(joint[..., 0], base=2),
        "h_x_given_1": stats.entropy(joint[..., 1], base=2),
    }
    labels = BARS | {f"h_x_given_{y}": f"H(X|Y={y})" for y in (0, 1)}
    unit = t("{:.3f} bits")
    formats = dict.fromkeys(bits, unit) | dict.fromkeys(CELLS, ".4f")

    @fig.readouts(noise.index, prior.index, labels=labels, formats=formats)
    def measures(*k: int) -> dict[str, Any]:
        return {n: v[k] for n, v in bits.items()} | {n: joint[k][at] for n, at in CELLS.items()}

    fig.table([["p00", "p01"], ["p10", "p11"]], rows=["X=0", "X=1"], columns=["Y=0", "Y=1"])

    @fig.source(noise, prior)
    def cells(flip: float, one: float) -> dict[str, Any]:
        # X = 1 is the lower row, so the corner of its Y = 0 cell is at (noise, prior).
        return {"split": np.array([1 - flip, flip]), "bottom": [one, 0], "top": [1, one]}

    mosaic = figure(
        title=t("The joint table, as areas"),
        x_axis_label=t("P(Y | X) within each row"),
        y_axis_label="P(X)",
        x_range=(-0.03, 1.27),
        y_range=(-0.03, 1.03),
        **SIZE,
    )
    mosaic.grid.visible = False
    mosaic.xaxis.ticker = [0, 0.25, 0.5, 0.75, 1]
    look = {"source": cells, "fill_alpha": 0.3, "line_width": 1.5}
    mosaic.quad(0, "split", "top", "bottom", color=palette.NEGATIVE, legend_label="Y=0", **look)
    hatch = {"hatch_pattern": "/", "hatch_alpha": 0.5, "legend_label": "Y=1"}
    mosaic.quad("split", 1, "top", "bottom", color=palette.POSITIVE, **hatch, **look)
    rows = fig.source(prior)(lambda one: {"y": [(1 + one) / 2, one / 2], "text": ["X=0", "X=1"]})
    mosaic.text(1.07, source=rows, anchor="center_left")
    fig.drag(mosaic, x=noise, y=prior)

    @fig.source(noise.index, prior.index, bits=16)
    def bars(*k: int) -> dict[str, Any]:
        m = measures(*k)
        left = np.array([0, 0, m["h_x_given_y"], 0, m["h_x_given_y"], m["h_x"]])
        return {"left": left, "right": left + [m[n] for n in BARS], "y": range(6), "color": COLOURS}

    overlap = fig.source(noise.index, prior.index, bits=16)(
        lambda *k: {name: bits[name][k] for name in ("h_x_given_y", "h_x")}
    )
    plot = figure(
        title=t("The entropies, as lengths"),
        x_axis_label=t("Bits"),
        x_range=(-0.03, 2.05),
        y_range=(5.6, -0.6),
        **SIZE,
    )
    plot.yaxis.update(ticker=list(range(6)), major_label_overrides=dict(enumerate(BARS.values())))
    plot.ygrid.visible = False
    shared = t("Overlap of H(X) and H(Y)")
    band = {"color": palette.CURVE, "alpha": 0.15, "legend_label": shared}
    plot.quad("h_x_given_y", "h_x", -0.6, 5.6, source=overlap, **band)
    plot.hbar("y", 0.6, "right", "left", source=bars, color="color", fill_alpha=0.8)
    fig.legend()
    fig.compact()
    return [mosaic, plot]
