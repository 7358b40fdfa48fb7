"""Random match-ups, against the tracker on the same dice and against a plain simulator that shares no rule."""

import random
from dataclasses import replace

import numpy as np
import pytest
from plain_fight import PlainFight

from gmkit import HouseRules, Rules, hominid
from gmkit.hominid import gear, health, line, tactics
from gmkit.hominid.gathering import Post
from gmkit.hominid.simulator import Batch, Plan, Rolls, Tally
from gmkit.rules import BUILT_IN

MISSILES = ["Rock", "Stick", "Cudgel", "Wood spear", "Wood spear", "Stone-tipped spear", "Sling", "Bow"]


def someone(lot):
    if lot.random() < 0.2:
        return hominid.beast(lot.choice(["ape", "ape", "sabretooth", "aurochs"]), typical=True)
    if lot.random() < 0.5:
        person = hominid.beast(lot.choice(["fisher", "slaver"]), typical=True)
    else:
        person = hominid.character(seed=lot.getrandbits(32), role="Warrior")
    for name in lot.choices(MISSILES, k=lot.randint(0, 3)):
        person = hominid.give(person, gear.make(gear.catalogue(BUILT_IN)[name], lot))
        person = person.but(skills=person.skills | {name: lot.randint(30, 80)})
    if (weapons := [each for each in person.gear if each.damage]) and lot.random() < 0.3:
        weapon = lot.choice(weapons)
        person = person.with_item(weapon, weapon.but(poison=lot.randint(3, 16)))
    return person.but(painted=lot.random() < 0.04)


def match_up(seed):
    """Two sides with their posts, tactics, and house rules."""
    lot = random.Random(seed)
    sides = []
    for places in ([0, 0, 0, 8], lot.choice([[0], [18], [27], [45], [-90, -70], [-20, 20], [-9, 0, 33]])):
        holds = lot.choice([0, 0, 0.5, 1])
        posts = [Post(lot.choice(places), lot.random() < holds, in_pit=lot.random() < 0.1) for _ in range(4)]
        sides.append([(someone(lot), post) for post in posts[: lot.randint(1, 4)]])
    chosen = {
        "defence": lot.choice(["best", "best", "parry", "parry", "evade", "none"]),
        "targets": lot.choice(["random", "weakest"]),
        "throws": lot.choice(["spare", "spare", "all", "all", "none"]),
        "morale": lot.choice(["last", "last", "half", "foes"]),
    }
    house = {rule: lot.random() < 0.3 for rule in ("parry_overflows", "high_rolls_fail", "beasts_add_bonus")}
    return sides, chosen, house, lot.choice([None, None, 0, 1])


def compare_with_the_plain_simulator(seed, fights, sides=None):
    drawn, chosen, house, surprised = match_up(seed)
    party, foes = sides or drawn
    house = HouseRules(**house)
    caught = None if surprised is None else ("party", "foes")[surprised]
    odds = hominid.odds(party, foes, 20 * fights, surprised=caught, seed=seed, rules=Rules(house=house), **chosen)
    plain = PlainFight(random.Random(seed), house, surprised=surprised, **chosen)
    ends = [plain.play(party, foes) for _ in range(fights)]
    found = np.array([[won, *(max(body.hp, 0) for body in bodies)] for won, bodies in ends], float)
    expected = [odds.win, *(fate.hp_left for fate in odds.fates)]
    margins = 4.5 * found.std(axis=0) / fights**0.5 + 5 * np.maximum(found.max(axis=0), 1) / fights
    assert (abs(found.mean(axis=0) - expected) <= margins).all(), (seed, found.mean(axis=0), expected)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(16))
def test_random_match_ups_agree_with_a_plain_simulator(seed):
    compare_with_the_plain_simulator(seed, 500)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(6))
def test_a_large_tie_across_the_sides_agrees_with_a_plain_simulator(seed):
    def as_quick(side):
        return [(each.but(characteristics=each.characteristics | {"DEX": 12}), post) for each, post in side]

    pairs = zip(match_up(seed)[0], match_up(seed + 100)[0], strict=True)
    sides = [as_quick([*one, *other]) for one, other in pairs]
    sides[0] += [sides[0][0]] * 3
    compare_with_the_plain_simulator(seed, 400, sides)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_skipping_those_who_can_change_nothing_changes_no_odds(seed):
    fisher, rex, ape = (hominid.beast(name, typical=True) for name in ("fisher", "t-rex", "ape"))
    party = [(fisher, Post(0)), (fisher, Post(5, holds=True)), *[(fisher.but(damage_bonus=9), Post(0))] * 3]
    foes = [(rex.but(hp=20), Post(70)), (ape.but(hp=1), Post(70))][: 1 + seed % 2]
    compare_with_the_plain_simulator(seed, 600, [party, foes])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(16, 60))
