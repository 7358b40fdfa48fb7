"""Moving along the line, what is worth throwing, and pits."""

import pytest
from plain_hominids import APE, UG, assert_takes_only, homebrew, skilled

from gmkit import hominid
from gmkit.hominid import Creature, line
from gmkit.rules import BUILT_IN


@pytest.mark.parametrize(
    ("place", "goal", "gap", "end"), [(3, 30, 27, 15), (30, 3, 27, 18), (3, 15, 12, 15), (5, -3, 8, -3)]
)
def test_a_move_covers_its_pace_and_stops_at_the_goal(place, goal, gap, end):
    assert (line.gap(place, goal), line.step(place, goal, 12)) == (gap, end)


def test_a_beast_has_its_own_pace_or_else_that_of_any_beast():
    assert [line.pace(each, BUILT_IN) for each in (UG, APE, APE.but(species="Yeti"))] == [12, 15, 18]


def test_a_number_of_the_line_is_from_one_to_a_thousand():
    assert_takes_only(1, 1000, lambda number: line.LineNumber.of(name="Pace", number=number))


@pytest.mark.parametrize(("skill", "metres", "throws"), [(50, 20, True), (49, 20, False), (1, 15, True), (0, 1, False)])
def test_a_throw_is_worth_it_down_to_half_the_skill(skill, metres, throws):
    thrower = skilled(hominid.give(UG, hominid.item("Rock", 1)), Rock=skill)
    assert bool(line.missile(thrower, metres, "all", BUILT_IN)) == throws


@pytest.mark.parametrize(("size", "most"), [(-5, 0), (9, 0), (10, 6), (29, 12)])
def test_a_fall_does_a_die_for_each_full_ten_of_size(size, most):
    assert line.fall_dice(UG.but(characteristics={"SIZ": size}), BUILT_IN).max == most


def test_a_fall_does_at_most_a_thousand_dice():
    rules = homebrew(line="name,number\nSIZ for each D6 of a fall,1")
    assert line.fall_dice(UG.but(characteristics={"SIZ": 2000}), rules).min == 1000


@pytest.mark.parametrize(("hp", "left", "ending"), [(5, 1, ""), (4, 0, ", and dies"), (0, 0, "")])
def test_a_fall_goes_past_armour_and_can_kill(hp, left, ending):
    outcome = line.fall(UG.but(hp=hp, armour=3), damage_roll=4)
    assert outcome.text == f"Ug falls into a pit{ending}: 1D6 [4] = 4."
    assert (outcome.success, outcome.amount, outcome.people[0].hp) == (False, 4, left)


def test_someone_with_no_size_falls_unhurt():
    assert line.fall(Creature.quick("Wolf", 5, 10)).text == "Wolf falls into a pit, unhurt."


@pytest.mark.parametrize(
    ("skills", "roll", "words", "ticks"),
    [
        ({"Climb": 30}, 30, "climbs out of", ("Climb",)),
        ({"Climb": 30}, 31, "is still in", ()),
        ({}, 20, "climbs out of", ()),
        ({}, 21, "is still in", ()),
    ],
)
def test_climbing_out_ticks_the_skill_of_someone_who_has_it(skills, roll, words, ticks):
    outcome = line.climb(UG.but(skills=skills), roll=roll)
    assert (outcome.public_text, outcome.people[0].ticks) == (f"Ug {words} the pit.", ticks)
