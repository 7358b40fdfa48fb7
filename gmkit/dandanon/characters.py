"""A whole Dandanon character."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Self

from pydantic import Field
lazy import pandas as pd

from gmkit.dandanon import races, statistics
from gmkit.dandanon.ages import Ages
from gmkit.dandanon.classes import SocialClass, change_class, social_class
from gmkit.dandanon.colour import fresh_words
from gmkit.dandanon.naming import given_name
from gmkit.dandanon.statistics import STATS, StatRoll, stat_name
from gmkit.dice import Seed, rng, streams
from gmkit.errors import GmkitError, whole
from gmkit.names import Named, match, tidy
from gmkit.person import LARGEST, Person
from gmkit.record import ByName, Scores
from gmkit.render import Card
from gmkit.rules import BUILT_IN, Rules
lazy from gmkit.page.links import unlinked

LARGEST_CROWD = 10_000


class Character(Person, Card):
    """`rolls`, `racial` and `stats` are the sheet's ROLL, RACE and PRES columns."""

    card = "dandanon"
    game = "Dandanon"
    order: int = Field(10, ge=-999, le=999)  # typed by the GM like HP, since the book stops before combat
    race: str
    strain: str = ""
    upbringing: str = ""
    player: bool
    handedness: str
    rolls: Scores
    racial: Scores
    stats: Scores
    social_class: SocialClass
    racial_bonuses: ByName[ByName[int]]  # by source
    hobbies: Scores = {}
    profession: str = ""
    weapon: str = ""
    dark_vision: int
    lifespan: int | None
    traits: tuple[str, ...]
    grown_at: int = 0  # of someone who was made as a child: the age from which their numbers hold

    @classmethod
    def born(cls, ancestry: races.Ancestry, rolls: Mapping[str, int], **rest: Any) -> Self:
        """A character with what their ancestry makes of nine placed rolls. The `rest` are the other fields."""
        kind = ancestry.race
        stats = {stat: kind.modify(stat, roll) for stat, roll in rolls.items()}
        return cls.of(
            race=kind.name,
            strain=ancestry.strain,
            upbringing=ancestry.upbringing,
            rolls=rolls,
            racial={stat: stats[stat] - rolls[stat] for stat in STATS},
            stats=stats,
            racial_bonuses=ancestry.bonuses,
            dark_vision=ancestry.dark_vision,
            lifespan=kind.lifespan,
            traits=kind.traits,
            **rest,
        )

    def __repr__(self) -> str:
        return f"<{self.name}, {self.race} {self.social_class.name}>"

    @property
    def beast(self) -> bool:
        return False

    @property
    def is_child(self) -> bool:
        return self.age is not None and self.age < self.grown_at

    @property
    def about(self) -> str:
        return " · ".join(filter(None, [self.race, self.social_class.name, self.profession]))

    @property
    def plain_notes(self) -> str:
        """For a card, where no link can be followed."""
        return unlinked(self.notes)

    @property
    def skill_numbers(self) -> dict[str, int]:
        return self.skill_bonuses

    def to_row(self) -> dict[str, object]:
        names = {"name": self.name, "species": self.race, "role": self.social_class.name}
        return {**names, **self.stats, "hp": self.hp, "max_hp": self.max_hp, **self._personal_columns()}

    @property
    def sources(self) -> dict[str, dict[str, int]]:
        """Every skill bonus by its source, with the profession and the weapon under their chosen names."""
        rank = self.social_class
        literacy = {"Read/Write": rank.read_write} if rank.read_write else {}
        chosen = {"Profession": self.profession, "Weapon": self.weapon}
        spelt: dict[str, str] = {}
        found: dict[str, dict[str, int]] = {}
        for source, bonuses in [
            *self.racial_bonuses.items(),
            (rank.name, rank.bonuses | literacy),
            ("Hobby", self.hobbies),
        ]:
            for skill, bonus in bonuses.items():
                name = chosen.get(skill) or skill
                name = spelt.setdefault(name.casefold(), name)
                from_source = found.setdefault(source, {})
                from_source[name] = from_source.get(name, 0) + bonus
        return found

    @property
    def skill_bonuses(self) -> Named[int]:
        """Race, class and hobbies, added up."""
        return races.total(self.sources)

    def sources_of(self, skill: str) -> str:
        """Where one skill's bonus comes from, such as "Elves 10, Wood Elf 10"."""
        return ", ".join(f"{source} {bonuses[skill]}" for source, bonuses in self.sources.items() if skill in bonuses)

    @property
    def particulars(self) -> list[str]:
        """Dark vision, lifespan and traits, in words."""
        sight = [f"Sees {self.dark_vision} m in the dark"] if self.dark_vision else []
        life = [f"Lives about {self.lifespan} years"] if self.lifespan else []
        return [*sight, *life, *self.traits]

    def award(self, skill: str, bonus: int) -> Self:
        """With a hobby skill from the GM. A bonus of 0 takes it away."""
        skill = tidy(skill, "A skill")
        skill = match(skill, self.skill_bonuses, exactly=True) or skill
        hobbies = self.hobbies | {skill: whole("A hobby's bonus", bonus, 0, 100)}
        return self.but(hobbies={name: number for name, number in hobbies.items() if number})

    def change(self, stat: str, by: int) -> Self:
        """With a statistic raised or lowered."""
        stat = stat_name(stat)
        return self.but(stats=self.stats | {stat: whole(stat, self.stats[stat] + by, 1, 999)})

    def stat_roll(
        self,
        stat: str,
        multiplier: int,
        *,
        roll: int | None = None,
        increase_roll: int | None = None,
        seed: Seed = None,
    ) -> tuple[Self, StatRoll]:
        """The character after a stat roll, which at ×1 can raise the statistic, and the roll."""
        score = self.stats[stat_name(stat)]
        result = statistics.stat_roll(stat, score, multiplier, roll=roll, increase_roll=increase_roll, seed=seed)
        return self.change(stat, int(result.increased)), result

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"ROLL": self.rolls, "RACE": self.racial, "PRES": self.stats})


