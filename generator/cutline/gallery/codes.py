"""A Huffman code as a tree and as an area, and what it costs when made for other probabilities."""

from functools import cache
from itertools import product
from typing import Any, Literal

import numpy as np
from bokeh.models import HoverTool
from bokeh.plotting import figure

from cutline import Figure, palette, stats
from cutline.gallery._code_tree import code_tree
from cutline.gallery._marks import LEAST_WIDTH

Name = Literal["even", "halves", "lopsided", "reversed"]
DISTRIBUTIONS = {
    "even": (1 / 4, 1 / 4, 1 / 4, 1 / 4),
    "halves": (1 / 2, 1 / 4, 1 / 8, 1 / 8),
    "lopsided": (0.9, 0.05, 0.03, 0.02),
    "reversed": (1 / 8, 1 / 8, 1 / 4, 1 / 2),
}
COLOURS = dict(zip("ABCD", palette.SERIES, strict=False))
LETTER = 0.03  # the share of a phone's frame that one letter takes


def draw(
    fig: Figure, *, source: Name = "halves", model: Name = "halves", block: Literal[1, 2, 3] = 1
) -> list[Any]:
    t = fig.text
    texts = {"even": t("Even"), "halves": t("Halves")}
    texts |= {"lopsided": t("Lopsided"), "reversed": t("Reversed")}
    controls = (
        fig.choice("source", texts, value=source, label=t("Symbols")),
        fig.choice("model", texts, value=model, label=t("Code for")),
        fig.slider("block", (1, 2, 3), value=block, label=t("Block length")),
    )
    names = {"length": t("Mean length per symbol"), "entropy": t("Entropy")}
    names |= {"cross_entropy": t("Cross-entropy"), "kl": t("KL divergence")}

    @fig.readouts(*controls, labels=names, formats=dict.fromkeys(names, t("{:.3f} bits")))
    def bits(source: str, model: str, size: int) -> dict[str, Any]:
        p, q, code = DISTRIBUTIONS[source], DISTRIBUTIONS[model], _code(source, model, size)
        return {
            "length": stats.mean_length(code["p"], code["word"]) / size,
            "entropy": stats.entropy(p, base=2),
            "cross_entropy": stats.cross_entropy(p, q, base=2),
            "kl": stats.kl_divergence(p, q, base=2),
        }

    @fig.source(*controls)
    def bars(source: str, model: str, size: int) -> dict[str, Any]:
        code = _code(source, model, size)
        p = code["p"]

        def fitting(texts: list[str]) -> list[str | None]:
            return [s if LETTER * len(s) < wide else None for s, wide in zip(texts, p, strict=True)]

        height = [len(word) / size for word in code["word"]]
        labels = {"block_text": fitting(code["block"]), "word_text": fitting(code["word"])}
        return code | labels | {"middle": p.cumsum() - p / 2, "height": height}

    area: Any = figure(
        title=t("The area is the mean length"),
        x_axis_label=t("Probabilities, side by side"),
        y_axis_label=t("Bits per symbol"),
        x_range=(-0.02, 1.02),
        y_range=(-1.5, 5.4),
        width=340,
        min_width=LEAST_WIDTH,
        height=300,
    )
    area.xgrid.visible, area.yaxis.ticker = False, list(range(6))
    drawn = area.vbar(
        "middle", "p", "height", source=bars, color="colour", fill_alpha=0.3, line_width=0.7
    )
    # Both stand below the bars, where neither level line can cross them.
    below = {"source": bars, "anchor": "top_center", "text_font_size": "11px"}
    area.text("middle", 0, "block_text", text_color="colour", y_offset=2, **below)
    area.text("middle", 0, "word_text", y_offset=15, **below)
    tips = [(t("Symbols"), "@block"), (t("Codeword"), "@word"), ("p", "@p{0.0[00000]}")]
    area.add_tools(HoverTool(renderers=[drawn], tooltips=tips))
    levels = fig.source(*controls)(bits)
    for name, colour, dash, width in (
        ("length", palette.CURRENT, "solid", 1.5),
        ("entropy", palette.GOLD, "5 5", 3),
    ):
        look = {"color": colour, "line_dash": dash, "line_width": width}
        area.segment(0, name, 1, name, source=levels, legend_label=names[name], **look)
    fig.legend()
    fig.compact()
    return [code_tree(fig, controls, _code), area]


@cache
def _code(source: str, model: str, size: int) -> dict[str, Any]:
    """A row for each block of symbols, in the order of the codewords."""
    words = stats.huffman_code(stats.block_distribution(DISTRIBUTIONS[model], size))
    order = np.argsort(words)
    blocks = np.array(["".join(letters) for letters in product(COLOURS, repeat=size)])[order]
    return {
        "word": sorted(words),
        "block": blocks.tolist(),
        "colour": [COLOURS[block[0]] for block in blocks],
        "p": stats.block_distribution(DISTRIBUTIONS[source], size)[order],
    }
