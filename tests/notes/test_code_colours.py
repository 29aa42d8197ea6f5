import re
from pathlib import Path

CSS = Path(__file__).parents[2] / "templates" / "css" / "code.css"


def luminance(colour):
    """As WCAG 2 defines it."""
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def test_every_colour_is_readable_on_its_background():
    pairs = re.findall(r"light-dark\((#\w+), (#\w+)\)", CSS.read_text(encoding="utf-8"))
    assert pairs
    for light, dark in pairs:
        assert (luminance("#f4f2ec") + 0.05) / (luminance(light) + 0.05) >= 4.5
        assert (luminance(dark) + 0.05) / (luminance("#22252a") + 0.05) >= 4.5
