"""Finding which widgets of a view move anything, and what is displayed at their positions."""

import re
from collections.abc import Mapping, Sequence

from cutline.cells.kernel import KernelError
from cutline.cells.widgets.controls import LinkEnd, WidgetControl, control_for, description
from cutline.cells.widgets.front_end import Widget
from cutline.cells.widgets.view import State, View

_LINKS = ("Link", "DirectionalLink")


class Sweep:
    def __init__(self, view: View) -> None:
        self._view = view
        # A control stands above all states, so one inside an answer would be published.
        public = (widget for widget in view.widgets if widget not in view.in_answers)
        self._all = list(filter(None, map(control_for, public)))
        #: Those that become controls.
        self.controls = list(self._all)
        #: The widgets that only repeat a control, and so are not shown.
        self.merged: set[Widget] = set()
        #: What `explore` saw, from which the size of a state can be told.
        self.samples: list[State] = []
        self._pressed: list[Widget] = []  # in every state

    def explore(self) -> None:
        """Finds which widgets move anything, by moving each to its far end and back."""
        self._name_controls()
        self._merge_linked()
        candidates = list(self.controls)
        self._probe()
        if not self.controls and (buttons := self._manual_buttons()):
            self.controls, self._pressed = candidates, buttons
            self._probe()
            if self.controls:
                self.merged.update(buttons)

    def state(self, positions: Mapping[WidgetControl, int]) -> State:
        """What is displayed with the controls at these positions, and the others at their start."""
        self._move(positions, self.controls)
        return self._displayed(positions)

    def go_to_start(self) -> None:
        self._move({}, self._all)

    def _manual_buttons(self) -> list[Widget]:
        """Those of `interact_manual`. Any other button may do anything, such as delete files."""
        buttons = {widget.id: widget for widget in self._view.widgets if widget.kind == "Button"}
        return [buttons[model] for model in self._view.kernel.manual_buttons([*buttons])]

    def _probe(self) -> None:
        for control in sorted(self.controls, key=lambda control: control.plays):
            if control not in self.controls:
                continue
            far = {control: 0 if 2 * control.start >= control.size else control.size - 1}
            before, writes = self._displayed({}), self._view.writes
            self._move(far, [control])
            self._drop_followers(control)
            sample = self._displayed(far)
            has_effect = self._view.writes > writes or sample != before
            self.go_to_start()
            first = self._displayed({})
            if has_effect and (sample or first):
                self.samples += [sample, first]
            else:
                self.controls.remove(control)

    def _drop_followers(self, moved: WidgetControl) -> None:
        """A widget whose value or options another one sets cannot also be the reader's to set."""
        present = self._view.widgets
        for other in [control for control in self.controls if control is not moved]:
            was_set = other.has_changed(other.attribute, "_options_labels")
            if other.widget not in present or (was_set and not other.has_changed("min", "max")):
                self.controls.remove(other)
                if other.plays:
                    moved.plays = True
                    self.merged.add(other.widget)

    def _merge_linked(self) -> None:
        """`jslink` acts in the browser, so here its widgets are moved together."""
        front_end = self._view.front_end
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
        for control in self.controls:
            if into == LinkEnd(control.widget, control.attribute):
                control.twins.append(twin)
                control.plays |= twin.widget.kind == "Play"
                self.merged.add(twin.widget)
                self.controls = [
                    other for other in self.controls if other.widget is not twin.widget
                ]
                return True
        return False

    def _name_controls(self) -> None:
        taken: list[str] = []
        names = self._view.kernel.names([control.widget.id for control in self._all])
        for control, given in zip(self._all, names, strict=True):
            words = "_".join(re.findall(r"\w+", description(control.widget).lower()))
            name = given or words or "value"
            control.name = f"{name}_{taken.count(name) + 1}" if name in taken else name
            taken.append(name)

    def _move(
        self, positions: Mapping[WidgetControl, int], controls: Sequence[WidgetControl]
    ) -> None:
        try:
            # Twice, since a later control may widen the range of an earlier one.
            for control in (*controls, *controls):
                value = control.value(positions.get(control, control.start))
                for end in (LinkEnd(control.widget, control.attribute), *control.twins):
                    self._view.move(end.widget, end.attribute, value)
            for button in self._pressed:
                self._view.press(button)
        except KernelError as error:
            at = ", ".join(control.describe(position) for control, position in positions.items())
            raise KernelError(f"{error.message} (with {at or 'none moved'})", error.hint) from None

    def _displayed(self, positions: Mapping[WidgetControl, int]) -> State:
        """A control is shown too if it is not where it was put, as when another limits it."""
        in_place = {k.widget for k in self.controls if k.is_at(positions.get(k, k.start))}
        return self._view.displayed(self.merged | in_place | {*self._pressed})
