"""Fire, food, tools, traps, and what a day brings."""

from random import Random

import pytest
from plain_hominids import APE, OG, UG, Loaded, assert_takes_only, homebrew, refused, skilled

from gmkit import hominid
from gmkit.hominid import camp, travel, world
from gmkit.rules import BUILT_IN


def test_a_fire_is_tried_for_two_hours_unless_it_lights_sooner():
    assert hominid.make_fire(UG, rolls=[31, 30, 1]).public_text == "Ug has a fire after 20 minutes."
    assert hominid.make_fire(UG, seed=Loaded(high=True)).public_text == "Ug has no fire after 120 minutes."
    assert_takes_only(1, 144, lambda tries: hominid.make_fire(UG, tries=tries, seed=Loaded(high=False)))


def test_foraging_takes_an_hour_and_succeeds_if_it_finds_a_meal():
    found, missed = (hominid.forage(UG, rolls=[roll]) for roll in (30, 31))
    assert (found.success, found.public_text) == (True, "Ug finds 1 meal in 1 hour.")
    assert (missed.success, missed.amount) == (False, 0)
    assert_takes_only(1, 24, lambda hours: hominid.forage(UG, hours=hours, seed=1))


@pytest.mark.parametrize(
    ("item", "roll", "words"),
    [("Hand axe", 30, "makes the hand axe"), ("Hand axe", 31, "ruins the core"), ("Cudgel", 31, "spoils the work")],
)
def test_a_craft_says_what_came_of_it(item, roll, words):
    crafter = hominid.give(UG, hominid.item("Stone core"))
    assert hominid.craft(crafter, item=item, roll=roll).public_text == f"Ug {words}."


@pytest.mark.parametrize(
    ("deed", "roll", "words"),
    [
        (camp.build_trap, 30, "sets a trap"),
        (camp.build_trap, 31, "builds a trap that will not work"),
        (camp.disarm_trap, 30, "disarms the trap"),
        (camp.disarm_trap, 31, "springs the trap"),
    ],
)
def test_a_trap_is_built_or_disarmed_at_or_under_the_skill(deed, roll, words):
    assert deed(UG, roll=roll).public_text == f"Ug {words}."


def test_a_catch_that_was_left_behind_says_how_long_it_keeps():
    trap = camp.Trap(builder="Ug", skill=30, place="Lake", waited=0)
    trapping = travel.check_traps([trap], 1, "Hills", Random(1), BUILT_IN)
    assert trapping.news == ("A catch lies in Ug’s trap, back in Lake. It keeps 2 more days.",)
    assert trapping.meals == 0


def test_only_hominids_with_the_skill_forage():
    assert travel.foragers([UG, skilled(APE, Foraging=50), OG.but(skills={})]) == [UG]


def test_nobody_forages_for_more_hours_than_a_day_has():
    assert travel.foraging_hours(homebrew(travel="name,number\nForaging hours in camp,30"), moving=False) == 24
    assert_takes_only(0, 1000, lambda number: world.TravelNumber.of(name="Meals a day", number=number))


@pytest.mark.parametrize(("toward", "hours"), [("Forest", 2), (None, 5)])
def test_a_day_s_foraging_feeds_the_party_on_the_move_and_in_camp(campaign, toward, hours):
    campaign.party.add(skilled(UG, Foraging=200))
    campaign.journey.next_day(toward, seed=1)
    assert campaign.world.food == hours - 1


@pytest.mark.parametrize(("food", "rested"), [(0, 0), (1, 1)])
def test_a_day_in_camp_counts_as_rest_only_with_enough_to_eat(campaign, food, rested):
    campaign.party.add(UG.but(hp=4))
    campaign.journey.set_food(food)
    campaign.journey.next_day(forage=False, seed=1)
    assert campaign.people["Ug"].rested == rested


def test_a_new_region_lies_near_the_middle_of_the_map_and_no_season_favours_it():
    rules = homebrew(places="name,neighbours\nCoast,Lake")
    assert [world.modifier("Coast", season, rules) for season in world.SEASONS] == [0, 0, 0, 0]
    assert (world.regions(rules)["Coast"].x, world.regions(rules)["Coast"].y) == (400, 300)


@pytest.mark.parametrize("column", ["within", "neighbours"])
def test_a_place_must_lie_in_or_beside_a_region_that_exists(column):
    with refused("no region called “Atlantis”"):
        world.Place(name="Coast", **{column: "Atlantis"}).check(BUILT_IN)


def test_one_of_a_kind_is_put_in_the_singular_and_a_name_is_left_alone():
    rules = homebrew(lake_encounters='low,high,Encounter,Foes\n1,100,A raid.,"1 slavers, 1 Toeskin, 1 yetis"')
    assert world.roll_day("Lake", "Spring", Random(1), rules).foes == "1 slaver, 1 Toeskin, 1 yetis"
