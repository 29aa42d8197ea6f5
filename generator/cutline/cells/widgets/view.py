"""What some widgets display at one moment, as the state of a figure."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace

from cutline.cells.inside.canvases import CANVAS
from cutline.cells.inside.drawing import PLOT
from cutline.notes.cells.model import Display, Output, Printed

State = tuple[Output, ...]

_WARNING = re.compile(r"^.*:\d+: \w*Warning: .*\n(?:(?:.*\n){0,8}?  \S.*\n)?", re.MULTILINE)
#: Addresses, and the ids that libraries make up for their markup.
_ARBITRARY = re.compile(r"0x[0-9a-fA-F]+|T_[0-9a-f]{5}|[0-9a-f]{8}(?:-?[0-9a-f]{4}){6}")


def is_plot(output: Output) -> bool:
    return isinstance(output, Display) and PLOT in output.data


def is_undrawn(output: Output) -> bool:
    return isinstance(output, Display) and output.data.get(PLOT, True) is None


def error_in(state: State) -> str:
    errors = (o.text for o in state if isinstance(o, Printed) and o.stream == "traceback")
    return next(errors, "")


def as_state(outputs: Iterable[Output]) -> State:
    """With plots as drawings, each once: a function that returns its figure displays it twice."""
    state: list[Output] = []
    for output in outputs:
        if isinstance(output, Display) and is_plot(output):
            if (plot := Display({PLOT: output.data[PLOT]})) not in state:
                state.append(plot)
        elif isinstance(output, Printed) and output.stream == "stderr":
            text = _WARNING.sub("", output.text)
            state += [Printed(text, "stderr")] if text else []
        else:
            state.append(output)
    return tuple(state)


def as_images(outputs: Iterable[Output]) -> Iterator[Output]:
    """Outside a figure, a plot is the image that was displayed beside its drawing."""
    for output in outputs:
        if isinstance(output, Display) and is_plot(output):
            output = replace(output, data={k: v for k, v in output.data.items() if k != PLOT})
        yield output


def without_canvases(outputs: Iterable[Output], names: Container[str]) -> list[Output]:
    """Less the still pictures of these plots, which are changed in place."""
    return [o for o in outputs if not (isinstance(o, Display) and o.metadata.get(CANVAS) in names)]


def gist(states: Sequence[State]) -> str:
    """Equal for states that look the same to a reader."""
    return _ARBITRARY.sub("", repr(states))
