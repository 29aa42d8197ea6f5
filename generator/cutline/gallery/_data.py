"""What the figures that take a table have in common."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypedDict

from cutline import Figure, FigureError
from cutline.problems import Problem


class Reading(TypedDict, total=False):
    """Options that settle how a file is read, where the file alone does not."""

    sheet: str
    encoding: str
    delimiter: str
    decimal: str
    header: str


def pass_on(fig: Figure, notices: Iterable[Problem], dropped: int) -> None:
    """Tell the author what the reader of the table noticed, and everyone of dropped rows."""
    if dropped:
        label = fig.text(en="Rows dropped", zh="舍弃的行数")
        fig.readouts(labels={"dropped": label})(lambda: {"dropped": dropped})
    for notice in notices:
        fig.notice(f"{Path(notice.file).name}: {notice.message}")


def need_data(**options: object) -> None:
    """An option about a table, with no table, would be ignored in silence."""
    for name in (name for name, value in options.items() if value is not None):
        raise FigureError(f"option '{name}' describes a table", "name the file with `data`", name)
