"""The Camp panel: fire, food, tools, traps and wounds."""

from typing import Any

from gmkit import hominid
from gmkit.hominid import Outcome, camp, gear
from gmkit.ui.panel import D100, Modifier, Rolls, Typed, button, chosen
from gmkit.ui.person import PeoplePanel


class CampPanel(PeoplePanel):
    title = "Camp"
    worker: str = ""
    modifier: Modifier = 0
    item: str = "Wood spear"

    def view(self) -> dict[str, Any]:
        people, wares = self.pickable(), gear.wares(self.rules)
        return {
            "worker": chosen(self.worker, {id: each for id, each in people.items() if not each.beast}),
            "wounded": {id: each.name for id, each in people.items() if each.hp < each.max_hp},
            "makes": {name: row for name, row in wares.items() if row.craft},
            "core": camp.CORE,
            "world": self.campaign.world,
            "terrain": self.campaign.journey.modifier,
        }

    @button
    def make_fire(self, who: str, rolls: Rolls = ()) -> Outcome:
        return self.apply(hominid.make_fire, who, rolls=rolls, modifier=self.modifier)

    @button
    def forage(self, who: str, hours: int = 1, rolls: Rolls = ()) -> Outcome:
        return self.campaign.journey.forage(who, hours=hours, rolls=rolls, modifier=self.modifier)

    @button
    def craft(self, who: str, d100: D100 = None, hp: Typed = None) -> Outcome:
        return self.apply(hominid.craft, who, item=self.item, roll=d100, hp=hp, modifier=self.modifier)

    @button
    def find_core(self, who: str) -> None:
        self.campaign.people.give(who, camp.CORE)

    @button
    def set_trap(self, who: str, d100: D100 = None) -> Outcome:
        return self.campaign.journey.set_trap(who, roll=d100, modifier=self.modifier)

    @button
    def disarm(self, who: str, trap: Typed = None, d100: D100 = None) -> Outcome:
        return self.campaign.journey.disarm_trap(who, trap, roll=d100, modifier=self.modifier)
