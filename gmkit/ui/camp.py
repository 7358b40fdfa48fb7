"""The Camp tool: fire, food, tools, traps and wounds."""

from typing import Any

from gmkit import hominid
from gmkit.hominid import Creature, Outcome, camp, gear
from gmkit.names import match
from gmkit.person import Person
from gmkit.ui.activity import Activity
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice, a_hominid
from gmkit.ui.fields import D100, Modifier, Number, Rolls, Typed


class CampTool(Activity):
    """Its value is the one who does the work."""

    title = "Camp"
    worker = Choice(str, "", a_hominid)
    modifier = Choice(Modifier, 0)
    item = Choice(str, "Wood spear", lambda tool, name: gear.wares(tool.rules)[name])

    def begin_with(self, person: Person) -> None:
        self.worker, self.modifier = person.id, 0

    def shown(self) -> Creature | None:
        return self.playing("worker")

    def _makes(self) -> dict[str, gear.Weapon | gear.Good]:
        return {name: row for name, row in gear.wares(self.rules).items() if row.craft}

    @property
    def ware(self) -> gear.Weapon | gear.Good:
        makes = self._makes()
        return makes[match(self.item, makes) or next(iter(makes))]

    def view(self) -> dict[str, Any]:
        worker = self.shown()
        return {
            "worker": worker,
            "wounded": self.wounded(),
            "makes": list(self._makes()),
            "ware": self.ware,
            "cores": sum(each.name == camp.CORE for each in worker.gear) if worker else 0,
            "world": self.campaign.world,
            "terrain": self.campaign.journey.modifier,
        }

    @button
    def make_fire(self, who: str, rolls: Rolls = ()) -> Outcome:
        return self.campaign.people.play(hominid.make_fire, who, rolls=rolls, modifier=self.modifier)

    @button
    def forage(self, who: str, hours: Number = 1, rolls: Rolls = ()) -> Outcome:
        return self.campaign.journey.forage(who, hours=hours, rolls=rolls, modifier=self.modifier)

    @button
    def craft(self, who: str, d100: D100 = None, hp: Typed = None) -> Outcome:
        options = {"item": self.ware.name, "roll": d100, "hp": hp, "modifier": self.modifier}
        return self.campaign.people.play(hominid.craft, who, **options)

    @link
    def find_core(self, who: str) -> None:
        self.campaign.people.give(who, camp.CORE)

    @button
    def set_trap(self, who: str, d100: D100 = None) -> Outcome:
        return self.campaign.journey.set_trap(who, roll=d100, modifier=self.modifier)

    @button
    def disarm(self, who: str, trap: Typed = None, d100: D100 = None) -> Outcome:
        return self.campaign.journey.disarm_trap(who, trap, roll=d100, modifier=self.modifier)

    @button
    def tend(self, healer: str, who: str, d100: D100 = None) -> Outcome:
        return self.campaign.people.play(hominid.heal, healer, who, roll=d100, modifier=self.modifier)
