"""Gini and entropy ignore how classes are numbered; the variance of an integer code does not."""

from typing import Any

import numpy as np
from bokeh.plotting import figure

from cutline import Figure, palette, stats

CLASSES = ["A", "B", "C"]
COLOURS = [palette.NEGATIVE, palette.POSITIVE, palette.ACCENT]
CODINGS = ((0, 1, 2), (0, 2, 1), (1, 0, 2))  # the other three are their mirror images
SHARES, SPLITS = np.arange(31) / 30, np.arange(11) / 10  # thirtieths reach both 1/2 and 1/3
SIZE = {"width": 230, "height": 270}


def draw(fig: Figure) -> list[Any]:
    t = fig.text
    of_a = t("Share of A")
    share = fig.slider("share", SHARES, value=0.5, label=of_a, format=".0%")
    of_b = t("B's part of the rest")
    split = fig.slider("split", SPLITS, value=0.8, label=of_b, format=".0%")
    texts = {codes: ", ".join(map(str, codes)) for codes in CODINGS}
    coding = fig.choice("coding", texts, label=t("Codes of A, B, C"))

    b = np.outer(SPLITS, 1 - SHARES)
    nodes = np.stack(np.broadcast_arrays(SHARES, b, 1 - SHARES - b), axis=-1)
    ginis, entropies = stats.gini(nodes), stats.entropy(nodes, base=2)
    covariances = stats.one_hot_covariance(nodes)
    variances = {codes: stats.code_variance(nodes, codes) for codes in CODINGS}

    names = {
        "gini": t("Gini"),
        "trace": t("Trace"),
        "entropy": t("Entropy (bits)"),
        "variance": t("Variance of the code"),
    }

    node = split.index, share.index

    @fig.readouts(coding, *node, labels=names, formats=dict.fromkeys(names, ".3f"))
    def summary(codes: Any, *at: int) -> dict[str, Any]:
        measures = {"gini": ginis[at], "trace": covariances[at].trace(), "entropy": entropies[at]}
        return measures | {"variance": variances[codes][at]}

    bars = figure(title=t("The node"), y_range=(0, 1.12), **SIZE)
    bars.xaxis.update(axis_label=t("Integer code"), ticker=[0, 1, 2])
    bars.yaxis.axis_label, bars.xgrid.visible = t("Share"), False

    @fig.source(coding, *node, bits=16)
    def classes(codes: Any, *at: int) -> dict[str, Any]:
        return {"code": codes, "share": nodes[at], "name": CLASSES, "colour": COLOURS}

    bars.vbar("code", 0.7, "share", source=classes, color="colour", fill_alpha=0.75)
    bars.text("code", "share", "name", source=classes, anchor="bottom_center", y_offset=-2)

    curves = figure(title=t("Three measures"), y_range=(-0.04, 1.66), **SIZE)
    curves.xaxis.axis_label, curves.yaxis.axis_label = of_a, t("Impurity")

    @fig.source(coding, split.index)
    def lines(codes: Any, k: int) -> dict[str, Any]:
        measures = {"gini": ginis[k], "entropy": entropies[k], "variance": variances[codes][k]}
        return {"share": SHARES, **measures}

    for name, colour, dash in (
        ("gini", palette.CURVE, "solid"),
        ("entropy", palette.SKY, "dashed"),
        ("variance", palette.GOLD, "dotted"),
    ):
        style = {"color": colour, "line_dash": dash, "line_width": 2.5}
        curves.line("share", name, source=lines, legend_label=names[name], **style)
    here = fig.source(share)(lambda share: {"share": share})
    curves.vspan("share", source=here, color=palette.CURRENT, line_width=1.5)
    fig.drag(curves, x=share)

    matrix = figure(title=t("One-hot covariance"), x_range=CLASSES, y_range=CLASSES[::-1], **SIZE)
    matrix.xaxis.axis_label, matrix.grid.visible = t("Class"), False
    place = {"row": [r for r in CLASSES for _ in CLASSES], "column": CLASSES * 3}

    @fig.source(*node, bits=8)
    def cells(*at: int) -> dict[str, Any]:
        values = covariances[at].ravel()
        texts = [f"{value:z.3f}".replace("-", "−") for value in values]
        return {**place, "text": texts, "alpha": 1.4 * np.abs(values)}

    grey = {"fill_color": palette.MUTED, "fill_alpha": "alpha", "line_color": palette.FAINT}
    matrix.rect("column", "row", 0.94, 0.94, source=cells, **grey)
    outline = {"fill_color": None, "line_color": palette.CURVE, "line_width": 2.5}
    matrix.rect(CLASSES, CLASSES, 0.94, 0.94, legend_label=t("Diagonal: sums to Gini"), **outline)
    matrix.text("column", "row", "text", source=cells, anchor="center", text_font_size="11px")
    fig.legend()
    fig.compact()
    return [bars, matrix, curves]
