"""Whom a played turn goes for. Each array has a row for each foe and a column for each fight: the tracker has one."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gmkit.hominid.line import gap

Array = NDArray[Any]


def _least(numbers: Array, among: Array) -> tuple[Array, Array]:
    """The least of the numbers that are marked in `among`, and which of those have it. None may be below 0."""
    top = numbers.dtype.type(np.iinfo(numbers.dtype).max)
    below_top = (top - numbers) * among.view(np.int8)  # which is 0 for the unmarked, and quicker than np.where
    most = below_top.max(axis=0)
    return top - most, below_top == most


def nearest(place: Array | int, places: Array, standing: Array) -> tuple[Array, Array]:
    """The metres to the nearest foes who stand, and which they are."""
    return _least(gap(place, places), standing)


def choose_target(tactic: str, hit_points: Array, among: Array, pick: Callable[[Array], Any]) -> Array:
    """The row of the foe to attack, of those marked in `among`. Between n who would do, `pick(n)` draws below n."""
    if tactic == "weakest":
        _, among = _least(hit_points, among)
    so_far = among.astype(np.min_scalar_type(len(among)))
    for above, row in pairwise(so_far):  # np.cumsum is many times slower down a column
        row += above
    passed_over = so_far[:-1] <= pick(so_far[-1])
    chosen: Array = passed_over.view(np.uint8).sum(axis=0, dtype=so_far.dtype)
    return chosen


def column(numbers: list[Any]) -> Array:
    """The foes of a single fight."""
    return np.array(numbers)[:, None]
