"""What a fighter does when left to choose. "Play this turn" and the simulator both ask here."""

from collections.abc import Container
from functools import lru_cache
from math import ceil
from typing import Literal

from gmkit.dice import Dice
from gmkit.errors import RuleError
from gmkit.hominid.blow import at_least_zero, harm, parry_chance, succeeds, throw_chance
from gmkit.hominid.creature import Creature, Item
from gmkit.names import the
from gmkit.record import Record
from gmkit.rules import HouseRules
lazy from gmkit.dice.odds import odds

Defence = Literal["best", "evade", "parry", "none"]
Throws = Literal["spare", "all", "none"]


class Tactics(Record):
    defence: Defence = "best"
    targets: Literal["random", "weakest"] = "random"
    throws: Throws = "spare"  # anything throwable but the weapon in hand, that too, or nothing
    morale: Literal["last", "half", "foes"] = "last"  # who breaks on losing half: nobody, either side, or the foes

    def __str__(self) -> str:
        return self.in_words(apart=True)

    def in_words(self, *, apart: bool) -> str:
        """What is thrown matters only if anyone stands `apart`."""
        defence = {"best": "The best defence", "evade": "Evading", "parry": "Parrying", "none": "No defence"}
        targets = {"random": "random targets", "weakest": "the weakest target first"}
        morale = {"last": "to the last", "half": "until a side has lost half", "foes": "until the foes have lost half"}
        throws = {"spare": "throwing spare weapons", "all": "throwing every weapon", "none": "throwing nothing"}
        reach = f"{throws[self.throws]} from afar" if apart else "hand to hand"
        return f"{defence[self.defence]}, {targets[self.targets]}, {reach}, {morale[self.morale]}."

    def breaks_at(self, began: int, *, party: bool) -> int:
        """A side is out of the fight when no more than this many stand."""
        return began // 2 if self.morale == "half" or (self.morale == "foes" and not party) else 0


def why_unusable(item: Item) -> RuleError | None:
    """Why a weapon cannot be attacked with at all."""
    if item.ready:
        return None
    if item.broken:
        return RuleError(f"{the(item.name, 'The')} is broken.", "Broken weapons")
    return RuleError(f"{the(item.name, 'The')} was thrown. Pick it up first.", "Throwing")


def why_not_wielded(item: Item) -> RuleError | None:
    """Why a weapon cannot be the one in hand, to strike and parry with."""
    if item.ready and item.shoots:
        return RuleError(f"{the(item.name, 'A')} needs a distance. It is no use at close quarters.", "Weapon in hand")
    return why_unusable(item)


def missiles(creature: Creature) -> list[Item]:
    """All that they could throw or shoot now."""
    return [item for item in creature.weapons if item.ready and item.range]


def may_throw(creature: Creature, throws: str, house: HouseRules) -> list[Item]:
    """Those of their `missiles` that a tactic for throwing lets them use."""
    allowed = missiles(creature) if throws != "none" else []
    if throws == "spare" and (held := in_hand(creature, house)) in allowed:
        allowed.remove(held)
    return allowed


def why_no_throw(creature: Creature) -> RuleError | None:
    return None if missiles(creature) else RuleError("Nothing to throw.", "Throwing")


def _worth(creature: Creature, item: Item, metres: int, house: HouseRules) -> float:
    """The chance to hit at a distance, times the mean damage with the bonus."""
    return throw_chance(creature.score(item.name), metres, item.range) * (item.dice.mean + creature.bonus(house))


def arms(creature: Creature, house: HouseRules) -> list[Item]:
    """Close attacks in the order of use: the one wielded, then by chance × mean damage, and unarmed last."""

    def rank(item: Item) -> tuple[bool, bool, float, bool]:
        return item.name == creature.wields, item.name != "Unarmed", _worth(creature, item, 0, house), item.coated

    return sorted((item for item in creature.weapons if not why_not_wielded(item)), key=rank, reverse=True)


def in_hand(creature: Creature, house: HouseRules) -> Item | None:
    return next(iter(arms(creature, house)), None)


def best_to_throw(creature: Creature, metres: float, house: HouseRules, among: list[Item] | None = None) -> Item | None:
    """Of all that they could throw or shoot, or from `among` that, the best by chance × mean damage at a distance."""
    options = missiles(creature) if among is None else among
    return max(options, key=lambda item: _worth(creature, item, ceil(metres), house), default=None)


def thrown_across(creature: Creature, metres: float, house: HouseRules) -> Item:
    """What they attack with from afar, when the GM has named no weapon."""
    if best := best_to_throw(creature, metres, house):
        return best
    raise RuleError(f"It is {metres:g} m, and {creature.name} has nothing to throw.", "Distance")


def why_no_evasion(creature: Creature) -> RuleError | None:
    return None if "Evasion" in creature.skills else RuleError("No evasion without the skill.", "Evasion")


def why_no_parry(creature: Creature, held: Item | None, *, thrown: bool = False) -> RuleError | None:
    if creature.beast:
        return RuleError("No parry by a beast.", "Parry")
    if thrown:
        return RuleError("No parry against a throw or a shot.", "Parry")
    if not (held and held.hp):
        return RuleError("No parry without a weapon in hand.", "Parry")
    return None


def defences(creature: Creature, held: Item | None, *, thrown: bool = False) -> dict[str, int]:
    """The chance of each defence that is open."""
    open_ = {} if why_no_evasion(creature) else {"evade": creature.chance("Evasion")}
    if held and not why_no_parry(creature, held, thrown=thrown):
        open_["parry"] = parry_chance(creature.chance(held.name))
    return open_


def as_told(tactic: str, open_: Container[str]) -> str:
    """The defence that a tactic picks from those that are open. One told to parry evades when it cannot."""
    wanted = {"none": [], "evade": ["evade"]}.get(tactic, ["parry", "evade"])
    return next((defence for defence in wanted if defence in open_), "none")


def choose_defence(
    tactic: str, target: Creature, held: Item | None, dice: Dice, plus: int, house: HouseRules, *, thrown: bool = False
) -> str:
    """`evade`, `parry` or `none`. The best stops most on average."""
    open_ = defences(target, held, thrown=thrown)
    if tactic == "best" and held and len(open_) == 2:
        weapon_hp = held.hp if house.parry_overflows else 0
        tactic = _better(dice, plus, target.armour, open_["evade"], open_["parry"], weapon_hp, house)
    return as_told(tactic, open_)


@lru_cache(maxsize=2**14)
def _better(dice: Dice, plus: int, armour: int, evasion: int, parry: int, weapon_hp: int, house: HouseRules) -> str:
    totals, chances = odds(dice.term)

    def wound(evaded: bool, parried: bool) -> float:
        return float(
            harm(at_least_zero(totals + plus), armour, evasion, evaded, weapon_hp, parried, house).wound @ chances
        )

    def stopped(chance: int, less: float) -> float:
        return (wound(False, False) - less) * sum(succeeds(roll, chance, house) for roll in range(1, 101))

    return "parry" if stopped(parry, wound(False, True)) > stopped(evasion, wound(True, False)) + 1e-9 else "evade"
