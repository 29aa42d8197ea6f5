"""The commonest parts of matplotlib."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes


def draw() -> Axes:
    plt.plot([0, 1], [0, 1], "o-", label="Line")
    plt.hist([0, 1], bins=2)
    plt.xlabel("$x^2$")
    plt.legend()
    return plt.gca()
