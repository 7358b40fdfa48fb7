"""The years of a campaign's tribes."""

import json
import sqlite3
from contextlib import closing

import pytest
from browserless import page, tap, words

from gmkit import Campaign, hominid, ui
from gmkit.campaign import database
from gmkit.hominid.tree import Tree

NEW = {"age", "mother", "father", "mate", "look", "want", "quirk"}


@pytest.fixture
def home(campaign):
    return campaign.tribes.add(hominid.tribe(preset="Home tribe", seed=1))


@pytest.fixture
def screen(campaign, home):
    for _ in range(4):
        campaign.journey.next_season()
    screen = ui.gm_screen(campaign)
    screen.tap("open_tab", tab="time")
    return screen


def ages(tribe):
    return {each.name: each.age for each in tribe.members}


def test_a_year_is_saved_as_one_action_and_goes_into_the_journal(campaign, home):
    year = campaign.tribes.pass_year("Home tribe", seed=1)
    assert ages(campaign.tribes["Home tribe"]) == ages(year.tribe) != ages(home)
    lines = campaign.journal.to_frame()
    assert list(lines.text) == [event.text for event in year.events] and lines.public.isna().all()
    campaign.undo()
    assert campaign.tribes["Home tribe"] == home and campaign.journal.to_frame().empty


def test_the_party_and_the_locked_only_grow_older_and_the_campaign_stays_whole(campaign, home):
    adults = [each for each in home.members if each.group != "child"]
    [player] = campaign.party.add(adults[3])
    locked = campaign.people.edit(adults[4], locked=True)
    for seed in range(60):
        campaign.tribes.pass_year("Home tribe", seed=seed)
    for before in (player, locked):
        assert campaign.people[before] == before.but(age=before.age + 60)
    campaign.people.check()
    assert len(campaign.people.to_frame()) == len(campaign.people.settled()) == len(set(campaign.people.names()))


def test_the_calendar_offers_each_kept_tribes_year_and_applies_none(campaign, home):
    [loner] = campaign.party.add(hominid.character(seed=1))
    campaign.tribes.roll(seed=2)
    campaign.journey.rest(359)
    assert campaign.years.due == []
    campaign.journey.rest(1 + 360)
    assert [each.tribe.name for each in campaign.years.due] == ["Home tribe"]
    assert campaign.tribes["Home tribe"].members == home.members
    assert campaign.people[loner].age == loner.age + 2
    campaign.tribes.add(hominid.tribe(seed=3))
    campaign.years.skip("Home tribe")
    campaign.tribes.pass_year("Home tribe", seed=1)
    assert campaign.years.due == []


def test_a_tribe_moves_camp_with_the_seasons(campaign, home):
    assert f"Home tribe: the camp moves to {home.camps['Summer']}." in campaign.journey.next_season()
    assert campaign.tribes.camp("Home tribe") == home.camps["Summer"]


def test_a_leader_who_dies_in_a_fight_gets_a_successor_but_not_in_a_rehearsal(campaign, home):
    fight = campaign.encounter("Raid")
    fight.add([home.leader])
    fight.rehearse().damage(home.leader.name, 99)
    assert campaign.tribes["Home tribe"].leader == home.leader
    fight.damage(home.leader.name, 99)
    heir = campaign.tribes["Home tribe"].leader
    assert heir.alive and heir.name in campaign.journal.to_frame().text.iloc[-1]
    campaign.undo()
    assert campaign.tribes["Home tribe"] == home


def test_kin_follow_a_new_name(campaign, home):
    child = next(each for each in home if each.mother)
    campaign.people.edit(child.mother, name="Mam")
    assert campaign.people[child].mother == "Mam"
    other = campaign.tribes.reroll("Home tribe", "Mam", seed=1)
    assert campaign.people[child].mother == other.name


def test_what_is_accepted_is_what_was_shown_without_what_was_struck(campaign, screen):
    years = screen.desk.tool("years")
    while not any(event.kind == "death" for event in years.shown().events):
        tap(screen, "Roll again")
    death = next(event for event in years.shown().events if event.kind == "death")
    tap(screen, f"Strike: {death.text}")
    shown = [each.get_text() for each in page(screen).select(".year li > span")]
    tap(screen, "Accept the year")
    lines = campaign.journal.to_frame()
    assert list(lines.text[lines.kind == "year"]) == shown and death.text not in shown
    assert campaign.people[death.who[0]].alive and "Accept the year" not in words(screen)


def test_a_strike_shows_in_a_second_window_and_comes_back_with_undo(campaign, screen):
    while not screen.desk.tool("years").shown().events:
        tap(screen, "Roll again")
    tap(screen, "Strike")
    seen = page(screen).select_one(".year").text
    assert page(ui.tool("Time", campaign=campaign)).select_one(".year").text == seen
    tap(screen, "Accept the year")
    screen.tap("undo")
    assert page(screen).select_one(".year").text == seen


def test_an_offshoot_has_as_many_years_to_come_as_its_parent(campaign):
    crowd = hominid.tribe(seed=1, rolls={"male": 18, "female": 18, "child": 20})
    name = campaign.tribes.add(crowd).name
    campaign.journey.rest(720)
    seed = next(seed for seed in range(200) if campaign.years.offer(name, seed).offshoot)
    offshoot = campaign.tribes.pass_year(name, seed).offshoot
    assert [each.lived_to for each in campaign.years.due] == [1, 1]
    assert offshoot.name in campaign.tribes[name].attitudes


