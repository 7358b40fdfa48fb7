"""The Adventure panel: scenes to read and play."""

from functools import partial
from typing import Any

from gmkit import hominid
from gmkit.campaign import Encounter
from gmkit.hominid import Creature, Odds
from gmkit.hominid.forecast import Watch
from gmkit.hominid.health import stage
from gmkit.ui.panel import button, chosen
from gmkit.ui.person import PeoplePanel


def _odds(fight: Encounter, party: list[Creature], watch: Watch) -> Odds:
    return fight.odds(joining=party, seed=0, watch=watch)


class AdventurePanel(PeoplePanel):
    title = "Adventure"
    adventure: str = ""
    scene: str = ""

    def view(self) -> dict[str, Any]:
        campaign, rules = self.campaign, self.rules
        adventures = campaign.adventures.saved
        saved = chosen(self.adventure, adventures)
        scene = saved and chosen(self.scene, {each.name: each for each in saved.adventure.scenes})
        party, odds = campaign.party.living, {}
        for name, *_ in scene.battles if scene else ():
            if saved and (fight := campaign.adventures.prepared(saved.adventure.name, name)):
                key = party, fight.state, fight.people, rules
                odds[name] = (
                    None
                    if fight.state.over
                    else self.screen.jobs.ask(f"scene {fight.id}", key, partial(_odds, fight, party))
                )
        sick = [(each, stage(each, rules)) for each in campaign.people.sick()]
        view = {
            "adventures": list(adventures),
            "saved": saved,
            "scene": scene,
            "odds": odds,
            "party": party,
            "sick": sick,
        }
        return view | {"reading": campaign.world.read_aloud}

    @button
    def add_disease(self) -> str:
        added = self.campaign.adventures.add(hominid.the_disease(rules=self.rules))
        self.adventure = "The Disease"
        return (
            "The Disease is ready, with its tribes, characters and fights." if added else "The Disease is here already."
        )

    @button
    def open_scene(self, scene: str) -> None:
        self.scene, self.results = scene, []

    @button
    def run(self, name: str, fight: str) -> str:
        return self.go_to(self.campaign.adventures.fight(name, fight))

    @button
    def note(self, adventure: str, scene: str, text: str) -> None:
        self.campaign.adventures.note(adventure, scene, text)

    @button
    def cure(self) -> str:
        return f"Cured: {', '.join(each.name for each in self.campaign.journey.cure()) or 'nobody was sick'}."
