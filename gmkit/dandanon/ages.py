"""Ages. The tables give them in a human's years, which each race stretches to its own lifespan."""

from math import ceil
from random import Random

from pydantic import Field

from gmkit.rules import BUILT_IN, Row, Rules


class Milestone(Row):
    file = "dandanon-ages"
    what = "age"
    years: int = Field(ge=1, le=200)


class Ages:
    """The milestones of one race's life. A race with no `lifespan` ages as humans do."""

    def __init__(self, lifespan: int | None, rules: Rules) -> None:
        rows = BUILT_IN.rows(Milestone) | rules.rows(Milestone)
        self.usual = rows["Lifespan"].years
        self.lifespan = max(lifespan or self.usual, 1)
        self.apprentice = rows["Apprentice"].years
        self.grown = rows["Grown"].years
        self.leaves_home = rows["Leaves home"].years
        self.last_child = rows["Last child"].years
        self.oldest = rows["Oldest"].years
        self.oldest_player = rows["Oldest player"].years
        self.between_mates = rows["Between mates"].years

    def first(self, years: int) -> int:
        """The first age at which one of the race is like a human of those `years`."""
        return ceil(years * self.lifespan / self.usual)

    def own(self, years: int, random: Random) -> int:
        """Any such age."""
        first = self.first(years)
        return first + int(random.random() * (self.first(years + 1) - first))

    def human(self, age: int) -> int:
        """The years of a human who is as far through life."""
        return age * self.usual // self.lifespan

    def of_an_adult(self, random: Random, *, player: bool = False) -> int:
        """The young are commoner than the old, and a player's character is always young."""
        oldest = self.oldest_player if player else self.oldest
        return self.own(int(random.triangular(self.grown, oldest, self.grown)), random)
