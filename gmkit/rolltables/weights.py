"""The odds of a table that has no rolls. They are even only if nothing in it looks like a roll or a weight."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import lcm
from typing import Any

from gmkit.dice.notation import MOST_SIDES
from gmkit.errors import GmkitError
from gmkit.names import find, match
from gmkit.rolltables import cells
from gmkit.rolltables.cells import Line, follows, heads_odds, is_run, is_span, read_range, word
from gmkit.rolltables.layout import Draft
from gmkit.rolltables.lists import roll_of
from gmkit.rolltables.questions import Asker

NUMBER = re.compile(r"(?:\d{1,9}(?:[.,]\d{1,2}|\.\d{3,18})?|\.\d{1,6})(?:[Ee][-+]0\d)? ?%?")
_SHARE = re.compile(r"(\d{1,4}) ?(?:/|in|-in-) ?([1-9]\d{0,3})")
_AMOUNT = r"\d{1,9}(?:\.\d{1,3})?(?: ?%|[-–]\d{1,4})?"
_LEADING = re.compile(rf"[(\[]?(?P<odds>{_AMOUNT})(?:[)\]]|x)?[\s:;,–-]+(?P<words>\S.*)", re.DOTALL)
_TRAILING = re.compile(rf"(?:[\s:,=][(\[x×]?|\^)(?P<odds>{_AMOUNT})[)\]]?$")
_MARKED = re.compile(
    r"^\d[\d.]* ?%|^\d+[|;]|\(\d[\d.]* ?%\)$|\^\d[\d.]*$|\{[^{}|]*\|[^{}]*\}|\[[^\[\]|]*\|[^\[\]]*\](?!\])"
)
_SPAN = re.compile(r"(?<![\w+-])\d{1,3}(?:[-–]\d{1,3}|\+)(?!\w)")
GOODS_WORDS = {"value", "cost", "price", "worth", "damage", "hp", "bulk", "armour", "armor"}
COUNT_WORDS = GOODS_WORDS | {"number", "no", "#", "amount", "count", "quantity", "qty", "level", "cr", "xp", "hd", "id"}
COUNT_WORDS |= {"page", "age", "size", "year", "day", "hour", "mile", "gp", "min", "max"}


def split_off(draft: Draft, asker: Asker) -> Draft:
    """A list with any odds that are written in its lines, as in `Wolves (70%)`, in a column of their own."""
    items = draft.column(0)
    if asker.given("odds") is False:
        return draft
    options: dict[str, Any] = {"All are equally likely": False}
    for split in (_leading, _trailing):
        pairs = [pair for item in items if (pair := split(item))] if split(items[0]) and len(items) > 1 else []
        if len(pairs) < len(items):
            continue
        lines = [Line(line.number, list(pair)) for line, pair in zip(draft.lines, pairs, strict=True)]
        odds = [pair[0] for pair in pairs]
        ranges = any(map(is_span, odds))
        if (is_run(odds) and ranges) or asker.given("odds") or (all("%" in each for each in odds) and add_up(lines, 0)):
            return replace(draft, lines=lines, top=Line(0, ["Roll" if ranges else "Chance", draft.headings[0]]))
        if not ranges and (add_up(lines, 0) or not _are_words(items, odds)):
            question = (
                f"From line {lines[0].number}, each result has a number, as in “{items[0][:40]}”. Is it the odds?"
            )
            asker.ask("odds", question, {"It is the odds": True} | options)
    spans = [[span for found in _SPAN.findall(item[:300]) if (span := read_range(found))] for item in items]
    counting = _counting_the_lines(items)
    for line, item, here, below in zip(draft.lines, items, spans, [*spans[1:], []], strict=True):
        roll = roll_of(item)
        counts_on = any(follows(a, b) or follows(b, a) for a in here for b in below)
        if _MARKED.search(item[:300]) or (roll and not roll.is_plain) or counts_on or item in counting:
            question = (
                f"Line {line.number}, “{item[:40]}”, seems to have a roll, a weight or another tool's syntax in it. "
                "Unless all are equally likely, give every line its roll."
            )
            if asker.ask("odds", question, options):
                raise GmkitError(question)
    return draft


def _counting_the_lines(items: list[str]) -> set[str]:
    """The items whose numbers go up in step with the lines, if most do, as where some rows have lost their rolls."""
    offsets = [
        (item, roll.span[0] - place) for place, item in enumerate(items) if (roll := roll_of(item)) and roll.words
    ]
    for usual, times in Counter(offset for _, offset in offsets).most_common(1):
        if times > 1 and times * 2 > len(offsets):
            return {item for item, offset in offsets if offset == usual}
    return set()


def _are_words(items: list[str], numbers: list[str]) -> bool:
    """Whether the numbers belong to the results, as in "3 wolves" or in "Room 1", "Room 2"."""
    if all(re.match(r"\d+ [a-z]", item) for item in items):
        return True
    numbered = all(
        item.endswith(f" {number}") and number.isdecimal() for item, number in zip(items, numbers, strict=True)
    )
    return numbered and all(int(a) < int(b) for a, b in pairwise(numbers))


def _leading(item: str) -> tuple[str, str] | None:
    found = _LEADING.fullmatch(item)
    return (found["odds"], found["words"]) if found else None


def _trailing(item: str) -> tuple[str, str] | None:
    found = _TRAILING.search(item, max(len(item) - 30, 1))
    return (found["odds"], item[: found.start()].rstrip(" :,=–-")) if found else None


def place_of(draft: Draft, answer: Any, candidates: list[int]) -> int:
    """The column that an answer names: by its heading, by its number from 1, or with True the likeliest."""
    if answer is True and candidates:
        return candidates[0]
    if isinstance(answer, int) and 1 <= answer <= len(draft.headings):
        return answer - 1
    return draft.headings.index(find(str(answer), filter(None, draft.headings), "column"))


def column_of(draft: Draft, asker: Asker) -> int | None:
    """The column that has the odds, if any."""
    if len(draft.headings) == 1:
        return None
    named = [i for i, heading in enumerate(draft.headings) if heads_odds(heading) and _has_numbers(draft, i)]
    candidates = named or [i for i in range(len(draft.headings)) if _could_be_odds(draft, i)]
    given = asker.given("odds")
    if given is None and len(named) == 1:
        heading = word(draft.headings[named[0]])
        if heading not in ("weight", "weights") or not GOODS_WORDS & set(map(word, draft.headings)):
            return named[0]
    if given is None and len(candidates) == 1 and not named and _are_percentages(draft, candidates[0]):
        return candidates[0]
    if given is None and candidates:
        names = {draft.headings[i] or f"Column {i + 1}": draft.headings[i] or i + 1 for i in candidates}
        options = {f"{name} is the odds": answer for name, answer in names.items()} | {"All are equally likely": False}
        given = asker.ask("odds", f"From line {draft.lines[0].number}, is {' or '.join(names)} the odds?", options)
    return place_of(draft, given, candidates) if given else None


def _has_numbers(draft: Draft, place: int) -> bool:
    """Not so a column of Common and Rare."""
    return any(re.match(r"\.?\d", cell) for cell in draft.column(place))


def _are_percentages(draft: Draft, place: int) -> bool:
    return all(cell.endswith("%") for cell in draft.column(place)) and add_up(draft.lines, place)


def _could_be_odds(draft: Draft, place: int) -> bool:
    """Whether a column is numbers that its heading does not explain."""
    column = list(filter(None, draft.column(place)))
    if not column or not all(NUMBER.fullmatch(cell) or _SHARE.fullmatch(cell) for cell in column):
        return False
    words = set(re.findall(r"[^\W\d]+|[%#]", draft.headings[place].lower()))
    hinted = words & (cells.WEIGHT_WORDS | {"%", "rarity"}) or any("%" in cell for cell in column)
    if words & {"kg", "lb", "lbs", "oz", "g"} or (not hinted and any(match(each, COUNT_WORDS) for each in words)):
        return False
    return bool(hinted) or not words or len(draft.headings) == 2 or add_up(draft.lines, place)


def _weight(cell: str) -> Fraction | None:
    if share := _SHARE.fullmatch(cell):
        return Fraction(int(share[1]), int(share[2]))
    if not NUMBER.fullmatch(cell):
        return None
    return Fraction(cell.rstrip("% ").replace(",", ".")).limit_denominator(10**6)


def add_up(lines: list[Line], place: int) -> bool:
    """Whether a column comes to 100 or to 1, but for rounding."""
    total = sum(float(_weight(line.cells[place]) or 0) for line in lines)
    return abs(total - 100) <= 1 or (abs(total - 1) <= 0.011 and len(lines) > 1)


def of(draft: Draft, place: int | None, asker: Asker) -> list[int]:
    """Each row's share of the rolls."""
    if place is None:
        return [1] * len(draft.lines)
    weights = []
    for number, row in draft.lines:
        if (weight := _weight(row[place])) is None:
            raise GmkitError(f"Row {number}: the weight “{row[place][:40]}” is not a number of 0 or more.")
        weights.append(weight)
    if not (total := sum(map(float, weights))):
        raise GmkitError("Every weight is 0.")
    if "%" in draft.headings[place] + draft.lines[0].cells[place] and not add_up(draft.lines, place):
        question = f"From line {draft.lines[0].number}, the percentages come to {total:g}, not 100. Are they the odds?"
        asker.ask("odds", question, {"Yes, in proportion": place + 1, "All are equally likely": False})
    scale = 1
    for denominator in {weight.denominator for weight in weights}:
        scale = min(lcm(scale, denominator), MOST_SIDES + 1)
    if total * scale <= MOST_SIDES:
        return [int(weight * scale) for weight in weights]
    return [max(round(weight * MOST_SIDES / 2 / total), bool(weight)) for weight in weights]