def test_more_match_ups_agree_more_closely(seed):
    compare_with_the_plain_simulator(seed, 2000)


class Recorded(Rolls):
    """The simulator's dice for one fight, written down turn by turn. Damage is counted from its lowest."""

    def __init__(self, seed):
        super().__init__(seed)
        self.turns = []

    def d100(self, purpose, count):
        self.turns[-1][purpose] = int((roll := super().d100(purpose, count))[0])
        return roll

    def pick(self, limits):
        self.turns[-1]["pick"] = int((pick := super().pick(limits))[0])
        return pick

    def damage(self, purpose, stretches, which, count):
        total = super().damage(purpose, stretches, which, count)
        self.turns[-1][purpose] = int(total[0] - stretches[which].min())
        return total


class Watched(Batch):
    def turn(self, actor, number):
        fighter = self.plan.fighters[actor.rows[0]]
        if self.going[0] and self.hp[actor.rows[0], 0] > 0 and not (number == 1 and fighter.acted):
            self.rolls.turns.append({"who": fighter.label})
            super().turn(actor, number)
            self.rolls.turns[-1]["hp"] = self.hp[:, 0].clip(0).tolist()
            self.rolls.turns[-1]["at"] = self.at[:, 0].tolist()

    # The tracker plays the turns that these two skip. The plain simulator checks them.
    def _without_the_idle(self, actors):
        return actors

    def _march(self, number):
        return False


class Picks(random.Random):
    def randrange(self, *bounds):
        return self.pick if len(bounds) == 1 else super().randrange(*bounds)


def prepared(campaign, seed):
    """A match-up in the tracker, with conditions that run out, and for some seeds a few turns under way."""
    sides, chosen, house, surprised = match_up(seed)
    lot = random.Random(seed)
    campaign.house_rules(**house)
    fight = campaign.encounter("Both")
    for name, side in zip(("party", "foes"), sides, strict=True):
        side = [(person.but(painted=False), post) for person, post in side]
        fight.add([*side, (hominid.beast("fisher", typical=True), replace(side[0][1], in_pit=False))], name, seed=seed)
    fight.change(**chosen)
    if surprised is not None:
        fight.surprise(("party", "foes")[surprised])
    fight.next_turn()
    for _ in range(seed % 4):
        fight.play_turn(lot)
    for who in lot.choices(fight.order, k=4):
        ending = lot.choice([{}, {"rounds": lot.randint(1, 4)}, {"until": lot.choice(fight.order), "edge": "end"}])
        skill = lot.choice([None, None, "Evasion"])
        fight.condition(who, f"hexed {lot.randrange(9)}", modifier=lot.choice([-40, 30]), skill=skill, **ending)
    return fight


def as_typed(fight, rolls):
    """The tracker takes what the dice show."""
    actor, rules = fight.fighter(fight.current), fight.campaign.rules
    if "damage_roll" in rolls:
        metres = min(fight.distance(fight.current, foe.id) for foe in fight.foes_of(fight.current))
        thrown = line.missile(actor, metres, fight.state.tactics.throws, rules) if metres else None
        weapon = thrown or tactics.in_hand(actor, rules.house)
        rolls["damage_roll"] += weapon.dice.min - weapon.dice.plus
        if "poison_damage_roll" in rolls:
            rolls["poison_damage_roll"] += health.poison_dice(weapon.poison).min
    return rolls


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(24))
def test_the_tracker_and_the_simulator_play_the_same_fight_from_the_same_rolls(campaign, seed):
    fight = prepared(campaign, seed)
    fighters, began = fight.fighters()
    plan = Plan(fighters, fight.state.tactics, campaign.rules, began)
    rolls, tally = Recorded(seed), Tally.empty(len(fighters))
    Watched(plan, 1, rolls, tally).play(lambda: None)

    start = min(each.at for each in fighters)
    attacks = 0
    for turn in rolls.turns[:120]:
        picks = Picks()
        picks.pick, who, hp, at = turn.pop("pick", 0), turn.pop("who"), turn.pop("hp"), turn.pop("at")
        assert fight.current == who
        blow = fight.play_turn(picks, **as_typed(fight, turn))
        attacks += blow is not None
        assert (blow is not None, bool(blow and blow.hit)) == ("attack_roll" in turn, "damage_roll" in turn)
        assert [fight[each.label].hp for each in plan.fighters] == hp
        assert not at or [fight.state[each.label].at - start for each in plan.fighters] == at
    if len(rolls.turns) <= 120:
        beaten = [fight.state.breaks(side, fight.as_fighters()) for side in ("party", "foes")]
        assert (tally.attacks, tally.wins, tally.draws) == (attacks, beaten == [False, True], beaten[0] == beaten[1])