def test_a_past_loses_nobody_whom_the_gm_has_named_and_the_chronicle_follows_a_name(campaign):
    tribe = campaign.tribes.roll(seed=5)
    campaign.people.edit(tribe.members[2], name="Zed")
    after = campaign.years.give_past(tribe.name, 100, 1)
    assert "Zed" in campaign.people.names()
    old = next(each.name for each in after.living if each.age < 5 and each.mother)
    campaign.people.edit(old, name="Bob")
    told = " ".join(line.text for line in campaign.tribes[tribe.name].chronicle)
    assert "Bob" in told and old not in told


def test_a_year_that_is_no_longer_the_one_on_the_screen_is_refused(campaign, screen):
    stale = json.loads(page(screen).select_one("[data-do=accept]")["data-with"])
    campaign.tribes.pass_year("Home tribe", seed=5)
    revision = campaign.store.revision
    with pytest.raises(Exception, match="Read it again"):
        screen.tap("accept", **stale)
    assert campaign.store.revision == revision


def test_a_past_shows_as_a_chronicle_and_a_tree_that_prints(campaign, screen):
    screen.tap("open_tab", tab="tribe")
    assert "Give it a past" not in words(screen) and "A year has gone by" in words(screen)
    tap(screen, "Roll a tribe")
    tap(screen, "Give it a past", {"Years": "30"})
    tribe = screen.value
    assert "years ago" in words(screen) and tribe.years == 30
    tap(screen, "Family tree")
    assert {each.name for each in tribe.living} <= {each.text for each in page(screen).select(".leaf button")}
    assert tribe.leader.name.encode() in screen.tap("print_tree").data


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(8))
def test_a_tree_has_everyone_and_each_child_once_under_a_parent(seed):
    tribe = hominid.give_past(hominid.tribe(seed=seed), 60, seed)
    tree, children, seen = Tree(tribe.name, tribe.members), [], set()
    names = {each.name for each in tribe.members}

    def walk(branch):
        couple = {each.name for each in [branch.person, branch.mate] if each}
        seen.update(couple)
        for child in branch.children:
            assert couple == {child.person.mother, child.person.father} & names
            walk(child)
        children.extend({child.person.name for child in branch.children})

    for branch in tree.families:
        walk(branch)
    assert seen | {each.name for each in tree.alone} == names
    assert sorted(children) == sorted(each.name for each in tribe.members if {each.mother, each.father} & names)


def test_people_of_format_1_gain_ages_and_kin_in_every_step_and_keep_their_numbers(tmp_path):
    tribe = hominid.tribe(seed=4)
    old = [
        each.model_dump(mode="json", exclude=NEW, exclude_defaults=True) | {"id": f"p{number:02}"}
        for number, each in enumerate(tribe.members)
    ]
    fields = {"name", "species", "region", "spirit", "camps", "trouble"}
    saved = {"id": "t", "tribe": tribe.model_dump(include=fields) | {"members": []}, "kept": True}
    rows = [("person", each["id"], json.dumps(each)) for each in old]
    rows += [("tribe", "t", json.dumps(saved | {"members": [each["id"] for each in old]}))]
    with closing(sqlite3.connect(tmp_path / database.FILE)) as db, db:
        for statement in [*database.FIRST_TABLES, "CREATE TABLE changes (action, kind, id, other)"]:
            db.execute(statement)
        db.execute("PRAGMA user_version = 1")
        db.executemany("INSERT INTO records VALUES (?, ?, ?)", [*rows, ("world", "world", '{"season": 9}')])
        db.execute("INSERT INTO actions VALUES (1, 'Heal', 0)")
        db.execute("INSERT INTO changes VALUES (1, 'person', 'p00', ?)", [json.dumps(old[0] | {"hp": 1})])
    campaign = Campaign(tmp_path)
    members = campaign.tribes["t"].members
    assert [each.model_dump(mode="json", exclude=NEW, exclude_defaults=True) for each in members] == old
    oldest_child = max(each.age for each in members if each.group == "child")
    assert oldest_child < min(each.age for each in members if each.group != "child")
    named = {each.name: each for each in members}
    assert all(named[each.mother].family == each.family for each in members if each.group == "child" and each.mother)
    assert any(each.mother for each in members) and campaign.years.due == []
    campaign.undo()
    assert campaign.people["p00"] == members[0].but(hp=1)
    campaign.files.restore(campaign.files.backups[0])
    assert campaign.tribes["t"].members == members


@pytest.mark.parametrize("way", ["a year", "a quiet year", "the calendar"])
def test_a_child_in_the_party_comes_of_age_at_fourteen_however_the_years_pass(campaign, home, way):
    child = next(each for each in home.members if each.group == "child")
    [child] = campaign.party.add(campaign.people.edit(child, age=12))
    if way == "the calendar":
        campaign.tribes.delete("Home tribe")
    one_year = {
        "a year": lambda: campaign.tribes.pass_year("Home tribe", seed=1),
        "a quiet year": lambda: campaign.years.skip("Home tribe"),
        "the calendar": lambda: campaign.journey.rest(360),
    }[way]
    one_year()
    assert campaign.people[child] == child.but(age=13)
    one_year()
    grown = Campaign(campaign.folder).people[child]
    assert (grown.age, grown.group) == (14, child.sex) and grown.weapons and grown.max_hp > child.max_hp
    assert grown.characteristics["SIZ"] >= 2 * child.characteristics["SIZ"] - 1
    assert campaign.journal.history(child, 1)[0].facts["event"] == "coming of age"
    campaign.undo()
    assert campaign.people[child] == child.but(age=13)
