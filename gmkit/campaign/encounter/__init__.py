"""A fight in the tracker. It saves what `hominid.fight` and the rules of combat work out."""

from typing import Self

from gmkit.campaign import endings, log
from gmkit.campaign.encounter import roster
from gmkit.campaign.encounter.autoplay import Autoplay
from gmkit.campaign.encounter.conditions import Conditions
from gmkit.campaign.encounter.spoils import Spoils
from gmkit.campaign.renaming import following
from gmkit.errors import GmkitError
from gmkit.hominid import Creature, health
from gmkit.hominid.fight import Fight
from gmkit.hominid.spoils import gathers
from gmkit.names import count, tidy, unused
from gmkit.render import Card


class Encounter(Autoplay, Conditions, Spoils, Card):
    """The GM is in charge: anyone can attack anyone, in turn or out of it.

    Every method takes a combatant by label or by id, and each that changes something is one saved action.
    """

    card = "encounter"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Encounter) and self.id == other.id and self.campaign.folder == other.campaign.folder

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<{self.name}: {count(len(self.order), 'combatant')}, round {self.round}>"

    def change(self, *, name: str | None = None, notes: str | None = None, **tactics: str) -> None:
        """Rename the fight, set the GM's notes, or set the `defence`, `targets`, `throws` and `morale` of its turns."""
        with self.campaign.action(f"Change {self.name}"):
            fight = self.state
            name = fight.name if name is None else tidy(name, "A fight's name")
            if unused(name, set(self.campaign.encounters) - {fight.name}) != name:
                raise GmkitError(f"There is already a fight called {name}.")
            notes = fight.notes if notes is None else notes
            with following(self.campaign, "fight", fight.name, name):
                self.store.put(fight.but(name=name, notes=notes, tactics=fight.tactics.but(**tactics)))

    def end(self) -> None:
        """Thrown weapons are gathered, and paint and ceremonies wear off. Wounds and ticks stay."""
        with self.campaign.action(f"End {self.name}"):
            if not self.state.over:
                self.note("The fight is over.")
                endings.write(self.campaign, self.state)
            for person in self.people.values():
                if isinstance(person, Creature):
                    armed = person.gathered() if gathers(self.state[person.id], person) else person
                    self.store.put(health.after_task(armed))
            self.store.put(self.state.ended())

    def rehearse(self) -> Self:
        """A copy of the fight, with copies of its people, that harms nobody. It replaces the last rehearsal."""
        with self.campaign.action(f"Rehearse {self.name}"):
            if self.state.rehearsal:
                raise GmkitError("This is a rehearsal already. Rehearse from the real fight.")
            name = f"{self.name[:65]} (rehearsal)"
            if (last := self.campaign.encounters.get(name)) and last.state.rehearsal:
                last.delete()
            copy = roster.rehearsal(self.state, unused(name, self.campaign.encounters), self.campaign.people)
        return type(self)(self.campaign, copy.id)

    def delete(self) -> None:
        """Those who belong to a tribe, the party or another fight stay there, and its lines stay in the journal."""
        with self.campaign.action(f"Delete {self.name}"):
            fight = self.state
            if fight.rehearsal:
                self.store.delete(*self.log())
            else:
                for each in filter(fight.secret, fight.combatants):
                    log.hush(self.store, fight, each)
                endings.write(self.campaign, fight)
            self.store.delete(fight)
            if self.campaign.world.shown == fight.id:
                running = [
                    each for each in self.store.all(Fight, "json_extract(data, '$.round')") if not each.rehearsal
                ]
                self.campaign.change_world("", shown=running[-1].id if running else "")
            self.campaign.people.release(each.id for each in (*fight.combatants, *fight.left))
