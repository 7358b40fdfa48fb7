"""A game master's toolkit for Hominid and Dandanon. Rolling a die loads no game, since those imports are lazy."""

from gmkit.dice import Dice, roll
from gmkit.errors import GmkitError
from gmkit.render import paper
lazy from gmkit.campaign import Campaign
lazy from gmkit.rolltables import read_table
lazy from gmkit.rules import HouseRules, Rules

__all__ = ["Campaign", "Dice", "GmkitError", "HouseRules", "Rules", "paper", "read_table", "roll"]
