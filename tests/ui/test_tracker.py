"""The turn order's lines, its fights, its turns, and what is done to one combatant."""

import pytest
from browserless import page, tap

from gmkit import GmkitError, ui
from gmkit.campaign import Encounter

pytestmark = pytest.mark.usefixtures("no_live_odds")


@pytest.fixture
def tracker(campaign, fight):
    return ui.tool("Encounter", campaign=campaign)


def tags(tracker):
    return {row.combatant.label: row.tags for row in tracker.view()["rows"]}


def test_a_plain_line_has_the_weapon_in_hand_any_armour_and_no_tag(tracker):
    lines = [(row.arms, row.tags) for row in tracker.view()["rows"][1:3]]
    assert lines == [("Wood spear 55%", []), ("Large club 55% · armour\xa01", [])]


def test_a_line_is_tagged_with_what_is_unusual(fight, tracker):
    fight.mark("Fisher 1", holds=True)
    fight.mark("Fisher 2", in_pit=True)
    fight.mark("Slaver 1", hidden=True)
    fight.mark("Slaver 2", side="wolves")
    fight.surprise("wolves", True)
    tracker.tap("add", who="1 ape", arrives=3)
    assert tags(tracker) == {
        "Fisher 1": ["holds"],
        "Fisher 2": ["in a pit"],
        "Slaver 1": ["hidden"],
        "Slaver 2": ["surprised", "wolves"],
        "Ape 1": ["arrives in round 3"],
    }


def test_those_who_are_added_are_typical_foes_in_sight_at_0_m(fight, tracker):
    tracker.tap("add", who="1 slaver")
    tracker.tap("add_quick", name="Wolf", hp=9)
    for added in (fight.state["Slaver 3"], fight.state["Wolf"]):
        assert (added.side, added.hidden, added.at, added.arrives) == ("foes", False, 0, 0)
    assert fight["Slaver 3"].characteristics == fight["Slaver 1"].characteristics
    assert fight.state["Wolf"].rank[0] == 10


def test_empty_fields_mean_at_once_and_at_0_m_and_each_has_its_limits(fight, tracker):
    for arrives, at, label in [("", "", "Ape 1"), (9999, 500, "Ape 2"), (0, -500, "Ape 3")]:
        tracker.tap("add", who="1 ape", arrives=arrives, at=at)
        assert (fight.state[label].arrives, fight.state[label].at) == (arrives or 0, at or 0)
    for wrong in ({"arrives": -1}, {"arrives": 10_000}):
        with pytest.raises(GmkitError, match="Arrives must be from 0 to 9,999"):
            tracker.tap("add", who="1 ape", **wrong)


def test_fights_are_numbered_picked_by_name_renamed_and_deleted(campaign, tracker):
    for name in ("Fight 2", "Fight 3"):
        tracker.tap("new_fight")
        assert tracker.value.name == name
    tracker.tap("pick_fight", fight="Ambush")
    tracker.tap("change", changes={"name": "Raid"})
    assert tracker.tap("recap").filename == "Raid.md"
    assert tracker.tap("delete").text == "Raid is deleted."
    assert list(campaign.encounters) == ["Fight 2", "Fight 3"]


def test_one_turn_is_played_or_all_those_of_the_foes(fight, tracker, monkeypatch):
    played = []
    monkeypatch.setattr(Encounter, "play_turn", lambda fight: played.append("turn"))
    monkeypatch.setattr(Encounter, "play_foes", lambda fight: played.append("foes"))
    tracker.tap("next_turn")
    assert tracker.view()["can_delay"]
    tracker.tap("play")
    tracker.tap("play", current=fight.state.current, foes=True)
    with pytest.raises(GmkitError, match="has just moved on"):
        tracker.tap("play", current=fight.state["Slaver 2"].id)
    assert played == ["turn", "foes"]


def test_the_log_shows_its_last_25_lines(fight, tracker):
    with fight.campaign.action("Talk"):
        for number in range(26):
            fight.note(str(number))
    assert [line.text for line in tracker.view()["log"]] == [str(number) for number in range(1, 26)]


def test_live_odds_play_fewer_fights_of_a_crowd(fight, tracker, no_live_odds, monkeypatch):
    monkeypatch.setattr(Encounter, "odds", lambda fight, fights, **options: repr(fights))
    assert no_live_odds[-1].work(None) == "20000"
    tracker.tap("add", who="17 apes")
    assert no_live_odds[-1].work(None) == str(400_000 // 21)


# One combatant


@pytest.fixture
def combatant(fight, tracker):
    tracker.tap("open_person", who=fight["Fisher 1"].id)
    return tracker.desk.tool("combatant")


def test_a_sheet_opens_on_damage_for_one_and_says_why_there_is_nothing_to_heal(tracker, combatant):
    view = combatant.view()
    assert [each.name for each in view["attacks"] if each.item.value] == ["Wood spear", "Wood knife"]
    assert view["no_healing"] and "Also Fisher 2" not in tracker.html
    assert page(tracker).select_one("[data-key^=wound] .main").text == "Damage"
    combatant.tap("pick_others")
    assert "Also Fisher 2" in tracker.html
    combatant.tap("include", ids=["someone"])
    assert combatant.also == ["someone"]


def test_a_broken_weapon_cannot_be_taken_in_hand(campaign, fight, combatant):
    spear, knife = fight["Fisher 1"].gear
    campaign.people.edit(fight["Fisher 1"], gear=[spear.but(hp=0), knife])
    view = combatant.view()
    assert "Wood spear" not in [each.name for each in view["attacks"]] and any(view["unwieldy"])


def test_a_condition_ends_at_the_chosen_edge_of_a_turn_and_is_told_to_its_player(fight, combatant):
    fight.next_turn()
    combatant.tap("condition", who="Fisher 1", name="dazed", until=f"end {fight.state['Fisher 2'].id}")
    [dazed] = fight.state["Fisher 1"].conditions
    assert (dazed.edge, dazed.modifier, dazed.told) == ("end", 0, True)


def test_a_combatant_is_moved_in_the_order_slain_and_removed(fight, tracker, combatant):
    tap(tracker, "Move down")
    tap(tracker, "Dead")
    assert fight.order[1] == "Fisher 1" and not fight["Fisher 1"].alive
    tap(tracker, "Remove")
    assert "Fisher 1" not in fight.order
