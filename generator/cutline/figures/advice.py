"""What an author should hear about a figure that can be built all the same."""

import zlib
from collections.abc import Iterable, Iterator

from cutline.figures.parts import Parts
from cutline.figures.pool import MAX_PACKED_BYTES
from cutline.problems import Message, suggest

#: Bytes of anything that is stored as it is, and so not held to the limit on packed numbers.
HEAVY = 5_000_000


def unused_keys(parts: Parts) -> Iterator[Message]:
    """Several functions may share one dict, so a key need only name some readout."""
    for argument, key in parts.described:
        if key not in parts.readouts:
            hint = suggest(str(key), parts.readouts, "readouts")
            yield Message(f"{argument}= has '{key}', but no readout is named so", hint, "warning")


def heavy_parts(parts: Parts, document: str) -> Iterator[Message]:
    """Each weighs on every reader. Many light ones together are named by the heaviest."""
    shorter = "shorten them, or let them depend on fewer controls"
    weights = [
        (len(document), "the plots' fixed data", "thin it, or return it from @fig.source(bits=8)"),
        *(
            (_size(map(str, b.values)), f"the values bound to {b.property}", shorter)
            for b in parts.bindings
        ),
        *(
            (_size(group.texts[name]), f"the texts of readout '{name}'", shorter)
            for name, group in parts.readouts.items()
            if any(isinstance(value, str) for value in group.values[name])
        ),
        *(
            (sum(map(_size, control.texts)), f"the texts of '{name}'", "shorten them")
            for name, control in parts.controls.items()
        ),
    ]
    total = sum(size for size, _, _ in weights)
    if total <= HEAVY:
        return
    size, source, hint = max(weights)
    share = "" if size > 0.9 * total else f", {size / 1e6:.1f} MB of it"
    text = f"its page must carry {total / 1e6:.1f} MB{share} for {source}"
    yield Message(text, hint, "warning")


def undragged(parts: Parts) -> Iterator[Message]:
    dragged = {control for drag in parts.drags for control in (drag.x, drag.y)}
    for name, control in parts.controls.items():
        if control.hidden and control not in dragged:
            text = f"slider '{name}' is hidden and no fig.drag moves it, so only a link can"
            yield Message(text, severity="notice")


def _size(texts: Iterable[str]) -> int:
    """In the page, deflated and in base64; but in the browser's memory if that is the burden."""
    data = "".join(texts).encode(errors="replace")
    return len(data) if len(data) > MAX_PACKED_BYTES else len(zlib.compress(data, 1)) * 4 // 3
