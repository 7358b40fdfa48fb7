"""Who is in a saved fight."""

from collections.abc import Sequence
from random import Random
from typing import Any

from gmkit.campaign import log
from gmkit.campaign.deeds import STATUSES, marking
from gmkit.campaign.encounter.ground import Ground
from gmkit.campaign.people import People, in_prose, listed
from gmkit.campaign.store import new_id
from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.hominid import Creature, line
from gmkit.hominid.bestiary import blocks
from gmkit.hominid.characters import Species
from gmkit.hominid.combatant import Combatant
from gmkit.hominid.fight import FOES, PARTY, Fight
from gmkit.hominid.gathering import Post, Who, posted
from gmkit.hominid.labels import new_label
from gmkit.names import find
from gmkit.person import Person


class Roster(Ground):
    def add(
        self,
        who: Who,
        side: str = FOES,
        *,
        rolled: bool = False,
        hidden: bool = False,
        arrives: int = 0,
        at: int = 0,
        seed: Seed = None,
    ) -> list[str]:
        """Add combatants, and return their labels.

        Args:
            who: Words such as "2 slavers at 25 m, Elkorn, the party", or people of either game.
            side: "party", "foes", or the name of any other side.
            rolled: Whether each of a block is rolled, and not the typical one.
            hidden: Whether the players must not know of them.
            arrives: A later round, for reinforcements.
            at: Metres along the line, for those whose words give no place.
        """
        random = rng(seed)
        newcomers = posted(who, random, rolled=rolled, rules=self.campaign.rules)
        arrives = whole("The round of arrival", arrives, 0, 9999)
        names = listed(dict.fromkeys(person.name for person, _ in newcomers))
        with self.campaign.action(f"Add {names} to {self.name}"):
            side = self._side(side)
            at = whole("A place on the line", at, -line.FARTHEST, line.FARTHEST)
            added = self._enlist(newcomers, random, at, side=side, hidden=hidden, arrives=arrives)
            if not added:
                raise GmkitError(f"{names}: already in {self.name}.")
            labels = [each.label for each in added]
            if self.round and not self.state.waiting(next(iter(added))):
                self._announce(f"{in_prose(labels)} joined.", *added)
            for each, post in added.items():
                if post.in_pit:
                    self.fall(each.id, seed=random)
                if (post.surprised or post.in_ambush) and self.round <= 1:  # later, nobody is off guard
                    self.surprise(side if post.surprised else FOES if side == PARTY else PARTY)
        return labels

    def _enlist(
        self, newcomers: Sequence[tuple[Person, Post]], random: Random, at: int, **marks: Any
    ) -> dict[Combatant, Post]:
        """Save the fight with those of the `newcomers` who are not yet in it."""
        fight, people, rules = self.state, self.campaign.people, self.campaign.rules
        kinds = {name for name, block in blocks(rules).items() if not block.unique} | rules.rows(Species).keys()
        added = {}
        for person, post in newcomers:
            if fight.has(person.id, person.name):
                continue
            label = new_label(fight, person.name, numbered=person.name in kinds)
            if fight.rehearsal:
                person = people.copy(person, label)
            else:
                person = people.enrol(person if person.id else person.but(name=label))
            person.known_hp()  # which refuses a character whose HP has yet to be typed
            rank = person.order, round(random.random(), 6)
            place = at if post.at is None else post.at
            combatant = Combatant(id=person.id, label=label, rank=rank, at=place, holds=post.holds, **marks)
            fight = fight.add(combatant.but(hidden=True) if post.hidden else combatant)
            added[fight[person.id]] = post
        self.store.put(fight)
        return added

    def add_party(self, seed: Seed = None) -> list[str]:
        """Bring in the living members of the party who are not here yet."""
        return self.add(self.absent, PARTY, seed=seed) if self.absent else []

    def add_quick(
        self,
        name: str,
        hp: int,
        order: int = 10,
        side: str = FOES,
        *,
        hidden: bool = False,
        at: int = 0,
        seed: Seed = None,
    ) -> str:
        """Someone who is just a `name`, `hp` and a place in the `order`, which counts as DEX. It returns the label."""
        [label] = self.add(Creature.quick(name, hp, order), side, hidden=hidden, at=at, seed=seed)
        return label

    def remove(self, who: str) -> None:
        """Take someone out. If it was their turn, it passes on. The dead leave their spoils."""
        with self._acting("Remove {}", who) as gone:
            if self.state.secret(gone):  # or what was told before they were hidden would show again
                log.hush(self.store, self.state, gone)
            if self.round:
                self._announce(f"{gone.label} is gone.", gone)
            self._become(self.state.remove(gone.id, self.alive))
            self.campaign.people.release([gone.id])

    def move(self, who: str, by: int) -> None:
        """Move someone `by` some places down the order, or with a negative number up."""
        with self._acting("Move {}", who) as moved:
            place = self.state.combatants.index(moved) + whole("A move", by, -999, 999)
            self.store.put(self.state.move(moved.id, place))

    def mark(self, who: str, **changes: Any) -> None:
        """Set `status` ("fled", "surrendered" or ""), `hidden`, `side`, `arrives`, `defended`, `holds`, `in_pit`."""
        for key in changes:
            find(key, ("status", "hidden", "side", "arrives", "defended", "holds", "in_pit"), "mark")
        if changes.get("status"):
            changes["status"] = changes["status"].lower()
        with self._acting(marking(changes), who) as before:
            if "side" in changes:
                changes["side"] = self._side(changes["side"])
            self._become(self.state.change(before.id, **changes))
            after = self.state[before.id]
            if after.status != before.status:
                self._announce(f"{after.label} {STATUSES[after.status]}.", after)


def rehearsal(fight: Fight, name: str, people: People) -> Fight:
    """Save a copy of a fight under another `name`, with copies of its people and an empty log."""
    ids = {each.id: people.copy(people[each.id]).id for each in fight.combatants}
    copy = fight.recast(ids).but(id=new_id(), name=name, lines=0, rehearsal=True)
    people.store.put(copy)
    return copy
