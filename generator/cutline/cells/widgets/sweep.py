"""Finding which widgets of a view move anything, and what is displayed at their positions."""

import re
from collections.abc import Mapping, Sequence

from cutline.cells.kernel import KernelError
from cutline.cells.widgets.front_end import Widget
from cutline.cells.widgets.knobs import Knob, LinkEnd, description, knob_for
from cutline.cells.widgets.screen import Screen, State

_LINKS = ("Link", "DirectionalLink")


class Sweep:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._all = list(filter(None, map(knob_for, screen.widgets)))
        #: Those that become controls.
        self.knobs = list(self._all)
        #: The widgets that only repeat a knob, and so are not shown.
        self.merged: set[Widget] = set()
        #: What `explore` saw, from which the size of a state can be told.
        self.samples: list[State] = []
        self._pressed: list[Widget] = []  # in every state

    def explore(self) -> None:
        """Finds which widgets move anything, by moving each to its far end and back."""
        self._name_knobs()
        self._merge_linked()
        candidates = list(self.knobs)
        self._probe()
        if not self.knobs and (buttons := self._manual_buttons()):
            self.knobs, self._pressed = candidates, buttons
            self._probe()
            if self.knobs:
                self.merged.update(buttons)

    def state(self, positions: Mapping[Knob, int]) -> State:
        """What is displayed with the knobs at these positions, and the others at their start."""
        self._move(positions, self.knobs)
        return self._displayed(positions)

    def go_to_start(self) -> None:
        self._move({}, self._all)

    def _manual_buttons(self) -> list[Widget]:
        """Those of `interact_manual`. Any other button may do anything, such as delete files."""
        buttons = {widget.id: widget for widget in self._screen.widgets if widget.kind == "Button"}
        return [buttons[model] for model in self._screen.remote.manual_buttons([*buttons])]

    def _probe(self) -> None:
        for knob in sorted(self.knobs, key=lambda knob: knob.plays):
            if knob not in self.knobs:
                continue
            far = {knob: 0 if 2 * knob.start >= knob.size else knob.size - 1}
            before, writes = self._displayed({}), self._screen.writes
            self._move(far, [knob])
            self._drop_followers(knob)
            sample = self._displayed(far)
            has_effect = self._screen.writes > writes or sample != before
            self.go_to_start()
            first = self._displayed({})
            if has_effect and (sample or first):
                self.samples += [sample, first]
            else:
                self.knobs.remove(knob)

    def _drop_followers(self, moved: Knob) -> None:
        """A widget whose value or options another one sets cannot also be the reader's to set."""
        present = self._screen.widgets
        for other in [knob for knob in self.knobs if knob is not moved]:
            was_set = other.has_changed(other.attribute, "_options_labels")
            if other.widget not in present or (was_set and not other.has_changed("min", "max")):
                self.knobs.remove(other)
                if other.plays:
                    moved.plays = True
                    self.merged.add(other.widget)

    def _merge_linked(self) -> None:
        """`jslink` acts in the browser, so here its widgets are moved together."""
        front_end = self._screen.front_end
        for link in [widget for widget in front_end.widgets.values() if widget.kind in _LINKS]:
            ends = [
                LinkEnd(widget, attribute)
                for reference, attribute in (link.state["source"], link.state["target"])
                if (widget := front_end.named(reference))
            ]
            if len(ends) == 2:
                # A slider has more to show than a `Play` has.
                first, second = sorted(ends, key=lambda end: end.widget.kind == "Play")
                if not self._merge(second, into=first):
                    self._merge(first, into=second)

    def _merge(self, twin: LinkEnd, into: LinkEnd) -> bool:
        for knob in self.knobs:
            if into == LinkEnd(knob.widget, knob.attribute):
                knob.twins.append(twin)
                knob.plays |= twin.widget.kind == "Play"
                self.merged.add(twin.widget)
                self.knobs = [other for other in self.knobs if other.widget is not twin.widget]
                return True
        return False

    def _name_knobs(self) -> None:
        taken: list[str] = []
        names = self._screen.remote.names([knob.widget.id for knob in self._all])
        for knob, given in zip(self._all, names, strict=True):
            words = "_".join(re.findall(r"\w+", description(knob.widget).lower()))
            name = given or words or "value"
            knob.name = f"{name}_{taken.count(name) + 1}" if name in taken else name
            taken.append(name)

    def _move(self, positions: Mapping[Knob, int], knobs: Sequence[Knob]) -> None:
        try:
            # Twice, since a later knob may widen the range of an earlier one.
            for knob in (*knobs, *knobs):
                value = knob.value(positions.get(knob, knob.start))
                for end in (LinkEnd(knob.widget, knob.attribute), *knob.twins):
                    self._screen.move(end.widget, end.attribute, value)
            for button in self._pressed:
                self._screen.press(button)
        except KernelError as error:
            at = ", ".join(knob.describe(position) for knob, position in positions.items())
            raise KernelError(f"{error.message} (with {at or 'none moved'})", error.hint) from None

    def _displayed(self, positions: Mapping[Knob, int]) -> State:
        """A knob is shown too if it is not where it was put, as when another limits it."""
        in_place = {k.widget for k in self.knobs if k.is_at(positions.get(k, k.start))}
        return self._screen.displayed(self.merged | in_place | {*self._pressed})
