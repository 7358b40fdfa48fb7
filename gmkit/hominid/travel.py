"""What days in the open do to the party's food, its traps and the calendar. The numbers are gmkit's own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from gmkit.hominid.camp import Trap
from gmkit.hominid.creature import Creature
from gmkit.hominid.world import SEASONS, travel_number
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
class Trapping:
    """The traps that are still out, the meals that the others gave, and the news of both."""

    traps: tuple[Trap, ...]
    meals: int = 0
    news: tuple[str, ...] = ()


def collect(traps: Sequence[Trap], place: str, rules: Rules) -> Trapping:
    """A party that is at `place` empties the traps there which hold a catch."""
    full = [trap for trap in traps if trap.waited is not None and trap.place == place]
    meals = travel_number("Meals from a trap", rules)
    news = [f"{trap.builder}’s trap has caught something: {count(meals, 'meal')}." for trap in full]
    return Trapping(tuple(trap for trap in traps if trap not in full), meals * len(full), tuple(news))


def check_traps(
    traps: Sequence[Trap], days: int, place: str, random: Random, rules: Rules, rolls: Sequence[int | None] = ()
) -> Trapping:
    """Roll for each trap on each of some `days`, until it catches something. A catch keeps for a few days.

    The party is at `place`. `rolls` has a typed d100 or None for each trap, for the first day.
    """
    keeps = travel_number("Days that a catch keeps", rules)
    news, out = [], []
    for number, trap in enumerate(traps):
        typed = rolls[number] if number < len(rolls) else None
        waited = trap.waited
        for day in range(days):
            if waited is not None:
                waited += 1
            elif trap.catches(random, rules, None if day else typed):
                waited = 0
        if waited is None or trap.place == place:
            out.append(trap.but(waited=waited))
        elif waited >= keeps:
            news.append(f"The catch in {trap.builder}’s trap, back in {trap.place}, has spoiled.")
        else:
            out.append(trap.but(waited=waited))
            left = count(keeps - waited, "more day")
            news.append(f"A catch lies in {trap.builder}’s trap, back in {trap.place}. It keeps {left}.")
    gathered = collect(out, place, rules)
    return Trapping(gathered.traps, gathered.meals, (*gathered.news, *news))


@dataclass(frozen=True)
class Date:
    season: int  # how many have gone by
    day: int  # of the season, from 1


def days_to_next_season(day: int, rules: Rules) -> int:
    """How many days lie between a `day` of this season and the first of the next."""
    return max(travel_number("Days in a season", rules) - day, 0) + 1


def days_to_next_year(season: int, day: int, rules: Rules) -> int:
    """How many days lie between a `day` of a `season` and the first of the next year."""
    whole_seasons = len(SEASONS) - 1 - season % len(SEASONS)
    return days_to_next_season(day, rules) + whole_seasons * travel_number("Days in a season", rules)


def days_later(season: int, day: int, days: int, rules: Rules) -> Date:
    """The date some `days` after a `day` of a `season`."""
    while days >= (left := days_to_next_season(day, rules)):
        days -= left
        season += 1
        day = 1
    return Date(season, day + days)
