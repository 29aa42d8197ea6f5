"""Colours that follow the reader's light or dark theme.

Each name is the light colour, an ordinary string that Bokeh accepts anywhere. In a dark page the
runtime and the poster replace it with its partner in `DARK`; any other colour stays as it is.
The hues follow Okabe and Ito's colour-blind-safe set.
"""

POSITIVE = "#c8500a"
NEGATIVE = "#0a6eb4"
CURRENT = "#16161d"
CURVE = "#00805f"
ACCENT = "#a84f8f"
GOLD = "#b58100"
SKY = "#3d9bd1"

INK = "#2b2a28"
MUTED = "#6b6862"
FAINT = "#c4c0b7"
GRID = "#ebe8e0"
PAPER = "#fdfcf9"

#: For classes or models; the first two are the negative and the positive class.
SERIES = (NEGATIVE, POSITIVE, CURVE, ACCENT, GOLD, SKY)

DARK = {
    POSITIVE: "#f59552",
    NEGATIVE: "#62b3f0",
    CURRENT: "#fffffe",
    CURVE: "#3fc9a0",
    ACCENT: "#e096cb",
    GOLD: "#e8c04d",
    SKY: "#a5dcf7",
    INK: "#e2dfd8",
    MUTED: "#a5a199",
    FAINT: "#595a5e",
    GRID: "#2d2f34",
    PAPER: "#191b1f",
    # Bokeh's defaults for glyphs, text, axes, grids and backgrounds.
    "#1f77b4": "#62b3f1",
    "#444444": "#e2dfd9",
    "black": "#e2dfda",
    "#e5e5e5": "#2d2f35",
    "#ffffff": "#191b20",
}
