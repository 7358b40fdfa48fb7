"""One turn in each fight of a batch: climb, strike, throw or move, as a played turn does in the tracker."""

from typing import Any, NamedTuple

import numpy as np

from gmkit.hominid import line
from gmkit.hominid.blow import succeeds
from gmkit.hominid.simulator.actor import Actor
from gmkit.hominid.simulator.blows import Blows
from gmkit.hominid.targets import Array, choose_target, nearest

FEW = 3  # Picking out one fight costs about as much as working through this many where they lie.
FEW_KITS = 6


class Foes(NamedTuple):
    """The HP of the actor's foes, and `among` which of them the target is chosen, unless it is any who stands."""

    hp: Array
    among: Array | None


def _in(fights: Array, numbers: Any) -> Any:
    """The numbers of some fights, unless there is one number for all."""
    return numbers.take(fights) if isinstance(numbers, np.ndarray) else numbers


def _by_kit(numbers: Array, actor: Actor, kits: Any) -> Any:
    """The number for the kit in each fight. With a few kits, adding up the differences is quicker than looking up."""
    found = usual = numbers[actor.kits[0]]
    others = [kit for kit in actor.kits if numbers[kit] != usual]
    if len(others) > FEW_KITS or not isinstance(kits, np.ndarray):
        return numbers.take(kits)
    for kit in others:
        found = found + (kits == kit).view(np.int8) * (numbers[kit] - usual)
    return found


class Turns(Blows):
    """Masks such as `able` have a mark for each fight, and `fights` lists some by number."""

    busy: Array  # the fights in which anyone has done anything in this round, while some stand apart

    def turn(self, actor: Actor, number: int) -> None:
        """The actor's turn in round `number`."""
        hp = actor.read(self.hp)
        if number == 1 and actor.may_have_acted:
            hp = hp * (1 - actor.fixed(self.plan.acted))
        able = self.going & (hp > 0)
        if actor.may_be_in_pit and len(self.in_pit):
            able = self._climb(actor, able)
        if len(self.at):
            self._go_for(actor, able)
        else:
            self._strike(actor, able, None)

    def _climb(self, actor: Actor, able: Array) -> Array:
        """Those in a pit try to get out. It returns the others."""
        climbing = able & (actor.read(self.in_pit) > 0)
        if climbing.any():
            roll = self.rolls.d100("climb_roll", self.size)
            out = climbing & succeeds(roll, actor.fixed(self.chances.to_climb), self.plan.house)
            actor.add(self.in_pit, -out.view(np.int8))
            self.busy |= climbing
        others: Array = able ^ climbing
        return others

    def _go_for(self, actor: Actor, able: Array) -> None:
        """Strike a foe at hand, or else throw at one of the nearest, or else move toward them."""
        place, places, hp = actor.read(self.at), actor.foes(self.at), actor.foes(self.hp)
        metres, among = nearest(place, places, hp)
        foes = Foes(hp, among)
        at_hand = able & (metres == 0)
        far = able ^ at_hand
        self.busy |= at_hand
        self._strike(actor, at_hand, foes)
        if actor.reach and (far & (metres <= actor.reach)).any():
            far = self._throw(actor, far, metres, foes)
        if not (actor.may_move and far.any()):
            return
        if self.plan.headings[0]:
            heading = actor.fixed(self.plan.headings)
        else:
            heading = self._heading(far, place, places, hp, among)
        reached = line.step(place, place + metres * heading, actor.fixed(self.plan.paces))
        moved = (reached - place) * far.view(np.int8)
        actor.add(self.at, moved)
        self.busy |= moved != 0

    def _kits(self, actor: Actor) -> Any:
        """The actor's kit in each fight, or its one number."""
        if len(actor.kits) == 1:
            return actor.kits[0]
        return actor.read(self.kit) if self.plan.kits_change else actor.fixed(self.plan.first_kit)

    def _strike(self, actor: Actor, able: Array, foes: Foes | None) -> None:
        """Hand to hand. Without `foes`, all who stand are at hand."""
        if not actor.always_armed:
            able = able & self.plan.can_attack[0].take(self._kits(actor))
        if not (attacks := int(np.count_nonzero(able))):
            return
        plan, kits = self.plan, self._kits(actor)
        self.tally.attacks += attacks
        roll = self.rolls.d100("attack_roll", self.size)
        fights = (able & succeeds(roll, _by_kit(self.chances.to_hit[0], actor, kits), plan.house)).nonzero()[0]
        if not len(fights):
            return
        kind: Any = actor.only_kind
        if kind is None or plan.has_poison:
            kits = _in(fights, kits)
            kind = plan.kind.take(kits)
        foes = foes or Foes(actor.foes(self.hp), None)
        self.land(actor, fights, self._targets(fights, foes), kind, kits)

    def _throw(self, actor: Actor, far: Array, metres: Array, foes: Foes) -> Array:
        """Those who are `far` throw, if they have anything that is worth it. It returns the others."""
        plan, kits = self.plan, self._kits(actor)
        throwing = far & (metres <= _by_kit(plan.reach, actor, kits))
        others: Array = far ^ throwing
        if not len(fights := throwing.nonzero()[0]):
            return others
        use = np.multiply(metres.take(fights), len(plan.kits), dtype=np.intp)
        use += _in(fights, kits)
        self.tally.attacks += len(fights)
        self.busy |= throwing
        if actor.may_let_go:
            self._let_go(actor.cells(fights, self.size), use)
        roll = self.rolls.d100("attack_roll", len(fights))
        if len(hits := succeeds(roll, self.chances.to_hit.take(use), plan.house).nonzero()[0]):
            struck, use = fights.take(hits), use.take(hits)
            self.land(actor, struck, self._targets(struck, foes), plan.kind.take(use), use)
        return others

    def _let_go(self, cells: Array, use: Array) -> None:
        plan = self.plan
        kits: Array = plan.after.take(use)
        self.kit.ravel()[cells] = kits
        if plan.wears and plan.tactics.throws == "all":
            emptied = plan.empties_hand.take(use).nonzero()[0]
            self.weapon_hp.ravel()[cells.take(emptied)] = plan.weapon_hp.take(kits.take(emptied))

    def _heading(self, moving: Array, place: Array, places: Array, hp: Array, among: Array) -> Array:
        """1 if the nearest foes are up the line, or else -1. With some as near either way, the target decides."""
        ahead: Array = np.logical_or.reduce(among & (places > place))
        behind = np.logical_or.reduce(among & (places < place))
        if len(torn := (moving & ahead & behind).nonzero()[0]):
            ahead[torn] = places[self._targets(torn, Foes(hp, among)), torn] > place.take(torn)
        return 2 * ahead.view(np.int8) - 1

    def _targets(self, fights: Array, foes: Foes) -> Array:
        """Which of the foes it is in each of some fights."""
        if len(foes.hp) == 1:
            return np.zeros(len(fights), np.uint8)
        if len(fights) * FEW < self.size:
            hp = foes.hp if foes.among is None else foes.hp * foes.among.view(np.int8)
            return choose_target(self.plan.tactics.targets, hp.take(fights, axis=1), None, self.rolls.pick)
        return choose_target(self.plan.tactics.targets, foes.hp, foes.among, self.rolls.pick).take(fights)
