"""Moving widgets from their start to one state, as a reader would, and putting them back."""

from __future__ import annotations

import json
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from cutline.cells.inside.canvases import figures
from cutline.cells.inside.drawing import PLOT, Formatter, drawn
from cutline.cells.inside.file_guard import FileGuard
from cutline.cells.inside.random_state import Generators
from cutline.cells.inside.reach import Reach, callbacks_of
from cutline.cells.inside.recording import Recorder, replaced
from cutline.cells.inside.watching import at_first_call, output_of, widgets
from cutline.jobs.tracking import Tracker

#: Past this, a new process for each state costs less than a checksum of the data.
_SECONDS_TO_CHECK = 0.2

#: That of the sweep under way, in a kernel that is not forked.
mover: Mover
_under_way = ExitStack()


def begin(*arguments: Any) -> None:
    global mover
    end()
    mover = Mover(*arguments)
    mover.prepare()
    _under_way.enter_context(mover.at_work())


def end() -> None:
    _under_way.close()


class Mover:
    """Making one changes nothing. Widgets are named by id, and `shown` are those of the figure."""

    def __init__(self, shell: Any, note: str, root: str, shown: list[str]) -> None:
        self._shell, self._recorder = shell, Recorder(shell)
        self._widgets, self._canvases = widgets(), figures()
        self._shown = [self._widgets[model] for model in shown if model in self._widgets]
        self._generators, self._guard = Generators(), FileGuard(root)
        self._tracker = Tracker(Path(note), Path(note).parent, Path(root))
        self._reported = 0
        self._stale: set[Any] = set()
        #: `interact` reads all of its controls, so a shortcut makes only its last call.
        self._puts_off = False
        self._put_off: dict[Any, _Observer] = {}  # by `Output`
        self._is_simple = True

    def prepare(self) -> None:
        self._formatter = Formatter(self._shell.display_formatter.format)
        self._saved = [(w, dict(vars(w)), dict(w._trait_values)) for w in self._widgets.values()]
        self._observers = [
            (handlers, place, _Observer(each, self._call, at_first_call(each)))
            for widget in self._reach().widgets
            for table in widget._trait_notifiers.values()
            for handlers in table.values()
            for place, each in enumerate(handlers)
            if each in callbacks_of(widget)
        ]
        self._put_back()
        began = time.process_time()
        self._checksum = self._take_checksum()
        if time.process_time() - began > _SECONDS_TO_CHECK:
            self._checksum = None

    @contextmanager
    def at_work(self) -> Iterator[None]:
        with ExitStack() as undo:
            undo.enter_context(self._guard.watching())
            undo.enter_context(self._tracker)
            # Python gives a warning once, so it would stand in whichever state came first.
            undo.enter_context(warnings.catch_warnings())
            warnings.simplefilter("ignore")
            undo.enter_context(replaced(self._shell.display_formatter, "format", self._formatter))
            for figure in self._canvases.values():
                undo.enter_context(replaced(figure, "stale_callback", self._note_stale))
            for handlers, place, observer in self._observers:
                handlers[place] = observer
                undo.callback(_unwrap, handlers)
            yield

    def visit(self, text: str) -> str:
        """From a `Request` to an `Answer`, both in JSON. See `widgets/visitors.py`."""
        request = json.loads(text)
        moves = [move for move in request["moves"] if self._differs(move)]
        took_shortcut = request["may_cut_short"] and len(moves) > 1
        answer = self._visit(request, moves, took_shortcut)
        if took_shortcut and not answer["is_spent"] and not _shows_something(answer["messages"]):
            answer = self._visit(request, moves, False)  # what came before it is still shown
        seen = self._tracker.seen()
        answer["inputs"], self._reported = seen if len(seen) > self._reported else {}, len(seen)
        return json.dumps(answer, default=self._as_json)

    def _visit(self, request: Any, moves: list[Any], takes_shortcut: bool) -> dict[str, Any]:
        self._stale.clear()
        self._formatter.is_too_crowded = crowded = request["is_too_crowded"]
        self._is_simple = True
        with self._recorder.recording():
            self._move(request, moves, takes_shortcut)
            changed = {n for n, figure in self._canvases.items() if figure in self._stale}
            canvases = {
                name: None if figure in self._formatter.figures else {PLOT: drawn(figure, crowded)}
                for name, figure in self._canvases.items()
                if name in changed or name in request["canvases"]
            }
        self._put_back()
        is_same = self._checksum is not None and self._take_checksum() == self._checksum
        return {
            "messages": self._recorder.messages,
            "canvases": canvases,
            "refused": self._guard.refused(),
            "is_spent": bool(changed) or not is_same,
            "is_simple": self._is_simple,
            "took_shortcut": takes_shortcut,
        }

    def _move(self, request: Any, moves: list[Any], takes_shortcut: bool) -> None:
        for move in moves:
            self._puts_off = takes_shortcut and move is not moves[-1]
            is_last = move is moves[-1] and not request["buttons"]
            self._formatter.draws = is_last or request["draws_all"]
            self._set(move)
        self._formatter.draws = True
        # Again, since a later control may have widened the range of an earlier one.
        for move in filter(self._differs, request["moves"]):
            self._set(move)
        for output, observer in list(self._put_off.items()):
            if output in self._shown:
                self._act(partial(observer, None))
        self._put_off.clear()
        for button in request["buttons"]:
            self._act(self._widgets[button].click)

    def _differs(self, move: Any) -> bool:
        model, attribute, value = move[0]
        now = getattr(self._widgets[model], attribute)
        return bool((list(now) if isinstance(now, tuple) else now) != value)

    def _set(self, move: Any) -> None:
        for model, attribute, value in move:
            given = tuple(value) if isinstance(value, list) else value
            self._act(partial(setattr, self._widgets[model], attribute, given))

    def _act(self, action: Callable[[], None]) -> None:
        self._generators.rewind()
        self._formatter.figures.clear()
        self._recorder.add("move", {})
        try:
            action()
        except (Exception, SystemExit):
            self._recorder.show_error()
        self._shell.events.trigger("post_execute")  # which displays the plots that are left open

    def _call(self, observer: _Observer, change: Any) -> None:
        if (output := observer.output) and self._puts_off:
            self._put_off[output] = observer
            return
        self._put_off.pop(output, None)
        if observer.generators:
            observer.generators.rewind()
        known = len(self._recorder.messages)
        observer.original(change)
        if output:
            self._is_simple &= self._only_replace(output, self._recorder.messages[known:])

    def _only_replace(self, output: Any, messages: list[dict[str, Any]]) -> bool:
        """Whether they clear this `Output` and change no other widget."""
        changed = {message["content"].get("comm_id") for message in messages} & self._widgets.keys()
        kinds = {message["msg_type"] for message in messages}
        return changed <= {output.model_id} and "clear_output" in kinds

    def _put_back(self) -> None:
        """Without a word to any observer."""
        for widget, attributes, traits in self._saved:
            widget.__dict__ = {**attributes, "_trait_values": dict(traits)}
        self._generators.rewind()

    def _reach(self) -> Reach:
        settings = getattr(sys.modules.get("matplotlib"), "rcParams", {})
        printing = sys.modules["numpy"].get_printoptions() if "numpy" in sys.modules else None
        return Reach([self._shown, repr(list(dict.values(settings))), printing])

    def _take_checksum(self) -> int | None:
        reach = self._reach()
        return reach.value if reach.is_complete else None

    def _note_stale(self, figure: Any, _: bool) -> None:
        self._stale.add(figure)

    def _as_json(self, thing: Any) -> Any:
        """Whatever else Jupyter can send, such as bytes, dates and numpy's numbers."""
        return json.loads(self._shell.kernel.session.pack([thing]))[0]


class _Observer:
    """Stands in for an observer, and is equal to it so that the author can still remove it."""

    def __init__(self, original: Any, call: Any, generators: Generators | None) -> None:
        self.original, self._call, self.generators = original, call, generators
        self.output = output_of(original)

    def __call__(self, change: Any) -> None:
        self._call(self, change)

    def __eq__(self, other: object) -> bool:
        return other is self or bool(other == self.original)

    def __hash__(self) -> int:
        return id(self)


def _unwrap(handlers: list[Any]) -> None:
    handlers[:] = [each.original if isinstance(each, _Observer) else each for each in handlers]


def _shows_something(messages: list[dict[str, Any]]) -> bool:
    """Whether each `Output` that was cleared was written to as well."""
    is_waiting = False
    for message in messages:
        with suppress(KeyError):
            if is_waiting and message["content"]["data"]["state"]["msg_id"] == "":
                return False
        if not message["msg_type"].startswith(("comm_", "move")):
            is_waiting = message["msg_type"] == "clear_output"
    return True