def edit(
    character: Character,
    *,
    hp: int | None = None,
    max_hp: int | None = None,
    stats: Mapping[str, int] | None = None,
    social_class: str | None = None,
    money: int | None = None,
    rules: Rules = BUILT_IN,
    **changes: Any,
) -> Character:
    """The character with some things overruled. Whatever is None stays as it is, except that an age is cleared.

    Args:
        hp, max_hp: The first that is ever typed sets both.
        stats: New scores for some statistics.
        social_class: The name of a class, whose bonuses and Read/Write come with it. The money stays.
        money: Any amount, in the coin that they have.
        changes: Any other field, such as `name`, `notes`, `order`, `profession` or `weapon`.
    """
    changes = {field: value for field, value in changes.items() if value is not None or field == "age"}
    for field in changes.keys() & {"profession", "weapon"}:
        changes[field] = changes[field].strip() and tidy(changes[field])
    scores = {stat_name(stat): whole(stat, score, 1, 999) for stat, score in (stats or {}).items()}
    rank = character.social_class
    if social_class is not None:
        rank = change_class(rank, social_class, rules)
    if money is not None:
        rank = rank.but(money=whole("Money", money, 0, 999_999_999))
    changes |= _typed_hp(character, hp, max_hp)
    return character.but(stats=character.stats | scores, social_class=rank, **changes)


def _typed_hp(character: Character, hp: int | None, max_hp: int | None) -> dict[str, int | None]:
    """The first of the two that is ever typed sets both."""
    if hp is not None:
        hp = whole("HP", hp, 0, LARGEST)
    if max_hp is None:
        return {"hp": character.hp if hp is None else hp, "max_hp": character.max_hp or hp}
    max_hp = whole("Full HP", max_hp, 1, LARGEST)
    return {"hp": character.hp_within(max_hp) if hp is None else hp, "max_hp": max_hp}


def legal_rolls(random: Random, priority: Sequence[str] = (), pick_two: bool = False) -> dict[str, int]:
    order = [*map(stat_name, priority), *random.sample(list(STATS), len(STATS))]
    while True:
        try:
            return statistics.allocate(statistics.nine_rolls(random, pick_two=pick_two), order)
        except GmkitError:  # no legal allocation, so roll again
            continue


