"""A hominid or a beast, and the things that it carries."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator
lazy import pandas as pd

from gmkit.dice import Dice, half_up
from gmkit.errors import GmkitError, RuleError, whole
from gmkit.names import find
from gmkit.person import KIN, LARGEST, Person, Points
from gmkit.record import Name, Record, Scores
from gmkit.render import Card
from gmkit.rules import BUILT_IN, HouseRules
lazy from gmkit.page.links import unlinked

CHARACTERISTICS = ("STR", "CON", "SIZ", "INT", "POW", "DEX", "CHA")
MOST_POTENCY = 400
_OLD_DOSE = re.compile(r"Poison of potency ([0-9]{1,3})")


def hit_points(constitution: int, size: int) -> int:
    """The average of CON and SIZ, rounded up."""
    return half_up(constitution + size)


def damage_bonus(strength: int, size: int) -> int:
    """Half the points above 12, rounded up. A low score does not offset a high one."""
    return half_up(max(strength - 12, 0) + max(size - 12, 0))


def _damage_dice(notation: str) -> str:
    dice = Dice(notation)
    if max(dice.max, -dice.min, dice.mean) > LARGEST:  # the mean is asked for now, since tactics will need it
        raise GmkitError(f"Damage can be at most {LARGEST:,}, and {dice} can roll more.")
    return str(dice)


Damage = Annotated[str, AfterValidator(_damage_dice)]


class Item(Record):
    """A weapon, armour or goods. A fist or a fang is an item with damage and no hit points."""

    name: Name
    value: Points = 0
    protection: Points = 0
    damage: Damage | None = None
    hp: Points | None = None
    max_hp: Points | None = None
    range: Points = 0  # in metres, if it can be thrown or shoots
    shoots: bool = False  # it stays in the hand, and is no use at close quarters
    thrown: bool = False  # it lies where it fell
    poison: int = Field(0, ge=0, le=MOST_POTENCY)  # the potency of a dose, or of what a weapon is coated with

    @model_validator(mode="before")
    @classmethod
    def _with_potency(cls, values: Any) -> Any:
        """gmkit 1.0.0 saved a dose with its potency only in its name."""
        if not isinstance(values, dict) or values.get("poison") or values.get("damage"):
            return values
        named = _OLD_DOSE.fullmatch(str(values.get("name")))
        return values | {"poison": int(named[1])} if named and int(named[1]) <= MOST_POTENCY else values

    @property
    def is_dose(self) -> bool:
        return self.poison > 0 and self.damage is None

    @property
    def coated(self) -> bool:
        return self.poison > 0 and self.damage is not None

    @property
    def broken(self) -> bool:
        return self.hp == 0

    @property
    def label(self) -> str:
        if self.broken:
            return f"Broken {self.name.lower()}"
        return f"Poisoned {self.name.lower()}" if self.coated else self.name

    @property
    def worth(self) -> int:
        """Its value in barter or as a gift. A broken weapon has none."""
        return 0 if self.broken else self.value

    @property
    def ready(self) -> bool:
        return self.damage is not None and not self.broken and not self.thrown

    @property
    def dice(self) -> Dice:
        return Dice(self.damage or "0")


@dataclass(frozen=True)
class Attack:
    """One way to attack, with the numbers that every card, sheet and roll takes from here."""

    item: Item
    chance: int
    bonus: int  # added to the item's own damage

    @property
    def name(self) -> str:
        return self.item.name

    @property
    def plus(self) -> int:
        """All that is added to what the dice show."""
        return self.item.dice.plus + self.bonus

    @property
    def damage(self) -> str:
        """The whole damage, such as "1D8+8"."""
        dice = self.item.dice
        if dice.min == dice.max:
            return str(max(dice.min + self.bonus, 0))
        return f"{dice.bare}{self.plus:+}" if self.plus else dice.bare


class Creature(Person, Card):
    """A hominid or a beast."""

    card = "creature"
    game = "Hominid"
    meaning: str = ""
    species: str = ""
    beast: bool = False
    sex: str = ""
    group: str = ""
    role: str = ""
    family: str = ""
    locked: bool = False
    characteristics: Scores
    hp: Points
    max_hp: Points
    damage_bonus: int = Field(0, ge=-LARGEST, le=LARGEST)
    armour: Points = 0
    hide: str = ""
    skills: Scores
    natural: tuple[Item, ...] = ()  # attacks that need no weapon
    gear: tuple[Item, ...] = ()
    wields: str = ""  # chosen over the best attack
    ticks: tuple[str, ...] = ()
    tended: bool = False  # Healing has been tried since the last wound
    dosed: bool = False  # medicine takes effect tomorrow
    rested: int = 0  # days toward a week
    sick_days: int | None = None
    asked_in: int | None = None  # the last season in which they asked a shaman to teach them
    inspired: tuple[str, int] | None = None  # a ceremony's skill and bonus
    painted: bool = False
    modifiers: tuple[tuple[str, int], ...] = ()  # of their conditions in a fight: a skill, or "" for all, and how much
    habitat: str = ""
    habits: str = ""
    footnote: str = ""
    meat_taken: bool = False  # from its carcass
    parts_taken: tuple[str, ...] = ()  # the names of the goods that have been cut from its carcass

    @classmethod
    def quick(cls, name: str, hp: int, order: int) -> Self:
        """Someone who is just a name, HP and a place in the order, which counts as DEX."""
        hp = whole("HP", hp, 1, LARGEST)
        order = whole("The place in the order", order, -999, 999)
        return cls.of(name=name, characteristics={"DEX": order}, hp=hp, max_hp=hp, skills={})

    def __repr__(self) -> str:
        return f"<{self.name}: {' '.join(filter(None, [self.species, self.role]))}, {self.hp}/{self.max_hp} HP>"

    @property
    def order(self) -> int:
        return self.characteristics.get("DEX", 0)

    @property
    def about(self) -> str:
        return self.habitat if self.beast else " · ".join(filter(None, [self.species, self.sex, self.role]))

    @property
    def skill_numbers(self) -> dict[str, int]:
        return self.skills

    @property
    def weapons(self) -> tuple[Item, ...]:
        """Every way to attack, ready or not."""
        return (*(item for item in self.gear if item.damage), *self.natural)

    def bonus(self, house: HouseRules) -> int:
        """What is added to damage. A beast's printed damage is final, unless the house rule is on."""
        if self.beast and house.beasts_add_bonus:
            return self.damage_bonus + damage_bonus(self.characteristics["STR"], self.characteristics["SIZ"])
        return self.damage_bonus

    def attack_with(self, item: Item, house: HouseRules) -> Attack:
        return Attack(item, self.chance(item.name), self.bonus(house))

    def attacks(self, house: HouseRules | None = None) -> tuple[Attack, ...]:
        """An attack for each of `weapons`, under the `house` rules or else as printed."""
        return tuple(self.attack_with(item, house or BUILT_IN.house) for item in self.weapons)

    @property
    def goods_counted(self) -> dict[tuple[str, int], int]:
        """How many they carry of each thing, by its label and worth."""
        return Counter((item.label, item.worth) for item in self.gear)

    @property
    def plain_notes(self) -> str:
        """For a card, where no link can be followed."""
        return unlinked(self.notes)

    @property
    def other_skills(self) -> dict[str, int]:
        """The skills that are not listed with an attack."""
        attacks = {item.name for item in self.weapons}
        return {skill: score for skill, score in self.skills.items() if skill not in attacks}

    def chance(self, skill: str) -> int:
        """What a skill is rolled against: its `score`, with whatever their conditions do to it."""
        if not self.modifiers or skill not in self.skills:
            return self.score(skill)
        return max(self.score(skill) + sum(amount for name, amount in self.modifiers if name in ("", skill)), 0)

    def score(self, skill: str) -> int:
        """A skill with any bonus from a ceremony, by which weapons are chosen. One that is missing is 0."""
        return self.skills.get(skill, 0) + (self.inspired[1] if self.inspired and self.inspired[0] == skill else 0)

    def weapon(self, name: str | Item) -> Item:
        """A way to attack, as it is or by name. Of two alike, one that is ready, and then one that is poisoned."""
        if isinstance(name, Item):
            return name if name in self.weapons else self.weapon(name.name)
        name = find(name, [item.name for item in self.weapons], f"attack of {self.name}’s")
        return max((item for item in self.weapons if item.name == name), key=lambda item: (item.ready, item.coated))

    def with_item(self, old: Item, new: Item) -> Self:
        place = self.gear.index(old)
        return self.but(gear=(*self.gear[:place], new, *self.gear[place + 1 :]))

    def gathered(self, weapon: str | None = None) -> Self:
        """With a thrown weapon picked up again, or all of them."""
        back = (item.but(thrown=False) if item.thrown and weapon in (None, item.name) else item for item in self.gear)
        return self.but(gear=tuple(back))

    def hurt(self, wound: int) -> Self:
        """A new wound allows Healing again, and starts the week of rest over."""
        return super().hurt(wound).but(tended=False, rested=0) if wound > 0 else self

    def ticked(self, skill: str) -> Self:
        """With a tick beside a skill that succeeded. Beasts learn nothing."""
        return self if self.beast or skill in self.ticks else self.but(ticks=(*self.ticks, skill))

    def for_paper(self) -> Self:
        return self.but(modifiers=())

    def to_row(self) -> dict[str, object]:
        row = {key: getattr(self, key) for key in ("name", "meaning", "group", "role", "species", "sex", "family")}
        row |= {key: getattr(self, key) for key in ("age", *KIN)}
        row |= {key: self.characteristics.get(key) for key in CHARACTERISTICS}
        row |= {key: getattr(self, key) for key in ("hp", "max_hp", "damage_bonus", "armour")}
        return row | {"gear": ", ".join(item.name for item in self.gear)} | self._personal_columns()

    def to_frame(self) -> pd.DataFrame:
        return frame([self])


