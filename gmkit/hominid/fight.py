"""A fight's order and rounds. Wounds and gear belong to the people, and are not here."""

from collections.abc import Container, Mapping
from typing import Any, Self

from gmkit.errors import GmkitError, RuleError
from gmkit.hominid.combatant import Combatant, Condition, Turn
from gmkit.hominid.creature import Creature, why_dead
from gmkit.hominid.magic import why_fearless
from gmkit.hominid.tactics import Tactics
from gmkit.names import find
from gmkit.record import ByName, Name, Record, Text

PARTY = "party"
FOES = "foes"
MOST_COMBATANTS = 300
Fighters = Mapping[str, Creature]
"""What the rules of combat see of each combatant, by id."""


class Fight(Record):
    id: str = ""
    name: Name
    combatants: tuple[Combatant, ...] = ()  # in turn order
    round: int = 0
    current: str = ""
    labels: tuple[str, ...] = ()  # every one ever given, so that none comes back
    left: tuple[Combatant, ...] = ()  # those who were removed, who get their label back if they return
    lines: int = 0  # in its log
    struck: bool = False  # the current combatant has made their attack, or their try at climbing
    interrupted: tuple[Turn, ...] = ()  # the last of them goes on when the current turn ends
    over: bool = False
    rehearsal: bool = False
    seen_as: ByName[str] = {}  # by id, the label by which the players know each whom they have seen
    once_seen_as: tuple[str, ...] = ()  # the same, of those who have since been renamed
    surprised: tuple[str, ...] = ()  # sides
    tactics: Tactics = Tactics()
    notes: Text = ""

    def __getitem__(self, who: str) -> Combatant:
        """A combatant by id or label, or by their person."""
        who = getattr(who, "id", who)
        if found := next((each for each in self.combatants if each.id == who), None):
            return found
        labels = {each.label: each for each in self.combatants}
        return labels[find(who, labels, f"combatant in {self.name}", exactly=True)]

    def has(self, id: str, name: str) -> bool:
        """Whether a saved person is here, or in a rehearsal their copy."""
        return bool(id) and any(each.id == id or (self.rehearsal and each.label == name) for each in self.combatants)

    def change(self, who: str, **changes: Any) -> Self:
        old = self[who]
        return self.but(combatants=tuple(each.but(**changes) if each is old else each for each in self.combatants))

    def waiting(self, combatant: Combatant) -> bool:
        """Whether a reinforcement has yet to arrive."""
        return combatant.arrives > self.round

    def secret(self, combatant: Combatant) -> bool:
        """Whether the players must not know of them."""
        return combatant.hidden or self.waiting(combatant)

    def is_surprised(self, combatant: Combatant) -> bool:
        """Whether they can neither act nor defend yet."""
        return self.round <= 1 and combatant.side in self.surprised

    def stands(self, combatant: Combatant, alive: Container[str]) -> bool:
        return combatant.id in alive and not combatant.status and not self.waiting(combatant)

    def can_act(self, combatant: Combatant, alive: Container[str]) -> bool:
        return self.stands(combatant, alive) and not self.is_surprised(combatant)

    def turn_is_spent(self, combatant: Combatant) -> bool:
        """Whether they have no attack left to make in this round."""
        under_way = {each.id: each.struck for each in self.interrupted} | {self.current: self.struck}
        return under_way.get(combatant.id, combatant.acted and not combatant.delaying)

    def is_to_come(self, combatant: Combatant, edge: str) -> bool:
        """Whether the "start" or the "end" of their turn in this round still lies ahead."""
        under_way = combatant.id in (self.current, *(each.id for each in self.interrupted))
        return not combatant.acted or combatant.delaying or (under_way and edge == "end")

    def standing(self, fighters: Fighters) -> list[Combatant]:
        """Those who are alive, have arrived, and have neither fled nor surrendered, in turn order."""
        alive = {id for id, each in fighters.items() if each.alive}
        return [each for each in self.combatants if self.stands(each, alive)]

    def foes_of(self, who: str, fighters: Fighters) -> list[Combatant]:
        """Those whom someone can see to attack, in turn order."""
        side = self[who].side
        return [each for each in self.standing(fighters) if each.side != side and not each.hidden]

    def facing_paint(self, fighters: Fighters) -> list[Combatant]:
        """Those who see a foe in war paint, and have yet to roll against it. The hidden frighten nobody."""
        standing = self.standing(fighters)
        painted_sides = {each.side for each in standing if fighters[each.id].painted and not each.hidden}
        return [each for each in standing if painted_sides - {each.side} and not each.faced_paint]

    def frightened(self, fighters: Fighters) -> list[Combatant]:
        """Of those who are facing paint, the ones who must roll."""
        return [each for each in self.facing_paint(fighters) if not why_fearless(fighters[each.id])]

    def after_paint(self, who: str, *, stood_firm: bool) -> Self:
        """War paint is faced once in a fight, and whoever fails flees."""
        return self.change(who, faced_paint=True, status="" if stood_firm else self[who].way_out)

    def began(self, side: str) -> int:
        """How many a side has had in the fight, the fallen included."""
        return sum(each.side == side and not self.waiting(each) for each in self.combatants)

    def breaks(self, side: str, fighters: Fighters) -> bool:
        """Whether a side has lost too many to fight on, by the fight's morale."""
        left = sum(each.side == side for each in self.standing(fighters))
        return left <= self.tactics.breaks_at(self.began(side), party=side == PARTY)

    def why_no_defence(self, who: str, fighter: Creature) -> RuleError | None:
        """Each of the living has one defence a round."""
        if reason := why_dead(fighter, self[who].label):
            return reason
        if self[who].in_pit:
            return RuleError(f"{self[who].label} is in a pit, and cannot defend.", "Pits")
        if self.is_surprised(self[who]):
            return RuleError(f"{self[who].label} is surprised, and cannot defend in round 1.", "Surprise")
        if self[who].defended:
            return RuleError(f"{self[who].label} has no defence left in this round.", "Defence")
        return None

    def can_defend(self, who: str, fighter: Creature) -> bool:
        return not self.why_no_defence(who, fighter)

    def why_no_attack(self, who: str) -> RuleError | None:
        if self[who].in_pit:
            return RuleError(f"{self[who].label} is in a pit, and must climb out first.", "Pits")
        if self.is_surprised(self[who]):
            return RuleError(f"{self[who].label} is surprised, and cannot act in round 1.", "Surprise")
        return None

    def after_blow(self, attacker: str, target: str, *, defended: bool) -> Self:
        """A defence is spent even if it failed."""
        fight = self.change(target, defended=True) if defended else self
        return fight.after_deed(attacker)

    def after_deed(self, who: str) -> Self:
        """What is done in one's own turn uses it up."""
        return self.but(struck=True) if self[who].id == self.current else self

    def recast(self, ids: Mapping[str, str]) -> Self:
        """With other people in the same places. `ids` has the new id for each old one."""

        def other(each: Combatant) -> Combatant:
            conditions = tuple(c.but(anchor=ids.get(c.anchor, "")) for c in each.conditions)
            return each.but(id=ids[each.id], conditions=conditions)

        order = tuple(map(other, self.combatants))
        interrupted = tuple(each.but(id=ids[each.id]) for each in self.interrupted)
        return self.but(
            left=(), seen_as={}, combatants=order, current=ids.get(self.current, ""), interrupted=interrupted
        )

    def ended(self) -> Self:
        """Back at round 0, with nothing left over that belongs to a round."""
        fresh: dict[str, Any] = dict.fromkeys(["acted", "delaying", "defended", "faced_paint"], False)
        rested = tuple(
            each.but(**fresh, conditions=(), arrives=each.arrives if self.waiting(each) else 0)
            for each in self.combatants
        )
        return self.but(combatants=rested, round=0, current="", struck=False, interrupted=(), over=True, surprised=())

    def add(self, new: Combatant) -> Self:
        """In order of DEX. One whose place in this round has gone by, or who has had their turn, waits for the next."""
        if len(self.combatants) >= MOST_COMBATANTS:
            raise GmkitError(f"A fight can have at most {MOST_COMBATANTS} combatants.")
        place = self._place(new)
        gone_by = place < len(self.combatants) and all(each.acted for each in self.combatants[: place + 1])
        if before := next((each for each in self.left if each.id == new.id), None):
            label = new.label if any(each.label == before.label for each in self.combatants) else before.label
            new = new.but(label=label, acted=before.acted, defended=before.defended, faced_paint=before.faced_paint)
            new = new.but(delaying=before.delaying and self.round > 0)
        order = (*self.combatants[:place], new.but(acted=new.acted or gone_by), *self.combatants[place:])
        left = tuple(each for each in self.left if each is not before)
        return self.but(combatants=order, labels=(*self.labels, new.label), left=left)

    def _place(self, new: Combatant) -> int:
        """After the last who is quicker, which also holds in an order that the GM has changed."""
        others = [each for each in self.combatants if each.id != new.id]
        return max((i + 1 for i, each in enumerate(others) if each.rank >= new.rank), default=0)

    def with_dexterity(self, who: str, dexterity: int) -> Self:
        _, lot = self[who].rank
        changed = self.change(who, rank=(dexterity, lot))
        return changed.move(who, changed._place(changed[who]))

    def move(self, who: str, place: int) -> Self:
        """To another place in the order. Whoever has not acted in this round still will, and nobody acts twice."""
        order = [each for each in self.combatants if each is not self[who]]
        order.insert(max(place, 0), self[who])
        return self.but(combatants=tuple(order))

    def remove(self, who: str, alive: Container[str]) -> Self:
        """If it is their turn, it passes on. What was timed by their turn ends where that would have come."""
        gone = self[who]
        fight = self.change(who, status="fled")
        fight = fight.but(interrupted=tuple(each for each in self.interrupted if each.id != gone.id))
        if gone.id == self.current:
            others = any(each.id in alive and not each.status for each in fight.combatants)
            fight = fight.next_turn(alive) if others else fight._expire(gone.id, "end").but(current="", interrupted=())
        ids = [each.id for each in fight.combatants]
        heir = next(iter(ids[ids.index(gone.id) + 1 :]), "")

        def inherited(condition: Condition) -> Condition:
            return condition.but(anchor=heir, edge="start") if condition.anchor == gone.id else condition

        rest = (each.but(conditions=tuple(map(inherited, each.conditions))) for each in fight.combatants)
        order = tuple(each for each in rest if each.id != gone.id)
        left = fight[gone.id].but(conditions=(), fell=gone.id not in alive)
        return fight.but(combatants=order, left=(*fight.left, left))

    def next_turn(self, alive: Container[str]) -> Self:
        """On to the next who stands, and into a new round when all have acted."""
        fight = self._expire(self.current, "end") if self.round else self._new_round(1)
        return fight._onward(alive)

    def _onward(self, alive: Container[str]) -> Self:
        """A turn that was broken into comes first, then those who have yet to act, and last those who delay."""
        able = [each for each in self.combatants if each.id in alive and not each.status]
        if not able:
            raise GmkitError("Nobody here can take a turn. Add someone to the fight first.")
        fight = self
        for turn in reversed(self.interrupted):
            fight = fight.but(interrupted=fight.interrupted[:-1])
            if fight.can_act(fight[turn.id], alive):
                return fight.but(current=turn.id, struck=turn.struck)
            fight = fight._expire(turn.id, "end")
        while True:
            passed = []
            in_their_place = [each for each in fight.combatants if not each.acted]
            for combatant in in_their_place + [each for each in fight.combatants if each.delaying]:
                passed.append(combatant.id)
                fight = fight._expire(combatant.id, "start")
                if fight.can_act(combatant, alive):
                    order = tuple(
                        each.but(acted=True, delaying=False) if each.id in passed else each for each in fight.combatants
                    )
                    return fight.but(combatants=order, current=combatant.id, struck=False)
                fight = fight._expire(combatant.id, "end")
            fight = fight._new_round(max(fight.round + 1, min(each.arrives for each in able)))

    def why_no_delay(self, alive: Container[str]) -> RuleError | None:
        """Why the current turn cannot be put off."""
        if not self.current:
            return RuleError("It is nobody’s turn.", "Delaying")
        actor = self[self.current]
        if self.struck or not self.can_act(actor, alive):
            return RuleError(f"{actor.label} has no turn left to delay.", "Delaying")
        to_come = [each for each in self.combatants if not each.acted] + [self[each.id] for each in self.interrupted]
        if not any(self.can_act(each, alive) for each in to_come):
            return RuleError(f"{actor.label} has nobody left to wait for in this round.", "Delaying")
        return None

    def delay(self, alive: Container[str]) -> Self:
        """The current turn is put off. It has not ended, and nor has anything that ends with it."""
        if reason := self.why_no_delay(alive):
            raise reason
        return self.change(self.current, delaying=True)._onward(alive)

    def act_now(self, who: str, alive: Container[str]) -> Self:
        """Someone who is delaying takes their turn. The one that they break into goes on afterwards."""
        actor = self[who]
        if not actor.delaying:
            raise RuleError(f"{actor.label} is not delaying a turn.", "Delaying")
        if not self.can_act(actor, alive):
            raise RuleError(f"{actor.label} cannot act now.", "Delaying")
        broken_into = [Turn(id=self.current, struck=self.struck)] if self.current else []
        fight = self._expire(actor.id, "start").change(actor.id, delaying=False)
        return fight.but(current=actor.id, struck=False, interrupted=(*self.interrupted, *broken_into))

    def _new_round(self, number: int) -> Self:
        def fresh(each: Combatant) -> Combatant:
            lasting = tuple(c for c in each.conditions if c.round is None or c.round >= number)
            return each.but(acted=False, delaying=False, defended=False, conditions=lasting)

        return self.but(
            round=number, over=False, combatants=tuple(map(fresh, self.combatants)), left=tuple(map(fresh, self.left))
        )

    def _expire(self, anchor: str, edge: str) -> Self:
        fight = self
        for each in self.combatants:
            over = [c for c in each.conditions if (c.anchor, c.edge) == (anchor, edge) and (c.round or 0) <= self.round]
            if over and anchor:
                fight = fight.change(each.id, conditions=tuple(c for c in each.conditions if c not in over))
        return fight

    def condition(self, name: str, rounds: int | None, until: str | None, edge: str) -> Condition:
        """One that lasts some rounds from this point in the order, or until someone's turn next starts or ends."""
        if until is not None:
            anchor = self[until]
            last = self.round if self.is_to_come(anchor, edge) else self.round + 1
            return Condition.of(name=name, round=max(last, 1, anchor.arrives), anchor=anchor.id, edge=edge)
        if rounds is None:
            return Condition.of(name=name)
        return Condition.of(name=name, round=self.round + rounds, anchor=self.current)
