"""A GM who does things in another order, or changes something half way, gets what the screen showed."""

import pytest
from browserless import enter, tap, words

from gmkit import GmkitError, hominid, ui


def half_done(screen):
    screen.tap("open_tab", tab="encounter")
    tap(screen, "Attack Slaver 1")
    enter(screen, "attack_roll", "50")
    tap(screen, "No defence")


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda fight: fight.end(),
        lambda fight: fight.damage("Slaver 1", 99),
        lambda fight: fight.campaign.people.drop("Fisher 1", "Wood spear"),
    ],
    ids=["the fight ends", "the target dies", "the weapon goes"],
)
def test_a_hit_is_not_dealt_once_its_grounds_have_gone(screen, fight, meanwhile):
    half_done(screen)
    meanwhile(fight)
    log = fight.log()
    assert tap(screen, "Deal the damage").error and fight.log() == log


def test_a_beast_that_is_kept_after_it_was_sent_is_the_one_in_the_fight(campaign, screen):
    screen.tap("open_tab", tab="beasts")
    for button in ("Mammoth", "Send to the fight", "Keep"):
        tap(screen, button)
    assert [each.id for each in campaign.people.kept] == list(campaign.encounters["Fight 1"].people)


def test_foes_who_are_listed_twice_all_stay_when_another_is_added(campaign):
    odds = ui.tool("Odds", campaign=campaign, foes="2 slavers, 3 slavers", fights=10)
    odds.tap("add", side="foes", who="Ape")
    odds.desk.jobs.stop()
    assert odds.foes == "2 Slaver, 3 Slaver, 1 Ape"


def test_applying_no_change_to_a_social_class_leaves_its_money(screen):
    screen.tap("open_tab", tab="social-class")
    tool = screen.desk.tool("social-class")
    tool.tap("roll", d100=90)
    rolled = tool.value
    for _ in range(3):
        assert not tap(screen, "Apply").error and tool.value == rolled
    assert f"{rolled.money} {rolled.coin}" in words(screen)


def test_a_die_that_is_refused_says_what_it_was_for():
    with pytest.raises(GmkitError, match="3D6 for the female group"):
        hominid.tribe(rolls={"female": 99})
    ug = hominid.character(name="Ug", seed=1).ticked("Hide")
    with pytest.raises(GmkitError, match="2D3 for Ug’s Hide"):
        hominid.improve(ug, rolls={"Hide": 100}, gains={"Hide": 9})
