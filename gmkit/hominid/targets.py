"""Whom a played turn goes for. Each array has a row for each foe and a column for each fight: the tracker has one."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gmkit.hominid.line import gap

Array = NDArray[Any]


def _least(numbers: Array) -> tuple[Array, Array]:
    """The least in each column, and which rows have it. Numbers below 0 do not count.

    Read as unsigned, those are larger than all the rest. That is much quicker than masking them.
    """
    unsigned = numbers.view(f"u{numbers.itemsize}")
    least = np.minimum.reduce(unsigned)
    return least.view(numbers.dtype), unsigned == least


def nearest(place: Array | int, places: Array, hit_points: Array) -> tuple[Array, Array]:
    """The metres to the nearest foes who stand, and which they are."""
    gaps = gap(place, places)
    gaps |= -(hit_points <= 0).view(np.int8)  # -1 for the fallen
    return _least(gaps)


def choose_target(tactic: str, hit_points: Array, among: Array | None, pick: Callable[[Array], Any]) -> Array:
    """The row of the foe to attack: of those marked in `among`, or else of all who stand.

    Between n who would do, `pick(n)` draws a number below n.
    """
    if among is not None:
        hit_points = hit_points * among.view(np.int8)
    would_do = _least(hit_points - 1)[1] if tactic == "weakest" else hit_points > 0
    so_far = would_do.view(np.uint8) if len(would_do) < 256 else would_do.astype(np.intp)
    for above, row in pairwise(so_far):  # np.cumsum is many times slower down a column
        row += above
    passed_over = so_far[:-1] <= pick(so_far[-1])
    chosen: Array = np.add.reduce(passed_over.view(np.uint8), dtype=so_far.dtype)
    return chosen


def column(numbers: list[Any]) -> Array:
    """The foes of a single fight."""
    return np.array(numbers)[:, None]
