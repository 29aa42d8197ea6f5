"""A chart's element, which `js/charts.js` brings to life."""

from cutline.charts.model import Poster, Spec

_INPUT_HEIGHT = 30


def height(spec: Spec, poster: Poster) -> int:
    return ((spec.kind == "vega" and poster.height) or spec.height) + spec.inputs * _INPUT_HEIGHT


def element(spec: Spec, poster: Poster, label: str, inside: str, needs_host: bool = False) -> str:
    """Its size is known before it is drawn, or else its least. `label` and `inside` are HTML.

    One that `needs_host` is not drawn in a single file.
    """
    width, shape = spec.width, "fixed" if spec.kind == "plotly" else "open"
    if spec.kind == "vega" and poster.data and '"width":"container"' not in spec.json:
        width, shape = poster.width, "fixed" if spec.refits else "scaled"
    inputs = spec.inputs * _INPUT_HEIGHT
    style = f"--height:{height(spec, poster) - inputs}" + f";--width:{width}" * bool(width)
    style += f";--inputs:{inputs}px" * bool(inputs)
    if spec.kind == "vega" and poster.width and not (poster.data or spec.refits):
        style += f";--guess:{poster.width}"  # as it was without its data
    return (
        f'<div data-chart="{spec.kind}" data-libraries="{" ".join(spec.libraries)}"'
        f' data-shape="{shape}"{" data-refits" * spec.refits} style="{style}"'
        f'{" data-remote" * needs_host} role="figure" aria-label="{label}">{inside}</div>\n'
    )


def stand_in(picture_url: str, label: str, line: str, is_exact: bool = True) -> str:
    """What is there until the chart is drawn, or only where no script runs. All three are HTML."""
    if not picture_url:
        return f'<p class="chart-line">{line}</p>'
    rough = "" if is_exact else " rough"
    return f'<img class="chart-still{rough}" src="{picture_url}" alt="{label}" loading="lazy">'
