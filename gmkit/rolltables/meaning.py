"""Reading what a table's rows and columns mean. Where there are two readings, the GM is asked."""

import re
from dataclasses import replace
from itertools import pairwise

from gmkit.dice import Dice
from gmkit.errors import GmkitError
from gmkit.names import match
from gmkit.rolltables import cells, rolls, weights
from gmkit.rolltables.cells import (
    Line,
    die_in,
    die_of_title,
    heads_odds,
    heads_rolls,
    is_run,
    is_span,
    read_range,
    word,
)
from gmkit.rolltables.layout import Draft
from gmkit.rolltables.questions import Asker
from gmkit.rolltables.table import RollTable, totals_of

GROUP_WORDS = {"table", "group", "region", "terrain", "area", "biome", "zone", "season", "location", "place", "level"}
_NO_ROLL = {"", "-", "–", "—", "--", "n/a"}


def tables(draft: Draft, asker: Asker) -> list[RollTable]:
    """The tables that a draft holds: one, or one for each group or column of rolls. It is left with the lines used."""
    numbers = {line.number for line in draft.lines} if draft.grid.faults else set()
    for (number, _), fault in draft.grid.faults.items():
        if number in numbers:
            raise GmkitError(f"Row {number}: {fault}")
    if draft.rolls:
        _settle_last_row(draft, asker)
        return _numbered(draft, asker)
    if groups := _titled_groups(draft, asker):
        return [table for group in groups for table in _unnumbered(group, asker)]
    _settle_headings(draft, asker)
    return _unnumbered(draft, asker)


def _quoted(line: Line) -> str:
    return f"Line {line.number}, “{' · '.join(filter(None, line.cells))[:50]}”,"


def _settle_last_row(draft: Draft, asker: Asker) -> None:
    """A line under the last row is a footnote if the die is named, and that row is short or ends a sentence."""
    if not draft.below:
        return
    number, (roll, words) = draft.lines[-1]
    footnote = rolls.named_dice(draft) and (len(words) * 2 < len(draft.below[0].cells[0]) or words.endswith("."))
    options = {"It is part of that row": True, "Skip it": False}
    question = f"{_quoted(draft.below[0])} has no roll. Is it the end of the row above?"
    if asker.given("wrapped") if footnote else asker.ask("wrapped", question, options):
        draft.lines[-1] = Line(number, [roll, " ".join([words, *(line.cells[0] for line in draft.below)])])
    else:
        draft.below = []


def _numbered(draft: Draft, asker: Asker) -> list[RollTable]:
    if parts := _by_column_of_rolls(draft, least=2) or _by_group(draft, asker, odds=None):
        return [rolls.table(part, asker) for part in parts]
    numbers = draft.column(0)
    not_called_rolls = not rolls.named_dice(draft) and not heads_rolls(draft.headings[0])
    plain = all(map(str.isdecimal, numbers))
    unnamed = not_called_rolls and draft.headings[0] != "#"
    unordered = plain and any(a > b for a, b in pairwise(map(read_range, numbers)) if a and b)
    only_counts = not_called_rolls and plain and any(map(heads_odds, draft.headings[1:]))
    if asker.given("odds") in draft.headings[1:] or (only_counts and asker.given("odds") is not False):
        return _unnumbered(replace(draft.with_columns(list(range(1, len(draft.headings)))), rolls=False), asker)
    if unnamed and unordered and not (is_run(numbers) and numbers[0] == "1"):
        question = f"{_quoted(draft.lines[0])} starts a column that does not count up. Is it weights, or rolls?"
        asker.ask("odds", question, {"Weights": 1, "Rolls": False})
    if unnamed and asker.given("odds"):
        return _unnumbered(replace(draft, rolls=False), asker)
    return [rolls.table(draft, asker)]


