"""The printed stat blocks, of beasts and of people."""

import re
from random import Random

from pydantic import Field

from gmkit.dice import Dice, Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.hominid import gear
from gmkit.hominid.ages import fitting_age
from gmkit.hominid.characters import Rolled, Species, bare, skill_called
from gmkit.hominid.creature import CHARACTERISTICS, Creature, Item, hit_points
from gmkit.names import Named, match, named
from gmkit.person import LARGEST, Points
from gmkit.rules import BUILT_IN, Notation, Numbers, Rules, Words

MOST_AT_ONCE = 200
_ATTACK = re.compile(
    r"(?P<name>\D+?)\s+(?P<chance>\d{1,3}) ?%?(?:\s+(?!HP)(?P<damage>.+?))?(?:\s+HP ?(?P<hp>\d{1,4}))?", re.IGNORECASE
)
SPELLINGS = {"Sabertooth": "Sabretooth"}


class Block(Rolled):
    """A stat block. With a species it is a person's, and without one a beast's."""

    species: str = ""
    sex: str = ""
    unique: bool = False  # one of a kind, so not numbered in a fight
    CHA: Notation | None = None
    hp: int | None = Field(None, ge=1, le=LARGEST)
    damage_bonus: int | None = None
    armour: Points = 0
    hide: str = ""
    pace: int | None = Field(None, ge=1, le=1000)  # a beast's metres in a turn, which is gmkit's own
    attacks: Words = ()  # each like "Bite 30% 1D8" or "Cudgel 46% HP8", where the weapon gives the damage
    skills: Numbers = {}
    goods: Words = ()
    habitat: str = ""
    habits: str = ""
    note: str = ""

    def model_post_init(self, context: object) -> None:
        for attack in self.attacks:
            _read_attack(attack)

    def check(self, rules: Rules) -> None:
        self.creature(None, rules)

    @property
    def dice(self) -> dict[str, Dice]:
        return {key: Dice(notation) for key in CHARACTERISTICS if (notation := getattr(self, key))}

    @property
    def cells(self) -> dict[str, str]:
        """The block as a row of its table. An empty cell clears what a built-in block of the same name has there."""
        skills = [f"{name} {score}" for name, score in self.skills.items()]
        lists = {"attacks": self.attacks, "goods": self.goods, "skills": skills}
        values = self.model_dump() | {column: "; ".join(parts) for column, parts in lists.items()}
        return {column: "" if value is None or value is False else str(value) for column, value in values.items()}

    def creature(self, random: Random | None, rules: Rules) -> Creature:
        """A rolled one, or without a generator the typical one: mean characteristics, halves up, and HP as printed."""
        species = rules.rows(Species).get(self.species)
        if random is None:
            scores = {key: dice.typical for key, dice in self.dice.items()}
        elif species and not self.unique and all(dice.min == dice.max for dice in self.dice.values()):
            scores = species.roll(random)
        else:
            scores = {key: dice.roll(random).total for key, dice in self.dice.items()}
        printed = random is None or self.unique
        rerolled = bool(self.species) and not printed  # a person's bonus follows their new STR and SIZ
        hp = self.hp if self.hp and printed else max(hit_points(scores["CON"], scores["SIZ"]), 1)
        if self.species:
            made = bare(self.name, self.species, scores, rules)
            goods = [item for written in self.goods for item in gear.as_written(written, rules)]
            made = gear.give(made, *goods, rules=rules)
            own_dice = Random(str(scores))  # so that an age moves no other roll
            made = made.but(age=fitting_age(made, own_dice, rules=rules))
        else:
            made = Creature.of(
                name=self.name, species=self.name, beast=True, characteristics=scores, hp=1, max_hp=1, skills={}
            )
        skills = made.skills | {skill_called(name, (), rules): score for name, score in self.skills.items()}
        natural = {each.name: each for each in made.natural}
        weapons = []
        for chance, attack in map(_read_attack, self.attacks):
            attack = _as_weapon(attack, None if printed else random, rules) if self.species else attack
            if attack.damage is None:
                raise GmkitError(f"{self.name}’s attack {attack.name} needs its damage, like Bite 30% 1D8.")
            skills[attack.name] = chance
            if attack.hp is None:
                natural[attack.name] = attack
            else:
                weapons.append(attack)
        return made.but(
            hp=hp,
            max_hp=hp,
            damage_bonus=made.damage_bonus if self.damage_bonus is None or rerolled else self.damage_bonus,
            armour=max(self.armour, made.armour),
            skills=skills,
            natural=tuple(natural.values()),
            gear=(*weapons, *made.gear),
            footnote=self.note if printed else "",
            **self.model_dump(include={"sex", "hide", "habitat", "habits"}),
        )


class BeastBlock(Block):
    file = "beasts"
    what = "beast"


class PersonBlock(Block):
    file = "people"
    what = "person"
    species: str = "Human"


def _read_attack(text: str) -> tuple[int, Item]:
    if not (found := _ATTACK.fullmatch(text)):
        raise GmkitError(f"Cannot read the attack “{text[:60]}”. Write it like Bite 30% 1D8, or Cudgel 46% 1D6 HP8.")
    return int(found["chance"]), Item.of(name=found["name"], damage=found["damage"], hp=found["hp"], max_hp=found["hp"])


def _as_weapon(attack: Item, random: Random | None, rules: Rules) -> Item:
    """A printed attack with the value and range of the weapon that it names, if any."""
    if (name := match(attack.name, rules.rows(gear.Weapon))) is None:
        return attack
    row = rules.rows(gear.Weapon)[name]
    return (gear.make(row, random) if random else gear.typical(row, attack.hp)).but(damage=attack.damage or row.damage)


def blocks(rules: Rules = BUILT_IN) -> Named[Block]:
    """Every stat block, beasts first."""
    return named("beast", {**rules.rows(BeastBlock), **rules.rows(PersonBlock)}, SPELLINGS)


def beast(name: str, seed: Seed = None, *, typical: bool = False, rules: Rules = BUILT_IN) -> Creature:
    """The beast or printed person of that `name`: rolled, or if `typical` with the means of its dice."""
    return blocks(rules)[name].creature(None if typical else rng(seed), rules)


def herd(name: str, count: int, seed: Seed = None, *, typical: bool = False, rules: Rules = BUILT_IN) -> list[Creature]:
    """`count` of a kind, each as `beast` makes it."""
    random = rng(seed)
    return [
        beast(name, random, typical=typical, rules=rules) for _ in range(whole("The count", count, 1, MOST_AT_ONCE))
    ]
