"""The map, the calendar, and what a day in the open brings."""

import re
from random import Random

from pydantic import Field

from gmkit.errors import GmkitError, UnknownNameError
from gmkit.hominid.bestiary import blocks
from gmkit.names import Named, match, named
from gmkit.record import Record
from gmkit.rules import BUILT_IN, Row, Rules, Words

SEASONS = ("Spring", "Summer", "Autumn", "Winter")


class Place(Row):
    """A region, or a site `within` one. The four seasons' columns are the modifier to Foraging and Medicines."""

    file = "places"
    what = "place"
    within: str = ""
    neighbours: Words = ()  # each a day away
    x: int = 400  # of its label on the map
    y: int = 300
    weather: str = "Mild weather"
    spring: int = 0
    summer: int = 0
    autumn: int = 0
    winter: int = 0
    camps: Words = ()
    description: str = ""
    people: str = ""
    dangers: str = ""

    def check(self, rules: Rules) -> None:
        rules.table(self.weather)
        for name in (self.within,) if self.within else self.neighbours:
            regions(rules)[name]


class Discovery(Row):
    """Something that the book withholds until the GM allows it."""

    file = "discoveries"
    what = "discovery"
    description: str = ""


class TravelNumber(Row):
    """A number of gmkit's own for journeys."""

    file = "travel"
    what = "travel number"
    number: int = Field(ge=0, le=1000)
    description: str = ""


def travel_number(name: str, rules: Rules) -> int:
    return rules.rows(TravelNumber)[name].number


def regions(rules: Rules = BUILT_IN) -> Named[Place]:
    return named("region", [(name, place) for name, place in rules.rows(Place).items() if not place.within])


def region_of(place: str, rules: Rules) -> Place:
    found = rules.rows(Place)[place]
    return regions(rules)[found.within] if found.within else found


def standing_in(place: str, rules: Rules) -> str:
    """The place itself, or the first region if it, or the region around it, is not in the tables."""
    try:
        region_of(place, rules)
    except UnknownNameError:
        return next(iter(regions(rules)))
    return rules.rows(Place)[place].name


def modifier(place: str, season: str, rules: Rules = BUILT_IN) -> int:
    """What terrain and season add to Foraging and Medicines."""
    return int(getattr(region_of(place, rules), season.lower()))


def route(start: str, end: str, rules: Rules = BUILT_IN) -> list[str]:
    """The places on the shortest way, one for each day."""
    places = rules.rows(Place)
    neighbours: dict[str, list[str]] = {name: [] for name in places}
    for place in places.values():
        for other in (*place.neighbours, place.within):
            if known := match(other, places):
                neighbours[place.name].append(known)
                neighbours[known].append(place.name)
    routes = {places[start].name: list[str]()}
    goal = places[end].name
    for _ in places:
        for here, way in list(routes.items()):
            for there in neighbours[here]:
                routes.setdefault(there, [*way, there])
    if goal not in routes:
        raise GmkitError(f"No way leads from {start} to {goal}. Give it a neighbour in the table of places.")
    return routes[goal]


class Day(Record):
    """What a day brought."""

    weather: str
    encounter: str
    foes: str = ""
    news: tuple[str, ...] = ()
    fight: str = ""  # the id of the fight with the foes, once there is one


def _one_of_a_kind(foes: str, rules: Rules) -> str:
    """Where dice have given "1 slavers", "1 slaver"."""

    def singular(found: re.Match[str]) -> str:
        kind = match(found[1], blocks(rules))
        return f"1 {kind.lower()}" if kind and found[1].islower() else found[0]

    return re.sub(r"\b1 ([^,;]+?)(?= (?:at|in|holding|surprised)\b|[,;]|$)", singular, foes)


def roll_day(
    place: str,
    season: str,
    random: Random,
    rules: Rules,
    weather_roll: int | None = None,
    encounter_roll: int | None = None,
) -> Day:
    """Weather and an encounter. An encounter that belongs to another season is rolled again, unless it was typed."""
    region = region_of(place, rules)
    weather = rules.roll(region.weather, random, roll=weather_roll)
    sky = weather.cells.get(match(season, weather.cells) or "") or weather.text
    table = match(f"{region.name} encounters", rules.tables.names)
    if table is None:
        return Day(weather=sky, encounter="Nothing stirs.")

    for _ in range(100):
        cells = dict(rules.roll(table, random, roll=encounter_roll).cells)
        foes = cells.pop(match("Foes", cells) or "", "")
        seasons = cells.pop(match("Season", cells) or "", "")
        if encounter_roll is not None or season.lower() in (seasons or season).lower():
            break
    return Day(weather=sky, encounter=" · ".join(filter(None, cells.values())), foes=_one_of_a_kind(foes, rules))