def same(a: Person, b: Person) -> bool:
    return a is b or bool(a.id and a.id == b.id)


def of_hominid(person: Person) -> Creature:
    """The person, for a rule that needs Hominid's skills or goods. Someone of another game is refused."""
    if not isinstance(person, Creature):
        raise GmkitError(f"{person.name} is a {person.game} character, and has no Hominid skills or goods.")
    return person


def as_fighter(person: Person) -> Creature:
    """What the rules of combat see. Someone of another game has a stand-in, with no attack, defence or armour."""
    if isinstance(person, Creature):
        return person
    hp, max_hp = person.known_hp()
    return Creature.quick(person.name, max_hp, person.order).but(id=person.id, hp=hp)


def why_dead(person: Person, label: str = "") -> RuleError | None:
    """The dead do nothing. In a fight they are called by their `label`."""
    return None if person.alive else RuleError(f"{label or person.name} is dead.", "Death")


def why_by_hand(fighter: Creature) -> RuleError | None:
    """Why no rule can be rolled for a quick combatant, or for the stand-in of someone of another game."""
    if fighter.skills:
        return None
    return RuleError(f"{fighter.name} has no skills, so healing and poison are entered by hand.", "Quick combatants")


def frame(people: Iterable[Person]) -> pd.DataFrame:
    """One row for each person."""
    return pd.DataFrame(each.to_row() for each in people)
