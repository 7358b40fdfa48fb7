"""The printed stat blocks, of beasts and of people, and gathering them by the handful."""

import re
from collections.abc import Callable, Iterable
from math import floor
from random import Random

from pydantic import Field

from gmkit.dice import Dice, Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.hominid import gear
from gmkit.hominid.characters import Rolled, Species, bare, character
from gmkit.hominid.creature import CHARACTERISTICS, LARGEST, Creature, Item, Points, hit_points
from gmkit.hominid.skills import Skill
from gmkit.names import Named, match, named
from gmkit.record import Record
from gmkit.rules import BUILT_IN, Notation, Numbers, Rules, Words

MOST_AT_ONCE = 200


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
            scores = {key: floor(dice.mean + 0.5) for key, dice in self.dice.items()}
        elif species and not self.unique and all(dice.min == dice.max for dice in self.dice.values()):
            scores = species.roll(random)
        else:
            scores = {key: dice.roll(random).total for key, dice in self.dice.items()}
        printed = random is None or self.unique
        hp = self.hp if self.hp and printed else max(hit_points(scores["CON"], scores["SIZ"]), 1)
        if self.species:
            made = bare(self.name, self.species, scores, rules)
            made = gear.give(made, *(gear.as_written(name, rules) for name in self.goods), rules=rules)
        else:
            made = Creature.of(
                name=self.name, species=self.name, beast=True, characteristics=scores, hp=1, max_hp=1, skills={}
            )
        known = [*rules.rows(Skill), *rules.rows(gear.Weapon)]
        skills = made.skills | {match(name, known) or name: score for name, score in self.skills.items()}
        natural, weapons = {each.name: each for each in made.natural}, []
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
            damage_bonus=self.damage_bonus if printed and self.damage_bonus is not None else made.damage_bonus,
            armour=max(self.armour, made.armour),
            skills=skills,
            natural=tuple(natural.values()),
            gear=(*weapons, *made.gear),
            footnote=self.note if printed else "",
            **self.model_dump(include={"sex", "hide", "habitat", "habits"}),
        )


class BeastBlock(Block):
    file, what = "beasts", "beast"


class PersonBlock(Block):
    file, what = "people", "person"
    species: str = "Human"


def _read_attack(text: str) -> tuple[int, Item]:
    if not (
        found := re.fullmatch(r"(\D+?)\s+(\d{1,3}) ?%?(?:\s+(?!HP)(.+?))?(?:\s+HP ?(\d{1,4}))?", text, re.IGNORECASE)
    ):
        raise GmkitError(f"Cannot read the attack “{text[:60]}”. Write it like Bite 30% 1D8, or Cudgel 46% 1D6 HP8.")
    return int(found[2]), Item.of(name=found[1], damage=found[3], hp=found[4], max_hp=found[4])


def _as_weapon(attack: Item, random: Random | None, rules: Rules) -> Item:
    """A printed attack with the value and range of the weapon that it names, if any."""
    if (name := match(attack.name, rules.rows(gear.Weapon))) is None:
        return attack
    row = rules.rows(gear.Weapon)[name]
    return (gear.make(row, random) if random else gear.typical(row, attack.hp)).but(damage=attack.damage or row.damage)


def blocks(rules: Rules = BUILT_IN) -> Named[Block]:
    """Every stat block, beasts first."""
    return named("beast", {**rules.rows(BeastBlock), **rules.rows(PersonBlock)}, {"Sabertooth": "Sabretooth"})


def beast(name: str, seed: Seed = None, *, typical: bool = False, rules: Rules = BUILT_IN) -> Creature:
    """A rolled beast or printed person, or the typical one."""
    return blocks(rules)[name].creature(None if typical else rng(seed), rules)


def herd(name: str, count: int, seed: Seed = None, *, typical: bool = False, rules: Rules = BUILT_IN) -> list[Creature]:
    """Several of a kind."""
    random = rng(seed)
    return [
        beast(name, random, typical=typical, rules=rules) for _ in range(whole("The count", count, 1, MOST_AT_ONCE))
    ]


Who = str | Creature | Iterable[str | Creature]
"""Words such as "2 slavers, 1 ape", a creature, or a list of either."""


def muster(
    who: Who,
    seed: Seed = None,
    *,
    rolled: bool = False,
    known: Callable[[str], Creature | None] = lambda name: None,
    rules: Rules = BUILT_IN,
) -> list[Creature]:
    """The creatures that some words stand for. A count can be dice, and a species gives rolled warriors.

    `known` finds a particular person by name, who comes before a block that is one of a kind.
    """
    random, found = rng(seed), []
    for part in getattr(
        who, "members", who if isinstance(who, Iterable) and not isinstance(who, str | Record) else [who]
    ):
        if not isinstance(part, str | Creature):
            raise GmkitError(f"{part!r} cannot fight. Give words like “2 apes”, or Hominid characters and beasts.")
        if isinstance(part, Creature):
            found.append(part)
            continue
        phrases = [part] if match(_counted(part)[1], blocks(rules)) else re.split(r"[,;&]|\band\b|(?<!\d)\+", part)
        for phrase in filter(str.strip, phrases):
            dice, name = _counted(phrase)
            rolled_count = max(Dice(dice).roll(random).total, 1) if "d" in dice.lower() else int(dice)
            count = whole(f"The number of {name}", rolled_count, 1, MOST_AT_ONCE)
            block, species = match(name, blocks(rules)), match(name, rules.rows(Species))
            if count == 1 and (blocks(rules)[block].unique if block else not species) and (person := known(name)):
                found.append(person)
            elif species and not block:
                found += [character(species, random, name=species, role="Warrior", rules=rules) for _ in range(count)]
            else:
                found += herd(name, count, random, typical=not rolled, rules=rules)
            if len(found) > MOST_AT_ONCE:
                raise GmkitError(f"At most {MOST_AT_ONCE} can be gathered at once.")
    if not found:
        raise GmkitError("Nobody is named. Try something like “2 slavers, 1 ape”.")
    return found


def _counted(phrase: str) -> tuple[str, str]:
    found = re.fullmatch(
        r"(?:(-?\d*d\d+(?:[-+]\d+)?|-?\d{1,12})\s*(?:[x×]\s)?|an? )?\s*(?:typical )?(.*)",
        " ".join(phrase.split()),
        re.IGNORECASE,
    )
    return (found[1] or "1", found[2]) if found else ("1", phrase)
