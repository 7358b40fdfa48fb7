"""What stays the same from fight to fight, worked out before any is played."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from gmkit.dice import Dice
from gmkit.hominid import line
from gmkit.hominid.lineup import NEVER, Fighter, Moment
from gmkit.hominid.simulator.chances import Chances
from gmkit.hominid.simulator.kits import Kit, Kits, Use
from gmkit.hominid.simulator.rolls import totals
from gmkit.hominid.tactics import Tactics
from gmkit.rules import Rules


class Kind(NamedTuple):
    """All that matters about a blow once it has hit."""

    dice: Dice
    plus: int
    thrown: bool
    poison: int


class Tie(NamedTuple):
    """The rows of some fighters of one rank. If they are `alike`, they could swap places and change nothing."""

    rows: list[int]
    alike: bool


def narrowest(largest: int) -> Any:
    """The type for numbers up to `largest`, with room for a sum or two. Bytes are twice as quick as the next."""
    return np.int8 if largest <= 110 else np.int16 if largest <= 30_000 else np.int32


class Plan:
    """Each fighter has a row, by side and then by rank. Those who are the same share their kits."""

    def __init__(self, fighters: Sequence[Fighter], tactics: Tactics, rules: Rules, began: Sequence[int]) -> None:
        self.tactics, self.rules, self.house = tactics, rules, rules.house
        self.given = sorted(range(len(fighters)), key=lambda n: (fighters[n].side, -fighters[n].rank))  # for each row
        self.fighters = [fighters[n] for n in self.given]
        split = sum(each.side == 0 for each in fighters)
        self.sides = [slice(0, split), slice(split, len(fighters))]
        self.breaks_at = [min(tactics.breaks_at(began[side], party=side == 0), 127) for side in (0, 1)]
        self.acted = np.array([each.acted for each in self.fighters], np.int8)
        self._lay_out_line()
        self._find_kits()
        self._number_uses()
        self._find_ties()
        self.endings = sorted({modifier.ends for each in fighters for modifier in each.modifiers} - {NEVER})
        self._chances: dict[int, Chances] = {}

    def _lay_out_line(self) -> None:
        """Nobody moves past a foe, so all stay within the `span` that they begin in. Places count from its start."""
        places = np.array([each.at for each in self.fighters])
        self.span = int(places.max() - places.min())
        moves = [self.span and not each.holds and line.pace(each.creature, self.rules) for each in self.fighters]
        paces = np.minimum(moves, self.span)
        metres: Any = np.int8 if self.span + paces.max() <= 127 else np.int16  # the largest sum in a step
        self.places, self.paces = (places - places.min()).astype(metres), paces.astype(metres)

        # If no foe is behind anyone, none ever will be. Each then has a `heading`: 1 for up the line, or -1.
        party, foes = (places[rows] for rows in self.sides)
        heading = 1 if party.max() <= foes.min() else -1 if foes.max() <= party.min() else 0
        self.headings = np.array([-heading if each.side else heading for each in self.fighters], np.int8)

    def _find_kits(self) -> None:
        self.kits: list[Kit] = []
        self.owners: list[Fighter] = []  # of each kit
        self.kits_of: list[range] = []  # for each row. They begin with the first.
        known: dict[object, range] = {}
        for each in self.fighters:
            key = each.side, each.modifiers, each.creature.model_dump_json(exclude={"id", "name"})
            if key not in known:
                found = Kits(each.creature, len(self.kits), self.span, self.tactics, self.rules).found
                known[key] = range(len(self.kits), len(self.kits) + len(found))
                self.kits += found
                self.owners += [each] * len(found)
            self.kits_of.append(known[key])
        self.side_of_kit = np.array([each.side for each in self.owners])
        self.kits_change = len(self.kits) > len(known)
        number = narrowest(len(self.kits))
        self.first_kit = np.array([kits[0] for kits in self.kits_of], number)
        self.after_a_break = np.array([kit.after_a_break for kit in self.kits], number)
        self.wears = any(kit.after_a_break != n for n, kit in enumerate(self.kits))

    def _number_uses(self) -> None:
        """Tables shaped metres × kits. The first row is hand to hand, and the last is out of everyone's reach."""
        shape = max(len(kit.uses) for kit in self.kits) + 1, len(self.kits)
        self.reach = np.array([len(kit.uses) - 1 for kit in self.kits], self.places.dtype)  # how far each kit throws
        self.can_attack, self.empties_hand = np.zeros((2, *shape), np.bool_)
        self.after, self.after_a_wound = np.zeros((2, *shape), self.first_kit.dtype)
        self.kind = np.zeros(shape, np.int16)
        kinds: dict[Kind, int] = {}
        for n, kit in enumerate(self.kits):
            for use, metres in kit.stretches():
                self.can_attack[metres, n], self.empties_hand[metres, n] = True, use.empties_hand
                self.after[metres, n], self.after_a_wound[metres, n] = use.after, use.after_a_wound
                self.kind[metres, n] = kinds.setdefault(self._kind(kit, use, thrown=metres.start > 0), len(kinds))
        self.kinds = list(kinds) or [Kind(Dice("0"), 0, False, 0)]
        self.poison = np.array([kind.poison for kind in self.kinds])
        self.has_poison = bool(self.poison.any())

        damage = [totals(kind.dice, kind.plus) for kind in self.kinds]
        self.most_damage = np.array([stretch[-1] for stretch in damage])
        weapon_hp = [(kit.held and kit.held.hp) or 0 for kit in self.kits]
        bodies = [max(each.creature.hp, each.creature.armour) for each in self.fighters]
        self.points = narrowest(max(*weapon_hp, *bodies, *self.most_damage))
        self.damage = np.array(damage, self.points)
        self.weapon_hp = np.array(weapon_hp, self.points)

    def _kind(self, kit: Kit, use: Use, *, thrown: bool) -> Kind:
        return Kind(use.weapon.dice, kit.creature.bonus(self.house), thrown, use.weapon.poison)

    def _find_ties(self) -> None:
        by_rank = sorted(range(len(self.fighters)), key=lambda row: -self.fighters[row].rank)
        self.ties = []
        for _, group in groupby(by_rank, key=lambda row: self.fighters[row].rank):
            rows = list(group)
            self.ties.append(Tie(rows, all(self._are_alike(rows[0], row) for row in rows[1:])))

    def _are_alike(self, row: int, other: int) -> bool:
        one = self.fighters[row]
        renamed = replace(self.fighters[other], creature=one.creature, label=one.label)
        return self.kits_of[row] == self.kits_of[other] and renamed == one

    def chances(self, moment: Moment) -> Chances:
        """Everyone's chances at a moment, with the conditions that still last."""
        ended = bisect_right(self.endings, moment)
        if ended not in self._chances:
            self._chances[ended] = Chances(self, moment, are_final=ended == len(self.endings))
        return self._chances[ended]
