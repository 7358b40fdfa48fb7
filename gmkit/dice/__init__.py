"""Dice notation. One parse serves a single roll, bulk rolls and exact odds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from math import floor
from numbers import Integral
from random import Random
from typing import TYPE_CHECKING, NamedTuple

lazy import pandas as pd

from gmkit.dice.notation import Number, Pool, Product, Sum, Term, bounds, parse
from gmkit.errors import GmkitError, whole
from gmkit.render import Card, added
lazy from gmkit.dice.bulk import sample
lazy from gmkit.dice.odds import odds as exact_odds  # `odds` is its module here

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["Dice", "Roll", "Seed", "d100", "half_up", "rng", "roll", "streams"]

Seed = int | Random | None
"""A number to repeat a result, a generator to share among several rolls, or None for a fresh result."""


def rng(seed: Seed) -> Random:
    """The generator for a seed. A generator is passed through."""
    if isinstance(seed, Random):
        return seed
    if seed is not None and not isinstance(seed, Integral):
        raise GmkitError(f"A seed must be a whole number, not {seed!r}.")
    return Random(None if seed is None else int(seed))


def streams(seed: Seed) -> Callable[[str], Random]:
    """A generator for each named part of a result, so that giving one part never moves another."""
    root = rng(seed).getrandbits(64)
    return lambda part: Random(f"{root} {part}")


def half_up(number: int) -> int:
    """Half, rounded up."""
    return (number + 1) // 2


def d100(typed: int | None = None, seed: Seed = None) -> int:
    """The d100 that was typed in from the table, or else a rolled one."""
    rolled = rng(seed).randint(1, 100)  # even if one is typed, so that later rolls stay as they were
    return rolled if typed is None else whole("A d100 roll", typed, 1, 100)


class Face(NamedTuple):
    """What one die showed, and whether it counts."""

    number: int
    kept: bool = True

    def __str__(self) -> str:
        return str(self.number) if self.kept else f"({self.number})"


@dataclass(frozen=True, repr=False)
class Roll(Card):
    """A total, and the working that shows each die. Dropped dice stand in round brackets."""

    total: int
    working: str
    faces: tuple[Face, ...] = field(default=(), compare=False)  # a typed roll has none
    card = "roll"

    def __int__(self) -> int:
        return self.total

    def __repr__(self) -> str:
        return f"{self.working} = {self.total}"


@dataclass(frozen=True, init=False, repr=False)
class Dice(Card):
    """A dice expression such as `3D6+6`, `d%`, `4d6d1` or `(2d6+6)×5`."""

    term: Term
    min: int = field(compare=False)
    max: int = field(compare=False)
    card = "dice"

    def __init__(self, notation: str) -> None:
        term = parse(str(notation))
        low, high = bounds(term)
        vars(self).update(term=term, min=low, max=high)

    def __str__(self) -> str:
        return str(self.term)

    def __repr__(self) -> str:
        return f"Dice({str(self)!r})"

    @cached_property
    def mean(self) -> float:
        """The exact average."""
        return _mean(self.term)

    @property
    def typical(self) -> int:
        """The average as a whole number, with halves rounded up."""
        return floor(self.mean + 0.5)

    @property
    def plus(self) -> int:
        """What is added to the dice at the end: 2 for `1D8+2`."""
        return sum(sign * term.value for sign, term in self._parts if isinstance(term, Number))

    @property
    def bare(self) -> str:
        """The dice without that plus: `1D8` for `1D8+2`."""
        dice = tuple((sign, term) for sign, term in self._parts if not isinstance(term, Number))
        return str(self.term if dice == ((1, self.term),) else Sum(dice))

    @property
    def _parts(self) -> tuple[tuple[int, Term], ...]:
        return self.term.parts if type(self.term) is Sum else ((1, self.term),)

    def roll(self, seed: Seed = None, *, shown: int | None = None, what: str = "") -> Roll:
        """Roll once. `shown` is what real dice showed instead, before the plus, and `what` is what they were for."""
        rolled = Roll(*_roll(self.term, rng(seed)))  # even if one is typed, so that later rolls stay as they were
        if shown is None:
            return rolled
        dice = f"The {self.bare} for {what}" if what else f"The dice of {self}, before any plus,"
        whole(dice, shown, self.min - self.plus, self.max - self.plus)
        return Roll(shown + self.plus, f"{self.bare} [{shown}]{added(self.plus)}".strip())

    def sample(self, count: int, seed: Seed = None) -> "NDArray[np.int64]":
        """The totals of many rolls."""
        return sample(self.term, count, rng(seed))

    def odds(self) -> "pd.Series[float]":
        """The exact probability of each total."""
        totals, chances = exact_odds(self.term)
        return pd.Series(chances, index=pd.Index(totals, name="total", copy=True), name="probability", copy=True)


def roll(notation: str, seed: Seed = None) -> Roll:
    """Roll a `notation` such as "3D6+6" once. A `seed` makes the result repeat."""
    return Roll(*_roll(parse(str(notation)), rng(seed)))


def _roll(term: Term, random: Random) -> tuple[int, str, tuple[Face, ...]]:
    match term:
        case Number(value):
            return value, str(value), ()
        case Pool(count, sides, keep, highest):
            numbers = [int(random.random() * sides) + 1 for _ in range(count)]
            if keep == count:
                return sum(numbers), f"{term} {numbers}", tuple(map(Face, numbers))
            kept = sorted(range(count), key=numbers.__getitem__, reverse=highest)[:keep]
            faces = tuple(Face(number, i in kept) for i, number in enumerate(numbers))
            return sum(numbers[i] for i in kept), f"{term} [{', '.join(map(str, faces))}]", faces
        case Sum(parts):
            total, faces = 0, ()
            workings = []
            for sign, part in parts:
                rolled, working, shown = _roll(part, random)
                faces += shown
                total += sign * rolled
                workings.append(working)
            return total, term.join(workings, " "), faces
        case Product(left, right):
            a, a_text, a_faces = _roll(left, random)
            b, b_text, b_faces = _roll(right, random)
            return a * b, term.join([a_text, b_text], " "), a_faces + b_faces


def _mean(term: Term) -> float:
    match term:
        case Number(value):
            return value
        case Pool(count, sides, keep) if keep == count:
            return count * (sides + 1) / 2
        case Sum(parts):
            return sum(sign * _mean(part) for sign, part in parts)
        case Product(left, right):
            return _mean(left) * _mean(right)
    totals, chances = exact_odds(term)
    return float(totals @ chances)
