"""The Odds tool's choices, its steppers, and what it has worked out."""

import pytest
from by_hand import finish, fishers, opened

from gmkit import GmkitError, hominid
from gmkit.hominid.forecast import MOST_A_SIDE


@pytest.fixture
def odds(campaign):
    return opened(campaign, "odds", "Odds")


def test_the_value_and_the_sheet_come_once_the_odds_are_worked_out(odds):
    assert odds.fights == 20_000
    odds.fights = 200
    assert odds.value is None
    with pytest.raises(GmkitError, match="not ready"):
        odds.frame()
    finish(odds.view()["odds"])
    assert odds.value == hominid.odds("4 Fishers", "2 Slavers", 200, seed=0)
    assert odds.frame()[1].equals(odds.value.to_frame())
    odds.tap("again")
    assert odds.value is None


@pytest.mark.parametrize("side", ["party", "foes"])
def test_each_side_needs_someone(odds, side):
    odds.choose({side: ""})
    assert odds.view()["problem"] == "Add someone to each side." and odds.value is None


def test_the_party_is_the_campaigns_once_it_has_one(campaign, odds):
    campaign.party.add(*fishers("Ash"))
    assert odds.words("party") == "The party"
    odds.party = "2 apes"
    assert odds.words("party") == "2 apes"


def test_the_first_kind_of_foe_varies_until_another_is_chosen(odds):
    odds.foes = "2 slavers; 1 ape"
    assert odds.view()["varied"] == "Slaver" and "See" in odds.view()["skills"]
    odds.varied = "ape"
    assert odds.view()["varied"] == "Ape"


def test_each_rung_of_how_many_they_can_take_is_four_thousand_fights(odds, monkeypatch):
    monkeypatch.setattr(hominid, "how_many", lambda party, foe, fights, **options: (len(party), foe, fights))
    assert finish(odds.view()["ladder"]) == (4, "1 Slaver", 4_000)


def test_a_change_is_taken_back_only_by_its_own_name(odds):
    odds.tap("apply", change=["Strike first", "Wear thick furs"])
    with pytest.raises(GmkitError, match="no change that is applied"):
        odds.tap("take_back", change="Strike")
    odds.tap("take_back", change="Strike first")
    assert odds.applied == ("Wear thick furs",)


def test_changes_stay_applied_to_typed_sides_but_pass_into_a_saved_fight(odds, fight):
    odds.tap("apply", change="Strike first")
    assert "copies" not in odds.tap("prepare").text and odds.applied == ("Strike first",)
    odds.tap("size_up", fight=fight.id)
    assert odds.view()["sides"] == {"party": [], "foes": []} and odds.applied == ()
    odds.tap("apply", change="Strike first")
    assert odds.tap("prepare").text == "Ambush is ready." and odds.applied == ()


def test_a_stepper_goes_by_one_and_stops_at_nobody_and_at_a_full_side(odds):
    odds.tap("add", side="foes", who="Slaver")
    assert odds.foes == "3 Slaver"
    odds.tap("add", side="foes", who="Slaver", more=MOST_A_SIDE)
    assert odds.foes == f"{MOST_A_SIDE} Slaver"
    odds.tap("add", side="foes", who="Slaver", more=-MOST_A_SIDE - 1)
    assert odds.foes == ""
    with pytest.raises(GmkitError, match="Nobody is named"):
        odds.tap("add", side="foes", who=" ")


@pytest.mark.parametrize(("count", "complaint"), [(-1, "from 0 to"), ("", "cannot be empty")])
def test_a_count_is_a_number_of_people(odds, count, complaint):
    with pytest.raises(GmkitError, match=complaint):
        odds.tap("count", side="foes", who="Slaver", count=count)


def test_a_name_alone_means_those_who_have_a_post(odds):
    odds.tap("count", foes="2 slavers at 25 m; 1 ape", side="foes", who="slavers", count=3)
    assert odds.foes == "3 Slaver at 25 m; 1 Ape"
