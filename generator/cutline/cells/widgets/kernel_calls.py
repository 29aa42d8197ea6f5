"""Calls to the modules of `cells/inside` that serve widgets."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from cutline.cells.kernel import SHELL, Message, Session
from cutline.figures.compiled import PAGE_LANGUAGE


class KernelCalls:
    """Make it before the first cell runs. Widgets are named by their ids."""

    def __init__(self, session: Session, lang: str, root: str) -> None:
        self._session, self._root = session, root
        #: The file that the last sweep was stopped from changing, or "".
        self.refused = ""
        self._canvases, self._random_state = (
            session.load("cells.inside.canvases"),
            session.load("cells.inside.random_state"),
        )
        session.evaluate(f"{self._canvases}.start({SHELL})")
        session.evaluate(f"{self._random_state}.start()")
        session.evaluate(f"__import__('os').environ.update({PAGE_LANGUAGE}={lang!r})")

    @cached_property
    def _sweeping(self) -> str:
        return self._session.load("cells.inside.sweeping")

    def png(self, canvas: str) -> str:
        return str(self._session.evaluate(f"{self._canvases}.png({canvas!r})"))

    @contextmanager
    def sweeping(self) -> Iterator[None]:
        """The calls below work only within it."""
        arguments = f"{SHELL}, {self._random_state}.repeating(), {self._canvases}.figures()"
        guard = f"{self._session.load('cells.inside.file_guard')}.FileGuard({self._root!r})"
        self._session.evaluate(f"{self._sweeping}.begin({arguments}, {guard})")
        yield
        self.refused = self._session.evaluate(f"{self._sweeping}.mover.guard.refused()")
        self._session.evaluate(f"{self._sweeping}.mover.end()")

    def names(self, widgets: Sequence[str]) -> list[str]:
        """What the cell's code calls each, or ""."""
        return list(self._session.evaluate(f"{self._sweeping}.mover.names({widgets!r})"))

    def manual_buttons(self, buttons: Sequence[str]) -> list[str]:
        """Those of them that `interact_manual` made."""
        return list(self._session.evaluate(f"{self._sweeping}.mover.manual_buttons({buttons!r})"))

    def move(self, widget: str, attribute: str, value: object) -> list[Message]:
        call = f"{self._sweeping}.mover.move({widget!r}, {attribute!r}, {value!r})"
        return self._session.run(call).messages

    def press(self, button: str) -> list[Message]:
        return self._session.run(f"{self._sweeping}.mover.press({button!r})").messages
