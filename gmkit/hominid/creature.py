"""A hominid or a beast, and the things that it carries."""

from typing import TYPE_CHECKING, Annotated, Self

from pydantic import AfterValidator, Field

from gmkit.dice import Dice, half_up
from gmkit.errors import GmkitError, whole
from gmkit.names import find
from gmkit.record import Name, Record, Scores, Text
from gmkit.render import Card

if TYPE_CHECKING:
    import pandas as pd

CHARACTERISTICS = ("STR", "CON", "SIZ", "INT", "POW", "DEX", "CHA")
LARGEST = 9_999  # of any one number in a fight, which lets the simulator work in 16 bits
Points = Annotated[int, Field(ge=0, le=LARGEST)]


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

    @property
    def broken(self) -> bool:
        return self.hp == 0

    @property
    def label(self) -> str:
        return f"Broken {self.name.lower()}" if self.broken else self.name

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


class Creature(Record, Card):
    """One record, whether it is seen in a tribe, the party or a fight."""

    card = "creature"
    id: str = ""  # given by the campaign that saves it
    name: Name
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
    habitat: str = ""
    habits: str = ""
    footnote: str = ""
    notes: Text = ""

    def model_post_init(self, context: object) -> None:
        if self.max_hp < 1:
            raise GmkitError("Full HP must be at least 1.")
        if self.hp > self.max_hp:
            raise GmkitError(f"{self.name} can have at most {self.max_hp} HP. Raise full HP first.")

    @classmethod
    def quick(cls, name: str, hp: int, order: int) -> Self:
        """Someone who is just a name, HP and a place in the order, which counts as DEX."""
        hp, order = whole("HP", hp, 1, LARGEST), whole("The place in the order", order, -999, 999)
        return cls.of(name=name, characteristics={"DEX": order}, hp=hp, max_hp=hp, skills={})

    def __repr__(self) -> str:
        return f"<{self.name}: {' '.join(filter(None, [self.species, self.role]))}, {self.hp}/{self.max_hp} HP>"

    def __str__(self) -> str:
        return self.name

    @property
    def alive(self) -> bool:
        return self.hp > 0

    @property
    def weapons(self) -> tuple[Item, ...]:
        """Every way to attack, ready or not."""
        return (*(item for item in self.gear if item.damage), *self.natural)

    @property
    def other_skills(self) -> dict[str, int]:
        """The skills that are not listed with an attack."""
        attacks = {item.name for item in self.weapons}
        return {skill: score for skill, score in self.skills.items() if skill not in attacks}

    def chance(self, skill: str) -> int:
        """A skill's score with any bonus from a ceremony. One that is missing is 0."""
        return self.skills.get(skill, 0) + (self.inspired[1] if self.inspired and self.inspired[0] == skill else 0)

    def weapon(self, name: str) -> Item:
        """A way to attack, by name. Of two alike, one that is ready."""
        name = find(name, [item.name for item in self.weapons], f"attack of {self.name}’s")
        return max((item for item in self.weapons if item.name == name), key=lambda item: item.ready)

    def with_item(self, old: Item, new: Item) -> Self:
        place = self.gear.index(old)
        return self.but(gear=(*self.gear[:place], new, *self.gear[place + 1 :]))

    def gathered(self, weapon: str | None = None) -> Self:
        """With a thrown weapon picked up again, or all of them."""
        back = (item.but(thrown=False) if item.thrown and weapon in (None, item.name) else item for item in self.gear)
        return self.but(gear=tuple(back))

    def hurt(self, wound: int) -> Self:
        """A new wound allows Healing again, and starts the week of rest over."""
        return self.but(hp=max(self.hp - wound, 0), tended=False, rested=0) if wound > 0 else self

    def healed(self, points: int) -> Self:
        return self.but(hp=min(self.hp + points, self.max_hp))

    def ticked(self, skill: str) -> Self:
        """With a tick beside a skill that succeeded. Beasts learn nothing."""
        return self if self.beast or skill in self.ticks else self.but(ticks=(*self.ticks, skill))

    def to_frame(self) -> "pd.DataFrame":
        return frame([self])


def same(a: Creature, b: Creature) -> bool:
    return a is b or bool(a.id and a.id == b.id)


def frame(creatures: "list[Creature] | tuple[Creature, ...]") -> "pd.DataFrame":
    """One row for each creature."""
    import pandas as pd

    return pd.DataFrame(
        {key: getattr(each, key) for key in ("name", "meaning", "group", "role", "species", "sex", "family")}
        | {key: each.characteristics.get(key) for key in CHARACTERISTICS}
        | {key: getattr(each, key) for key in ("hp", "max_hp", "damage_bonus", "armour")}
        | {"gear": ", ".join(item.name for item in each.gear)}
        for each in creatures
    )
