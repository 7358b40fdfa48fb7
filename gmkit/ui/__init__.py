"""The tools, as ipywidgets for a notebook or a dashboard. They hold no rule and no game state."""

from pathlib import Path
from typing import Any

from gmkit.campaign import Campaign
from gmkit.errors import GmkitError
from gmkit.names import find
from gmkit.ui.adventure import AdventureTool
from gmkit.ui.attack import AttackTool
from gmkit.ui.bar import Bar
from gmkit.ui.barter import BarterTool
from gmkit.ui.beasts import BeastsTool
from gmkit.ui.bookmark import left_off
from gmkit.ui.camp import CampTool
from gmkit.ui.campaign import CampaignTool
from gmkit.ui.card import CardTool
from gmkit.ui.characters import CharactersTool
from gmkit.ui.combatant import CombatantTool
from gmkit.ui.dandanon_characters import DandanonCharactersTool
from gmkit.ui.dandanon_sheet import DandanonSheet
from gmkit.ui.desk import Desk
from gmkit.ui.dice import DiceTool
from gmkit.ui.encounter import EncounterTool
from gmkit.ui.finder import Finder
from gmkit.ui.frame import Frame
from gmkit.ui.grid import GridTool
from gmkit.ui.ground import GroundTool
from gmkit.ui.hominid_sheet import HominidSheet
from gmkit.ui.journal import JournalTool
from gmkit.ui.last_time import LastTimeTool
from gmkit.ui.list_editor import ListEditor
from gmkit.ui.magic import MagicTool
from gmkit.ui.new_table import NewTable
from gmkit.ui.odds import OddsTool
from gmkit.ui.party import PartyTool
from gmkit.ui.past import PastTool
from gmkit.ui.person import PersonTool
from gmkit.ui.players import PlayersTool
from gmkit.ui.reader import ReaderTool
from gmkit.ui.relations import RelationsTool
from gmkit.ui.rules import RulesTool
from gmkit.ui.screen import Screen
from gmkit.ui.social_class import SocialClassTool
from gmkit.ui.spoils import SpoilsTool
from gmkit.ui.tables import TablesTool
from gmkit.ui.time import TimeTool
from gmkit.ui.tool import Tool
from gmkit.ui.traits import TraitsTool
from gmkit.ui.tribe import TribeTool
from gmkit.ui.world import WorldTool
from gmkit.ui.years import YearsTool

__all__ = ["PLACES", "TOOLS", "Screen", "Tool", "gm_screen", "tool"]

PLACES: dict[str, list[type[Tool]]] = {
    "Story": [AdventureTool, JournalTool],
    "Encounter": [EncounterTool, OddsTool],
    "People": [
        PartyTool,
        TribeTool,
        SocialClassTool,
        CharactersTool,
        DandanonCharactersTool,
        BarterTool,
        MagicTool,
        CampTool,
    ],
    "World": [WorldTool, TimeTool],
    "Library": [BeastsTool, TablesTool, RulesTool, DiceTool],
    "Campaign": [CampaignTool, PlayersTool],
}
TOOLS = {kind.title: kind for place in PLACES.values() for kind in place}
_PARTS: list[type[Tool]] = [
    *(Bar, Finder, LastTimeTool, ReaderTool, CardTool, GridTool),
    *(PersonTool, HominidSheet, DandanonSheet, PastTool, TraitsTool, RelationsTool),
    *(AttackTool, CombatantTool, GroundTool, SpoilsTool),
    *(YearsTool, ListEditor, NewTable),
]
_KINDS = {kind.slug(): kind for kind in [*TOOLS.values(), *_PARTS]}


def gm_screen(campaign: Campaign | str | Path | None = None) -> Screen:
    """Every tool, in six places. It opens where play left off.

    `campaign` is a `Campaign` or its folder. Without it, the default campaign is used.
    """
    desk = Desk(campaign, _KINDS, {name: [kind.slug() for kind in kinds] for name, kinds in PLACES.items()})
    left_off(desk).return_to(desk)
    Frame(screen := Screen(desk))
    return screen


def tool(*names: str, campaign: Campaign | str | Path | None = None, **choices: Any) -> Tool:
    """One tool, such as "Social class", as an `ipywidgets.ValueWidget`, or a few tools as tabs.

    `campaign` is as for `gm_screen`. `choices` set one tool's traits, as in `tool("Tribe", species="giant")`, and
    `layout` is ipywidgets' own.
    """
    slugs = [TOOLS[find(name, TOOLS, "tool")].slug() for name in names or [""]]
    desk = Desk(campaign, _KINDS, {"Tools": list(dict.fromkeys(slugs))})
    widget: Tool = Screen(desk) if len(desk.tabs) > 1 else desk.tool(slugs[0])
    if "layout" in choices:
        widget.layout = choices.pop("layout")
    if choices and len(desk.tabs) > 1:
        raise GmkitError("Choices go with one tool. Make each tool by itself, and put them in an ipywidgets.Tab.")
    widget.choose(choices)
    Frame(widget)
    return widget
