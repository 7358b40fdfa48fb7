"""Lists as rows of cells: typed, or pasted from a PDF with their rolls on lines of their own and their rows wrapped."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from gmkit.rolltables.cells import (
    FACES,
    RANGE,
    Grid,
    Line,
    die_of_title,
    follows,
    is_run,
    is_span,
    is_title,
    read_range,
)
from gmkit.rolltables.text import split_cells, unguard

_NUMBERED = re.compile(
    rf"(?P<roll>{FACES}(?=[\s.):])|{RANGE})(?(high)%?)"
    r"(?:(?P<mark> ?\.{3,}\s*|[-.):]\s+|[.):](?=\D|$)|\s+[-–—:|]\s+|\s+)(?P<words>\S.*)?)?",
    re.IGNORECASE,
)
_BULLET = re.compile(r"[-*•+]\s+")
_GAPS = [  # between two rows on one line: a wide one, or else any before a number
    re.compile(r"(?<=\S)\s{2,}(?=\d)|\s(?=\d+[.)]\s)"),
    re.compile(r"(?<=[^\d\s])\s(?=\d{1,3}(?:[-–]\d{1,3})? \D)"),
]
_FOOTNOTE = re.compile(r"[*†]|(?i:notes?):")


class Text(NamedTuple):
    """A line that is not blank."""

    number: int
    words: str
    indent: int = 0


class Roll(NamedTuple):
    """What a line starts with, if that could be a roll."""

    cell: str
    span: tuple[int, int]
    mark: str  # such as the full stop of "4."
    words: str

    @property
    def is_plain(self) -> bool:
        """Whether it could as well be a count, as in "3 wolves"."""
        return not self.mark and self.span[0] == self.span[1]


def roll_of(words: str) -> Roll | None:
    found = _NUMBERED.fullmatch(_without_bullet(words))
    if not found or not (span := read_range(found["roll"])):
        return None
    return Roll(found["roll"], span, (found["mark"] or "").strip(), found["words"] or "")


def _without_bullet(words: str) -> str:
    bullet = _BULLET.match(words)
    return words[bullet.end() :] if bullet else words


def plain_lists(text: str) -> list[Grid]:
    lines = []
    for number, line in enumerate(text.split("\n"), start=1):
        if words := line.strip():
            lines.append(Text(number, _unquoted(words), len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())))
    return lists(lines)


def _unquoted(words: str) -> str:
    """A spreadsheet that saves one column puts quotation marks round a cell that has a comma."""
    if words[0] == words[-1] == '"' and any(mark in words[1:-1] for mark in ',;"'):
        [line] = split_cells(words, ",")
        return line.cells[0] if len(line.cells) == 1 and line.cells[0] else words
    return unguard(words)


def lists(lines: list[Text], name: str = "") -> list[Grid]:
    return [grid for block in _blocks(lines) for grid in _grids(_in_one_column(block), name)]


def _blocks(lines: list[Text]) -> Iterator[list[Text]]:
    """A title starts a new list, if it follows a blank line or is marked with #."""
    block: list[Text] = []
    for line in lines:
        if re.fullmatch(r"={3,}|-{3,}|`{3,}", line.words):
            if len(block) == 1 and line.number == block[0].number + 1:
                block = [Text(line.number, f"# {block[0].words}")]
            continue
        apart = bool(block) and (line.number > block[-1].number + 1 or line.words.startswith("#"))
        is_new = apart and line.words != block[0].words  # a title comes again after a page break
        if is_new and is_title(line.words) and not is_title(block[-1].words) and not _is_item(line):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _is_item(line: Text) -> bool:
    return bool(_BULLET.match(line.words) or roll_of(line.words))


