"""A game master's toolkit for Hominid and Dandanon."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gmkit.dice import Dice, roll
from gmkit.errors import GmkitError
from gmkit.render import paper

if TYPE_CHECKING:
    from gmkit.campaign import Campaign
    from gmkit.rolltables import read_table
    from gmkit.rules import HouseRules, Rules

__all__ = ["Campaign", "Dice", "GmkitError", "HouseRules", "Rules", "paper", "read_table", "roll"]

# Imported on first use, so that rolling a die from the command line loads no game.
_LATE = {"Campaign": "campaign", "HouseRules": "rules", "Rules": "rules", "read_table": "rolltables"}


def __getattr__(name: str) -> Any:
    if name not in _LATE:
        raise AttributeError(f"module 'gmkit' has no attribute {name!r}")
    return getattr(import_module(f"gmkit.{_LATE[name]}"), name)
