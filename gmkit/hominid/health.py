"""Healing, poison, and what a day does to the wounded and the sick."""

from random import Random

from gmkit.dice import Dice, Seed, half_up, rng
from gmkit.errors import GmkitError, RuleError, whole
from gmkit.hominid.creature import MOST_POTENCY, Creature, same, why_dead
from gmkit.hominid.skills import Attempt, Outcome, check, use
from gmkit.rules import BUILT_IN, Notation, Row, Rules


class Stage(Row):
    """A stage of the disease, from the given day of illness on. The course is gmkit's own."""

    file = "disease-course"
    what = "stage"
    day: int
    damage: Notation = "0"  # each day
    description: str = ""


def why_no_care(patient: Creature) -> RuleError | None:
    """Why neither Healing nor Medicines can help."""
    if not patient.alive:
        return RuleError(f"{patient.name} is dead. Set their HP by hand to bring them back.", "Death")
    if patient.hp == patient.max_hp:
        return RuleError(f"{patient.name} is not wounded.", "Healing")
    return None


def why_no_healing(patient: Creature) -> RuleError | None:
    if reason := why_no_care(patient):
        return reason
    if patient.tended:
        once = f"Healing can be tried once until the next wound, and {patient.name} has had that try."
        return RuleError(once, "Healing")
    return None


def heal(
    healer: Creature,
    patient: Creature,
    *,
    modifier: int = 0,
    roll: int | None = None,
    seed: Seed = None,
    rules: Rules = BUILT_IN,
) -> Outcome:
    """Healing restores 1 HP, or 2 on a critical. A patient gets one attempt until the next wound."""
    if reason := why_no_healing(patient):
        raise reason
    after, result = use(healer, "Healing", roll, seed, rules, modifier)
    tended = (after if same(healer, patient) else patient).healed(result.success + result.critical).but(tended=True)
    gain = tended.hp - patient.hp
    done = f"heals {gain} HP of" if result.success else "cannot help"
    people = [tended] if same(healer, patient) else [after, tended]
    return Outcome.of(f"{healer.name} {done} {patient.name}’s wounds", result, *people, amount=gain)


def resistance(constitution: int, potency: int) -> int:
    """50%, and 5% for each point by which CON exceeds the potency."""
    return (constitution - potency) * 5 + 50


def poison_dice(potency: int) -> Dice:
    """A D6 for each full 4 points, and always one."""
    return Dice(f"{max(1, potency // 4)}D6")


def poison(
    victim: Creature,
    healer: Creature | None = None,
    *,
    potency: int,
    roll: int | None = None,
    damage_roll: int | None = None,
    medicines_roll: int | None = None,
    seed: Seed = None,
    rules: Rules = BUILT_IN,
) -> Outcome:
    """Unless resisted, 1D6 for each 4 points of potency, past armour.

    Args:
        healer: Someone whose Medicines can halve the damage.
        roll, medicines_roll: Typed d100s, for the victim's resistance and for the healer.
        damage_roll: What the D6s show.
    """
    if reason := why_dead(victim):
        raise reason
    random = rng(seed)
    potency = whole("Potency", potency, 1, MOST_POTENCY)
    if "CON" not in victim.characteristics:
        raise GmkitError(f"{victim.name} has no CON to resist with. Enter the damage instead.")
    resisted = check("Resistance", resistance(victim.characteristics["CON"], potency), roll, random, rules)
    if resisted.success:
        return Outcome.of(f"{victim.name} resists the poison", resisted, victim)
    dice = poison_dice(potency).roll(random, shown=damage_roll)
    deed = f"{victim.name} is poisoned"
    text = f"{deed} ({resisted}): {dice!r}."
    damage = dice.total
    helpers = []
    attempts = [Attempt(victim.name, resisted)]
    if healer:
        after, cure = use(healer, "Medicines", medicines_roll, random, rules)
        attempts.append(Attempt(healer.name, cure))
        damage = half_up(damage) if cure.success else damage
        done = f"halves it to {damage}" if cure.success else "finds no remedy"
        text += f" {healer.name} {done} ({cure})."
        if same(healer, victim):
            victim = after
        else:
            helpers.append(after)
    victim = victim.hurt(damage)
    if not victim.alive:
        text += f" {victim.name} dies."
    return Outcome(text, False, (victim, *helpers), damage, f"{deed}.", tuple(attempts))


def stage(creature: Creature, rules: Rules, days_on: int = 0) -> Stage | None:
    """How far the disease has gone, or will have some days on."""
    if creature.sick_days is None:
        return None
    reached = [each for each in rules.rows(Stage).values() if each.day <= creature.sick_days + days_on]
    return max(reached, key=lambda each: each.day, default=None)


def wasting(creature: Creature, rules: Rules) -> Dice:
    """The HP that the disease will take tomorrow."""
    reached = stage(creature, rules, days_on=1)
    return Dice(reached.damage if reached else "0")


def after_task(creature: Creature) -> Creature:
    """A ceremony and war paint last for one task."""
    return creature.but(inspired=None, painted=False) if creature.inspired or creature.painted else creature


def after_a_day(
    creature: Creature,
    random: Random,
    rules: Rules,
    *,
    resting: bool,
    medicine_roll: int | None = None,
    rest_roll: int | None = None,
    disease_roll: int | None = None,
) -> Creature:
    """Medicine adds 1D3 HP the next day, and a week of rest another 1D3. The sick get worse instead of resting."""
    creature = after_task(creature)
    if not creature.alive:
        return creature
    if creature.dosed:
        creature = creature.healed(Dice("1D3").roll(random, shown=medicine_roll).total).but(dosed=False)
    if creature.sick_days is not None:
        damage = wasting(creature, rules).roll(random, shown=disease_roll).total
        return creature.but(sick_days=creature.sick_days + 1).hurt(damage)
    if not resting or creature.hp == creature.max_hp:
        return creature
    if creature.rested + 1 < 7:
        return creature.but(rested=creature.rested + 1)
    return creature.healed(Dice("1D3").roll(random, shown=rest_roll).total).but(rested=0)


def after_days(
    creature: Creature,
    days: int,
    random: Random,
    rules: Rules,
    *,
    resting: bool,
    medicine_roll: int | None = None,
    rest_roll: int | None = None,
    disease_roll: int | None = None,
) -> Creature:
    """`after_a_day` for some `days` in a row. A typed `disease_roll` is for the first of them."""
    for _ in range(days):
        before = creature
        creature = after_a_day(
            before,
            random,
            rules,
            resting=resting,
            medicine_roll=medicine_roll,
            rest_roll=rest_roll,
            disease_roll=disease_roll,
        )
        if creature is before:  # no later day can change them either
            break
        disease_roll = None
    return creature
