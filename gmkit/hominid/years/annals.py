"""A year while it is worked out: the people as they now are, and what has happened so far."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from pydantic import Field

from gmkit.dice import Seed, streams
from gmkit.hominid.ages import fitting_age, life
from gmkit.hominid.characters import Species, roles
from gmkit.hominid.chronicle import Memory, remembered
from gmkit.hominid.creature import Creature
from gmkit.hominid.kin import SEXES
from gmkit.hominid.members import Maker
from gmkit.hominid.naming import words
from gmkit.hominid.ties import lasting_ties
from gmkit.hominid.tribes import Preset, Tribe
from gmkit.hominid.years.new_names import NewNames
from gmkit.rules import BUILT_IN, Row, Rules, Words


class Wording(Row):
    """The ways to tell of one kind of event. A word in braces stands for a name or a number."""

    file = "year-events"
    what = "event of a year"
    lines: Words = Field(min_length=1)


@dataclass(frozen=True)
class Event:
    kind: str
    text: str
    who: tuple[str, ...]  # names, of whom the first is the one that it happens to
    key: str  # by which it is struck out
    can_be_struck: bool = True


def older(person: Creature) -> Creature:
    if person.age is None or not person.alive:
        return person
    return person.model_copy(update={"age": person.age + 1})  # unchecked, since it is done to everyone in every year


def age(person: Creature) -> int:
    return person.age or 0


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


class Annals:
    """Each decision has a key, and dice of its own, so that striking out one event moves no other."""

    def __init__(
        self,
        tribe: Tribe,
        seed: Seed,
        rules: Rules,
        *,
        spared: Iterable[str] = (),
        struck: Iterable[str] = (),
        taken: Iterable[str] = (),
    ) -> None:
        self.tribe = tribe  # as the year began
        self.rules = rules
        self.life = life(rules)
        self.dice = streams(seed)
        self.spared = set(spared)
        self.struck = set(struck)
        self.taken = taken
        self.names: NewNames | None = None  # gathered when the first is needed
        self.plan = rules.rows(Preset).get(tribe.preset) or Preset(name="tribe", region=tribe.region)
        self.members = list(tribe.members)
        self.places = {each.name: place for place, each in enumerate(self.members)}
        self.size = len(tribe)
        self.newcomers: set[str] = set()
        self.left: list[str] = []
        self.events: list[Event] = []
        self.trouble = tribe.trouble
        self.ties = list(tribe.ties)
        self.hungry = False
        self.winter = ""

    # The people

    def age_everyone(self) -> None:
        for place, each in enumerate(self.members):
            if each.age is None and each.alive and not each.beast:
                each = each.but(age=fitting_age(each, self.dice(f"age {each.name}"), rules=self.rules))
            self.members[place] = older(each)

    @property
    def living(self) -> list[Creature]:
        return [each for each in self.members if each.hp and each.name not in self.left]

    @property
    def free(self) -> list[Creature]:
        """Those to whom things can happen. Of two with one name, only one can be told of."""
        return [each for each in self.living if self.is_free(each) and self.get(each.name) is each]

    def is_free(self, person: Creature) -> bool:
        return not (person.locked or person.beast or person.name in self.spared or person.name in self.newcomers)

    def get(self, name: str) -> Creature | None:
        return self.members[self.places[name]] if name in self.places else None

    def change(self, name: str, **changes: Any) -> None:
        self.put(self.members[self.places[name]].but(**changes))

    def put(self, person: Creature) -> None:
        self.members[self.places[person.name]] = person

    def add(self, person: Creature) -> None:
        self.places[person.name] = len(self.members)
        self.members.append(person)
        self.newcomers.add(person.name)

    def leave_single(self, lost: Creature) -> None:
        """The mate of someone who has died or left is free to take another."""
        mate = self.get(lost.mate)
        if mate and mate.alive and mate.mate == lost.name and self.is_free(mate):
            self.change(mate.name, mate="")

    def species(self, name: str) -> str:
        """That species, or another if the tables no longer have it."""
        known = self.rules.rows(Species)
        return next(each for each in (name, self.tribe.species, *known) if each in known)

    def maker(self, key: str) -> Maker:
        if self.names is None:
            self.names = NewNames(self.tribe.names_taken(self.taken))
        kinds = [self.species(self.tribe.species)]
        return Maker(self.dice(f"{key} person"), self.rules, kinds, self.plan.skills, self.names)

    def job(self, random: Random) -> str:
        return random.choice(self.plan.roles or roles("adult", self.rules) or ["Hunter"])

    def new_hearth(self, random: Random) -> str:
        names = words("first", self.rules)
        lit = {each.family for each in self.living}
        return next((name for name in random.sample(names, len(names)) if name not in lit), names[0])

    # The tribe's state as the year began

    @property
    def usual_size(self) -> float:
        told = self.plan.most != Preset.model_fields["most"].default
        return max((self.plan.fewest + self.plan.most) / 2 if told else self.life["Usual size"], 1)

    @property
    def fullness(self) -> float:
        """Its size, in % of what is usual."""
        return 100 * self.size / self.usual_size

    @property
    def room(self) -> float:
        """What the chances of births and arrivals are multiplied by."""
        return max(1 + self.life["Crowding"] * (100 - self.fullness) / 100, 0)

    @property
    def want(self) -> float:
        """The % of mouths that the tribe's hunters and gatherers cannot fill."""
        feeds = {"Hunter": self.life["Hunter feeds"], "Gatherer": self.life["Gatherer feeds"]}
        fed = sum(feeds.get(each.role, 1) for each in self.tribe.living if each.group in (*SEXES, "wanderer"))
        return max(100 - 100 * fed / max(self.size, 1), 0)

    # What happens

    def rolls(self, key: str, chance: float) -> bool:
        return chance > 0 and self.dice(f"{key} chance").random() * 100 < chance

    def happens(self, key: str, chance: float = 100) -> bool:
        return key not in self.struck and self.rolls(key, chance)

    def words(self, key: str, wording: str, **blanks: object) -> str:
        row = self.rules.rows(Wording).get(wording) or BUILT_IN.rows(Wording)[wording]
        line = self.dice(f"{key} words").choice(row.lines)
        return re.sub(r"\{(\w+)\}", lambda blank: str(blanks.get(blank[1], blank[0])), line)

    def tell(self, kind: str, key: str, wording: str, *names: str, more: str = "", **blanks: object) -> None:
        """Record an event. The first of the names is the wording's {who}."""
        text = self.words(key, wording, **{"who": names[0] if names else ""} | blanks)
        self.events.append(Event(kind, f"{text} {more}".strip(), names, key, can_be_struck=kind != "succession"))

    def close(self, year: int) -> Tribe:
        """The tribe as it now is, with the events in its chronicle under that year."""
        lines = [Memory(year=year, kind=event.kind, text=event.text) for event in self.events]
        chronicle = remembered([*self.tribe.chronicle, *lines])
        after = self.tribe.but(members=tuple(self.members), trouble=self.trouble, chronicle=chronicle, years=year)
        ties = lasting_ties(self.ties, (each.name for each in self.living))
        return after.but(ties=ties).without(self.left)
