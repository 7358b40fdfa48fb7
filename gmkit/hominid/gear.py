"""Weapons, armour and goods: making them, and handing them over."""

import re
from collections.abc import Iterable

from gmkit.dice import Dice, Seed
from gmkit.errors import GmkitError, whole
from gmkit.hominid.creature import Creature, Damage, Item, same
from gmkit.hominid.skills import base
from gmkit.names import Named, find, has_article, is_someones, match, named, tidy
from gmkit.person import LARGEST, Points
from gmkit.rules import BUILT_IN, Notation, Row, Rules

MOST_ALIKE = 100
_WRITTEN = re.compile(
    r"(?:(?P<count>\d{1,4}) ?[x×]? )?(?P<name>.+?)(?: [x×] ?(?P<times>\d{1,4}))?(?: ?\((?P<bracket>\d{1,4})\))?"
    r"(?:[ (,]*(?:hp[ :]*(?P<hp>\d{1,4})|(?P<hp_first>\d{1,4}) ?hp)\)?|[ :]*(?P<number>\d{1,4}))?\.?",
    re.IGNORECASE,
)


class Ware(Row):
    value: Points = 0
    craft: str = ""  # the skill that makes it
    discovery: str = ""  # what must be discovered first


class Weapon(Ware):
    file = "weapons"
    what = "weapon"
    damage: Damage
    hp: Notation | None = None  # empty for an attack that needs no weapon
    range: Points = 0
    shoots: bool = False

    def check(self, rules: Rules) -> None:
        if not self.hp and self.name != "Unarmed":
            raise GmkitError("It needs hp, like 2D6, or nobody can be given it.")


class Good(Ware):
    file = "goods"
    what = "item"
    protection: Points = 0


def catalogue(rules: Rules) -> Named[Weapon | Good]:
    """Every weapon, armour and item, discovered or not."""
    return named("item", [*rules.rows(Weapon).items(), *rules.rows(Good).items()])


def wares(rules: Rules = BUILT_IN) -> Named[Weapon | Good]:
    """Everything that can be had: what is not withheld, and what has been discovered."""
    rows: list[Weapon | Good] = [*(row for row in rules.rows(Weapon).values() if row.hp), *rules.rows(Good).values()]
    return named("item", [(row.name, row) for row in rows if not row.discovery or row.discovery in rules.discoveries])


def make(row: Weapon | Good, seed: Seed = None, hp: int | None = None) -> Item:
    if isinstance(row, Good):
        return Item(name=row.name, value=row.value, protection=row.protection)
    hp = max(Dice(row.hp).roll(seed, shown=hp).total, 1) if row.hp else None
    return Item.of(
        name=row.name, value=row.value, damage=row.damage, hp=hp, max_hp=hp, range=row.range, shoots=row.shoots
    )


def item(name: str, seed: Seed = None, *, hp: int | None = None, rules: Rules = BUILT_IN) -> Item:
    """A new item. A weapon's hit points are rolled, or typed as `hp`."""
    row = catalogue(rules)[name]
    if row.name not in wares(rules):
        raise GmkitError(
            f"{row.name} needs the discovery of {row.discovery}." if row.discovery else f"{row.name} is not an item."
        )
    return make(row, seed, hp)


def called(name: str, value: int | None = None, seed: Seed = None, *, rules: Rules = BUILT_IN) -> Item:
    """A new item of any `name`. One that the lists have is the real thing, and has its own value unless given one."""
    name = tidy(name, "An item's name")
    known = match(name, catalogue(rules), exactly=True)
    made = item(known, seed, rules=rules) if known else Item.of(name=name[0].upper() + name[1:])
    return made if value is None else made.but(value=whole("An item's value", value, 0, LARGEST))


def in_words(item: Item, number: int = 1) -> str:
    """Within a sentence: "the wood spear", "Ug's club", or "2 × T-Rex tooth"."""
    first, *_ = item.label.split()
    is_a_name = is_someones(first) or first != first.capitalize()
    label = item.label if is_a_name else item.label[0].lower() + item.label[1:]
    if number > 1:
        return f"{number} × {label.partition(' ')[2] if has_article(label) else label}"
    return label if is_someones(label) or has_article(label) else f"the {label}"


