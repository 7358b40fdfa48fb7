"""Turns that play themselves, and the odds of a saved fight. `Encounter` has each as a method."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any

from gmkit.dice import Seed, rng
from gmkit.errors import GmkitError
from gmkit.hominid import Odds
from gmkit.hominid.combat import Blow
from gmkit.hominid.fight import PARTY, Combatant
from gmkit.hominid.forecast import Watch, able_to_fight, line_up, play_out
from gmkit.hominid.tactics import choose_target, in_hand
from gmkit.person import Person

if TYPE_CHECKING:
    from gmkit.campaign import Encounter
    from gmkit.hominid.simulator import Fighter


def play_turn(encounter: "Encounter", seed: Seed, rolls: Mapping[str, int | None]) -> Blow | None:
    random = rng(seed)
    with encounter.campaign.action(f"Play {encounter.current}’s turn" if encounter.current else "Play a turn"):
        if not encounter.current:
            encounter.next_turn()
        encounter.face_paint(seed=random)
        blow = _act(encounter, random, rolls)
        encounter.next_turn()
    return blow


def _act(encounter: "Encounter", random: Random, rolls: Mapping[str, Any]) -> Blow | None:
    fight = encounter.state
    fighters = encounter.as_fighters()
    actor = fight[fight.current]
    foes = fight.foes_of(actor.id, fighters)
    if actor not in fight.standing(fighters):
        return None
    if not foes:
        encounter.note(f"{actor.label} sees no foe.", actor)
    elif fight.struck:
        return None
    elif fight.breaks(actor.side, fighters):
        encounter.mark(actor.id, status="fled")
    elif not in_hand(fighters[actor.id], encounter.campaign.rules.house):
        encounter.note(f"{actor.label} has no attack to play. Roll it at the table.", actor)
    else:
        hit_points = [fighters[each.id].hp for each in foes]
        target = foes[choose_target(fight.tactics.targets, hit_points, len(foes), random.randrange)]
        return encounter.attack(actor.id, target.id, seed=random, **rolls)
    return None


def play_foes(encounter: "Encounter", seed: Seed) -> list[Blow]:
    random = rng(seed)
    blows = []
    with encounter.campaign.action("Play the foes’ turns"):
        if not encounter.current:
            encounter.next_turn()
        elif _party_to_act(encounter):
            raise GmkitError(f"It is {encounter.current}’s turn. Pass it on first.")
        for _ in encounter.order:
            decided = len({each.side for each in encounter.standing}) < 2
            if decided or _party_to_act(encounter):
                break
            if blow := play_turn(encounter, random, {}):
                blows.append(blow)
    return blows


def _party_to_act(encounter: "Encounter") -> bool:
    fight = encounter.state
    return fight[fight.current].side == PARTY


def lined_up(encounter: "Encounter", joining: Sequence[Person]) -> tuple[list["Fighter"], list[int]]:
    with encounter.store.transaction():
        fight = encounter.state
        fighters = encounter.as_fighters()
    for person in joining:
        if person.id not in fighters:
            fight = fight.add(Combatant(id=person.id, label=person.name, side=PARTY, rank=(person.order, 0.5)))
            fighters[person.id] = able_to_fight(person, person.name)
    return line_up(fight, fighters)


def odds(encounter: "Encounter", fights: int, joining: Sequence[Person], seed: Seed, watch: Watch | None) -> Odds:
    fighters, began = lined_up(encounter, joining)
    fight, alive = encounter.state, encounter.alive
    fallen = sum(each.side == PARTY and each.id not in alive for each in fight.combatants)
    return replace(
        play_out(fighters, fight.tactics, fights, seed, encounter.campaign.rules, watch, began), fallen=fallen
    )