def _unnumbered(draft: Draft, asker: Asker) -> list[RollTable]:
    if not draft.lines:
        raise GmkitError("The table has no rows.")
    if len(draft.lines) == 1 and not draft.top and len(re.split("[,;]", ",".join(draft.lines[0].cells))) > 3:
        raise GmkitError(f"{_quoted(draft.lines[0])} is the whole table. Put each result on a line of its own.")
    if len(draft.headings) == 1:
        draft = weights.split_off(draft, asker)
    if parts := _by_column_of_rolls(draft, least=1):
        return [rolls.table(part, asker) for part in parts]
    odds = weights.column_of(draft, asker)
    if odds is not None and len(draft.lines) > 1 and {"total", "sum"} & set(map(word, draft.lines[-1].cells)):
        draft.lines.pop()
    parts = _by_group(draft, asker, odds) or [draft]
    return [rolls.table(part, asker, weights.of(part, odds, asker), odds) for part in parts]


def _titled_groups(draft: Draft, asker: Asker) -> list[Draft]:
    """One column, in groups between blank lines, may be several lists that each start with a title."""
    if len(draft.headings) > 1 or draft.grid.headed is not None or _fits_the_die(draft, len(draft.lines)):
        return []
    starts = [0, *(i for i in range(1, len(draft.lines)) if draft.lines[i].number > draft.lines[i - 1].number + 1)]
    groups = [draft.lines[start:end] for start, end in pairwise([*starts, len(draft.lines)])]
    if len(groups) < 2 or min(map(len, groups)) < 3 or word(draft.lines[0].cells[0]) in cells.RESULT_WORDS:
        return []
    question = f"{_quoted(groups[1][0])} follows a blank line. Is the first line of each group its title?"
    if not asker.ask("headings", question, {"Each is a table": True, "It is one list": False}):
        return []
    return [Draft(draft.grid, first.cells[0], rest, above=[first]) for first, *rest in groups]


def _fits_the_die(draft: Draft, rows: int) -> bool:
    die = die_of_title(draft.title)
    return die is not None and len(totals_of(die)) == rows


def _settle_headings(draft: Draft, asker: Asker) -> None:
    first = draft.lines[0]
    given = asker.given("headings")
    if len(first.cells) > 1 or draft.grid.headed:
        headed = _starts_with_headings(draft) if given is None else given
        if headed is None:
            question = f"{_quoted(first)} could be headings or a result. Which is it?"
            headed = asker.ask("headings", question, {"Headings": True, "A result": False})
        if headed:
            draft.top = draft.lines.pop(0)
    elif word(first.cells[0]) in cells.RESULT_WORDS and given is not False and draft.grid.headed is None:
        draft.top = draft.lines.pop(0)
    elif draft.grid.headed is None:
        _settle_title(draft, asker)


def _settle_title(draft: Draft, asker: Asker) -> None:
    """In a list, `Sling (d4)` and `2d6 Omens` can each be a title or a result."""
    first = draft.lines[0]
    options = {"The title": True, "A result": False}
    if draft.above:
        others_alike = draft.title.endswith(")") and any(
            cell.endswith(")") and die_in(cell) for cell in draft.column(0)
        )
        unmarked = die_of_title(draft.title) and not re.search("^#|:$", draft.title)
        if unmarked and (others_alike or not _fits_the_die(draft, len(draft.lines))):
            asker.ask("headings", f"{_quoted(draft.above[0])} could be the title or a result. Which is it?", options)
        if asker.given("headings") is False and unmarked:
            draft.title, draft.lines, draft.above = draft.grid.name, [*draft.above, *draft.lines], []
        return
    fits = _fits_the_die(replace(draft, title=first.cells[0]), len(draft.lines) - 1)
    if fits and not any(die_in(cell) for cell in draft.column(0)[1:]):
        asker.ask("headings", f"{_quoted(first)} could be the title or a result. Which is it?", options)
    if asker.given("headings") and len(draft.lines) > 1:
        draft.title, draft.above = first.cells[0], [draft.lines.pop(0)]


