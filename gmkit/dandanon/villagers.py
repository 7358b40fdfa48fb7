"""A village as it is saved. It holds all that it took from the tables, so no later edit of them changes anyone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, Self

from pydantic import Field
lazy import pandas as pd

from gmkit.dandanon.characters import Character, legal_rolls
from gmkit.dandanon.classes import SocialClass
from gmkit.dandanon.races import Ancestry
from gmkit.dandanon.statistics import handedness
from gmkit.dice import streams
from gmkit.errors import whole
from gmkit.names import count, plain
from gmkit.person import KIN
from gmkit.record import Name, Record
from gmkit.render import Card


class Packed(NamedTuple):
    """A villager in few bytes. Words, household, class and kin are places in the village's lists."""

    name: str
    household: int
    rank: int
    roll: int | None
    money: int
    age: int
    trade: int
    look: int
    want: int
    quirk: int
    mother: int | None
    father: int | None
    mate: int | None


class Household(NamedTuple):
    name: str
    ancestry: int  # its place in the village's
    head: int  # the others follow
    size: int
    grown: int  # the age at which its children are

    @property
    def numbers(self) -> range:
        return range(self.head, self.head + self.size)


class Villager(NamedTuple):
    """Someone as the village lists them."""

    number: int
    name: str
    household: str
    race: str
    social_class: str
    roll: int | None
    money: int
    coin: str
    read_write: int
    age: int | None
    trade: str
    look: str
    want: str
    quirk: str
    mother: str
    father: str
    mate: str
    alive: bool = True
    is_child: bool = False


COLUMNS = "roll social_class money coin read_write name household race age trade look want quirk mother father mate"


class Village(Record, Card):
    """`village[number]` is a `Villager`, and `village.character(number)` has their full statistics."""

    card = "village"
    name: Name
    seed: int  # of the nine rolls and the handedness, which no table changes
    ancestries: tuple[Ancestry, ...] = ()
    ranks: tuple[SocialClass, ...] = ()
    words: tuple[str, ...] = ()
    households: tuple[Household, ...] = ()
    people: tuple[Packed, ...] = ()
    notable: tuple[int, ...] = ()
    met: dict[int, Character] = Field({}, exclude=True)  # as they now are in a campaign
    years: int = Field(0, exclude=True)  # that have passed there

    def __repr__(self) -> str:
        return f"<Village {self.name}: {self.about}>"

    def __len__(self) -> int:
        return len(self.people)

    def __iter__(self) -> Iterator[Villager]:  # type: ignore[override]
        return (self[number] for number in range(len(self)))

    def as_known(self, name: str, met: Mapping[int, Character], years: int = 0) -> Self:
        """Under another name, with those who have been met, some `years` on. Its many rows are not checked again."""
        return self.model_copy(update={"name": name, "met": dict(met), "years": years})

    @property
    def about(self) -> str:
        size = "1 person" if len(self) == 1 else f"{len(self):,} people"
        return f"{size} in {count(len(self.households), 'household')}"

    @property
    def races(self) -> dict[str, int]:
        """How many there are of each, most first."""
        found: Counter[str] = Counter()
        for house in self.households:
            found[self.ancestries[house.ancestry].race.name] += house.size
        return dict(found.most_common())

    @property
    def classes(self) -> dict[str, int]:
        """How many were rolled of each, most first."""
        found: Counter[str] = Counter()
        for rank, people in Counter(row.rank for row in self.people).items():
            found[self.ranks[rank].name] += people
        return dict(found.most_common())

    @property
    def notables(self) -> list[Villager]:
        return [self[number] for number in self.notable]

    def name_of(self, number: int | None) -> str:
        return "" if number is None else self.met.get(number, self.people[number]).name

    def __getitem__(self, number: int) -> Villager:
        row, words = self.people[number], self.words
        house = self.households[row.household]
        if met := self.met.get(number):
            rank = met.social_class
            standing = met.race, rank.name, rank.roll, rank.money, rank.coin, rank.read_write
            told = met.profession, met.look, met.want, met.quirk
            kin = met.mother, met.father, met.mate
            return Villager(number, met.name, house.name, *standing, met.age, *told, *kin, met.alive, met.is_child)
        rank = self.ranks[row.rank]
        standing = rank.race, rank.name, row.roll, row.money, rank.coin, rank.read_write
        told = words[row.trade], words[row.look], words[row.want], words[row.quirk]
        kin = self.name_of(row.mother), self.name_of(row.father), self.name_of(row.mate)
        age = row.age + self.years
        return Villager(number, row.name, house.name, *standing, age, *told, *kin, is_child=age < house.grown)

    def by_household(self, numbers: Iterable[int] | None = None) -> list[tuple[Household, list[Villager]]]:
        """Some of the villagers, or all, under their households."""
        found: dict[int, list[Villager]] = {}
        for number in range(len(self)) if numbers is None else numbers:
            found.setdefault(self.people[number].household, []).append(self[number])
        return [(self.households[place], members) for place, members in found.items()]

    def matching(self, text: str) -> list[int]:
        """The numbers of those who have each word of the `text` in their name, race, class, trade or description."""
        numbers = list(range(len(self)))
        for typed in dict.fromkeys(map(plain, text.split())):
            words = {place for place, word in enumerate(self.words) if typed in plain(word)}
            ranks = {i for i, rank in enumerate(self.ranks) if typed in plain(f"{rank.race} {rank.name}")}
            numbers = [number for number in numbers if self._matches(number, typed, words, ranks)]
        return numbers

    def _matches(self, number: int, typed: str, words: set[int], ranks: set[int]) -> bool:
        if met := self.met.get(number):
            told = met.name, met.about, met.profession, met.look, met.want, met.quirk
            return any(typed in plain(each) for each in told)
        row = self.people[number]
        if row.rank in ranks or not words.isdisjoint((row.trade, row.look, row.want, row.quirk)):
            return True
        return typed in (row.name.lower() if row.name.isascii() else plain(row.name))

    def character(self, number: int) -> Character:
        """A villager with full statistics, the same each time."""
        number = whole("A villager's number", number, 0, len(self) - 1)
        if number in self.met:
            return self.met[number]
        row, villager = self.people[number], self[number]
        house = self.households[row.household]
        stream = streams(self.seed + number)
        return Character.born(
            self.ancestries[house.ancestry],
            legal_rolls(stream("rolls")),
            player=False,
            handedness=handedness(seed=stream("hands")),
            social_class=self.ranks[row.rank].but(roll=row.roll, money=row.money),
            profession=villager.trade,
            grown_at=house.grown if villager.is_child else 0,
            **{key: getattr(villager, key) for key in ("name", "age", "look", "want", "quirk", *KIN)},
        )

    def to_frame(self) -> pd.DataFrame:
        """A row for each villager, by their number. The village's name is in `attrs["name"]`."""
        frame = pd.DataFrame(list(self), columns=list(Villager._fields))
        frame = frame[COLUMNS.split()].rename(columns={"social_class": "class"})
        frame.attrs["name"] = self.name
        return frame
