"""What a blow does once it has hit. Only the fights in which it did are touched, by their `cells` in each state."""

from typing import Any

import numpy as np

from gmkit.hominid import health
from gmkit.hominid.blow import at_least_zero, harm, succeeds
from gmkit.hominid.simulator.actor import Actor
from gmkit.hominid.simulator.guard import Guard
from gmkit.hominid.simulator.rolls import totals
from gmkit.hominid.simulator.state import State
from gmkit.hominid.targets import Array


class Blows(State):
    def land(self, actor: Actor, fights: Array, targets: Array, kind: Any, use: Any) -> None:
        """A hit in each of some `fights` on one of the actor's foes. `use` is its place in the plan's tables."""
        plan, rows = self.plan, actor.foe_rows(fights, targets)
        cells = rows.astype(np.intp)
        cells *= self.size
        cells += fights
        damage = self.rolls.damage("damage_roll", plan.damage, kind, len(fights))
        wound = self._defend(self.chances.guard(actor.faces), rows, cells, kind, damage)
        left = self.hp.take(cells) - wound
        if plan.has_poison and len(bitten := np.flatnonzero((plan.poison[kind] > 0) & (wound > 0))):
            use = np.broadcast_to(use, fights.shape).take(bitten)
            left[bitten] = self._poison(rows.take(bitten), left.take(bitten), plan.poison[plan.kind.take(use)])
            if plan.kits_change:
                self.kit.ravel()[actor.cells(fights.take(bitten), self.size)] = plan.after_a_wound.take(use)
        self.hp.ravel()[cells] = left
        if len(fatal := (left <= 0).nonzero()[0]):
            fallen = fights.take(fatal)
            side = actor.faces[0] if len(actor.faces) == 1 else rows.take(fatal) >= plan.sides[1].start
            losses = fallen + side * self.size
            self.can_lose.ravel()[losses] = more = self.can_lose.take(losses) - 1
            self.going[fallen] = more > 0

    def _defend(self, guard: Guard, rows: Array, cells: Array, kind: Any, damage: Array) -> Any:
        """The wound that gets through defence and armour."""
        plan, house = self.plan, self.plan.house
        kit: Any = None
        if guard.by_kit:
            kit = self.kit.take(cells) if plan.kits_change else plan.first_kit.take(rows)
        weapon_hp = self.weapon_hp.take(cells) if plan.wears and house.parry_overflows else 0
        evaded: Any = False
        parried: Any = False
        if guard.ever_defends:
            pair = guard.pair(kind, kit, weapon_hp) if guard.by_pair else None
            fresh = self.fresh.take(cells)
            tries = fresh if guard.tries.only else fresh & guard.tries[pair]
            if len(self.in_pit):
                tries = tries & (self.in_pit.take(cells) == 0)
            self.fresh.ravel()[cells] = fresh ^ tries
            evaded = tries & succeeds(self.rolls.d100("defence_roll", len(cells)), guard.chance[pair], house)
            if guard.parries.only:
                evaded, parried = False, evaded
            elif guard.ever_parries:
                parried = evaded & guard.parries[pair]
                evaded ^= parried
        if guard.armour.only is None and guard.evasion.only is None:
            kit = kit.astype(np.intp)  # once, and not in each lookup
        wear, _, wound = harm(damage, guard.armour[kit], guard.evasion[kit], evaded, weapon_hp, parried, house)
        if guard.ever_parries and len(worn := parried.nonzero()[0]):
            self._wear(cells.take(worn), wear.take(worn))
        return wound

    def _wear(self, cells: Array, wear: Array) -> None:
        self.weapon_hp.ravel()[cells] = left = self.weapon_hp.take(cells) - wear
        if len(broken := cells.take((left <= 0).nonzero()[0])):
            self.kit.ravel()[broken] = kits = self.plan.after_a_break.take(self.kit.take(broken))
            self.weapon_hp.ravel()[broken] = self.plan.weapon_hp.take(kits)

    def _poison(self, rows: Array, hp: Array, potencies: Any) -> Array:
        """The HP that some victims have once a coating has acted. It does nothing to someone who has no CON."""
        plan = self.plan
        con: Any = np.array([each.creature.characteristics.get("CON", np.nan) for each in plan.fighters]).take(rows)
        resists = succeeds(self.rolls.d100("poison_roll", len(rows)), health.resistance(con, potencies), plan.house)
        suffers = ~resists & ~np.isnan(con) & (hp > 0)
        for potency in set(plan.poison.tolist()) - {0}:
            if len(victims := np.flatnonzero(suffers & (potencies == potency))):
                stretch = totals(health.poison_dice(potency))
                damage = self.rolls.damage("poison_damage_roll", stretch[None], 0, len(victims))
                hp[victims] = at_least_zero(hp.take(victims) - damage)
        return hp
