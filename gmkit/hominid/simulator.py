"""Playing many fights at once. Arrays are shaped fighters × fights, and every rule comes from `blow` and `tactics`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gmkit.dice import Dice
from gmkit.dice.odds import odds
from gmkit.hominid.blow import at_least_zero, harm, succeeds
from gmkit.hominid.creature import Creature, Item
from gmkit.hominid.magic import nerve
from gmkit.hominid.tactics import Tactics, arms, choose_defence, choose_target, defences
from gmkit.rules import HouseRules

Array = NDArray[Any]
MOST_ROUNDS = 300  # a fight that lasts longer is a draw
GRAIN = 2**16  # each draw is one of this many equally likely numbers
DEFENCES = ("none", "evade", "parry")


@dataclass(frozen=True)
class Fighter:
    """Someone as a simulated fight finds them. Fighters of equal rank draw lots."""

    creature: Creature
    label: str
    side: int  # 0 or 1
    rank: int
    acted: bool = False
    defended: bool = False
    frightened: bool = False  # has yet to face the other side's war paint


class Rolls:
    """The dice of a simulation, each made from 16 random bits."""

    def __init__(self, seed: int) -> None:
        self.bits = np.random.SFC64(seed)

    def draw(self, count: int) -> Array:
        return self.bits.random_raw((count + 3) // 4).view(np.uint16)[:count]

    def below(self, limit: Any, count: int) -> Array:
        scaled: Array = np.multiply(self.draw(count), limit, dtype=np.uint32, casting="unsafe")
        return (scaled >> 16).astype(np.int8)

    def d100(self, count: int) -> Array:
        return self.below(100, count) + 1

    def damage(self, totals: Array, start: Any, count: int) -> Array:
        """`totals` has a stretch of GRAIN for each kind of dice, in which each total has its share."""
        draws = self.draw(count)
        return totals[start:].take(draws) if isinstance(start, int) else totals.take(start + draws)


@lru_cache(maxsize=64)
def _totals(dice: Dice) -> Array:
    totals, chances = odds(dice.term)
    return totals.take(chances.cumsum().searchsorted((np.arange(GRAIN) + 0.5) / GRAIN), mode="clip").astype(np.int16)


class Lookup:
    """A number for each stance. Where all that matter are the same it is that plain number, and costs nothing."""

    def __init__(self, values: Any, matter: Any, kind: type = np.int16) -> None:
        self.values: Array = np.asarray(values, kind)
        found = set(self.values[matter].ravel().tolist())
        self.only = found.pop() if len(found) == 1 else None

    def __getitem__(self, index: Array) -> Any:
        return self.values.take(index) if self.only is None else self.only


class Plan:
    """What stays the same from fight to fight. A stance is a fighter with a given weapon in hand."""

    def __init__(self, fighters: Sequence[Fighter], tactics: Tactics, house: HouseRules, began: Sequence[int]) -> None:
        self.fighters = fighters = sorted(fighters, key=lambda each: each.side)
        self.tactics, self.house = tactics, house
        split = sum(each.side == 0 for each in fighters)
        self.rows = [range(split), range(split, len(fighters))]
        self.breaks_at = [tactics.breaks_at(began[side], party=side == 0) for side in (0, 1)]

        stances: list[tuple[Fighter, Item | None]] = []
        self.first = []  # each fighter's first stance. A broken weapon moves them on to the next.
        for fighter in fighters:
            self.first.append(len(stances))
            for held in [*arms(fighter.creature, house), None]:
                stances.append((fighter, held))
                if tactics.defence in ("none", "evade") or "parry" not in defences(fighter.creature, held):
                    break
        self.stances = [range(a, b) for a, b in zip(self.first, [*self.first[1:], len(stances)], strict=True)]
        self.wears = len(stances) > len(fighters)
        self.weapon_hp = np.array([(held and held.hp) or 0 for _, held in stances], np.int16)
        self.chance = np.array([each.creature.chance(held.name) if held else 0 for each, held in stances], np.int16)

        blows = [(held.dice if held else Dice("0"), each.creature.bonus(house)) for each, held in stances]
        kinds = list(dict.fromkeys(blows))
        self.totals = np.concatenate([at_least_zero(_totals(dice) + plus) for dice, plus in kinds])
        self.kind = np.array([kinds.index(blow) for blow in blows])
        self.wounds = np.array(
            [[self.totals[(k + 1) * GRAIN - 1] > f.creature.armour for f in fighters] for k in self.kind]
        )
        self.wounds &= (self.chance > 0)[:, None]

        # The defence that a stance makes against each kind of blow. By a house rule it can depend on wear.
        sturdiest = int(min(self.weapon_hp.max(), self.totals.max()))  # more HP than any blow makes no difference
        self.worn = sturdiest + 1 if house.parry_overflows and tactics.defence == "best" else 1
        choice, chance = np.zeros((2, len(kinds), len(stances), self.worn), np.int16)
        for s, (fighter, held) in enumerate(stances):
            faced = {self.kind[other] for other, (foe, _) in enumerate(stances) if foe.side != fighter.side}
            for hp in range(min(self.worn, self.weapon_hp[s] + 1)):
                now = held.but(hp=max(hp, 1)) if held and held.hp and self.worn > 1 else held
                for k in faced:
                    made = choose_defence(tactics.defence, fighter.creature, now, kinds[k][0], kinds[k][1], house)
                    choice[k, s, hp] = DEFENCES.index(made)
                    chance[k, s, hp] = defences(fighter.creature, now).get(made, 0)
        self.stride = len(stances) * self.worn

        on = [[s for s, (each, _) in enumerate(stances) if each.side == side] for side in (0, 1)]
        faces = [np.ix_(self.kind[on[1 - side]], np.array(on[side])) for side in (0, 1)]
        self.armour = [Lookup([each.creature.armour for each, _ in stances], side) for side in on]
        self.evasion = [Lookup([each.creature.chance("Evasion") for each, _ in stances], side) for side in on]
        self.parries = [Lookup(choice == 2, face, np.bool_) for face in faces]
        self.defence_chance = [Lookup(chance, face) for face in faces]

        by_rank = sorted(range(len(fighters)), key=lambda row: -fighters[row].rank)
        ties = [list(rows) for _, rows in groupby(by_rank, key=lambda row: fighters[row].rank)]
        self.ties = [(tie, self._alike(tie)) for tie in ties]

    def _alike(self, rows: Sequence[int]) -> bool:
        """Whether some fighters could swap places and change nothing."""
        fighters = [self.fighters[row] for row in rows]
        return len({(each.side, each.creature.model_dump_json(exclude={"id", "name"})) for each in fighters}) == 1


@dataclass
class Tally:
    """Sums over finished fights."""

    fights: int
    wins: int
    draws: int
    any_death: int
    wipe_outs: int
    attacks: int
    rounds: Array  # how many fights took each number of rounds
    deaths: Array  # for each fighter
    hp: Array  # for each fighter
    party_hp_squared: float

    @classmethod
    def empty(cls, fighters: int) -> "Tally":
        return cls(
            0, 0, 0, 0, 0, 0, np.zeros(MOST_ROUNDS + 1, int), np.zeros(fighters, int), np.zeros(fighters, int), 0
        )


class Batch:
    """Some fights, played side by side until each has ended."""

    def __init__(self, plan: Plan, size: int, rolls: Rolls, tally: Tally) -> None:
        self.plan, self.rolls, self.tally = plan, rolls, tally

        def each_fight(values: Any, kind: type) -> Array:
            return np.repeat(np.array(values, kind)[:, None], size, axis=1)

        fighters = plan.fighters
        self.hp = each_fight([each.creature.hp for each in fighters], np.int16)
        self.fresh = each_fight([not each.defended for each in fighters], np.bool_)
        self.stance = each_fight(plan.first if plan.wears else [], np.int16)
        self.weapon_hp = each_fight(plan.weapon_hp[plan.first] if plan.wears else [], np.int16)
        # Whoever flees counts as 0 HP in the fight. What they really have is put by here.
        self.fled = each_fight([0] * len(fighters) if any(each.frightened for each in fighters) else [], np.int16)
        for row, each in enumerate(fighters):
            if each.frightened and (chance := nerve(each.creature)) is not None:
                self.fled[row] = self.hp[row] * ~succeeds(rolls.d100(size), chance, plan.house)
                self.hp[row] -= self.fled[row]
        self.standing = np.array([(self.hp[rows.start : rows.stop] > 0).sum(axis=0) for rows in plan.rows], np.int8)
        self.going = (self.standing[0] > plan.breaks_at[0]) & (self.standing[1] > plan.breaks_at[1])

        # A turn is one fighter's, or where lots were drawn, a row of `lots` says whose it is in each fight.
        self.turns: list[tuple[list[int], int | None]] = []
        lots: list[Array] = []
        for tie, alike in plan.ties:
            if alike:
                self.turns += [([row], None) for row in tie]
            else:
                self.turns += [(tie, len(lots) + i) for i in range(len(tie))]
                lots += list(np.random.Generator(rolls.bits).permuted(each_fight(tie, np.uint8), axis=0))
        self.lots = np.array(lots, np.uint8).reshape(len(lots), size)

    def play(self, watch: Callable[[], None]) -> None:
        for number in range(1, MOST_ROUNDS + 1):
            before = np.count_nonzero(self.going)
            for rows, lot in self.turns:
                watch()
                if lot is not None:
                    self.turn_by_lot(rows, self.lots[lot])
                elif number > 1 or not self.plan.fighters[rows[0]].acted:
                    self.turn(rows[0])
            if number % 8 == 1:
                self.going &= self.can_wound()
            left = np.count_nonzero(self.going) if number < MOST_ROUNDS else 0
            self.tally.rounds[number] += before - left
            if not left:
                break
            if left < len(self.going) * 0.8:
                self.put_away(~self.going)
            self.fresh = np.ones_like(self.hp, np.bool_)
        self.put_away(np.ones_like(self.going))

    def turn(self, row: int) -> None:
        plan, stances = self.plan, self.plan.stances[row]
        stance: Any = stances[0]
        chance: Any = int(plan.chance[stance])
        if len(stances) > 1:
            stance = self.stance[row]
            for later in stances[1:]:
                chance = chance + (stance >= later) * (plan.chance[later] - plan.chance[later - 1])
        self.attack(1 - plan.fighters[row].side, self.going & (self.hp[row] > 0), stance, chance)

    def turn_by_lot(self, rows: list[int], whose: Array) -> None:
        plan = self.plan
        at = whose * np.intp(len(whose)) + np.arange(len(whose))
        stance = self.stance.take(at) if plan.wears else whose
        able, chance = self.going & (self.hp.take(at) > 0), plan.chance.take(stance)
        for side in sorted({plan.fighters[row].side for row in rows}):
            self.attack(1 - side, able & ((whose >= plan.rows[1].start) == side), stance, chance)

    def attack(self, side: int, able: Array, stance: Any, chance: Any) -> None:
        """One attack on a side in each fight where the attacker is able. Only the blows that hit cost more."""
        plan, rolls, house, size = self.plan, self.rolls, self.plan.house, len(able)
        self.tally.attacks += int(np.count_nonzero(able))
        fights = np.flatnonzero(able & succeeds(rolls.d100(size), chance, house))
        if not (hits := len(fights)):
            return
        rows, standing = plan.rows[side], self.standing[side]
        target = choose_target(
            plan.tactics.targets, self.hp[rows.start : rows.stop], standing, lambda n: rolls.below(n, size)
        )
        row = target.take(fights).astype(np.intp) + rows.start
        at = row * size + fights
        hp, fresh, stances, weapon_hp = (
            each.reshape(-1) for each in (self.hp, self.fresh, self.stance, self.weapon_hp)
        )

        kind = int(plan.kind[stance]) if isinstance(stance, int) else plan.kind.take(stance.take(fights))
        damage = rolls.damage(plan.totals, kind * GRAIN, hits)
        guard = stances.take(at).astype(np.intp) if plan.wears else row
        weapon = weapon_hp.take(at) if plan.wears and house.parry_overflows else 0
        pair = kind * plan.stride + (guard * plan.worn + np.minimum(weapon, plan.worn - 1) if plan.worn > 1 else guard)
        evaded: Any = False
        parried: Any = False
        if plan.tactics.defence != "none":
            held = fresh.take(at) & succeeds(rolls.d100(hits), plan.defence_chance[side][pair], house)
            fresh[at] = False
            parried = held & plan.parries[side][pair]
            evaded = held ^ parried
        evasion = np.int16(0) + plan.evasion[side][guard]
        wear, _, wound = harm(damage, plan.armour[side][guard], evasion, evaded, weapon, parried, house)

        hp[at] = left = hp.take(at) - wound
        fallen = fights.take(np.flatnonzero(left <= 0))
        standing[fallen] = still = standing.take(fallen) - 1
        self.going[fallen] = still > plan.breaks_at[side]
        if plan.wears:
            at = at.take(worn := np.flatnonzero(parried))
            weapon_hp[at] = left = weapon_hp.take(at) - wear.take(worn)
            at = at.take(np.flatnonzero(left <= 0))
            stances[at] = following = stances.take(at) + 1
            weapon_hp[at] = plan.weapon_hp.take(following)

    def can_wound(self) -> Any:
        """The fights in which someone still stands who can get through some foe's armour."""
        plan = self.plan
        threats = np.array([plan.wounds[stances.start : stances.stop].any(axis=0) for stances in plan.stances])
        across = np.not_equal.outer(*[[each.side for each in plan.fighters]] * 2)
        if threats[across].all():
            return True
        alive = self.hp > 0
        found = np.zeros_like(self.going)
        for row, targets in enumerate(threats & across):
            found |= alive[row] & alive[targets].any(axis=0)
        return found

    def put_away(self, ended: Array) -> None:
        """Add the ended fights to the tally, and drop them."""
        plan, tally, done, kept = self.plan, self.tally, np.flatnonzero(ended), np.flatnonzero(~ended)
        hp = at_least_zero(self.hp.take(done, axis=1))
        hp += self.fled.take(done, axis=1) if len(self.fled) else 0
        dead, party = hp == 0, len(plan.rows[0])
        holds = [self.standing[side].take(done) > plan.breaks_at[side] for side in (0, 1)]
        tally.fights += len(done)
        tally.wins += int(np.count_nonzero(holds[0] & ~holds[1]))
        tally.draws += int(np.count_nonzero(holds[0] == holds[1]))
        tally.any_death += int(np.count_nonzero(dead[:party].any(axis=0)))
        tally.wipe_outs += int(np.count_nonzero(dead[:party].all(axis=0)))
        tally.deaths += [np.count_nonzero(row) for row in dead]
        tally.hp += hp.sum(axis=1, dtype=np.int32)
        tally.party_hp_squared += float(np.square(hp[:party].sum(axis=0, dtype=np.int32), dtype=float).sum())
        for name in ("hp", "stance", "weapon_hp", "fled", "standing", "lots", "going"):
            setattr(self, name, getattr(self, name).take(kept, axis=-1))


def simulate(plan: Plan, fights: int, rolls: Rolls, watch: Callable[[float], None]) -> Tally:
    """Play the fights in batches of a fixed size, so that memory is bounded and a seed always gives the same."""
    tally, size = Tally.empty(len(plan.fighters)), min(50_000, 2_000_000 // len(plan.fighters))
    for start in range(0, fights, size):
        Batch(plan, min(size, fights - start), rolls, tally).play(lambda: watch(tally.fights / fights))
    return tally
