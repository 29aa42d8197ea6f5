"""Which of a note's widgets belong together, even across cells, and so are swept as one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cutline.cells.widgets.controls import is_control
from cutline.cells.widgets.front_end import FrontEnd, Widget
from cutline.cells.widgets.kernel_calls import KernelCalls, Wiring
from cutline.cells.widgets.still import shows_something
from cutline.cells.widgets.visitors import KernelCopy
from cutline.jobs.tracking import Record
from cutline.notes.cells.model import Output
from cutline.notes.cells.stored_widgets import edges, is_hidden


class Part(NamedTuple):
    """What one cell displays of a group. It may become a figure."""

    cell: int
    roots: tuple[str, ...]
    is_answer: bool = False  # it stands in a tab or fold that is one


@dataclass(eq=False)
class Group:
    parts: list[Part]
    #: The cells that displayed or changed it. It is swept as the last of them left it.
    cells: set[int]
    front_end: FrontEnd  # as of that cell, like the fields below
    wiring: Wiring = field(default_factory=lambda: Wiring({}, {}, [], [], []))
    #: The plots at the end of that cell, which an observer may have left outside any `Output`.
    left_open: tuple[Output, ...] = ()
    files: Record = field(default_factory=lambda: Record({}, {}))
    copy: KernelCopy | None = None

    @property
    def roots(self) -> list[str]:
        return [root for part in self.parts for root in part.roots]

    @property
    def widgets(self) -> list[Widget]:
        return self.front_end.inside(self.roots)

    @property
    def controls(self) -> set[str]:
        return {widget.id for widget in self.widgets if is_control(widget)}

    @property
    def is_wired(self) -> bool:
        """Whether moving its controls can do anything."""
        return bool(self.controls and (self.wiring.reached or any(self.wiring.callbacks.values())))

    def reaches(self, other: "Group") -> bool:
        """Two groups that each have controls and something to show stay two figures."""
        if any(part.is_answer for part in self.parts):  # its controls must stand nowhere else
            return False
        is_whole = any(map(shows_something, self.widgets)) and other.controls
        shown = (w.id for w in other.widgets if shows_something(w) or not is_control(w))
        return bool(self.controls) and not is_whole and not {*self.wiring.reached}.isdisjoint(shown)

    def close(self) -> None:
        if self.copy:
            self.copy.close()
        self.copy = None


def pieces(front_end: FrontEnd, name: str) -> Iterator[str | Output]:
    """A view; or, if each of its tabs or folds has the output of its own controls, those."""
    widget = front_end.named(name)
    if not widget:
        return
    layout, children = front_end.named(widget.state.get("layout")), widget.state.get("children", ())
    has_panes = widget.has_panes and not (
        is_control(widget) or (layout and is_hidden(layout.state))
    )
    panes = [front_end.inside([child]) for child in children] if has_panes else []
    with_controls = [pane for pane in panes if any(map(is_control, pane))]
    if not (with_controls and all(any(map(shows_something, pane)) for pane in with_controls)):
        yield widget.id
        return
    for place, child in enumerate(children):
        start, end = edges(widget.state, place)
        yield from (*start, *pieces(front_end, child), *end)


def parts_of(front_end: FrontEnd, cell: int, views: Sequence[str]) -> Iterator[Part]:
    """A pane, or a view with both controls and an output, is one. The rest make one together."""
    rest = []
    for view in views:
        for root in (piece for piece in pieces(front_end, view) if isinstance(piece, str)):
            inside = front_end.inside([root])
            has_output = any(widget.kind == "Output" for widget in inside)
            if root != view or (has_output and any(map(is_control, inside))):
                yield Part(cell, (root,), root in front_end.in_answers([view]))
            else:
                rest.append(root)
    if rest:
        yield Part(cell, tuple(rest))


class Groups:
    def __init__(self, kernel: KernelCalls) -> None:
        self._kernel = kernel
        self.all: list[Group] = []

    def after(self, cell: int, front_end: FrontEnd, views: Sequence[str]) -> list[Group]:
        """Takes in what a cell has displayed. Returns the groups that it made or changed."""
        new = [Group([part], set(), front_end) for part in parts_of(front_end, cell, views)]
        changed = [*self._changed(front_end, new), *new]
        self.all += new
        for group in changed:
            self._renew(group, cell, front_end)
        while pair := next(
            (
                (one, other)
                for one in changed
                for other in self.all
                if one is not other and (one.reaches(other) or other.reaches(one))
            ),
            None,
        ):
            first, second = sorted(pair, key=self.all.index)
            first.parts = sorted([*first.parts, *second.parts], key=lambda part: part.cell)
            first.cells |= second.cells
            second.close()
            self.all.remove(second)
            changed = [first, *(group for group in changed if group not in pair)]
            self._renew(first, cell, front_end)
        return changed

    def _changed(self, front_end: FrontEnd, new: Sequence[Group]) -> Iterator[Group]:
        """A cell that uses a slider again for a figure of its own leaves the first figure alone."""
        used_again = {name for group in new for name in group.controls}
        watched = [name for group in self.all for name in group.controls - used_again]
        counts = self._kernel.ask(f"watching.count_callbacks({watched!r})") if watched else {}
        for group in self.all:
            before = _shown(group.front_end, group.roots, used_again)
            if _shown(front_end, group.roots, used_again) != before or any(
                counts.get(name, count) != count for name, count in group.wiring.callbacks.items()
            ):
                yield group

    def _renew(self, group: Group, cell: int, front_end: FrontEnd) -> None:
        group.close()
        group.cells.add(cell)
        group.front_end = front_end
        if not (controls := group.controls):
            return
        links = ([end.id for end, _ in link] for link in front_end.links())
        linked = [name for ends in links if not controls.isdisjoint(ends) for name in ends]
        buttons = (widget.id for widget in group.widgets if widget.kind == "Button")
        group.wiring = self._kernel.wiring([*controls, *linked, *buttons])
        group.wiring.reached.extend(linked)


def _shown(front_end: FrontEnd, roots: Sequence[str], used_again: set[str]) -> list[object]:
    return [
        item
        if not isinstance(item, Widget)
        else (item.state.get("value"), item.state.get("index"))
        if item.id in used_again
        else item.state
        for item in front_end.contents(roots)
    ]
