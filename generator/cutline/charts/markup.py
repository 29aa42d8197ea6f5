"""A chart's element, which `js/charts.js` brings to life."""

from cutline.charts.model import Poster, Spec

_INPUT_HEIGHT = 30


def height(spec: Spec, poster: Poster) -> int:
    return ((spec.kind == "vega" and poster.height) or spec.height) + spec.inputs * _INPUT_HEIGHT


def element(spec: Spec, poster: Poster, label: str, inside: str, needs_host: bool = False) -> str:
    """Its size is settled here, and the chart is fitted to it. `label` and `inside` are HTML.

    One that `needs_host` is not drawn in a single file.
    """
    sizes = {"height": height(spec, poster) - spec.inputs * _INPUT_HEIGHT, "width": spec.width}
    is_scaled = False
    if spec.kind == "vega" and poster.width and '"width":"container"' not in spec.json:
        sizes["guess" if poster.is_estimate else "width"] = poster.width
        is_scaled = not spec.refits
    style = ";".join(f"--{name}:{size}" for name, size in sizes.items() if size)
    style += f";--inputs:{spec.inputs * _INPUT_HEIGHT}px" * bool(spec.inputs)
    style += ";--least:0" * (not poster.has_text)
    flags = {"refits": spec.refits, "themed": spec.follows_theme, "remote": needs_host}
    return (
        f'<div data-chart="{spec.kind}" data-libraries="{" ".join(spec.libraries)}"'
        f' data-shape="{"scaled" if is_scaled else "fixed"}" style="{style}"'
        f"{''.join(f' data-{name}' for name, is_set in flags.items() if is_set)}"
        f' role="figure" tabindex="0" aria-label="{label}">{inside}</div>\n'
    )


def stand_in(picture_url: str, label: str, line: str, is_exact: bool = True) -> str:
    """What is there until the chart is drawn, or only where no script runs. All three are HTML."""
    if not picture_url:
        return f'<p class="chart-line">{line}</p>'
    rough = "" if is_exact else " rough"
    return f'<img class="chart-still{rough}" src="{picture_url}" alt="{label}" loading="lazy">'
