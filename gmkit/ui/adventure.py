"""The Adventure tool: scenes to read and play, with the party's grid beside them."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from gmkit import hominid
from gmkit.campaign import Encounter
from gmkit.campaign.records import SavedAdventure
from gmkit.campaign.texts import merged
from gmkit.hominid import Odds, Scene
from gmkit.hominid.forecast import Watch
from gmkit.hominid.health import stage
from gmkit.names import find, match
from gmkit.ui.buttons import button, link
from gmkit.ui.choices import Choice
from gmkit.ui.jobs import Job
from gmkit.ui.tool import Tool


class Prepared(NamedTuple):
    """A scene's fight."""

    name: str
    foes: str
    allies: str
    over: bool
    odds: Job | None


def _odds(fight: Encounter, party: list[Any], watch: Watch) -> Odds:
    return fight.odds(joining=party, seed=0, watch=watch)


def _chosen(name: str, options: Mapping[str, Any]) -> Any:
    """The one that is named, or the first if that has gone."""
    return options[match(name, options) or next(iter(options))] if options else None


def _a_scene(tool: "AdventureTool", name: str) -> str:
    scenes = [scene.name for each in tool.campaign.adventures.saved.values() for scene in each.adventure.scenes]
    return find(name, scenes, "scene")


class AdventureTool(Tool):
    """Its value is the `hominid.Scene` on show."""

    title, parts = "Adventure", ("grid",)
    adventure = Choice(str, "", lambda tool, name: tool.campaign.adventures[name], bookmark=True)
    scene = Choice(str, "", _a_scene, bookmark=True)

    @property
    def saved(self) -> SavedAdventure | None:
        saved: SavedAdventure | None = _chosen(self.adventure, self.campaign.adventures.saved)
        return saved

    def shown(self) -> Scene | None:
        scenes = self.saved.adventure.scenes if self.saved else ()
        scene: Scene | None = _chosen(self.scene, {each.name: each for each in scenes})
        return scene

    def _prepared(self, adventure: str, name: str, foes: str, allies: str) -> Prepared:
        fight, party = self.campaign.adventures.prepared(adventure, name), self.campaign.party.living
        if fight is None or fight.state.over:
            return Prepared(name, foes, allies, over=fight is not None, odds=None)
        key = party, fight.state, fight.people, self.rules
        odds = self.desk.jobs.ask(f"scene {fight.id}", key, partial(_odds, fight, party))
        return Prepared(name, foes, allies, over=False, odds=odds)

    def view(self) -> dict[str, Any]:
        campaign, rules = self.campaign, self.rules
        saved, scene = self.saved, self.shown()
        return {
            "adventures": list(campaign.adventures.saved),
            "saved": saved,
            "scene": scene,
            "fights": [self._prepared(saved.adventure.name, *each) for each in scene.battles]
            if saved and scene
            else [],
            "sick": [(each, stage(each, rules)) for each in campaign.people.sick()],
            "on_screen": campaign.world.read_aloud,
            "ids": self.remembered("names", campaign.store.stamp, campaign.people.ids_by_name),
            "has_party": len(campaign.party) > 0,
        }

    @button
    def add_disease(self) -> str:
        added = self.campaign.adventures.add(hominid.the_disease(rules=self.rules))
        self.adventure = "The Disease"
        return f"The Disease is {'ready, with its tribes, characters and fights' if added else 'here already'}."

    @link
    def open_scene(self, scene: str) -> None:
        self.scene = scene
        self.desk.tool("grid").reset()

    @link
    def run(self, name: str, fight: str) -> str:
        return self.go_to(self.campaign.adventures.fight(name, fight))

    @button
    def note(self, adventure: str, scene: str, text: str, was: str | None = None) -> None:
        """`was` is the note as this window last knew it."""
        adventures = self.campaign.adventures
        with self.campaign.action(f"Notes on {scene}", run=f"{self.desk.window} {adventure} {scene}"):
            saved = adventures[adventure].notes.get(scene, "")
            adventures.note(adventure, scene, merged(saved if was is None else was, text, saved))

    @link
    def cure(self) -> str:
        cured = [each.name for each in self.campaign.journey.cure() if each.alive]
        return f"Cured: {', '.join(cured)}." if cured else "None of the living is sick."
