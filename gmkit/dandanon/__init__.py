"""Dandanon: statistics, races, social class and characters."""

from gmkit.dandanon.characters import Character, character, crowd, edit, npc
from gmkit.dandanon.classes import SocialClass, social_class, village
from gmkit.dandanon.races import Race, race
from gmkit.dandanon.statistics import STATS, allocate, broken_limits, handedness, nine_rolls, stat_roll

__all__ = [
    "STATS",
    "Character",
    "Race",
    "SocialClass",
    "allocate",
    "broken_limits",
    "character",
    "crowd",
    "edit",
    "handedness",
    "nine_rolls",
    "npc",
    "race",
    "social_class",
    "stat_roll",
    "village",
]
