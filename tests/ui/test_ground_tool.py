"""What is offered on the line, and what a move, holding and a pit save."""

import pytest
from bs4 import BeautifulSoup

from gmkit import GmkitError, ui

pytestmark = pytest.mark.usefixtures("no_live_odds")


@pytest.fixture
def ground(campaign, fight):
    """The Fishers stand at 5 m, and the Slavers at 30 m."""
    with campaign.action("Line up"):
        for each in fight.state.combatants:
            fight.place(each.id, 5 if each.side == "party" else 30)
    return ui.tool("Encounter", campaign=campaign).desk.tool("ground")


def controls(ground, who):
    return BeautifulSoup(ground.controls(who), "html.parser")


def moves(ground, who):
    """The usual one has a star."""
    return [each.text + "*" * each.has_attr("class") for each in controls(ground, who).select(".chips button")]


def test_the_moves_are_a_pace_either_way_and_to_wherever_others_stand(fight, ground):
    assert moves(ground, "Fisher 1") == ["← 12 m", "12 m →*", "To Slaver 1 and others, 25 m"]
    assert "With 1 more here" in controls(ground, "Fisher 1").text
    fight.place("Slaver 2", -2)
    assert moves(ground, "Fisher 1") == ["← 12 m", "To Slaver 2, 7 m*", "12 m →", "To Slaver 1, 25 m"]
    assert "more here" not in controls(ground, "Slaver 1").text


def test_the_line_ends_at_500_m(fight, ground):
    ground.tap("move_to", who="Slaver 2", at=-500)
    assert "← 12 m" not in moves(ground, "Slaver 2") and fight.state["Slaver 1"].at == 30
    ground.tap("move_to", who="Slaver 2", at=488)
    assert moves(ground, "Slaver 2")[-1] == "12 m →"
    for wrong, complaint in [(501, "from -500 to 500"), ("", "cannot be empty")]:
        with pytest.raises(GmkitError, match=complaint):
            ground.tap("move_to", who="Slaver 2", at=wrong)


def test_a_marker_opens_and_closes_its_moves_and_takes_the_place_of_a_sheet(fight, ground):
    fisher = fight.state["Fisher 1"]
    ground.tap("pick_marker", who=fisher.id)
    assert ground.view()["mover"] == fisher
    ground.tap("open_person", who=fisher.id)
    assert ground.view()["mover"] is None
    ground.tap("pick_marker", who=fisher.id)
    assert ground.view()["mover"] == fisher
    ground.tap("pick_marker", who=fisher.id)
    assert ground.view()["mover"] is None


def test_a_move_takes_the_turn(fight, ground):
    fight.next_turn()
    ground.tap("move_to", who="Fisher 1", at=7)
    assert fight.state.struck


def test_one_holds_or_all_who_stand_together(campaign, fight, ground):
    ground.tap("hold", who="Fisher 1", holds=True, together=True)
    assert campaign.store.history(1)[0].label == "Hold Fisher 1, Fisher 2"
    ground.tap("hold", who="Fisher 1", holds=False, together=False)
    assert campaign.store.history(1)[0].label == "Free Fisher 1"
    assert [each.label for each in fight.standing if each.holds] == ["Fisher 2"]


def test_one_in_a_pit_is_asked_to_climb_once_in_their_turn(fight, ground):
    fight.next_turn()
    assert ground.view()["climber"] is None
    fight.mark("Fisher 1", in_pit=True)
    assert (ground.view()["climber"].label, ground.view()["climb_chance"]) == ("Fisher 1", 36)
    ground.tap("climb", who="Fisher 1", d100=37)
    assert ground.view()["climber"] is None and fight.state["Fisher 1"].in_pit
    ground.tap("lift_out", who="Fisher 1")
    assert not fight.state["Fisher 1"].in_pit


def test_the_warning_of_unseen_foes_needs_all_of_them_hidden_and_the_fight_begun(fight, ground):
    for label in ("Slaver 1", "Slaver 2"):
        fight.mark(label, hidden=True)
    assert not ground.view()["unseen"]
    fight.next_turn()
    assert len(ground.view()["unseen"]) == 2
    fight.mark("Slaver 2", hidden=False)
    assert not ground.view()["unseen"]
