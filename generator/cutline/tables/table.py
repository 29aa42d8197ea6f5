"""A table that has been read: named columns of text, and where each row came from."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

import numpy as np
from numpy.typing import NDArray

from cutline.problems import Problem
from cutline.tables.limits import refusal
from cutline.tables.names import fold, listing, matches, quote

SEPARATOR = "\0"


@dataclass(frozen=True, eq=False)
class Column:
    """`position` counts from 1. `heading` is empty where the header has no name for it."""

    heading: str
    position: int
    # One string takes a tenth of the memory of a list of cells, and most columns are never used.
    packed: str = field(repr=False)

    @property
    def name(self) -> str:
        return self.heading or f"column {self.position}"

    def cells(self, first: int | None = None) -> list[str]:
        return self.packed.split(SEPARATOR, -1 if first is None else first)[:first]


@dataclass(frozen=True, eq=False)
class Table:
    """`rows` holds each data row's number in the file, and `short` marks those that lack cells.

    `delimiter` is None for a workbook. `decimal` is the mark that the user stated, if any.
    `notices` tell of a guessed encoding and of any row of units or totals left out.
    """

    file: str
    columns: tuple[Column, ...]
    header_row: int
    rows: NDArray[np.int64]
    short: NDArray[np.bool_]
    delimiter: str | None
    decimal: str | None
    guessed_encoding: str | None
    notices: tuple[Problem, ...]

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def find(self, name: object) -> list[Column]:
        """The columns that `name` can mean, in any case or spacing; `column 3` is the third."""
        if found := matches(name, self.names):
            return [self.columns[index] for index in found]
        place = re.fullmatch(r"column (\d{1,5})", fold(str(name)))
        return [column for column in self.columns if place and column.position == int(place[1])]

    def column(self, name: object, option: str = "column") -> Column:
        """The one column that `name`, the value of the figure's `option`, stands for."""
        found = self.find(name)
        if len(found) == 1:
            return found[0]
        if found:
            places = listing(f"'column {column.position}'" for column in found)
            message = f"{len(found)} columns are named {quote(name)}"
            raise refusal(
                self.file, self.header_row, message, f"set `{option}` to one of: {places}"
            )
        hint = f"set `{option}` to one of: {listing(map(quote, self.names))}"
        if close := get_close_matches(str(name), self.names, n=1):
            hint = f"did you mean {quote(close[0])}? Otherwise {hint}"
        elif len(self.columns) == 1 and self.delimiter:
            hint += "; if that is several columns, set `delimiter`"
        else:
            hint += "; if these are not the names, set `header` to their row"
        raise refusal(self.file, self.header_row, f"there is no column {quote(name)}", hint)

    def several(self, names: object, option: str) -> list[Column]:
        """The columns in a list, or in text such as `a,b`, where a name may have commas itself."""
        if isinstance(names, list | tuple):
            found = [self.column(name, option) for name in names]
        elif not isinstance(names, str) or self.find(names):
            found = [self.column(names, option)]
        else:
            found, parts = [], re.split(r"(?<=[,，])", names.rstrip(", "))
            while parts:
                runs = ["".join(parts[:n]).rstrip(",，") for n in range(1, len(parts) + 1)]
                longest = max((n for n, run in enumerate(runs) if self.find(run)), default=0)
                found.append(self.column(runs[longest].strip(), option))
                parts = parts[longest + 1 :]
        if not found:
            hint = f"set `{option}` to one of: {listing(map(quote, self.names))}"
            raise refusal(self.file, 0, f"`{option}` names no column", hint)
        return list(dict.fromkeys(found))
