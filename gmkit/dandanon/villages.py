"""Rolling a village. Each class is rolled first, by the book, and then those whose classes fit share a house."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, islice, pairwise
from typing import TYPE_CHECKING, NamedTuple

from pydantic import Field

from gmkit.dandanon import naming, races
from gmkit.dandanon.ages import Ages
from gmkit.dandanon.classes import ClassBonus, SocialClass, class_called, class_table
from gmkit.dandanon.colour import COLOURS, Deck, Suiting
from gmkit.dandanon.households import HouseholdKind, Member, household
from gmkit.dandanon.races import Ancestry, Race
from gmkit.dandanon.villagers import Household, Packed, Village
from gmkit.dice import Seed, streams
from gmkit.errors import GmkitError, whole
from gmkit.rules import BUILT_IN, Row, Rules

if TYPE_CHECKING:
    import pandas as pd

LARGEST_VILLAGE = 10_000
FEWEST_NOTABLES, MOST_NOTABLES = 3, 9

Races = str | Sequence[str] | Mapping[str, int]
"""One race, several in equal parts, or each with its share."""


class Circle(Row):
    """Classes of one `circle` can share a house. A class with an empty one lives alone."""

    file = "village-classes"
    what = "class in a village"
    circle: str = ""


class Trade(Suiting):
    """Only one villager holds an `office`, and is a notable for it."""

    file = "village-trades"
    what = "trade"
    youngest: int = Field(0, ge=0)
    apprentice: str = Field("", max_length=80)  # what the young of the house are
    office: bool = False


class Lot(NamedTuple):
    """What the dice gave one person."""

    rank: int  # its place among the village's
    roll: int
    money: int


class House(NamedTuple):
    race: Race
    ages: Ages
    members: list[Member]
    lots: list[Lot]


def _numbers(mix: Races, people: int, rules: Rules) -> dict[str, int]:
    """How many there are of each race."""
    names = [mix] if isinstance(mix, str) else mix
    shares: Counter[str] = Counter()
    for name in names:
        share = names[name] if isinstance(names, Mapping) else 1
        shares[races.race(name, rules).name] += whole(f"The share of {name}", share, 0, 1_000_000)
    if not (total := shares.total()):
        raise GmkitError("A village needs at least one race with a share above 0.")
    ends = [0, *(round(people * so_far / total) for so_far in accumulate(shares.values()))]
    return {name: end - start for name, (start, end) in zip(shares, pairwise(ends), strict=True)}


def _take(people: int, own: list[Lot], poorer: list[Lot]) -> list[Lot]:
    """Lots for one house. If the head's class runs short, the mate is of the poorer, so each child has a parent's."""
    couple = [own.pop(), poorer.pop()] if people > len(own) else []
    return couple + [(own or poorer).pop() for _ in range(people - len(couple))]


class _Founding:
    """A village in the making."""

    def __init__(self, seed: Seed, upbringing: str, taken: Sequence[str], rules: Rules) -> None:
        self.stream = stream = streams(seed)
        self.upbringing, self.rules = upbringing, rules
        self.dice, self.random = stream("classes"), stream("households")
        self.namer = naming.Namer(rules.rows(naming.NamePart).values(), stream("names"), taken)
        self.colours = [Deck(rules.rows(kind).values(), stream(field)) for field, kind in COLOURS.items()]
        self.colours_of_notables = [Deck(deck.rows, deck.random) for deck in self.colours]  # so they seldom share one
        trades = rules.rows(Trade).values()
        self.trades = Deck([trade for trade in trades if not trade.office], stream("trades"))
        self.vacant = [trade for trade in trades if trade.office]
        self.officers: dict[str, int] = {}
        self.ranks: list[SocialClass] = []
        self.ancestries: dict[tuple[str, str], Ancestry] = {}
        self.words: dict[str, int] = {}
        self.households: list[Household] = []
        self.surnames: Counter[str] = Counter()
        self.people: list[Packed] = []

    def _lots(self, race: Race, people: int) -> Iterator[Lot]:
        table = class_table(race, self.upbringing, self.rules)
        rolls_further = bool(table.references)
        names: dict[int, str] = {}  # by roll
        known: dict[str, tuple[int, ClassBonus]] = {}
        for _ in range(people):
            roll = table.dice.roll(self.dice).total
            if rolls_further or roll not in names:
                names[roll] = table.roll(self.dice, roll=roll).first
            if (name := names[roll]) not in known:
                self.ranks.append(rank := class_called(name, race, table, self.rules))
                known[name] = len(self.ranks) - 1, self.rules.rows(ClassBonus)[rank.counts_as]
            place, row = known[name]
            yield Lot(place, roll, self.dice.randint(row.least, row.most))

    def houses(self, race: Race, people: int) -> Iterator[House]:
        listed, kinds = self.rules.rows(Circle), list(self.rules.rows(HouseholdKind).values())
        ages = Ages(race.lifespan, self.rules)
        classes: dict[int, list[Lot]] = {}
        for lot in self._lots(race, people):
            classes.setdefault(lot.rank, []).append(lot)
        circles: dict[str, list[list[Lot]]] = {}
        for rank in sorted(classes, key=lambda rank: -self.ranks[rank].money):
            name = self.ranks[rank].counts_as
            circles.setdefault(listed[name].circle if name in listed else name, []).append(classes[rank])
        for circle, richest_first in circles.items():
            for own, poorer in pairwise([*richest_first, []]):
                while own:
                    members = household(len(own) + len(poorer) if circle else 1, kinds, ages, self.random)
                    if len(members) > len(own) and members[0].mate is None:
                        members = household(len(own), kinds, ages, self.random)
                    yield House(race, ages, members, _take(len(members), own, poorer))

    def _ancestry(self, race: Race) -> int:
        key = race.name, self.random.choice(races.USUAL_STRAINS) if race.half_elf else ""
        if key not in self.ancestries:
            self.ancestries[key] = races.ancestry(race, key[1], self.upbringing, self.rules)
        return list(self.ancestries).index(key)

    def _office(self, rank: SocialClass, years: int) -> Trade | None:
        for trade in self.vacant:
            if trade.suits_age(years) and trade.suits(rank):
                self.vacant.remove(trade)
                self.officers[trade.name] = len(self.people)
                return trade
        return None

    def _trades(self, house: House) -> Iterator[str]:
        """The head may hold an office. The young learn the head's trade, if they are of the head's class."""
        heads: Trade | None = None
        for place, (member, lot) in enumerate(zip(house.members, house.lots, strict=True)):
            rank = self.ranks[lot.rank]
            if place == 0:
                heads = self._office(rank, member.years) or self.trades.draw(rank, member.years)
                yield heads.name if heads else ""
            elif member.years >= house.ages.grown:
                yield self.trades.words(rank, member.years)
            elif member.years >= house.ages.apprentice:
                trade = heads if lot.rank == house.lots[0].rank else self.trades.draw(rank, house.ages.grown)
                yield trade.apprentice if trade else ""
            else:
                yield ""

    def settle(self, house: House, family: str) -> None:
        head = len(self.people)
        for member, lot, trade in zip(house.members, house.lots, list(self._trades(house)), strict=True):
            decks = self.colours_of_notables if trade in self.officers else self.colours
            told = [trade, *(deck.words(self.ranks[lot.rank], member.years) for deck in decks)]
            words = [self.words.setdefault(each, len(self.words)) for each in told]
            kin = [None if place is None else head + place for place in (member.mother, member.father, member.mate)]
            name, age = self.namer.name(member.sex, family), house.ages.own(member.years, self.random)
            self.people.append(Packed._make([name, len(self.households), *lot, age, *words, *kin]))
        self.surnames[family] += 1
        name = family if self.surnames[family] == 1 else f"{family} {self.surnames[family]}"
        grown = house.ages.first(house.ages.grown)
        self.households.append(Household(name, self._ancestry(house.race), head, len(house.members), grown))

    def notables(self) -> list[int]:
        """Those who hold an office, in the table's order. If they are few, the richest heads of houses join them."""
        officers = [self.officers[name] for name in self.rules.rows(Trade) if name in self.officers]
        heads = sorted((house.head for house in self.households), key=lambda head: -self.people[head].money)
        return list(dict.fromkeys(officers + heads))[: min(max(len(officers), FEWEST_NOTABLES), MOST_NOTABLES)]


