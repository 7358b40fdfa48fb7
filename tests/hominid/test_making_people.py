"""Stat blocks, starting characters, sheets and edits, at their edges."""

import pytest
from plain_hominids import APE, TENS, UG, Loaded, assert_takes_only, homebrew, refused, skilled

from gmkit import hominid
from gmkit.hominid import Creature
from gmkit.hominid.bestiary import BeastBlock
from gmkit.hominid.characters import bare, check_experience, roles, skill_called
from gmkit.rules import BUILT_IN

YETI = BeastBlock(name="Yeti", STR="10", CON="0", SIZ="0", INT="10", POW="10", DEX="10")
ROLES = homebrew(
    roles="name,skills,weapons,goods\n"
    "Guard,Weapon; Trading; Jump; Climb; Swim; Hide,Wood spear,Sinew; Bone bead\n"
    "Chief,See,Hafted axe,"
)


def starting(role, power, seed=1, **choices):
    return hominid.character(seed=seed, role=role, characteristics=TENS | {"POW": power}, rules=ROLES, **choices)


def test_a_block_with_only_its_dice_is_a_common_bare_beast_with_at_least_one_hit_point():
    yeti = YETI.creature(None, BUILT_IN)
    assert (yeti.hp, yeti.armour) == (1, 0)
    assert [YETI.cells[column] for column in ("unique", "hp", "armour")] == ["", "", "0"]
    assert YETI.but(unique=True).cells["unique"] == "True"


def test_a_block_s_numbers_have_their_limits():
    assert_takes_only(1, 9999, lambda hp: YETI.but(hp=hp))
    assert_takes_only(1, 1000, lambda pace: YETI.but(pace=pace))
    with refused("from 1 to 200"):
        hominid.herd("Ape", 0)


def test_an_attack_that_cannot_be_read_is_quoted_up_to_sixty_characters():
    with refused("the attack “x{60}”"):
        YETI.but(attacks="x" * 99)


def test_beasts_are_rolled_unless_they_are_to_be_typical():
    most = (34 + 62) // 2  # half of CON 3D6+16 and SIZ 5D6+32
    assert hominid.beast("Mammoth", Loaded(high=True)).hp == hominid.herd("Mammoth", 1, Loaded(high=True))[0].hp == most


def test_a_rolled_person_has_their_species_dice_and_the_bonus_and_weapons_that_follow():
    slaver = hominid.beast("Slaver", Loaded(high=True))
    assert (slaver.characteristics["STR"], slaver.damage_bonus, slaver.weapon("Large club").hp) == (24, 12, 16)


def test_someone_who_is_one_of_a_kind_is_always_as_printed():
    toeskin = hominid.beast("Toeskin", Loaded(high=True))
    assert (toeskin.characteristics["STR"], toeskin.weapon("Cudgel").hp) == (9, 8)


@pytest.mark.parametrize(("species", "random"), [("", None), ("", Loaded(high=True)), ("Human", None)])
def test_a_printed_damage_bonus_holds_for_any_beast_and_for_a_typical_person(species, random):
    assert YETI.but(species=species, damage_bonus=4).creature(random, BUILT_IN).damage_bonus == 4


def test_a_sixth_skill_is_refused_by_name():
    with refused("Swim would be a sixth"):
        check_experience(["Jump", "Climb", "See", "Hide", "Sneak", "Swim"])


def test_the_frailest_hominid_has_one_hit_point():
    assert bare("Ug", "Human", TENS | {"CON": 0, "SIZ": 0}, BUILT_IN).hp == 1
    assert hominid.edit(UG, characteristics={"CON": 0, "SIZ": 0}).max_hp == 1


@pytest.mark.parametrize(("power", "values"), [(8, [3]), (10, [3, 2]), (12, [3, 2]), (14, [3, 2, 2])])
def test_a_role_buys_its_weapon_and_then_goods_while_the_budget_lasts(power, values):
    assert [each.value for each in starting("Guard", power).gear] == values


def test_someone_too_poor_for_their_role_s_weapon_takes_a_cudgel():
    assert [each.name for each in starting("Chief", 8).gear] == ["Cudgel"]


@pytest.mark.parametrize("seed", range(3))
def test_the_first_two_skills_of_a_role_come_before_its_others(seed):
    guard = starting("Guard", 10, seed, experience=["See", "Listen", "Sneak"])
    trained = {skill for skill, score in guard.skills.items() if score > 30}
    assert trained == {"See", "Listen", "Sneak", "Wood spear", "Trading"}


def test_a_role_with_no_group_is_an_adult_s():
    assert "Guard" in roles("adult", ROLES)


def test_a_character_has_a_look_a_want_and_a_quirk_unless_plain():
    assert list(starting("Guard", 10).colour) == ["Look", "Want", "Quirk"]
    assert starting("Guard", 10, plain=True).colour == {}


def test_typed_numbers_have_their_limits():
    assert_takes_only(1, 999, lambda score: hominid.from_paper("Ug", "Human", TENS | {"CHA": score}))
    assert_takes_only(0, 999, lambda score: hominid.edit(UG, characteristics={"CHA": score}))
    with refused("HP must be a whole number from 0 "):
        hominid.edit(UG, hp=-1)


def test_only_a_weapon_s_skill_can_be_written_in_the_plural():
    assert [skill_called(name, (), BUILT_IN) for name in ("hide", "Hides", "cudgels")] == ["Hide", "Hides", "Cudgel"]
    with refused("no skill called “Hides”"):
        hominid.from_paper("Ug", "Human", TENS, skills={"Hides": 40})
    with refused("“Hides”"):
        hominid.edit(UG, forget="Hides")


def test_a_forgotten_skill_takes_its_tick_and_a_weapon_s_goes_back_to_its_base():
    edited = hominid.edit(skilled(UG, Art=60, Unarmed=70).ticked("Art"), forget="art; unarmed")
    assert edited == UG


def test_a_characteristic_that_was_missing_counted_as_nothing():
    wolf = Creature.quick("Wolf", 5, 10)
    assert [hominid.edit(wolf, characteristics={"CON": score}).max_hp for score in (3, 4)] == [7, 7]
    assert hominid.edit(wolf.but(characteristics={"CON": 1}), characteristics={"SIZ": 1}).max_hp == 5


def test_a_beast_s_bonus_and_skills_do_not_follow_its_strength():
    edited = hominid.edit(APE, characteristics={"STR": 40})
    assert (edited.damage_bonus, edited.skills) == (0, APE.skills)


def test_a_name_s_meaning_goes_only_with_the_name():
    named = UG.but(meaning="ugly")
    assert [hominid.edit(named, name=name).meaning for name in ("Ug", "Og")] == ["ugly", ""]


@pytest.mark.parametrize(("hp", "care"), [(4, (False, 0)), (5, (True, 3)), (6, (True, 3))])
def test_lowering_hit_points_by_hand_is_a_new_wound(hp, care):
    edited = hominid.edit(UG.but(hp=5, tended=True, rested=3), hp=hp)
    assert (edited.tended, edited.rested) == care
