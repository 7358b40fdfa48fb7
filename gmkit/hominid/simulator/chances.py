"""Everyone's chances and defences as tables, which hold until a condition runs out."""

from typing import TYPE_CHECKING

import numpy as np

from gmkit.hominid import line
from gmkit.hominid.blow import throw_chance
from gmkit.hominid.creature import Creature
from gmkit.hominid.lineup import Fighter, Moment
from gmkit.hominid.simulator.guard import Defences, Guard

if TYPE_CHECKING:
    from gmkit.hominid.simulator.plan import Plan


def _under_conditions(creature: Creature, fighter: Fighter, moment: Moment) -> Creature:
    lasting = tuple((each.skill, each.amount) for each in fighter.modifiers if moment < each.ends)
    return creature.but(modifiers=lasting) if lasting else creature


class Chances:
    def __init__(self, plan: Plan, moment: Moment, *, are_final: bool) -> None:
        self.are_final = are_final
        owned = zip(plan.kits, plan.owners, strict=True)
        creatures = [_under_conditions(kit.creature, owner, moment) for kit, owner in owned]
        self.plan, self.defences = plan, Defences(plan, creatures)
        self._guards: dict[tuple[int, ...], Guard] = {}

        to_hit = np.zeros(plan.kind.shape, int)
        for n, (kit, creature) in enumerate(zip(plan.kits, creatures, strict=True)):
            for use, metres in kit.stretches():
                skill, reach = creature.chance(use.weapon.name), use.weapon.range
                to_hit[metres, n] = [throw_chance(skill, each, reach) for each in range(metres.start, metres.stop)]
        self.to_hit = to_hit.clip(0, 100).astype(np.int8)  # metres × kits

        climbs = [
            line.climb_chance(creatures[kits[0]], plan.rules) if each.in_pit else 0
            for each, kits in zip(plan.fighters, plan.kits_of, strict=True)
        ]
        self.to_climb = np.clip(climbs, 0, 100).astype(np.int8)
        self._find_threats(plan)

    def guard(self, sides: tuple[int, ...]) -> Guard:
        if sides not in self._guards:
            self._guards[sides] = Guard(self.plan, self.defences, sides)
        return self._guards[sides]

    def _find_threats(self, plan: Plan) -> None:
        """Who could ever wound whom, and whose blow `matters` to whom: by a wound, or by using up a defence."""
        hardest = (plan.most_damage[plan.kind] * (self.to_hit > 0)).max(axis=0)
        hardest = np.array([hardest[kits.start : kits.stop].max() for kits in plan.kits_of])
        sides = np.array([each.side for each in plan.fighters])
        across = np.not_equal.outer(sides, sides)
        self.threats = np.greater.outer(hardest, [each.creature.armour for each in plan.fighters]) & across
        self.all_are_threats = bool(self.threats[across].all())
        defends = [self.defences.choice[:, kits.start : kits.stop].any() for kits in plan.kits_of]
        self.matters = self.threats | (across & np.array(defends))
        self.all_matter = bool(self.matters[across].all())
