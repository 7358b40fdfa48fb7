"""The World panel: the map, and the party's journey."""

from contextlib import suppress
from typing import Any

from gmkit import hominid
from gmkit.errors import GmkitError
from gmkit.hominid.fight import FOES
from gmkit.hominid.tribes import Preset
from gmkit.hominid.world import Discovery, Place, modifier, region_of, route
from gmkit.names import unused
from gmkit.ui.panel import D100, Notice, Panel, Typed, button, chosen

TRIBAL_LIFE = (
    "Meals",
    "Camps",
    "Spirits",
    "Season ceremonies",
    "Hunt ceremonies",
    "Marriage ceremonies",
    "Death ceremonies",
)


class WorldPanel(Panel):
    title = "World"
    place: str = ""  # the one that is tapped on the map
    forage: bool = True

    def view(self) -> dict[str, Any]:
        campaign, rules = self.campaign, self.rules
        world, places, party = campaign.world, rules.rows(Place), campaign.party.living
        place = chosen(self.place or world.place, places)
        assert place is not None
        way, weather_die, foraging = [place.name], "die", 0
        with suppress(GmkitError):  # a fault in the GM's tables is listed above the panel, and the map still shows
            way = route(world.place, place.name, rules)
            foraging = modifier(place.name, world.season_name, rules)
            weather_die = str(rules.table(region_of(way[0] if way else place.name, rules).weather).dice)
        foes = world.today.foes if world.today else ""
        odds = None
        if foes and party:
            key = party, foes, rules
            odds = self.screen.jobs.ask(
                f"met {foes}", key, lambda watch: hominid.odds(party, foes, 20_000, seed=0, watch=watch, rules=rules)
            )
        return {
            "world": world,
            "places": places,
            "place": place,
            "way": way,
            "weather_die": weather_die,
            "foraging": foraging,
            "odds": odds,
            "presets": rules.rows(Preset),
            "met": {each.tribe.preset for each in campaign.tribes.saved},
            "discoveries": rules.rows(Discovery),
            "life": TRIBAL_LIFE,
        }

    @button
    def next_day(self, toward: str = "", weather_roll: Typed = None, encounter_roll: D100 = None) -> None:
        self.campaign.journey.next_day(
            toward or None, forage=self.forage, weather_roll=weather_roll, encounter_roll=encounter_roll
        )

    @button
    def move(self, to: str) -> None:
        self.campaign.journey.move(to)

    @button
    def set_food(self, food: int) -> None:
        self.campaign.journey.set_food(food)

    @button
    def fight(self, foes: str) -> str:
        campaign = self.campaign
        with campaign.action(f"Meet {foes}"):
            fight = campaign.encounter(unused(f"{foes[:40]}, day {campaign.world.day}", campaign.encounters))
            fight.add(foes, FOES)
            fight.add_party()
        return self.go_to(fight)

    @button
    def meet(self, preset: str) -> Notice:
        tribe = self.campaign.tribes.add(hominid.tribe(preset=preset, rules=self.rules))
        return Notice(f"{tribe.name}: {len(tribe)} people, now in the campaign.", "tribe")

    @button
    def discover(self, discovery: str, known: bool) -> None:
        self.campaign.journey.discover(discovery, known)

    @button
    def roll(self, table: str, typed: Typed = None) -> str:
        return f"{table}, {self.rules.roll(table, roll=typed)!r}"
