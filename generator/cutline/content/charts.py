"""Drawing the posters of charts, in a process that a bad specification may hang or crash."""

import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from cutline.charts import posters, vega
from cutline.charts.model import Poster, Spec
from cutline.content.files import Files
from cutline.content.pages import Page
from cutline.jobs.cache import Cache
from cutline.jobs.fingerprints import of_bytes
from cutline.jobs.scheduler import LoneCall, Scheduler
from cutline.jobs.workers import WorkerDied, WorkerTimedOut
from cutline.notes.cells.slots import Chart, State
from cutline.notes.model import Link, Note
from cutline.notes.slots import keys_in
from cutline.problems import Problem

_SECONDS, _SECONDS_EACH = 30, 2
_TABLES = (".csv", ".tsv", "json")
_LARGEST_TABLE = 5_000_000  # bytes


def with_posters(
    pages: list[Page], scheduler: Scheduler, problems: list[Problem], files: Files
) -> list[Page]:
    charts = {
        page: {chart: _with_its_files(chart, page, files) for chart in own}
        for page in pages
        if (own := _with_a_poster(page.note))
    }
    known = _drawn([[*found.values()] for found in charts.values()], scheduler)
    made = {}
    for page, found in charts.items():
        drawn = {chart: known[spec] for chart, spec in found.items()}
        key = of_bytes(page.key, *(spec.json for spec in found.values() if spec.files))
        made[page] = replace(page, posters=drawn, key=key)
        for chart, spec in found.items():
            if fault := known[spec].fault:
                message, hint = f"Vega cannot draw this chart: {fault}", "mend it in its cell"
                problems.append(page.problem(chart.line, message, hint, "warning"))
    return [made.get(page, page) for page in pages]


def _with_a_poster(note: Note) -> list[Chart]:
    """Plotly has none without a browser. Of a widget's states only the first is ever printed."""
    charts = [chart for chart in note.all(Chart) if chart.spec.kind != "plotly"]
    states = (state for state in note.all(State) if not state.is_first) if charts else ()
    later = {slot for state in states for slot in note.within(state)}
    return [chart for chart in charts if chart not in later]


def _with_its_files(chart: Chart, page: Page, files: Files) -> Spec:
    """Only the tables that the site publishes are read."""
    texts = {}
    for url, key in zip(chart.spec.files, keys_in(chart.files.html), strict=True):
        link = page.note.slots[key]
        target = page.links.get(link) if isinstance(link, Link) else None
        if target and target.is_file and url.lower().endswith(_TABLES):
            with suppress(OSError):
                if len(data := files.read(target.source)) <= _LARGEST_TABLE:
                    texts[url] = data.decode("utf-8-sig", "replace")  # as the browser reads it
    return vega.with_tables(chart.spec, texts) if texts else chart.spec


def _drawn(batches: list[list[Spec]], scheduler: Scheduler) -> dict[Spec, Poster]:
    """A batch that fails is tried again one by one, and the chart at fault has no poster."""

    def start(specs: list[Spec]) -> LoneCall:
        limit = _SECONDS + _SECONDS_EACH * len(specs)
        return scheduler.start_alone("charts", f"{__name__}:draw", specs, warm_up=(), timeout=limit)

    keys = {spec: Cache.key("poster", spec.json) for batch in batches for spec in batch}
    known = {spec: scheduler.cache.get(key) for spec, key in keys.items()}
    stale = ([spec for spec in dict.fromkeys(batch) if known[spec] is None] for batch in batches)
    calls = [(specs, start(specs)) for specs in stale if specs]
    for done, (specs, call) in enumerate(calls, start=1):
        drawn = [Poster()]
        with suppress(WorkerDied, WorkerTimedOut):
            drawn = call.result()
        if len(drawn) < len(specs):
            calls += (([spec], start([spec])) for spec in specs)
            continue
        for spec, poster in zip(specs, drawn, strict=True):
            known[spec] = poster
            scheduler.cache.put(keys[spec], poster)
        scheduler.progress("pages with charts", done, len(calls))
    return known


def draw(specs: Sequence[Spec]) -> list[Poster]:
    return [posters.of_vega(s.json) if s.kind == "vega" else _of_bokeh(s.json) for s in specs]


def _of_bokeh(stored: str) -> Poster:
    """As a figure's poster is drawn, if that can show all of it."""
    from bokeh.core.serialization import Deserializer
    from bokeh.plotting import figure  # noqa: F401  It registers the model of that name.

    from cutline.figures.compiler import compile_drawn
    from cutline.figures.figure import Figure

    logging.disable()  # Bokeh would tell of each property that it no longer has
    with suppress(Exception):  # as for a document of another version, which BokehJS may yet read
        roots = Deserializer().deserialize(json.loads(stored)["roots"])
        compiled = compile_drawn(Figure("en").parts, roots, {})
        if not any(message.severity == "warning" for message in compiled.messages):
            return Poster(compiled.picture.encode(), ".svg", *posters.size_of(compiled.picture))
    return Poster()
