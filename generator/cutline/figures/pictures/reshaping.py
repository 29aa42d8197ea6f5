"""Changes to a matplotlib figure's size and margins. Each leaves in `undo` what takes it back."""

from contextlib import ExitStack

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.transforms import Bbox, BboxTransformFrom

from cutline.figures.pictures import stacking
from cutline.figures.pictures.renderer import POINTS

_LEAST_SHAPE = 0.62  # a narrow plot's height over its width
_LEAST_ROW = 140  # points, for a row of subplots with its labels
_MARGINS = ("left", "bottom", "right", "top", "wspace", "hspace")
_FARTHEST = 10  # times the figure's size: axes beyond that were put out of sight


def lays_itself_out(figure: Figure) -> bool:
    engine = figure.get_layout_engine()
    if isinstance(engine, ConstrainedLayoutEngine | TightLayoutEngine):
        return True
    return engine is not None and not engine.adjust_compatible


def margins_of(figure: Figure) -> dict[str, float]:
    return {name: getattr(figure.subplotpars, name) for name in _MARGINS}


def keep_places(figure: Figure, undo: ExitStack) -> None:
    """Call it before changing the margins, which moves axes that were placed by hand too."""
    for axes in figure.axes:
        undo.callback(_place, axes, axes.get_position(original=True))
    undo.callback(figure.subplots_adjust, **margins_of(figure))


def enclose_axes(figure: Figure, undo: ExitStack) -> None:
    """Jupyter shows axes that lie outside their figure, as after `subplots_adjust(right=2)`."""
    places = {axes: axes.get_position(original=True) for axes in figure.axes}
    reach = Bbox.union([Bbox.unit(), *places.values()])
    if not 1.001 < max(reach.size) < _FARTHEST or lays_itself_out(figure) or figure.subfigs:
        return
    inward = BboxTransformFrom(reach)
    keep_places(figure, undo)
    old = figure.subplotpars
    margins = Bbox.from_extents(old.left, old.bottom, old.right, old.top).transformed(inward)
    figure.subplots_adjust(*margins.extents)
    for axes, place in places.items():
        _place(axes, place.transformed(inward))
    for text in figure.texts:
        if text.get_transform() is figure.transFigure:
            undo.callback(text.set_position, text.get_position())
            x, y = inward.transform(text.get_position())
            text.set_position((x, y))
    across, down = figure.get_size_inches() * POINTS * reach.size
    _resize(figure, across, down, undo)


def make_narrow(figure: Figure, width: float, undo: ExitStack) -> None:
    across, down = figure.get_size_inches() * POINTS
    width = min(width, across)
    rows, height = 1, down
    if stacked := stacking.stack(figure, width, undo):
        rows, (across, height) = stacked
    least = _LEAST_SHAPE * width
    if not stacked:
        grids = filter(None, (axes.get_subplotspec() for axes in figure.axes))
        tiers = (place.get_topmost_subplotspec().get_geometry()[0] for place in grids)
        least = max(least, _LEAST_ROW * max(tiers, default=1))
    height = max(height * min(1, width / across), min(height, least))
    _resize(figure, width, rows * height, undo)
    heading = getattr(figure, "_suptitle", None)
    if stacked and heading:  # its place is a share of the height
        x, y = heading.get_position()
        undo.callback(heading.set_position, (x, y))
        heading.set_position((x, 1 - (1 - y) / rows**2))
    headings = [text for axes in figure.axes for text in (axes.title, axes.xaxis.label)]
    for text in (*headings, *figure.texts):
        if "$" not in text.get_text():  # matplotlib would break a formula at its spaces
            undo.callback(text.set_wrap, text.get_wrap())
            text.set_wrap(True)


def _resize(figure: Figure, width: float, height: float, undo: ExitStack) -> None:
    across, down = figure.get_size_inches()
    undo.callback(figure.set_size_inches, across, down, forward=False)
    figure.set_size_inches(width / POINTS, height / POINTS, forward=False)


def _place(axes: Axes, place: Bbox) -> None:
    in_layout = axes.get_in_layout()  # `set_position` would take it out
    axes.set_position(place)
    axes.set_in_layout(in_layout)
