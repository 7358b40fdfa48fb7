import pytest
from browserless import change, page, tap, words
from stage import wait_for

from gmkit import GmkitError, hominid, ui
from gmkit.campaign.players import players_view


@pytest.fixture
def odds(screen):
    screen.tap("open_tab", tab="odds")
    return screen.desk.tool("odds")


def advised(screen):
    advice = wait_for(lambda: screen.desk.tool("odds").advice)
    screen.tap("dismiss")
    return advice


def test_the_ground_is_chosen_in_the_form_and_counts(screen, odds):
    odds.choose({"party": "4 fishers", "foes": "3 slavers"})
    for label, value in {"Metres apart": "25", "Surprised": "party", "Holding": "foes"}.items():
        assert not change(screen, label, value).error
    expected = hominid.odds("4 fishers", "3 slavers", distance=25, surprised="party", holds="foes", seed=1)
    assert wait_for(lambda: odds.value).win == pytest.approx(expected.win, abs=0.015)


def test_posts_survive_the_steppers_and_the_buttons(screen, odds):
    change(screen, "The foes", "2 slavers at 25 m holding; 1 slaver")
    tap(screen, "One more Slaver at 25 m")
    tap(screen, "+ Ape")
    assert odds.foes == "3 Slaver at 25 m holding; 1 Slaver; 1 Ape"
    change(screen, "Number of Slaver", "2")
    assert odds.foes == "3 Slaver at 25 m holding; 2 Slaver; 1 Ape"


@pytest.mark.parametrize("choice", ["ceremony", "varied", "fight", "surprised"])
def test_an_unknown_choice_is_an_error(campaign, choice):
    with pytest.raises(GmkitError, match="juggling"):
        ui.tool("Odds", campaign=campaign, **{choice: "juggling"})


def test_one_tap_applies_a_change_and_one_takes_it_back(screen, odds, campaign):
    odds.choose({"party": "4 fishers", "foes": "3 slavers"})
    before, stamp = advised(screen), campaign.store.stamp
    [promised] = [each for each in before.helpful if each.change == "Strike first"]
    tap(screen, "Apply: Strike first")
    after = advised(screen)
    assert odds.value.win == pytest.approx(promised.win, abs=0.03)
    assert after.odds.win == pytest.approx(promised.win, abs=0.03)
    assert "Strike first" not in list(after.to_frame().change)
    tap(screen, "Take back: Strike first")
    assert advised(screen).odds == before.odds
    assert campaign.store.stamp == stamp
    with pytest.raises(GmkitError, match="Pray"):
        odds.tap("apply", change="Pray")


def test_a_prepared_fight_has_the_tool_s_odds_and_is_one_step_of_undo(screen, odds, campaign):
    odds.choose({"party": "4 fishers", "foes": "3 slavers", "distance": 15, "holds": "foes", "targets": "weakest"})
    odds.tap("apply", change=["Strike first", "Bring one more hunter", "Wear thick furs"])
    expected = wait_for(lambda: odds.value)
    tap(screen, "Prepare this fight")
    [fight] = campaign.encounters.values()
    assert (screen.desk.tab, screen.desk.fight) == ("encounter", fight)
    assert not fight.state.rehearsal
    assert (fight.state.surprised, fight.state.tactics.targets) == (("foes",), "weakest")
    assert (fight.state["Slaver 3"].at, fight.state["Slaver 3"].holds, fight["Hunter"].armour) == (15, True, 3)
    live = fight.odds(seed=1)
    assert (live.win, live.any_death) == pytest.approx((expected.win, expected.any_death), abs=0.02)
    campaign.undo()
    assert not campaign.encounters
    assert not campaign.people.referenced()


