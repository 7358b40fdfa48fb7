"""Sharing out what a saved fight leaves behind."""

from collections.abc import Sequence
from typing import Any

from gmkit.campaign.encounter.saved import SavedFight
from gmkit.campaign.people import Someone, in_prose, listed
from gmkit.errors import GmkitError, whole
from gmkit.hominid import Creature, carcass, gear, spoils
from gmkit.hominid.combatant import Combatant
from gmkit.hominid.creature import as_fighter, of_hominid
from gmkit.hominid.fight import PARTY
from gmkit.hominid.labels import for_players
from gmkit.hominid.spoils import Pile, Source, Spoil
from gmkit.names import count, find

TAKEN = "That is no longer there to be taken, so nothing was done."


class Spoils(SavedFight):
    def _with_the_removed(self) -> dict[str, Creature]:
        """The fighters by id, and the dead who were removed, whose spoils stay."""
        removed = self.campaign.people.many(each.id for each in self.state.left if each.fell)
        return self.as_fighters() | {each.id: as_fighter(each) for each in removed}

    def _owners(self) -> dict[str, Combatant]:
        """By id."""
        return {each.id: each for each in spoils.owners(self.state, self._with_the_removed())}

    def _owner(self, who: str) -> Combatant:
        """By id or label."""
        fight = self.state
        removed = (each for each in fight.left if each.fell and who in (each.id, each.label) and who not in self)
        return next(removed, None) or fight[who]

    def _offered(self) -> list[Spoil]:
        return spoils.offered(self.state, self._with_the_removed(), self.campaign.rules)

    @property
    def spoils(self) -> list[Pile]:
        """What can still be taken, with whatever is alike in one pile."""
        return spoils.piled(self._offered())

    @property
    def meat(self) -> dict[str, int]:
        """The meals that are still on each carcass, by its label."""
        owners, meals = self._owners(), spoils.meat(self.state, self._with_the_removed(), self.campaign.rules)
        return {owners[id].label: number for id, number in meals.items()}

    def carcasses(self, source: Source) -> list[str]:
        """The labels of those from one `source` that still have meat."""
        fighters, meat = self._with_the_removed(), self.meat
        with_meat = [each for each in self._owners().values() if each.label in meat]
        return sorted(each.label for each in with_meat if spoils.source_of(each, fighters[each.id]) is source)

    @property
    def untaken(self) -> list[str]:
        """What can still be taken, in words: the meals, and each kind of item."""
        meals = sum(self.meat.values())
        items = dict.fromkeys(pile.top.item.label for pile in self.spoils)
        return [count(meals, "meal"), *items] if meals else list(items)

    def leaving_with(self, who: str) -> list[str]:
        """The spoils that would go if someone were removed. Those of the dead stay."""
        owner = self[who]
        theirs = (each.item.label for each in self._offered() if each.owner == owner.id)
        return list(dict.fromkeys(theirs)) if owner.alive else []

    @property
    def takers(self) -> list[Creature]:
        """The living hominids on the party's side, and unless it is a rehearsal the rest of the party."""
        fight, people = self.state, self.people
        ours = [people[each.id] for each in fight.combatants if each.side == PARTY]
        ours.sort(key=lambda each: each.id)
        ours += [] if fight.rehearsal else self.absent
        return [each for each in ours if isinstance(each, Creature) and each.alive and gear.has_hands(each)]

    def take(self, what: str | Pile, by: Someone, *, number: int = 1, owner: str | None = None) -> str:
        """Give someone spoils, and return the journal's sentence.

        Args:
            what: An item's name, or one of `spoils`. The least worn is taken first.
            by: A combatant, or anyone else in the campaign.
            number: How many of the pile.
            owner: With a name, the one combatant to take it from.
        """
        with self.store.transaction():
            label = f"{self._taker(by).name} takes spoils"
        with self.campaign.action(label):
            people, taker, offered = self.campaign.people, self._taker(by), self._offered()
            pile = what if isinstance(what, Pile) else self._pile(what, owner, offered)
            taken = pile.spoils[: whole("The number to take", number, 1, len(pile))]
            if not set(taken) <= set(offered):
                raise GmkitError(TAKEN)
            for spoil in taken:
                before, taker = spoils.take(spoil, people.hominid(spoil.owner), taker, self.campaign.rules)
                self.store.put(before, taker)
            owners = [self._owner(id) for id in dict.fromkeys(spoil.owner for spoil in taken)]
            deed = f"{taker.name} takes {gear.in_words(pile.top.item, len(taken))}"
            return self._tell_of_spoils(deed, owners, taker, item=pile.top.item.name, number=len(taken))

    def take_meals(self, *carcasses: str) -> str:
        """Add the meals of some `carcasses`, or of all, to the party's food. It returns the journal's sentence."""
        with self.campaign.action("Take the meat"):
            fight, meat = self.state, self.meat
            beasts = list(dict.fromkeys(self._owner(each) for each in carcasses or meat))
            if not beasts:
                raise GmkitError("There is no carcass here with meat on it.")
            if bare := [each.label for each in beasts if each.label not in meat]:
                raise GmkitError(f"There is no meat to take from {listed(bare)}.")
            meals = sum(meat[each.label] for each in beasts)
            self.store.put(*(carcass.without_meat(self.campaign.people.hominid(each.id)) for each in beasts))
            if not fight.rehearsal:
                self.campaign.change_world("", food=self.campaign.world.food + meals)
            return self._tell_of_spoils(f"The party cuts {count(meals, 'meal')}", beasts, None, meals=meals)

    def _taker(self, who: Someone) -> Creature:
        is_label = isinstance(who, str) and who in self
        taker = of_hominid(self[str(who)] if is_label else self.campaign.people[who])
        if self.state.rehearsal and taker.id not in self.people:
            raise GmkitError(f"This is a rehearsal, so {taker.name} can take nothing from it.")
        if not self.state.rehearsal and self.campaign.people.rehearsing([taker.id]):
            raise GmkitError(f"{taker.name} is a copy in a rehearsal, and can take nothing real.")
        if not taker.alive:
            raise GmkitError(f"{taker.name} is dead, and can take nothing.")
        return taker

    def _pile(self, name: str, owner: str | None, offered: Sequence[Spoil]) -> Pile:
        """Of several piles with that name, the first."""
        id = None if owner is None else self._owner(owner).id
        piles = spoils.piled(each for each in offered if id in (None, each.owner))
        name = find(name, dict.fromkeys(pile.top.item.label for pile in piles), "item among the spoils")
        return next(pile for pile in piles if pile.top.item.label == name)

    def _tell_of_spoils(self, deed: str, owners: Sequence[Combatant], taker: Creature | None, **facts: Any) -> str:
        """The line stands outside the fight's log, which a recap folds to its outcome. It names nobody hidden."""
        fight = self.state
        as_added = sorted(owners, key=lambda each: each.id)
        text = f"{deed} from {in_prose(each.label for each in as_added)}."
        if fight.rehearsal:
            self.note(text, *owners, kind="spoils")
            return text
        public = f"{deed}." if any(map(fight.secret, owners)) else for_players(fight, text)
        ours = taker is None or taker.id in {each.id for each in self.takers}
        about = [*([taker] if taker else []), *self.campaign.people.many(each.id for each in owners)]
        facts |= {"who": taker.name if taker else "", "title": fight.name}
        self.campaign.journal.write("spoils", text, public=public if ours else "", about=about, **facts)
        return text
