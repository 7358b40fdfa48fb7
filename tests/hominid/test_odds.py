import random
from functools import cache

import numpy as np
import pytest

from gmkit import GmkitError, HouseRules, Rules, hominid
from gmkit.hominid.simulator import Batch, Plan, Rolls, Tally


def duel(first, second):
    """The exact chance that the first of two evaders wins, worked out here with none of gmkit's rules.

    Each is (HP, armour, chance to hit, equally likely damages, Evasion).
    """

    def wounds(attacker, target):
        hit, evade, found = attacker[2] / 100, target[4] / 100, {}
        for damage in attacker[3]:
            for less, chance in [(target[4] // 10, evade), (0, 1 - evade)]:
                if (wound := damage - less - target[1]) > 0:
                    found[wound] = found.get(wound, 0) + hit * chance / len(attacker[3])
        return found | {0: 1 - sum(found.values())}

    dealt, taken = wounds(first, second), wounds(second, first)

    @cache
    def wins(mine, theirs):
        total = 0
        for a, p in dealt.items():
            later = [q * wins(mine - b, theirs - a) for b, q in taken.items() if (a or b) and b < mine and a < theirs]
            total += p * (1 if a >= theirs else sum(later))
        return total / (1 - dealt[0] * taken[0])

    return wins(first[0], second[0])


FISHER, SLAVER = (11, 0, 55, range(1, 9), 40), (13, 1, 55, range(4, 12), 45)
APE = (12, 0, 30, [a + b for a in range(1, 5) for b in range(1, 5)], 35)
TOESKIN = (10, 0, 53, range(2, 6), 46)


@pytest.mark.parametrize(
    ("party", "foes", "exact"),
    [
        ("fisher", "slaver", duel(FISHER, SLAVER)),
        ("fisher", "ape", 1 - duel(APE, FISHER)),
        ("ape", "slaver", duel(APE, SLAVER)),
        ("Toeskin", "fisher", (duel(TOESKIN, FISHER) + 1 - duel(FISHER, TOESKIN)) / 2),  # both have DEX 13
    ],
)
def test_duels_match_an_exact_calculation(party, foes, exact):
    assert hominid.odds(party, foes, 200_000, defence="evade", seed=1).win == pytest.approx(exact, abs=0.004)


@pytest.mark.parametrize(
    ("party", "foes", "defence", "win", "death"),
    [
        ("1 fisher", "1 slaver", "none", 0.1584, 0.8416),
        ("1 fisher", "1 slaver", "parry", 0.1353, 0.8647),
        ("4 fishers", "2 slavers", "evade", 0.808, 0.610),
        ("4 fishers", "3 slavers", "parry", 0.303, 0.915),
        ("4 fishers", "4 slavers", "evade", 0.015, 0.998),
    ],
)
def test_reference_results_hold(party, foes, defence, win, death):
    odds = hominid.odds(party, foes, 200_000, defence=defence, seed=1)
    assert (odds.win, odds.any_death) == pytest.approx((win, death), abs=0.005)


@pytest.mark.parametrize("tactics", [{}, {"targets": "weakest"}, {"morale": "half"}])
def test_a_mirror_match_is_even(tactics):
    side = "2 fishers, 1 slaver, 1 ape"
    assert hominid.odds(side, side, 40_000, seed=1, **tactics).win == pytest.approx(0.5, abs=0.01)


class Recorded(Rolls):
    """The simulator's dice for one fight, written down as the tracker would be told them."""

    def __init__(self, seed):
        super().__init__(seed)
        self.attacks, self.picking = [], True

    def d100(self, count):
        roll = super().below(100, count) + 1
        if self.attacks and "damage_roll" in self.attacks[-1] and "defence_roll" not in self.attacks[-1]:
            self.attacks[-1]["defence_roll"] = int(roll[0])
        else:
            self.attacks.append({"attack_roll": int(roll[0])})
        return roll

    def below(self, limit, count):
        self.attacks[-1]["pick"] = int((pick := super().below(limit, count))[0])
        return pick

    def damage(self, totals, start, count):
        total = super().damage(totals, start, count)
        self.attacks[-1]["damage_roll"] = int(total[0] - totals[start].min())  # above the lowest
        return total


class Watched(Batch):
    def attack(self, side, able, stance, chance):
        if able[0]:
            super().attack(side, able, stance, chance)


class Picks(random.Random):
    def randrange(self, *bounds):
        return self.pick if len(bounds) == 1 else super().randrange(*bounds)


@pytest.mark.parametrize("seed", range(12))
def test_the_tracker_and_the_simulator_play_the_same_fight_from_the_same_rolls(campaign, seed):
    campaign.house_rules(parry_overflows=seed % 2 == 1, high_rolls_fail=seed % 3 == 1, beasts_add_bonus=seed % 4 == 1)
    fight = campaign.encounter("Both")
    fight.add("3 fishers, Toeskin, 1 slaver", "party", seed=seed)
    fight.add("2 slavers, 1 ape, 1 fisher", "foes", seed=seed)
    fight.change(defence=["best", "parry", "evade"][seed % 3], targets=["random", "weakest"][seed // 6])
    fight.damage("Slaver 2", 4)
    fighters, began = fight.fighters()
    plan, rolls, tally = (
        Plan(fighters, fight.state.tactics, campaign.rules.house, began),
        Recorded(seed),
        Tally.empty(9),
    )
    Watched(plan, 1, rolls, tally).play(lambda: None)

    fight.next_turn()
    for typed in rolls.attacks:
        picks = Picks()
        picks.pick = typed.pop("pick", 0)
        if "damage_roll" in typed:
            dice = hominid.tactics.in_hand(fight[fight.current], campaign.rules.house).dice
            typed["damage_roll"] += dice.min - dice.plus
        assert fight.play_turn(picks, **typed).hit == ("damage_roll" in typed)
    assert [fight[each.label].hp for each in plan.fighters] == tally.hp.tolist()
    assert len({each.side for each in fight.standing}) == 1 and tally.attacks == len(rolls.attacks)


def test_only_the_living_attack():
    certain = hominid.edit(hominid.beast("t-rex", typical=True), skills={"Bite": 100}, characteristics={"DEX": 30})
    odds = hominid.odds(certain, hominid.edit(hominid.beast("fisher", typical=True), hp=1), 1000, defence="none")
    assert (odds.attacks, odds.win, odds.rounds, odds.hp_left) == (1000, 1, 1, 41)


def test_a_fight_that_nobody_can_win_is_a_draw_after_one_round():
    walled = hominid.edit(hominid.beast("fisher", typical=True), armour=20)
    odds = hominid.odds(walled, walled, 1000)
    assert (odds.draw, odds.win, odds.rounds) == (1, 0, 1) and "draw" in odds.verdict


def test_war_paint_routs_hominids_but_not_beasts():
    # A Slaver stands on POW 9 × 5 = 45%.
    painted = hominid.odds("fisher", "slaver", defence="evade", war_paint="party", seed=1)
    assert painted.win == pytest.approx(0.55 + 0.45 * duel(FISHER, SLAVER), abs=0.006)
    assert hominid.odds("fisher", "ape", defence="evade", war_paint="party", seed=1).win == pytest.approx(
        0.721, abs=0.006
    )


def test_a_ceremony_and_the_house_rules_count():
    inspired = hominid.odds(
        "fisher",
        "slaver",
        defence="evade",
        ceremony=("wood spear", 45),
        seed=1,
        rules=Rules(house=HouseRules(high_rolls_fail=True)),
    )
    assert inspired.win == pytest.approx(duel((11, 0, 95, range(1, 9), 40), SLAVER), abs=0.006)


def test_a_side_that_breaks_at_half_is_never_wiped_out():
    odds = hominid.odds("4 fishers", "4 slavers", 5000, morale="half", seed=1)
    assert odds.wipe_out == 0 and sum(fate.death for fate in odds.fates[:4]) <= 2


def test_intervals_hold_the_truth_about_nineteen_times_in_twenty():
    intervals = [
        hominid.odds("fisher", "slaver", 500, defence="evade", seed=seed).interval("win") for seed in range(150)
    ]
    assert 0.89 < np.mean([low <= duel(FISHER, SLAVER) <= high for low, high in intervals]) < 0.995


def test_a_seed_repeats_the_result():
    assert hominid.odds("30 fishers", "30 slavers", 200, seed=5) == hominid.odds(
        "30 fishers", "30 slavers", 200, seed=5
    )


def test_the_ladder_finds_the_most_foes_within_a_risk():
    ladder = hominid.how_many("4 fishers", "slaver", defence="evade", seed=1)
    assert [ladder.most(risk) for risk in (0, 0.58, 0.64)] == [0, 1, 2]


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (("", "ape"), {}, "Nobody"),
        (("101 apes", "ape"), {}, "1 to 100"),
        (("ape", "ape", 0), {}, "number of fights"),
        (("ape", "ape", 10**12), {}, "number of fights"),
        (("ape", "ape"), {"defence": "duck"}, "Defence"),
    ],
)
def test_absurd_requests_name_their_cause(arguments, options, cause):
    with pytest.raises(GmkitError, match=cause):
        hominid.odds(*arguments, **options)
