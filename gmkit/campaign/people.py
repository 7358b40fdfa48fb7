"""The people and beasts of a campaign, of either game. Each is one record, wherever they are seen."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import Any, cast

from gmkit import dandanon, hominid
from gmkit.campaign.census import Census, Someone
from gmkit.campaign.deeds import deed
from gmkit.campaign.records import SavedTribe
from gmkit.campaign.relations import taken_names
from gmkit.campaign.renaming import following
from gmkit.campaign.store import new_id
from gmkit.dandanon import Character
from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, Outcome
from gmkit.hominid.creature import of_hominid
from gmkit.hominid.gathering import THE_PARTY
from gmkit.hominid.labels import relabel
from gmkit.hominid.tribes import stranger
from gmkit.names import find, joined
from gmkit.person import Person

__all__ = ["People", "Someone", "in_prose", "listed"]


def listed(names: Iterable[str]) -> str:
    """Up to three names, and a count of the rest."""
    names = list(names)
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


def in_prose(names: Iterable[str]) -> str:
    """As `listed`, for a sentence that the players may read: "Ash, Birch and Cedar"."""
    names = list(names)
    return joined(names) if len(names) <= 4 else listed(names)


def _listing(ids: tuple[str, ...], id: str, *, present: bool) -> tuple[str, ...]:
    """The ids with one of them added or taken out."""
    if present:
        return ids if id in ids else (*ids, id)
    return tuple(other for other in ids if other != id)


class People(Census):
    """Those whom the `Census` finds come, go and change here."""

    # Coming and going

    def enrol[P: Person](self, person: P) -> P:
        """The saved record of someone, which is made if they are new."""
        if not isinstance(person, Person):
            raise GmkitError(f"{person!r} is not a character or a beast.")
        if person.id and (known := self.get(person.id)):
            return cast(P, known)
        self.store.put(new := person.but(id=new_id()))
        return cast(P, self[new])

    def copy[P: Person](self, person: P, name: str | None = None) -> P:
        """Save a copy of someone for a rehearsal, under their own name or another. It is not kept."""
        copy = self.enrol(person.but(id="", name=name or person.name))
        self._set_kept(copy, kept=False)
        return copy

    def _set_kept(self, person: Person, *, kept: bool) -> None:
        """The world lists the creatures who are kept, and the Dandanon characters who are not."""
        world = self.campaign.world
        if isinstance(person, Character):
            changed = world.but(passing=_listing(world.passing, person.id, present=not kept))
        else:
            changed = world.but(kept=_listing(world.kept, person.id, present=kept))
        if changed != world:
            self.store.put(changed)

    def keep[P: Person](self, *people: P) -> list[P]:
        """Save people or beasts who need no tribe, party or fight to stay in the campaign."""
        with self.campaign.action(f"Keep {listed(each.name for each in people)}"):
            saved = []
            for person in people:
                saved.append(self.enrol(self._told_apart(person)))
                self._set_kept(saved[-1], kept=True)
        return saved

    def _told_apart[P: Person](self, person: P) -> P:
        """Someone new gets a number if their name is taken. Beasts go by their kind."""
        return person if person.id or person.beast else person.but(name=self.unused_name(person.name))

    def stranger(
        self, name: str | None = None, game: str = "Hominid", seed: Seed = None, *, met: bool = True
    ) -> Person:
        """Make a whole person of a `game` at random, and keep them. A `name` that is taken gets a number.

        The journal says that the party has `met` them, unless they are only being prepared.
        """
        random = rng(seed)
        rules = self.campaign.rules
        name = (name or "").strip()
        person: Person
        if find(game, [Creature.game, Character.game], "game") == Creature.game:
            person = stranger(random, taken=taken_names(self.campaign), rules=rules)
            if name:
                person = hominid.edit(person, name=name, rules=rules)  # which drops the old name's meaning
        else:
            person = dandanon.npc(seed=random, taken=self.names(), rules=rules)
            if name:
                person = person.but(name=name)
        with self.campaign.action(f"Keep {person.name}"):
            [kept] = self.keep(person)
            if met:
                self.meet(kept)
        return kept

    def meet(self, who: Someone) -> None:
        """Write in the journal that the party meets someone."""
        person = self[who]
        with self.campaign.action(f"Meet {person.name}"):
            self.campaign.journal.write("met", f"The party meets {person.name}.", about=[person])

    def let_go(self, who: Someone) -> None:
        """Stop keeping someone. They stay in any fight, tribe or party that they are in."""
        with self.campaign.action(f"Let {self[who].name} go"):
            person = self[who]
            self._set_kept(person, kept=False)
            self.release([person.id])

    def release(self, ids: Iterable[str]) -> None:
        """Delete those of these people who no longer belong anywhere."""
        gone = self._homeless(ids)
        self.store.delete(*self.many(gone))
        world = self.campaign.world
        if not gone.isdisjoint(world.passing):
            self.store.put(world.but(passing=tuple(id for id in world.passing if id not in gone)))

    # Changing them

    def play(self, rule: Callable[..., Outcome], *who: Someone, **options: Any) -> Outcome:
        """Apply a rule to saved people, and save what comes of it, with a line in the journal.

        Args:
            rule: Any function of `hominid` that gives an `Outcome`, such as `hominid.heal`.
            who: The people that the rule takes, in its order.
            options: The rule's keywords.
        """
        with self.store.transaction():
            label = f"{deed(rule, options)} by {self[who[0]].name}"
        with self.campaign.action(label):
            before = [self[each] for each in who]
            outcome = self.apply(rule, *who, **options)
            self.campaign.journal.played(rule, outcome, before, options)
        return outcome

    def apply(self, rule: Callable[..., Outcome], *who: Someone, **options: Any) -> Outcome:
        """As `play`, within an action that writes the line itself."""
        outcome = rule(*map(self.hominid, who), rules=self.campaign.rules, **options)
        self.store.put(*outcome.people)
        return outcome

    def edit(self, who: Someone, **changes: Any) -> Person:
        """Overrule any field, as `hominid.edit` or `dandanon.edit` does. Fights follow a new name or order."""
        with self.campaign.action(f"Edit {self[who].name}"):
            old = self[who]
            rules = self.campaign.rules
            new: Person
            if isinstance(old, Character):
                new = dandanon.edit(old, rules=rules, **changes)
            else:
                new = hominid.edit(of_hominid(old), rules=rules, **changes)
            new = new.but(id=old.id)
            self._replace(old, new)
            is_reworded = (new.name, new.notes, new.colour) != (old.name, old.notes, old.colour)
            saved = self.campaign.tribes.of(old.id) if is_reworded else None
            if saved and not saved.kept:  # or the next roll would throw the GM's work away
                self.campaign.tribes.keep(saved.id)
        return new

    def _replace(self, old: Person, new: Person) -> None:
        is_linked = new.name != old.name and self.campaign.links.person(old.name) == old.id
        with following(self.campaign, "person", old.name, new.name) if is_linked else nullcontext():
            self.store.put(new)
        if new.hp is None and self.store.fights_of(new.id):
            raise GmkitError(f"{new.name} is in a fight, and cannot be without HP.")
        self.campaign.journal.mourn([old])
        if new.name != old.name:
            self._refuse_namesake(new)
            self.campaign.tribes.relations.follow_person(old, new)
            self.store.put(*(relabel(fight, new.id, new.name) for fight in self.store.fights_of(new.id)))
        if new.order != old.order:
            self.store.put(*(fight.with_dexterity(new.id, new.order) for fight in self.store.fights_of(new.id)))

    def _refuse_namesake(self, person: Person) -> None:
        namesakes = self.namesakes(person.name).keys() - {person.id}
        tribes = [(saved.tribe.name, saved.members) for saved in self.store.groups_of(SavedTribe, person.id)]
        party = self.campaign.world.party
        for group, members in [(THE_PARTY, party), ("The campaign", (*party, *self._kept_ids())), *tribes]:
            if person.id in members and not namesakes.isdisjoint(members):
                raise GmkitError(f"{group} already has someone called {person.name}.")
        if self.is_settled(person.id) and (villager := next(self.campaign.villages.unmet(person.name), None)):
            village = self.campaign.villages.record(villager.village).name
            raise GmkitError(f"{village} already has someone called {person.name}.")

    # Dandanon characters

    def save_dandanon(self, character: Character) -> Character:
        """Save a new Dandanon character, or a changed one."""
        with self.campaign.action(f"Save {character.name}"):
            saved = self._told_apart(character).but(id=character.id or new_id())
            self._replace(self.get(saved.id) or saved, saved)
        return saved
