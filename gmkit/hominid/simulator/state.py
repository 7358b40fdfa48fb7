"""How some fights stand, side by side."""

from typing import Any

import numpy as np

from gmkit.hominid import line
from gmkit.hominid.blow import at_least_zero, succeeds
from gmkit.hominid.magic import nerve
from gmkit.hominid.simulator.plan import Plan
from gmkit.hominid.simulator.rolls import Rolls, totals
from gmkit.hominid.simulator.tally import Tally
from gmkit.hominid.targets import Array


class State:
    """Each array has a column for each fight. One that these fights do not need has no rows."""

    def __init__(self, plan: Plan, size: int, rolls: Rolls, tally: Tally) -> None:
        self.plan, self.size, self.rolls, self.tally = plan, size, rolls, tally
        self.chances = plan.chances((1, -np.inf))
        fighters = plan.fighters
        self.hp = self._each_fight([each.creature.hp for each in fighters], plan.points)
        self.fresh = self._each_fight([not each.defended for each in fighters], np.bool_)  # has the round's defence
        self.kit = self._each_fight(plan.first_kit, needed=plan.kits_change)
        self.weapon_hp = self._each_fight(plan.weapon_hp[plan.first_kit], needed=plan.wears)
        self.at = self._each_fight(plan.places, needed=plan.span > 0)
        in_pit = [each.in_pit for each in fighters]
        self.in_pit = self._each_fight(in_pit, np.int8, needed=any(in_pit))
        # Whoever flees counts as 0 HP in the fight. What they really have is put by here.
        self.fled = self._each_fight([0] * len(fighters), plan.points, needed=any(each.frightened for each in fighters))
        self._fall()
        self._face_paint()
        standing = np.array([(self.hp[rows] > 0).view(np.int8).sum(axis=0, dtype=np.int8) for rows in plan.sides])
        self.can_lose = standing - np.array(plan.breaks_at, np.int8)[:, None]  # for each side: with 0, it is beaten
        self.going = (self.can_lose > 0).all(axis=0)
        ties = [rows for rows, alike in plan.ties if not alike]
        # In the rows of a tie, from the first to the last, this says which of those rows has each turn.
        self.lots = self._each_fight([0] * len(fighters), np.uint8, needed=bool(ties))
        for rows in ties:
            self.lots[rows] = self._draw_lots(rows)

    def _each_fight(self, values: Any, kind: Any = None, *, needed: bool = True) -> Array:
        column = np.array(values, kind)[: None if needed else 0, None]
        return np.broadcast_to(column, (len(column), self.size)).copy()

    def _draw_lots(self, rows: list[int]) -> Array:
        drawn = self.rolls.lots(len(rows), self.size)
        for place in reversed(range(1, len(rows))):  # the rows of a tie are neighbours, but for a gap between the sides
            if gap := rows[place] - rows[place - 1] - 1:
                drawn += (drawn >= place).view(np.uint8) * gap
        return drawn + rows[0]

    def _fall(self) -> None:
        for row, each in enumerate(self.plan.fighters):
            if each.falls:
                stretch = totals(line.fall_dice(each.creature, self.plan.rules))
                self.hp[row] = at_least_zero(self.hp[row] - self.rolls.damage("fall", stretch[None], 0, self.size))

    def _face_paint(self) -> None:
        if not len(self.fled):
            return
        plan = self.plan
        painted = np.array([each.creature.painted for each in plan.fighters])[:, None] & (self.hp > 0)
        is_seen = [painted[rows].any(axis=0) for rows in plan.sides]  # unless its wearer died in a pit
        for row, each in enumerate(plan.fighters):
            if each.frightened and (chance := nerve(each.creature)) is not None:
                flees = is_seen[1 - each.side] & ~succeeds(self.rolls.d100("nerve", self.size), chance, plan.house)
                self.fled[row] = self.hp[row] * flees
                self.hp[row] -= self.fled[row]

    def put_away(self, ended: Array) -> None:
        """Add the ended fights to the tally, and drop them."""
        plan, done, kept = self.plan, np.flatnonzero(ended), np.flatnonzero(~ended)
        hp = at_least_zero(self.hp.take(done, axis=1))
        if len(self.fled):
            hp += self.fled.take(done, axis=1)
        holds = [(self.can_lose[side] > 0).take(done) for side in (0, 1)]
        self.tally.add(hp, plan.sides[0], *holds)
        for name in ("hp", "kit", "weapon_hp", "at", "in_pit", "fled", "can_lose", "lots", "going"):
            setattr(self, name, getattr(self, name).take(kept, axis=-1))
        self.size = len(kept)
