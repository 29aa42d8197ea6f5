"""A prefix code as a tree. Forks halve the width, so a leaf has the share that it rules out."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from bokeh.plotting import figure

from cutline import Figure, palette
from cutline.gallery._marks import LEAST_WIDTH

LETTER = 0.026  # the share of a phone's frame that one letter takes
SHRINK = 0.8  # each level is this much as tall as the one above
LABELLED = 3  # levels whose branches show their bit


def code_tree(fig: Figure, controls: Sequence[Any], code: Callable[..., dict[str, Any]]) -> Any:
    """`code` gives the columns `word`, `block`, `colour` and `p` for each state of `controls`."""

    @fig.source(*controls, bits=16)
    def branches(*state: Any) -> dict[str, Any]:
        """A branch is as thick as the share of the messages that take it."""
        words, flow = code(*state)["word"], defaultdict[str, float](float)
        for word, p in zip(words, code(*state)["p"], strict=True):
            for length in range(1, len(word) + 1):
                flow[word[:length]] += p
        x0, y0 = _places([prefix[:-1] for prefix in flow], words)
        x1, y1 = _places(list(flow), words)
        width = 0.7 + 9 * np.array(list(flow.values()))
        return {"x0": x0, "y0": y0, "x1": x1, "y1": y1, "width": width}

    @fig.source(*controls, bits=16)
    def digits(*state: Any) -> dict[str, Any]:
        words = code(*state)["word"]
        ends = sorted({word[:length] for word in words for length in range(1, LABELLED + 1)})
        x, y = (_places(ends, words) + _places([end[:-1] for end in ends], words)) / 2
        bits = [end[-1] for end in ends]
        return {"x": x, "y": y, "text": bits, "aside": [10 if bit == "1" else -10 for bit in bits]}

    @fig.source(*controls, bits=16)
    def leaves(*state: Any) -> dict[str, Any]:
        words, blocks = code(*state)["word"], code(*state)["block"]
        room = 0.5 ** np.array([len(word) for word in words])
        x, y = _places(words, words)
        return {
            "x": x,
            "y": y,
            "size": np.clip(250 * room, 3, 11),
            "colour": code(*state)["colour"],
            "text": np.where(room > LETTER * len(blocks[0]), blocks, np.array(None)).tolist(),
        }

    plot: Any = figure(title=fig.text("The Huffman tree"), x_range=(0, 1), y_range=(1.2, -0.05))
    plot.update(width=340, min_width=LEAST_WIDTH, height=300)
    plot.axis.visible = plot.grid.visible = False
    look = {"color": palette.FAINT, "line_width": "width", "line_cap": "round"}
    plot.segment("x0", "y0", "x1", "y1", source=branches, **look)
    plot.text("x", "y", source=digits, x_offset="aside", y_offset=-6, anchor="center")
    plot.scatter("x", "y", source=leaves, size="size", color="colour", line_color=None)
    below = {"anchor": "top_center", "y_offset": 8, "text_font_size": "11px"}
    plot.text("x", "y", source=leaves, text_color="colour", **below)
    return plot


def _places(prefixes: Sequence[str], words: Sequence[str]) -> Any:
    """The x and y of the nodes that these bits lead to, in the tree of `words`."""
    depth = np.array([len(prefix) for prefix in prefixes])
    x = (np.array([int(prefix or "0", 2) for prefix in prefixes]) + 0.5) / 2**depth
    return np.array([x, (1 - SHRINK**depth) / (1 - SHRINK ** max(map(len, words)))])
