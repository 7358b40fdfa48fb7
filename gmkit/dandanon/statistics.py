"""Rolling and allocating the nine statistics, and rolling against them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from gmkit.dice import Dice, Roll, Seed, d100, rng
from gmkit.errors import GmkitError, whole
from gmkit.names import find
from gmkit.render import Card

STATS = {
    "PSTR": "Physical strength",
    "MDEX": "Manual dexterity",
    "AGIL": "Agility",
    "HLTH": "Health",
    "MSTR": "Mental strength",
    "INTL": "Intelligence",
    "MEMR": "Memory",
    "PBUT": "Physical beauty",
    "SIZE": "Size",
}


class Limit(NamedTuple):
    """`stat` may be at most the `number` plus the `other` statistic, or with a `sign` of -1 less it."""

    stat: str
    number: int
    sign: int
    other: str

    def most(self, rolls: Mapping[str, int]) -> int:
        return self.number + self.sign * rolls[self.other]

    def broken_by(self, rolls: Mapping[str, int]) -> bool:
        return self.stat in rolls and self.other in rolls and rolls[self.stat] > self.most(rolls)

    def __str__(self) -> str:
        return f"{self.other} + {self.number}" if self.sign > 0 else f"{self.number} − {self.other}"


LIMITS = [
    Limit("PSTR", 10, 1, "SIZE"),
    Limit("PSTR", 5, 1, "HLTH"),
    Limit("AGIL", 30, -1, "SIZE"),
    Limit("AGIL", 10, 1, "MDEX"),
]
LIMITED = ("PSTR", "SIZE", "HLTH", "AGIL", "MDEX")


def stat_name(name: str) -> str:
    return "PBUT" if name.upper() == "BPUT" else find(name, STATS, "statistic")


def handedness(d20: int | None = None, d4: int | None = None, seed: Seed = None) -> str:
    """Right if the D20 is higher, left if the D4 is, and both on a tie."""
    random = rng(seed)
    right = Dice("D20").roll(random, shown=d20).total
    left = Dice("D4").roll(random, shown=d4).total
    if right == left:
        return "ambidextrous"
    return "right-handed" if right > left else "left-handed"


def nine_rolls(seed: Seed = None, *, pick_two: bool = False) -> list[Roll]:
    """Nine rolls of 2D10, or of the best two of 3D10. Each shows its dice, so that a player can pick another two."""
    random = rng(seed)
    dice = Dice("3D10kh2" if pick_two else "2D10")
    return [dice.roll(random) for _ in STATS]


def checked_rolls(rolls: Sequence[int | Roll]) -> list[int]:
    if len(rolls) != len(STATS):
        raise GmkitError(f"A character needs nine rolls, not {len(rolls)}.")
    return [whole("A roll of two D10", roll.total if isinstance(roll, Roll) else roll, 2, 20) for roll in rolls]


def _broken(rolls: Mapping[str, int]) -> list[Limit]:
    return [limit for limit in LIMITS if limit.broken_by(rolls)]


def broken_limits(rolls: Mapping[str, int]) -> list[str]:
    """A sentence for each of the four limits that the `rolls` placed so far, by statistic, break."""
    return [
        f"{limit.stat} {rolls[limit.stat]} is too high: it can be at most {limit}, which is {limit.most(rolls)}."
        for limit in _broken(rolls)
    ]


def _can_finish(placed: dict[str, int], left: list[int]) -> bool:
    open_stats = [stat for stat in LIMITED if stat not in placed]
    tries = (placed | dict(zip(open_stats, rolls, strict=True)) for rolls in permutations(left, len(open_stats)))
    return not _broken(placed) and any(not _broken(rolls) for rolls in tries)


def allocate(
    rolls: Sequence[int | Roll], priority: Sequence[str] = (), placed: Mapping[str, int] | None = None
) -> dict[str, int]:
    """Give each statistic in order of priority the highest roll that still leaves a legal character.

    `placed` has any of the rolls that are on their statistics already.
    """
    placed = dict(placed or {})
    left = sorted((Counter(checked_rolls(rolls)) - Counter(placed.values())).elements(), reverse=True)
    for stat in [stat for stat in dict.fromkeys([*map(stat_name, priority), *STATS]) if stat not in placed]:
        for i, roll in enumerate(left):
            if roll not in left[:i] and _can_finish(placed | {stat: roll}, left[:i] + left[i + 1 :]):
                placed[stat] = left.pop(i)
                break
        else:
            raise GmkitError(
                "These rolls have no legal allocation: every way breaks one of the four limits. Roll again."
            )
    return {stat: placed[stat] for stat in STATS}


@dataclass(frozen=True, repr=False)
class StatRoll(Card):
    """A roll against a statistic, with the check for an increase that a ×1 success earns."""

    stat: str
    score: int
    multiplier: int
    roll: int
    increase_roll: int | None = None
    card = "sentence"

    @property
    def chance(self) -> int:
        return self.score * self.multiplier

    @property
    def success(self) -> bool:
        return self.roll <= self.chance

    @property
    def increase_chance(self) -> int:
        return max(20 - self.score, 0) if self.success and self.multiplier == 1 else 0

    @property
    def increased(self) -> bool:
        return self.increase_roll is not None and self.increase_roll <= self.increase_chance

    def __repr__(self) -> str:
        text = f"{self.stat} × {self.multiplier} = {self.chance}%: rolled {self.roll}, "
        text += "a success." if self.success else "a failure."
        if self.increase_roll is not None:
            outcome = f"{self.stat} rises to {self.score + 1}" if self.increased else "no change"
            text += f" Increase at {self.increase_chance}%: rolled {self.increase_roll}, {outcome}."
        return text


def stat_roll(
    stat: str,
    score: int,
    multiplier: int,
    *,
    roll: int | None = None,
    increase_roll: int | None = None,
    seed: Seed = None,
) -> StatRoll:
    """A d100 against the `score` times the GM's `multiplier`. `roll` and `increase_roll` are typed d100s."""
    random = rng(seed)
    result = StatRoll(stat_name(stat), score, whole("The multiplier", multiplier, 1, 20), d100(roll, random))
    if not result.increase_chance:
        return result
    return StatRoll(result.stat, score, multiplier, result.roll, d100(increase_roll, random))
