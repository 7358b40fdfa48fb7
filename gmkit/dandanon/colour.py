"""What makes someone worth meeting: a look, a want and a quirk that suit their race, class and age."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from random import Random
from typing import TYPE_CHECKING

from pydantic import Field

from gmkit.dandanon.ages import Ages
from gmkit.dandanon.classes import SocialClass
from gmkit.dice import Seed, streams
from gmkit.names import fold
from gmkit.rules import BUILT_IN, Row, Rules, Words

if TYPE_CHECKING:
    from gmkit.dandanon.characters import Character


class Suiting(Row):
    """A row that may suit only some. Ages are in a human's years, and no races or classes means any."""

    youngest: int = Field(12, ge=0)
    oldest: int = Field(999, ge=0)
    races: Words = ()
    classes: Words = ()

    def suits(self, rank: SocialClass) -> bool:
        if self.races and fold(rank.race) not in map(fold, self.races):
            return False
        return not self.classes or not {fold(rank.name), fold(rank.counts_as)}.isdisjoint(map(fold, self.classes))

    def suits_age(self, years: int) -> bool:
        return self.youngest <= years <= self.oldest


class Look(Suiting):
    file = "dandanon-looks"
    what = "look"


class Want(Suiting):
    file = "dandanon-wants"
    what = "want"


class Quirk(Suiting):
    file = "dandanon-quirks"
    what = "quirk"


COLOURS: dict[str, type[Suiting]] = {"look": Look, "want": Want, "quirk": Quirk}
CUTS = 4  # a draw takes the least used of this many rows


class Deck[S: Suiting]:
    """Rows to deal to many people, with few repeats."""

    def __init__(self, rows: Iterable[S], random: Random) -> None:
        self.rows, self.random = list(rows), random
        self._uses = [0] * len(self.rows)
        self._turning_ages = sorted({age for row in self.rows for age in (row.youngest, row.oldest + 1)})
        self._suited: dict[tuple[str, str, int], list[int]] = {}

    def draw(self, rank: SocialClass, years: int) -> S | None:
        """A row that suits someone, if any does."""
        key = rank.race, rank.name, bisect_right(self._turning_ages, years)
        if key not in self._suited:
            self._suited[key] = [i for i, row in enumerate(self.rows) if row.suits_age(years) and row.suits(rank)]
        if not (suited := self._suited[key]):
            return None
        place = min(self.random.choices(suited, k=CUTS), key=self._uses.__getitem__)
        self._uses[place] += 1
        return self.rows[place]

    def words(self, rank: SocialClass, years: int) -> str:
        row = self.draw(rank, years)
        return row.name if row else ""


def fresh_words(
    rank: SocialClass, years: int, random: Random, rules: Rules, unlike: Mapping[str, object] = {}
) -> dict[str, str]:
    """One person's look, want and quirk, by field. Any that no row suits is left out."""
    found = {}
    for field, kind in COLOURS.items():
        rows = list(rules.rows(kind).values())
        while rows and field not in found:
            row = rows.pop(random.randrange(len(rows)))
            if row.suits_age(years) and row.suits(rank) and row.name != unlike.get(field):
                found[field] = row.name
    return found


def colour(person: "Character", seed: Seed = None, rules: Rules = BUILT_IN) -> "Character":
    """The person with a new look, want and quirk. One who has no age gets that too."""
    stream = streams(seed)
    ages = Ages(person.lifespan, rules)
    age = ages.of_an_adult(stream("age"), player=person.player) if person.age is None else person.age
    new = fresh_words(person.social_class, ages.human(age), stream("colour"), rules, unlike=dict(person))
    return person.but(age=age, **new)
