"""The exact distribution of a dice expression."""

from functools import lru_cache, reduce
from math import comb

import numpy as np
from numpy.typing import NDArray

from gmkit.dice.notation import Number, Pool, Product, Sum, Term
from gmkit.errors import GmkitError

MOST_TOTALS = 100_000
MOST_PAIRS = 4_000_000

Odds = tuple[NDArray[np.int64], NDArray[np.float64]]


@lru_cache(maxsize=64)
def odds(term: Term) -> Odds:
    """Every possible total in rising order, and the probability of each."""
    match term:
        case Number(value):
            return np.array([value]), np.ones(1)
        case Pool(count, sides, keep, highest):
            _refuse_past(keep * (sides - 1) + 1, MOST_TOTALS)
            chances = _all_dice(count, sides) if keep == count else _highest_dice(count, sides, keep)
            return np.arange(keep, keep * sides + 1), chances if highest else chances[::-1]
        case Sum(parts):
            signed = ((sign, *odds(part)) for sign, part in parts)
            return reduce(_add, ((sign * totals[::sign], chances[::sign]) for sign, totals, chances in signed))
        case Product(left, right):
            return _pair(np.multiply, odds(left), odds(right))


def _refuse_past(size: int, limit: int) -> None:
    if size > limit:
        raise GmkitError(
            f"Exact odds are limited to {MOST_TOTALS:,} different totals, and to {MOST_PAIRS:,} pairs of totals "
            "where dice are multiplied. These dice can still be rolled."
        )


def _add(a: Odds, b: Odds) -> Odds:
    if any(totals[-1] - totals[0] >= len(totals) for totals, _ in (a, b)):  # gaps rule out a convolution
        return _pair(np.add, a, b)
    _refuse_past(len(a[0]) + len(b[0]) - 1, MOST_TOTALS)
    return np.arange(a[0][0] + b[0][0], a[0][-1] + b[0][-1] + 1), np.convolve(a[1], b[1])


def _pair(operation: np.ufunc, a: Odds, b: Odds) -> Odds:
    _refuse_past(len(a[0]) * len(b[0]), MOST_PAIRS)
    totals, places = np.unique(operation.outer(a[0], b[0]).ravel(), return_inverse=True)
    _refuse_past(len(totals), MOST_TOTALS)
    return totals, np.bincount(places, np.outer(a[1], b[1]).ravel()).astype(np.float64)


def _all_dice(count: int, sides: int) -> NDArray[np.float64]:
    return reduce(np.convolve, [np.full(sides, 1 / sides)] * count, np.ones(1))


def _highest_dice(count: int, sides: int, keep: int) -> NDArray[np.float64]:
    """Go down the faces, asking how many of the dice that are still open show this one."""
    size = keep * sides + 1
    if keep**2 * sides > 60_000 or size > 3_001:
        raise GmkitError(
            f"Exact odds of keeping {keep} dice of {sides:,} sides would take too long. They can still be rolled."
        )
    chances = np.zeros((keep + 1, size))  # by dice kept so far, then by their total
    chances[0, 0] = 1
    for face in range(sides, 0, -1):
        after = np.zeros_like(chances)
        after[keep] = chances[keep]
        for kept in range(keep):
            open_dice = count - kept
            wanted = keep - kept
            showing = [comb(open_dice, n) * (face - 1) ** (open_dice - n) / face**open_dice for n in range(wanted)]
            for n, chance in enumerate([*showing, max(1 - sum(showing), 0)]):
                after[kept + n, n * face :] += chance * chances[kept, : size - n * face]
        chances = after
    return chances[keep, keep:]
