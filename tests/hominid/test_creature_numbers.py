"""The numbers that a creature and its items give to cards and rolls."""

import re

import pytest
from plain_hominids import APE, SLAVER, UG, assert_takes_only, refused

from gmkit import hominid
from gmkit.hominid import Attack, Creature, Item
from gmkit.hominid.stages import stage

CLUB = Item(name="Club", damage="1D6", hp=5, max_hp=5, value=3)


def test_a_card_shows_damage_with_the_bonus_in_it():
    words = " ".join(re.sub(r"<[^>]*>", " ", SLAVER._repr_html_()).split())
    assert "Large club 55% 1D8+3 · 10 HP" in words


@pytest.mark.parametrize(
    ("dice", "bonus", "damage"), [("1D8+2", 3, "1D8+5"), ("1D8+2", -2, "1D8"), ("3", 1, "4"), ("3", -5, "0")]
)
def test_an_attack_folds_the_bonus_into_its_damage(dice, bonus, damage):
    assert Attack(CLUB.but(damage=dice), 50, bonus).damage == damage


def test_an_item_saved_with_only_its_name_is_a_worthless_keepsake():
    item = Item(name="Shell")
    assert (item.worth, item.protection, item.range, item.poison) == (0, 0, 0, 0)
    assert not any([item.shoots, item.thrown, item.ready, item.broken, item.is_dose, item.coated])


def test_a_creature_saved_with_only_its_numbers_is_a_plain_hominid():
    plain = Creature(name="Ug", characteristics={}, hp=1, max_hp=1, skills={})
    assert (plain.damage_bonus, plain.armour, plain.rested, plain.order, plain.chance("See")) == (0, 0, 0, 0, 0)
    assert not any([plain.beast, plain.locked, plain.tended, plain.dosed, plain.painted, plain.meat_taken])


def test_a_weapon_is_ready_only_while_whole_and_in_hand():
    assert [each.ready for each in (CLUB, CLUB.but(hp=0), CLUB.but(thrown=True))] == [True, False, False]


@pytest.mark.parametrize(
    ("saved", "potency"),
    [
        ({"name": "Poison of potency 400"}, 400),
        ({"name": "Poison of potency 401"}, 0),
        ({"name": "Poison of potency 7", "poison": 9}, 9),
        ({"name": "Poison of potency 7", "damage": "1D4"}, 0),
    ],
)
def test_an_old_dose_takes_its_potency_from_its_name(saved, potency):
    assert Item(**saved).poison == potency


def test_numbers_have_their_limits():
    assert_takes_only(0, 400, lambda potency: CLUB.but(poison=potency))
    assert_takes_only(-9999, 9999, lambda plus: CLUB.but(damage=f"0{plus:+}"))
    assert_takes_only(-9999, 9999, lambda bonus: UG.but(damage_bonus=bonus))
    assert_takes_only(-999, 999, lambda order: Creature.quick("Wolf", 1, order))
    with refused("HP must be a whole number from 1 "):
        Creature.quick("Wolf", 0, 10)


def test_under_the_name_a_beast_has_its_habitat_and_a_hominid_their_kind():
    assert (APE.about, UG.but(role="Scout").about) == ("Forest", "Human · Scout")


def test_conditions_move_the_skills_that_someone_has_but_not_below_zero():
    dazed = UG.but(modifiers=(("", 5), ("See", -10), ("Hide", -50)))
    assert [dazed.chance(skill) for skill in ("Swim", "See", "Hide", "Art")] == [35, 25, 0, 0]


def test_a_weapon_is_found_as_it_is_or_else_by_its_name():
    worn = CLUB.but(hp=1)
    assert hominid.give(UG, CLUB, worn).weapon(worn) == worn
    assert hominid.give(UG, CLUB).weapon(worn) == CLUB


def test_one_kind_of_thrown_weapon_can_be_picked_up_alone():
    thrower = UG.but(gear=(CLUB.but(thrown=True), CLUB.but(name="Rock", thrown=True)))
    assert [each.thrown for each in thrower.gathered("Rock").gear] == [True, False]
    assert [each.thrown for each in thrower.gathered().gear] == [False, False]


def test_only_a_real_wound_starts_care_and_rest_over():
    patient = UG.but(hp=5, tended=True, rested=3)
    assert (patient.hurt(0), patient.hurt(1)) == (patient, UG.but(hp=4))


def test_a_hominid_ticks_a_skill_once_and_a_beast_never():
    assert (UG.ticked("See").ticked("See").ticks, APE.ticked("Climb").ticks) == (("See",), ())


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({}, "adult"),
        ({"group": "child"}, "child"),
        ({"role": "Elder"}, "old"),
        ({"age": 3, "group": "child"}, "baby"),
        ({"age": 4}, "child"),
        ({"age": 13}, "child"),
        ({"age": 14}, "adult"),
        ({"age": 15, "group": "child"}, "child"),
        ({"age": 13, "group": "male"}, "adult"),
        ({"age": 47, "role": "Elder"}, "adult"),
        ({"age": 48}, "old"),
    ],
)
def test_a_stage_of_life_goes_by_age_and_by_place_in_the_tribe(facts, expected):
    assert stage(UG.but(**{"age": None} | facts)) == expected
