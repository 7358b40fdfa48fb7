"""The arithmetic of a blow. It holds for ints and NumPy arrays alike, so the tracker and the simulator share it."""

from typing import Any, NamedTuple

from gmkit.dice import half_up
from gmkit.rules import HouseRules

Number = Any  # an int or a bool, or an array of them with one for each fight


class Harm(NamedTuple):
    """Where a blow's damage went."""

    wear: Number  # into the parrying weapon
    dodged: Number
    wound: Number


def at_least_zero(number: Number) -> Number:
    return number * (number > 0)


def succeeds(roll: Number, chance: Number, house: HouseRules) -> Number:
    """A d100 succeeds at or under its chance."""
    return (roll <= chance) & (roll < 96) if house.high_rolls_fail else roll <= chance


def throw_chance(skill: int, distance: int, reach: int) -> int:
    """5% less for each metre beyond the weapon's range."""
    return skill - 5 * int(at_least_zero(distance - reach))


def parry_chance(skill: int) -> int:
    """Half the weapon's skill, rounded up."""
    return half_up(skill)


def harm(
    damage: Number,
    armour: Number,
    evasion: Number,
    evaded: Number,
    weapon_hp: Number,
    parried: Number,
    house: HouseRules,
) -> Harm:
    """A parry puts the whole blow into the weapon. Otherwise evasion takes off its tens, and armour its points."""
    wear = parried * (damage - at_least_zero(damage - weapon_hp) if house.parry_overflows else damage)
    dodged = evaded * (evasion // 10)
    return Harm(wear, dodged, at_least_zero(damage - wear - dodged - armour))
