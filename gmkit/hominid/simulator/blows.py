"""What a blow does once it has hit. Only the fights in which it did are touched, by their `cells` in each state."""

from typing import Any

import numpy as np

from gmkit.hominid import health
from gmkit.hominid.blow import at_least_zero, harm, succeeds
from gmkit.hominid.simulator.actor import Actor
from gmkit.hominid.simulator.rolls import totals
from gmkit.hominid.simulator.state import State
from gmkit.hominid.targets import Array


class Blows(State):
    def land(self, actor: Actor, fights: Array, targets: Array, kind: Any, use: Any) -> None:
        """A hit in each of some `fights` on one of the actor's foes. `use` is its place in the plan's tables."""
        plan, side = self.plan, actor.foes
        rows = targets.astype(np.intp)
        rows += plan.sides[side].start
        cells = rows * self.size
        cells += fights
        damage = self.rolls.damage("damage_roll", plan.damage, kind, len(fights))
        wound = self._defend(side, rows, cells, kind, damage)
        left = self.hp.take(cells) - wound
        if plan.has_poison and len(bitten := np.flatnonzero((plan.poison[kind] > 0) & (wound > 0))):
            use = np.broadcast_to(use, fights.shape).take(bitten)
            left[bitten] = self._poison(rows.take(bitten), left.take(bitten), plan.poison[plan.kind.take(use)])
            if plan.kits_change:
                self.kit.ravel()[actor.cells(fights.take(bitten), self.size)] = plan.after_a_wound.take(use)
        self.hp.ravel()[cells] = left
        if len(fallen := fights.take((left <= 0).nonzero()[0])):
            standing = self.standing[side]
            standing[fallen] = still = standing.take(fallen) - 1
            self.going[fallen] = still > plan.breaks_at[side]

    def _defend(self, side: int, rows: Array, cells: Array, kind: Any, damage: Array) -> Any:
        """The wound that gets through defence and armour."""
        plan, house, guard = self.plan, self.plan.house, self.chances.guards[side]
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

    def _poison(self, rows: Array, hp: Array, potencies: Array) -> Array:
        """The HP that some victims have once a coating has acted. It does nothing to someone who has no CON."""
        plan = self.plan
        con = np.array([each.creature.characteristics.get("CON", np.nan) for each in plan.fighters]).take(rows)
        resists = succeeds(self.rolls.d100("poison_roll", len(rows)), health.resistance(con, potencies), plan.house)
        suffers = ~resists & ~np.isnan(con) & (hp > 0)
        for potency in set(plan.poison.tolist()) - {0}:
            if len(victims := np.flatnonzero(suffers & (potencies == potency))):
                stretch = totals(health.poison_dice(potency))
                damage = self.rolls.damage("poison_damage_roll", stretch[None], 0, len(victims))
                hp[victims] = at_least_zero(hp.take(victims) - damage)
        return hp
