"""A tribe that has grown too large becomes two."""

from gmkit.hominid.chronicle import Memory
from gmkit.hominid.creature import Creature
from gmkit.hominid.kin import SEXES, line_of
from gmkit.hominid.ties import lasting_ties
from gmkit.hominid.tribes import Tribe, camps_in, named_after
from gmkit.hominid.world import regions
from gmkit.hominid.years.annals import Annals
from gmkit.hominid.years.leaders import best_leader


def split(year: Annals) -> Tribe | None:
    """The new tribe, if some hearths leave."""
    if year.fullness <= year.life["Too large"] or not year.happens("split", year.life["Split"]):
        return None
    leaving = _leaving(year)
    leader = best_leader(year, [each for each in leaving if each.group in SEXES])
    if leader is None:
        return None
    names = [leader.name, *(each.name for each in leaving if each is not leader)]
    for each in leaving:
        if each.mate not in names:
            year.leave_single(each)
    year.left += names
    members = [each.but(role="Leader") if each is leader else each for each in leaving]
    behind = year.tribe.parents.keys() - names  # the dead too
    offshoot = _found(year, [each.but(mate="") if each.mate in behind else each for each in members], leader.name)
    year.tell("split", "split", "Split", *names, count=len(names), tribe=offshoot.name)
    return offshoot


def _leaving(year: Annals) -> list[Creature]:
    """Whole hearths, but none with the leader or with anyone who only grows older."""
    living = year.living
    bound = [each for each in living if each.role == "Leader" or each.locked or each.name in year.spared]
    hearths = {each.family for each in living} - {"", *(each.family for each in bound)}
    share = year.size * year.life["Leaving"] / 100
    leaving: list[Creature] = []
    for hearth in sorted(hearths, key=lambda name: year.dice(f"split {name}").random()):
        family = [each for each in living if each.family == hearth]
        if len(leaving) + len(family) / 2 <= share:
            leaving += family
    return leaving


def _found(year: Annals, members: list[Creature], leader: str) -> Tribe:
    old = year.tribe
    random = year.dice("offshoot")
    spirit = year.rules.roll("Spirits", random).first
    home = regions(year.rules).get(old.region)
    names = {each.name for each in members}
    parents = {**old.parents, **{each.name: (each.mother, each.father) for each in members}}
    forebears = {name for each in names for name in line_of(each, parents)} - names
    founding = year.words("split", "Founding", who=leader, count=len(members), tribe=old.name)
    return Tribe(
        name=named_after(spirit, random, year.rules),
        species=old.species,
        region=old.region,
        spirit=spirit,
        camps=camps_in(home.camps, random) if home else old.camps,
        trouble=year.rules.roll("Troubles", random).text,
        members=tuple(members),
        gone={name: parents.get(name, ("", "")) for name in sorted(forebears)},
        ties=lasting_ties(old.ties, names),
        attitudes=old.attitudes,
        years=1,
        chronicle=(Memory(year=1, kind="split", text=founding),),
    )
