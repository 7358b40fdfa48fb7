"""What a fighter picks when left to choose: a weapon, a defence and a target."""

import numpy as np
import pytest
from plain_hominids import FISHER, UG, skilled

from gmkit import HouseRules, hominid
from gmkit.dice import Dice
from gmkit.hominid import Item, Tactics, tactics
from gmkit.hominid.targets import choose_target, column, nearest

PRINTED = HouseRules()


def best_defence(evasion, parry, *, armour=0, weapon_hp=20, house=PRINTED):
    """Against a blow of exactly 8, of which 3 are the bonus."""
    club = Item(name="Club", damage="1D6", hp=weapon_hp)
    target = skilled(UG, Evasion=evasion, Club=2 * parry).but(armour=armour)
    return tactics.choose_defence("best", target, club, Dice("5"), 3, house)


@pytest.mark.parametrize(
    ("evasion", "parry", "armour", "best"),
    [
        (40, 20, 0, "evade"),  # 40 × 4 against 20 × 8
        (40, 21, 0, "parry"),
        (40, 40, 4, "evade"),  # either stops the 4 that the armour leaves
        (40, 41, 4, "parry"),
        (99, 100, 0, "parry"),
        (100, 110, 0, "evade"),  # both are certain
    ],
)
def test_the_best_defence_stops_most_and_a_tie_spares_the_weapon(evasion, parry, armour, best):
    assert best_defence(evasion, parry, armour=armour) == best


@pytest.mark.parametrize(("weapon_hp", "best"), [(3, "evade"), (4, "parry")])
def test_where_a_parry_overflows_a_worn_weapon_is_worth_less(weapon_hp, best):
    assert best_defence(40, 50, weapon_hp=weapon_hp, house=HouseRules(parry_overflows=True)) == best


def test_a_parry_is_open_unless_the_weapon_was_thrown():
    spear = FISHER.weapon("Wood spear")
    assert tactics.why_no_parry(FISHER, spear) is None
    assert tactics.defences(FISHER, spear) == {"evade": 40, "parry": 28}
    assert tactics.defences(FISHER, spear, thrown=True) == {"evade": 40}


def test_at_equal_skill_the_heavier_weapon_is_held_and_a_bow_never():
    bow = Item(name="Bow", damage="3D6", hp=5, range=50, shoots=True)
    armed = hominid.give(UG, hominid.item("Stick", 1), hominid.item("Large club", 1), bow)
    assert [each.name for each in tactics.arms(armed, PRINTED)] == ["Large club", "Stick", "Unarmed"]
    assert "needs a distance" in str(tactics.why_not_wielded(bow))
    assert "is broken" in str(tactics.why_not_wielded(bow.but(hp=0)))


@pytest.mark.parametrize(("morale", "party", "foes"), [("last", 0, 0), ("half", 2, 2), ("foes", 0, 2)])
def test_a_side_of_five_that_can_break_does_so_with_two_left(morale, party, foes):
    assert [Tactics(morale=morale).breaks_at(5, party=side) for side in (True, False)] == [party, foes]


def test_tactics_in_words_say_what_is_thrown():
    assert "throwing spare weapons from afar" in str(Tactics())


def test_the_nearest_foes_are_those_who_still_stand():
    metres, which = nearest(10, column([10, 13, 7, 20]), column([0, 1, 5, 5]))
    assert (metres.tolist(), which[:, 0].tolist()) == ([3], [False, True, True, False])


@pytest.mark.parametrize("tactic", ["random", "weakest"])
def test_a_foe_with_one_hit_point_is_still_a_target(tactic):
    assert choose_target(tactic, column([0, 1, 2]), None, np.zeros_like).tolist() == [1]


@pytest.mark.parametrize("foes", [255, 256, 257])
def test_every_one_of_a_horde_is_in_the_draw(foes):
    assert choose_target("random", column([5] * foes), None, lambda number: int(number[0]) - 1).tolist() == [foes - 1]
