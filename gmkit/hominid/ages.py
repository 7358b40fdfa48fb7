"""How old people are, and the numbers of a life."""

from pydantic import Field

from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError
from gmkit.hominid.creature import Creature
from gmkit.rules import BUILT_IN, Row, Rules


class Ages(Row):
    """How old someone is when first met. A row is for a person, a role, or else any Child or Adult."""

    file = "ages"
    what = "age"
    youngest: int = Field(ge=0, le=1000)
    oldest: int = Field(ge=0, le=1000)

    def model_post_init(self, context: object) -> None:
        if self.youngest > self.oldest:
            raise GmkitError(f"{self.name}: the youngest cannot be older than the oldest.")


class LifeNumber(Row):
    file = "life"
    what = "number of a tribe’s life"
    number: int = Field(ge=0, le=1000)
    meaning: str = ""


def life(rules: Rules) -> dict[str, int]:
    """The numbers by name. One that a GM has removed is as built in."""
    return {name: rules.rows(LifeNumber).get(name, row).number for name, row in BUILT_IN.rows(LifeNumber).items()}


def ages_of(name: str, rules: Rules) -> range:
    row = rules.rows(Ages).get(name) or BUILT_IN.rows(Ages)[name]
    return range(row.youngest, row.oldest + 1)


def fitting_ages(creature: Creature, rules: Rules) -> range:
    if creature.group == "child":
        return ages_of("Child", rules)
    rows = rules.rows(Ages)
    return ages_of(next((name for name in (creature.name, creature.role) if name in rows), "Adult"), rules)


def fitting_age(creature: Creature, seed: Seed = None, *, rules: Rules = BUILT_IN) -> int:
    """An age that suits someone's group and role, whoever their kin are."""
    return rng(seed).choice(fitting_ages(creature, rules))
