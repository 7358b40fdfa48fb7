"""The adventures that a campaign has taken in."""

from typing import TYPE_CHECKING

from gmkit.campaign.encounter import Encounter
from gmkit.campaign.records import SavedAdventure
from gmkit.campaign.store import new_id
from gmkit.hominid import Adventure, Scene
from gmkit.hominid.adventure import Battle, cast_parts
from gmkit.hominid.fight import FOES, PARTY, Fight
from gmkit.names import find, fold, unused
from gmkit.person import Person

if TYPE_CHECKING:
    from gmkit.campaign import Campaign


class Adventures:
    def __init__(self, campaign: "Campaign") -> None:
        self.campaign = campaign
        self.store = campaign.store

    @property
    def saved(self) -> dict[str, SavedAdventure]:
        return {each.adventure.name: each for each in self.store.all(SavedAdventure)}

    def __getitem__(self, name: str) -> SavedAdventure:
        return self.saved[find(name, self.saved, "adventure")]

    def add(self, adventure: Adventure) -> bool:
        """Add its tribes, characters and fights. If it is here already, add nothing, and return False."""
        campaign = self.campaign
        with campaign.action(f"Add {adventure.name}"):
            if fold(adventure.name) in map(fold, self.saved):
                return False
            for tribe in adventure.tribes:
                met = campaign.tribes.meet(tribe)
                others = [each for each in met if each.id not in campaign.world.party]
                self.store.put(*cast_parts(tribe.members, others))
            if len(campaign.party):  # the ready characters are then only spares
                campaign.people.keep(*adventure.party)
            else:
                campaign.party.add(*adventure.party)
            campaign.journey.set_food(campaign.world.food + adventure.food)
            allies: dict[str, list[Person]] = {}  # those who are lent for several fights are the same people
            fights = {battle.name: self._prepare(battle, allies).id for battle in adventure.battles}
            self.store.put(SavedAdventure(id=new_id(), adventure=adventure.but(tribes=(), party=()), fights=fights))
        return True

    def _prepare(self, battle: Battle, lent: dict[str, list[Person]]) -> Encounter:
        fight = self.campaign.encounter(unused(battle.name, self.campaign.encounters))
        fight.add(battle.foes, FOES)
        if battle.allies:
            labels = fight.add(lent.get(battle.allies, battle.allies), PARTY)
            lent[battle.allies] = [fight[label] for label in labels]
        return fight

    def scene(self, adventure: str, scene: str) -> Scene:
        scenes = {each.name: each for each in self[adventure].adventure.scenes}
        return scenes[find(scene, scenes, "scene")]

    def prepared(self, adventure: str, name: str) -> Encounter | None:
        """One of its fights, unless the GM has deleted it."""
        id = self[adventure].fights[find(name, self[adventure].fights, "fight")]
        return Encounter(self.campaign, id) if self.store.get(Fight, id) else None

    def fight(self, adventure: str, name: str) -> Encounter:
        """One of its fights, with the party brought in. One that was deleted is prepared again."""
        with self.campaign.action(f"Run {name}"):
            saved = self[adventure]
            name = find(name, saved.fights, "fight")
            battle = next(each for each in saved.adventure.battles if each.name == name)
            fight = self.prepared(adventure, name) or self._prepare(battle, {})
            self.store.put(saved.but(fights=saved.fights | {name: fight.id}))
            fight.add_party()
        return fight

    def note(self, adventure: str, scene: str, text: str) -> None:
        """Save the GM's notes on a scene."""
        name = self.scene(adventure, scene).name
        with self.campaign.action(f"Notes on {name}", run=f"{self[adventure].id} {name}"):
            self.store.put(self[adventure].but(notes=self[adventure].notes | {name: text}))
