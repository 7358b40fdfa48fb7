"""A roll table: checked when it is made, then looked up or rolled on."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

lazy import pandas as pd

from gmkit.dice import Dice, Seed, rng
from gmkit.errors import GmkitError, UnknownNameError, whole
from gmkit.names import count, match
from gmkit.render import Card
from gmkit.rolltables.entry import ENDLESS, Entry, span
from gmkit.rolltables.inline import Link, Piece, pieces
from gmkit.rolltables.writing import Rows, write_table
lazy from gmkit.dice.odds import odds

DEEPEST = 20
MOST_ROLLS = 1_000
MOST_DRAWS = 1_000_000
LONGEST_RESULT = 200_000


def _no_others(name: str) -> RollTable:
    raise UnknownNameError(f"There is no table called “{name}”.")


def totals_of(dice: Dice) -> Sequence[int]:
    """Every total that some dice can give, in rising order. Only those such as d66 skip any."""
    if not re.search(r"×|(?<!\d)D66", str(dice)):
        return range(dice.min, dice.max + 1)
    return tuple(int(total) for total in odds(dice.term)[0])


@dataclass(frozen=True, repr=False)
class RollTable(Card):
    """Rows in rising order that cover every total of the dice exactly once."""

    name: str = field(compare=False)
    dice: Dice
    entries: tuple[Entry, ...]
    others: Callable[[str], RollTable] = field(default=_no_others, compare=False)  # finds [[a table]]
    lenient: bool = field(default=False, compare=False)  # rows may lie beyond the dice, as Foundry's can
    repeats: bool = field(default=True, compare=False)  # whether `draw` can give a row twice, unless it is told
    drawn: frozenset[int] = field(default=frozenset(), compare=False)  # the `low` of each row that its file has out
    block_id: str = field(default="", compare=False)  # Obsidian's name for it, as `note^id`
    skipped: tuple[tuple[int, str], ...] = field(default=(), compare=False)  # its file's lines that are in no table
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
        return bisect_left(self.totals, low) < bisect_right(self.totals, high)

    @cached_property
    def totals(self) -> Sequence[int]:
        return totals_of(self.dice)

    def among(self, others: Callable[[str], RollTable]) -> RollTable:
        """The same table, finding its references elsewhere. Its rows are not checked again."""
        table = copy(self)
        object.__setattr__(table, "others", others)
        return table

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

    def draw(
        self, times: int = 1, seed: Seed = None, *, repeats: bool | None = None, drawn: Collection[int] | None = None
    ) -> list[Entry]:
        """Roll several `times`. Without `repeats`, no row comes twice, nor any whose `low` is among the `drawn`."""
        random = rng(seed)
        times = whole("The number of rolls", times, 1, MOST_DRAWS)
        if self.repeats if repeats is None else repeats:
            return [self.roll(random) for _ in range(times)]
        out = set(self.drawn if drawn is None else drawn)
        left = [(entry, chance) for entry, chance in self._chances() if chance and entry.low not in out]
        if len(left) < times:
            raise GmkitError(f"{self.name} has {count(len(left), 'row')} left to draw. Reshuffle it, or allow repeats.")
        # Each row waits a random time, the likelier the shorter. That orders them as rolling again on a repeat would.
        left.sort(key=lambda each: random.expovariate(each[1]))
        return [self.roll(random, roll=random.choice(self._totals_for(entry))) for entry, _ in left[:times]]

    def _totals_for(self, entry: Entry) -> Sequence[int]:
        return self.totals[bisect_left(self.totals, entry.low) : bisect_right(self.totals, entry.high)]

    def _chances(self) -> Iterator[tuple[Entry, float]]:
        """How likely each row is, against the others."""
        if self.dice.bare == f"1D{len(self.totals)}":
            return ((entry, len(self._totals_for(entry))) for entry in self.entries)
        chances = dict(zip(*(column.tolist() for column in odds(self.dice.term)), strict=True))
        return ((entry, sum(chances.get(total, 0) for total in self._totals_for(entry))) for entry in self.entries)

    def to_frame(self) -> pd.DataFrame:
        """A row for each entry. An open end is missing."""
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


@dataclass
class _Expansion:
    """One roll with all the rolls that it sets off, which share a budget."""

    random: Random
    rolls: int = 0
    length: int = 0

    def entry(self, table: RollTable, typed: int | None, path: tuple[str, ...]) -> Entry:
        path = (*path, table.name)
        rolled = table.dice.roll(self.random).total  # even if one is typed, so that later rolls stay as they were
        entry = table.lookup(rolled if typed is None else typed)
        self.length += len(entry.text)
        if len(path) > DEEPEST:
            raise GmkitError(f"These tables loop, more than {DEEPEST} deep: {' → '.join(path[:5])} → …")
        if self.length > LONGEST_RESULT:
            raise GmkitError(f"A roll on {path[0]} runs away: its result passes {LONGEST_RESULT:,} characters.")
        cells, worked = {}, {}
        for column, cell in entry.cells.items():
            parts = [self._part(piece, table, path) for piece in pieces(cell)]
            cells[column] = "".join(part.text for part in parts)
            worked[column] = "".join(part.as_written for part in parts)
        return replace(entry, cells=cells, worked=worked)

    def _spend(self, rolls: int, path: tuple[str, ...]) -> None:
        self.rolls += rolls
        if self.rolls > MOST_ROLLS:
            raise GmkitError(f"A roll on {path[0]} runs away: it sets off more than {MOST_ROLLS:,} other rolls.")

    def _part(self, piece: Piece, table: RollTable, path: tuple[str, ...]) -> _Part:
        if isinstance(piece, str):
            return _Part(piece, piece)
        self._spend(1, path)
        if isinstance(piece, Link):
            return self._link(piece, table, path)
        total = piece.dice.roll(self.random).total
        total = max(total, 0) if piece.counts else total
        return _Part(str(total), f"{piece.written} [{total}]")

    def _link(self, link: Link, table: RollTable, path: tuple[str, ...]) -> _Part:
        times = self._part(link.times, table, path) if link.times else None
        try:
            other = table.others(link.table)
        except UnknownNameError:
            if times is None:
                return _Part(link.words, link.words)
            return _Part(f"{times.text} {link.words}", f"{times.as_written} {link.words}")
        number = int(times.text) if times else 1
        self._spend(max(number - 1, 0), path)
        entries = [self.entry(other, None, path) for _ in range(number)]
        if column := match(link.label, other.columns):
            parts = [_Part(each.cells[column], (each.worked or each.cells)[column]) for each in entries]
        else:
            parts = [_Part(each.text, each.as_written) for each in entries]
        as_written = ", ".join(part.as_written for part in parts)
        if times:
            as_written = f"{times.as_written} of {other.name}: {as_written or 'none'}"
        return _Part(", ".join(part.text for part in parts), as_written)


class _Part(NamedTuple):
    text: str
    as_written: str
