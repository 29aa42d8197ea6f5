"""The widgets of one view as a reader would have them: she moves one, and sees what it displays."""

from collections.abc import Container, Sequence

from cutline.cells.inside.sweeping import PLOT, REDRAWS
from cutline.cells.kernel import Message
from cutline.cells.widgets.front_end import Area, FrontEnd, Widget, is_write
from cutline.cells.widgets.kernel_calls import KernelCalls
from cutline.cells.widgets.still import as_outputs
from cutline.notes.cells.model import Display, Output, Printed

State = tuple[Output, ...]


def is_plot(output: Output) -> bool:
    return isinstance(output, Display) and PLOT in output.data


def error_in(state: State) -> str:
    errors = (o.text for o in state if isinstance(o, Printed) and o.stream == "traceback")
    return next(errors, "")


class View:
    def __init__(self, kernel: KernelCalls, front_end: FrontEnd, roots: Sequence[Widget]) -> None:
        self.kernel, self.front_end, self._roots = kernel, front_end, roots
        self._stray = Area()  # for a function that displays outside any `Output`
        #: The plots that the widgets have changed in place, each by its name.
        self.canvases: dict[str, Area] = {}
        #: Counts whatever the widgets have displayed or cleared.
        self.writes = 0

    @property
    def widgets(self) -> list[Widget]:
        return self.front_end.inside(self._roots)

    @property
    def in_answers(self) -> set[Widget]:
        return self.front_end.in_answers(self._roots)

    def move(self, widget: Widget, attribute: str, value: object) -> None:
        if widget.id in self.front_end.widgets and widget.state.get(attribute) != value:
            self._follow(self.kernel.move(widget.id, attribute, value))

    def press(self, button: Widget) -> None:
        self._follow(self.kernel.press(button.id))

    def displayed(self, silent: Container[object]) -> State:
        """All but the `silent` widgets themselves."""
        strays = (output for output in self._stray.outputs if not self.front_end.viewed(output))
        state = _each_plot_once(
            [*as_outputs(self.front_end.contents(self._roots), silent), *strays]
        )
        if error_in(state):  # the canvases are as some other state left them
            return state
        return (*(plot for canvas in self.canvases.values() for plot in canvas.outputs), *state)

    def _follow(self, messages: Sequence[Message]) -> None:
        areas = [self._stray, *(widget.area for widget in self.widgets)]
        for area in areas:
            area.begin_state()
        captured = self.front_end.writes
        strays = list(filter(is_write, self.front_end.take(messages)))
        self.writes += self.front_end.writes - captured + len(strays)
        if error_in(self._stray.outputs) and messages:
            self._stray.messages.clear()  # it belongs to the state that raised it
        for message in strays:
            kind, content = message["msg_type"], message["content"]
            name = content.get("metadata", {}).get(REDRAWS)
            area = self._blank_canvas(name) if name else self._stray
            if content.get("data") != {}:  # or the function has displayed that canvas itself
                area.take(kind, content)
        for area in areas:
            area.end_state()

    def _blank_canvas(self, name: str) -> Area:
        for widget in self.widgets:
            widget.area.drop_canvases([name])
        self.canvases[name] = Area()
        return self.canvases[name]


def _each_plot_once(outputs: Sequence[Output]) -> State:
    """A function that returns its figure has it displayed twice."""
    return tuple(o for n, o in enumerate(outputs) if not (is_plot(o) and o in outputs[:n]))
