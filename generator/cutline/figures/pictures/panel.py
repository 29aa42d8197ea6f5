"""From states of HTML to panels. Nothing here knows what drew them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cutline.figures.compiled import ID_TOKEN, Panel
from cutline.figures.panels import DrawnPanel, PanelGroup
from cutline.figures.store import Store
from cutline.problems import Message


@dataclass(frozen=True, eq=False)
class Picture:
    """Each state is HTML that is safe in a page, and whose ids start with `ID_TOKEN`."""

    count: int
    state: Callable[[int], str]  # all of them together might not fit in memory
    controls: Sequence[str]  # those that number the states, the slowest first
    first: int
    width: int  # its natural size, in pixels
    height: int
    least_width: int  # beside other panels
    height_beside: int
    #: In a panel narrower than this, `.narrow` in a state is shown in place of `.wide`.
    narrow_below: int
    #: The first state at some width and height, as SVG for a file of its own.
    draw: Callable[[int, int], str]
    messages: tuple[Message, ...]
    #: For a widget, whose states the page stores: the number of each in that store.
    order: Sequence[int] = ()
    libraries: tuple[str, ...] = ()  # that its charts need
    description: str = ""  # of the first state. Then each state holds its own
    is_named: bool = False  # as a `Panel` has it


def picture_panels(pictures: Sequence[Picture], alone: bool) -> PanelGroup:
    """`alone` says that the figure has one panel in all, which then keeps its natural size."""
    return PanelGroup(
        panels=[_panel(picture, f"i{n}", alone) for n, picture in enumerate(pictures)],
        pack=lambda _: {"pictures": [_packed(picture) for picture in pictures]},
        messages=tuple(message for picture in pictures for message in picture.messages),
        bundles=tuple({name: 0 for picture in pictures for name in picture.libraries}),
    )


def _panel(picture: Picture, name: str, alone: bool) -> DrawnPanel:
    ids = ID_TOKEN + name
    poster = (
        f'<div class="picture" data-ids="{ids}" style="--narrow-below:{picture.narrow_below}px">'
        f"<div>{picture.state(picture.first).replace(ID_TOKEN, ids)}</div></div>"
    )
    width, height = (
        (picture.width, picture.height) if alone else (picture.least_width, picture.height_beside)
    )
    return DrawnPanel(
        Panel(
            "picture",
            poster,
            width,
            height,
            grows=not alone,
            description=picture.description,
            is_named=picture.is_named,
        ),
        lambda room: picture.draw(room, height).replace(ID_TOKEN, ids),
    )


def _packed(picture: Picture) -> dict[str, Any]:
    """Equal states are stored once, and the first not at all: it is the poster."""
    if picture.order:
        return {"controls": list(picture.controls), "order": list(picture.order), "markup": ""}
    store, poster = Store(), picture.state(picture.first)
    store.add("")
    states = map(picture.state, range(picture.count))
    order = [0 if state == poster else store.add(state) for state in states]
    return {"controls": list(picture.controls), "order": order, "markup": store.packed()}
