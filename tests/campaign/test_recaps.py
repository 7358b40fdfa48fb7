"""What a recap makes of an evening's lines, and where an evening ends."""

import time
from datetime import datetime, timedelta

import pytest

from gmkit import hominid
from gmkit.campaign import lines
from gmkit.campaign.recaps import as_plain_text
from gmkit.campaign.records import Line, Recap

DUSK = datetime(2026, 3, 6, 19).astimezone()


def line(seconds, public="", kind="note", **known):
    id = lines.id_at(DUSK + timedelta(seconds=seconds))
    return Line.of(id=id, kind=kind, text="For the GM", public=public, **known)


def save(campaign, *records):
    with campaign.store.action("Play"):
        campaign.store.put(*records)


def bullets(campaign):
    return [line.removeprefix("• ") for line in as_plain_text(campaign.journal.recap()).splitlines()[2:]]


def test_a_recap_has_the_last_forty_events_under_the_evenings_date(campaign):
    save(campaign, *(line(number, f"Event {number}") for number in range(41)))
    assert campaign.journal.recap().startswith("# Friday 6 March 2026\n")
    assert bullets(campaign) == [f"Event {number}" for number in range(1, 41)]


def test_a_recap_looks_among_the_last_three_hundred_lines(campaign):
    save(campaign, line(0, "Too early"), line(1, "Just in"), *(line(2 + number) for number in range(299)))
    assert bullets(campaign) == ["Just in"]


def test_a_recap_quotes_the_opening_of_the_last_three_texts(campaign):
    fits = "reed " * 31 + "heron"  # 160 characters
    texts = ["Dropped", "Mist", fits, f"{fits}s"]
    save(campaign, *(line(number, text, "shown") for number, text in enumerate(texts)))
    assert bullets(campaign) == ["“Mist”", f"“{fits}”", f"“{fits.removesuffix(' heron')}…”"]


def test_days_of_travel_to_one_place_are_told_by_the_last(campaign):
    save(campaign, line(0, "They set out", "travel", place="Hills"), line(1, "They arrive", "travel", place="Hills"))
    assert bullets(campaign) == ["They arrive"]


def test_five_hours_without_a_line_end_an_evening(campaign):
    hours = 5 * 3600
    told = [line(0), line(hours), line(2 * hours), line(3 * hours + 1)]
    save(campaign, *told)
    assert list(campaign.journal.evenings()) == [(told[3].id, told[3].id), (told[0].id, told[2].id)]
    assert lines.evening_of(campaign.store, told[0].id) == (told[0].id, told[2].id)


def test_the_players_last_evening_is_looked_for_among_thirty(campaign):
    day, recaps = 24 * 3600, campaign.journal.recaps
    save(campaign, played := line(0, "Mist"), *(line(number * day) for number in range(1, 30)))
    assert recaps.last_evening().first == played.id
    save(campaign, newest := line(30 * day))
    assert recaps.last_evening().first == newest.id


def test_an_edited_recap_belongs_to_an_evening_within_half_a_break_of_it(campaign):
    save(campaign, Recap(id=line(0).id, text="Mine"))
    for seconds, is_its in [(9000, True), (9001, False), (-9000, True), (-9001, False)]:
        evening = lines.Evening(line(seconds).id, line(seconds).id)
        assert bool(campaign.journal.recaps.edited(evening)) == is_its


def test_only_some_of_the_newest_lines_can_be_looked_at(campaign):
    save(campaign, *(line(number, str(number)) for number in range(5)))
    assert [each.public for each in lines.filed(campaign.store, lines.STORY, among=3)] == ["4", "3", "2"]


def test_lines_keep_their_order_when_the_clock_is_put_back(campaign, monkeypatch):
    save(campaign, line(60))
    monkeypatch.setattr(time, "time_ns", lambda: int(DUSK.timestamp()) * 10**9)
    assert campaign.journal.line("note", "Rain").time == DUSK + timedelta(seconds=60, milliseconds=1)


@pytest.mark.parametrize(
    ("markdown", "plain"), [("<b>\n**Mist**", "<b>\nMist"), ("# Dusk\n\n- *Mist*", "Dusk\n\n• Mist")]
)
def test_the_players_get_a_recap_without_markdown_but_with_any_tags(markdown, plain):
    assert as_plain_text(markdown) == plain


def test_a_journey_names_the_places_on_its_way_as_a_sentence_does(campaign):
    places = enumerate(["Woodland", "Forest", "Hills", "Mountains"])
    save(campaign, *(line(day, "Onward.", kind="travel", place=place) for day, place in places))
    assert bullets(campaign) == ["The party travels through Woodland, Forest and Hills to Mountains."]


@pytest.mark.parametrize(
    ("dead", "toll"),
    [
        (["Raptor 1", "Raptor 2", "Ape 1"], "The party wins in 1 round, with every foe dead."),
        (["Raptor 1", "Raptor 2"], "It ends with no winner after 1 round, with the 2 raptors dead."),
        (["Raptor 2", "Ape 1"], "It ends with no winner after 1 round, with a raptor and the ape dead."),
    ],
)
def test_a_fight_is_told_by_the_kinds_of_its_foes_without_the_hidden(campaign, dead, toll):
    campaign.party.add(hominid.beast("Toeskin", seed=1))
    fight = campaign.encounter("Pack")
    fight.add_party()
    fight.add("2 raptors")
    fight.add("2 apes")
    fight.mark("Ape 2", hidden=True)
    fight.next_turn()
    for label in dead:
        fight.damage(label, 99)
    fight.end()
    assert bullets(campaign)[-1] == f"A fight with 2 raptors and an ape. {toll}"


def test_a_recap_that_opens_with_a_rest_is_dated_from_before_it(campaign):
    campaign.journey.rest(2)
    assert campaign.journal.recap().startswith("# Day 1 to day 3 of spring, year 1\n")
    campaign.undo()
    campaign.journey.next_year()
    assert campaign.journal.recap().startswith("# Day 1 of spring, year 1 to day 1 of spring, year 2\n")
