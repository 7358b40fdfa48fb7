"""Whose turn it is in each fight of a batch."""

from typing import Any

import numpy as np

from gmkit.hominid.simulator.plan import Plan
from gmkit.hominid.targets import Array


class Actor:
    """A turn that is the same fighter's in every fight."""

    def __init__(self, plan: Plan, rows: list[int]) -> None:
        self.row = rows[0]
        self.rows = slice(rows[0], rows[-1] + 1)
        first = plan.fighters[self.row]
        self.foes, self.rank, self.acted = 1 - first.side, first.rank, first.acted
        self.kits = sorted({kit for row in rows for kit in plan.kits_of[row]})
        self.reach = max(plan.reach[self.rows])
        self.may_be_in_pit = any(each.in_pit for each in plan.fighters[self.rows])
        self.always_armed = bool(plan.can_attack[0, self.kits].all())
        kinds = set(plan.kind[0, self.kits].tolist())
        self.only_kind: int | None = kinds.pop() if len(kinds) == 1 else None  # of their blows hand to hand

    def read(self, state: Array) -> Any:
        """Their part of something that has a row for each fighter. It is 0 in fights where the turn is not theirs."""
        return state[self.row]

    def add(self, state: Array, amounts: Array) -> None:
        state[self.row] += amounts

    def cells(self, fights: Array, size: int) -> Array:
        """Where they are in a flattened state, in some of its `size` fights."""
        return fights + self.row * size


class ActorByLot(Actor):
    """A turn that the lots gave to one of some neighbouring rows, or in some fights to the other side."""

    def __init__(self, plan: Plan, rows: list[int], lots: slice, turn: int) -> None:
        super().__init__(plan, rows)
        self.lots, self.turn = lots, turn

    def find(self, lots: Array) -> None:
        self.chosen = (lots[self.lots] == self.turn).view(np.int8)  # a 1 in the row of whoever has the turn

    def read(self, state: Array) -> Any:
        ours = state[self.rows] if state.ndim == 2 else state[self.rows, None]
        return (ours * self.chosen).sum(axis=0, dtype=state.dtype)

    def add(self, state: Array, amounts: Array) -> None:
        state[self.rows] += amounts * self.chosen

    def cells(self, fights: Array, size: int) -> Array:
        rows = self.read(np.arange(self.rows.stop, dtype=np.int16))
        cells: Array = rows.take(fights).astype(np.intp) * size + fights
        return cells


def turns(plan: Plan) -> list[Actor]:
    """The turns of a round. Those of a tie that is not alike go by `lots`, which has a row for each in such a tie."""
    found: list[Actor] = []
    first_lot = 0
    for rows, alike in plan.ties:
        if alike:
            found += [Actor(plan, [row]) for row in rows]
            continue
        sides = [[row for row in rows if plan.fighters[row].side == side] for side in (0, 1)]
        for turn in range(len(rows)):
            for ours in filter(None, sides):
                start = first_lot + rows.index(ours[0])
                found.append(ActorByLot(plan, ours, slice(start, start + len(ours)), turn))
        first_lot += len(rows)
    return found
