"""Whose turn it is in each fight of a batch. A state is an array with a row for each fighter."""

from typing import Any

import numpy as np

from gmkit.hominid.simulator.plan import Plan
from gmkit.hominid.targets import Array

SMALL_TIE = 6  # fighters


class Actor:
    """A turn that is the same fighter's in every fight."""

    def __init__(self, plan: Plan, rows: list[int]) -> None:
        self.plan, self.rows = plan, rows
        fighters = [plan.fighters[row] for row in rows]
        self.rank = fighters[0].rank
        self.faces = tuple(sorted({1 - each.side for each in fighters}))  # the sides that they may attack
        self.kits = sorted({kit for row in rows for kit in plan.kits_of[row]})
        self.reach = int(plan.reach[self.kits].max())
        self.may_let_go = bool((plan.can_attack[1:, self.kits] & (plan.after[1:, self.kits] != self.kits)).any())
        self.may_move = bool(plan.paces[rows].any())
        self.may_be_in_pit = any(each.in_pit for each in fighters)
        self.may_have_acted = any(each.acted for each in fighters)
        self.always_armed = bool(plan.can_attack[0, self.kits].all())
        kinds = set(plan.kind[0, self.kits].tolist())
        self.only_kind: int | None = kinds.pop() if len(kinds) == 1 else None  # of their blows hand to hand

    def find(self, lots: Array, turn: int) -> None:
        """Get ready for a `turn`, counted within their tie."""

    def read(self, state: Array) -> Any:
        """Their own number in each fight."""
        return state[self.rows[0]]

    def fixed(self, numbers: Array) -> Any:
        """Their own of some numbers that are the same in every fight. It is one number, if it can be."""
        return numbers[self.rows[0]]

    def add(self, state: Array, amounts: Array) -> None:
        state[self.rows[0]] += amounts

    def cells(self, fights: Array, size: int) -> Array:
        """Where they are in a flattened state, in some of its `size` fights."""
        return fights + self.rows[0] * size

    def foes(self, state: Array) -> Array:
        """The rows of their foes."""
        return state[self.plan.sides[self.faces[0]]]

    def foe_rows(self, fights: Array, targets: Array) -> Array:
        """The rows in a state of some `targets`, which are rows of `foes`."""
        return targets + self.plan.sides[self.faces[0]].start


class ActorByLot(Actor):
    """A turn that the lots gave to one of a side's fighters in each fight.

    Their numbers are picked out of a large tie. In a small one it is quicker to zero the others' and add up.
    """

    def __init__(self, plan: Plan, rows: list[int]) -> None:
        super().__init__(plan, rows)
        self.is_large = len(rows) > SMALL_TIE
        self.column = np.array(rows, np.uint8)[:, None]
        self.fights = np.arange(0)

    def find(self, lots: Array, turn: int) -> None:
        self.whose = lots[self.rows[turn]]
        if self.is_large:
            size = len(self.whose)
            if len(self.fights) < size:
                self.fights = np.arange(size)
            self.all_cells: Array = self.whose.astype(np.intp)
            self.all_cells *= size
            self.all_cells += self.fights[:size]
        else:
            self.chosen = (self.whose == self.column).view(np.int8)

    def read(self, state: Array) -> Any:
        if self.is_large:
            return state.take(self.all_cells)
        return np.add.reduce(state[self.rows] * self.chosen, dtype=state.dtype)

    def fixed(self, numbers: Array) -> Any:
        ours = numbers[self.rows]
        if (ours == ours[0]).all():
            return ours[0]
        return numbers.take(self.whose) if self.is_large else self.read(numbers[:, None])

    def add(self, state: Array, amounts: Array) -> None:
        if self.is_large:
            fights = (amounts != 0).nonzero()[0]
            cells = self.all_cells.take(fights)
            state.ravel()[cells] = state.take(cells) + amounts.take(fights)
        else:
            state[self.rows] += amounts * self.chosen

    def cells(self, fights: Array, size: int) -> Array:
        if self.is_large:
            return self.all_cells.take(fights)
        cells: Array = self.whose.take(fights).astype(np.intp) * size + fights
        return cells


class ActorOfEitherSide(ActorByLot):
    """A turn that the lots gave to the party in some fights, and to the foes in others."""

    def __init__(self, plan: Plan, rows: list[int]) -> None:
        super().__init__(plan, rows)
        self.of_party = sum(plan.fighters[row].side == 0 for row in rows)

    def find(self, lots: Array, turn: int) -> None:
        super().find(lots, turn)
        self.is_party = (self.whose < self.plan.sides[1].start).view(np.int8)

    def fixed(self, numbers: Array) -> Any:
        ours = numbers[self.rows]
        party, foes = ours[: self.of_party], ours[self.of_party :]
        if (party == party[0]).all() and (foes == foes[0]).all() and party[0] != foes[0]:
            return foes[0] + self.is_party * (party[0] - foes[0])
        return super().fixed(numbers)

    def foes(self, state: Array) -> Array:
        """One side's rows in some fights and the other's in the rest. The smaller is filled up with the dead."""
        party, foes = (state[rows] for rows in self.plan.sides)
        shares = [(party, 1 - self.is_party), (foes, self.is_party)]
        (smaller, faces_smaller), (larger, faces_larger) = sorted(shares, key=lambda share: len(share[0]))
        faced: Array = larger * faces_larger
        faced[: len(smaller)] += smaller * faces_smaller
        return faced

    def foe_rows(self, fights: Array, targets: Array) -> Array:
        rows: Array = targets + self.is_party.view(np.uint8).take(fights) * self.plan.sides[1].start
        return rows


def actor_for(plan: Plan, rows: list[int]) -> Actor:
    """Who takes the turns of some rows that have drawn lots, or the turn of one row."""
    if len(rows) == 1:
        return Actor(plan, rows)
    sides = {plan.fighters[row].side for row in rows}
    return ActorByLot(plan, rows) if len(sides) == 1 else ActorOfEitherSide(plan, rows)


def turn_order(plan: Plan) -> list[Actor]:
    """Each takes a turn for each of its rows. Those who are alike need no lots."""
    actors = []
    for rows, alike in plan.ties:
        actors += [Actor(plan, [row]) for row in rows] if alike else [actor_for(plan, rows)]
    return actors
