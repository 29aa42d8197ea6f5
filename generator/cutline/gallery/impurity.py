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
    of_a = t(en="Share of A", zh="A 的占比")
    share = fig.slider("share", SHARES, value=0.5, label=of_a, format=".0%")
    of_b = t(en="B's part of the rest", zh="其余样本中 B 的占比")
    split = fig.slider("split", SPLITS, value=0.8, label=of_b, format=".0%")
    texts = {codes: ", ".join(map(str, codes)) for codes in CODINGS}
    coding = fig.choice("coding", texts, label=t(en="Codes of A, B, C", zh="A、B、C 的编码"))

    b = np.outer(SPLITS, 1 - SHARES)
    nodes = np.stack(np.broadcast_arrays(SHARES, b, 1 - SHARES - b), axis=-1)
    ginis, entropies = stats.gini(nodes), stats.entropy(nodes, base=2)
    covariances = stats.one_hot_covariance(nodes)
    variances = {codes: stats.code_variance(nodes, codes) for codes in CODINGS}

    def at(states: Any, split: float, share: float | None = None) -> Any:
        row = states[SPLITS.searchsorted(split)]
        return row if share is None else row[SHARES.searchsorted(share)]

    names = {
        "gini": t(en="Gini", zh="基尼不纯度"),
        "trace": t(en="Trace", zh="协方差矩阵的迹"),
        "entropy": t(en="Entropy (bits)", zh="熵（比特）"),
        "variance": t(en="Variance of the code", zh="整数编码的方差"),
    }

    @fig.readouts(coding, split, share, labels=names, formats=dict.fromkeys(names, ".3f"))
    def summary(codes: Any, *node: float) -> dict[str, Any]:
        return {
            "gini": at(ginis, *node),
            "trace": at(covariances, *node).trace(),
            "entropy": at(entropies, *node),
            "variance": at(variances[codes], *node),
        }

    bars = figure(
        title=t(en="The node", zh="结点中的类别"),
        x_axis_label=t(en="Integer code", zh="整数编码"),
        y_axis_label=t(en="Share", zh="占比"),
        y_range=(0, 1.12),
        **SIZE,
    )
    bars.xaxis.ticker, bars.xgrid.visible = [0, 1, 2], False

    @fig.source(coding, split, share, bits=16)
    def classes(codes: Any, *node: float) -> dict[str, Any]:
        return {"code": codes, "share": at(nodes, *node), "name": CLASSES, "colour": COLOURS}

    bars.vbar("code", 0.7, "share", source=classes, color="colour", fill_alpha=0.75)
    bars.text("code", "share", "name", source=classes, anchor="bottom_center", y_offset=-2)

    curves = figure(
        title=t(en="Three measures", zh="三种度量"),
        x_axis_label=of_a,
        y_axis_label=t(en="Impurity", zh="不纯度"),
        y_range=(-0.04, 1.66),
        **SIZE,
    )

    @fig.source(coding, split)
    def lines(codes: Any, split: float) -> dict[str, Any]:
        measures = {"gini": ginis, "entropy": entropies, "variance": variances[codes]}
        return {"share": SHARES} | {name: at(values, split) for name, values in measures.items()}

    here = fig.source(share)(lambda share: {"share": share})
    for name, colour, dash in (
        ("gini", palette.CURVE, "solid"),
        ("entropy", palette.SKY, "dashed"),
        ("variance", palette.GOLD, "dotted"),
    ):
        style = {"color": colour, "line_dash": dash, "line_width": 2.5}
        curves.line("share", name, source=lines, legend_label=names[name], **style)
    curves.vspan("share", source=here, color=palette.CURRENT, line_width=1.5)
    fig.drag(curves, x=share)

    matrix = figure(
        title=t(en="One-hot covariance", zh="独热向量的协方差"),
        x_range=CLASSES,
        y_range=CLASSES[::-1],
        x_axis_label=t(en="Class", zh="类别"),
        **SIZE,
    )
    matrix.grid.visible = False
    place = {"row": [r for r in CLASSES for _ in CLASSES], "column": CLASSES * 3}

    @fig.source(split, share, bits=8)
    def cells(*node: float) -> dict[str, Any]:
        values = at(covariances, *node).ravel()
        texts = [f"{value:z.3f}".replace("-", "−") for value in values]
        return {**place, "text": texts, "alpha": 1.4 * np.abs(values)}

    matrix.rect(
        "column",
        "row",
        0.94,
        0.94,
        source=cells,
        fill_color=palette.MUTED,
        fill_alpha="alpha",
        line_color=palette.FAINT,
    )
    key = t(en="Diagonal: sums to Gini", zh="对角线：总和即基尼不纯度")
    matrix.rect(
        CLASSES,
        CLASSES,
        0.94,
        0.94,
        fill_color=None,
        line_color=palette.CURVE,
        line_width=2.5,
        legend_label=key,
    )
    matrix.text("column", "row", "text", source=cells, anchor="center", text_font_size="11px")
    fig.legend()
    fig.compact()
    return [bars, matrix, curves]