def found_village(
    race: Races,
    people: int = 100,
    *,
    name: str | None = None,
    upbringing: str = "mixed",
    taken: Sequence[str] = (),
    seed: Seed = None,
    rules: Rules = BUILT_IN,
) -> Village:
    """A named village of named people, in households.

    Args:
        race: One race, a list of them, or their shares, such as `{"human": 4, "dwarf": 1}`.
        upbringing: That of any half elves.
        taken: Names that neither the village nor anyone in it may have.
    """
    numbers = _numbers(race, whole("A village's size", people, 1, LARGEST_VILLAGE), rules)
    new = _Founding(seed, upbringing, taken, rules)
    houses = [house for kind, number in numbers.items() for house in new.houses(races.race(kind, rules), number)]
    new.random.shuffle(houses)
    families = islice(naming.family_names(new.stream("families"), rules), len(houses))
    for house, family in zip(houses, sorted(families), strict=True):
        new.settle(house, family)
    return Village.of(
        name=naming.village_name(new.stream("name"), rules, taken) if name is None else name,
        seed=new.stream("statistics").getrandbits(48),
        ancestries=tuple(new.ancestries.values()),
        ranks=new.ranks,
        words=tuple(new.words),
        households=new.households,
        people=new.people,
        notable=new.notables(),
    )


def village(
    race: Races, people: int = 100, *, upbringing: str = "mixed", seed: Seed = None, rules: Rules = BUILT_IN
) -> "pd.DataFrame":
    """The people of `found_village`, one to a row. The village's name is in `attrs["name"]`."""
    return found_village(race, people, upbringing=upbringing, seed=seed, rules=rules).to_frame()