def test_a_prepared_pit_has_its_fall_rolled(screen, odds):
    odds.choose({"party": "4 fishers", "foes": "1 mammoth", "pit": "foes"})
    assert "fall into the pit is rolled" in tap(screen, "Prepare this fight").text
    fight = screen.desk.fight
    assert fight.state["Mammoth 1"].in_pit
    assert 4 <= 32 - fight["Mammoth 1"].hp <= 24  # 4D6, for SIZ 49


def test_the_real_party_gets_no_free_gear(screen, campaign, party, odds):
    before = campaign.party.members
    odds.tap("apply", change=["Wear thick furs", "Wear war paint"])
    expected = wait_for(lambda: odds.value)
    assert "It will be a rehearsal" in words(screen)
    assert "on copies" in tap(screen, "Prepare this fight").text
    fight = screen.desk.fight
    assert fight.state.rehearsal
    assert (fight["Ash"].armour, fight["Ash"].painted) == (3, True)
    assert fight.odds(seed=1).win == pytest.approx(expected.win, abs=0.025)
    assert campaign.party.members == before


def test_the_real_party_is_in_a_fight_that_gives_it_nothing(screen, campaign, party, odds):
    odds.tap("apply", change="Strike first")
    tap(screen, "Prepare this fight")
    assert screen.desk.fight["Ash"] == campaign.people["Ash"]


def test_the_tracker_s_fight_comes_into_odds_as_it_now_is(screen, campaign):
    fight = campaign.encounter("Ford")
    fight.add("4 fishers", "party", seed=1)
    fight.add("3 slavers at 10 m", seed=1)
    fight.next_turn()
    fight.damage("Slaver 1", 99)
    fight.damage("Fisher 2", 6)
    screen.tap("open_tab", tab="encounter")
    tap(screen, "What would help?")
    odds, advice = screen.desk.tool("odds"), advised(screen)
    assert screen.desk.tab == "odds"
    assert odds.value == fight.odds(20_000, seed=0)
    assert "Slaver 1" not in page(screen).select_one("[data-key=source]").text
    assert "too late" in words(screen)
    assert "Dig a pit" not in list(advice.to_frame().change)

    tap(screen, "Apply: Bring one more hunter")
    assert "Hunter" not in fight
    assert "hunter" not in repr(players_view(campaign)).lower()
    expected = wait_for(lambda: odds.value)
    tap(screen, "Apply to Ford")
    assert (fight.state["Hunter"].side, fight["Fisher 2"].hp, odds.applied) == ("party", 5, ())
    assert fight.odds(seed=1).win == pytest.approx(expected.win, abs=0.04)


def test_gear_for_the_real_party_in_a_saved_fight_goes_to_its_rehearsal(screen, campaign, party, odds):
    fight = campaign.encounter("Ford")
    fight.add_party()
    fight.add("2 slavers")
    before = fight.state, fight.people
    odds.tap("size_up", fight="Ford")
    odds.tap("apply", change=["Wear thick furs", "Dig a pit"])
    tap(screen, "Prepare this fight")
    assert (fight.state, fight.people) == before
    assert (screen.desk.fight.name, screen.desk.fight["Ash"].armour) == ("Ford (rehearsal)", 3)


def test_the_typed_sides_come_back_when_the_saved_fight_is_gone(screen, odds, campaign):
    fight = campaign.encounter("Ford")
    odds.tap("size_up", fight="Ford")
    assert "two sides" in words(screen)
    fight.delete()
    assert wait_for(lambda: odds.value).fights == 20_000


def test_how_many_they_can_take_counts_the_advice_that_is_applied(screen, odds):
    odds.choose({"party": "2 fishers", "foes": "2 slavers"})
    screen.tap("apply", change="Strike first")
    job = screen.desk.jobs.by_place["ladder"]
    wait_for(lambda: job.done)
    expected, plain = (hominid.odds("2 fishers", "2 slavers", surprised=side, seed=1).win for side in ("foes", None))
    assert job.result.rungs[1].win == pytest.approx(expected, abs=0.03) and expected > plain + 0.06
