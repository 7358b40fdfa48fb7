"""The skills of the camp: fire, food, tools and traps."""

from collections.abc import Sequence
from random import Random

from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.hominid import gear
from gmkit.hominid.creature import Creature
from gmkit.hominid.skills import Attempt, Outcome, check, use
from gmkit.names import count, the
from gmkit.record import Record
from gmkit.rules import BUILT_IN, Rules

CORE = "Stone core"


def _tries(typed: Sequence[int], count: int) -> list[int | None]:
    """The typed rolls, and then as many to roll as make up the count."""
    return [*typed, *[None] * (count - len(typed))]


def make_fire(
    person: Creature,
    *,
    tries: int = 12,
    rolls: Sequence[int] = (),
    modifier: int = 0,
    seed: Seed = None,
    rules: Rules = BUILT_IN,
) -> Outcome:
    """Try until the fire is lit, at ten minutes a try. Typed rolls are all the tries there are. `amount` is minutes."""
    random = rng(seed)
    made = []
    for roll in _tries(rolls, len(rolls) or whole("The number of tries", tries, 1, 144)):
        person, result = use(person, "Firemaking", roll, random, rules, modifier)
        made.append(Attempt(person.name, result))
        if result.success:
            break
    minutes = 10 * len(made)
    deed = f"{person.name} has {'a' if result.success else 'no'} fire after {minutes} minutes"
    rolled = ", ".join(str(each.check.roll) for each in made)
    text = f"{deed} (Firemaking {result.chance}%, rolled {rolled})."
    return Outcome(text, result.success, (person,), minutes, f"{deed}.", tuple(made))


def forage(
    person: Creature,
    *,
    hours: int = 1,
    rolls: Sequence[int] = (),
    modifier: int = 0,
    seed: Seed = None,
    rules: Rules = BUILT_IN,
) -> Outcome:
    """A try an hour, and a meal for each success. Each typed roll is an hour too. `amount` is meals."""
    random = rng(seed)
    results = []
    for roll in _tries(rolls, whole("The hours of foraging", hours, 1, 24)):
        person, result = use(person, "Foraging", roll, random, rules, modifier)
        results.append(result)
    meals = sum(each.success for each in results)
    made = ", ".join(str(each.roll) for each in results)
    deed = f"{person.name} finds {count(meals, 'meal')} in {count(len(results), 'hour')}"
    text = f"{deed} (Foraging {result.chance}%, rolled {made})."
    attempts = tuple(Attempt(person.name, each) for each in results)
    return Outcome(text, meals > 0, (person,), meals, f"{deed}.", attempts)


def craft(
    person: Creature,
    *,
    item: str,
    hp: int | None = None,
    roll: int | None = None,
    modifier: int = 0,
    seed: Seed = None,
    rules: Rules = BUILT_IN,
) -> Outcome:
    """Carve or knap the `item` of that name. Knapping uses up a stone core, which a failure ruins.

    `hp` is what a new weapon's dice showed, and `roll` a typed d100.
    """
    random = rng(seed)
    row = gear.wares(rules)[item]
    if not row.craft:
        raise GmkitError(f"{row.name} is not made by Carving or Flintknapping.")
    made = gear.make(row, random, hp)
    knapping = row.craft == "Flintknapping"
    if knapping and all(each.name != CORE for each in person.gear):
        raise GmkitError(f"Flintknapping needs a stone core, and {person.name} has none. Find another first.")
    person, result = use(gear.drop(person, CORE) if knapping else person, row.craft, roll, random, rules, modifier)
    if result.success:
        return Outcome.of(f"{person.name} makes {the(row.name)}", result, gear.give(person, made, rules=rules))
    return Outcome.of(f"{person.name} {'ruins the core' if knapping else 'spoils the work'}", result, person)


class Trap(Record):
    """A trap that is set. It is checked each day at its builder's skill, until it catches something."""

    builder: str
    skill: int
    place: str
    waited: int | None = None  # the days for which a catch has lain in it

    def catches(self, random: Random, rules: Rules, roll: int | None = None) -> bool:
        return check("Traps", self.skill, roll, random, rules).success


def build_trap(
    person: Creature, *, roll: int | None = None, modifier: int = 0, seed: Seed = None, rules: Rules = BUILT_IN
) -> Outcome:
    """One roll to build. `amount` is the chance of a catch each day."""
    person, result = use(person, "Traps", roll, seed, rules, modifier)
    done = "sets a trap" if result.success else "builds a trap that will not work"
    return Outcome.of(f"{person.name} {done}", result, person, amount=person.skills["Traps"])


def disarm_trap(
    person: Creature, *, roll: int | None = None, modifier: int = 0, seed: Seed = None, rules: Rules = BUILT_IN
) -> Outcome:
    """One roll to disarm. A failure springs the trap."""
    person, result = use(person, "Traps", roll, seed, rules, modifier)
    return Outcome.of(f"{person.name} {'disarms' if result.success else 'springs'} the trap", result, person)
