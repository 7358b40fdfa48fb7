"""A table of weapons in a pasted block, under a heading such as “Weapon SR Attack% Damage Pts”."""

import re

from gmkit.hominid import gear
from gmkit.hominid.statblocks.draft import Draft
from gmkit.hominid.written.entries import DAMAGE, Entry, share_of_bonus
from gmkit.hominid.written.text import LETTER, NUMBER, compact, is_prose
from gmkit.names import match

_CHANCE = r"(?:attack|att|atk|skill|chance|base)(?: ?%)?|a?%"
_HP = r"(?:ap/)?hp|pts|points"
_OTHER_NUMBER = r"sr|(?:parry|par|p) ?%|parry|ap|enc|rate"
_USED = rf"{_CHANCE}|{_HP}|weapons?|attacks|damage|dmg"
_UNUSED = rf"{_OTHER_NUMBER}|size(?:/force)?|force|reach|range|special|notes|effects|traits"
_HEADING = rf"\b(?:weapons?|attacks?)\b(?P<columns>(?:[^\d\n:,]{{1,90}}$)?(?:\s(?:{_USED}|{_UNUSED})(?!\S)){{0,12}})"
_NUMBER_COLUMN = re.compile(rf"(?<!\S)(?:(?P<chance>{_CHANCE})|(?P<hp>{_HP})|{_OTHER_NUMBER})(?!\S)", re.IGNORECASE)
_USED_COLUMN = re.compile(rf"(?<!\S)(?:{_USED})(?!\S)", re.IGNORECASE)

_ONE_CELL = rf"{DAMAGE}|(?:\d{{1,3}}/)?(?P<number>{NUMBER})(?P<percent> ?%)?|(?<=\s)-(?!\S)"
_CELL = re.compile(_ONE_CELL, re.IGNORECASE)
_DASH_AND_NUMBER = re.compile(r" - \d+$")
_SIZE_AND_REACH = r"(?:\s(?:[TSMLHE-]|VL|BE)){0,3}"
_ROW = re.compile(
    rf"\s(?:[-: ]+\n)?(?:[12]H )?(?P<name>{LETTER}[^\d\n:\0\1]{{1,50}}?){_SIZE_AND_REACH}"
    rf"(?=\s\d)(?P<cells>(?:\s(?:{_ONE_CELL})(?!\w)){{1,9}})",
    re.IGNORECASE,
)


def read(draft: Draft) -> None:
    """The rows stay set aside until they are known to have a chance, which a combat style may give them."""
    end = 0
    for heading in draft.text.find(_HEADING):
        words = heading["columns"].lower()
        if heading.start() < end or not re.search("damage|dmg", words) or is_prose(words.replace("chance", "")):
            continue
        columns = [column.lastgroup for column in _NUMBER_COLUMN.finditer(words)]
        end = heading.end()
        while (row := _next_row(heading.string, end)) and (attack := _row(row, columns)):
            attack.name = match(attack.name, draft.rules.rows(gear.Weapon)) or attack.name.capitalize()
            draft.attacks.append(attack)
            end = row.end()
        if end == heading.end():
            continue
        draft.text.set_aside(heading.start(), end)
        for word in _USED_COLUMN.finditer(heading.string, *heading.span()):
            draft.text.use(*word.span())
        if "ap/hp" in words:
            draft.say("Of a weapon’s AP/HP, only the HP are kept.")


def _next_row(left: str, place: int) -> re.Match[str] | None:
    """It follows at once, or on the next line if this one ends in a remark."""
    line_end = left.find("\n", place)
    return _ROW.match(left, place) or (_ROW.match(left, line_end) if line_end > 0 else None)


def _cells(row: re.Match[str], columns: list[str | None]) -> list[re.Match[str]]:
    """“1D8 - 12” is the damage, a dash and a number, if that fills the columns."""
    start, end = row.span("cells")
    cells = list(_CELL.finditer(row.string, start, end))
    lacks_two = len(columns) - sum(not cell["damage"] for cell in cells) == 2
    for cell in cells:
        if lacks_two and (dash := _DASH_AND_NUMBER.search(row.string, *cell.span())):
            return [*_CELL.finditer(row.string, start, dash.start()), *_CELL.finditer(row.string, dash.start(), end)]
    return cells


def _row(row: re.Match[str], columns: list[str | None]) -> Entry | None:
    """A bare number is taken only if its column is certain."""
    cells = _cells(row, columns)
    damage = next((cell for cell in cells if cell["damage"]), None)
    if damage is None or is_prose(row["name"]):
        return None
    attack = Entry(row["name"], damage=compact(damage["damage"]), bonus=share_of_bonus(damage), percent=True)
    attack.spans = [row.span("name"), damage.span()]
    numbers = [cell for cell in cells if not cell["damage"]]
    if len(numbers) > len(columns):
        numbers = [cell for cell in numbers if cell["number"]]
    by_column = dict(zip(columns, numbers, strict=False))
    if len(numbers) != len(columns):
        by_column = {"chance": numbers[0]} if numbers and columns[:1] == ["chance"] else {}
    marked = [cell for cell in numbers if cell["percent"]]
    certain = by_column.get("chance") if len(numbers) == len(columns) else None
    chance = certain or next(iter(marked), by_column.get("chance"))
    if chance and chance["number"]:
        attack.chance = int(chance["number"])
        attack.spans.append(chance.span())
    if (hp := by_column.get("hp")) and hp["number"]:
        attack.hp = int(hp["number"])
        attack.spans.append(hp.span())
    return attack
