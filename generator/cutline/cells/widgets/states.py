"""The states of a sweep, each visited once, and the checks that their order did not matter."""

from collections.abc import Sequence
from itertools import permutations

from cutline.cells.widgets.panel import shared
from cutline.cells.widgets.sweep import DIFFERS, Outcome, Positions, Seen, Sweep
from cutline.cells.widgets.view import gist, is_undrawn
from cutline.cells.widgets.visitors import Answer, Lost, Request, StaysAtStart
from cutline.cells.widgets.visits import Visits
from cutline.jobs.child import tally

#: The position of each of a sweep's controls.
Place = tuple[int, ...]

_REVISITED = 40
_MOST_CONTROLS_TO_REORDER = 6


class SweptStates:
    def __init__(self, sweep: Sweep, visits: Visits) -> None:
        self._sweep, self._visits = sweep, visits
        self._start = tuple(control.start for control in sweep.controls)
        self._seen = {self._start: self._kept(self._start, sweep.start)}
        self._cut_short: set[Place] = set()
        self._lost: set[Place] = set()
        self._draws_all = False

    def at(self, places: Sequence[Place], at_most: int = 0) -> list[Seen]:
        """If they are a sample, `at_most` is how many states the figure may come to have."""
        while missing := [place for place in dict.fromkeys(places) if place not in self._seen]:
            self._visits.expect(len(places), len(places) - len(missing), at_most)
            # A reader passes through these on the way to the others.
            missing.sort(key=lambda place: len(self._moved(place)) > 1)
            self._visit(missing)
            if not self._sweep.may_cut_short:
                self._forget(*self._cut_short)
        return [self._seen[place] for place in places]

    def confirmed(self, places: Sequence[Place]) -> list[Seen]:
        """All the states, once some have been seen to be the same when they are visited again."""
        visits, seen = self._visits, self.at(places)
        others = [place for place in places if place != self._start and place not in self._lost]
        if not others or not (self._differs_again(others[0]) or self._differs_afresh(others)):
            return seen
        if not visits.start_afresh:
            raise StaysAtStart(*DIFFERS)
        visits.renew()
        visits.trust_nothing = True
        if len({self._gist(others[0], visits.one(self._request(others[0]))) for _ in "12"}) > 1:
            return seen  # it shows the time or the like, and no order would do better
        self._sweep.may_cut_short = False
        self._forget(*others)
        return self.at(places)

    def _differs_again(self, place: Place) -> bool:
        """The checksum of the author's data misses what a library keeps for itself."""
        answers = self._visits.by_each(self._request(place))
        if self._visits.start_afresh:
            self._visits.renew()
            answers.append(self._visits.one(self._request(place)))
        return any(self._gist(place, each) != gist(self._seen[place].states) for each in answers)

    def _differs_afresh(self, places: Sequence[Place]) -> bool:
        """Without fork, a function that changes data is tried in a new kernel, in reverse."""
        if self._visits.start_afresh or not self._visits.changed_data:
            return False
        self._visits.renew()
        return any(
            self._gist(place, self._visits.one(self._request(place)))
            != gist(self._seen[place].states)
            for place in places[:: -(len(places) // _REVISITED + 1)]
        )

    def _gist(self, place: Place, answer: Answer | Lost) -> str:
        outcome = answer if isinstance(answer, Lost) else self._sweep.outcome(answer)
        return gist(self._kept(place, outcome).states)

    def _visit(self, places: Sequence[Place]) -> None:
        routes: dict[int, tuple[int, ...]] = {}

        def take(number: int, answer: Answer | Lost) -> None:
            place = places[number]
            if isinstance(answer, Lost):
                if routes[number] != self._route(place):
                    return  # it may have been lost on the way, and there is another
                self._lost.add(place)
                self._seen[place] = self._kept(place, answer)
            else:
                seen = self._kept(place, self._sweep.outcome(answer))
                if any(is_undrawn(output) for state in seen.states for output in state):
                    self._draws_all = True
                    return
                self._seen[place] = seen
                self._cut_short.update([place] if answer.took_shortcut else [])
            tally.done += 1

        def request(number: int) -> Request:
            routes[number] = self._route(places[number])
            return self._request(places[number])

        self._visits.run(len(places), request, take)

    def _request(self, place: Place) -> Request:
        controls = self._sweep.controls
        positions = {controls[i]: place[i] for i in self._route(place)}
        return self._sweep.request(positions)._replace(draws_all=self._draws_all)

    def _route(self, place: Place) -> tuple[int, ...]:
        """The controls to move: from the top down, unless that passes through a lost state."""
        moved = self._moved(place)
        if self._lost and len(moved) <= _MOST_CONTROLS_TO_REORDER:
            for route in permutations(moved):
                stops = (
                    tuple(place[i] if i in route[:n] else at for i, at in enumerate(self._start))
                    for n in range(1, len(route))
                )
                if self._lost.isdisjoint(stops):
                    return route
        return moved

    def _moved(self, place: Place) -> tuple[int, ...]:
        return tuple(i for i, at in enumerate(place) if at != self._start[i])

    def _kept(self, place: Place, outcome: Outcome | Lost) -> Seen:
        positions: Positions = dict(zip(self._sweep.controls, place, strict=True))
        seen = self._sweep.seen(positions, outcome)
        if any(is_undrawn(output) for state in seen.states for output in state):
            return seen
        return seen._replace(states=tuple(map(shared, seen.states)))

    def _forget(self, *places: Place) -> None:
        self._cut_short = set()
        for place in places:
            self._seen.pop(place, None)
