"""A saved fight: who is in it, whose turn it is, and its log. `encounter` adds what the combatants do."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self

from gmkit.campaign.people import listed
from gmkit.campaign.records import Line
from gmkit.campaign.store import new_id
from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.hominid import Creature, health
from gmkit.hominid.bestiary import Who, blocks, muster
from gmkit.hominid.characters import Species
from gmkit.hominid.fight import FOES, PARTY, Combatant, Fight
from gmkit.names import count, find, fold, match, tidy, unused
from gmkit.render import Card, draw

if TYPE_CHECKING:
    import pandas as pd

    from gmkit.campaign import Campaign


class Roster(Card):
    """Every method takes a combatant by label or by id, and is one saved action."""

    card = "encounter"

    def __init__(self, campaign: "Campaign", id: str) -> None:
        self.campaign, self.store, self.id = campaign, campaign.store, id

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
    def people(self) -> dict[str, Creature]:
        """Each combatant's person, by id."""
        return {each.id: each for each in self.store.many(Creature, (each.id for each in self.state.combatants))}

    @property
    def alive(self) -> set[str]:
        return {id for id, person in self.people.items() if person.alive}

    def __getitem__(self, who: str) -> Creature:
        return self.campaign.people[self.state[who].id]

    def __contains__(self, label: str) -> bool:
        return match(label, self.order) is not None

    def __repr__(self) -> str:
        return f"<{self.name}: {count(len(self.order), 'combatant')}, round {self.round}>"

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        people = self.people
        rows = [(c.label, c.side, people[c.id].hp, people[c.id].max_hp, c.status) for c in self.state.combatants]
        return pd.DataFrame(rows, columns=["label", "side", "hp", "max_hp", "status"])

    def log(self, last: int | None = None) -> list[Line]:
        """The whole log, or its last lines, oldest first."""
        first = 0 if last is None else max(self.state.lines - last, 0)
        return self.store.all(Line, "id BETWEEN ? AND ?", f"{self.id}:{first:08}", f"{self.id}:~")

    def recap(self) -> str:
        """The log and how everyone stands, as Markdown."""
        with self.store.transaction():
            return draw("recap.md", fight=self.state, people=self.people, log=self.log())

    def _say(self, text: str, public: str, *about: Combatant) -> None:
        """Add a line to the log. One that is written before the start, or about someone hidden, stays private."""
        fight = self.state
        private = not fight.round or any(map(fight.secret, about))
        line = Line(
            id=f"{self.id}:{fight.lines:08}",
            round=fight.round,
            text=text,
            public="" if private else public,
            about=tuple(each.id for each in about),
        )
        self.store.put(line, fight.but(lines=fight.lines + 1))

    @contextmanager
    def _acting(self, label: str, who: str) -> Iterator[Combatant]:
        """An action on one combatant. `{}` in its label stands for theirs."""
        with self.campaign.action(label.replace("{}", self.state[who].label, 1)):
            yield self.state[who]

    def _side(self, side: str) -> str:
        side = tidy(side, "A side")
        return match(side, [PARTY, FOES, *(each.side for each in self.state.combatants)]) or side

    def add(
        self,
        who: Who,
        side: str = FOES,
        *,
        rolled: bool = False,
        hidden: bool = False,
        arrives: int = 0,
        seed: Seed = None,
    ) -> list[str]:
        """Add words such as "2 slavers, 1 ape", or people, and return their labels. `arrives` is a later round."""
        random, rules = rng(seed), self.campaign.rules
        newcomers = muster(who, random, rolled=rolled, known=self.campaign.people.called, rules=rules)
        kinds = {*(name for name, block in blocks(rules).items() if not block.unique), *rules.rows(Species)}
        arrives = whole("The round of arrival", arrives, 0, 9999)
        with self.campaign.action(f"Add {listed(dict.fromkeys(each.name for each in newcomers))} to {self.name}"):
            fight, side, added = self.state, self._side(side), []
            for person in newcomers:
                if fight.has(person.id, person.name):
                    continue
                if fight.rehearsal:
                    person = person.but(id="")
                label = fight.new_label(person.name, numbered=person.name in kinds)
                person = self.campaign.people.enrol(person if person.id else person.but(name=label))
                rank = person.characteristics.get("DEX", 0), round(random.random(), 6)
                fight = fight.add(
                    Combatant(id=person.id, label=label, side=side, rank=rank, hidden=hidden, arrives=arrives)
                )
                added.append(fight[person.id])
            if not added:
                raise GmkitError(f"{listed(each.name for each in newcomers)}: already in {fight.name}.")
            self.store.put(fight)
            if fight.round and not fight.waiting(added[0]):
                self._say(text := f"{listed(each.label for each in added)} joined.", text, *added)
        return [each.label for each in added]

    def add_party(self, seed: Seed = None) -> list[str]:
        """Bring in the living members of the party who are not here yet."""
        return self.add(self.absent, PARTY, seed=seed) if self.absent else []

    @property
    def absent(self) -> list[Creature]:
        return [each for each in self.campaign.party.living if not self.state.has(each.id, each.name)]

    def add_quick(
        self, name: str, hp: int, order: int = 10, side: str = FOES, *, hidden: bool = False, seed: Seed = None
    ) -> str:
        """Someone who is just a name, HP and a place in the order, which counts as DEX."""
        return self.add(Creature.quick(name, hp, order), side, hidden=hidden, seed=seed)[0]

    def remove(self, who: str) -> None:
        """Take someone out. If it was their turn, it passes on."""
        with self._acting("Remove {}", who) as gone:
            if self.state.secret(gone):  # or what was told before they were hidden would show again
                self.store.put(*(line.but(public="") for line in self.log() if gone.id in line.about))
            if self.round:
                self._say(text := f"{gone.label} is gone.", text, gone)
            self.store.put(self.state.remove(gone.id, self.alive))
            self.campaign.people.release([gone.id])

    def move(self, who: str, by: int) -> None:
        """Move someone down the order, or with a negative number up."""
        with self._acting("Move {}", who) as moved:
            self.store.put(
                self.state.move(moved.id, self.state.combatants.index(moved) + whole("A move", by, -999, 999))
            )

    def mark(self, who: str, **changes: Any) -> None:
        """Set `status` ("fled", "surrendered" or ""), `hidden`, `side`, `arrives` or `defended`."""
        for key in changes:
            find(key, ("status", "hidden", "side", "arrives", "defended"), "mark")
        with self._acting("Change {}", who) as before:
            changes |= {"status": changes["status"].lower()} if changes.get("status") else {}
            changes |= {"side": self._side(changes["side"])} if "side" in changes else {}
            self.store.put(self.state.change(before.id, **changes))
            after = self.state[before.id]
            if after.status != before.status:
                told = {"fled": "flees", "surrendered": "surrenders", "": "is back in the fight"}[after.status]
                self._say(text := f"{after.label} {told}.", text, after)

    def condition(
        self, who: str, name: str, *, rounds: int | None = None, until: str | None = None, edge: str = "start"
    ) -> None:
        """It lasts some rounds, or until the `edge` ("start" or "end") of someone's turn, or until it is cleared."""
        name = tidy(name, "A condition")
        if rounds is not None and until is not None:
            raise GmkitError("A condition lasts some rounds, or until someone's turn. Give one of the two.")
        with self._acting(f"{{}} is {name}", who) as each:
            new = self.state.condition(name, None if rounds is None else whole("Rounds", rounds, 1, 9999), until, edge)
            self.store.put(
                self.state.change(
                    each.id, conditions=(*(c for c in each.conditions if fold(c.name) != fold(name)), new)
                )
            )
            self._say(f"{each.label} is {name}.", "", each)

    def clear_condition(self, who: str, name: str) -> None:
        with self._acting(f"{{}} is no longer {name}", who) as each:
            name = find(name, [c.name for c in each.conditions], f"condition of {each.label}’s")
            self.store.put(self.state.change(each.id, conditions=tuple(c for c in each.conditions if c.name != name)))

    def next_turn(self) -> str:
        """Pass the turn on, and return whose it is. The first call starts round 1."""
        with self.campaign.action("Next turn" if self.round else f"Start {self.name}"):
            before = self.state
            self.store.put(after := before.next_turn(self.alive))
            if not after.rehearsal:
                self.campaign.change_world("", shown=self.id, read_aloud="")
            for old, new in zip(before.combatants, after.combatants, strict=True):
                for ended in (c for c in old.conditions if c not in new.conditions):
                    self._say(f"{new.label} is no longer {ended.name}.", "", new)
                if before.waiting(old) and not after.waiting(new):
                    self._say(text := f"{new.label} arrives.", text, new)
        return after[after.current].label

    def change(self, *, name: str | None = None, notes: str | None = None, **tactics: str) -> None:
        """Rename the fight, set the GM's notes, or set the `defence`, `targets` and `morale` that it is played by."""
        with self.campaign.action(f"Change {self.name}"):
            fight = self.state
            name = fight.name if name is None else tidy(name, "A fight's name")
            if unused(name, set(self.campaign.encounters) - {fight.name}) != name:
                raise GmkitError(f"There is already a fight called {name}.")
            self.store.put(
                fight.but(
                    name=name, notes=fight.notes if notes is None else notes, tactics=fight.tactics.but(**tactics)
                )
            )

    def end(self) -> None:
        """Thrown weapons are gathered, and paint and ceremonies wear off. Wounds and ticks stay."""
        with self.campaign.action(f"End {self.name}"):
            self._say("The fight is over.", "")
            for person in self.people.values():
                self.store.put(health.after_task(person.gathered() if person.alive else person))
            self.store.put(self.state.ended())

    def rehearse(self) -> Self:
        """A copy of the fight, with copies of its people, that harms nobody. It replaces the last rehearsal."""
        with self.campaign.action(f"Rehearse {self.name}"):
            fight, name = self.state, f"{self.name[:65]} (rehearsal)"
            if fight.rehearsal:
                raise GmkitError("This is a rehearsal already. Rehearse from the real fight.")
            if (last := self.campaign.encounters.get(name)) and last.state.rehearsal:
                last.delete()
            ids = {id: self.campaign.people.enrol(person.but(id="")).id for id, person in self.people.items()}
            name = unused(name, self.campaign.encounters)
            self.store.put(copy := fight.recast(ids).but(id=new_id(), name=name, lines=0, rehearsal=True))
        return type(self)(self.campaign, copy.id)

    def delete(self) -> None:
        """Those who belong to a tribe, the party or another fight stay there."""
        with self.campaign.action(f"Delete {self.name}"):
            fight = self.state
            self.store.delete(*self.log(), fight)
            self.campaign.people.release(each.id for each in fight.combatants)
