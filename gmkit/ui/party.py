"""The Party tool: the player characters, their grid, and everyone who is kept outside a tribe."""

from typing import TYPE_CHECKING, Any

from gmkit import hominid
from gmkit.campaign.results import Result, Said
from gmkit.hominid import Creature
from gmkit.person import Person
from gmkit.ui.buttons import Notice, button, link, on_paper
from gmkit.ui.connection import Download
from gmkit.ui.fields import D100, Typed
from gmkit.ui.tool import Tool
lazy from gmkit.page.quotes import in_words
lazy from gmkit.page.syntax import parse

if TYPE_CHECKING:
    import pandas as pd

EXPERIENCE = "experience"
MOST_LISTED = 40
OPENING = 400  # characters of someone's notes


def gist(notes: str) -> str:
    """How some notes begin, without their markup."""
    return "".join(map(in_words, parse(notes[:OPENING], inline=True))).strip() if notes else ""


class PartyTool(Tool):
    """Its value is the members, as a tuple."""

    title, parts = "Party", ("grid",)

    def shown(self) -> tuple[Person, ...]:
        return tuple(self.campaign.party.members)

    def view(self) -> dict[str, Any]:
        members = self.shown()
        hominids = [each for each in members if isinstance(each, Creature)]
        others, kept = self.campaign.people.newest_kept(MOST_LISTED, beasts=False)
        return {
            "members": members,
            "hominids": hominids,
            "ticked": [each for each in hominids if each.alive and each.ticks],
            "shamen": [each.id for each in hominids if hominid.is_shaman(each, self.rules)],
            "experience": self.result(EXPERIENCE).lines,
            "ids": {each.name: each.id for each in members},
            "others": others,
            "gists": {each.id: gist(each.notes) for each in others},
            "unlisted": kept - len(others),
        }

    def frame(self) -> "tuple[str, pd.DataFrame]":
        return "The party", self.campaign.party.to_frame()

    @button
    def end_adventure(
        self, rolls: dict[str, dict[str, D100]] | None = None, gains: dict[str, dict[str, Typed]] | None = None
    ) -> None:
        with self.campaign.action("End the adventure"):
            outcomes = self.campaign.party.end_adventure(rolls=rolls, gains=gains)
            lines = tuple(Said(text=each.text, success=each.success, who=each.people[0].id) for each in outcomes)
            self.campaign.store.put(Result(id=EXPERIENCE, lines=lines))

    @link
    def send_party(self) -> Notice:
        return self.send_to_fight(self.campaign.party.living, "party")

    @link
    def print_party(self, suffix: str) -> Download:
        return on_paper("The party", suffix, self.rules.house, *self.campaign.party)