def _in_one_column(block: list[Text]) -> list[Text]:
    """A list that has several rows to a line, or all its rolls above all its results, with one row to a line."""
    titles = block[:1] if not roll_of(block[0].words) else []
    lines = block[len(titles) :]
    rolls, results = lines[: len(lines) // 2], lines[len(lines) // 2 :]
    if len(rolls) == len(results) and is_run(line.words for line in rolls) and not read_range(results[0].words):
        return titles + [Text(b.number, f"{a.words}. {b.words}") for a, b in zip(rolls, results, strict=True)]
    for gap in _GAPS:
        parts = [line._replace(words=part) for line in lines for part in gap.split(line.words)]
        if len(parts) > len(lines) and is_run(roll.cell if (roll := roll_of(each.words)) else "" for each in parts):
            once = [title._replace(words=_once(title.words)) for title in titles]
            return once + sorted(parts, key=lambda part: (roll_of(part.words) or Roll("", (0, 0), "", "")).span)
    return block


def _once(heading: str) -> str:
    """ "d8 Item d8 Item" as "d8 Item"."""
    words = heading.split()
    half = words[: len(words) // 2]
    return " ".join(half) if half * 2 == words else heading


def _grids(block: list[Text], name: str) -> list[Grid]:
    rolls = {place: roll for place, line in enumerate(block) if (roll := roll_of(line.words))}
    if len(rolls) > 1 and {(roll.cell, roll.mark) for roll in rolls.values()} == {("1", ".")}:  # Markdown allows it
        bulleted = [line._replace(words=f"- {rolls[i].words}") if i in rolls else line for i, line in enumerate(block)]
        return _bulleted(bulleted, name)
    rows = _rows_among(rolls, block)
    if _is_numbered(list(rows.values()), len(block)):
        return _numbered(block, rows, name)
    if sum(bool(_BULLET.match(line.words)) for line in block) * 3 >= len(block) > 1:
        return _bulleted(block, name)
    return [Grid([Line(line.number, [_without_bullet(line.words)]) for line in block], name)]


def _rows_among(rolls: dict[int, Roll], block: list[Text]) -> dict[int, Roll]:
    """The rolls that start rows. A wrapped line can start with a number too, but the count goes on without it."""
    rows: dict[int, Roll] = {}
    places = list(rolls)
    last = None
    for n, place in enumerate(places):
        roll = rolls[place]
        ahead = [rolls[other] for other in places[n + 1 : n + 4]]
        if place == 0 and roll.is_plain and ahead and ahead[0].span[0] == 1 and ahead[0].mark:
            continue  # a title such as "4 things in a cave"
        if last is not None and _breaks_the_count(
            rolls[last], roll, ahead, block[place].indent > block[last].indent + 1
        ):
            continue
        rows[place], last = roll, place
    return rows


def _breaks_the_count(last: Roll, roll: Roll, ahead: list[Roll], indented: bool) -> bool:
    better = [each for each in ahead if follows(last.span, each.span)]
    if follows(last.span, roll.span):
        return bool(better and better[0] is ahead[0] and _style(roll) != _style(last) == _style(better[0]))
    if indented or (not last.words and roll.words and not roll.mark):
        return True
    is_a_slip = roll.span[0] in (last.span[0], last.span[1]) and _style(roll) == _style(last)
    return bool((better and not roll.mark and not is_a_slip) or (roll.is_plain and last.mark))


def _style(roll: Roll) -> tuple[str, bool]:
    return roll.mark, bool(roll.words)


def _is_numbered(rows: list[Roll], lines: int) -> bool:
    """ "3 wolves" need not be row 3, and a list can be of nothing but numbers."""
    if not rows or (len(rows) * 2 > lines + 1 and not any(row.words for row in rows)):
        return False
    counting = sum(follows(a.span, b.span) for a, b in pairwise(rows))
    if len(rows) < lines and rows[0].span[0] > 1 and counting < 3 and all(row.is_plain and row.words for row in rows):
        return False
    if counting and counting >= (len(rows) - 1) * 0.6 and (rows[0].span[0] <= 3 or counting > 2):
        return True
    if not counting and rows[0].span[0] > 3 and all(row.is_plain for row in rows):
        return False
    rising = sum(a.span < b.span for a, b in pairwise(rows))
    in_order = all(row.mark for row in rows) or rising > len(rows) * 0.6 - 0.5
    return len(rows) * 2 >= lines and in_order and all(row.words for row in rows)


def _numbered(block: list[Text], rows: dict[int, Roll], name: str) -> list[Grid]:
    starts = list(rows)
    above = block[: starts[0]]
    grid = Grid([Line(line.number, [line.words]) for line in above], name, wraps=True)
    prose = Grid([], prose=True)
    furniture = {line.words for line in above}  # it comes again after a page break
    wrapping = any(b - a > 2 - bool(rows[a].words) and follows(rows[a].span, rows[b].span) for a, b in pairwise(starts))
    for start, end in pairwise([*starts, len(block)]):
        roll = rows[start]
        goes_on = end in rows and follows(roll.span, rows[end].span)
        words, last = [roll.words] if roll.words else [], block[start]
        rest: list[Line] = []
        for line in block[start + 1 : end]:
            is_last = line is block[end - 1] and end in rows
            next_to = line.number == last.number + 1 and not is_title(line.words) and not _FOOTNOTE.match(line.words)
            likely = next_to and (goes_on or (wrapping and not is_last))
            if words and (line.words.isdigit() or (goes_on and line.words in furniture)):
                prose.lines.append(Line(line.number, [line.words]))
                continue
            if not rest and (not words or likely or _surely_runs_on(line, block[start])):
                words.append(line.words)
            elif goes_on or (end not in rows and not rest and line.number > last.number + 1):
                prose.lines.append(Line(line.number, [line.words]))
                continue
            else:
                rest.append(Line(line.number, [line.words]))
            last = line
        open_ended = roll.mark == "-" and start == starts[0] and goes_on and not rows[end].mark  # "6- Miss"
        cell = f"{roll.cell} or less" if open_ended else roll.cell
        grid.lines += [Line(block[start].number, [cell, _joined(words)]), *rest]
    if _may_be_counts(list(rows.values()), block[starts[0] :]) and not die_of_title(above[0].words if above else name):
        grid.faults[block[starts[0]].number, 0] = (
            "its number could be a roll or a count. Put a full stop after each roll, or the die in the title."
        )
    return [grid, prose]


def _joined(lines: list[str]) -> str:
    """A word that was broken at a hyphen comes together again. Only a reader can tell if the hyphen belongs."""
    return re.sub(r"(?<=[a-z]-)\n(?=[a-z])", "", "\n".join(lines)).replace("\n", " ")


def _surely_runs_on(line: Text, row: Text) -> bool:
    return line.indent > row.indent or (line.words[0].islower() and not is_title(line.words))


def _may_be_counts(rows: list[Roll], lines: list[Text]) -> bool:
    """As in "1 wolf, 2 bears, a ghost", on three lines."""
    return len(rows) < min(len(lines), 4) and all(row.words and not row.mark and not is_span(row.cell) for row in rows)


def _bulleted(block: list[Text], name: str) -> list[Grid]:
    """Each bullet is a row. A line with none is a title where a list starts, and elsewhere belongs to the row above."""
    indent = next((line.indent for line in block if _BULLET.match(line.words)), 0)
    prose = Grid([], prose=True)
    found: list[tuple[str, list[tuple[int, list[str]]]]] = [(name, [])]
    for before, line, after in zip([None, *block], block, [*block[1:], None], strict=False):
        _, rows = found[-1]
        apart = before is None or line.number > before.number + 1
        if _BULLET.match(line.words) and line.indent <= indent + 1:
            rows.append((line.number, [_without_bullet(line.words)]))
        elif rows and (line.indent > indent or not (apart or is_title(line.words))):
            rows[-1][1].append(_without_bullet(line.words))
        else:
            prose.lines.append(Line(line.number, [line.words]))
            if before is None or (rows and after and _BULLET.match(after.words)):
                found.append((line.words, []))
    grids = [Grid([Line(n, [" ".join(words)]) for n, words in rows], title, headed=False) for title, rows in found]
    return [*grids, prose]
