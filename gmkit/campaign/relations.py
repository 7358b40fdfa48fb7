"""A campaign's ties and attitudes, which go by name and so must follow its people and tribes."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import TYPE_CHECKING, Any

from gmkit.campaign.records import SavedTribe
from gmkit.dice import Seed
from gmkit.errors import GmkitError
from gmkit.hominid import Tribe
from gmkit.hominid.attitudes import roll_attitude, written_attitudes
from gmkit.hominid.likeness import Names
from gmkit.hominid.ties import Tie, new_tie, renamed_ties
from gmkit.names import tidy
from gmkit.person import Person

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

MOST_TIES = 50


NEIGHBOURS = 8  # the tribes that a new one knows of


def taken_names(campaign: "Campaign") -> Names:
    """The names that a new one must differ from, and most of all from the party's."""
    party = campaign.people.many(campaign.world.party)
    return Names([each.name for each in party], campaign.people.names())


def renamed_kin(people: Iterable[Person], old: str, new: str) -> Iterator[Person]:
    """Those who have a parent or a mate of the `old` name, with the `new` one for it."""
    for person in people:
        if kin := [each for each in ("mother", "father", "mate") if getattr(person, each) == old]:
            yield person.but(**dict.fromkeys(kin, new))


class Relations:
    """A tribe is given by its name or its id. One that the GM changes is kept."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def _save(self, saved: SavedTribe, *, keep: bool = False, **changes: Any) -> None:
        self.campaign.store.put(saved.but(tribe=saved.tribe.but(**changes), kept=saved.kept or keep))

    # What the GM changes

    def set_attitude(self, tribe: str, toward: str, words: str) -> None:
        """No words take the attitude away."""
        with self.campaign.action(f"Change an attitude of {self.campaign.tribes.record(tribe).tribe.name}"):
            saved = self.campaign.tribes.record(tribe)
            attitudes = {**saved.tribe.attitudes, tidy(toward): words.strip()}
            self._save(saved, keep=True, attitudes={name: each for name, each in attitudes.items() if each})

    def roll_attitude(self, tribe: str, toward: str, seed: Seed = None) -> None:
        old = self.campaign.tribes.record(tribe).tribe.attitudes.get(toward, "")
        self.set_attitude(tribe, toward, roll_attitude(seed, self.campaign.rules, unlike=old))

    def roll_tie(self, tribe: str, instead_of: Tie | None = None, seed: Seed = None) -> Tie:
        """Add a tie, or put a new one in the place of another."""
        with self.campaign.action("Roll a tie"):
            saved = self.campaign.tribes.record(tribe)
            ties = list(saved.tribe.ties)
            place = self._place(saved, instead_of) if instead_of else len(ties)
            if place >= MOST_TIES:
                raise GmkitError(f"A tribe can have at most {MOST_TIES} ties.")
            new = new_tie(self.campaign.tribes[tribe].members, seed, self.campaign.rules, unlike=ties)
            if new is None:
                raise GmkitError("The table has no other tie that suits two of these people.")
            self._save(saved, keep=True, ties=(*ties[:place], new, *ties[place + 1 :]))
        return new

    def remove_tie(self, tribe: str, tie: Tie) -> None:
        with self.campaign.action("Remove a tie"):
            saved = self.campaign.tribes.record(tribe)
            ties = list(saved.tribe.ties)
            del ties[self._place(saved, tie)]
            self._save(saved, keep=True, ties=ties)

    def _place(self, saved: SavedTribe, tie: Tie) -> int:
        if tie not in saved.tribe.ties:
            raise GmkitError("That tie has just changed, so nothing was done.")
        return saved.tribe.ties.index(tie)

    # What follows from other changes, within their action

    def introduce(self, new: Tribe) -> Tribe:
        """A tribe that is about to be added, with an attitude to each of the newest. They get one toward it."""
        attitudes, store = dict(new.attitudes), self.campaign.store
        names = store.names(SavedTribe)
        for saved in store.many(SavedTribe, list(names)[-NEIGHBOURS:]):
            old = saved.tribe
            if old.preset not in names.values():  # it has been renamed
                attitudes.pop(old.preset, None)
            attitudes.setdefault(old.name, self._attitude(new, old))
            self._save(saved, attitudes={**old.attitudes, new.name: self._attitude(old, new)})
        return new.but(attitudes=attitudes)

    def _attitude(self, tribe: Tribe, other: Tribe) -> str:
        rules = self.campaign.rules
        known = tribe.attitudes.get(other.name) or written_attitudes(tribe.preset, rules).get(other.preset)
        return known or roll_attitude(Random(f"{tribe.name} {other.name}"), rules)

    def follow_tribe(self, old: str, new: str | None) -> None:
        """After a tribe is renamed, or with None, deleted."""
        knows_it = "EXISTS (SELECT 1 FROM json_each(data, '$.tribe.attitudes') WHERE key = ?)"
        for saved in self.campaign.store.all(SavedTribe, knows_it, old) if new != old else ():
            moved = {new if name == old else name: words for name, words in saved.tribe.attitudes.items()}
            moved.pop(None, None)
            self._save(saved, attitudes=moved)

    def follow_person(self, old: Person, new: Person) -> None:
        """After someone is renamed."""
        campaign = self.campaign
        campaign.tribes.rename_kin(old, new.name)
        if saved := campaign.tribes.of(old.id):
            self._save(saved, ties=renamed_ties(saved.tribe.ties, old.name, new.name))
        campaign.store.put(*renamed_kin(self._kin_in_no_tribe(old), old.name, new.name))

    def _kin_in_no_tribe(self, old: Person) -> Iterator[Person]:
        """A villager's kin are of the same village. Anyone else means them only if nobody else has the name."""
        campaign = self.campaign
        villages, has_namesake = campaign.villages.neighbours(), bool(campaign.people.namesakes(old.name))
        for person in campaign.people.with_kin_called(old.name):
            if village := next((ids for ids in villages if person.id in ids), None):
                is_meant = old.id in village
            else:
                is_meant = not has_namesake and not campaign.tribes.of(person.id)
            if is_meant:
                yield person

    def forget_person(self, tribe: str, name: str) -> None:
        """After someone has left a tribe."""
        saved = self.campaign.tribes.record(tribe)
        self._save(saved, ties=[tie for tie in saved.tribe.ties if name not in (tie.who, tie.whom)])