def character(
    race: str = "Human",
    rolls: Mapping[str, int] | Sequence[int] | None = None,
    *,
    seed: Seed = None,
    name: str | None = None,
    priority: Sequence[str] = (),
    pick_two: bool = False,
    player: bool = True,
    strain: str | None = None,
    upbringing: str = "mixed",
    d20: int | None = None,
    d4: int | None = None,
    class_roll: int | None = None,
    counts_as: str | None = None,
    money: int | None = None,
    profession: str = "",
    weapon: str = "",
    age: int | None = None,
    taken: Sequence[str] = (),
    rules: Rules = BUILT_IN,
) -> Character:
    """A legal character. Whatever is not given is rolled.

    Args:
        rolls: The nine rolls by statistic, or as numbers to place by `priority`.
        priority: The statistics that get the highest rolls, first the most wanted.
        pick_two: Whether each roll is the best two of 3D10.
        player: False for a non-player character, who gets a look, a want and a quirk, and if a Dockalfar any class.
        strain, upbringing: A half elf's kind of elf, and "mixed", "elven" or "human".
        d20, d4: Typed rolls for handedness.
        class_roll, counts_as, money: As `social_class` takes its `roll`, `counts_as` and `money`.
        profession, weapon: The skills that those two bonuses go to.
        taken: Names from which a rolled one should be easy to tell apart.
    """
    stream = streams(seed)
    kind = races.race(race, rules)
    priority = [priority] if isinstance(priority, str) else priority
    if rolls is None:
        placed = legal_rolls(stream("rolls"), priority, pick_two)
    elif isinstance(rolls, Mapping):
        given = {stat_name(stat): roll for stat, roll in rolls.items()}
        if missing := [stat for stat in STATS if stat not in given]:
            raise GmkitError(f"Every statistic needs a roll. Still open: {', '.join(missing)}.")
        placed = dict(zip(STATS, statistics.checked_rolls([given[stat] for stat in STATS]), strict=True))
    else:
        placed = statistics.allocate(rolls, priority)
    if broken := statistics.broken_limits(placed):
        raise GmkitError(" ".join(broken))
    rank = social_class(
        kind.name,
        class_roll,
        seed=stream("class"),
        player=player,
        upbringing=upbringing,
        counts_as=counts_as,
        money=money,
        rules=rules,
    )
    ages = Ages(kind.lifespan, rules)
    age = ages.of_an_adult(stream("age"), player=player) if age is None else whole("An age", age, 0, 100_000)
    return Character.born(
        races.ancestry(kind, strain or stream("strain").choice(races.USUAL_STRAINS), upbringing, rules),
        placed,
        name=given_name(stream("name"), rules, taken) if name is None else name,
        age=age,
        player=player,
        handedness=statistics.handedness(d20, d4, stream("hands")),
        social_class=rank,
        profession=profession.strip() and tidy(profession),
        weapon=weapon.strip() and tidy(weapon),
        **{} if player else fresh_words(rank, ages.human(age), stream("colour"), rules),
    )


def npc(race: str | None = None, *, seed: Seed = None, rules: Rules = BUILT_IN, **choices: Any) -> Character:
    """A non-player character, of any race unless one is named. `choices` are as for `character`."""
    random = rng(seed)
    any_race = random.choice(list(rules.rows(races.Race)))
    return character(race or any_race, seed=random, player=False, rules=rules, **choices)


def crowd(
    count: int = 100, race: str | None = None, *, seed: Seed = None, rules: Rules = BUILT_IN, **choices: Any
) -> pd.DataFrame:
    """Non-player characters, one to a row. `choices`, such as `upbringing`, are as for `character`."""
    random = rng(seed)
    count = whole("A crowd's size", count, 1, LARGEST_CROWD)
    folk = [npc(race, seed=random, rules=rules, **choices) for _ in range(count)]
    return pd.DataFrame(
        {"name": each.name, "race": each.race, "class": each.social_class.name, **each.stats}
        | {"money": each.social_class.money, "coin": each.social_class.coin, "handedness": each.handedness}
        for each in folk
    )
