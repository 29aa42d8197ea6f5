"""A picture whose states are Plotly or Altair charts. Neither library is imported here."""

import base64
from dataclasses import replace
from html import escape
from typing import Any

from cutline import palette
from cutline.charts import finding, markup, posters
from cutline.charts.facts import facts_of
from cutline.charts.model import INSTALL, Kind, Poster, Spec, package_folder
from cutline.charts.packing import SharedParts
from cutline.descriptions import describe, names_something
from cutline.figures.compiled import FigureError
from cutline.figures.pictures.panel import Picture
from cutline.figures.states import States
from cutline.problems import Message
from cutline.words import Words

_COLUMN, _LEAST_WIDTH = 768, 340


def kind_of_chart(drawn: object) -> Kind | None:
    bases = {(base.__module__.partition(".")[0], base.__name__) for base in type(drawn).__mro__}
    if ("plotly", "BaseFigure") in bases:
        return "plotly"
    return "vega" if ("altair", "TopLevelMixin") in bases else None


def spec_of(chart: Any) -> Spec | None:
    """None if it is no chart."""
    if not (kind := kind_of_chart(chart)):
        return None
    if not package_folder(kind):
        raise FigureError("an Altair chart needs vl-convert-python", INSTALL)
    text = chart.to_json() if kind == "plotly" else chart.to_json(validate=False, indent=None)
    spec = finding.prepared((kind, text))
    if spec.files:
        message = f"the chart names the file {spec.files[0]}, which a figure cannot publish"
        raise FigureError(message, "read it with pandas, and give the chart the table")
    return spec


class ChartStates:
    def __init__(self, states: States, words: Words) -> None:
        self._states, self._words = states, words
        self._shared = SharedParts()
        self._first: Spec
        #: Of each state, all but its specification, and the element that holds that.
        self.taken: list[tuple[Spec, str]] = []
        self._labels: list[str] = []

    def take(self, spec: Spec) -> None:
        if is_first := len(self.taken) == self._states.first:
            self._first = spec
        self._labels.append(describe(facts_of(spec), self._words) or self._words["chart"])
        self.taken.append(
            (replace(spec, json="", offline=""), self._shared.add(spec.json, is_first))
        )

    def picture(self) -> Picture:
        first = self._first
        poster = posters.of_vega(first.json) if first.kind == "vega" else Poster()
        if poster.fault:
            raise FigureError(f"Vega cannot draw this chart: {poster.fault}")
        media = "image/png" if poster.suffix == ".png" else "image/svg+xml"
        url = f"data:{media};base64,{base64.b64encode(poster.data).decode()}" * bool(poster.data)
        line, parts = self._words["chart_needs_script"], self._shared.element()

        def state(number: int) -> str:
            spec, stored = self.taken[number]
            label = escape(self._labels[number])
            if number != self._states.first:
                return markup.element(spec, Poster(), label, stored, bool(spec.remote))
            inside = markup.stand_in(url, label, escape(line)) + stored
            return markup.element(first, poster, label, inside, bool(spec.remote)) + parts

        def draw(width: int, height: int) -> str:
            size = f'width="{width}" height="{height}"'
            text = f'<text x="50%" y="50%" text-anchor="middle" fill="{palette.MUTED}">'
            inside = f'<image href="{url}" {size}/>' if url else f"{text}{escape(line)}</text>"
            return f"<svg {size}>{inside}</svg>"

        hint = "give the chart the data itself"
        remote = {spec.remote[0] for spec, _ in self.taken if spec.remote}
        height = markup.height(first, poster)
        return Picture(
            count=len(self.taken),
            state=state,
            controls=self._states.names,
            first=self._states.first,
            width=poster.width or first.width or _COLUMN,
            height=height,
            least_width=_LEAST_WIDTH,
            height_beside=height,
            narrow_below=0,
            draw=draw,
            messages=tuple(
                Message(f"its chart needs {one}, and lacks that offline", hint, "warning")
                for one in sorted(remote)[:1]
            ),
            libraries=tuple({name: 0 for spec, _ in self.taken for name in spec.libraries}),
            description=self._labels[self._states.first],
            is_named=names_something(facts_of(first)),
        )
