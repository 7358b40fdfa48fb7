"""The Journal, Last time, and a person's past, through their buttons."""

import time

import pytest
from browserless import NASTY, change, enter, page, send, tap, words

from gmkit import hominid, ui


def texts(campaign):
    return list(campaign.journal.to_frame().text)


@pytest.fixture
def days_ago(monkeypatch):
    now = time.time_ns
    return lambda days: monkeypatch.setattr(time, "time_ns", lambda: now() - days * 86_400 * 10**9)


def test_a_line_is_added_from_any_place_and_can_be_corrected_and_deleted(screen, campaign, party):
    screen.tap("open_person", who="Ash")
    enter(screen, "line", NASTY)
    assert [(line.text, line.public) for line in campaign.journal.history("Ash")] == [(NASTY, "")]
    screen.tap("open_tab", tab="journal")
    assert NASTY in words(screen) and not page(screen).find("x-bad")
    tap(screen, "Correct this line")
    tap(screen, "Save the line", {"Your words": "He is cursed.", "What the players may be told": "Ash limps."})
    assert texts(campaign) == ["He is cursed."] and screen.value.endswith("- Ash limps.\n")
    tap(screen, "Correct this line")
    tap(screen, "Delete the line")
    assert texts(campaign) == []


def test_rolls_in_the_footer_are_lines_and_one_step_of_undo(screen, campaign):
    campaign.journey.set_food(3)
    for dice in ("1d1", "2d1"):
        enter(screen, "dice", dice)
    assert list(campaign.journal.to_frame().roll.dropna()) == [1, 2]
    assert [campaign.undo(), campaign.undo()] == ["Roll dice", "Set the party's food"]


def test_a_corrected_roll_on_the_grid_counts_once(screen, campaign, party):
    tap(screen, "See")
    for roll in ("7", "70", "71"):
        tap(screen, "Use the dice", {"Ash’s d100": roll})
    assert campaign.journal.to_frame()[["who", "roll", "success"]].to_numpy().tolist() == [["Ash", 71, False]]


def test_a_fight_is_folded_to_its_outcome_until_it_is_tapped(screen, fight):
    fight.next_turn()
    fight.damage("Slaver 1", 99)
    screen.tap("open_tab", tab="journal")
    assert "Ambush It stands undecided in round 1, with Slaver 1 dead." in words(screen)
    assert "takes 99 damage" not in words(screen)
    tap(screen, "Ambush")
    assert "takes 99 damage" in words(screen)


def test_show_marks_a_line_however_far_back_it_is(screen, campaign, fight, days_ago):
    days_ago(30)
    with campaign.action("Play"):
        note = campaign.journal.write("note", "The first.")
        for _ in range(70):
            fight.heal("Slaver 1", 1)
        for day in [*[30] * 70, *range(29, 10, -1)]:
            days_ago(day)
            campaign.journal.write("note", "Later.")
    screen.tap("open_tab", tab="journal")
    for line in (note, fight.log()[0]):
        screen.desk.tool("journal").show(line.id)
        assert [each["data-show"] for each in page(screen).select(".journal [aria-current]")] == [line.id]


def test_the_recap_is_edited_sent_and_downloaded(screen, campaign):
    campaign.journey.move("Lake")
    screen.tap("open_tab", tab="journal")
    was = screen.value
    campaign.journey.rest(2)
    send(screen, "edit_recap", {"text": was.replace("reaches", "finds"), "was": was}, "journal")
    tap(screen, "Send to the players")
    assert campaign.world.read_aloud.endswith("\n• The party finds Lake.\n• 2 days pass.")
    change(screen, "Only what they saw. Edit it here.", "Short.")
    assert screen.tap("download_recap")[1] == b"Short."
    tap(screen, "Write it afresh")
    assert "reaches" in screen.value


def test_an_uneven_barter_records_a_debt_that_either_person_can_settle(screen, campaign, party):
    campaign.people.give("Birch", "Stone knife")
    screen.tap("open_tab", tab="barter")
    screen.tap("set", buyer="Ash", seller="Birch")
    tap(screen, "Stone knife")
    [worth] = {each.worth for each in party["Birch"].gear if each.name == "Stone knife"}
    tap(screen, "Swap, and Ash owes")
    for who in ("Ash", "Birch"):
        screen.tap("open_person", who=who)
        assert f"Ash owes Birch goods worth {worth}." in " ".join(page(screen).select_one("aside .debts").text.split())
    tap(screen, "Settled")
    assert campaign.debts.open == []


def test_the_gm_records_a_debt_on_a_card(screen, campaign, party):
    screen.tap("open_person", who="Ash")
    tap(screen, "+ Record a debt")
    assert tap(screen, "Ash owes", {"What is owed": "a life"}).error
    send(screen, "pick_person", {"choice": "other", "who": party["Cedar"].id}, "past")
    tap(screen, "Ash is owed by Cedar", {"What is owed": "a life"})
    assert repr(campaign.debts.open) == "[Cedar owes Ash a life.]"


@pytest.mark.parametrize(
    "end", [lambda screen: tap(screen, "Dismiss Last"), lambda screen: enter(screen, "line", "Go")]
)
def test_last_time_shows_after_a_break_until_it_is_dismissed_or_play_goes_on(campaign, days_ago, end):
    days_ago(7)
    campaign.journey.move("Lake")
    days_ago(0)
    screen = ui.gm_screen(campaign)
    assert "The party reaches Lake." in page(screen).select_one(".last-time").text
    end(screen)
    assert not page(screen).select(".last-time") and not page(ui.gm_screen(campaign)).select(".last-time")


def test_after_read_on_the_journal_goes_to_tonight_once_play_goes_on(campaign, days_ago):
    days_ago(7)
    campaign.journey.move("Lake")
    days_ago(0)
    screen = ui.gm_screen(campaign)
    tap(screen, "Read on")
    tap(screen, "Send to the players")
    assert "The party reaches Lake." in page(screen).select_one("ol.journal").text
    enter(screen, "line", "Tonight it rains.")
    assert "Tonight it rains." in page(screen).select_one("ol.journal").text


def test_years_that_are_accepted_late_name_their_tribe_and_year(campaign, screen):
    tribe = campaign.tribes.add(hominid.tribe(seed=1))
    screen.tap("open_tab", tab="time")
    for _ in range(2):
        tap(screen, "Next year")
    first, second = (len(campaign.years.accept(tribe.name, seed).events) for seed in (1, 2))
    screen.tap("open_tab", tab="journal")
    tags = [each.text for each in page(screen).select("ol.journal .muted")]
    assert first and second and tags == [f"{tribe.name}, year 2:"] * second + [f"{tribe.name}, year 1:"] * first


def test_enter_does_not_choose_who_owes_whom(screen, party):
    screen.tap("open_person", who="Ash")
    tap(screen, "+ Record a debt")
    form = page(screen).find(attrs={"name": "what"}).find_parent("form")
    assert [each["type"] for each in form.select("[data-do=record_debt]")] == ["button", "button"]
