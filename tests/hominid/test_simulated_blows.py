"""Armour, defences, wear and poison in simulated fights that leave nothing to chance."""

import numpy as np
import pytest
from sure_fights import ending, fighter, foe, hero, holding, weapon

from gmkit import HouseRules, Rules
from gmkit.dice import Dice
from gmkit.hominid.gathering import Post
from gmkit.hominid.simulator.rolls import Rolls, totals

OVERFLOW = Rules(house=HouseRules(parry_overflows=True))
NIMBLE = {"Evasion": 100}  # which takes 10 off a blow


@pytest.fixture
def worst_dice(monkeypatch):
    """Every d100 shows 100, and every other die 1."""
    monkeypatch.setattr(Rolls, "d100", lambda self, purpose, count: np.full(count, 100, np.int8))
    monkeypatch.setattr(Rolls, "_draw", lambda self, count: np.zeros(count, np.uint16))


def rounds_to_win(party, foes, **options):
    result, rounds, _ = ending(party, foes, **options)
    assert result == "won"
    return rounds


def test_each_face_of_a_die_has_the_same_share_and_damage_is_never_below_0():
    assert np.bincount(totals(Dice("1D4"))).tolist() == [0, *[2**14] * 4]
    assert np.bincount(totals(Dice("1D4"), -2)).tolist() == [2**15, 2**14, 2**14]


@pytest.mark.parametrize("hp", [110, 111, 127, 128, 255, 9999])
def test_large_hp_and_damage_count_in_full(hp):
    assert ending(hero(hp=hp, damage=hp - 1), foe(hp=hp)) == ("won", 2, [hp - 1, 0])


@pytest.mark.parametrize(("evasion", "wound"), [(100, 20), (127, 18), (128, 18), (260, 4)])
def test_an_evasion_takes_off_the_tens_of_the_skill(worst_dice, evasion, wound):
    found = ending(hero(hp=1, damage=30), foe(hp=50, skills={"Evasion": evasion}))
    assert found == ("lost", 1, [0, 50 - wound])


def test_only_the_first_blow_of_each_round_is_defended():
    party = [hero(damage=12), fighter("Second", damage=3, dex=15), fighter("Third", damage=4, dex=14)]
    assert rounds_to_win(party, foe(hp=3 * (2 + 3 + 4), skills=NIMBLE)) == 3


@pytest.mark.parametrize(
    ("first", "second", "rounds"),
    [
        ({"armour": 6}, {}, 2 + 1),
        ({"skills": NIMBLE}, {}, 6 + 1),
        ({"skills": NIMBLE}, {"skills": {"Evasion": 110}}, 6 + 12),
        ({"skills": NIMBLE, "armour": 1}, {"armour": 8}, 12 + 3),
    ],
)
def test_each_foe_has_their_own_armour_and_evasion(first, second, rounds):
    assert rounds_to_win(hero(hp=99, damage=12), [foe(hp=12, **first), foe(hp=12, **second)]) == rounds


def test_of_two_foes_one_can_parry_while_the_other_evades():
    foes = [foe(weapon("Club", 1, hp=30), hp=12), foe(hp=12, skills=NIMBLE)]
    assert rounds_to_win(hero(hp=99, damage=12), foes) == (3 + 1) + 6


@pytest.mark.parametrize(
    ("defence", "rules", "rounds"),
    [("parry", Rules(), 3 + 2), ("best", Rules(), 3 + 2), ("parry", OVERFLOW, 3 + 1), ("evade", OVERFLOW, 2)],
)
def test_a_weapon_takes_the_blows_that_it_parries_until_it_breaks(worst_dice, defence, rules, rounds):
    # The third blow of 3 breaks 7 HP. By the house rule, 2 of it get through.
    assert rounds_to_win(hero(damage=3), foe(weapon("Club", 1, hp=7)), defence=defence, rules=rules) == rounds


def test_the_next_weapon_is_whole_when_it_is_taken_in_hand():
    # The club strikes once and breaks in round 2. The stick strikes in rounds 2 to 4, and the fist in round 5.
    enemy = foe(weapon("Club", 9, hp=6), weapon("Stick", 2, hp=7), hp=3)
    assert ending(hero(hp=20, damage=3), enemy) == ("won", 6, [20 - 9 - 3 * 2 - 1, 0])


