"""One attack from start to finish, as a result that explains itself."""

from dataclasses import dataclass, replace
from math import ceil, isfinite
from random import Random
from typing import NamedTuple

from gmkit.dice import Roll, Seed, d100, rng
from gmkit.errors import GmkitError, RuleError, whole
from gmkit.hominid import health, tactics
from gmkit.hominid.blow import Harm, at_least_zero, harm, throw_chance
from gmkit.hominid.creature import Creature, Item, why_dead
from gmkit.hominid.skills import Attempt, Check, Outcome, check, use
from gmkit.names import find, the
from gmkit.render import Card, added
from gmkit.rules import BUILT_IN, Rules


@dataclass(frozen=True, repr=False)
class Blow(Card):
    """An attack, with `attacker` and `target` as it leaves them."""

    attacker: Creature
    target: Creature
    weapon: Item
    distance: int | None
    attack: Check
    defence: Check | None = None
    guard: Item | None = None  # the weapon that parried, as it now is
    damage: Roll | None = None
    bonus: int = 0
    harm: Harm = Harm(0, 0, 0)  # noqa: RUF009
    fatal: bool = False  # by the wound, or by the poison
    poison: Outcome | None = None  # what the weapon's coating did, if it acted
    card = "sentence"

    @property
    def hit(self) -> bool:
        return self.attack.success

    @property
    def wound(self) -> int:
        return int(self.harm.wound)

    @property
    def added(self) -> int:
        """What goes on top of the damage dice: the weapon's own plus, and the damage bonus."""
        return self.weapon.dice.plus + self.bonus

    @property
    def defended_by(self) -> str:
        """The defence that was tried, as `strike` takes it."""
        return {"Evasion": "evade", "Parry": "parry"}[self.defence.what] if self.defence else "none"

    @property
    def poison_damage(self) -> int:
        """What poison took, on top of the `wound`."""
        return self.poison.amount if self.poison else 0

    @property
    def working(self) -> str:
        """The sum, such as "1D8 [6] + 3 − 4 evaded − 1 armour = 4"."""
        if self.damage is None:
            return ""
        less = {"parried": self.harm.wear, "evaded": self.harm.dodged}
        if self.damage.total + self.bonus > self.harm.wear:  # some of it got past any parry
            less["armour"] = self.target.armour
        taken = "".join(f" − {points} {why}" for why, points in less.items() if points)
        return f"{self.damage.working}{added(self.bonus)}{taken} = {self.wound}"

    def tell(self, attacker: str, target: str, *, numbers: bool = True) -> str:
        """The blow in words, with these names for the two. Without `numbers` it is fit for the players."""
        reach = "" if self.distance is None else f" at {self.distance} m"
        text = f"{attacker} {'hits' if self.hit else 'misses'} {target}"
        text += f"{reach} ({self.attack})." if numbers else f" ({self.weapon.name.lower()})."
        if self.defence:
            does, do = ("evades", "evade") if self.defence.what == "Evasion" else ("parries", "parry")
            text += f" {target} {does}" if self.defence.success else f" {target} fails to {do}"
            text += f" ({self.defence})." if numbers else "."
        if self.hit and numbers:
            text += f" {self.working}."
        if self.guard and self.guard.broken:
            text += f" {the(self.guard.name, 'The')} breaks."
        elif self.guard and numbers:
            text += f" {the(self.guard.name, 'The')} has {self.guard.hp} HP left."
        if self.weapon.coated and self.wound:
            text += self._tell_poison(target, numbers)
        if self.fatal:
            text += f" {target} dies."
        return text

    def _tell_poison(self, target: str, numbers: bool) -> str:
        if self.poison is None:
            by_hand = f" {target} has no CON to resist potency {self.weapon.poison} with: enter any damage by hand."
            return f" The poison is spent.{by_hand if self.target.alive else ''}" if numbers else ""
        deed = f" {target} {'resists the poison' if self.poison.success else 'is poisoned'}"
        if not numbers:
            return f"{deed}."
        dice = "" if self.poison.success else f": {health.poison_dice(self.weapon.poison)} = {self.poison_damage} more"
        return f"{deed} ({self.poison.attempts[0].check}){dice}."

    def __repr__(self) -> str:
        return self.tell(self.attacker.name, self.target.name)


class Aim(NamedTuple):
    item: Item
    metres: int | None  # None when hand to hand
    chance: int

    def chance_with(self, modifier: int) -> int:
        return self.chance + modifier

    @property
    def why_harder(self) -> RuleError | None:
        """What a distance beyond the weapon's range has taken off the chance."""
        if self.metres is None or not (lost := -throw_chance(0, self.metres, self.item.range)):
            return None
        return RuleError(f"Beyond its range of {self.item.range} m: −{lost}% to hit.", "Throwing")


def _ready_weapon(attacker: Creature, weapon: str | Item | None, rules: Rules) -> Item:
    """The `weapon` of that name, or the one in hand, if the attacker can use it."""
    if dead := why_dead(attacker):
        raise dead
    item = attacker.weapon(weapon) if weapon else tactics.in_hand(attacker, rules.house)
    if item is None:
        reason = f"{attacker.name} has no attack. Roll it at the table, and enter the damage."
        raise RuleError(reason, "Quick combatants")
    if unusable := tactics.why_unusable(item):
        raise unusable
    return item


