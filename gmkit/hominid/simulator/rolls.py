"""The dice of a simulation. Each says what it is for, by the name under which the tracker takes it typed."""

from functools import lru_cache
from typing import Any

import numpy as np

from gmkit.dice import Dice
from gmkit.dice.odds import odds
from gmkit.hominid.blow import at_least_zero
from gmkit.hominid.targets import Array

GRAIN = 2**16  # each draw is one of this many equally likely numbers


@lru_cache(maxsize=128)
def totals(dice: Dice, plus: int = 0) -> Array:
    """A stretch of GRAIN, from low to high, in which each total of some damage has its share."""
    each, chances = odds(dice.term)
    shares = chances.cumsum().searchsorted((np.arange(GRAIN) + 0.5) / GRAIN)
    stretch: Array = at_least_zero(each.take(shares, mode="clip") + plus).astype(np.int16)
    return stretch


class Rolls:
    """Each roll is made from 16 random bits."""

    def __init__(self, seed: int) -> None:
        self.bits = np.random.SFC64(seed)

    def _draw(self, count: int) -> Array:
        return self.bits.random_raw((count + 3) // 4).view(np.uint16)[:count]

    def _below(self, limit: Any, count: int) -> Array:
        scaled = self._draw(count).astype(np.uint32)
        scaled *= limit
        scaled >>= 16
        return scaled.astype(np.uint8)

    def pick(self, limits: Array) -> Array:
        """A number below each limit."""
        return self._below(limits, len(limits))

    def d100(self, purpose: str, count: int) -> Array:
        return self._below(100, count).view(np.int8) + 1

    def damage(self, purpose: str, stretches: Array, which: Any, count: int) -> Array:
        """`stretches` has a row of `totals` for each kind of damage. `which` is one row, or a row for each roll."""
        draws = self._draw(count)
        if isinstance(which, np.ndarray):
            rolled: Array = stretches.take(which.astype(np.int32) * GRAIN + draws)
        else:
            rolled = stretches[which].take(draws)
        return rolled

    def lots(self, number: int, count: int) -> Array:
        """A column for each of `count` fights, with the numbers below `number` in a random order."""
        places = np.zeros((number, count), np.uint8)
        for row in range(1, number):  # each pushes in among those before, at any place
            places[row] = self._below(row + 1, count)
            places[:row] += (places[:row] >= places[row]).view(np.uint8)
        return places
