"""Moving the widgets of one view through their positions, and keeping what is displayed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from cutline.cells.kernel import SHELL, Session
from cutline.cells.widgets.front_end import Area, FrontEnd, Widget, is_write
from cutline.cells.widgets.knobs import Knob, description, knob_for
from cutline.cells.widgets.still import as_outputs
from cutline.notes.notebooks.model import Output

State = tuple[Output, ...]


class Sweep:
    def __init__(self, session: Session, front_end: FrontEnd, roots: Sequence[Widget]) -> None:
        self._session, self._front_end, self._roots = session, front_end, roots
        self._inside = session.load("sweeping")
        self._all = list(filter(None, map(knob_for, front_end.inside(roots))))
        #: Those that become controls.
        self.knobs = list(self._all)
        #: The widgets that only repeat a knob, and so are not shown.
        self.merged: set[Widget] = set()
        #: What `explore` saw, from which the size of a state can be told.
        self.samples: list[State] = []
        self._button = ""
        self._stray = Area()  # for a function that displays outside any `Output`
        self._writes = 0

    @contextmanager
    def under_way(self) -> Iterator[None]:
        """Afterwards the kernel is as the cell left it, unless it has failed."""
        self._session.evaluate(f"{self._inside}.begin({SHELL})")
        yield
        self._move({}, self._all)
        self._session.evaluate(f"{self._inside}.end()")

    def explore(self) -> None:
        """Finds which widgets move anything, by moving each to its far end and back."""
        self._name_knobs()
        self._merge_linked()
        candidates = sorted(self.knobs, key=lambda knob: knob.plays)
        self._probe(candidates)
        buttons = [w for w in self._front_end.inside(self._roots) if w.kind == "Button"]
        if not self.knobs and len(buttons) == 1:  # as `interact_manual` has
            self._button = buttons[0].id
            self.knobs = [knob for knob in self._all if knob in candidates]
            self.merged.add(buttons[0])
            self._probe(candidates)
            if not self.knobs:
                self._button = ""
                self.merged.remove(buttons[0])

    def state(self, positions: Mapping[Knob, int]) -> State:
        """What is displayed with the knobs at these positions, and the others at their start."""
        self._move(positions, self.knobs)
        return self._displayed(positions)

    def _probe(self, candidates: Sequence[Knob]) -> None:
        for knob in candidates:
            if knob not in self.knobs:
                continue
            far = {knob: 0 if 2 * knob.start >= knob.size else knob.size - 1}
            before, writes = self._displayed({}), self._writes
            self._move(far, [knob])
            self._drop_followers(knob)
            sample = self._displayed(far)
            has_effect = self._writes > writes or sample != before
            self._move({}, self._all)
            if has_effect and sample + self._displayed({}):
                self.samples += [sample, self._displayed({})]
            else:
                self.knobs.remove(knob)

    def _drop_followers(self, moved: Knob) -> None:
        """A widget whose value or options another one sets cannot also be the reader's to set."""
        present = self._front_end.inside(self._roots)
        for other in [knob for knob in self.knobs if knob is not moved]:
            keys = (other.attribute, "_options_labels")
            was, now = (
                [state.get(key) for key in keys] for state in (other.state, other.widget.state)
            )
            is_clamped = any(
                other.state.get(e) != other.widget.state.get(e) for e in ("min", "max")
            )
            if other.widget not in present or (now != was and not is_clamped):
                self.knobs.remove(other)
                if other.plays:
                    moved.plays = True
                    self.merged.add(other.widget)

    def _merge_linked(self) -> None:
        """`jslink` acts in the browser, so here its widgets are moved together."""
        for link in list(self._front_end.widgets.values()):
            if link.kind not in ("Link", "DirectionalLink"):
                continue
            ends = [
                (self._front_end.named(w), a)
                for w, a in (link.state["source"], link.state["target"])
            ]
            for (widget, attribute), (twin, its) in sorted([ends, ends[::-1]], key=_play_last):
                knob = next((k for k in self.knobs if k.widget is widget), None)
                if knob and twin and attribute == knob.attribute:
                    knob.twins.append((twin, its))
                    knob.plays |= twin.kind == "Play"
                    self.merged.add(twin)
                    self.knobs = [other for other in self.knobs if other.widget is not twin]
                    break

    def _name_knobs(self) -> None:
        models = [knob.widget.id for knob in self._all]
        names = self._session.evaluate(f"{self._inside}.names({SHELL}, {models!r})")
        taken: list[str] = []
        for knob, given in zip(self._all, names, strict=True):
            words = "_".join(re.findall(r"\w+", description(knob.widget).lower()))
            name = given or words or "value"
            knob.name = f"{name}_{taken.count(name) + 1}" if name in taken else name
            taken.append(name)

    def _move(self, positions: Mapping[Knob, int], knobs: Sequence[Knob]) -> None:
        settings = [
            (widget.id, attribute, knob.value(positions.get(knob, knob.start)))
            for knob in knobs
            for widget, attribute in [(knob.widget, knob.attribute), *knob.twins]
            if widget.id in self._front_end.widgets
        ]
        # A function that never clears its output would show the whole walk.
        for area in (self._stray, *(w.area for w in self._front_end.inside(self._roots))):
            area.clears_at_next = True
        if any(message["msg_type"] == "error" for message in self._stray.messages):
            self._stray = Area()  # it belongs to the state that raised it
        captured = self._front_end.writes
        reply = self._session.run(f"{self._inside}.move({SHELL}, {settings!r}, {self._button!r})")
        strays = list(filter(is_write, self._front_end.take(reply.messages)))
        for message in strays:
            self._stray.take(message["msg_type"], message["content"])
        self._writes += self._front_end.writes - captured + len(strays)

    def _displayed(self, positions: Mapping[Knob, int]) -> State:
        """A knob is shown too if it is not where it was put, as when another limits it."""
        silent = self.merged | {
            knob.widget
            for knob in self.knobs
            if knob.widget.state[knob.attribute] == knob.value(positions.get(knob, knob.start))
        }
        strays = (output for output in self._stray.outputs if not self._front_end.viewed(output))
        return (*as_outputs(self._front_end.contents(self._roots), silent), *strays)


def _play_last(ends: Sequence[tuple[Widget | None, str]]) -> bool:
    first = ends[0][0]
    return first is not None and first.kind == "Play"
