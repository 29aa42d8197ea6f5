"""A column as class labels."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cutline.tables.cells import NO_LABEL
from cutline.tables.names import fold, listing, quote, tidy
from cutline.tables.table import Column

_INTEGER = re.compile(r"-?\d{1,15}")


@dataclass(frozen=True, eq=False)
class Labels:
    """`codes` index the sorted `classes`, each spelt as it first appears; -1 is missing."""

    classes: tuple[str, ...]
    codes: NDArray[np.intp]

    @property
    def counts(self) -> NDArray[np.intp]:
        return np.bincount(self.codes[self.codes >= 0], minlength=len(self.classes))

    def describe(self) -> str:
        """Such as `'B' (357), 'M' (212)`."""
        pairs = zip(self.classes, self.counts.tolist(), strict=True)
        return listing((f"{quote(name)} ({count:,})" for name, count in pairs), limit=10)

    def only(self, keep: NDArray[np.bool_]) -> "Labels":
        """The rows marked in `keep`, none of them missing, and the classes that they have."""
        present, codes = np.unique(self.codes[keep], return_inverse=True)
        return Labels(tuple(self.classes[code] for code in present), codes)


def read_labels(column: Column, first: int | None = None) -> Labels:
    """Cells that differ only in case, spacing or a trailing `.0` are one class."""
    cells = column.cells(first)
    keys = {cell: fold(cell) for cell in dict.fromkeys(cells) if tidy(cell) not in NO_LABEL}
    spellings: dict[str, str] = {}
    for cell, key in keys.items():
        spellings.setdefault(key, key if _INTEGER.fullmatch(key) else tidy(cell))
    order = sorted(
        spellings, key=lambda key: (int(key) if _INTEGER.fullmatch(key) else np.inf, key)
    )
    places = {key: place for place, key in enumerate(order)}
    codes = {cell: places[key] for cell, key in keys.items()}
    return Labels(
        tuple(spellings[key] for key in order),
        np.array([codes.get(cell, -1) for cell in cells], dtype=np.intp),
    )
