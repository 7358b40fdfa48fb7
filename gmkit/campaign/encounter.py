"""A fight in the tracker. It saves what `hominid.fight` and the rules of combat work out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self

from gmkit.campaign import autoplay, endings, facts, log, roster
from gmkit.campaign.deeds import STATUSES, deed, marking
from gmkit.campaign.people import listed
from gmkit.campaign.records import Line
from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError, whole
from gmkit.hominid import Creature, Odds, Outcome, health, strike
from gmkit.hominid.bestiary import Who, muster
from gmkit.hominid.combat import Blow
from gmkit.hominid.creature import as_fighter, of_hominid
from gmkit.hominid.fight import FOES, PARTY, Combatant, Fight
from gmkit.hominid.forecast import Watch
from gmkit.hominid.magic import nerve
from gmkit.hominid.skills import check
from gmkit.names import count, find, fold, match, tidy, unused
from gmkit.person import Person
from gmkit.render import Card, draw

if TYPE_CHECKING:
    import pandas as pd

    from gmkit.campaign import Campaign
    from gmkit.hominid.simulator import Fighter


class Encounter(Card):
    """The GM is in charge: anyone can attack anyone, in turn or out of it.

    Every method takes a combatant by label or by id, and each that changes something is one saved action.
    """

    card = "encounter"

    def __init__(self, campaign: "Campaign", id: str) -> None:
        self.campaign = campaign
        self.store = campaign.store
        self.id = id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Encounter) and self.id == other.id and self.campaign.folder == other.campaign.folder

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<{self.name}: {count(len(self.order), 'combatant')}, round {self.round}>"

    # How it stands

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
    def frightened(self) -> list[Combatant]:
        """The hominids who see a foe in war paint, and have yet to roll against it."""
        return self.state.frightened(self.as_fighters())

    @property
    def absent(self) -> list[Person]:
        """The living members of the party who are not here."""
        fight = self.state
        return [each for each in self.campaign.party.living if not fight.has(each.id, each.name)]

    def foes_of(self, who: str) -> list[Combatant]:
        """Those whom someone can see to attack, in turn order."""
        return self.state.foes_of(who, self.as_fighters())

    def can_defend(self, who: str) -> bool:
        """Whether someone still has their defence of this round."""
        return self.state.can_defend(who, self.fighter(who))

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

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

    # Who is in it

    def _side(self, side: str) -> str:
        side = tidy(side, "A side")
        others = [each.side for each in self.state.combatants]
        return match(side, [PARTY, FOES]) or match(side, others, exactly=True) or side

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
        """Add combatants, and return their labels.

        Args:
            who: Words such as "2 slavers, Elkorn, the party", or people of either game.
            side: "party", "foes", or the name of any other side.
            rolled: Whether each of a block is rolled, and not the typical one.
            hidden: Whether the players must not know of them.
            arrives: A later round, for reinforcements.
        """
        random = rng(seed)
        rules = self.campaign.rules
        newcomers = muster(who, random, rolled=rolled, rules=rules)
        arrives = whole("The round of arrival", arrives, 0, 9999)
        names = dict.fromkeys(each.name for each in newcomers)
        with self.campaign.action(f"Add {listed(names)} to {self.name}"):
            people = self.campaign.people
            added = roster.enlist(
                self.state, newcomers, people, random, rules, side=self._side(side), hidden=hidden, arrives=arrives
            )
            labels = [each.label for each in added]
            if self.round and not self.state.waiting(added[0]):
                self._announce(f"{listed(labels)} joined.", *added)
        return labels

    def add_party(self, seed: Seed = None) -> list[str]:
        """Bring in the living members of the party who are not here yet."""
        return self.add(self.absent, PARTY, seed=seed) if self.absent else []

    def add_quick(
        self, name: str, hp: int, order: int = 10, side: str = FOES, *, hidden: bool = False, seed: Seed = None
    ) -> str:
        """Someone who is just a `name`, `hp` and a place in the `order`, which counts as DEX. It returns the label."""
        [label] = self.add(Creature.quick(name, hp, order), side, hidden=hidden, seed=seed)
        return label

    def remove(self, who: str) -> None:
        """Take someone out. If it was their turn, it passes on."""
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
        """Set `status` ("fled", "surrendered" or ""), `hidden`, `side`, `arrives` or `defended`."""
        for key in changes:
            find(key, ("status", "hidden", "side", "arrives", "defended"), "mark")
        if changes.get("status"):
            changes["status"] = changes["status"].lower()
        with self._acting(marking(changes), who) as before:
            if "side" in changes:
                changes["side"] = self._side(changes["side"])
            self._become(self.state.change(before.id, **changes))
            after = self.state[before.id]
            if after.status != before.status:
                self._announce(f"{after.label} {STATUSES[after.status]}.", after)

    def condition(
        self, who: str, name: str, *, rounds: int | None = None, until: str | None = None, edge: str = "start"
    ) -> None:
        """It lasts some `rounds`, or `until` the `edge` ("start" or "end") of someone's turn, or until cleared."""
        name = tidy(name, "A condition")
        if rounds is not None and until is not None:
            raise GmkitError("A condition lasts some rounds, or until someone's turn. Give one of the two.")
        if rounds is not None:
            rounds = whole("Rounds", rounds, 1, 9999)
        with self._acting(f"{{}} is {name}", who) as each:
            new = self.state.condition(name, rounds, until, edge)
            others = [old for old in each.conditions if fold(old.name) != fold(name)]
            self.store.put(self.state.change(each.id, conditions=(*others, new)))
            self.note(f"{each.label} is {name}.", each)

    def clear_condition(self, who: str, name: str) -> None:
        with self._acting(f"{{}} is no longer {name}", who) as each:
            name = find(name, [c.name for c in each.conditions], f"condition of {each.label}’s", exactly=True)
            self.store.put(self.state.change(each.id, conditions=tuple(c for c in each.conditions if c.name != name)))

    # What they do

    def next_turn(self) -> str:
        """Pass the turn on, and return whose it is. The first call starts round 1."""
        with self.campaign.action("Next turn" if self.round else f"Start {self.name}"):
            self._become(after := self.state.next_turn(self.alive))
            if not after.rehearsal:
                self.campaign.change_world("", shown=self.id, read_aloud="", picture="")
        return after[after.current].label

    def attack(
        self,
        attacker: str,
        target: str,
        *,
        weapon: str | None = None,
        distance: float | None = None,
        modifier: int = 0,
        defence: str | None = None,
        attack_roll: int | None = None,
        defence_roll: int | None = None,
        damage_roll: int | None = None,
        seed: Seed = None,
    ) -> Blow:
        """One whole attack, with the options of `hominid.strike`.

        `defence` is by default the fight's tactic, and none once the round's one is spent.
        """
        with self._acting(f"{{}} attacks {self.state[target].label}", attacker) as striker:
            fight = self.state
            struck = fight[target]
            if striker.id == struck.id:
                raise GmkitError(f"{striker.label} cannot attack themselves. Enter the damage instead.")
            blow = strike(
                self.fighter(striker.id),
                self.fighter(struck.id),
                weapon=weapon,
                distance=distance,
                modifier=modifier,
                defence=defence or fight.tactics.defence,
                can_defend=self.can_defend(struck.id),
                attack_roll=attack_roll,
                defence_roll=defence_roll,
                damage_roll=damage_roll,
                seed=seed,
                rules=self.campaign.rules,
            )
            victim = self[struck.id]
            self.store.put(blow.attacker, blow.target if isinstance(victim, Creature) else victim.hurt(blow.wound))
            self.store.put(fight.after_blow(striker.id, struck.id, defended=blow.defence is not None))
            public = blow.tell(striker.label, struck.label, numbers=False)
            text = blow.tell(striker.label, struck.label)
            self.note(text, striker, struck, public=public, **facts.of_blow(blow, struck.label))
            if blow.fatal:
                log.mourn(self.campaign, self.state, [victim])
        return blow

    def damage(self, who: str, points: int) -> None:
        """Take `points` of HP off directly, past armour."""
        with self._acting(f"{whole('Damage', points, 0, 9999)} damage to {{}}", who) as each:
            before = self[each.id]
            self.store.put(after := before.hurt(points))
            dies = " and dies" if before.alive and not after.alive else ""
            public = f"{each.label} is hurt{dies}." if points else ""
            wound: dict[str, Any] = {"kind": "wound", "who": "", "target": each.label, "damage": points}
            self.note(f"{each.label} takes {points} damage{dies}.", each, public=public, **wound)
            log.mourn(self.campaign, self.state, [before])

    def heal(self, who: str, points: int) -> None:
        """Give `points` of HP back directly, up to full. This also revives."""
        with self._acting(f"Heal {{}} by {whole('Healing', points, 0, 9999)}", who) as each:
            before = self.fighter(each.id).hp
            self.store.put(self[each.id].healed(points))
            regained = self.fighter(each.id).hp - before
            self.note(f"{each.label} regains {regained} HP.", each, public=f"{each.label} is healed.")

    def wield(self, who: str, weapon: str) -> None:
        """Put a `weapon` in hand, to strike and parry with. One that was thrown is picked up."""
        with self._acting(f"{{}} takes up the {weapon.lower()}", who) as each:
            person = of_hominid(self[each.id])
            name = person.weapon(weapon).name
            self.store.put(person.gathered(name).but(wields=name))

    def pick_up(self, who: str, weapon: str | None = None) -> None:
        """Pick up a thrown `weapon`, or all of them."""
        with self._acting("{} picks up a weapon", who) as each:
            before = of_hominid(self[each.id])
            after = before.gathered(before.weapon(weapon).name if weapon else None)
            if after == before:
                raise GmkitError(f"{each.label} has thrown nothing to pick up.")
            self.store.put(after)
            self._announce(f"{each.label} picks up a weapon.", each)

    def play(self, rule: Callable[..., Outcome], *who: str, **options: Any) -> Outcome:
        """Apply and log a `rule` such as `hominid.heal` or `ceremony`, as `campaign.people.play` does."""
        with self._acting(f"{deed(rule, options)}: {{}}", who[0]):
            involved = [self.state[each] for each in who]
            before = [self[each.id] for each in involved]
            outcome = self.campaign.people.apply(rule, *(each.id for each in involved), **options)
            party_only = all(each.side == PARTY for each in involved)
            public = outcome.public_text if party_only else ""
            self.note(outcome.text, *involved, public=public, **facts.of_outcome(rule, outcome, before, options))
            log.mourn(self.campaign, self.state, before)
        return outcome

    def face_paint(self, rolls: Mapping[str, int | None] | None = None, seed: Seed = None) -> None:
        """Each who is frightened rolls POW × 5, once in the fight, or flees. Typed `rolls` are by label."""
        random = rng(seed)
        typed = {self.state[who].id: roll for who, roll in (rolls or {}).items()}
        with self.campaign.action("Face the war paint"):
            for each in self.frightened:
                chance = nerve(self.fighter(each.id)) or 0
                result = check("POW × 5 =", chance, typed.get(each.id), random, self.campaign.rules)
                self.store.put(self.state.after_paint(each.id, stood_firm=result.success))
                told = f"{each.label} {'stands firm before' if result.success else 'flees from'} the war paint"
                self.note(f"{told} ({result}).", each, public=f"{told}.", kind="roll", **facts.of_check(result))

    # Turns that play themselves, and the odds

    def play_turn(self, seed: Seed = None, **rolls: int | None) -> Blow | None:
        """The current combatant attacks as the simulator would, and the turn passes on. It takes `attack`'s rolls."""
        return autoplay.play_turn(self, seed, rolls)

    def play_foes(self, seed: Seed = None) -> list[Blow]:
        """Play turns until it is one of the party's, or the fight is decided."""
        return autoplay.play_foes(self, seed)

    def fighters(self, joining: Sequence[Person] = ()) -> tuple[list["Fighter"], list[int]]:
        """The fight as `hominid.forecast.line_up` gives it, with any who are `joining` the party's side."""
        return autoplay.lined_up(self, joining)

    def odds(
        self, fights: int = 20_000, *, joining: Sequence[Person] = (), seed: Seed = None, watch: Watch | None = None
    ) -> Odds:
        """The party's odds from the fight as it stands, with any who are `joining` it. Reinforcements do not count."""
        return autoplay.odds(self, fights, joining, seed, watch)

    # The fight as a whole

    def change(self, *, name: str | None = None, notes: str | None = None, **tactics: str) -> None:
        """Rename the fight, set the GM's notes, or set the `defence`, `targets` and `morale` that it is played by."""
        with self.campaign.action(f"Change {self.name}"):
            fight = self.state
            name = fight.name if name is None else tidy(name, "A fight's name")
            if unused(name, set(self.campaign.encounters) - {fight.name}) != name:
                raise GmkitError(f"There is already a fight called {name}.")
            notes = fight.notes if notes is None else notes
            with self.campaign.links.following("fight", fight.name, name):
                self.store.put(fight.but(name=name, notes=notes, tactics=fight.tactics.but(**tactics)))

    def end(self) -> None:
        """Thrown weapons are gathered, and paint and ceremonies wear off. Wounds and ticks stay."""
        with self.campaign.action(f"End {self.name}"):
            if not self.state.over:
                self.note("The fight is over.")
                endings.write(self.campaign, self.state)
            for person in self.people.values():
                if isinstance(person, Creature):
                    self.store.put(health.after_task(person.gathered() if person.alive else person))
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
                endings.write(self.campaign, fight)
            self.store.delete(fight)
            self.campaign.people.release(each.id for each in fight.combatants)
