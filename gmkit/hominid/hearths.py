"""Seating a new tribe's members at its hearths."""

from collections.abc import Sequence
from random import Random

from gmkit.hominid.creature import Creature
from gmkit.hominid.kin import SEXES
from gmkit.hominid.naming import words
from gmkit.rules import Rules


def into_hearths(members: list[Creature], random: Random, rules: Rules) -> list[Creature]:
    """Each hearth has a man and a woman, and a share of the other adults and the children. The leader comes first."""
    by_sex = [[member for member in members if member.group == sex] for sex in SEXES]
    names = words("first", rules)
    hearths = random.sample(names, min(*map(len, by_sex), len(members) // 5 + 1, len(names)))
    family = {member.name: hearths[i % len(hearths)] for adults in by_sex for i, member in enumerate(adults)}
    placed = [member.but(family=family.get(member.name) or random.choice(hearths)) for member in members]
    return sorted(placed, key=lambda member: hearths.index(member.family))


def _can_replace(kept: Creature, new: Creature) -> bool:
    if "Leader" in (kept.role, new.role):
        return kept.role == new.role
    return kept.group == new.group


def with_kept(members: list[Creature], keep: Sequence[Creature]) -> list[Creature]:
    """Each kept member replaces the new one most like them, so that the counts and the one leader stand."""
    free = list(range(len(members)))
    names = {each.name for each in keep}
    others = {each.name for each in members} - names
    hearths: dict[str, str] = {}  # those who shared a hearth still do
    for kept in keep:
        lost = {kin: "" for kin in ("mother", "father") if getattr(kept, kin) in others}
        kept = kept.but(mate=kept.mate if kept.mate in names else "", **lost)
        places = [i for i in free if _can_replace(kept, members[i])]
        if places:
            place = min(places, key=lambda i: members[i].role != kept.role)
            hearth = members[place].family
            if hearth and kept.family:
                hearth = hearths.setdefault(kept.family, hearth)
            members[place] = kept.but(family=hearth)
            free.remove(place)
        else:
            members.append(kept)
    return members
