"""The Party panel."""

from typing import TYPE_CHECKING, Any

from gmkit import hominid
from gmkit.hominid.skills import skill_names
from gmkit.ui.panel import D100, Download, Notice, Typed, button, on_paper
from gmkit.ui.person import PeoplePanel

if TYPE_CHECKING:
    import pandas as pd


class PartyPanel(PeoplePanel):
    title = "Party"
    improvements: list[tuple[bool, str]] = []

    def view(self) -> dict[str, Any]:
        rules, members = self.rules, self.campaign.party.members
        magic = [name for name in skill_names("magic", rules) if any(name in each.skills for each in members)]
        return {
            "members": members,
            "shamen": [each.id for each in members if hominid.is_shaman(each, rules)],
            "skills": sorted([*skill_names("ordinary", rules), *skill_names("improvised", rules)]) + magic,
        }

    def frame(self) -> tuple[str, "pd.DataFrame"]:
        return "The party", self.campaign.party.to_frame()

    @button
    def end_adventure(
        self, rolls: dict[str, dict[str, D100]] | None = None, gains: dict[str, dict[str, Typed]] | None = None
    ) -> None:
        self.improvements = [
            (each.success, each.text) for each in self.campaign.party.end_adventure(rolls=rolls, gains=gains)
        ]

    @button
    def send_party(self) -> Notice:
        return self.send(self.campaign.party.living, "party")

    @button
    def leave(self, who: str) -> None:
        self.campaign.party.remove(who)

    @button
    def print_party(self, suffix: str) -> Download:
        return on_paper("The party", suffix, *self.campaign.party)
