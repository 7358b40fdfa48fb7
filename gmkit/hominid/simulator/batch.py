"""Some fights, played side by side round after round until each has ended."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gmkit.hominid import line
from gmkit.hominid.simulator.actor import Actor, actor_for, turn_order
from gmkit.hominid.simulator.tally import MOST_ROUNDS
from gmkit.hominid.simulator.turns import Turns

STILL_GOING = 0.7  # Ended fights are dropped once no more than this share goes on.


class Batch(Turns):
    def play(self, watch: Callable[[], None]) -> None:
        actors = turn_order(self.plan)
        self.tally.rounds[0] += self.size - np.count_nonzero(self.going)
        is_marching = True
        for number in range(1, MOST_ROUNDS + 1):
            before = np.count_nonzero(self.going)
            self.busy = np.zeros_like(self.going)
            actors = self._without_the_idle(actors)
            is_marching = is_marching and self._march(number)
            if not is_marching:
                self._play_round(actors, number, watch)
            self._call_draws(number)
            left = np.count_nonzero(self.going) if number < MOST_ROUNDS else 0
            self.tally.rounds[number] += before - left
            if not left:
                break
            self._drop_ground()
            if left < self.size * STILL_GOING:
                self.put_away(~self.going)
            self.fresh = np.ones(self.hp.shape, np.bool_)
        self.put_away(np.ones_like(self.going))

    def _march(self, number: int) -> bool:
        """Play an opening round at a stroke, if the sides stay out of reach, so that neither dice nor order count."""
        plan = self.plan
        if not len(self.at) or len(self.in_pit) or not plan.headings[0]:
            return False
        paces = plan.paces * (1 - plan.acted) if number == 1 else plan.paces
        after = line.step(self.at[:, 0], (plan.headings > 0) * plan.span, paces)  # as yet the same in every fight
        lower, upper = plan.sides[:: plan.headings[0]]
        if not paces.any() or after[upper].min() - after[lower].max() <= plan.reach.max():
            return False
        self.at[:] = after.astype(self.at.dtype)[:, None]
        self.busy[:] = True
        return True

    def _play_round(self, actors: list[Actor], number: int, watch: Callable[[], None]) -> None:
        for actor in actors:
            if self.plan.endings:
                self.chances = self.plan.chances((number, -actor.rank))
            for turn in range(len(actor.rows)):
                watch()
                actor.find(self.lots, turn)
                self.turn(actor, number)

    def _without_the_idle(self, actors: list[Actor]) -> list[Actor]:
        """Those whose blows can change nothing in any fight take no more turns, unless they climb, move or throw."""
        if self.chances.all_matter or not self.chances.are_final:
            return actors
        present = ((self.hp > 0) & self.going).any(axis=1)
        active = (self.chances.matters & present).any(axis=1)
        if len(self.in_pit):
            active |= self.in_pit.any(axis=1)
        if len(self.at):
            active |= (self.plan.paces > 0) | [self.plan.reach[kits].any() for kits in self.plan.kits_of]
        kept = []
        for actor in actors:
            rows = [row for row in actor.rows if active[row]]
            if rows == actor.rows:
                kept.append(actor)
            elif rows:
                order = self.lots[actor.rows].T
                self.lots[rows] = order[active[order]].reshape(self.size, len(rows)).T
                kept.append(actor_for(self.plan, rows))
        return kept

    def _call_draws(self, number: int) -> None:
        """End the fights in which nothing more can happen."""
        if len(self.at) and (number > 1 or not any(each.acted for each in self.plan.fighters)):
            self.going &= self.busy
        if number % 8 == 1 and self.chances.are_final and not self.chances.all_are_threats:
            self.going &= self._can_wound()

    def _can_wound(self) -> Any:
        """The fights in which someone still stands who can get through some foe's armour."""
        alive = self.hp > 0
        found = np.zeros_like(self.going)
        for row in np.flatnonzero(self.chances.threats.any(axis=1)):
            found |= alive[row] & alive[self.chances.threats[row]].any(axis=0)
        return found

    def _drop_ground(self) -> None:
        """Once all who stand are together, or out of their pits, the rest is played without looking."""
        if not len(self.at) and not len(self.in_pit):
            return
        stands = ((self.hp > 0) & self.going).view(np.int8)
        if len(self.in_pit) and not (self.in_pit & stands).any():
            self.in_pit = self.in_pit[:0]
        if len(self.at):
            farthest = (self.at * stands).max(axis=0)
            if not ((self.at != farthest).view(np.int8) & stands).any():
                self.at = self.at[:0]
