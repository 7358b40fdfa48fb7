"""Dandanon: statistics, races, social class, characters and villages."""

from gmkit.dandanon import colour
from gmkit.dandanon.characters import Character, character, crowd, edit, npc
from gmkit.dandanon.classes import SocialClass, social_class
from gmkit.dandanon.races import Race, race
from gmkit.dandanon.statistics import STATS, allocate, broken_limits, handedness, nine_rolls, stat_roll
from gmkit.dandanon.villagers import Village
from gmkit.dandanon.villages import found_village, village

__all__ = [
    "STATS",
    "Character",
    "Race",
    "SocialClass",
    "Village",
    "allocate",
    "broken_limits",
    "character",
    "colour",
    "crowd",
    "edit",
    "found_village",
    "handedness",
    "nine_rolls",
    "npc",
    "race",
    "social_class",
    "stat_roll",
    "village",
]
