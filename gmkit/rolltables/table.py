"""A roll table: checked when it is made, then looked up or rolled on."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from gmkit.dice import Dice, Seed, rng
from gmkit.errors import GmkitError, UnknownNameError, whole
from gmkit.frozen import FrozenDict
from gmkit.render import Card
from gmkit.rolltables.writing import Rows, write_table

if TYPE_CHECKING:
    import pandas as pd

ENDLESS = 10**9  # the far end of "12+" and of "0 or less"
DEEPEST = 20
MOST_ROLLS = 1_000
LONGEST_RESULT = 200_000

_DIE = r"\d{0,4}d(?:\d{1,7}|%)(?:[kd][hl]?\d{1,3})?"
_DICE = rf"{_DIE}(?: ?[-+−×x*] ?(?:{_DIE}|\d{{1,3}}(?:,\d{{3}})+|\d+))*"
_INLINE = re.compile(
    rf"\[\[(?:/r(?:oll)? )?(?P<boxed>{_DICE})\]\]|\[\[(?P<table>[^\[\]]+)\]\]"
    rf"|(?<![\w/])(?P<dice>{_DICE})(?=(?:[csegph]p|ft|k?m|kg|lbs?)\b|\W|$)",
    re.IGNORECASE | re.ASCII,
)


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
    card = "entry"

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", FrozenDict(self.cells))

    @property
    def ends(self) -> list[int | None]:
        """Low and high, with None for an open end."""
        return [None if abs(end) == ENDLESS else end for end in (self.low, self.high)]

    @property
    def text(self) -> str:
        return " · ".join(cell for cell in self.cells.values() if cell)

    @property
    def span(self) -> str:
        return span(self.low, self.high)

    @property
    def references(self) -> list[str]:
        found = _INLINE.finditer(self.text) if "[[" in self.text else ()
        return [_target(each["table"]) for each in found if each["table"]]

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"{self.span if self.rolled is None else self.rolled}: {self.text}"


def _no_others(name: str) -> "RollTable":
    raise UnknownNameError(f"There is no table called “{name}”.")


@dataclass(frozen=True, repr=False)
class RollTable(Card):
    """Rows in rising order that cover every total of the dice exactly once."""

    name: str = field(compare=False)
    dice: Dice
    entries: tuple[Entry, ...]
    others: Callable[[str], "RollTable"] = field(default=_no_others, compare=False)  # finds [[a table]]
    lenient: bool = field(default=False, compare=False)  # Foundry refers to tables that its export leaves out
    card = "table"

    def __post_init__(self) -> None:
        if faults := list(self._faults()):
            more = f" And {len(faults) - 5} more." if len(faults) > 5 else ""
            raise GmkitError(" ".join(faults[:5]) + more)

    def _faults(self) -> Iterator[str]:
        first = self.entries[0]
        last = self.entries[-1]
        if first.low > self.dice.min:
            yield f"There is a gap: {self.dice} can roll {span(self.dice.min, first.low - 1)}, before row {first.row}."
        for a, b in pairwise(self.entries):
            rows = f"rows {a.row} ({a.span}) and {b.row} ({b.span})"
            if b.low <= a.high:
                yield f"There is an overlap: {rows} both cover {span(b.low, min(a.high, b.high))}."
            elif b.low > a.high + 1 and self._can_roll(a.high + 1, b.low - 1):
                yield f"There is a gap: nothing covers {span(a.high + 1, b.low - 1)}, between {rows}."
        if last.high < self.dice.max:
            yield f"There is a gap: {self.dice} can roll {span(last.high + 1, self.dice.max)}, after row {last.row}."
        made_for_modifiers = first.low <= 0 or last.high == ENDLESS
        if last.low > self.dice.max and not (made_for_modifiers or self.lenient):
            yield (
                f"Row {last.row} ({last.span}) is beyond {self.dice}. Change the die, "
                f"or write {last.low}+ if modifiers reach it."
            )

    def _can_roll(self, low: int, high: int) -> bool:
        if "×" not in str(self.dice):  # only multiplied dice, such as d66, skip totals
            return True
        from gmkit.dice.odds import odds

        totals = odds(self.dice.term)[0]
        return bool(totals.searchsorted(low) < totals.searchsorted(high + 1))

    def __len__(self) -> int:
        return len(self.entries)

    def __repr__(self) -> str:
        return f"<RollTable {self.name}: {self.dice}, {len(self)} rows>"

    @property
    def columns(self) -> list[str]:
        return list(self.entries[0].cells)

    @property
    def references(self) -> set[str]:
        """The names of the tables that this one can roll on."""
        return {name for entry in self.entries for name in entry.references}

    def lookup(self, roll: int) -> Entry:
        """The row for a roll, as written."""
        roll = whole("A roll", roll, -ENDLESS, ENDLESS)
        place = bisect_left(self.entries, roll, key=lambda entry: entry.high)
        if place == len(self) or self.entries[place].low > roll:
            raise GmkitError(f"{self.name} has no row for {roll}. It is rolled with {self.dice}.")
        return replace(self.entries[place], rolled=roll)

    def roll(self, seed: Seed = None, *, roll: int | None = None) -> Entry:
        """Roll, or take a typed roll. Dice and [[references]] in the result are rolled too."""
        return _Expansion(rng(seed)).entry(self, roll, path=())

    def to_frame(self) -> "pd.DataFrame":
        """A row for each entry. An open end is missing."""
        import pandas as pd

        ends = [entry.ends for entry in self.entries]
        results = pd.DataFrame([entry.cells for entry in self.entries])
        return pd.concat([pd.DataFrame(ends, columns=["low", "high"], dtype="Int64"), results], axis="columns")

    def rows(self, *, spreadsheet: bool) -> Rows:
        """Headings and rows that read back the same. A `spreadsheet` gets two ends, as it makes a date of 1-5."""
        if not spreadsheet:
            rows: Rows = [[entry.span, *entry.cells.values()] for entry in self.entries]
            return [[f"dice: {self.dice}", *self.columns], *rows]
        rows = [[*entry.ends, *entry.cells.values()] for entry in self.entries]
        return [[f"low ({self.dice})", "high", *self.columns], *rows]

    def save(self, path: str | Path) -> None:
        """Write the table as .csv, .xlsx or .md, by the path's ending."""
        data = write_table(self, Path(path).suffix)
        try:
            Path(path).write_bytes(data)
        except OSError as error:
            raise GmkitError(f"Cannot write {path}: {error.strerror}.") from error


