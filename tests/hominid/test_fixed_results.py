"""What a rule hands back cannot be changed in place."""

from dataclasses import FrozenInstanceError, fields

import pytest
from plain_hominids import OG, UG

from gmkit import hominid
from gmkit.hominid import Item, spoils, travel
from gmkit.hominid.gathering import Part, Post
from gmkit.hominid.lineup import Fighter
from gmkit.hominid.matchup import Matchup

BLOW = hominid.strike(UG, OG, attack_roll=31)
SPOIL = spoils.Spoil("ug", Item(name="Shell"), spoils.Source.FALLEN, is_part=False, nth=1)
RESULTS = [
    BLOW,
    BLOW.attack,
    hominid.roll_skill(UG, "See", roll=1),
    UG.attacks()[0],
    Fighter(UG, "Ug", 0, 10),
    Matchup((), hominid.Tactics()),
    Post(),
    Part("1", "Ape", kind=True),
    SPOIL,
    spoils.Pile((SPOIL,)),
    travel.Supper(left=1, short=0),
    travel.Trapping(()),
    travel.Date(0, 1),
]


@pytest.mark.parametrize("result", RESULTS, ids=lambda result: type(result).__name__)
def test_a_result_refuses_changes(result):
    with pytest.raises(FrozenInstanceError):
        setattr(result, fields(result)[0].name, None)
