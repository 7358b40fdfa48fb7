"""What days in the open do to the party's food, its traps and the calendar. The numbers are gmkit's own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from gmkit.hominid.camp import Trap
from gmkit.hominid.creature import Creature
from gmkit.hominid.world import travel_number
from gmkit.names import count
from gmkit.person import Person
from gmkit.rules import Rules


def foraging_hours(rules: Rules, *, moving: bool) -> int:
    """How long each forager has in a day."""
    return min(travel_number("Foraging hours on the move" if moving else "Foraging hours in camp", rules), 24)


def foragers(party: Iterable[Person]) -> list[Creature]:
    """The hominids who have the skill."""
    return [each for each in party if isinstance(each, Creature) and not each.beast and "Foraging" in each.skills]


@dataclass(frozen=True)
class Supper:
    """A day's eating, in meals."""

    left: int
    short: int


def eat(food: int, eaters: int, rules: Rules) -> Supper:
    """A number of `eaters` take a day's meals from the `food` in hand."""
    needed = eaters * travel_number("Meals a day", rules)
    return Supper(left=max(food - needed, 0), short=max(needed - food, 0))


def rests(supper: Supper, *, moving: bool) -> bool:
    """A day counts as rest only in camp, and with enough to eat."""
    return not moving and not supper.short


@dataclass(frozen=True)
class Catch:
    """What a trap has caught. It gives no meals to a party that is somewhere else."""

    trap: Trap
    within_reach: bool
    meals: int

    @property
    def text(self) -> str:
        haul = count(self.meals, "meal") if self.within_reach else f"it lies back in {self.trap.place}"
        return f"{self.trap.builder}’s trap has caught something: {haul}."


@dataclass(frozen=True)
class Trapping:
    still_set: tuple[Trap, ...]
    catches: tuple[Catch, ...]

    @property
    def meals(self) -> int:
        return sum(catch.meals for catch in self.catches)


def check_traps(
    traps: Sequence[Trap], days: int, place: str, random: Random, rules: Rules, rolls: Sequence[int | None] = ()
) -> Trapping:
    """Roll for each trap on each of some `days`, until it catches something.

    The party is at `place`. `rolls` has a typed d100 or None for each trap, for the first day.
    """
    still_set = dict(enumerate(traps))
    typed = dict(enumerate(rolls))
    catches = []
    for _ in range(days):
        for number, trap in list(still_set.items()):
            if trap.catches(random, rules, typed.pop(number, None)):
                del still_set[number]
                here = trap.place == place
                catches.append(Catch(trap, here, travel_number("Meals from a trap", rules) if here else 0))
    return Trapping(tuple(still_set.values()), tuple(catches))


@dataclass(frozen=True)
class Date:
    season: int  # how many have gone by
    day: int  # of the season, from 1


def days_to_next_season(day: int, rules: Rules) -> int:
    """How many days lie between a `day` of this season and the first of the next."""
    return max(travel_number("Days in a season", rules) - day, 0) + 1


def days_later(season: int, day: int, days: int, rules: Rules) -> Date:
    """The date some `days` after a `day` of a `season`."""
    while days >= (left := days_to_next_season(day, rules)):
        days -= left
        season += 1
        day = 1
    return Date(season, day + days)
