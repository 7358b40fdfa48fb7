"""Finding where each table lies in some rows of cells, however a GM laid them out. `meaning` reads what it finds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from gmkit.names import fold
from gmkit.rolltables import cells
from gmkit.rolltables.cells import (
    Grid,
    Line,
    die_of_title,
    heads_odds,
    heads_rolls,
    is_roll,
    is_title,
    read_range,
    without_die,
    word,
)

_FOOTNOTE = re.compile(r"[*†(`#]|\w+:")


@dataclass
class Draft:
    """The cells of one table. If `rolls`, the first cell of each line is its range."""

    grid: Grid
    title: str
    lines: list[Line]
    rolls: bool = False
    top: Line | None = None  # the headings, once they are known
    above: list[Line] = field(default_factory=list)  # the title's line, and any others
    below: list[Line] = field(default_factory=list)  # lines that may be the end of its last row

    @property
    def name(self) -> str:
        return without_die(self.title) if die_of_title(self.title) else " ".join(self.title.strip("#:`-–— ").split())

    @property
    def headings(self) -> list[str]:
        return self.top.cells if self.top else [""] * len(self.lines[0].cells)

    def column(self, place: int) -> list[str]:
        return [line.cells[place] for line in self.lines]

    def with_columns(self, places: list[int]) -> Draft:
        """With only some columns, in that order."""

        def some(line: Line) -> Line:
            return Line(line.number, [line.cells[place] for place in places])

        return replace(self, top=self.top and some(self.top), lines=list(map(some, self.lines)))


def apart(grid: Grid) -> list[Grid]:
    """The grid, and as prose any notes that stand beside its numbered table, past an empty column."""
    used = _used_columns(grid.lines)
    gap = next((a + 1 for a, b in pairwise(used) if b > a + 1), 0)
    if grid.prose or sum(column < gap for column in used) < 2:
        return [grid]
    table = [Line(number, row[:gap]) for number, row in grid.lines if any(row[:gap])]
    notes = [Line(number, row[gap:]) for number, row in grid.lines if any(row[gap:])]
    rows = {line.number for line in trimmed(table) if is_roll(line.cells[0])}
    beside = trimmed([line for line in notes if line.number in rows])
    if not rows or len(beside) * 2 > len(rows) or any(is_roll(line.cells[0]) and _is_wide(line) for line in beside):
        return [grid]
    faults = {(number, column): fault for (number, column), fault in grid.faults.items() if column < gap}
    return [replace(grid, lines=table, faults=faults), Grid(notes, prose=True)]


def drafts(grid: Grid, stem: str) -> list[Draft]:
    """The tables in a grid, whether alone, stacked or side by side."""
    if grid.prose or not (lines := trimmed(grid.lines)):
        return []
    if (
        1 < len(lines) < 5
        and len(lines[0].cells) > 4
        and cells.is_run(lines[0].cells[1:])
        and not is_roll(lines[1].cells[0])
    ):
        columns = zip(*(line.cells for line in lines), strict=True)  # the rolls run along the top
        grid.lines = lines = [Line(number, list(column)) for number, column in enumerate(columns, start=1)]
    if _is_numbered(moved := _rolls_first(lines)):
        return [part for draft in _stacked(moved, grid) for part in _side_by_side(draft)]
    return list(_unnumbered(lines, grid, stem))


def _is_numbered(lines: list[Line]) -> bool:
    """Whether the first column is rolls, and not weights or words."""
    rolled = [len(list(filter(None, line.cells))) > 1 and is_roll(line.cells[0]) for line in lines]
    if not any(rolled):
        return False
    first = rolled.index(True)
    above = [line.cells[0] for line in lines[:first]]
    rolls = [line.cells[0] for line, is_row in zip(lines, rolled, strict=True) if is_row]
    if "%" in above or all(cell.endswith("%") for cell in rolls):
        return any(map(cells.is_span, rolls)) or ("%" not in rolls[0] and cells.is_run(rolls))
    if any(map(heads_odds, above)) and not any(map(cells.is_span, rolls)):
        return False
    return any(map(heads_rolls, above[-1:])) or len(lines) - first <= len(rolls) * 2


def _used_columns(lines: list[Line]) -> list[int]:
    return sorted({column for line in lines for column, cell in enumerate(line.cells) if cell})


def trimmed(lines: list[Line]) -> list[Line]:
    """The lines without empty rows and columns, all of one width."""
    lines = [line for line in lines if any(line.cells)]
    used = _used_columns(lines)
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


def _stacked(lines: list[Line], grid: Grid) -> list[Draft]:
    """Split at each title or heading after which the rolls start again."""
    found: list[Draft] = []
    above: list[Line] = []
    for rolled, group in groupby(lines, key=lambda line: is_roll(line.cells[0])):
        run = list(group)
        if not rolled:
            above = run
            continue
        start, before = read_range(run[0].cells[0]), found and read_range(found[-1].lines[-1].cells[0])
        if found and not (start and before and start[0] <= before[0]) and not heads_rolls(above[-1].cells[0]):
            found[-1].lines += above + run  # `meaning` names the stray rows
        elif found and start and before and start[0] > before[1] and above[-1].cells == found[-1].headings:
            found[-1].lines += run  # the headings again, as after a page break
        else:
            headed = bool(above) and (_is_wide(above[-1]) or heads_rolls(above[-1].cells[0]))
            titles = above[:-1] if headed else above
            if found:
                found[-1].lines += filter(_is_wide, titles)
                titles = [line for line in titles if not _is_wide(line)]
            title = _words(titles[0]) if titles else grid.name
            found.append(Draft(grid, title, run, rolls=True, top=above[-1] if headed else None, above=titles))
        above = []
    _take_below(found[-1], above)
    return found


def _is_wide(line: Line) -> bool:
    return sum(map(bool, line.cells)) > 1


def _words(line: Line) -> str:
    return next(filter(None, line.cells))


def _take_below(draft: Draft, below: list[Line]) -> None:
    """What stands under the last row is a stray row, the end of that row, or a footnote."""
    if not below:
        return
    apart = below[0].number > draft.lines[-1].number + 1 and not draft.grid.wraps
    footnote = apart or _FOOTNOTE.match(_words(below[0]))
    if draft.grid.wraps and not below[0].cells[0][:1].isdigit():
        draft.below = [] if footnote else below
    elif footnote or draft.top or die_of_title(draft.title):
        draft.lines += [line for line in below if any(line.cells[1:])]
    else:
        draft.lines += below


def _side_by_side(draft: Draft) -> list[Draft]:
    """Split at each further column of rolls. A part that carries on the numbers is the same table."""
    starts = [0]
    for column in range(2, len(draft.headings) - 1):
        ranges = list(filter(None, draft.column(column)))
        if column > starts[-1] + 1 and ranges and is_roll(ranges[0]):
            heading = draft.headings[column]
            carries_on = _carries_on(draft.column(starts[-1]), ranges[0])
            same, only_rolls = heading == draft.headings[0], word(heading) in ("", "roll", "die", "low")
            if (heads_rolls(heading) and (same or only_rolls)) or (same and carries_on):
                starts.append(column)
    parts: list[Draft] = []
    for start, end in pairwise([*starts, len(draft.headings)]):
        part = draft.with_columns(list(range(start, end)))
        same = bool(parts) and part.headings == parts[-1].headings
        lines = part.lines = [line for line in part.lines if any(line.cells)]
        if same and lines and lines[0].cells[0] != parts[-1].lines[0].cells[0]:
            parts[-1].lines += lines
        elif lines:
            parts.append(part)
    if len(parts) == 1:
        return parts
    return [replace(part, title=part.headings[1] or part.title, above=[]) for part in parts]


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
        if len(block) > 2 and line.number > block[-1].number + 1 and starts and grid.headed is None:
            yield _titled(block, grid, stem)
            block = []
        block.append(line)
    yield _titled(block, grid, stem)


def _titled(lines: list[Line], grid: Grid, stem: str) -> Draft:
    """A table with no rolls, less the lines above it that are marked or placed as its title."""
    wide = len(lines[0].cells) > 1
    start = 0
    while grid.headed is None and start < min(len(lines) - 1, 20) and not _is_wide(lines[start]):
        first, second, *rest = lines[start : start + 3]
        set_apart = bool(rest) and second.number - first.number > rest[0].number - second.number
        named = word(second.cells[0]) in cells.RESULT_WORDS or fold(_words(first)) == fold(stem)
        marked = is_title(_words(first)) and not (start and _words(first).endswith(")"))
        if not (marked or (not start and (wide or set_apart or named))):
            break
        start += 1
    title = _words(lines[0]) if start else grid.name
    if wide:  # the headings can stand under a row of wider ones
        weighed = [i for i, line in enumerate(lines[start : start + 3]) if any(map(heads_odds, line.cells))]
        start += weighed[0] if weighed else 0
    return Draft(grid, title, lines[start:], above=lines[:start])
