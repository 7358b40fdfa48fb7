"""The Dandanon villages of a campaign."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from gmkit import dandanon
from gmkit.campaign.records import Census, SavedVillage
from gmkit.campaign.relations import renamed_kin
from gmkit.campaign.renaming import following
from gmkit.campaign.store import new_id
from gmkit.dandanon import Character, Village
from gmkit.dandanon.villages import Races
from gmkit.dice import Seed
from gmkit.errors import GmkitError
from gmkit.names import find, fold, tidy, unused

if TYPE_CHECKING:
    from gmkit.campaign import Campaign


class Unmet(NamedTuple):
    """A villager who is not yet one of the campaign's people."""

    name: str
    village: str  # its id
    number: int


class Villages:
    """A village is given by its name or its id. A villager becomes one of the campaign's people when they are met."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.store = campaign.store
        self._rolls: dict[str, dict[str, list[Unmet]]] = {}  # by village and folded name. A census never changes.

    @property
    def saved(self) -> list[SavedVillage]:
        return self.store.all(SavedVillage)

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.saved]

    def record(self, village: str) -> SavedVillage:
        if found := self.store.get(SavedVillage, village):
            return found
        by_name = {each.name: each for each in self.saved}
        return by_name[find(village, by_name, "village", exactly=True)]

    def _census(self, saved: SavedVillage) -> Census:
        if (census := self.store.get(Census, saved.id)) is None:
            raise GmkitError(f"The campaign is not whole: the people of {saved.name} are missing.")
        return census

    def __getitem__(self, village: str) -> Village:
        """A village, with those who have been met as they now are."""
        saved = self.record(village)
        numbers = {id: number for number, id in saved.met}
        met = {numbers[each.id]: each for each in self.store.many(Character, numbers)}
        return self._census(saved).village.as_known(saved.name, met, saved.years)

    @property
    def kept(self) -> list[SavedVillage]:
        return [each for each in self.saved if each.kept]

    def _roll_of(self, saved: SavedVillage) -> dict[str, list[Unmet]]:
        if saved.id not in self._rolls:
            roll: dict[str, list[Unmet]] = {}
            for number, row in enumerate(self._census(saved).village.people):
                roll.setdefault(fold(row.name), []).append(Unmet(row.name, saved.id, number))
            self._rolls[saved.id] = roll
        return self._rolls[saved.id]

    def unmet(self, name: str, *, in_part: bool = False) -> Iterator[Unmet]:
        """Those of a `name` in the kept villages, or `in_part` those who have it within theirs."""
        wanted = fold(name)
        for saved in self.kept:
            roll, met = self._roll_of(saved), dict(saved.met)
            for key in (key for key in roll if wanted in key) if in_part else [wanted]:
                for each in roll.get(key, ()):
                    if each.number not in met or self.campaign.people.get(met[each.number]) is None:
                        yield each

    def add(self, village: Village, *, kept: bool = True) -> Village:
        """Save a village. If its name is taken, it gets a number."""
        with self.campaign.action(f"Add {village.name}"):
            saved = SavedVillage(id=new_id(), name=unused(village.name, self.names), kept=kept)
            self.store.put(saved, Census(id=saved.id, village=village))
            return self[saved.id]

    def roll(self, race: Races, people: int = 100, *, upbringing: str = "mixed", seed: Seed = None) -> Village:
        """Save a new `dandanon.found_village`. Until it is kept, the next roll replaces it."""
        with self.campaign.action("Roll a village"):
            for draft in [each for each in self.saved if not each.kept]:
                self.delete(draft.id)
            taken, rules = [*self.names, *self.campaign.people.names()], self.campaign.rules
            new = dandanon.found_village(race, people, upbringing=upbringing, taken=taken, seed=seed, rules=rules)
            return self.add(new, kept=False)

    def keep(self, village: str) -> None:
        with self.campaign.action(f"Keep {self.record(village).name}"):
            self.store.put(self.record(village).but(kept=True))

    def rename(self, village: str, name: str) -> None:
        """This keeps it too."""
        name = tidy(name, "A village's name")
        with self.campaign.action(f"Rename {self.record(village).name}"):
            saved = self.record(village)
            if unused(name, [each.name for each in self.saved if each.id != saved.id]) != name:
                raise GmkitError(f"There is already a village called {name}.")
            with following(self.campaign, "village", saved.name, name):
                self.store.put(saved.but(name=name, kept=True))

    def delete(self, village: str) -> None:
        """Those who have been met stay in the campaign."""
        with self.campaign.action(f"Delete {self.record(village).name}"):
            saved = self.record(village)
            self.store.delete(saved, *self.store.many(Census, [saved.id]))

    def meet(self, village: str, number: int) -> Character:
        """A villager with full statistics. The first meeting keeps them and their village, and later ones find them."""
        person = self[village].character(number)
        if person.id:
            return person
        with self.campaign.action(f"Keep {person.name}"):
            saved, listed_as = self.record(village), person.name
            person = self.campaign.people.save_dandanon(self[village].character(number))
            met = dict(saved.met) | {number: person.id}
            self.store.put(saved.but(met=tuple(met.items()), kept=True))
            if person.name != listed_as:  # it was taken
                self.store.put(*renamed_kin(self.campaign.people.many(met.values()), listed_as, person.name))
        return person

    def neighbours(self) -> list[set[str]]:
        """For each village, the ids of those who have been met."""
        return [{id for _, id in each.met} for each in self.saved]

    def grow_older(self, years: int) -> None:
        """Within an action. Those who have been met are people, who grow older as others do."""
        self.store.put(*(each.but(years=each.years + years) for each in self.saved))
