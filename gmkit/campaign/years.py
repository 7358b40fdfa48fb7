"""The years of a campaign's tribes: which are due, how each would go, and saving one that is accepted."""

from collections.abc import Collection, Iterable
from random import Random
from typing import TYPE_CHECKING

from gmkit import hominid
from gmkit.campaign.records import SavedTribe, World
from gmkit.campaign.relations import taken_names
from gmkit.dice import Seed
from gmkit.errors import GmkitError, whole
from gmkit.hominid import Creature, Tribe, years
from gmkit.hominid.world import region_of
from gmkit.names import count
from gmkit.person import Person

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

LONGEST_PAST = 200  # years
MOST_CAMPS_TOLD = 3


class Years:
    """A tribe is given by its name or its id."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.store = campaign, campaign.store
        self.people, self.tribes = campaign.people, campaign.tribes

    @property
    def due(self) -> list[SavedTribe]:
        """The kept tribes that the calendar has left behind, the furthest first."""
        if not (year := self.campaign.world.years_gone):
            return []
        behind = "json_extract(data, '$.kept') AND coalesce(json_extract(data, '$.lived_to'), 0) < ?"
        return sorted(self.store.all(SavedTribe, behind, year), key=lambda each: each.lived_to)

    def _spared(self, saved: SavedTribe) -> list[str]:
        return [each.name for each in self.campaign.party.members if each.id in saved.members]

    def offer(self, tribe: str, seed: Seed = None, *, struck: Collection[str] = ()) -> years.Year:
        """How a tribe's next year would go, without the events whose keys are `struck`. It saves nothing."""
        with self.store.transaction():
            saved, rules = self.tribes.record(tribe), self.campaign.rules
            spared, taken = self._spared(saved), taken_names(self.campaign)
            return hominid.pass_year(
                self.tribes[saved.id], seed, spared=spared, struck=struck, taken=taken, rules=rules
            )

    def accept(self, tribe: str, seed: Seed = None, *, struck: Collection[str] = ()) -> years.Year:
        """Save the year that `offer` gives, and put it in the journal."""
        with self.campaign.action(f"A year of {self.tribes.record(tribe).tribe.name}"):
            self.tribes.keep(tribe)
            number = self._year_due(self.tribes.record(tribe))
            saved = self._a_year_on(self.tribes.record(tribe))
            year = self.offer(saved.id, seed, struck=struck)
            named = {each.name: each for each in self.tribes[saved.id].members}
            after = year.tribe
            if year.offshoot:
                self.store.put(*(each for each in year.offshoot.members if each.id))
                offshoot = self.tribes.add(year.offshoot)
                self.store.put(self.tribes.record(offshoot.name).but(lived_to=saved.lived_to))
                named |= {each.name: each for each in offshoot.members}
                after = after.but(attitudes={**self.tribes.record(saved.id).tribe.attitudes, **after.attitudes})
            named |= {each.name: each for each in self._save(saved, after).members}
            for event in year.events:
                self._tell(event, named.values(), saved.tribe.name, number)
        return year

    def _tell(self, event: years.Event, among: Iterable[Person], tribe: str = "", year: int | None = None) -> None:
        """Put an event of a `year` in the journal. Its names are those of some people `among` whom it happened."""
        ids = {each.name: each.id for each in among}
        about = self.people.many(ids[name] for name in event.who if name in ids)
        self.campaign.journal.write("year", event.text, about=about, title=tribe, event=event.kind, year=year)

    def skip(self, tribe: str) -> None:
        """A year in which its people only grow older, and children come of age."""
        with self.campaign.action(f"A quiet year of {self.tribes.record(tribe).tribe.name}"):
            saved = self.tribes.record(tribe)
            year = years.grow_older(self.tribes[saved.id], rules=self.campaign.rules)
            tribe_now = self._save(self._a_year_on(saved), year.tribe)
            for event in year.events:
                self._tell(event, tribe_now.members, tribe_now.name, self._year_due(saved))

    def is_new(self, tribe: str) -> bool:
        """Whether a tribe could be given a past without disturbing play."""
        saved = self.tribes.record(tribe)
        return not (saved.tribe.years or self._spared(saved) or (saved.kept and saved.tribe.preset))

    def give_past(self, tribe: str, length: int = 20, seed: Seed = None) -> Tribe:
        """Run a tribe through some years, which go in its chronicle."""
        length = whole("The number of years", length, 1, LONGEST_PAST)
        with self.campaign.action(f"Give {self.tribes.record(tribe).tribe.name} a past of {count(length, 'year')}"):
            saved, rules = self.tribes.record(tribe), self.campaign.rules
            if self._spared(saved):
                raise GmkitError("Some of this tribe are in the party, so its past is behind it. Let a year pass.")
            before = self.tribes[saved.id]
            after = hominid.give_past(before, length, seed, taken=taken_names(self.campaign), rules=rules)
            return self._save(saved, after)

    def _year_due(self, saved: SavedTribe) -> int | None:
        """The calendar's number for a tribe's next year, unless that is passed ahead of the calendar."""
        return saved.lived_to + 1 if saved.is_behind(self.campaign.world) else None

    def _a_year_on(self, saved: SavedTribe) -> SavedTribe:
        """A year that is passed ahead of the calendar leaves the calendar's own still to come."""
        return saved.but(lived_to=saved.lived_to + (saved.lived_to < self.campaign.world.years_gone))

    def _save(self, saved: SavedTribe, tribe: Tribe) -> Tribe:
        """Those who have left stay in the campaign if the GM has made anything of them."""
        known = {each.id: each for each in self.store.many(Creature, saved.members)}
        self.store.put(*(each for each in tribe.members if each.id and each != known.get(each.id)))
        members = tuple(each.id or self.people.enrol(each).id for each in tribe.members)
        self.store.put(saved.but(tribe=tribe.but(members=()), members=members))
        gone = [each for id, each in known.items() if id not in members and not self.people.is_settled(id)]
        if remembered := list(filter(self._is_remembered, gone)):
            self.people.keep(*remembered)
        self.people.release(each.id for each in gone)
        return self.tribes[saved.id]

    def _is_remembered(self, person: Person) -> bool:
        campaign = self.campaign
        played_with = any(line.kind != "year" for line in campaign.journal.history(person))
        is_renamed = isinstance(person, Creature) and not person.meaning
        return bool(person.notes or played_with or is_renamed or campaign.links.pages_about(person))

    def after_deaths(self, dead: Iterable[Person]) -> None:
        """Each leader among them gets a successor."""
        for person in dead:
            if isinstance(person, Creature) and person.role == "Leader" and (saved := self.tribes.of(person.id)):
                spared, rules = self._spared(saved), self.campaign.rules
                tribe, event = years.succeed(self.tribes[saved.id], Random(person.id), spared=spared, rules=rules)
                if event:
                    self._tell(event, self._save(saved, tribe).members, tribe.name)

    def follow_the_calendar(self, before: World) -> list[str]:
        """Time has passed since the world was as `before`. What it has done is returned, as news.

        Members of a kept tribe grow older with its year, and everyone else with the calendar.
        """
        world, news = self.campaign.world, []
        if world.season_name != before.season_name:
            region = region_of(self.campaign.journey.place, self.campaign.rules).name
            near = self.store.all(SavedTribe, "json_extract(data, '$.tribe.region') = ?", region)
            camps = {each.tribe.name: each.tribe.camps.get(world.season_name) for each in near if each.kept}
            news = [f"{name}: the camp moves to {camp}." for name, camp in camps.items() if camp][:MOST_CAMPS_TOLD]
        if passed := world.years_gone - before.years_gone:
            self.campaign.villages.grow_older(passed)
            for person in [*self.campaign.party.members, *self.people.kept]:
                home = self.tribes.of(person.id)
                if person.alive and person.age is not None and not (home and home.kept):
                    news += self._grow(person.but(age=person.age + passed))
        return news

    def _grow(self, person: Person) -> list[str]:
        """Save someone who is older. If they come of age, that is returned as news."""
        event = None
        if isinstance(person, Creature) and person.group == "child":
            person, event = years.grow_up(person, Random(person.id), rules=self.campaign.rules)
        self.store.put(person)
        if event:
            self._tell(event, [person])
        return [event.text] if event else []
