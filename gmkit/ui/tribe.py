"""The Tribe tool."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, Literal

from gmkit import render
from gmkit.campaign.records import SavedTribe
from gmkit.campaign.years import LONGEST_PAST
from gmkit.dice import Dice
from gmkit.errors import GmkitError
from gmkit.hominid import Tribe
from gmkit.hominid.characters import Species
from gmkit.hominid.tree import Tree
from gmkit.hominid.tribes import GROUP_DICE, Preset
from gmkit.hominid.world import regions
from gmkit.ui.buttons import Notice, button, link, on_paper
from gmkit.ui.choices import Choice, a_row_of
from gmkit.ui.connection import Download
from gmkit.ui.fields import Typed, whole_number
from gmkit.ui.tool import Tool

if TYPE_CHECKING:
    import pandas as pd

MOST_LISTED = 100


View = Literal["hearths", "tree", "chronicle"]


class TribeTool(Tool):
    """Its value is the `hominid.Tribe` on show, with its members."""

    title, parts = "Tribe", ("years",)
    species = Choice(str, "", a_row_of(Species))
    region = Choice(str, "", lambda tool, name: regions(tool.rules)[name])
    preset = Choice(str, "", a_row_of(Preset))
    seed = Choice[int | None](Typed, None)
    tribe = Choice(str, "", lambda tool, name: tool.campaign.tribes.record(name), bookmark=True)  # or else the newest
    showing = Choice[View](View, "hearths", bookmark=True)
    with_the_dead = Choice(bool, False)

    @property
    def saved(self) -> SavedTribe | None:
        with suppress(GmkitError):
            if self.tribe:
                return self.campaign.tribes.record(self.tribe)
        return self.campaign.tribes.newest

    def shown(self) -> Tribe | None:
        return self.campaign.tribes[saved.id] if (saved := self.saved) else None

    def _on_show(self) -> Tribe:
        if (tribe := self.shown()) is None:
            raise GmkitError("There is no tribe. Roll one first.")
        return tribe

    def _listed(self) -> dict[str, str]:
        """The names of the newest tribes and of the one on show, by id."""
        names, saved = self.campaign.store.names(SavedTribe), self.saved
        ids = {*list(names)[-MOST_LISTED:], saved and saved.id}
        return {id: name for id, name in names.items() if id in ids}

    def view(self) -> dict[str, Any]:
        rules = self.rules
        saved, tribe = self.saved, self.shown()
        return {
            "saved": saved,
            "is_due": saved and saved.is_behind(self.campaign.world),
            "is_new": saved and self.campaign.years.is_new(saved.id),
            "tribe": tribe,
            "tree": self._tree(tribe) if tribe and self.showing == "tree" else None,
            "camp": tribe.camps.get(self.campaign.world.season_name) if tribe else None,
            "ids": {each.name: each.id for each in tribe.members} if tribe else {},
            "tribes": self._listed(),
            "has_older": len(self.campaign.tribes.names) > MOST_LISTED,
            "party": self.campaign.world.party,
            "species": list(rules.rows(Species)),
            "regions": list(regions(rules)),
            "presets": list(rules.rows(Preset)),
            "dice": {group: Dice(dice).bare for group, dice in GROUP_DICE.items()},
        }

    def _tree(self, tribe: Tribe) -> Tree:
        return Tree(tribe.name, tribe.members, whole=self.with_the_dead)

    def frame(self) -> "tuple[str, pd.DataFrame]":
        return self._on_show().name, self._on_show().to_frame()

    @button
    def roll(self, rolls: dict[str, Typed] | None = None) -> None:
        species, region, preset = (name or None for name in (self.species, self.region, self.preset))
        self.campaign.tribes.roll(species, region, self.seed, preset=preset, rolls=rolls)
        self.tribe = ""

    @link
    def keep(self, id: str = "") -> str:
        self.campaign.tribes.keep(id or self._on_show().name)
        return "The tribe is kept."

    @button
    def edit(self, id: str, words: dict[str, str] | None = None) -> None:
        self.campaign.tribes.edit(id, **words or {})

    @link
    def delete(self, id: str) -> None:
        self.campaign.tribes.delete(id)

    @button
    def send_picked(self, side: str, picked: list[str]) -> Notice:
        if not picked:
            raise GmkitError("Tick the members who are to fight.")
        return self.send_to_fight([self.campaign.people[id] for id in picked], side)

    @button
    def send_adults(self, id: str, side: str) -> Notice:
        return self.send_to_fight(self.campaign.tribes[id].adults, side)

    @button
    def give_past(self, id: str, years: Annotated[int, whole_number(1, LONGEST_PAST, empty=20)] = 20) -> None:
        self.campaign.years.give_past(id, years, self.seed)
        self.showing = "chronicle"

    @link
    def print_tree(self) -> Download:
        tree = self._tree(self._on_show())
        return Download(f"{tree.name}, family tree.html", render.draw("paper.html", cards=[tree], options={}).encode())

    @link
    def print_tribe(self, suffix: str) -> Download:
        return on_paper(self._on_show().name, suffix, self.rules.house, self._on_show())
