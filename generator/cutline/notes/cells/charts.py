"""The charts among a cell's outputs, each as a slot."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from urllib.parse import quote, unquote

from markdown_it.token import Token

from cutline.charts import finding
from cutline.charts.facts import facts_of
from cutline.charts.model import INSTALL, Spec, Unsupported, package_folder
from cutline.descriptions import PlotFacts
from cutline.notes import tokens
from cutline.notes.cells import media
from cutline.notes.cells.missing import missing_output
from cutline.notes.cells.model import Display, Output, without_home
from cutline.notes.cells.slots import Chart
from cutline.notes.context import Context
from cutline.notes.model import Link
from cutline.notes.slots import Passage
from cutline.notes.writing.markup import attribute

_NAMES = {"plotly": "Plotly", "vega": "Vega", "bokeh": "Bokeh"}


def chart(
    found: finding.Found,
    display: Display,
    describe: Callable[[Sequence[PlotFacts]], str],
    line: int,
    context: Context,
) -> Token | None:
    """None if it cannot be drawn, and the picture that is stored with it will have to do."""
    name, builder = _NAMES[found[0]], context.builder
    try:
        spec = finding.prepared(found, without_home)
    except finding.Damaged:
        why, message = "damaged_output", f"a stored {name} chart is damaged"
        hint = "run the cell again and save it"
    except Unsupported as error:
        why, message = "needs_jupyter", f"a {name} chart is left out, as it uses {error}"
        hint = "run the cell again with today's Bokeh, or store a picture of the chart"
    else:
        if package_folder(spec.kind):
            # A widget has too many states for a picture of each.
            still = "" if builder.in_state else next(_pictures(display, context), "")
            files = "".join(_files(spec, line, context))
            label = describe(facts_of(spec))
            slot = Chart(spec, line, Passage(label, ""), Passage(still, ""), Passage(files, ""))
            return tokens.written(lambda: Passage(builder.add(slot), ""), line)
        why, hint = "chart_no_library", INSTALL
        message = f"a {name} chart cannot be drawn, as its library is not installed"
    box = missing_output(context, line, why, message, hint)
    return None if display.data.keys() & media.IMAGES else box


def specs_in(output: Output) -> list[Spec]:
    """Of its sound charts, for those who have to know what a page will store."""
    data, specs = output.data if isinstance(output, Display) else {}, []
    found = [finding.in_json(kind, data[kind]) for kind in filter(finding.AS_JSON.fullmatch, data)]
    scripts = (data.get(kind, "") for kind in ("text/html", "application/javascript"))
    for one in found[:1] or (one for script in scripts for one in finding.in_script(script)):
        with suppress(finding.Damaged, Unsupported):
            specs.append(finding.prepared(one))
    return specs


def _pictures(display: Display, context: Context) -> Iterator[str]:
    for kind in filter(display.data.__contains__, media.IMAGES):
        if file := media.asset(kind, display.data[kind]):
            yield context.builder.add(file)


def _files(spec: Spec, line: int, context: Context) -> Iterator[str]:
    """A data file is published, or put in a handout, as an image would be."""
    for url in spec.files:
        link = context.builder.add(Link(quote(unquote(url)), unquote(url), "", line, embedded=True))
        yield f'<a hidden data-file="{attribute(url)}" href="{link}"></a>'
