"""The panels, for a notebook or a dashboard. They hold no rule and no game state."""

from pathlib import Path

from gmkit.campaign import Campaign
from gmkit.names import find
from gmkit.ui.adventure import AdventurePanel
from gmkit.ui.barter import BarterPanel
from gmkit.ui.beasts import BeastsPanel
from gmkit.ui.camp import CampPanel
from gmkit.ui.campaign import CampaignPanel
from gmkit.ui.characters import CharactersPanel
from gmkit.ui.dandanon import DandanonPanel
from gmkit.ui.dice import DicePanel
from gmkit.ui.encounter import EncounterPanel
from gmkit.ui.magic import MagicPanel
from gmkit.ui.odds import OddsPanel
from gmkit.ui.panel import Panel
from gmkit.ui.party import PartyPanel
from gmkit.ui.screen import Screen
from gmkit.ui.social_class import SocialClassPanel
from gmkit.ui.tables import TablesPanel
from gmkit.ui.time import TimePanel
from gmkit.ui.tribe import TribePanel
from gmkit.ui.world import WorldPanel

__all__ = ["TABS", "Screen", "gm_screen", "tool"]

TABS: dict[str, list[type[Panel]]] = {
    "Play": [EncounterPanel, PartyPanel, AdventurePanel, WorldPanel],
    "Prepare": [TribePanel, BeastsPanel, CharactersPanel, OddsPanel],
    "Life": [TimePanel, CampPanel, MagicPanel, BarterPanel],
    "Dandanon": [SocialClassPanel, DandanonPanel],
    "Kit": [DicePanel, TablesPanel, CampaignPanel],
}


def gm_screen(campaign: Campaign | str | Path | None = None) -> Screen:
    """Every tool, as tabs."""
    return Screen(TABS, campaign)


def tool(*names: str, campaign: Campaign | str | Path | None = None) -> Screen:
    """One tool, such as "Social class", or a few as tabs."""
    kinds = {kind.title: kind for group in TABS.values() for kind in group}
    return Screen({"Tools": [kinds[find(name, kinds, "tool")] for name in names or [""]]}, campaign)
