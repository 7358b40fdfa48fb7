"""Distance, moving and pits, all of which are gmkit's own. Everyone has a place on one line, in whole metres.

`gap` and `step` hold for ints and NumPy arrays alike, so the tracker and the simulator share them.
"""

from pydantic import Field

from gmkit.dice import Dice, Seed, rng
from gmkit.hominid.bestiary import blocks
from gmkit.hominid.blow import Number, at_least_zero, throw_chance
from gmkit.hominid.creature import Creature, Item
from gmkit.hominid.skills import Outcome, check
from gmkit.hominid.tactics import best_to_throw, may_throw
from gmkit.rules import BUILT_IN, Row, Rules

FARTHEST = 500  # metres from 0, either way


class LineNumber(Row):
    file = "line"
    what = "number of the line"
    number: int = Field(ge=1, le=1000)
    description: str = ""


def _number(name: str, rules: Rules) -> int:
    return rules.rows(LineNumber)[name].number


def gap(place: Number, other: Number) -> Number:
    return abs(place - other)


def step(place: Number, goal: Number, pace: Number) -> Number:
    """Where a turn's move toward the `goal` ends, which is never past it."""
    return goal - at_least_zero(goal - place - pace) + at_least_zero(place - goal - pace)


def pace(creature: Creature, rules: Rules) -> int:
    """The metres that someone covers in a turn."""
    block = blocks(rules).get(creature.species) if creature.beast else None
    if block and block.pace:
        return block.pace
    return _number("Pace of a beast" if creature.beast else "Pace of a hominid", rules)


def missile(creature: Creature, metres: int, throws: str, rules: Rules) -> Item | None:
    """What a played turn throws or shoots at a distance, if anything is worth it."""
    least = _number("Least share of the skill to throw", rules)

    def is_worth_it(item: Item) -> bool:
        skill = creature.score(item.name)
        return 100 * throw_chance(skill, metres, item.range) >= least * skill > 0

    allowed = may_throw(creature, throws, rules.house)
    return best_to_throw(creature, metres, rules.house, list(filter(is_worth_it, allowed)))


def fall_dice(creature: Creature, rules: Rules) -> Dice:
    number = min(max(creature.characteristics.get("SIZ", 0), 0) // _number("SIZ for each D6 of a fall", rules), 1000)
    return Dice(f"{number}D6" if number else "0")


def climb_chance(creature: Creature, rules: Rules) -> int:
    if "Climb" not in creature.skills:
        creature = creature.but(skills=creature.skills | {"Climb": _number("Climb without the skill", rules)})
    return creature.chance("Climb")


def fall(creature: Creature, *, damage_roll: int | None = None, seed: Seed = None, rules: Rules = BUILT_IN) -> Outcome:
    """A fall into a pit, which armour does not soften. `damage_roll` is what the dice show."""
    roll = fall_dice(creature, rules).roll(rng(seed), shown=damage_roll)
    after = creature.hurt(roll.total)
    deed = f"{creature.name} falls into a pit{'' if after.alive or not creature.alive else ', and dies'}"
    text = f"{deed}: {roll!r}." if roll.total else f"{deed}, unhurt."
    return Outcome(text, False, (after,), roll.total, f"{deed}.")


def climb(creature: Creature, *, roll: int | None = None, seed: Seed = None, rules: Rules = BUILT_IN) -> Outcome:
    """One try at getting out of a pit. `roll` is a typed d100."""
    result = check("Climb", climb_chance(creature, rules), roll, seed, rules)
    after = creature.ticked("Climb") if result.success and "Climb" in creature.skills else creature
    return Outcome.of(f"{creature.name} {'climbs out of' if result.success else 'is still in'} the pit", result, after)
