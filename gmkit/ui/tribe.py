"""The Tribe panel."""

from typing import TYPE_CHECKING, Any

from gmkit.campaign.records import SavedTribe
from gmkit.dice import Dice
from gmkit.errors import GmkitError
from gmkit.hominid.characters import Species
from gmkit.hominid.tribes import GROUP_DICE, Preset
from gmkit.hominid.world import regions
from gmkit.ui.panel import Download, Notice, Typed, button, chosen, on_paper
from gmkit.ui.person import PeoplePanel

if TYPE_CHECKING:
    import pandas as pd


class TribePanel(PeoplePanel):
    title = "Tribe"
    species: str = ""
    region: str = ""
    preset: str = ""
    seed: Typed = None

    @property
    def shown(self) -> SavedTribe | None:
        return chosen(self.tribe, dict(reversed(self.tribes.items())))

    def view(self) -> dict[str, Any]:
        rules, saved = self.rules, self.shown
        options = {"species": rules.rows(Species), "regions": regions(rules), "presets": rules.rows(Preset)}
        view = {"saved": saved, "tribe": saved and self.campaign.tribes[saved.id], "party": self.campaign.world.party}
        return view | options | {"dice": {group: Dice(dice).bare for group, dice in GROUP_DICE.items()}}

    def frame(self) -> tuple[str, "pd.DataFrame"]:
        if self.shown is None:
            raise GmkitError("There is no tribe. Roll one first.")
        return self.shown.tribe.name, self.campaign.tribes[self.shown.id].to_frame()

    @button
    def roll(self, rolls: dict[str, Typed] | None = None) -> None:
        self.campaign.tribes.roll(
            self.species or None, self.region or None, self.seed, preset=self.preset or None, rolls=rolls
        )
        self.tribe, self.opened = "", ""

    @button
    def keep(self, id: str) -> str:
        self.campaign.tribes.keep(id)
        return "The tribe is kept."

    @button
    def edit_tribe(self, id: str, words: dict[str, str] | None = None) -> None:
        self.campaign.tribes.edit(id, **words or {})

    @button
    def delete(self, id: str) -> None:
        self.campaign.tribes.delete(id)

    @button
    def lock(self, who: str, locked: bool) -> None:
        self.campaign.people.edit(who, locked=locked)

    @button
    def reroll(self, id: str, who: str) -> str:
        new = self.campaign.tribes.reroll(id, old := self.campaign.people[who])
        self.opened = new.id
        return f"{new.name} takes {old.name}’s place."

    @button
    def send_picked(self, side: str, picked: list[str]) -> Notice:
        if not picked:
            raise GmkitError("Tick the members who are to fight.")
        return self.send([self.campaign.people[id] for id in picked], side)

    @button
    def send_adults(self, id: str, side: str) -> Notice:
        return self.send(
            [each for each in self.campaign.tribes[id].members if each.alive and each.group != "child"], side
        )

    @button
    def print_tribe(self, id: str, suffix: str) -> Download:
        tribe = self.campaign.tribes[id]
        return on_paper(tribe.name, suffix, tribe)
