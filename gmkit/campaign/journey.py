"""The passing of days: travel, food, traps, medicine and rest."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING

from gmkit import hominid
from gmkit.campaign.people import Someone, in_prose, listed
from gmkit.campaign.recaps import time_passing
from gmkit.campaign.records import World
from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.hominid import Creature, Outcome, camp, health, travel
from gmkit.hominid.gathering import Post
from gmkit.hominid.world import Day, Discovery, Place, modifier, roll_day, route, standing_in
from gmkit.names import count, match, unused
from gmkit.rules import Rules

if TYPE_CHECKING:
    from gmkit.campaign import Campaign, Encounter

Typed = Mapping[str, int | None]
"""Typed rolls for a day: "trap 1" and on for the traps, and "medicine ID", "rest ID" or "disease ID" for a person."""


class Journey:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.store = campaign.store
        self.people = campaign.people

    @property
    def place(self) -> str:
        """Where the party is. If that place has left the GM's tables, the first region stands in for it."""
        return standing_in(self.campaign.world.place, self.campaign.rules)

    def problems(self) -> list[str]:
        """What is wrong with where the party stands."""
        saved = self.campaign.world.place
        if match(saved, [self.place]):
            return []
        return [
            f"The party is in {saved}, which is no longer on the map. Until it moves, it counts as in {self.place}."
        ]

    @property
    def modifier(self) -> int:
        """What the party's place and the season add to Foraging and Medicines."""
        return modifier(self.place, self.campaign.world.season_name, self.campaign.rules)

    def move(self, place: str) -> list[str]:
        """Put the party somewhere, with no time passing. It empties its traps there, and the news is returned."""
        rules = self.campaign.rules
        place = rules.rows(Place)[place].name
        with self.campaign.action(f"Move the party to {place}"):
            moved = place != self.campaign.world.place
            news = self._arrive(place)
            if moved:
                self.campaign.handouts.put_away()
                reached = f"The party reaches {place}."
                self._note("travel", reached, *news, public=reached)
        return news

    def _arrive(self, place: str) -> list[str]:
        self.campaign.change_world("", place=place)
        return self._take(travel.collect(self.campaign.world.traps, place, self.campaign.rules))

    def follow_place(self, old: str, new: str) -> None:
        """After a place is renamed, within that action."""
        world = self.campaign.world
        traps = [trap.but(place=new) if trap.place == old else trap for trap in world.traps]
        self.campaign.change_world("", place=new if world.place == old else world.place, traps=traps)

    def _note(self, kind: str, *sentences: str, public: str = "") -> None:
        self.campaign.journal.write(kind, " ".join(sentences), public=public)

    def set_food(self, meals: int) -> None:
        with self.campaign.action("Set the party's food"):
            before = self.campaign.world.food
            self.campaign.change_world("", food=meals)
            if (food := self.campaign.world.food) != before:
                self._note("food", f"The party has {count(food, 'meal')}.")

    def discover(self, discovery: str, known: bool = True) -> None:
        """Unlock something that the book withholds, or lock it again."""
        name = self.campaign.rules.rows(Discovery)[discovery].name
        with self.campaign.action(f"{'Discover' if known else 'Withhold'} {name}"):
            if known and name not in self.campaign.world.discoveries:
                self._note("learning", f"A discovery: {name}.", public=f"A discovery: {name}.")
            others = [each for each in self.campaign.world.discoveries if each != name]
            self.campaign.change_world("", discoveries=(*others, name) if known else others)

    def forage(
        self, who: Someone, *, hours: int = 1, rolls: Sequence[int] = (), modifier: int = 0, seed: Seed = None
    ) -> Outcome:
        """Forage where the party is, and add what is found to its food."""
        with self.campaign.action(f"Foraging by {self.people[who].name}"):
            outcome = self.people.apply(
                hominid.forage, who, hours=hours, rolls=rolls, modifier=self.modifier + modifier, seed=seed
            )
            self.campaign.change_world("", food=self.campaign.world.food + outcome.amount)
            self.campaign.journal.played(hominid.forage, outcome, outcome.people)
        return outcome

    def set_trap(self, who: Someone, *, roll: int | None = None, modifier: int = 0, seed: Seed = None) -> Outcome:
        with self.campaign.action(f"Trap by {self.people[who].name}"):
            outcome = self.people.play(camp.build_trap, who, roll=roll, modifier=modifier, seed=seed)
            if outcome.success:
                world = self.campaign.world
                trap = camp.Trap(builder=outcome.people[0].name, skill=outcome.amount, place=self.place)
                self.store.put(world.but(traps=(*world.traps, trap)))
        return outcome

    def disarm_trap(
        self, who: Someone, trap: int | None = None, *, roll: int | None = None, modifier: int = 0, seed: Seed = None
    ) -> Outcome:
        """Disarm someone else's trap, or the party's own by its number from 1. Either way it is no longer set."""
        with self.campaign.action(f"Disarming by {self.people[who].name}"):
            traps = list(self.campaign.world.traps)
            if trap is not None and not traps:
                raise GmkitError("The party has no trap set.")
            if trap is not None:
                traps.pop(whole("The trap's number", trap, 1, len(traps)) - 1)
            self.campaign.change_world("", traps=traps)
            return self.people.play(camp.disarm_trap, who, roll=roll, modifier=modifier, seed=seed)

    @property
    def pits(self) -> dict[int, camp.Trap]:
        """The party's traps that are set here and have caught nothing, by number. Each can be a fight's pit."""
        traps = enumerate(self.campaign.world.traps, start=1)
        return {number: trap for number, trap in traps if trap.place == self.place and trap.waited is None}

    def spring_trap(self, number: int, *, only_check: bool = False) -> None:
        """One of `pits` is used up."""
        if number not in self.pits:
            raise GmkitError(f"The party has no trap {number} that is set here and still empty.")
        traps = self.campaign.world.traps
        if not only_check:
            self.campaign.change_world("Spring a trap", traps=(*traps[: number - 1], *traps[number:]))

    def next_day(
        self,
        toward: str | None = None,
        *,
        forage: bool = True,
        weather_roll: int | None = None,
        encounter_roll: int | None = None,
        foraging_rolls: Mapping[str, Sequence[int]] | None = None,
        typed: Typed | None = None,
        seed: Seed = None,
    ) -> Day:
        """A day in the open, as one action. All that happens in it has the new date.

        Args:
            toward: The place that the party makes for. Without one, it stays in camp.
            forage: Whether those who can look for food on the way.
            weather_roll, encounter_roll: Typed rolls on the region's tables.
            foraging_rolls: Typed d100s, one for each hour, by a forager's name or id. Other hours are rolled.
            typed: Typed rolls for traps, medicine, rest and the disease.
        """
        random = rng(seed)
        with self.campaign.action("Next day"):
            rules = self.campaign.rules
            way = route(self.place, toward, rules) if toward else []
            yesterday = self._turn_calendar(1, rules)
            news = []
            if way:
                news += [f"The party reaches {way[0]}.", *self._arrive(way[0])]
            party = self.campaign.party.living
            hours = travel.foraging_hours(rules, moving=bool(way)) if forage else 0
            meals = self._forage_all(hours, foraging_rolls or {}, random)
            if forage and party:
                news.append(f"Foraging brings in {count(meals, 'meal')}.")
            news += self._check_traps(1, random, rules, typed or {})
            supper = travel.eat(self.campaign.world.food, len(party), rules)
            self.campaign.change_world("", food=supper.left)
            if supper.short:
                news.append(f"The party goes {count(supper.short, 'meal')} short, and gets no good of resting.")
            news += self._follow_calendar(yesterday)
            news += self._mend(1, random, rules, typed or {}, party_rests=travel.rests(supper, moving=bool(way)))
            world = self.campaign.world
            day = roll_day(self.place, world.season_name, random, rules, weather_roll, encounter_roll)
            day = day.but(news=tuple(news))
            self.store.put(world.but(today=day))
            self._note_day(day, moved=bool(way))
        return day

    def _forage_all(self, hours: int, typed: Mapping[str, Sequence[int]], random: Random) -> int:
        """The meals that the party's foragers find in a day."""
        foragers = travel.foragers(self.campaign.party.living) if hours else []
        rolls = {self.people[who].id: dice for who, dice in typed.items() if dice}
        for who, dice in rolls.items():
            name = self.people[who].name
            if all(each.id != who for each in foragers):
                raise GmkitError(f"Foraging dice are typed for {name}, who does not forage today.")
            if len(dice) > hours:
                raise GmkitError(f"{name} forages for {count(hours, 'hour')} today, but {len(dice)} rolls are typed.")
        return sum(
            self.forage(each, hours=hours, rolls=rolls.get(each.id, ()), seed=random).amount for each in foragers
        )

    def _note_day(self, day: Day, *, moved: bool) -> None:
        """The encounter is a table's words for the GM, so the players never get it."""
        weather = f"{day.weather.rstrip('.')}."
        if moved:
            self._note("travel", *day.news, weather, public=f"The party reaches {self.place}.")
        else:
            self._note("camp", f"The party stays in {self.place}.", *day.news, weather)
        self.campaign.journal.write("encounter", day.encounter or day.foes or "Nothing stirs.", foes=day.foes or None)

    def fight(self) -> "Encounter":
        """The fight with today's foes, with the party in it. It is made once, and after that is the same fight."""
        campaign = self.campaign
        if not (today := campaign.world.today) or not today.foes:
            raise GmkitError("The day has brought no foes.")
        with campaign.action(f"Meet {today.foes}"):
            fight = next((each for each in campaign.encounters.values() if each.id == today.fight), None)
            if fight is None:
                foes, _ = Post().after(today.foes)
                fight = campaign.encounter(unused(f"{foes[:40]}, day {campaign.world.day}", campaign.encounters))
                fight.add(today.foes)
                fight.add_party()
                campaign.change_world("", today=today.but(fight=fight.id))
        return fight

    def rest(self, days: int = 1, *, typed: Typed | None = None, seed: Seed = None) -> list[str]:
        """Let quiet days go by, with no encounters and no count of food. The news is returned."""
        with self.campaign.action(f"Let {count(whole('The number of days', days, 1, 1000), 'day')} pass"):
            return self._rest(days, typed or {}, rng(seed))

    def _rest(self, days: int, typed: Typed, random: Random) -> list[str]:
        rules = self.campaign.rules
        news = self._check_traps(days, random, rules, typed)
        before = self._turn_calendar(days, rules)
        news += self._follow_calendar(before)
        news += self._mend(days, random, rules, typed, party_rests=True)
        self.campaign.change_world("", today=None)
        passed = time_passing(days, rules)
        self.campaign.journal.write("rest", " ".join([passed, *news]), public=passed, days=days)
        return news

    def next_season(self, seed: Seed = None, *, typed: Typed | None = None) -> list[str]:
        """Rest until the first day of the next season."""
        with self.campaign.action("Next season"):
            days = travel.days_to_next_season(self.campaign.world.day, self.campaign.rules)
            return self.rest(days, typed=typed, seed=seed)

    def next_year(self, seed: Seed = None, *, typed: Typed | None = None) -> list[str]:
        """Rest until the first day of the next year."""
        with self.campaign.action("Next year"):
            world = self.campaign.world
            days = travel.days_to_next_year(world.season, world.day, self.campaign.rules)
            return self._rest(days, typed or {}, rng(seed))

    def _turn_calendar(self, days: int, rules: Rules) -> World:
        """Move the date on, and return the world as it was."""
        self.campaign.handouts.put_away()
        before = self.campaign.world
        date = travel.days_later(before.season, before.day, days, rules)
        self.store.put(before.but(season=date.season, day=date.day))
        return before

    def _follow_calendar(self, before: World) -> list[str]:
        now = self.campaign.world
        news = [f"{now.season_name} begins."] if now.season != before.season else []
        return news + self.campaign.years.follow_the_calendar(before)

    def _check_traps(self, days: int, random: Random, rules: Rules, typed: Typed) -> list[str]:
        world = self.campaign.world
        rolls = [typed.get(f"trap {number}") for number in range(1, len(world.traps) + 1)]
        return self._take(travel.check_traps(world.traps, days, self.place, random, rules, rolls))

    def _take(self, trapping: travel.Trapping) -> list[str]:
        world = self.campaign.world
        self.store.put(world.but(traps=trapping.traps, food=world.food + trapping.meals))
        return list(trapping.news)

    def _mend(self, days: int, random: Random, rules: Rules, typed: Typed, *, party_rests: bool) -> list[str]:
        party = self.campaign.world.party
        mending = self.people.mending()
        settled = self.people.settled_among(each.id for each in mending)
        prepared = {each.id for fight in self.store.prepared_fights() for each in fight.combatants} - settled
        news = []
        for before in mending:
            if before.id in prepared:  # a foe stays as the GM has made them until the party comes
                continue
            after = health.after_days(
                before,
                days,
                random,
                rules,
                resting=party_rests or before.id not in party,
                medicine_roll=typed.get(f"medicine {before.id}"),
                rest_roll=typed.get(f"rest {before.id}"),
                disease_roll=typed.get(f"disease {before.id}"),
            )
            self.store.put(after)
            if before.id in settled:
                news += _news(before, after, rules)
            if not after.alive:
                self.campaign.journal.mourn([before], " of the disease")
        return news

    def cure(self, *who: Someone) -> list[Creature]:
        """Cure the disease in some people, or in all who have it."""
        with self.campaign.action(f"Cure {listed(self.people[each].name for each in who) or 'the sick'}"):
            people = [self.people.hominid(each) for each in who] or self.people.mending()
            cured = [each.but(sick_days=None) for each in people if each.sick_days is not None]
            self.store.put(*cured)
            if cured:
                ours = [each.name for each in cured if each.id in self.campaign.world.party]
                text = f"Cured of the disease: {in_prose(each.name for each in cured)}."
                public = f"Cured of the disease: {in_prose(ours)}." if ours else ""
                self.campaign.journal.write("cure", text, public=public, about=cured)
        return cured


def _news(before: Creature, after: Creature, rules: Rules) -> list[str]:
    stage = health.stage(after, rules)
    if not after.alive:
        return [f"{after.name} has died of the disease."]
    if stage and stage != health.stage(before, rules):
        return [f"{after.name} is worse: {stage.name.lower()}."]
    return [f"{after.name} heals {after.hp - before.hp} HP."] if after.hp > before.hp else []
