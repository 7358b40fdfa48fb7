"""Making roll tables from rows of cells, however a GM laid them out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate, groupby, pairwise
from math import lcm

from gmkit.dice import Dice
from gmkit.errors import GmkitError
from gmkit.names import fold, unused
from gmkit.rolltables import cells
from gmkit.rolltables.cells import Grid, Line, die_in, heads_rolls, is_roll, is_title, read_range, without_die, word
from gmkit.rolltables.table import ENDLESS, Entry, RollTable


@dataclass
class Draft:
    """The cells of one table. If `rolls`, the first cell of each line is its range."""

    title: str
    headings: list[str]
    lines: list[Line] = field(default_factory=list)
    rolls: bool = False
    lenient: bool = False

    @property
    def name(self) -> str:
        return without_die(self.title)


def drafts(grid: Grid, stem: str) -> list[Draft]:
    """The tables in a grid, whether alone, stacked or side by side."""
    lines = trimmed(grid.lines)
    if not lines:
        return []
    lines = _rolls_first(lines)
    rolls = [len(list(filter(None, line.cells))) > 1 and is_roll(line.cells[0]) for line in lines]
    first = rolls.index(True) if any(rolls) else len(lines)
    heading = lines[first - 1].cells[0] if 0 < first < len(lines) else ""
    if heading == "%" and all(line.cells[0].endswith("%") for line in lines[first:]):
        lines[first - 1].cells[0] = heading = "Chance"
    if word(heading) not in cells.WEIGHT_WORDS and (heads_rolls(heading) or 0 < len(lines) - first <= sum(rolls) * 2):
        found = [part for draft in _stacked(lines, grid.name) for part in _side_by_side(draft)]
    else:
        found = list(_unnumbered(lines, grid, stem))
    return [replace(draft, lenient=grid.lenient) for draft in found]


def trimmed(lines: list[Line]) -> list[Line]:
    """The lines without empty rows and columns, all of one width."""
    lines = [line for line in lines if any(line.cells)]
    used = sorted({column for line in lines for column, cell in enumerate(line.cells) if cell})
    cells.refuse_past(len(used), cells.MOST_COLUMNS, "columns")
    return [Line(number, [row[column] if column < len(row) else "" for column in used]) for number, row in lines]


def _rolls_first(lines: list[Line]) -> list[Line]:
    """Move the column of rolls to the front, and make one range of `low` and `high`."""
    for place, (above, below) in enumerate(pairwise(lines[:12])):
        words = [word(cell) for cell in above.cells]
        low = next((i for i, each in enumerate(words) if each in cells.LOW_WORDS), None)
        high = next((i for i, each in enumerate(words) if each in cells.HIGH_WORDS), None)
        heads = [i for i, cell in enumerate(above.cells) if heads_rolls(cell) and is_roll(below.cells[i])]
        if low is not None and high is not None and (not heads or heads[0] == low):
            return lines[:place] + [_joined(line, low, high) for line in lines[place:]]
        if is_roll(above.cells[0]) or (is_roll(below.cells[0]) and heads[:1] == [0]):
            break
        if heads and sum(map(bool, above.cells)) > 1:
            at = heads[0]
            return lines[:place] + [Line(n, [row[at], *row[:at], *row[at + 1 :]]) for n, row in lines[place:]]
    last = [line.cells[-1] for line in lines]  # with no headings, the rolls can also come last
    if (
        len(lines[0].cells) > 1
        and not is_roll(lines[0].cells[0])
        and cells.is_run(last)
        and not all(map(str.isdigit, last))
    ):
        return [Line(number, [row[-1], *row[:-1]]) for number, row in lines]
    return lines


def _joined(line: Line, low: int, high: int) -> Line:
    a, b = line.cells[low], line.cells[high]
    if (a and not read_range(a)) or not (a or b):
        both = a
    else:
        both = a if a == b else f"{a} to {b}" if a and b else f"{a}+" if a else f"{b} or less"
    return Line(line.number, [both, *(cell for i, cell in enumerate(line.cells) if i not in (low, high)), ""])


def _stacked(lines: list[Line], name: str) -> list[Draft]:
    """Split at each title or heading after which the rolls start again."""
    found: list[Draft] = []
    above: list[Line] = []
    for rolled, group in groupby(lines, key=lambda line: is_roll(line.cells[0])):
        run = list(group)
        if not rolled:
            above = run
            continue
        start, before = read_range(run[0].cells[0]), found and read_range(found[-1].lines[-1].cells[0])
        headed = bool(above) and (sum(map(bool, above[-1].cells)) > 1 or heads_rolls(above[-1].cells[0]))
        if found and not (start and before and start[0] <= before[0]) and not heads_rolls(above[-1].cells[0]):
            found[-1].lines += above + run  # `table` names the stray rows
        elif found and start and before and start[0] > before[1] and above[-1].cells == found[-1].headings:
            found[-1].lines += run  # the headings again, as after a page break
        else:
            titles = above[:-1] if headed else above
            if found:
                strays = [line for line in titles if sum(map(bool, line.cells)) > 1]
                found[-1].lines += strays
                titles = [line for line in titles if line not in strays]
            title = next(filter(None, titles[0].cells)) if titles else name
            found.append(Draft(title, above[-1].cells if headed else [""] * len(run[0].cells), run, rolls=True))
        above = []
    # A lone cell below is a footnote, unless it could be a last row that has lost its number.
    last = found[-1]
    sure = not above or die_in(f"{last.title} {last.headings[0]}") or above[0].number > last.lines[-1].number + 1
    sure = sure or bool(re.match(r"[*†(`#]|\w+:", above[0].cells[0])) or any(last.headings)
    last.lines += [line for line in above if any(line.cells[1:]) or not sure]
    return found


def _side_by_side(draft: Draft) -> list[Draft]:
    """Split at each further column of rolls. A part that carries on the numbers is the same table."""
    starts = [0]
    for column in range(2, len(draft.headings) - 1):
        ranges = [line.cells[column] for line in draft.lines if line.cells[column]]
        if column > starts[-1] + 1 and ranges and is_roll(ranges[0]):
            heading = draft.headings[column]
            carries_on = _carries_on([line.cells[starts[-1]] for line in draft.lines], ranges[0])
            same, only_rolls = heading == draft.headings[0], word(heading) in ("", "roll", "die", "low")
            if (heads_rolls(heading) and (same or only_rolls)) or (same and carries_on):
                starts.append(column)
    parts: list[Draft] = []
    for start, end in pairwise([*starts, len(draft.headings)]):
        lines = [Line(number, row[start:end]) for number, row in draft.lines if any(row[start:end])]
        part = replace(draft, headings=draft.headings[start:end], lines=lines)
        same = bool(parts) and part.headings == parts[-1].headings
        if same and lines[0].cells[0] != parts[-1].lines[0].cells[0]:
            parts[-1].lines += lines
        elif lines:
            parts.append(part)
    return parts if len(parts) == 1 else [replace(part, title=part.headings[1] or part.title) for part in parts]


def _carries_on(column: list[str], cell: str) -> bool:
    ends, start = [found[1] for found in map(read_range, column) if found], read_range(cell)
    return bool(ends and start) and start is not None and start[0] == max(ends) + 1


def _unnumbered(lines: list[Line], grid: Grid, stem: str) -> Iterator[Draft]:
    """Tables with no column of rolls. After a blank row, a title or headings start the next."""

    def has_headings(line: Line) -> bool:
        return any(word(cell) in cells.HEADING_WORDS for cell in line.cells)

    def alone(line: Line) -> bool:
        return len(line.cells) == 1 or not any(line.cells[1:])

    block: list[Line] = []
    for line, after in zip(lines, [*lines[1:], None], strict=True):
        starts = has_headings(line) or (alone(line) and after is not None and has_headings(after))
        if len(block) > 2 and line.number > block[-1].number + 1 and starts and not grid.headed:
            yield _headed(block, grid, stem)
            block = []
        block.append(line)
    yield _headed(block, grid, stem)


def _headed(lines: list[Line], grid: Grid, stem: str) -> Draft:
    title, wide = grid.name, len(lines[0].cells) > 1
    while len(lines) > 1 and not grid.headed and sum(map(bool, lines[0].cells)) == 1:
        first = next(filter(None, lines[0].cells))
        set_apart = len(lines) > 2 and lines[1].number - lines[0].number > lines[2].number - lines[1].number
        die = die_in(first) if re.match(r"\d+d\d+ ", first, re.IGNORECASE) else None
        counted = die is not None and die.max - die.min + 2 == len(lines)
        counted = counted and not any(die_in(line.cells[0]) for line in lines[1:])
        over_headings = word(lines[1].cells[0]) in cells.RESULT_WORDS or fold(first) == fold(stem)
        if not (is_title(first) or (title == grid.name and (wide or set_apart or counted or over_headings))):
            break
        title, lines = first if title == grid.name else title, lines[1:]
    if wide:  # the headings can stand under a row of wider ones, and a spreadsheet can end in a total
        weighted = (i for i, line in enumerate(lines[:3]) if cells.WEIGHT_WORDS & set(map(word, line.cells)))
        if (top := next(weighted, None)) is not None:
            lines = lines[top : -1 if {"total", "sum"} & set(map(word, lines[-1].cells)) else None] or lines
    if grid.headed or (_starts_with_headings(lines, title) if wide else word(lines[0].cells[0]) in cells.RESULT_WORDS):
        return Draft(title, lines[0].cells, lines[1:])
    return Draft(title, [""] * len(lines[0].cells), lines)


def _starts_with_headings(lines: list[Line], title: str) -> bool:
    """Whether the first of some rows of several columns, with no rolls to go by, is the headings."""
    first = [cell for cell in lines[0].cells if cell]
    if (cells.HEADING_WORDS | cells.COLUMN_WORDS) & set(map(word, first)):
        return True
    if die := die_in(title):
        return len(lines) > die.max - die.min + 1
    numbered = any(map(is_roll, first))
    if not numbered and (len({cell[0].isupper() for cell in first}) > 1 or any(len(c.split()) > 4 for c in first)):
        return False
    if numbered or len(lines) in (4, 6, 8, 10, 12, 20, 100):
        raise GmkitError(
            f"Row {lines[0].number} could be headings or a result. Number the rows, or head the columns with "
            "words such as Result and Weight."
        )
    return True


def table(draft: Draft, name: str) -> RollTable:
    """The table that a draft describes."""
    if not draft.lines:
        raise GmkitError("The table has no rows.")
    weight = next((i for i, cell in enumerate(draft.headings) if word(cell) in cells.WEIGHT_WORDS), None)
    if weight is not None and not any(re.match(r"\d", line.cells[weight]) for line in draft.lines):
        weight = None  # such as Common and Rare
    skipped = 0 if draft.rolls else weight if len(draft.headings) > 1 else None
    columns: dict[str, int] = {}
    for i, heading in enumerate(draft.headings):
        if i != skipped and (heading or any(line.cells[i] for line in draft.lines)):
            columns[unused(heading or "Result", columns)] = i
    if not columns:
        raise GmkitError("The table has rolls but no results.")
    heading = draft.headings[0]
    dice = (die_in(heading) if draft.rolls or heads_rolls(heading) else None) or die_in(draft.title)
    if heading.lower().startswith("dice:"):
        dice = die_in(heading) if heading.lower().endswith("d66") else Dice(heading[5:].strip("` "))
    if draft.rolls:
        ranges = _ranges(draft.lines)
    else:
        weights = [1] * len(draft.lines) if skipped is None else _weights(draft.lines, skipped)
        start = dice.min if dice else 1
        ranges = [(low, end - 1) for low, end in pairwise(accumulate(weights, initial=start))]
    entries = [
        Entry(low, high, {column: line.cells[i] for column, i in columns.items()}, line.number)
        for (low, high), line in zip(ranges, draft.lines, strict=True)
        if low <= high
    ]
    entries.sort(key=lambda entry: (entry.low, entry.high))
    if dice and dice.min == 1 and dice.max in (10, 100) and (entries[0].low, entries[-1].high) == (0, dice.max - 1):
        dice = None  # its faces are read from 0, which the span tells
    if not dice and entries[0].low > 1 and _may_be_a_row(draft):
        raise GmkitError(
            f"Row {entries[0].row} starts at {entries[0].low}, and the row above could be headings or a mistyped roll. "
            "Correct its first cell, or put the dice there, such as 2D6."
        )
    return RollTable(name, dice or _implied_dice(entries), tuple(entries), lenient=draft.lenient)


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


def _weights(lines: list[Line], column: int) -> list[int]:
    weights = []
    for number, row in lines:
        if not re.fullmatch(r"\d{1,9}([.,]\d{1,2}|\.\d{3,6})?(E[-+]0\d)? ?%?", row[column]):
            raise GmkitError(f"Row {number}: the weight “{row[column][:40]}” is not a number of 0 or more.")
        weights.append(Fraction(row[column].rstrip("% ").replace(",", ".")))
    if not any(weights):
        raise GmkitError("Every weight is 0.")
    scale = lcm(*(weight.denominator for weight in weights))
    return [int(weight * scale) for weight in weights]


def _implied_dice(entries: list[Entry]) -> Dice:
    first, last = entries[0], max(entries, key=lambda entry: entry.high)
    low = first.high if first.low == -ENDLESS else first.low
    high = last.low if last.high == ENDLESS else last.high
    if low in (0, 1) and high >= 1:
        return Dice(f"1D{high}" if low else f"1D{high + 1}-1")
    if (low, high) == (11, 66):
        return Dice("1D6×10+1D6")
    if low > 1 and high % low == 0 and high // low in ((3, 4, 6, 8, 10, 12, 20) if low <= 3 else (4, 6)):
        return Dice(f"{low}D{high // low}")
    raise GmkitError(
        f"Rows {first.row} to {last.row} run from {low} to {high}, which names no dice. "
        "Fill the gap, or put the dice above the rolls, such as 2D6."
    )
