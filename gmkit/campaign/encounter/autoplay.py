"""Turns that play themselves, and the odds of a saved fight."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from gmkit.campaign.encounter.actions import Actions
from gmkit.campaign.encounter.roster import Roster
from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError
from gmkit.hominid import Odds, line, tactics
from gmkit.hominid.combat import Blow
from gmkit.hominid.combatant import Combatant
from gmkit.hominid.fight import PARTY
from gmkit.hominid.forecast import Watch, play_out
from gmkit.hominid.lineup import Fighter, able_to_fight, line_up
from gmkit.person import Person
lazy from gmkit.hominid.targets import choose_target, column, nearest


class Autoplay(Roster, Actions):
    def play_turn(self, seed: Seed = None, **rolls: int | None) -> Blow | None:
        """The current combatant acts as the simulator would, and the turn passes on.

        They strike, throw, move or climb. It takes `attack`'s rolls, and `climb_roll`.
        """
        random = rng(seed)
        with self.campaign.action(f"Play {self.current}’s turn" if self.current else "Play a turn"):
            if not self.current:
                self.next_turn()
            self.face_paint(seed=random)
            blow = self._act(random, dict(rolls))
            self.next_turn()
        return blow

    def _act(self, random: Random, rolls: dict[str, Any]) -> Blow | None:
        fight = self.state
        fighters = self.as_fighters()
        actor = fight[fight.current]
        foes = fight.foes_of(actor.id, fighters)
        climb_roll = rolls.pop("climb_roll", None)
        if actor not in fight.standing(fighters) or fight.is_surprised(actor):
            return None
        if not foes:
            self.note(f"{actor.label} sees no foe.", actor)
        elif fight.struck:
            return None
        elif fight.breaks(actor.side, fighters):
            self.mark(actor.id, status=actor.way_out)
        elif actor.in_pit:
            self.climb(actor.id, roll=climb_roll, seed=random)
        else:
            return self._go_for(actor, foes, random, rolls)
        return None

    def _go_for(self, actor: Combatant, foes: list[Combatant], random: Random, rolls: dict[str, Any]) -> Blow | None:
        """Strike a foe at hand, or else throw at one of the nearest, or else move toward them."""
        fight, rules, fighter = self.state, self.campaign.rules, self.fighter(actor.id)
        hit_points = column([self.fighter(each.id).hp for each in foes])
        gaps, among = nearest(actor.at, column([each.at for each in foes]), hit_points)
        metres = int(gaps[0])
        places = [each.at for each, is_nearest in zip(foes, among, strict=True) if is_nearest[0]]

        def target() -> Combatant:
            [row] = choose_target(fight.tactics.targets, hit_points, among, lambda n: random.randrange(int(n[0])))
            return foes[int(row)]

        if not metres and not tactics.in_hand(fighter, rules.house):
            self.note(f"{actor.label} has no attack to play. Roll it at the table.", actor)
        elif not metres:
            return self.attack(actor.id, target().id, seed=random, **rolls)
        elif missile := line.missile(fighter, metres, fight.tactics.throws, rules):
            return self.attack(actor.id, target().id, weapon=missile, seed=random, **rolls)
        elif actor.holds:
            self.note(f"{actor.label} holds.", actor)
        else:
            goal = places[0] if len(set(places)) == 1 else target().at
            self.place(actor.id, line.step(actor.at, goal, line.pace(fighter, rules)))
        return None

    def play_foes(self, seed: Seed = None) -> list[Blow]:
        """Play turns until it is one of the party's, or the fight is decided."""
        random = rng(seed)
        blows = []
        with self.campaign.action("Play the foes’ turns"):
            if not self.current:
                self.next_turn()
            elif self._party_to_act():
                raise GmkitError(f"It is {self.current}’s turn. Pass it on first.")
            for _ in range(2 * len(self.order)):  # a surprised party waits for more than a round
                decided = len({each.side for each in self.standing}) < 2
                if decided or self._party_to_act():
                    break
                if blow := self.play_turn(random):
                    blows.append(blow)
        return blows

    def _party_to_act(self) -> bool:
        fight = self.state
        return fight[fight.current].side == PARTY

    def fighters(self, joining: Sequence[Person] = ()) -> tuple[list[Fighter], list[int]]:
        """The fight as `hominid.lineup.line_up` gives it, with any who are `joining` the party's side."""
        with self.store.transaction():
            fight = self.state
            fighters = self.as_fighters()
        for person in joining:
            if person.id not in fighters:
                fight = fight.add(Combatant(id=person.id, label=person.name, side=PARTY, rank=(person.order, 0.5)))
                fighters[person.id] = able_to_fight(person, person.name)
        return line_up(fight, fighters)

    def odds(
        self, fights: int = 20_000, *, joining: Sequence[Person] = (), seed: Seed = None, watch: Watch | None = None
    ) -> Odds:
        """The party's odds from the fight as it stands, with any who are `joining` it. Reinforcements do not count."""
        fighters, began = self.fighters(joining)
        fight, fallen = self.state, self.fallen
        odds = play_out(fighters, fight.tactics, fights, seed, self.campaign.rules, watch, began)
        return replace(odds, fallen=fallen)
