"""Which widgets of a group become controls, and what is displayed when they are moved."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from cutline.cells.model import NoteJob
from cutline.cells.privacy import without_machine
from cutline.cells.widgets.controls import Check, WidgetControl, control_for, description
from cutline.cells.widgets.front_end import Area, FrontEnd, Widget, is_write
from cutline.cells.widgets.groups import Group
from cutline.cells.widgets.still import as_outputs, shows_something
from cutline.cells.widgets.view import State, as_state, error_in, gist, is_plot, without_canvases
from cutline.cells.widgets.visitors import Answer, Lost, Request, StaysAtStart, WouldWrite
from cutline.cells.widgets.visits import Visits
from cutline.notes.cells.model import Display, Output, Printed

DIFFERS = (
    "a state differs when it is visited again, and the kernel cannot be forked here",
    "let the function change no variable outside it, or build on Linux",
)

#: Of the controls that are not at their start.
Positions = Mapping[WidgetControl, int]


class Outcome(NamedTuple):
    """The page after some moves."""

    front_end: FrontEnd
    strays: tuple[Output, ...] | None = None  # what was displayed outside any `Output`
    canvases: Mapping[str, Output | None] = {}


class Seen(NamedTuple):
    states: tuple[State, ...]  # one for each part of the group
    #: Each control's widget, whose range or description may have changed; None if it is hidden.
    controls: tuple[Widget | None, ...]


class Sweep:
    def __init__(self, group: Group, job: NoteJob) -> None:
        self.group, self._root, self._front_end = group, job.root, group.front_end.copy()
        # A control stands above all states, so one inside an answer would be published.
        private = self._front_end.in_answers(group.roots)
        public = (widget for widget in group.widgets if widget.id not in private)
        self.controls = list(filter(None, map(control_for, public)))
        self._name_controls()
        #: The ids of the widgets that only serve a control, and so are not shown.
        self.merged = set(group.wiring.manual)
        self._merge_linked()
        wiring = group.wiring
        wired = {
            k.id for k in self.controls if wiring.callbacks.get(k.id) or k.id in wiring.reached
        }
        # A tab with a control in it is a control too, which shows and hides the other.
        self.controls = [
            k for k in self.controls if any(w.id in wired for w in self._front_end.inside([k.id]))
        ]
        showing = (
            any(map(shows_something, self._front_end.inside(part.roots))) for part in group.parts
        )
        #: The part that has the controls, and whatever is displayed outside any widget.
        self.lead = next((n for n, shows in enumerate(showing) if shows), 0)
        #: The plots that the controls change in place, and those of them that nothing displays.
        self.canvases: set[str] = set()
        self._undisplayed: list[str] = []
        #: Whether the plots that the cell left open are what the controls replace.
        self.takes_left_open = False
        #: Whether the calls that `interact` makes leave no trace, so that the last alone counts.
        self.may_cut_short = True
        #: Whether its plots have been found to have no layout for a phone.
        self.is_too_crowded = False
        self.start = Outcome(self._front_end)

    def explore(self, visits: Visits) -> None:
        """Moves each control to its ends, to find what it does to the plots and to the others."""
        try:
            self._probe(visits)
        except WouldWrite as stop:
            # A box that says "Save" stays as it is, and need not stop the other controls.
            left = [k for k in self.controls if not (isinstance(k, Check) and k.id in stop.moved)]
            if len(left) in (0, len(self.controls)):
                raise
            self.controls = left
            visits.renew()
            self.explore(visits)

    def _probe(self, visits: Visits) -> None:
        probes = [
            (k, at) for k in sorted(self.controls, key=lambda k: k.plays) for at in k.probes()
        ]
        outcomes: dict[int, Outcome] = {}

        def take(number: int, answer: Answer | Lost) -> None:
            if isinstance(answer, Answer):
                outcomes[number] = self.outcome(answer)

        requests = [Request([k.move(at)], 1, self.group.wiring.manual) for k, at in probes]
        visits.run(len(requests), requests.__getitem__, take)
        # Only the first visit is sure to have started where the cell left off.
        if not visits.start_afresh and 0 in outcomes:
            again = visits.one(requests[0])
            both = (outcomes[0], self.outcome(again) if isinstance(again, Answer) else again)
            if len({gist(self.seen({}, outcome).states) for outcome in both}) > 1:
                raise StaysAtStart(*DIFFERS)
        found = [(probes[number][0], outcomes[number]) for number in sorted(outcomes)]
        for control, outcome in found:
            if control in self.controls:
                self._drop_followers(control, outcome.front_end)
        self._learn_from([outcome for control, outcome in found if control in self.controls])
        if self._undisplayed or self.group.wiring.manual:
            answer = visits.one(self.request({}))
            if isinstance(answer, Answer):
                self.start = self.outcome(answer)

    def request(self, positions: Positions) -> Request:
        """The controls are moved in the order of `positions`."""
        still = (control for control in self.controls if control not in positions)
        moves = [k.move(positions.get(k, k.start)) for k in (*positions, *still)]
        buttons = self.group.wiring.manual
        request = Request(moves, len(positions), buttons, self._undisplayed, self.may_cut_short)
        return request._replace(is_too_crowded=self.is_too_crowded)

    def outcome(self, answer: Answer) -> Outcome:
        front_end, strays, is_new_move = self._front_end.copy(), None, True
        messages = list(without_machine(answer.messages, self._root))
        for message in front_end.take(messages):
            if message["msg_type"] == "move":
                is_new_move = True
            elif is_write(message):  # only the last move's are kept
                area = Area() if is_new_move or not strays else strays
                strays, is_new_move = area.after(message["msg_type"], message["content"]), False
        canvases = {name: Display(data) if data else None for name, data in answer.canvases.items()}
        self.may_cut_short &= answer.is_simple and not answer.is_spent
        shown = tuple(o for o in strays.outputs if not front_end.model_of(o)) if strays else None
        return Outcome(front_end, shown, canvases)

    def seen(self, positions: Positions, outcome: Outcome | Lost) -> Seen:
        if isinstance(outcome, Lost):
            said = (Printed(str(outcome), "traceback"),)
            states, controls = self.seen({}, self.start)
            shown = (said if state or n == self.lead else () for n, state in enumerate(states))
            return Seen(tuple(shown), controls)
        front_end = outcome.front_end
        # A control is written out if it is not where it was put, as when another limits it.
        silent = self.merged | {
            k.id
            for k in self.controls
            if (widget := front_end.named(k.id))
            and widget.state[k.attribute] == k.value(positions.get(k, k.start))
        }
        moving = {k.id for k in self.controls}
        contents = [front_end.contents(part.roots, controls=moving) for part in self.group.parts]
        parts = [without_canvases(as_outputs(each, silent), self._undisplayed) for each in contents]
        left_open = self.group.left_open if self.takes_left_open else ()
        parts[self.lead] += left_open if outcome.strays is None else outcome.strays
        if not error_in(tuple(parts[self.lead])):  # or they are half changed
            parts[self.lead][:0] = filter(None, outcome.canvases.values())
        visible = {item.id: item for each in contents for item in each if isinstance(item, Widget)}
        return Seen(tuple(map(as_state, parts)), tuple(visible.get(k.id) for k in self.controls))

    def _learn_from(self, outcomes: Sequence[Outcome]) -> None:
        front_ends = [self._front_end, *(outcome.front_end for outcome in outcomes)]
        roots = self.group.roots
        visible = {w.id for each in front_ends for w in each.inside(roots, hidden=False)}
        for control in self.controls:
            control.widen([w for each in front_ends if (w := each.named(control.id))])
        self.controls = [k for k in self.controls if k.size > 1 and k.id in visible]
        canvases = [item for outcome in outcomes for item in outcome.canvases.items()]
        self.canvases = {name for name, _ in canvases}
        self._undisplayed = sorted({name for name, plot in canvases if plot})
        self.takes_left_open = any(is_plot(o) for each in outcomes for o in each.strays or ())

    def _drop_followers(self, moved: WidgetControl, after: FrontEnd) -> None:
        """A widget whose value or options another one sets cannot also be the reader's to set."""
        present = {widget.id: widget.state for widget in after.inside(self.group.roots)}
        for other in [control for control in self.controls if control is not moved]:
            now = present.get(other.id, {})
            changed = {key for key, value in other.state.items() if now.get(key) != value}
            was_set = changed & {other.attribute, "_options_labels"}
            if not now or (was_set and not changed & {"min", "max"}):
                self.controls.remove(other)
                if other.plays:
                    moved.plays = True
                    self.merged.add(other.id)

    def _merge_linked(self) -> None:
        """`jslink` acts in the browser, so here its widgets are moved together."""
        for link in self._front_end.links():
            (source, given), (target, taken) = link
            if target.kind == "Stack":  # which shows nothing until it is told what to
                self._front_end.change(target.id, {taken: source.state[given]})
            # A slider has more to show than a `Play` has.
            ends = sorted(link, key=lambda end: end[0].kind == "Play")
            for (one, attribute), (twin, twins) in (ends, ends[::-1]):
                with suppress(StopIteration):
                    control = next(
                        k for k in self.controls if (k.id, k.attribute) == (one.id, attribute)
                    )
                    control.twins.append((twin.id, twins))
                    control.plays |= twin.kind == "Play"
                    if twins in ("value", "index") and not shows_something(twin):
                        self.merged.add(twin.id)
                        self.controls = [k for k in self.controls if k.id != twin.id]
                    break

    def _name_controls(self) -> None:
        taken: list[str] = []
        for control in self.controls:
            words = "_".join(re.findall(r"\w+", description(control.widget).lower()))
            unnamed = "section" if control.widget.has_panes else "value"
            name = self.group.wiring.names.get(control.id) or words or unnamed
            control.name = f"{name}_{taken.count(name) + 1}" if name in taken else name
            taken.append(name)
