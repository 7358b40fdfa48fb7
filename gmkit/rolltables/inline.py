"""What a result has in it to be rolled: dice, and links to other tables."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gmkit.dice import Dice
from gmkit.errors import GmkitError

_DIE = r"\d{0,4}d(?:\d{1,7}|%)(?:[kd][hl]?\d{1,3})?"
_TERM = rf"(?:{_DIE}|\d{{1,3}}(?:,\d{{3}}){{1,3}}|\d{{1,12}}(?:\.\d{{1,3}})?)"
_SIGN = r" ?[-+−×x*/÷] ?"
_BRACKETS = rf"\({_TERM}(?:{_SIGN}{_TERM}){{1,20}}\)"
_SUM = rf"(?:{_TERM}|{_BRACKETS})(?:{_SIGN}(?:{_TERM}|{_BRACKETS})){{0,20}}"
_UNIT = r"(?:[csegph]p|ft|k?m|kg|lbs?)\b"
_LINK = r"\[\[(?P<link>[^\[\]]{1,300})\]\]"
_INLINE = re.compile(
    rf"\[\[(?:/r(?:oll)? )?(?P<boxed>{_SUM})\]\]"
    rf"|(?:(?<!\w)(?P<times>{_DIE}(?:[-+]\d{{1,3}})?|\d{{1,3}}))?{_LINK}"
    rf"|(?<![\w/])(?!\d+ [-−] )(?P<sum>{_SUM})(?={_UNIT}|\W|$)",  # "Level 3 - 1d6 goblins" is no sum
    re.IGNORECASE | re.ASCII,
)
_GOES_ON = re.compile(r"\+[^\W\d]| ?[×*÷] ?[\w(]")  # as in 1d6+STR, which cannot be worked out


class Rolled(NamedTuple):
    """Dice in a result. If they count something, they give at least 0."""

    written: str
    dice: Dice
    counts: bool


class Link(NamedTuple):
    """`[[Table]]`, or any of Obsidian's forms, such as `[[folder/note#heading|label]]` and `[[note^id]]`."""

    target: str
    label: str
    times: Rolled | str | None

    @property
    def table(self) -> str:
        """The name to look for. A block's is `note^id`."""
        note, _, anchor = self.target.partition("#")
        note = note.rpartition("/")[2].removesuffix(".md")
        return (note + anchor if anchor.startswith("^") else anchor.rpartition("#")[2] or note).strip()

    @property
    def words(self) -> str:
        """What a reader sees where no table has that name."""
        return self.label or self.table.partition("^")[0] or self.table


Piece = str | Rolled | Link


def _rolled(written: str, *, counts: bool) -> Rolled | str:
    """A sum is worked out whole, or else left as it is."""
    try:
        return Rolled(written, Dice(written.replace(",", "")), counts) if "d" in written.lower() else written
    except GmkitError:
        return written


@lru_cache(maxsize=1024)
def pieces(cell: str) -> tuple[Piece, ...]:
    """A cell as words, dice and links, in order."""
    found: list[Piece] = []
    end = 0
    for each in _INLINE.finditer(cell):
        found.append(cell[end : each.start()])
        end = each.end()
        if each["link"]:
            target, _, label = each["link"].partition("|")
            times = _rolled(each["times"], counts=True) if each["times"] else None
            if isinstance(times, str) and not times.isdigit():
                found.append(times)
                times = None
            found.append(Link(target.strip(), label.strip(), times))
        elif _GOES_ON.match(cell, end):
            found.append(each[0])
        else:
            counts = cell[end : end + 2].strip()[:1].isalpha()
            found.append(_rolled(each["boxed"] or each["sum"], counts=counts))
    return (*found, cell[end:])


def links_in(cell: str) -> Iterator[Link]:
    return (piece for piece in pieces(cell) if isinstance(piece, Link))