def test_someone_whose_only_weapon_breaks_strikes_no_more():
    enemy = foe(weapon("Club", 2, hp=6), hp=3).but(natural=())
    assert ending(hero(damage=3), enemy) == ("won", 3, [10 - 2, 0])


def test_someone_who_is_told_to_parry_does_not_evade_as_well():
    party = [hero(damage=3), fighter("Second", damage=5, dex=15)]
    assert rounds_to_win(party, foe(weapon("Club", 1), skills=NIMBLE).but(natural=()), defence="parry") == 1


def test_a_throw_cannot_be_parried_and_leaves_the_defence_for_the_next_blow():
    archer = holding(hero(weapon("Bow", 2, range=20, shoots=True)), -9)
    party = [archer, fighter("Brawler", damage=3, dex=15)]
    assert ending(party, foe(weapon("Club", 1, hp=30), hp=6)) == ("won", 3, [10, 8, 0])


@pytest.mark.parametrize(("club", "parries", "through"), [(10, 0, 0), (11, 1, 4), (25, 1, 0), (26, 2, 4), (41, 3, 4)])
def test_where_parries_overflow_the_best_defence_is_to_parry_only_while_the_weapon_stops_more(club, parries, through):
    # Of each blow of 15 an evasion stops 10, so a club with 11 HP is worth one more parry.
    enemy = foe(weapon("Club", 1, hp=club), hp=50, skills=NIMBLE)
    _, rounds, (_, hp) = ending(hero(hp=5, damage=15), enemy, rules=OVERFLOW)
    assert (rounds, hp) == (5, 50 - through - 5 * (5 - parries))


@pytest.mark.parametrize(
    ("gear", "enemy_hp", "hp"),
    [
        ([weapon("Club", 5, hp=5), weapon("Dart", 1, range=20)], 1 + 5 + 1 + 1, 7),
        ([weapon("Spear", 5, hp=5, range=20), weapon("Club", 2, hp=4)], 5 + 2 + 2 + 1, 10),
    ],
    ids=["the worn club breaks at the next parry", "the spear's wear goes with it"],
)
def test_wear_stays_with_its_weapon_when_something_is_thrown(gear, enemy_hp, hp):
    # Round 1 wears the weapon in hand by 3. The throw is in round 2, and the second foe trades blows from round 4.
    foes = [foe(damage=3, dex=30), (foe(hp=enemy_hp, damage=3), Post(36))]
    assert ending([holding(hero(*gear, damage=1), 0)], foes, throws="all") == ("won", 6, [hp, 0, 0])


@pytest.mark.parametrize(
    ("potency", "scores", "hp", "rounds"),
    [(8, {"CON": 10}, 6, 4), (1, {"CON": 10}, 2, 1), (8, {"CON": 17}, 3, 1), (8, {"CON": 18}, 3, 3), (8, {}, 3, 3)],
    ids=["once", "the weakest poison", "barely fails", "resisted", "no CON"],
)
def test_poison_adds_1d6_for_each_4_potency_to_the_first_wound(worst_dice, potency, scores, hp, rounds):
    assert rounds_to_win(hero(weapon("Knife", 1, poison=potency)), foe(hp=hp, scores=scores)) == rounds


def test_poison_stays_on_a_blade_until_it_wounds(worst_dice):
    enemy = foe(weapon("Stick", 1, hp=2), hp=4, scores={"CON": 10})  # the stick takes two blows
    assert rounds_to_win(hero(weapon("Knife", 1, poison=12)), enemy) == 3
    cannot_parry = hero(weapon("Knife", 1, poison=12), hp=2, beast=True)
    assert ending(cannot_parry, enemy) == ("lost", 2, [0, 4])


def test_each_poisoned_weapon_has_its_own_potency(worst_dice):
    party = [hero(weapon("Knife", 1, poison=8)), hero(weapon("Awl", 1, poison=20), dex=15), fighter("Third", dex=14)]
    found = ending(party, foe(hp=30, damage=99, scores={"CON": 10}), defence="none", morale="half", targets="weakest")
    # The foe kills the first in round 1 and the second in round 2, whereupon the party breaks.
    assert found == ("lost", 2, [0, 0, 10, 30 - (1 + 2) - (1 + 5) - 1 - 2])
