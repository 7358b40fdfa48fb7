"""Who is whose mother, father and mate. Kin are known by name."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from gmkit.dice import Seed, streams
from gmkit.hominid.ages import ages_of, fitting_age, fitting_ages, life
from gmkit.hominid.creature import Creature
from gmkit.person import KIN
from gmkit.rules import BUILT_IN, Rules

SEXES = ("male", "female")
Parents = Mapping[str, tuple[str, str]]
"""The mother and father of each name."""


def named_kin(people: Sequence[Creature]) -> set[str]:
    return {name for each in people for name in (each.mother, each.father, each.mate) if name}


def line_of(name: str, parents: Parents) -> set[str]:
    """Someone, with their parents and grandparents as far as they are known."""
    own = parents.get(name, ())
    return {name, *own, *(grandparent for parent in own for grandparent in parents.get(parent, ()))} - {""}


def close_kin(one: str, other: str, parents: Parents) -> bool:
    """Whether two people are first cousins, or anything closer."""
    return not line_of(one, parents).isdisjoint(line_of(other, parents))


def with_kin(members: Sequence[Creature], seed: Seed = None, *, rules: Rules = BUILT_IN) -> list[Creature]:
    """The same people, of whom those without an age get one, and kin at their hearth. Beasts get neither."""
    stream = streams(seed)
    people = list(members)
    namesakes = Counter(each.name for each in people)
    hearths: dict[str, list[int]] = {}
    for place, each in enumerate(people):
        if each.beast:
            continue
        if each.family and namesakes[each.name] == 1:
            hearths.setdefault(each.family, []).append(place)
        elif each.age is None:
            people[place] = each.but(age=fitting_age(each, stream(f"age {place}"), rules=rules))
    numbers = life(rules)
    for name, places in hearths.items():
        family = _Hearth([people[place] for place in places], stream(f"hearth {name}"), numbers, rules).family()
        for place, each in zip(places, family, strict=True):
            people[place] = each
    return people


@dataclass(eq=False)
class _Relative:
    """Someone while their place in a family is worked out."""

    person: Creature
    ages: range  # that they could have
    age: int
    mother: str
    father: str
    mate: str

    @property
    def grown(self) -> bool:
        return self.person.group != "child"


def _within(ages: range, least: int, most: int) -> range:
    return range(max(ages.start, least), min(ages.stop, most + 1))


class _Hearth:
    """Makes a family, from the oldest down: each is the mate or the child of someone who has a place already."""

    def __init__(self, people: list[Creature], random: Random, numbers: dict[str, int], rules: Rules) -> None:
        self.random = random
        self.life = numbers
        self.youngest_adult = ages_of("Adult", rules).start
        self.everyone = [
            _Relative(each, fitting_ages(each, rules), each.age or 0, each.mother, each.father, each.mate)
            for each in people
        ]
        self.placed = [each for each in self.everyone if each.person.age is not None]

    def family(self) -> list[Creature]:
        waiting = [each for each in self.everyone if each.person.age is None]
        for each in sorted(waiting, key=lambda each: -each.ages.start):
            has_kin = each.mother or each.father or each.mate
            if has_kin or not (self._as_mate(each) or self._as_child(each)):
                each.age = self.random.choice(self._as_head(each) or each.ages)
            self.placed.append(each)
        return [each.person.but(age=each.age, **{kin: getattr(each, kin) for kin in KIN}) for each in self.everyone]

    def _as_head(self, new: _Relative) -> range:
        """The ages at which they could be a parent to the rest of the hearth."""
        adults = sum(each.grown for each in self.everyone)
        least = self.youngest_adult + self.life["Youngest parent"] + adults if adults > 2 else 0
        return _within(new.ages, least, new.ages.stop if adults > 2 else self.life["Oldest mother"] + 8)

    def _as_mate(self, new: _Relative) -> bool:
        if not new.grown:
            return False
        gap = self.life["Years between mates"] // 2
        youngest = self.life["Youngest parent"]
        for other in self.placed:
            free = other.grown and other.age >= youngest and not other.mate and other.person.alive == new.person.alive
            ages = _within(new.ages, max(other.age - gap, youngest), other.age + gap)
            if free and ages and {new.person.sex, other.person.sex} == set(SEXES) and not self._children(other):
                new.age = self.random.choice(ages)
                new.mate, other.mate = other.person.name, new.person.name
                return True
        return False

    def _children(self, parent: _Relative) -> list[_Relative]:
        return [each for each in self.placed if parent.person.name in (each.mother, each.father)]

    def _as_child(self, new: _Relative) -> bool:
        """A couple's child if that can be, or else a lone mother's or a lone father's."""
        by_name = {each.person.name: each for each in self.placed}
        options = []
        for parent in self.placed:
            mate = by_name.get(parent.mate)
            if not parent.grown or parent.person.sex not in SEXES or (mate and parent.person.sex == "male"):
                continue
            parents = [parent, mate] if mate and mate.person.sex == "male" else [parent]
            if ages := self._ages_as_child(new, parents):
                brood = [each.age for each in self._children(parent)]
                apart = [age for age in ages if age not in brood]
                rank = (not apart, -len(parents), parent.person.sex == "male", len(brood))
                options.append((rank, parents, apart or list(ages)))
        if not options:
            return False
        _, parents, possible = min(options, key=lambda option: option[0])
        names = {each.person.sex: each.person.name for each in parents}
        new.age = self.random.choice(possible)
        new.mother, new.father = names.get("female", ""), names.get("male", "")
        return True

    def _ages_as_child(self, new: _Relative, parents: list[_Relative]) -> range:
        ages = new.ages
        for parent in parents:
            oldest = self.life["Oldest mother" if parent.person.sex == "female" else "Oldest father"]
            ages = _within(ages, parent.age - oldest, parent.age - self.life["Youngest parent"])
        return ages
