"""What a blow says of itself, and the edges of its arithmetic."""

import pytest
from plain_hominids import FISHER, OG, SLAVER, UG, assert_takes_only, skilled

from gmkit import HouseRules, Rules, hominid
from gmkit.hominid import Creature, roll_attack, strike
from gmkit.hominid.combat import aim
from gmkit.rules import BUILT_IN

POISONER = hominid.give(UG, hominid.item("Cudgel", hp=7).but(poison=8))


def hit(attacker, target, **rolls):
    return strike(attacker, target, **{"attack_roll": 1, "defence": "none", "damage_roll": 3} | rolls)


def test_a_miss_does_nothing_and_ticks_nothing():
    blow = strike(UG, OG, attack_roll=31)
    assert repr(blow) == "Ug misses Og (Unarmed 30%, rolled 31)."
    assert (blow.attacker, blow.target, blow.fatal, blow.defended_by, blow.working) == (UG, OG, False, "none", "")
    assert (blow.harm, blow.bonus, blow.poison_damage) == ((0, 0, 0), 0, 0)


def test_a_hit_ticks_the_weapon_and_adds_its_plus_to_the_bonus():
    blow = hit(hominid.give(UG.but(damage_bonus=3), hominid.item("Hand axe", 1)), OG)
    assert (blow.attacker.ticks, blow.added, blow.wound) == (("Hand axe",), 5, 8)


@pytest.mark.parametrize(
    ("defence", "roll", "words"),
    [
        ("evade", 40, "evades"),
        ("evade", 41, "fails to evade"),
        ("parry", 28, "parries"),
        ("parry", 29, "fails to parry"),
    ],
)
def test_the_players_hear_how_the_defence_went(defence, roll, words):
    blow = hit(UG, FISHER, defence=defence, defence_roll=roll)
    assert blow.tell("Ug", "Fin", numbers=False) == f"Ug hits Fin (unarmed). Fin {words}."
    assert blow.defended_by == defence


def test_a_throw_says_how_far_it_went():
    assert repr(hit(FISHER, OG, distance=21.2)) == "Fisher hits Og at 22 m (Wood spear 45%, rolled 1). 1D8 [3] = 3."


def test_armour_is_in_the_sum_only_if_the_blow_got_past_the_parry():
    assert hit(SLAVER, SLAVER, damage_roll=1).working == "1D8 [1] + 3 − 1 armour = 3"
    assert hit(SLAVER, SLAVER, defence="parry", defence_roll=1).working == "1D8 [3] + 3 − 6 parried = 0"


@pytest.mark.parametrize(("overflows", "wear", "wound"), [(False, 12, 0), (True, 9, 3)])
def test_by_the_house_rule_a_parry_takes_only_what_the_weapon_has_left(overflows, wear, wound):
    rules = Rules(house=HouseRules(parry_overflows=overflows))
    assert hit(SLAVER.but(damage_bonus=9), FISHER, defence="parry", defence_roll=1, rules=rules).harm == (
        wear,
        0,
        wound,
    )
    assert hit(SLAVER, FISHER, defence="parry", defence_roll=1, damage_roll=2, rules=rules).harm == (5, 0, 0)


def test_by_the_house_rule_ninety_six_and_up_miss():
    rules, master = Rules(house=HouseRules(high_rolls_fail=True)), skilled(UG, Unarmed=120)
    assert [hit(master, OG, attack_roll=roll, rules=rules).hit for roll in (95, 96)] == [True, False]
    assert hit(master, OG, attack_roll=96).hit and not hit(UG, OG, attack_roll=31, rules=rules).hit


@pytest.mark.parametrize(("hp", "fatal"), [(2, False), (1, True), (0, False)])
def test_a_blow_is_fatal_only_if_it_takes_the_last_hit_point(hp, fatal):
    assert hit(UG, OG.but(hp=hp), damage_roll=1).fatal == fatal


def test_poison_is_told_only_when_the_blow_wounds():
    assert "poison" not in repr(hit(POISONER, OG.but(armour=3)))
    blow = hit(POISONER, OG, poison_roll=61, poison_damage_roll=5)
    assert repr(blow).endswith("= 3. Og is poisoned (Resistance 60%, rolled 61): 2D6 = 5 more.")
    assert (blow.poison_damage, blow.target.hp) == (5, 2)


def test_the_gm_alone_is_asked_to_enter_poison_for_someone_alive_with_no_con():
    wolf = Creature.quick("Wolf", 9, 10)
    assert repr(hit(POISONER, wolf)).endswith("Wolf has no CON to resist potency 8 with: enter any damage by hand.")
    assert hit(POISONER, wolf).tell("Ug", "Wolf", numbers=False) == "Ug hits Wolf (cudgel)."
    assert repr(hit(POISONER, wolf.but(hp=3))).endswith("The poison is spent. Wolf dies.")


def test_an_aim_says_what_the_distance_costs():
    held, within, beyond = (aim(FISHER, "Wood spear", metres, BUILT_IN) for metres in (None, 20, 23))
    assert held.why_harder is None and within.why_harder is None
    assert str(beyond.why_harder) == "Beyond its range of 20 m: −15% to hit."
    assert beyond.chance_with(10) == 50


def test_distances_and_modifiers_have_their_limits():
    assert_takes_only(0, 1000, lambda metres: hit(FISHER, OG, distance=metres))
    assert_takes_only(-999, 999, lambda modifier: hit(UG, OG, modifier=modifier))


def test_an_attack_on_nobody_gives_its_damage_with_the_bonus():
    outcome = roll_attack(SLAVER, roll=55, damage_roll=4)
    assert (outcome.success, outcome.amount) == (True, 7)
    assert not roll_attack(SLAVER, roll=56).success