def _starts_with_headings(draft: Draft) -> bool | None:
    """What the format, the words, the numbers below or the die tell of the first line. None is that they do not."""
    first, *rest = draft.lines
    if draft.grid.headed is not None:
        return draft.grid.headed
    if (cells.HEADING_WORDS | cells.COLUMN_WORDS) & set(map(word, first.cells)) or any(map(heads_odds, first.cells)):
        return True
    if heads_rolls(first.cells[0]) and not any(die_in(line.cells[0]) for line in rest):
        return True
    for place, cell in enumerate(first.cells):
        below = [line.cells[place] for line in rest if line.cells[place] not in _NO_ROLL]
        if cell and below and all(map(_is_a_number, below)):
            return not _is_a_number(cell)
    for headings in (True, False):
        if _fits_the_die(draft, len(draft.lines) - headings):
            return headings
    return None if rest else False


def _is_a_number(cell: str) -> bool:
    return bool(read_range(cell) or weights.NUMBER.fullmatch(cell) or (len(cell) < 12 and die_in(cell)))


def _by_column_of_rolls(draft: Draft, least: int) -> list[Draft]:
    """A table for each column of rolls, as where every terrain has its own."""
    found = []
    for place in range(len(draft.headings)):
        filled = [cell for cell in draft.column(place) if cell.lower() not in _NO_ROLL]
        if is_run(filled) and any(map(is_span, filled)) and min(filter(None, map(read_range, filled)))[0] <= 3:
            found.append(place)
    results = [place for place in range(len(draft.headings)) if place not in found]
    if len(found) < least or not results or (draft.rolls and (found[0] or heads_rolls(draft.headings[0]))):
        return []
    parts: list[Draft] = []
    for place in found:
        part = replace(draft.with_columns([place, *results]), rolls=True)
        part.lines = [line for line in part.lines if line.cells[0].lower() not in _NO_ROLL]
        title = draft.headings[place] or f"{draft.name} {len(parts) + 1}"
        parts.append(replace(part, title=title) if len(found) > 1 else part)
    draft.lines = [line for line in draft.lines if any(line.cells[place].lower() not in _NO_ROLL for place in found)]
    return parts


def _groups(draft: Draft, place: int) -> dict[str, list[Line]]:
    """The lines by what they have in one column. An empty cell there means the same as the one above."""
    groups: dict[str, list[Line]] = {}
    name = ""
    for line in draft.lines:
        name = line.cells[place] or name
        groups.setdefault(name, []).append(line)
    return groups


def _by_group(draft: Draft, asker: Asker, odds: int | None) -> list[Draft]:
    """A table for each value of a column, where the rolls start again or the odds add up with each."""
    places = [place for place in range(int(draft.rolls), len(draft.headings)) if place != odds]
    given = asker.given("group")
    if len(places) < 2 or given is False or (draft.rolls and not given and not rolls.overlap(draft.lines)):
        return []
    for place in [weights.place_of(draft, given, places)] if given else places:
        groups = _groups(draft, place)
        if not given and (not 1 < len(groups) < len(draft.lines) or "" in groups):
            continue
        if draft.rolls:
            sure = all(is_run(line.cells[0] for line in lines) or len(lines) == 1 for lines in groups.values())
        else:
            sure = odds is not None and all(weights.add_up(lines, odds) for lines in groups.values())
        heading = draft.headings[place]
        if not sure and not draft.rolls and match(heading, GROUP_WORDS):
            question = f"From line {draft.lines[0].number}, the column {heading} has groups. Is each its own table?"
            asker.ask("group", question, {f"A table for each {heading.lower()}": heading, "One table": False})
        if sure or given:
            blank = [replace(draft, title=name, lines=lines) for name, lines in groups.items()]
            return [_without_column(part, place, die_of_title(draft.title)) for part in blank]
    return []


def _without_column(draft: Draft, place: int, dice: Dice | None) -> Draft:
    """The column is emptied, so that the others keep their places. A die that the title had is handed on."""

    def emptied(line: Line) -> Line:
        return Line(line.number, ["" if i == place else cell for i, cell in enumerate(line.cells)])

    title = f"{draft.title} ({dice})" if dice else draft.title
    return replace(draft, title=title, top=draft.top and emptied(draft.top), lines=list(map(emptied, draft.lines)))