def aim(attacker: Creature, weapon: str | Item | None, distance: float | None, rules: Rules) -> Aim:
    """An attack before it is rolled: with the `weapon` of that name or the one in hand, thrown if at a `distance`."""
    item = _ready_weapon(attacker, weapon, rules)
    if distance is None:
        if reason := tactics.why_not_wielded(item):
            raise reason
        return Aim(item, None, attacker.chance(item.name))
    if not item.range:
        raise RuleError(f"{item.name} cannot be thrown. Sticks, rocks, cudgels and spears can.", "Throwing")
    if not (isinstance(distance, int | float) and isfinite(distance) and 0 <= distance <= 1000):
        raise GmkitError(f"A distance must be from 0 to 1,000 metres, not {distance!r}.")
    metres = ceil(distance)
    return Aim(item, metres, throw_chance(attacker.chance(item.name), metres, item.range))


def roll_attack(
    attacker: Creature,
    *,
    weapon: str | None = None,
    modifier: int = 0,
    roll: int | None = None,
    damage_roll: int | None = None,
    seed: Seed = None,
    rules: Rules = BUILT_IN,
) -> Outcome:
    """An attack on nobody in particular. `amount` is the damage, before any defence or armour."""
    random = rng(seed)
    item = _ready_weapon(attacker, weapon, rules)
    attack = attacker.attack_with(item, rules.house)
    attacker, result = use(attacker, attack.name, roll, random, rules, modifier)
    if not result.success:
        return Outcome.of(f"{attacker.name} misses", result, attacker)
    dice = item.dice.roll(random, shown=damage_roll)
    damage = at_least_zero(dice.total + attack.bonus)
    text = f"{attacker.name} hits ({result}): {dice.working}{added(attack.bonus)} = {damage} damage."
    return Outcome(text, True, (attacker,), damage, f"{attacker.name} hits.", (Attempt(attacker.name, result),))


def strike(
    attacker: Creature,
    target: Creature,
    *,
    weapon: str | Item | None = None,
    distance: float | None = None,
    modifier: int = 0,
    defence: str = "best",
    can_defend: bool = True,
    attack_roll: int | None = None,
    defence_roll: int | None = None,
    damage_roll: int | None = None,
    poison_roll: int | None = None,
    poison_damage_roll: int | None = None,
    seed: Seed = None,
    rules: Rules = BUILT_IN,
) -> Blow:
    """One attack, which saves nothing.

    Args:
        weapon: The name of an attack, for this blow alone. By default it is the weapon in hand.
        distance: In metres, for a throw or a shot.
        modifier: Added to the chance to hit.
        defence: "best", "evade", "parry" or "none".
        can_defend: False once the target has spent the round's one defence.
        attack_roll, defence_roll: Typed d100s.
        damage_roll: What the dice show, before any plus or bonus.
        poison_roll, poison_damage_roll: For a coated weapon that wounds: the d100 to resist, and what the D6s show.
    """
    random = rng(seed)
    house = rules.house
    item, metres, chance = aim(attacker, weapon, distance, rules)
    tactic = find(defence, ("best", "evade", "parry", "none"), "defence")
    tactic = tactic if can_defend else "none"
    attack = check(item.name, chance + whole("A modifier", modifier, -999, 999), attack_roll, random, rules)
    defence_roll = d100(defence_roll, random)
    damage = item.dice.roll(random, shown=damage_roll)
    used = item.but(thrown=True) if metres is not None and not item.shoots else item
    if used is not item:
        attacker = attacker.with_item(item, used)
    blow = Blow(attacker.ticked(item.name) if attack.success else attacker, target, item, metres, attack)
    if not blow.hit:
        return blow

    held = tactics.in_hand(target, house)
    plus = attacker.attack_with(item, house).bonus
    choice = tactics.choose_defence(tactic, target, held, item.dice, plus, house, thrown=metres is not None)
    if choice != "none":
        skill = "Evasion" if choice == "evade" else "Parry"
        blow = replace(blow, defence=check(skill, tactics.defences(target, held)[choice], defence_roll, random, rules))
    defended = blow.defence is not None and blow.defence.success
    evaded = defended and choice == "evade"
    parried = defended and choice == "parry"
    total = at_least_zero(damage.total + plus)
    result = harm(total, target.armour, target.chance("Evasion"), evaded, (held and held.hp) or 0, parried, house)
    if evaded:
        target = target.ticked("Evasion")
    if parried and held and held.hp:
        worn = held.but(hp=at_least_zero(held.hp - result.wear))
        target = target.with_item(held, worn).ticked(held.name)
        blow = replace(blow, guard=worn)
    fatal = 0 < target.hp <= result.wound
    blow = replace(blow, target=target.hurt(result.wound), damage=damage, bonus=plus, harm=result, fatal=fatal)
    return (
        _poisoning(blow, used, poison_roll, poison_damage_roll, random, rules) if used.coated and blow.wound else blow
    )


def _poisoning(blow: Blow, used: Item, roll: int | None, damage_roll: int | None, random: Random, rules: Rules) -> Blow:
    """The coating is gone after a wound. It acts on a target who still lives, and has CON to resist with."""
    if used in blow.attacker.gear:
        blow = replace(blow, attacker=blow.attacker.with_item(used, used.but(poison=0)))
    if not blow.target.alive or "CON" not in blow.target.characteristics:
        return blow
    outcome = health.poison(
        blow.target, potency=used.poison, roll=roll, damage_roll=damage_roll, seed=random, rules=rules
    )
    [victim] = outcome.people
    return replace(blow, target=victim, poison=outcome, fatal=not victim.alive)
