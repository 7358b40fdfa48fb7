"""Giving a table's rows their rolls, and the table its dice."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, pairwise

from gmkit.dice import Dice
from gmkit.errors import GmkitError
from gmkit.names import unused
from gmkit.rolltables import cells
from gmkit.rolltables.cells import Line, die_in, die_of_title, heads_rolls, read_range, word
from gmkit.rolltables.entry import ENDLESS, Entry
from gmkit.rolltables.layout import Draft
from gmkit.rolltables.questions import Asker
from gmkit.rolltables.table import RollTable, totals_of

MOST_SHARING = 100  # results on one roll


def table(draft: Draft, asker: Asker, weights: list[int] | None = None, odds: int | None = None) -> RollTable:
    """A table of rows that start with their rolls, or else have `weights`, which came from the column `odds`."""
    columns: dict[str, int] = {}
    for place, heading in enumerate(draft.headings):
        if place != (0 if draft.rolls else odds) and (heading or any(draft.column(place))):
            columns[unused(heading or "Result", columns)] = place
    if not columns:
        raise GmkitError("The table has rolls but no results.")
    dice = Dice(asker.given("dice")) if asker.given("dice") else named_dice(draft)
    ranges = _ranges(draft.lines) if weights is None else _shares(weights, dice)
    entries = [
        Entry(low, high, {column: line.cells[place] for column, place in columns.items()}, line.number)
        for (low, high), line in zip(ranges, draft.lines, strict=True)
        if low <= high
    ]
    draft.grid.never |= {line.number for (low, high), line in zip(ranges, draft.lines, strict=True) if low > high}
    entries.sort(key=lambda entry: (entry.low, entry.high))
    grid = draft.grid
    drawn = frozenset(entry.low for entry in entries if entry.row in grid.drawn)
    if grid.shared and overlap(draft.lines) and weights is None:
        entries = _overlaid(entries)
    if not dice or not asker.given("dice"):
        dice = _fitting_dice(dice, entries, draft, asker)
    return RollTable(
        draft.name,
        dice,
        tuple(entries),
        lenient=grid.lenient,
        repeats=grid.repeats,
        drawn=drawn,
        block_id=grid.block_id,
    )


def _heading_dice(draft: Draft) -> Dice | None:
    heading = draft.headings[0]
    if heading.lower().startswith("dice:"):
        return Dice(heading[5:].strip("` "))
    if not (draft.rolls or heads_rolls(heading)) or not die_in(heading):
        return None
    with suppress(GmkitError):
        return Dice(heading)
    return die_in(heading)


def named_dice(draft: Draft) -> Dice | None:
    """The dice in the heading, in the title, or on a line of their own above the rolls."""
    alone = (die_in(cell) for line in draft.above for cell in line.cells if heads_rolls(cell) or cells.is_title(cell))
    return _heading_dice(draft) or die_of_title(draft.title) or next(filter(None, alone), None)


def _shares(weights: list[int], dice: Dice | None) -> list[tuple[int, int]]:
    if dice and set(weights) == {1} and len(totals_of(dice)) == len(weights):
        return [(total, total) for total in totals_of(dice)]
    return [(low, end - 1) for low, end in pairwise(accumulate(weights, initial=dice.min if dice else 1))]


def overlap(lines: list[Line]) -> bool:
    ranges = sorted(filter(None, (read_range(line.cells[0]) for line in lines)))
    return any(after[0] <= before[1] for before, after in pairwise(ranges))


def _overlaid(entries: list[Entry]) -> list[Entry]:
    """Rows that may overlap as rows that do not, each with all the results that come up on its rolls."""
    starting = defaultdict(list)
    for entry in entries:
        starting[entry.low].append(entry)
    found = []
    active: list[Entry] = []
    for low, end in pairwise(sorted({*starting, *(entry.high + 1 for entry in entries)})):
        active = [entry for entry in active if entry.high >= low] + starting.get(low, [])
        cells.refuse_past(len(active), MOST_SHARING, "results on one roll")
        if active:
            results = {column: [entry.cells[column] for entry in active] for column in active[0].cells}
            joined = {column: "; ".join(filter(None, words)) for column, words in results.items()}
            found.append(replace(active[0], low=low, high=end - 1, cells=joined))
    return found


def _fitting_dice(dice: Dice | None, entries: list[Entry], draft: Draft, asker: Asker) -> Dice:
    """The named dice as the rows read them, or else the dice that the rows imply."""
    first, last = entries[0], max(entries, key=lambda entry: entry.high)
    implied = _implied_dice(first, last)
    if dice and dice.max in (66, 666) and implied and implied.max == dice.max:
        return implied  # the rows tell whether it is digits, or one die of 66 sides
    if dice and dice.min == 1 and dice.max in (10, 100) and (first.low, last.high) == (0, dice.max - 1):
        dice = None  # its faces are read from 0
    options = {str(each): str(each) for each in (dice, implied) if each}
    if dice and not _heading_dice(draft) and last.low <= dice.max < last.high < ENDLESS and first.low > 0:
        asker.ask("dice", f"The title has {dice}, but row {last.row} goes up to {last.high}. Which dice?", options)
    if not dice and first.low > 1 and _may_be_a_row(draft):
        question = f"Row {first.row} starts at {first.low}, and the row above could be headings or a mistyped roll."
        asker.ask("dice", f"{question} Unless its first cell needs correcting, which dice?", options)
    if found := dice or implied:
        return found
    question = f"Rows {first.row} to {last.row} run from {first.span} to {last.span}, which names no dice. Which dice?"
    return Dice(asker.ask("dice", question, options))


def _implied_dice(first: Entry, last: Entry) -> Dice | None:
    low = first.high if first.low == -ENDLESS else first.low
    high = last.low if last.high == ENDLESS else last.high
    if low in (0, 1) and high >= 1:
        return Dice(f"1D{high}" if low else f"1D{high + 1}-1")
    if (low, high) in ((11, 66), (111, 666)):
        return Dice(f"D{high}")
    if low > 1 and high % low == 0 and high // low in ((3, 4, 6, 8, 10, 12, 20) if low <= 3 else (4, 6)):
        return Dice(f"{low}D{high // low}")
    return None


def _may_be_a_row(draft: Draft) -> bool:
    """Whether the line above the rolls could be a row that starts `1*` or `l`. Then 1D8 would pass for 2D4."""
    if not any(draft.headings):
        return bool(re.match(r"1(?!\d)|l\b", draft.title))
    if heads_rolls(first := draft.headings[0]) or cells.RESULT_WORDS & set(map(word, draft.headings)):
        return False
    return heads_rolls(draft.title) or not re.fullmatch(r"#|\D{2,}", first)


def _ranges(lines: list[Line]) -> list[tuple[int, int]]:
    ranges = []
    for number, (cell, *_) in lines:
        if cells.is_date(cell):
            raise GmkitError(
                f"Row {number}: “{cell}” is a date. A spreadsheet turns a range such as 1-5 into one. "
                "Format that column as text and type the ranges again, or use two columns, low and high."
            )
        if (found := read_range(cell)) is None:
            raise GmkitError(f"Row {number}: “{cell[:40]}” is not a roll. Write it like 7, 1-5 or 12+.")
        if found[0] > found[1]:
            raise GmkitError(f"Row {number}: the range “{cell}” runs backwards.")
        ranges.append(found)
    if len(ranges) > 1 and ranges[0] == (100, 100) and lines[0].cells[0] == "00" and ranges[1][0] == 1:
        ranges[0] = (0, 0)  # a table from 00 to 99
    if len(ranges) > 1 and ranges[-1] == (0, 0) and ranges[-2][1] == 9:
        ranges[-1] = (10, 10)  # the face of a d10
    return ranges
