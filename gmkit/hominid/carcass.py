"""What a dead beast gives: meals by its SIZ, and goods such as a hide. All of it is gmkit's own."""

import re
from collections import Counter

from pydantic import Field

from gmkit.errors import GmkitError, whole
from gmkit.hominid import gear
from gmkit.hominid.creature import Creature, Item
from gmkit.names import match
from gmkit.rules import BUILT_IN, Row, Rules, Words

ANY_OTHER = "Any other beast"
MOST_MEALS = 100_000
_COUNTED = re.compile(r"(?:(?P<count>\d{1,4}) ?[x×]? )?(?P<good>.+)", re.DOTALL)


class Carcass(Row):
    """It is named after its beast."""

    file = "carcasses"
    what = "carcass"
    meat: int | None = Field(None, ge=0, le=1000)  # the meals from one of SIZ 10; empty is as for any other beast
    goods: Words = ()  # each like "2 Tusk (8)", or like "3 Sinew" for what the list of goods has

    def check(self, rules: Rules) -> None:
        if self.name == ANY_OTHER and self.meat is None:
            raise GmkitError("It needs its meat, like 10, since beasts without any fall back on it.")
        self.items(rules)

    def items(self, rules: Rules) -> list[Item]:
        return [item for written in self.goods for item in _read(written, rules)]


def _read(written: str, rules: Rules) -> list[Item]:
    found = _COUNTED.fullmatch(written)
    count, good = (int(found["count"] or 1), found["good"]) if found else (1, written)
    return gear.as_written(good, rules) * whole(f"The number of {good}", count, 1, gear.MOST_ALIKE)


def _row(beast: Creature, rules: Rules) -> Carcass:
    rows = rules.rows(Carcass)
    return rows[match(beast.species, rows) or ANY_OTHER]


def is_carcass(creature: Creature) -> bool:
    """Hominids give none."""
    return creature.beast and not creature.alive


def meals(beast: Creature, rules: Rules = BUILT_IN) -> int:
    """The meals that are left on a carcass. Twice the SIZ gives four times as many, and a part of a meal counts."""
    if not is_carcass(beast) or beast.meat_taken:
        return 0
    meat = _row(beast, rules).meat
    if meat is None:
        meat = rules.rows(Carcass)[ANY_OTHER].meat or 0
    size = max(beast.characteristics.get("SIZ", 0), 0)
    return min((meat * size**2 + 99) // 100, MOST_MEALS)


def goods(beast: Creature, rules: Rules = BUILT_IN) -> list[Item]:
    """The goods that are left on a carcass."""
    if not is_carcass(beast):
        return []
    taken = Counter(beast.parts_taken)
    left = []
    for item in _row(beast, rules).items(rules):
        if taken[item.name]:
            taken[item.name] -= 1
        else:
            left.append(item)
    return left


def without_meat(beast: Creature) -> Creature:
    return beast.but(meat_taken=True)


def without(beast: Creature, part: Item) -> Creature:
    """The beast itself keeps count, so that a part is taken once, in whichever fight it lies."""
    return beast.but(parts_taken=(*beast.parts_taken, part.name))
