"""Many rolls at once, with NumPy."""

from functools import reduce
from operator import add
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gmkit.dice.notation import Number, Pool, Product, Sum, Term
from gmkit.errors import whole

MOST_ROLLS = 100_000_000
BATCH = 65_536  # small enough to stay in the processor's cache


def sample(term: Term, count: int, random: Random) -> NDArray[np.int64]:
    """The totals of `count` rolls."""
    totals = np.empty(whole("The number of rolls", count, 0, MOST_ROLLS), np.int64)
    generator = np.random.default_rng(random.getrandbits(128))
    for start in range(0, count, BATCH):
        totals[start : start + BATCH] = _draw(term, min(BATCH, count - start), generator)
    return totals


def _draw(term: Term, size: int, generator: np.random.Generator) -> Any:
    """A pool comes in the narrowest type that holds it, and is widened only for arithmetic."""

    def wide(part: Term) -> Any:
        return np.asarray(_draw(part, size, generator), np.int64)

    match term:
        case Number(value):
            return value
        case Sum(parts):
            return reduce(add, (wide(part) if sign > 0 else -wide(part) for sign, part in parts))
        case Product(left, right):
            return wide(left) * wide(right)
        case Pool(count, sides, keep, highest):
            kind = np.int16 if count * sides < 2**15 - 1 else np.int32
            faces = (generator.integers(1, sides + 1, size, dtype=kind) for _ in range(count))
            if keep == count:
                return reduce(add, faces) if count else 0
            # Each die sinks through the kept ones, pushing out the worst. This beats sorting short rows.
            better, worse = (np.maximum, np.minimum) if highest else (np.minimum, np.maximum)
            kept: list[Any] = []
            for face in faces:
                for i, held in enumerate(kept):
                    kept[i], face = better(held, face), worse(held, face)
                if len(kept) < keep:
                    kept.append(face)
            return sum(kept)
