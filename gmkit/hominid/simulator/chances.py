"""Everyone's chances and defences as tables, which hold until a condition runs out."""

from typing import TYPE_CHECKING, Any

import numpy as np

from gmkit.hominid import line
from gmkit.hominid.blow import throw_chance
from gmkit.hominid.creature import Creature
from gmkit.hominid.lineup import Fighter, Moment
from gmkit.hominid.tactics import choose_defence, defences
from gmkit.hominid.targets import Array

if TYPE_CHECKING:
    from gmkit.hominid.simulator.plan import Plan

DEFENCES = ("none", "evade", "parry")


class Lookup:
    """A table of numbers. Where all that `matter` are the same it gives that one number, which costs nothing."""

    def __init__(self, values: Array, matter: Any) -> None:
        self.values = values
        found = values[matter].ravel()
        self.only = found[0] if len(found) and (found == found[0]).all() else None

    def __getitem__(self, index: Any) -> Any:
        return self.values.take(index) if self.only is None else self.only


class Guard:
    """How one side meets blows: by its kits, or by a `pair` of a kind of blow and a kit."""

    def __init__(self, plan: "Plan", creatures: list[Creature], side: int) -> None:
        ours = np.array([each.side == side for each in plan.owners])
        faced = np.unique(plan.kind[:, ~ours][plan.can_attack[:, ~ours]])
        # By a house rule the best defence depends on wear. More HP than any blow can take makes no difference.
        sturdiest = int(min(plan.weapon_hp.max(), plan.most_damage.max()))
        self.worn = sturdiest + 1 if plan.house.parry_overflows and plan.tactics.defence == "best" else 1
        self.kits = len(creatures)
        choice, chance = np.zeros((2, len(plan.kinds), self.kits, self.worn), np.int8)
        for n in np.flatnonzero(ours):
            choice[faced, n], chance[faced, n] = self._choose(plan, creatures[n], n, faced)

        pairs = np.ix_(faced, np.flatnonzero(ours))
        evasion = [each.chance("Evasion") for each in creatures]
        self.armour = Lookup(np.array([each.armour for each in creatures], plan.points), ours)
        self.evasion = Lookup(np.array(evasion, plan.points if max(evasion) < 128 else np.int32), ours)
        self.chance = Lookup(chance, pairs)
        self.tries = Lookup(choice > 0, pairs)
        self.parries = Lookup(choice == DEFENCES.index("parry"), pairs)
        self.ever_defends = bool(choice.any())
        self.ever_parries = bool(self.parries.values.any())
        self.by_pair = any(each.only is None for each in (self.chance, self.tries, self.parries))
        self.by_kit = self.by_pair or self.armour.only is None or self.evasion.only is None

    def _choose(self, plan: "Plan", creature: Creature, kit: int, faced: Array) -> Array:
        """The defence that is chosen, and its chance, against each kind of blow and at each state of wear."""
        held = plan.kits[kit].held
        open_ = defences(creature, held)
        chosen = np.zeros((2, len(faced), self.worn), np.int8)
        states = min(self.worn, int(plan.weapon_hp[kit]) + 1)
        for hp in range(states):
            now = held.but(hp=max(hp, 1)) if held and held.hp and self.worn > 1 else held
            for n, k in enumerate(faced):
                dice, plus, thrown, _ = plan.kinds[k]
                made = choose_defence(plan.tactics.defence, creature, now, dice, plus, plan.house, thrown=thrown)
                chosen[0, n, hp], chosen[1, n, hp] = DEFENCES.index(made), min(max(open_.get(made, 0), 0), 100)
        chosen[:, :, states:] = chosen[:, :, states - 1 : states]
        return chosen

    def pair(self, kind: Any, kit: Array, weapon_hp: Any) -> Array:
        pair: Array = np.multiply(kind, self.kits, dtype=np.int32) + kit
        if self.worn > 1:
            pair = pair * self.worn + np.minimum(weapon_hp, self.worn - 1)
        return pair.astype(np.intp)


def _under_conditions(creature: Creature, fighter: Fighter, moment: Moment) -> Creature:
    lasting = tuple((each.skill, each.amount) for each in fighter.modifiers if moment < each.ends)
    return creature.but(modifiers=lasting) if lasting else creature


class Chances:
    def __init__(self, plan: "Plan", moment: Moment, *, are_final: bool) -> None:
        self.are_final = are_final
        owned = zip(plan.kits, plan.owners, strict=True)
        creatures = [_under_conditions(kit.creature, owner, moment) for kit, owner in owned]
        self.guards = [Guard(plan, creatures, side) for side in (0, 1)]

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

    def _find_threats(self, plan: "Plan") -> None:
        """Who could ever wound whom, and who is `idle`: their blows neither wound nor use up a defence."""
        hardest = (plan.most_damage[plan.kind] * (self.to_hit > 0)).max(axis=0)
        hardest = np.array([hardest[kits.start : kits.stop].max() for kits in plan.kits_of])
        sides = np.array([each.side for each in plan.fighters])
        across = np.not_equal.outer(sides, sides)
        self.threats = np.greater.outer(hardest, [each.creature.armour for each in plan.fighters]) & across
        self.all_are_threats = bool(self.threats[across].all())
        is_met = np.array([self.guards[1 - side].ever_defends for side in sides])
        self.idle: list[bool] = (~self.threats.any(axis=1) & ~is_met).tolist()
