from functools import cache

import numpy as np
import pytest

from gmkit import GmkitError, HouseRules, Rules, hominid
from gmkit.hominid.gathering import posted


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


@pytest.mark.sweep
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
        (("ape", "ape"), {"throws": "rocks"}, "Throws"),
        (("ape", "ape"), {"distance": -1}, "distance"),
        (("ape", "ape"), {"distance": 501}, "distance"),
        (("ape", "ape"), {"distance": "far"}, "distance"),
        (("ape", "ape"), {"surprised": "both"}, "side to surprise"),
        (("ape", "ape"), {"holds": "apes"}, "side to hold"),
        (("ape", "ape"), {"pit": True}, "side for the pit"),
    ],
)
def test_absurd_requests_name_their_cause(arguments, options, cause):
    with pytest.raises(GmkitError, match=cause):
        hominid.odds(*arguments, **options)


@pytest.mark.parametrize(
    ("party", "foes", "options", "win", "death"),
    [
        ("4 fishers", "2 slavers", {"surprised": "party"}, 0.6282, 0.7873),
        ("4 fishers", "2 slavers", {"distance": 25}, 0.7393, 0.6886),
        (
            "4 fishers",
            "3 slavers",
            {"distance": 20, "surprised": "foes", "throws": "all", "holds": "party"},
            0.0659,
            0.9844,
        ),
        ("4 fishers", "2 slavers at 15 m holding in ambush", {"defence": "parry"}, 0.6482, 0.7862),
        ("4 slavers", "1 mammoth", {}, 0.0024, 0.9998),
        ("4 slavers", "1 mammoth", {"pit": "foes"}, 0.5785, 0.6572),
    ],
)
def test_reference_results_hold_for_ambushes_and_hunts(party, foes, options, win, death):
    odds = hominid.odds(party, foes, 200_000, seed=1, **{"defence": "evade"} | options)
    assert (odds.win, odds.any_death) == pytest.approx((win, death), abs=0.006)


def test_words_options_and_pairs_give_the_same_fight_and_a_place_in_words_wins():
    words = "2 slavers at 25 m holding in ambush"
    by_options = hominid.odds("4 fishers", "2 slavers", 500, distance=25, holds="foes", surprised="party", seed=1)
    assert hominid.odds("4 fishers", words, 500, distance=90, pit="", holds=None, seed=1) == by_options
    assert hominid.odds(posted("4 fishers"), posted(words), 500, seed=1) == by_options


def test_the_odds_speak_of_throwing_only_when_some_stand_apart():
    assert "hand to hand" in hominid.odds("fisher", "slaver", 10).manner
    assert "throwing spare weapons" in hominid.odds("fisher", "slaver", 10, distance=5).manner


def test_two_sides_that_hold_draw_as_soon_as_nothing_is_left_to_throw():
    odds = hominid.odds("2 fishers", "slaver", 1000, distance=10, holds="both", seed=1)
    assert (odds.draw, odds.rounds, odds.attacks) == (1, 2, 1000)  # the Slaver's one rock


def test_every_copy_on_the_ladder_shares_the_post_but_only_one_is_in_the_pit():
    rung = hominid.how_many("4 slavers", "ape at 30 m in a pit", 20_000, seed=1).rungs[2]
    same = hominid.odds("4 slavers", "3 apes", 20_000, distance=30, pit="foes", seed=2)
    assert (rung.hp_left, rung.rounds) == pytest.approx((same.hp_left, same.rounds), rel=0.02)


def test_blows_that_can_change_nothing_are_neither_rolled_nor_counted():
    odds = hominid.odds("100 fishers", "t-rex", 200, defence="none", seed=1)  # 1D8 against 9 points of hide
    assert odds.win == 0 and odds.attacks == round(odds.rounds * 200) and 195 < odds.rounds < 210


def test_a_condition_counts_once_and_only_until_it_runs_out(campaign):
    fight = campaign.encounter("Duel")
    fight.add("fisher", "party")
    fight.add("slaver")
    fight.change(defence="evade")
    fight.condition("Fisher 1", "sore", modifier=-20, skill="Wood spear")
    assert fight.odds(200_000, seed=1).win == pytest.approx(duel((11, 0, 35, range(1, 9), 40), SLAVER), abs=0.003)
    fight.condition("Fisher 1", "sore", modifier=-99, until="Fisher 1")
    assert fight.odds(200_000, seed=1).win == pytest.approx(duel(FISHER, SLAVER), abs=0.003)


def test_someone_who_delays_has_yet_to_act(campaign):
    fight = campaign.encounter("Duel")
    fight.add("fisher", "party")
    fight.add("slaver")
    fight.next_turn()
    fight.delay()
    assert [each.acted for each in fight.fighters()[0]] == [False, False]
