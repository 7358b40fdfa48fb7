"""Tools are ipywidgets."""

import sys

import ipywidgets
import pytest
from browserless import words
from stage import wait_for

from gmkit import GmkitError, dandanon, hominid, ui


@pytest.mark.parametrize("title", ui.TOOLS)
def test_every_tool_is_a_value_widget_that_sits_in_a_box(campaign, title):
    tool = ui.tool(title, campaign=campaign)
    assert isinstance(tool, ipywidgets.ValueWidget) and "cannot be shown" not in tool.html
    assert ipywidgets.Tab([tool]).get_state()["children"] == [f"IPY_MODEL_{tool.model_id}"]
    tool.desk.jobs.stop()


def test_a_tools_choices_are_keywords_and_traits_and_its_value_follows(campaign):
    tribes, seen = ui.tool("Tribe", campaign=campaign, species="giant", seed=3), []
    tribes.observe(lambda change: seen.append(change.new), "value")
    assert tribes.value is None
    tribes.tap("roll")
    assert [each.name for each in tribes.value] == [each.name for each in hominid.tribe("giant", seed=3)]
    ipywidgets.link((dropdown := ipywidgets.Dropdown(options=["Giant", "Apeman"]), "value"), (tribes, "species"))
    dropdown.value = "Apeman"
    tribes.tap("roll")
    assert [each.species for each in seen] == ["Giant", "Apeman"]
    campaign.people.edit(tribes.value.leader, hp=1)
    assert tribes.value.leader.hp == seen[-1].leader.hp == 1


def test_each_value_is_the_real_object(campaign, fight):
    beasts = ui.tool("Beasts", campaign=campaign, beast="mammoth", count=2)
    assert beasts.value == (hominid.beast("mammoth", typical=True),) * 2
    classes = ui.tool("Social class", campaign=campaign, race="human")
    classes.tap("roll", d100=90)
    assert isinstance(classes.value, dandanon.SocialClass) and classes.value.name == "Poor Merchant"
    assert ui.tool("Encounter", campaign=campaign).value == fight


def test_a_wound_is_a_change_of_the_open_fight(campaign, fight):
    tracker, seen = ui.tool("Encounter", campaign=campaign), []
    tracker.observe(lambda change: seen.append(change.new["Slaver 1"].hp), "value")
    tracker.tap("wound", who="Slaver 1", hp="4")
    tracker.tap("dismiss")
    assert seen == [13 - 4]


def test_odds_are_none_until_they_are_worked_out_and_take_the_campaigns_names(campaign):
    campaign.people.keep(hominid.edit(hominid.beast("slaver", typical=True), name="Grok"))
    odds = ui.tool("Odds", campaign=campaign, party="4 fishers", foes="Grok, 1 slaver", defence="evade")
    assert wait_for(lambda: odds.value).win == pytest.approx(0.808, abs=0.02)
    with odds.desk.lock:
        odds.foes = "4 slavers"
        assert odds.value is None
    assert wait_for(lambda: odds.value).win < 0.1
    assert wait_for(lambda: sys.getswitchinterval() == 0.005)  # which is Python's own


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda campaign: ui.tool("Tribe", campaign=campaign, species="goblin"), "no species called"),
        (lambda campaign: ui.tool("Tribe", campaign=campaign, speceis="giant"), "Did you mean species"),
        (lambda campaign: ui.tool("Beasts", campaign=campaign, count=0), "Count must be from 1 to 200"),
        (lambda campaign: ui.tool("Odds", campaign=campaign, foes="2 dragons"), "dragons"),
        (lambda campaign: ui.tool("Social class", campaign=campaign).tap("roll", d10=90), "takes no d10"),
        (lambda campaign: ui.tool("Social class", campaign=campaign).tap("rol"), "no button called"),
        (lambda campaign: setattr(ui.tool("Dice", campaign=campaign), "value", 3), "what it shows"),
    ],
)
def test_a_wrong_value_or_name_is_an_error_and_saves_nothing(campaign, mistake, message):
    with pytest.raises(GmkitError, match=message):
        mistake(campaign)
    assert campaign.store.history(1) == []


def test_long_odds_show_progress_and_can_be_stopped(campaign):
    odds = ui.tool("Odds", campaign=campaign, fights=100_000_000)
    wait_for(lambda: odds.tap("dismiss") or "Playing the fights" in words(odds))
    odds.tap("stop")
    wait_for(lambda: not odds.desk.jobs.working)
    assert "Stopped" in words(odds)
