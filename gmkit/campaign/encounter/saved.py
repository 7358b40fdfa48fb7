"""A saved fight as it stands, and what every action on it shares."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

lazy import pandas as pd

from gmkit.campaign import endings, log
from gmkit.campaign.people import listed
from gmkit.campaign.records import Line
from gmkit.errors import GmkitError
from gmkit.hominid import Creature
from gmkit.hominid.combatant import Combatant
from gmkit.hominid.creature import as_fighter
from gmkit.hominid.fight import FOES, PARTY, Fight
from gmkit.names import match, tidy
from gmkit.person import Person
from gmkit.render import draw

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

Several = str | Sequence[str]
"""One combatant, or a list of them."""


class SavedFight:
    def __init__(self, campaign: Campaign, id: str) -> None:
        self.campaign = campaign
        self.store = campaign.store
        self.id = id

    @property
    def state(self) -> Fight:
        if (fight := self.store.get(Fight, self.id)) is None:
            raise GmkitError("That fight is no longer in the campaign.")
        return fight

    @property
    def name(self) -> str:
        return self.state.name

    @property
    def round(self) -> int:
        """0 until the first turn."""
        return self.state.round

    @property
    def current(self) -> str | None:
        """The label of the one whose turn it is."""
        fight = self.state
        return fight[fight.current].label if fight.current else None

    @property
    def order(self) -> list[str]:
        return [each.label for each in self.state.combatants]

    @property
    def people(self) -> dict[str, Person]:
        """Each combatant's person, by id."""
        return {each.id: each for each in self.campaign.people.many(each.id for each in self.state.combatants)}

    def __getitem__(self, who: str) -> Person:
        return self.campaign.people[self.state[who].id]

    def __contains__(self, label: str) -> bool:
        return match(label, self.order, exactly=True) is not None

    def fighter(self, who: str) -> Creature:
        """What the rules of combat see of someone: themselves, or a stand-in for a Dandanon character."""
        return as_fighter(self[who])

    def as_fighters(self) -> dict[str, Creature]:
        return {id: as_fighter(person) for id, person in self.people.items()}

    @property
    def alive(self) -> set[str]:
        return {id for id, person in self.people.items() if person.alive}

    @property
    def standing(self) -> list[Combatant]:
        return self.state.standing(self.as_fighters())

    @property
    def winner(self) -> str | None:
        """The only side that still stands, in a fight of several sides that is under way."""
        fight, standing = self.state, {each.side for each in self.standing}
        is_contested = fight.round and len({each.side for each in fight.combatants}) > 1
        return standing.pop() if is_contested and len(standing) == 1 else None

    @property
    def fallen(self) -> int:
        """How many of the party's side are dead."""
        alive = self.alive
        return sum(each.side == PARTY and each.id not in alive for each in self.state.combatants)

    @property
    def frightened(self) -> list[Combatant]:
        """The hominids who see a foe in war paint, and have yet to roll against it."""
        return self.state.frightened(self.as_fighters())

    @property
    def absent(self) -> list[Person]:
        """The living members of the party who are not here."""
        fight = self.state
        return [each for each in self.campaign.party.living if not fight.has(each.id, each.name)]

    @property
    def bystanders(self) -> list[Person]:
        """The `absent`, who can still lend a dose of poison. A rehearsal has none, as it spends nothing real."""
        return [] if self.state.rehearsal else self.absent

    def foes_of(self, who: str) -> list[Combatant]:
        """Those whom someone can see to attack, in turn order."""
        return self.state.foes_of(who, self.as_fighters())

    def can_defend(self, who: str) -> bool:
        """Whether someone still has their defence of this round."""
        return self.state.can_defend(who, self.fighter(who))

    def to_frame(self) -> pd.DataFrame:
        people = self.people
        rows = [(c.label, c.side, people[c.id].hp, people[c.id].max_hp, c.status) for c in self.state.combatants]
        return pd.DataFrame(rows, columns=["label", "side", "hp", "max_hp", "status"])

    def log(self, last: int | None = None) -> list[Line]:
        """The whole log, or its `last` lines, oldest first."""
        return log.read(self.store, self.state, last)

    @property
    def outcome(self) -> str:
        """One sentence on how the fight stands, or how it ended."""
        with self.store.transaction():
            return endings.summary(self.campaign, self.state.id).text

    def recap(self) -> str:
        """The log and how everyone stands, as Markdown."""
        with self.store.transaction():
            return draw("recap.md", fight=self.state, people=self.people, log=self.log())

    def note(self, text: str, *about: Combatant, public: str = "", kind: str = "log", **known: Any) -> None:
        """A line of the log for the GM, with any `public` words for the players. It joins the open action."""
        with self.campaign.action(f"Add to the log of {self.name}"):
            log.write(self.campaign, self.state, kind, text, public, about, known)

    def _announce(self, text: str, *about: Combatant) -> None:
        """A line of the log that the players get word for word."""
        self.note(text, *about, public=text)

    def _become(self, after: Fight) -> None:
        """Save the fight, and log each condition that has run out and each reinforcement that has come."""
        before = self.state
        self.store.put(after)
        for new in after.combatants:
            old = before[new.id]
            lasting = {each.name for each in new.conditions}
            for condition in old.conditions:
                if condition.name not in lasting:
                    self.note(f"{new.label} is no longer {condition.name}.", new)
            if before.waiting(old) and not after.waiting(new):
                self._announce(f"{new.label} arrives.", new)

    @contextmanager
    def _acting(self, label: str, who: str) -> Iterator[Combatant]:
        """An action on one combatant. `{}` in its label stands for theirs."""
        with self.campaign.action(label.replace("{}", self.state[who].label, 1)):
            yield self.state[who]

    @contextmanager
    def _acting_on(self, label: str, who: Several, *, several: str = "") -> Iterator[list[Combatant]]:
        """An action on one combatant or more, each of them once. It can have another label for `several`."""
        fight = self.state
        ids = dict.fromkeys(fight[each].id for each in ([who] if isinstance(who, str | Person) else who))
        if not ids:
            raise GmkitError("Name at least one combatant.")
        label = several if several and len(ids) > 1 else label
        with self.campaign.action(label.replace("{}", listed(fight[id].label for id in ids), 1)):
            fight = self.state
            yield [fight[id] for id in ids]

    def _side(self, side: str) -> str:
        side = tidy(side, "A side")
        others = [each.side for each in self.state.combatants]
        return match(side, [PARTY, FOES]) or match(side, others, exactly=True) or side
