"""The passing of days: travel, food, traps, medicine and rest."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING

from gmkit import hominid
from gmkit.campaign.people import Person
from gmkit.dice import Seed, rng
from gmkit.errors import whole
from gmkit.hominid import Creature, Outcome, camp, health
from gmkit.hominid.world import Day, Discovery, Place, modifier, roll_day, route, travel_number
from gmkit.names import count
from gmkit.rules import Rules

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

Typed = Mapping[str, int | None]
"""Typed rolls for a day: "trap 1" and on for the traps, and "medicine ID", "rest ID" or "disease ID" for a person."""


class Journey:
    def __init__(self, campaign: "Campaign") -> None:
        self.campaign, self.store, self.people = campaign, campaign.store, campaign.people

    @property
    def modifier(self) -> int:
        """What the party's place and the season add to Foraging and Medicines."""
        world = self.campaign.world
        return modifier(world.place, world.season_name, self.campaign.rules)

    def move(self, place: str) -> None:
        """Put the party somewhere, with no time passing."""
        place = self.campaign.rules.rows(Place)[place].name
        self.campaign.change_world(f"Move the party to {place}", place=place)

    def set_food(self, meals: int) -> None:
        self.campaign.change_world("Set the party's food", food=meals)

    def discover(self, discovery: str, known: bool = True) -> None:
        """Unlock something that the book withholds, or lock it again."""
        name = self.campaign.rules.rows(Discovery)[discovery].name
        with self.campaign.action(f"{'Discover' if known else 'Withhold'} {name}"):
            others = [each for each in self.campaign.world.discoveries if each != name]
            self.campaign.change_world("", discoveries=(*others, name) if known else others)

    def forage(
        self, who: Person, *, hours: int = 1, rolls: Sequence[int] = (), modifier: int = 0, seed: Seed = None
    ) -> Outcome:
        """Forage where the party is, and add what is found to its food."""
        with self.campaign.action(f"Foraging by {self.people[who].name}"):
            outcome = self.people.play(
                hominid.forage, who, hours=hours, rolls=rolls, modifier=self.modifier + modifier, seed=seed
            )
            self.set_food(self.campaign.world.food + outcome.amount)
        return outcome

    def set_trap(self, who: Person, *, roll: int | None = None, modifier: int = 0, seed: Seed = None) -> Outcome:
        with self.campaign.action(f"Trap by {self.people[who].name}"):
            outcome = self.people.play(camp.build_trap, who, roll=roll, modifier=modifier, seed=seed)
            if outcome.success:
                world = self.campaign.world
                trap = camp.Trap(builder=outcome.people[0].name, skill=outcome.amount, place=world.place)
                self.store.put(world.but(traps=(*world.traps, trap)))
        return outcome

    def disarm_trap(
        self, who: Person, trap: int | None = None, *, roll: int | None = None, modifier: int = 0, seed: Seed = None
    ) -> Outcome:
        """Disarm someone else's trap, or the party's own by its number from 1. Either way it is no longer set."""
        with self.campaign.action(f"Disarming by {self.people[who].name}"):
            traps = list(self.campaign.world.traps)
            if trap is not None:
                traps.pop(whole("The trap's number", trap, 1, len(traps)) - 1)
            self.campaign.change_world("", traps=traps)
            return self.people.play(camp.disarm_trap, who, roll=roll, modifier=modifier, seed=seed)

    def next_day(
        self,
        toward: str | None = None,
        *,
        forage: bool = True,
        weather_roll: int | None = None,
        encounter_roll: int | None = None,
        typed: Typed | None = None,
        seed: Seed = None,
    ) -> Day:
        """A day in the open, on the way to a place or else in camp, as one action."""
        random = rng(seed)
        with self.campaign.action("Next day"):
            rules, start = self.campaign.rules, self.campaign.world.place
            way = route(start, toward, rules) if toward else []
            if way:
                self.move(way[0])
            news = [f"The party reaches {way[0]}."] if way else []
            eaters = self.campaign.party.living
            if forage and eaters:
                hours = min(travel_number(f"Foraging hours {'on the move' if way else 'in camp'}", rules), 24)
                foragers = [each for each in eaters if hours and not each.beast and "Foraging" in each.skills]
                meals = sum(self.forage(each, hours=hours, seed=random).amount for each in foragers)
                news.append(f"Foraging brings in {count(meals, 'meal')}.")
            food, needed = self.campaign.world.food, len(eaters) * travel_number("Meals a day", rules)
            self.set_food(max(food - needed, 0))
            if food < needed:
                news.append(f"The party goes {count(needed - food, 'meal')} short, and gets no good of resting.")
            news += self._pass(1, random, rules, typed or {}, party_rests=not way and food >= needed)
            world = self.campaign.world
            day = roll_day(world.place, world.season_name, random, rules, weather_roll, encounter_roll)
            self.store.put(world.but(today=day.but(news=tuple(news))))
        return day.but(news=tuple(news))

    def rest(self, days: int = 1, *, typed: Typed | None = None, seed: Seed = None) -> list[str]:
        """Let quiet days go by, with no encounters and no count of food. The news is returned."""
        with self.campaign.action(f"Let {count(whole('The number of days', days, 1, 1000), 'day')} pass"):
            news = self._pass(days, rng(seed), self.campaign.rules, typed or {}, party_rests=True)
            self.campaign.change_world("", today=None)
        return news

    def next_season(self, seed: Seed = None) -> list[str]:
        """Rest until the first day of the next season."""
        with self.campaign.action("Next season"):
            left = travel_number("Days in a season", self.campaign.rules) - self.campaign.world.day
            return self.rest(max(left, 0) + 1, seed=seed)

    def _pass(self, days: int, random: Random, rules: Rules, typed: Typed, *, party_rests: bool) -> list[str]:
        world, news, length = self.campaign.world, [], travel_number("Days in a season", rules)
        season, day, traps, food = world.season, world.day, dict(enumerate(world.traps, start=1)), world.food
        for n in range(days):
            season, day = (season + 1, 1) if day >= length else (season, day + 1)
            for number, trap in list(traps.items()):
                if trap.catches(random, rules, None if n else typed.get(f"trap {number}")):
                    meals = travel_number("Meals from a trap", rules) * (trap.place == world.place)
                    haul = count(meals, "meal") if trap.place == world.place else f"it lies back in {trap.place}"
                    news.append(f"{traps.pop(number).builder}’s trap has caught something: {haul}.")
                    food += meals
        self.store.put(now := world.but(season=season, day=day, traps=tuple(traps.values()), food=food))
        news += [f"{now.season_name} begins."] if season != world.season else []
        settled = self.people.settled()
        for before in self.people.mending():
            rolls = {f"{what}_roll": typed.get(f"{what} {before.id}") for what in ("medicine", "rest", "disease")}
            person, resting = before, party_rests or before.id not in world.party
            for _ in range(days):
                person, last = health.after_a_day(person, random, rules, resting=resting, **rolls), person
                rolls["disease_roll"] = None  # it was for the first day
                if person is last:
                    break
            self.store.put(person)
            news += _news(before, person, rules) if before.id in settled else []
        return news

    def cure(self, *who: Person) -> list[Creature]:
        """Cure the disease in some people, or in all who have it."""
        with self.campaign.action("Cure the sick"):
            people = [self.people[each] for each in who] or self.people.mending()
            self.store.put(*(cured := [each.but(sick_days=None) for each in people if each.sick_days is not None]))
        return cured


def _news(before: Creature, after: Creature, rules: Rules) -> list[str]:
    stage = health.stage(after, rules)
    if not after.alive:
        return [f"{after.name} has died of the disease."]
    if stage and stage != health.stage(before, rules):
        return [f"{after.name} is worse: {stage.name.lower()}."]
    return [f"{after.name} heals {after.hp - before.hp} HP."] if after.hp > before.hp else []
