"""Two sides as the simulator takes them: from a fight under way, or before one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from gmkit.errors import RuleError
from gmkit.hominid.combatant import Combatant, Condition
from gmkit.hominid.creature import Creature, of_hominid
from gmkit.hominid.fight import FOES, PARTY, Fight, Fighters
from gmkit.hominid.gathering import Post
from gmkit.person import Person

Moment = tuple[float, float]
"""A round, counted from the one in which the odds begin, and a place in its order."""
NEVER: Moment = (inf, inf)


class Modifier(NamedTuple):
    """What a condition does, and the first moment at which it no longer does."""

    skill: str
    amount: int
    ends: Moment


@dataclass(frozen=True)
class Fighter:
    """Someone as a simulated fight finds them. The highest rank acts first, and equals draw lots."""

    creature: Creature
    label: str
    side: int  # 0 or 1
    rank: int
    acted: bool = False
    defended: bool = False
    frightened: bool = False  # has yet to face the other side's war paint
    at: int = 0
    holds: bool = False
    in_pit: bool = False
    falls: bool = False  # the fall into their pit has yet to be rolled
    modifiers: tuple[Modifier, ...] = ()
    hidden: bool = False  # from the players, which changes no odds


def _why_not_simulated(person: Person, label: str) -> RuleError | None:
    if isinstance(person, Creature) and person.skills:
        return None
    reason = f"There are no odds while {label} is in the fight, who has no attacks to simulate."
    return RuleError(reason, "Odds of a fight")


def able_to_fight(person: Person, label: str) -> Creature:
    """The person, unless they are a quick combatant or of another game. The refusal calls them by `label`."""
    if reason := _why_not_simulated(person, label):
        raise reason
    return of_hominid(person)


def why_no_odds(fight: Fight, fighters: Fighters) -> RuleError | None:
    """Why a fight cannot be simulated as it stands."""
    standing = fight.standing(fighters)
    if len({each.side for each in standing}) != 2:
        return RuleError("Odds need two sides that still stand.", "Odds of a fight")
    reasons = (_why_not_simulated(fighters[each.id], each.label) for each in standing)
    return next(filter(None, reasons), None)


def _ending(fight: Fight, condition: Condition) -> Moment:
    """At its anchor's turn in its last round, or with that round if there is no such turn to come."""
    if condition.round is None:
        return NEVER
    number = condition.round - max(fight.round, 1) + 1
    for place, each in enumerate(fight.combatants):
        if each.id == condition.anchor and (number > 1 or fight.is_to_come(each, condition.edge)):
            return number, place + (condition.edge == "end")
    return number, inf


def line_up(fight: Fight, fighters: Fighters) -> tuple[list[Fighter], list[int]]:
    """A fight under way as the simulator takes it, and the size that each side began with, the party's first."""
    if reason := why_no_odds(fight, fighters):
        raise reason
    standing = fight.standing(fighters)
    sides = sorted({each.side for each in standing}, key=lambda side: side != PARTY)
    frightened = {each.id for each in fight.frightened(fighters)}
    places = {each.id: place for place, each in enumerate(fight.combatants)}
    line = [
        Fighter(
            fighters[each.id].but(modifiers=()),  # they come from the conditions, which know when they end
            each.label,
            sides.index(each.side),
            rank=-places[each.id],
            acted=fight.turn_is_spent(each) or fight.is_surprised(each),
            defended=(each.defended and fight.round > 0) or fight.is_surprised(each),
            frightened=each.id in frightened,
            at=each.at,
            holds=each.holds,
            in_pit=each.in_pit,
            modifiers=tuple(Modifier(c.skill, c.modifier, _ending(fight, c)) for c in each.conditions if c.modifier),
        )
        for each in standing
    ]
    return line, [fight.began(side) for side in sides]


Side = Sequence[tuple[Creature, Post]]


def fresh_line_up(party: Side, foes: Side) -> list[Fighter]:
    """Two sides before their fight, each one at their post. Namesakes get numbers."""
    sides = (party, foes)
    everyone = [(side, creature, post) for side in (0, 1) for creature, post in sides[side]]
    fighters = {str(id): creature for id, (_, creature, _) in enumerate(everyone)}
    combatants = tuple(
        Combatant(id=str(id), label=creature.name, side=(PARTY, FOES)[side], rank=(creature.order, 0))
        for id, (side, creature, _) in enumerate(everyone)
    )
    frightened = {int(each.id) for each in Fight(name="Odds", combatants=combatants).frightened(fighters)}
    surprised = {side for side, _, post in everyone if post.surprised}
    surprised |= {1 - side for side, _, post in everyone if post.in_ambush}

    namesakes = Counter(creature.name for creature in fighters.values())
    seen = Counter[str]()
    line = []
    for id, (side, creature, post) in enumerate(everyone):
        name = creature.name
        seen[name] += 1
        line.append(
            Fighter(
                creature,
                f"{name} {seen[name]}" if namesakes[name] > 1 else name,
                side,
                creature.order,
                acted=side in surprised,
                defended=side in surprised,
                frightened=id in frightened,
                at=post.at or 0,
                holds=post.holds,
                in_pit=post.in_pit,
                falls=post.in_pit,
                hidden=post.hidden,
            )
        )
    return line
