"""Playing many fights at once, on arrays shaped fighters × fights.

It has no rules of its own. They come from `blow`, `line`, `targets`, `tactics` and `health`, as the tracker's do.
"""

from collections.abc import Callable
from math import ceil

import numpy as np

from gmkit.hominid.simulator.batch import Batch
from gmkit.hominid.simulator.plan import Plan
from gmkit.hominid.simulator.rolls import Rolls
from gmkit.hominid.simulator.tally import Tally

__all__ = ["Batch", "Plan", "Rolls", "Tally", "simulate"]

MOST_IN_A_BATCH = 100_000  # fights
MOST_CELLS = 2_000_000  # fighters × fights


def _keep_freed_memory() -> None:
    """Linux's allocator keeps about as much freed memory as its largest freed block, and gives the rest back.

    Without one large block, each turn's arrays are fetched anew from the system, which takes up to half the time.
    """
    np.empty(24_000_000, np.uint8)


def simulate(plan: Plan, fights: int, rolls: Rolls, watch: Callable[[float], None]) -> Tally:
    """Play the fights in batches of a bounded size, so that memory is bounded and a seed always gives the same."""
    _keep_freed_memory()
    tally, size = Tally.empty(len(plan.fighters)), min(MOST_IN_A_BATCH, MOST_CELLS // len(plan.fighters))
    size = ceil(fights / ceil(fights / size))  # since a small last batch would cost nearly as much as a full one
    for start in range(0, fights, size):
        Batch(plan, min(size, fights - start), rolls, tally).play(lambda: watch(tally.fights / fights))
    return tally
