"""The numbers that a GM can write in the lists of lives, villages and classes."""

import pytest

from gmkit import GmkitError
from gmkit.dandanon.ages import Milestone
from gmkit.dandanon.classes import ClassBonus
from gmkit.dandanon.colour import Look
from gmkit.dandanon.households import HouseholdKind
from gmkit.dandanon.villages import Trade
from gmkit.hominid.ages import Ages, LifeNumber
from gmkit.hominid.years.deaths import Mortality

AGES = Ages(name="Any", youngest=0, oldest=1000)
DEATHS = Mortality(name="Any", from_age=0, chance=1)
HOUSE = HouseholdKind(name="Any", youngest=0, oldest=200, most_children=30)


@pytest.mark.parametrize(
    ("row", "column", "least", "most"),
    [
        (AGES, "youngest", 0, 1000),
        (AGES, "oldest", 0, 1000),
        (LifeNumber(name="Any", number=1), "number", 0, 1000),
        (DEATHS, "from_age", 0, None),
        (DEATHS, "chance", 0, 100),
        (DEATHS, "hardship", 0, 100),
        (Milestone(name="Any", years=1), "years", 1, 200),
        (ClassBonus(name="Any"), "least", 0, None),
        (ClassBonus(name="Any"), "most", 0, None),
        (Look(name="Any"), "youngest", 0, None),
        (Look(name="Any"), "oldest", 0, None),
        (Trade(name="Any"), "youngest", 0, None),
        (HOUSE, "share", 1, None),
        (HOUSE, "youngest", 0, 200),
        (HOUSE, "oldest", 0, 200),
        (HOUSE, "fewest_children", 0, 30),
        (HOUSE, "most_children", 0, 30),
    ],
)
def test_a_number_is_taken_at_its_limits_and_refused_beyond(row, column, least, most):
    for limit, step in [(least, -1)] if most is None else [(least, -1), (most, 1)]:
        assert getattr(row.but(**{column: limit}), column) == limit
        with pytest.raises(GmkitError, match=f"than or equal to {limit} "):
            row.but(**{column: limit + step})


def test_what_an_apprentice_is_called_has_at_most_80_letters():
    assert Trade.of(name="Smith", apprentice="a" * 80).apprentice == "a" * 80
    with pytest.raises(GmkitError):
        Trade.of(name="Smith", apprentice="a" * 81)
