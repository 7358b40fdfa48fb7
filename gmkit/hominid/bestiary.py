"""The printed stat blocks, of beasts and of people, and gathering them by the handful."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import floor
from random import Random
from typing import NoReturn

from pydantic import Field

from gmkit.dice import Dice, Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.hominid import gear
from gmkit.hominid.characters import Rolled, Species, bare, character, skill_called
from gmkit.hominid.creature import CHARACTERISTICS, LARGEST, Creature, Item, Points, hit_points
from gmkit.names import Named, fold, match, named, unknown
from gmkit.person import Person
from gmkit.record import Record
from gmkit.rules import BUILT_IN, Notation, Numbers, Rules, Words

MOST_AT_ONCE = 200
THE_PARTY = "The party"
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
        rerolled = bool(self.species) and not printed  # a person's bonus follows their new STR and SIZ
        hp = self.hp if self.hp and printed else max(hit_points(scores["CON"], scores["SIZ"]), 1)
        if self.species:
            made = bare(self.name, self.species, scores, rules)
            goods = [item for written in self.goods for item in gear.as_written(written, rules)]
            made = gear.give(made, *goods, rules=rules)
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


@dataclass(frozen=True)
class Part:
    """One part of words such as "2 slavers, Elkorn, the party". As a string, it is words that read back the same."""

    count: str  # a number, or dice as they were typed
    name: str
    kind: bool  # a block or a species, which can come in numbers

    def __str__(self) -> str:
        return self.name if self.count == "1" and not self.kind else f"{self.count} {self.name}"


_SEPARATOR = re.compile(r"([,;&]|\band\b|(?<!\d)\+)")
_COUNTED = re.compile(
    r"(?:(?P<count>-?\d*d\d+(?:[-+]\d+)?|-?\d{1,12})\s*(?:[x×]\s)?|an? )?\s*(?:typical )?(?P<name>.*)", re.IGNORECASE
)
_MOST_PIECES = 4  # of one name, such as "Ug and Og"


class _Reader:
    """Finds what each phrase names: a kind, or else the party, a person, or a block that is one of a kind."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.blocks = blocks(rules)
        self.people = {fold(name): name for name in (rules.people.names() if rules.people else [])}

    @property
    def party(self) -> list[str]:
        """One of these who is called Ape is meant by "Ape". The beast is then "an ape"."""
        return [each.name for each in self.rules.people.living_party()] if self.rules.people else []

    def read(self, words: str) -> Iterator[Part]:
        """A name can have a separator in it, so the longest stretch that names something is taken first."""
        pieces = _SEPARATOR.split(" ".join(words.split()))  # with each separator between its two pieces
        while pieces:
            length = 1
            if pieces[0].strip():
                lengths = range(1, min(len(pieces), 2 * _MOST_PIECES) + 1, 2)
                for length in reversed(lengths):
                    if part := self.part("".join(pieces[:length]).strip()):
                        break
                yield part or self.refuse(pieces[0].strip())
            del pieces[: length + 1]

    def part(self, phrase: str) -> Part | None:
        count, name = _counted(phrase)
        person = self.people.get(fold(phrase))
        is_kind = match(phrase, [*self.blocks, *self.rules.rows(Species), THE_PARTY], exactly=True)
        if person and (not is_kind or person in self.party):
            return Part("1", person, kind=False)
        block = match(name, self.blocks) or SPELLINGS.get(match(name, SPELLINGS) or "")
        if block and not self.blocks[block].unique:
            return Part(_checked(count, name), block, kind=True)
        if not block and (species := match(name, self.rules.rows(Species))):
            return Part(_checked(count, name), species, kind=True)
        if fold(phrase) in (fold(THE_PARTY), "party"):
            if self.rules.people is None:
                raise GmkitError("Only a campaign has a party. Pass rules=campaign.rules.")
            return Part("1", THE_PARTY, kind=False)
        return Part(_checked(count, name), block, kind=False) if block else None

    def refuse(self, phrase: str) -> NoReturn:
        count, name = _counted(phrase)
        _checked(count, name)
        if not phrase[:1].isdigit():
            name = phrase
        elif person := match(name, self.people.values()):
            raise GmkitError(f"{person} is one person. Give the name alone, as it is spelt.")
        raise unknown(name, [*self.blocks, *self.people.values()], "beast or person" if self.people else "beast")


def _counted(phrase: str) -> tuple[str, str]:
    """The count that a phrase starts with, which is 1 if there is none, and the rest."""
    found = _COUNTED.fullmatch(phrase)
    return (found["count"] or "1", found["name"]) if found else ("1", phrase)


def _checked(count: str, name: str) -> str:
    if "d" in count.lower():
        Dice(count)  # which refuses dice that cannot be rolled
        return count
    return str(whole(f"The number of {name}", int(count), 1, MOST_AT_ONCE))


def parts(words: str, rules: Rules = BUILT_IN) -> list[Part]:
    """What `words` such as "2 slavers, Elkorn, the party" name. People and the party need a campaign's `rules`."""
    return list(_Reader(rules).read(words))


Who = str | Person | Iterable[str | Person]
"""Words such as "2 slavers, 1 ape", a person, or a list of either."""


def muster(who: Who, seed: Seed = None, *, rolled: bool = False, rules: Rules = BUILT_IN) -> list[Person]:
    """The people and beasts that some words stand for. Nobody who is saved comes twice.

    Args:
        who: Words, people, a tribe, or a list of words and people. A count can be dice. A species gives warriors.
        rolled: Whether each of a block is rolled, and not the typical one.
        rules: With a campaign's, the words can also name its people and "the party".
    """
    random = rng(seed)
    found: list[Person] = []
    for each in _one_by_one(who):
        if isinstance(each, Person):
            found.append(each)
        elif isinstance(each, str):
            for part in parts(each, rules):
                found += _gather(part, random, rolled, rules)
                if len(found) > MOST_AT_ONCE:
                    raise GmkitError(f"At most {MOST_AT_ONCE} can be gathered at once.")
        else:
            raise GmkitError(f"{each!r} cannot fight. Give words like “2 apes”, or characters and beasts.")
    if not found:
        raise GmkitError("Nobody is named. Try something like “2 slavers, 1 ape”.")
    once = {each.id or place: each for place, each in enumerate(found)}
    return list(once.values())


def _one_by_one(who: object) -> Iterable[object]:
    """Any record can be iterated, but only a tribe gives people."""
    one_record = isinstance(who, Record) and not hasattr(who, "members")
    return who if isinstance(who, Iterable) and not isinstance(who, str) and not one_record else [who]


def _gather(part: Part, random: Random, rolled: bool, rules: Rules) -> list[Person]:
    if rules.people and not part.kind and part.count == "1":
        if part.name == THE_PARTY:
            if not (party := rules.people.living_party()):
                raise GmkitError("The party has no living members. Add a character first.")
            return party
        if person := rules.people.called(part.name):
            return [person]
    number = max(Dice(part.count).roll(random).total, 1)
    number = whole(f"The number of {part.name}", number, 1, MOST_AT_ONCE)
    if part.name in blocks(rules):
        return [*herd(part.name, number, random, typical=not rolled, rules=rules)]
    return [character(part.name, random, name=part.name, role="Warrior", rules=rules) for _ in range(number)]
