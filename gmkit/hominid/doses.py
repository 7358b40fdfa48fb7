"""Using a dose of poison: on a weapon, or given to someone. Either spends it."""

from dataclasses import replace

from gmkit.dice import Seed
from gmkit.errors import GmkitError, RuleError, whole
from gmkit.hominid import gear
from gmkit.hominid.creature import MOST_POTENCY, Creature, Item, same, why_dead
from gmkit.hominid.health import poison
from gmkit.hominid.skills import Outcome
from gmkit.hominid.tactics import why_unusable
from gmkit.names import the
from gmkit.rules import BUILT_IN, Rules


def potencies(carrier: Creature) -> list[int]:
    """Of each dose that someone carries, the strongest first."""
    return sorted((item.poison for item in carrier.gear if item.is_dose), reverse=True)


def _spend(carrier: Creature, potency: int | None) -> tuple[Creature, int]:
    """The carrier without a dose of that `potency`, or else their strongest, and what its potency was."""
    if not (carried := potencies(carrier)):
        raise RuleError(f"{carrier.name} carries no dose of poison.", "Poison")
    potency = carried[0] if potency is None else whole("Potency", potency, 1, MOST_POTENCY)
    if potency not in carried:
        raise GmkitError(f"{carrier.name} carries no dose of potency {potency}.")
    dose = next(item for item in carrier.gear if item.is_dose and item.poison == potency)
    return gear.drop(carrier, dose), potency


def coatable(owner: Creature) -> list[Item]:
    """The weapons that could take a dose now."""
    return [item for item in owner.gear if item.ready and not item.poison]


def _to_coat(owner: Creature, weapon: str) -> Item:
    named = owner.weapon(weapon)
    if clean := [item for item in coatable(owner) if item.name == named.name]:
        return clean[0]
    if named not in owner.gear:
        raise RuleError(f"Only a weapon that is carried can be coated, and {named.name} is not one.", "Poison")
    raise why_unusable(named) or RuleError(f"{the(named.name, 'The')} is coated already.", "Poison")


def coat(
    owner: Creature,
    carrier: Creature | None = None,
    *,
    weapon: str,
    potency: int | None = None,
    rules: Rules = BUILT_IN,
) -> Outcome:
    """Put a dose on a weapon. It acts on the first blow that wounds.

    Args:
        carrier: Whoever has the dose, if it is not the weapon's `owner`.
        weapon: The name of one of the owner's.
        potency: Which dose. By default it is the strongest.
    """
    if reason := why_dead(owner):
        raise reason
    item = _to_coat(owner, weapon)
    others = []
    if carrier is None or same(carrier, owner):
        owner, potency = _spend(owner, potency)
    else:
        carrier, potency = _spend(carrier, potency)
        others.append(carrier)
    deed = f"{owner.name} coats {the(item.name)} with poison"
    people = (owner.with_item(item, item.but(poison=potency)), *others)
    return Outcome(f"{deed} of potency {potency}.", True, people, potency, f"{deed}.")


def give_dose(
    victim: Creature,
    carrier: Creature,
    healer: Creature | None = None,
    *,
    potency: int | None = None,
    roll: int | None = None,
    damage_roll: int | None = None,
    medicines_roll: int | None = None,
    seed: Seed = None,
    rules: Rules = BUILT_IN,
) -> Outcome:
    """`poison`, from a dose that the `carrier` has. `potency` says which, and by default it is the strongest."""
    without, potency = _spend(carrier, potency)
    takes_it, treats_it = same(carrier, victim), healer is not None and same(carrier, healer)
    outcome = poison(
        without if takes_it else victim,
        without if treats_it else healer,
        potency=potency,
        roll=roll,
        damage_roll=damage_roll,
        medicines_roll=medicines_roll,
        seed=seed,
        rules=rules,
    )
    is_among_them = takes_it or (treats_it and not outcome.success)  # a poison that is resisted needs no healer
    people = outcome.people if is_among_them else (*outcome.people, without)
    return replace(outcome, text=f"{carrier.name}’s dose of potency {potency} is spent. {outcome.text}", people=people)
