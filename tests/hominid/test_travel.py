"""Hunger, traps and the calendar, with the numbers in the table of travel."""

from random import Random

import pytest

from gmkit.hominid import travel
from gmkit.hominid.camp import Trap
from gmkit.rules import BUILT_IN

NUMBERS = BUILT_IN.frame("travel").set_index("name")["number"]


def test_a_party_that_goes_short_gets_no_rest():
    needed = 4 * NUMBERS["Meals a day"]
    fed = travel.eat(needed, 4, BUILT_IN)
    hungry = travel.eat(needed - 1, 4, BUILT_IN)
    assert (fed, hungry) == (travel.Supper(left=0, short=0), travel.Supper(left=0, short=1))
    assert travel.rests(fed, moving=False)
    assert not travel.rests(fed, moving=True) and not travel.rests(hungry, moving=False)


def test_a_trap_catches_once_and_feeds_only_a_party_that_is_there():
    here, away, useless = (
        Trap(builder="Ug", skill=skill, place=place) for skill, place in [(40, "Lake"), (100, "Plains"), (0, "Lake")]
    )
    trapping = travel.check_traps([here, away, useless], 5, "Lake", Random(1), BUILT_IN, rolls=[40])
    assert (trapping.meals, trapping.traps) == (NUMBERS["Meals from a trap"], (useless,))
    assert trapping.news[1] == "The catch in Ug’s trap, back in Plains, has spoiled."


@pytest.mark.parametrize(("days", "season", "day"), [(1, 0, 90), (2, 1, 1), (182, 3, 1)])
def test_a_season_has_ninety_days(days, season, day):
    assert travel.days_later(0, 89, days, BUILT_IN) == travel.Date(season, day)