def _target(reference: str) -> str:
    """The table that a reference names, also in Obsidian's form `note#heading|label`."""
    return reference.partition("|")[0].rpartition("#")[2].strip()


@dataclass
class _Expansion:
    """One roll with all the rolls that it sets off, which share a budget."""

    random: Random
    rolls: int = 0
    length: int = 0

    def entry(self, table: RollTable, typed: int | None, path: tuple[str, ...]) -> Entry:
        path = (*path, table.name)
        entry = table.lookup(table.dice.roll(self.random).total if typed is None else typed)
        self.length += len(entry.text)
        if len(path) > DEEPEST:
            raise GmkitError(f"These tables loop, more than {DEEPEST} deep: {' → '.join(path[:5])} → …")
        if self.length > LONGEST_RESULT:
            raise GmkitError(f"A roll on {path[0]} runs away: its result passes {LONGEST_RESULT:,} characters.")

        def expand(found: re.Match[str]) -> str:
            self.rolls += 1
            if self.rolls > MOST_ROLLS:
                raise GmkitError(f"A roll on {path[0]} runs away: it sets off more than {MOST_ROLLS:,} other rolls.")
            if not found["table"]:
                return str(Dice((found["dice"] or found["boxed"]).replace(",", "")).roll(self.random).total)
            try:
                other = table.others(_target(found["table"]))
            except UnknownNameError as error:
                if table.lenient:
                    return found["table"]
                raise GmkitError(f"{table.name}, row {entry.row}: {error}") from error
            return self.entry(other, None, path).text

        return replace(entry, cells={column: _INLINE.sub(expand, cell) for column, cell in entry.cells.items()})
