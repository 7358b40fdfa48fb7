"""A tribe's life, year by year. Nothing here saves anything."""

from collections.abc import Iterable
from dataclasses import dataclass

from gmkit.dice import Seed, rng
from gmkit.errors import whole
from gmkit.hominid.creature import Creature
from gmkit.hominid.kin import line_of, named_kin
from gmkit.hominid.likeness import Names
from gmkit.hominid.tribes import Tribe
from gmkit.hominid.years import bonds, callings, deaths, families, fortunes, leaders, newcomers, splits, youth
from gmkit.hominid.years.annals import Annals, Event
from gmkit.rules import BUILT_IN, Rules

__all__ = ["LONGEST_PAST", "Event", "Year", "give_past", "grow_older", "grow_up", "pass_year", "succeed"]

LONGEST_PAST = 500


@dataclass(frozen=True)
class Year:
    tribe: Tribe  # as it is afterwards
    events: tuple[Event, ...]
    offshoot: Tribe | None = None  # those who left, if the tribe split

    def __repr__(self) -> str:
        return "\n".join(event.text for event in self.events) or "A quiet year."


def pass_year(
    tribe: Tribe,
    seed: Seed = None,
    *,
    spared: Iterable[str] = (),
    struck: Iterable[str] = (),
    taken: Iterable[str] = (),
    rules: Rules = BUILT_IN,
) -> Year:
    """A year in the life of a tribe.

    Args:
        spared: The names of those who, like the locked, only grow older.
        struck: The keys of events that do not happen. With the same seed, only what depended on them changes.
        taken: Names that no newcomer may have.
    """
    year = Annals(tribe, seed, rules, spared=spared, struck=struck, taken=taken)
    year.age_everyone()
    offshoot = None
    if year.living:
        fortunes.hunger(year)
        families.births(year)
        youth.come_of_age(year)
        families.matings(year)
        callings.shamen(year)
        callings.elders(year)
        newcomers.wanderers(year)
        newcomers.captives(year)
        newcomers.strangers(year)
        bonds.new_ways(year)
        offshoot = splits.split(year)
        fortunes.trouble(year)
        fortunes.winter(year)
        deaths.deaths(year)  # late, so that striking one out changes little else
        leaders.succession(year)
        bonds.tie(year)
    return Year(year.close(tribe.years + 1), tuple(year.events), offshoot)


def grow_older(tribe: Tribe, seed: Seed = None, *, rules: Rules = BUILT_IN) -> Year:
    """A year in which children come of age, and nothing else happens."""
    year = Annals(tribe, seed, rules, spared=[each.name for each in tribe.members])
    year.age_everyone()
    youth.come_of_age(year)
    return Year(year.close(tribe.years + 1), tuple(year.events))


def grow_up(child: Creature, seed: Seed = None, *, rules: Rules = BUILT_IN) -> tuple[Creature, Event | None]:
    """Someone who has no tribe, grown if they are a child who is old enough."""
    alone = Tribe(name=child.name, species=child.species, region="", spirit="", camps={}, trouble="", members=(child,))
    year = Annals(alone, seed, rules, spared=[child.name])
    youth.come_of_age(year)
    return year.members[0], next(iter(year.events), None)


def succeed(
    tribe: Tribe, seed: Seed = None, *, spared: Iterable[str] = (), rules: Rules = BUILT_IN
) -> tuple[Tribe, Event | None]:
    """With a successor, if the leader is dead or gone and anyone can follow them."""
    year = Annals(tribe, seed, rules, spared=spared)
    leaders.succession(year)
    return year.close(tribe.years + 1).but(years=tribe.years), next(iter(year.events), None)


def give_past(
    tribe: Tribe,
    years: int,
    seed: Seed = None,
    *,
    spared: Iterable[str] = (),
    taken: Iterable[str] = (),
    rules: Rules = BUILT_IN,
) -> Tribe:
    """The tribe after some years, which its `chronicle` tells.

    Of those who die meanwhile, only the mates, parents and grandparents of the living stay among its members.
    """
    random = rng(seed)
    spared = tuple(spared)
    taken = taken if isinstance(taken, Names) else tuple(taken)
    dead_before = {each.name for each in tribe.members if not each.alive}
    for _ in range(whole("The number of years", years, 0, LONGEST_PAST)):
        tribe = pass_year(tribe, random, spared=spared, taken=taken, rules=rules).tribe
    parents = tribe.parents
    known = dead_before.union(named_kin(tribe.living), *(line_of(each.name, parents) for each in tribe.living))
    living = {each.name for each in tribe.living}
    known |= {each.name for each in tribe.members if each.mate in living}
    return tribe.without(each.name for each in tribe.members if each.name not in known)
