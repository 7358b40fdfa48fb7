"""Turning back through the journal and through a person's history."""

import time

import pytest
from by_hand import drawn, fishers, opened, press, says, texts

from gmkit import GmkitError


@pytest.fixture
def journal(campaign):
    return opened(campaign, "journal")


@pytest.fixture
def evenings(campaign, monkeypatch):
    """It writes one line on each of some days, and returns them newest first."""

    def write(number):
        now, lines = time.time_ns(), []
        with monkeypatch.context() as patch, campaign.action("Play"):
            for day in range(number):
                patch.setattr(time, "time_ns", lambda day=day: now - (number - day) * 86_400 * 10**9)
                lines.insert(0, campaign.journal.write("note", f"Day {day}.", public=f"Day {day}."))
        return lines

    return write


def notes(campaign, number, **known):
    """Their ids, newest first."""
    with campaign.action("Play"):
        return [campaign.journal.write("note", f"Note {n}.", **known).id for n in range(number)][::-1]


def listed(journal):
    return [each.last for each in journal.view()["evenings"]]


def ids(journal, part):
    return [line.id for line in journal.view()[part].lines]


def test_ten_evenings_need_no_turning(journal, evenings):
    lines = evenings(10)
    assert listed(journal) == [line.id for line in lines]
    assert "Earlier evenings" not in says(journal) and "latest evenings" not in says(journal)


def test_the_eleventh_evening_begins_the_next_ten(journal, evenings):
    all_ids = [line.id for line in evenings(21)]
    press(journal, "↓ Earlier evenings")
    assert listed(journal) == all_ids[10:20] and "Day 10." in journal.value
    journal.tap("open_evening", line=all_ids[12])
    assert listed(journal) == all_ids[10:20] and "Day 8." in journal.value
    press(journal, "↑ The latest evenings")
    assert listed(journal) == all_ids[:10] and "Day 20." in journal.value


def test_the_list_moves_only_for_an_evening_that_is_not_in_it(journal, evenings):
    all_ids = [line.id for line in evenings(21)]
    journal.show(all_ids[9])
    assert listed(journal) == all_ids[:10]
    journal.show(all_ids[10])
    journal.tap("open_evening", line=all_ids[11])
    assert listed(journal) == all_ids[10:20]
    journal.reset()
    journal.evening = all_ids[10]
    assert listed(journal) == all_ids[10:20] and journal.view()["earlier"] == all_ids[20]


def test_an_evening_shows_sixty_lines_at_a_time(campaign, journal):
    lines = notes(campaign, 61)
    assert ids(journal, "story") == lines[:60] and journal.view()["story"].earlier == lines[60]
    journal.tap("turn_to", line=lines[1])
    assert ids(journal, "story") == lines[1:] and not journal.view()["story"].earlier
    journal.show(lines[59])
    assert ids(journal, "story") == lines[:60]
    journal.show(lines[60])
    assert ids(journal, "story") == lines[60:]


def test_a_fight_shows_sixty_lines_at_a_time_and_keeps_its_place_in_the_evening(campaign, journal, fight):
    lines = notes(campaign, 61, fight=fight.id)
    [later] = notes(campaign, 1)
    journal.show(lines[59])
    assert ids(journal, "log") == lines[:60] and journal.view()["log"].earlier == lines[60]
    assert ids(journal, "story") == [later, lines[0]]
    journal.tap("turn_to", line=lines[60], in_fight=True)
    assert (ids(journal, "log")[0], ids(journal, "story")[0]) == (lines[60], later)
    journal.show(lines[60])
    assert (ids(journal, "log")[0], ids(journal, "story")[0]) == (lines[60], later)
    journal.tap("unfold", fight=fight.id)
    assert ids(journal, "log") == []


@pytest.mark.parametrize(("typed", "public"), [({}, "Rain."), ({"public": " Hail. "}, "Hail."), ({"public": ""}, "")])
def test_a_correction_changes_the_players_words_only_if_it_has_some(campaign, journal, typed, public):
    [line] = notes(campaign, 1, public="Rain.")
    journal.tap("correct", line=line, text=" A storm. ", **typed)
    assert (campaign.journal[line].text, campaign.journal[line].public) == ("A storm.", public)


def test_a_recaps_button_is_for_its_own_evening_or_else_the_open_one(campaign, journal, evenings):
    with pytest.raises(GmkitError, match="nothing to recap"):
        journal.tap("send_recap")
    _, middle, oldest = evenings(3)
    journal.evening = middle.id
    assert b"Day 1." in journal.tap("download_recap").data
    assert journal.tap("send_recap", evening=oldest.id) == "The recap is on the players’ screen."
    assert "Day 0." in campaign.world.read_aloud and "Take it off" in says(journal)
    campaign.change_world("Blank", blank=True)
    assert "you have blanked" in journal.tap("send_recap")


@pytest.fixture
def past(campaign):
    past = opened(campaign, "past")
    past.desk.person = campaign.party.add(*fishers("Ash", "Birch"))[0].id
    return past


def test_a_history_shows_forty_lines_at_a_time(campaign, past):
    def shown():
        return [each["data-key"] for each in drawn(past).select(".history > li[data-key]")]

    lines = notes(campaign, 41, about=["Ash"])
    assert shown() == lines[:40]
    press(past, "↓ Earlier")
    assert shown() == lines[40:] and "↓ Earlier" not in says(past)
    press(past, "↑ Back to the latest")
    assert shown() == lines[:40]


def test_a_history_folds_a_fight_under_its_name(campaign, past, fight):
    notes(campaign, 2, about=["Ash"], fight=fight.id)
    notes(campaign, 1, about=["Ash"])
    assert texts(past, ".history summary b") == ["Ambush"]
    assert texts(past, ".history details li") == ["Note 1.", "Note 0."]


def test_a_debt_is_to_someone_else_and_is_open_unless_it_is_made_secret(campaign, past):
    ash, birch = (each.id for each in campaign.party)
    assert [each.name for each in past.suggestions("other")] == ["Birch"]
    past.tap("begin_debt", who=ash)
    past.other = ash
    assert "Ash owes them" in says(past)
    past.other = birch
    assert "Ash owes Birch" in says(past)
    assert past.tap("record_debt", who=ash, what="a hide") == "Ash owes Birch a hide."
    assert "Record a debt" in says(past) and past.other == ""
    past.tap("record_debt", who=ash, what="a life", other=birch, secret=True)
    assert [each.secret for each in campaign.debts.open] == [False, True]