def as_written(text: str, rules: Rules = BUILT_IN) -> list[Item]:
    """The items that a sheet means by "Cudgel HP 8", "3 bone beads" or "Wood knife (2)".

    A number in brackets is a value, as in the book. After a weapon that has another value, it is the weapon's HP.
    What no table has is a keepsake, named as it is written.
    """
    text = tidy(text, "An item")
    found = _WRITTEN.fullmatch(text)
    if found is None or (name := match(found["name"], catalogue(rules))) is None:
        valued = re.fullmatch(r"(.+?) ?\((\d{1,4})\)", text)
        return [Item.of(name=valued[1], value=valued[2]) if valued else Item.of(name=text)]
    row = catalogue(rules)[name]
    counts = [found["count"], found["times"]]
    hps = [found["hp"], found["hp_first"]]
    breaks = isinstance(row, Weapon) and bool(row.hp)
    (hps if breaks else counts).append(found["number"])
    value = int(found["bracket"] or row.value)
    if breaks and value != row.value and not any(hps):
        hps, value = [found["bracket"]], row.value
    hp = next((int(each) for each in hps if each), None)
    counts = [each for each in counts if each] or ["1"]
    if len(counts) > 1 or (hp is not None and not breaks):
        raise GmkitError(f"Cannot read “{text}”. Write goods like 3 bone beads, and a weapon like Cudgel HP 8.")
    return [typical(row, hp).but(value=value)] * whole(f"The number of {name}", int(counts[0]), 1, MOST_ALIKE)


def typical(row: Weapon | Good, hp: int | None = None) -> Item:
    """An item with nothing rolled. A weapon has the given HP, or the mean of its dice."""
    if isinstance(row, Good) or not row.hp:
        return make(row)
    hp = Dice(row.hp).typical if hp is None else hp
    return make(row, 0).but(hp=hp, max_hp=hp)


def _protection(gear: Iterable[Item]) -> int:
    return max((each.protection for each in gear), default=0)


def _carrying(creature: Creature, gear: tuple[Item, ...], skills: dict[str, int]) -> Creature:
    """One armour is worn, the best. A number that the GM has overruled moves by the same amount."""
    armour = max(creature.armour + _protection(gear) - _protection(creature.gear), 0)
    return creature.but(gear=gear, armour=armour, skills=skills)


def first_skill(creature: Creature, rules: Rules) -> int:
    """What someone has with a weapon that they have never used."""
    return base("Weapons", creature.characteristics, rules)


def give(creature: Creature, *items: Item, rules: Rules = BUILT_IN) -> Creature:
    """With more items. A new kind of weapon starts at its base skill."""
    new = [each.name for each in items if each.damage and each.name not in creature.skills]
    skills = creature.skills | dict.fromkeys(new, first_skill(creature, rules))
    return _carrying(creature, (*creature.gear, *items), skills)


def drop(creature: Creature, *items: Item | str) -> Creature:
    """Without some items."""
    gear = list(creature.gear)
    for each in carried(creature, items):
        gear.remove(each)
    return _carrying(creature, tuple(gear), creature.skills)


def has_hands(creature: Creature) -> bool:
    """Whether someone can be handed things, which a beast or a quick combatant cannot."""
    return not creature.beast and bool(creature.skills)


def receive(creature: Creature, item: Item, rules: Rules = BUILT_IN) -> Creature:
    """With an item just as it is, but picked up if it was thrown."""
    if not has_hands(creature):
        kind = "a beast" if creature.beast else "a quick combatant"
        raise GmkitError(f"{creature.name} is {kind}, and cannot be handed anything.")
    return give(creature, item.but(thrown=False), rules=rules)


def hand_over(
    giver: Creature, item: Item | str, receiver: Creature, *, rules: Rules = BUILT_IN
) -> tuple[Creature, Creature]:
    """The `giver` without an `item` of theirs, and the `receiver` with it, wear and all."""
    if same(giver, receiver):
        raise GmkitError(f"{giver.name} has that already. Pick someone else.")
    [item] = carried(giver, [item])
    return drop(giver, item), receive(receiver, item, rules)


def carried(creature: Creature, things: Iterable[Item | str]) -> list[Item]:
    """Items that a creature carries, given by name or as they are. Each is taken once."""
    left = list(creature.gear)
    found = []
    for thing in things:
        if isinstance(thing, str):
            name = find(thing, [each.name for each in left], f"item of {creature.name}’s")
            thing = next(each for each in left if each.name == name)
        if thing not in left:
            raise GmkitError(f"{creature.name} no longer carries that {thing.name.lower()}.")
        left.remove(thing)
        found.append(thing)
    return found
