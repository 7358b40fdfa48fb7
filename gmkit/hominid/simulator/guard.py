"""How blows are met: armour, evasion and the defence that each kit makes against each kind of blow."""

from typing import TYPE_CHECKING, Any

import numpy as np

from gmkit.hominid.creature import Creature
from gmkit.hominid.tactics import choose_defence, defences
from gmkit.hominid.targets import Array

if TYPE_CHECKING:
    from gmkit.hominid.simulator.plan import Plan

DEFENCES = ("none", "evade", "parry")


class Defences:
    """The `choice` of defence and its `chance`, shaped kinds of blow × kits × states of wear."""

    def __init__(self, plan: Plan, creatures: list[Creature]) -> None:
        self.plan, self.creatures = plan, creatures
        # By a house rule the best defence depends on wear. More HP than any blow can take makes no difference.
        sturdiest = int(min(plan.weapon_hp.max(), plan.most_damage.max()))
        self.worn = sturdiest + 1 if plan.house.parry_overflows and plan.tactics.defence == "best" else 1
        self.choice, self.chance = np.zeros((2, len(plan.kinds), len(creatures), self.worn), np.int8)
        self.is_faced = np.zeros(self.choice.shape[:2], np.bool_)
        for side in (0, 1):
            theirs = plan.side_of_kit != side
            kinds = sorted(set(plan.kind[:, theirs][plan.can_attack[:, theirs]].tolist()))
            for kit in np.flatnonzero(~theirs).tolist():
                self.is_faced[kinds, kit] = True
                self._choose(kit, kinds)

    def _choose(self, kit: int, kinds: list[int]) -> None:
        plan, creature, held = self.plan, self.creatures[kit], self.plan.kits[kit].held
        open_ = defences(creature, held)
        for hp in range(min(self.worn, int(plan.weapon_hp[kit]) + 1)):
            now = held.but(hp=max(hp, 1)) if held and held.hp and self.worn > 1 else held
            for kind in kinds:
                dice, plus, thrown, _ = plan.kinds[kind]
                made = choose_defence(plan.tactics.defence, creature, now, dice, plus, plan.house, thrown=thrown)
                self.choice[kind, kit, hp:] = DEFENCES.index(made)
                self.chance[kind, kit, hp:] = min(max(open_.get(made, 0), 0), 100)


class Lookup:
    """A table of numbers. Where all that `matter` are the same it gives that one number, which costs nothing."""

    def __init__(self, values: Array, matter: Array) -> None:
        self.values = values
        found = values[matter].ravel()
        self.only = found[0] if len(found) and (found == found[0]).all() else None

    def __getitem__(self, index: Any) -> Any:
        return self.values.take(index) if self.only is None else self.only


class Guard:
    """What to look up when a blow hits one of some `sides`: by kit, or by a `pair` of a kind of blow and a kit."""

    def __init__(self, plan: Plan, made: Defences, sides: tuple[int, ...]) -> None:
        self.kits, self.worn = len(plan.kits), made.worn
        ours = (plan.side_of_kit[:, None] == sides).any(axis=1)
        pairs = made.is_faced & ours
        evasion = [each.chance("Evasion") for each in made.creatures]
        self.armour = Lookup(np.array([each.armour for each in made.creatures], plan.points), ours)
        self.evasion = Lookup(np.array(evasion, plan.points if max(map(abs, evasion)) < 128 else np.int32), ours)
        self.chance = Lookup(made.chance, pairs)
        self.tries = Lookup(made.choice > 0, pairs)
        self.parries = Lookup(made.choice == DEFENCES.index("parry"), pairs)
        self.ever_defends = bool(self.tries.values[pairs].any())
        self.ever_parries = bool(self.parries.values[pairs].any())
        self.by_pair = any(each.only is None for each in (self.chance, self.tries, self.parries))
        self.by_kit = self.by_pair or self.armour.only is None or self.evasion.only is None

    def pair(self, kind: Any, kit: Array, weapon_hp: Any) -> Array:
        pair: Array = np.multiply(kind, self.kits, dtype=np.int32) + kit
        if self.worn > 1:
            pair = pair * self.worn + np.minimum(weapon_hp, self.worn - 1)
        return pair.astype(np.intp)
