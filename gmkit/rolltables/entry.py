"""One row of a roll table."""

import re
from dataclasses import dataclass, field

from gmkit.frozen import FrozenDict
from gmkit.render import Card
from gmkit.rolltables.inline import links_in

ENDLESS = 10**9  # the far end of "12+" and of "0 or less"


def span(low: int, high: int) -> str:
    """A range as a GM writes it."""
    if high == ENDLESS:
        return f"{low}+"
    if low == -ENDLESS:
        return f"{high} or less"
    return str(low) if low == high else f"{low} to {high}" if low < 0 else f"{low}–{high}"


@dataclass(frozen=True, repr=False)
class Entry(Card):
    """One row of a table. `cells` has the result columns by heading, and `rolled` is the roll that found it."""

    low: int
    high: int
    cells: dict[str, str]
    row: int = field(default=0, compare=False)  # in its file
    rolled: int | None = field(default=None, compare=False)
    worked: dict[str, str] | None = field(default=None, compare=False)  # the cells, with each roll beside its dice
    card = "entry"

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", FrozenDict(self.cells))
        if self.worked:
            object.__setattr__(self, "worked", FrozenDict(self.worked))

    @property
    def ends(self) -> list[int | None]:
        """Low and high, with None for an open end."""
        return [None if abs(end) == ENDLESS else end for end in (self.low, self.high)]

    @property
    def first(self) -> str:
        """What its first column of results says."""
        return next(iter(self.cells.values()))

    @property
    def text(self) -> str:
        """The result, with each roll in the place of its dice. A count that stands alone gets its column's name."""
        filled = {column: cell for column, cell in self.cells.items() if cell}
        if self.worked and len(self.cells) > len(filled) == 1:
            [(column, cell)] = filled.items()
            if cell.isdigit() and cell != self.worked[column]:
                return f"{cell} {column}"
        return " · ".join(filled.values())

    @property
    def as_written(self) -> str:
        """The result in its own words, with each roll beside its dice. Several columns each get their name."""
        cells = self.worked or self.cells
        return " · ".join(
            f"{column}: {cell}" if len(cells) > 1 and not re.fullmatch(r"Result( \d+)?", column) else cell
            for column, cell in cells.items()
            if cell
        )

    @property
    def span(self) -> str:
        return span(self.low, self.high)

    @property
    def references(self) -> list[str]:
        return [link.table for cell in self.cells.values() if "[[" in cell for link in links_in(cell)]

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"{self.span if self.rolled is None else self.rolled}: {self.as_written}"
