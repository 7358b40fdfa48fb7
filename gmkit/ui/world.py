"""The World tool: the map, and the party's journey."""

from contextlib import suppress
from typing import Annotated, Any

from gmkit import hominid
from gmkit.campaign.records import World
from gmkit.errors import GmkitError
from gmkit.hominid import travel
from gmkit.hominid.tribes import Preset
from gmkit.hominid.world import Discovery, Place, modifier, region_of, route
from gmkit.names import match
from gmkit.ui.buttons import Notice, Offer, button, link
from gmkit.ui.choices import Choice, a_row_of
from gmkit.ui.fields import D100, Rolls, Typed, whole_number
from gmkit.ui.jobs import Job
from gmkit.ui.tool import Tool

TRIBAL_LIFE = (
    "Meals",
    "Camps",
    "Spirits",
    "Season ceremonies",
    "Hunt ceremonies",
    "Marriage ceremonies",
    "Death ceremonies",
)


class WorldTool(Tool):
    """Its value is `campaign.world`, which has the place, the date, the food and what the day brought."""

    title, parts = "World", ("years",)
    place = Choice(str, "", a_row_of(Place), bookmark=True)  # the one that is tapped on the map
    forage = Choice(bool, True)

    def shown(self) -> World:
        return self.campaign.world

    def _odds(self, foes: str) -> Job | None:
        party, rules = self.campaign.party.living, self.rules
        if not foes or not party:
            return None
        return self.desk.jobs.ask(
            f"met {foes}",
            (party, rules),
            lambda watch: hominid.odds("the party", foes, 20_000, seed=0, watch=watch, rules=rules),
        )

    def view(self) -> dict[str, Any]:
        rules, world = self.rules, self.shown()
        places = rules.rows(Place)
        here = self.campaign.journey.place
        place = places[match(self.place, places) or here]
        way, weather_die, foraging = [place.name], "die", 0
        hours_in_camp = hours_on_the_move = 0
        with suppress(GmkitError):  # a fault in the GM's tables is listed above the tool, and the map still shows
            way = route(here, place.name, rules)
            foraging = modifier(place.name, world.season_name, rules)
            weather_die = str(rules.table(region_of(way[0] if way else place.name, rules).weather).dice)
            hours_in_camp = travel.foraging_hours(rules, moving=False)
            hours_on_the_move = travel.foraging_hours(rules, moving=True)
        return {
            "world": world,
            "places": places,
            "place": place,
            "way": way,
            "weather_die": weather_die,
            "foraging": foraging,
            "foragers": travel.foragers(self.campaign.party.living) if self.forage else [],
            "hours_in_camp": hours_in_camp,
            "hours_on_the_move": hours_on_the_move,
            "odds": self._odds(world.today.foes if world.today else ""),
            "presets": rules.rows(Preset),
            "met": {each.tribe.preset: each.id for each in self.campaign.tribes.saved},
            "discoveries": rules.rows(Discovery),
            "years_due": len(self.campaign.years.due),
            "life": TRIBAL_LIFE,
        }

    @button
    def next_day(
        self,
        toward: str = "",
        weather_roll: Typed = None,
        encounter_roll: D100 = None,
        foraging: dict[str, Rolls] | None = None,
    ) -> None:
        rolls: dict[str, Any] = {"weather_roll": weather_roll, "encounter_roll": encounter_roll}
        self.campaign.journey.next_day(toward or None, forage=self.forage, foraging_rolls=foraging, **rolls)

    @link
    def move(self, to_place: str) -> str:
        return " ".join(self.campaign.journey.move(to_place))

    @button
    def set_food(self, food: Annotated[int, whole_number(0, 1_000_000, needed=True)]) -> None:
        self.campaign.journey.set_food(food)

    @link
    def fight(self) -> str:
        return self.go_to(self.campaign.journey.fight())

    @link
    def meet(self, preset: str) -> Notice:
        tribe = self.campaign.tribes.meet(hominid.tribe(preset=preset, rules=self.rules))
        offer = Offer("Open", "visit", {"tribe": tribe.name}) if "tribe" in self.desk.tabs else None
        return Notice(f"{tribe.name}: {len(tribe)} people, now in the campaign.", offer)

    @link
    def visit(self, tribe: str) -> None:
        self.desk.tool("tribe").tribe = tribe
        self.desk.go("tribe")

    @button
    def discover(self, discovery: str, known: bool) -> None:
        self.campaign.journey.discover(discovery, known)

    @button
    def roll(self, table: str, typed: Typed = None) -> str:
        return f"{table}, {self.rules.roll(table, roll=typed)!r}"
